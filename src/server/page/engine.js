// The card with Ferz's best lines, which follows the position on the board.

import { refill } from "./parts.js";
import { ask } from "./server.js";
import { SAY } from "./words.js";

/**
 * @typedef {{ score: string, chances: number, steps: Step[] }} Line
 * @typedef {{ fen: string, choices: Choice[], outcome: string | null }} Facts
 * @typedef {Facts | { depth: number, lines: Line[] }} News
 */

// It outlasts a change of study.
let isOn = true;

export class Engine {
  /** What the server has said of the position on the board. @type {Facts | null} */
  facts = null;
  /** @type {Line[]} */
  lines = [];
  /** White's, in percent. They stay until the next position has its own, so the gauge does not jump. */
  chances = NaN;
  #search = new AbortController();
  /** Settles once the server has begun the last search. Searches that overtook each other would stop the wrong one. */
  #begun = Promise.resolve();
  /** @type {{ node: GameNode, place: object, isSecret: boolean } | undefined} */
  #subject;
  #isPressed = false;
  #changed;
  #play;
  #list = html("ol", { id: "lines" });
  #state = html("span", { id: "depth", class: "faint" });
  card;

  /**
   * @param {() => void} changed
   * @param {(steps: Step[]) => void} play
   * @param {AbortSignal} signal
   */
  constructor(changed, play, signal) {
    this.#changed = changed;
    this.#play = play;
    const toggle = html("input", { id: "engine-on", type: "checkbox", checked: isOn });
    toggle.addEventListener("change", () => {
      isOn = toggle.checked;
      this.#start();
    });
    const top = html("div", { class: "top" }, html("label", {}, toggle, SAY.analyse.bestLines), this.#state);
    this.card = html("div", { id: "engine", class: "card" }, top, this.#list);
    // A button that is replaced between the press and the release gets no click.
    this.#list.addEventListener("pointerdown", () => (this.#isPressed = true));
    for (const kind of ["pointerup", "pointercancel"])
      addEventListener(kind, () => (this.#isPressed = false), { signal });
    document.addEventListener("visibilitychange", () => this.#start(), { signal });
    signal.addEventListener("abort", () => {
      this.#subject = undefined;
      this.#search.abort();
    });
  }

  /**
   * @param {GameNode} node
   * @param {object} place How the server knows that node.
   * @param {boolean} isSecret Whether the lines would give a puzzle away.
   */
  follow(node, place, isSecret) {
    const isSame =
      JSON.stringify([place, isSecret]) === JSON.stringify([this.#subject?.place, this.#subject?.isSecret]);
    this.#subject = { node, place, isSecret };
    if (isSame) return;
    this.facts = null;
    this.#start();
  }

  #start(isEndless = false) {
    const [subject, earlier, search] = [this.#subject, this.#search, new AbortController()];
    if (!subject) return;
    const isSearching = isOn && !subject.isSecret && !document.hidden;
    [this.#search, this.lines, this.card.hidden] = [search, [], subject.isSecret];
    if (!isSearching) this.chances = NaN;
    this.#list.className = isOn ? "waiting" : "off";
    fill(this.#state);
    this.#begun = this.#begun.then(() => {
      earlier.abort();
      if (search !== this.#search) return;
      return new Promise((begun) => void this.#listen({ ...subject.place, isSearching, isEndless }, search, begun));
    });
  }

  /**
   * @param {object} question
   * @param {AbortController} search
   * @param {() => void} begun
   */
  async #listen(question, search, begun) {
    const hear = (/** @type {News} */ news) => {
      begun();
      if (search !== this.#search) return;
      if ("fen" in news) this.#showFacts(news);
      else this.#showLines(news.depth, news.lines);
      this.#changed();
    };
    await ask("position", question, { signal: search.signal, hear }).finally(begun);
    if (search !== this.#search || this.lines.length === 0 || this.lines[0].score.includes("#")) return;
    this.#state.append(
      " ",
      action("deeper", SAY.analyse.deeper, () => this.#start(true)),
    );
  }

  /** @param {Facts} facts */
  #showFacts(facts) {
    this.facts = facts;
    if (!facts.outcome) return;
    [this.#list.className, this.chances] = ["", NaN];
    refill(this.#list, html("li", { class: "outcome" }, facts.outcome));
  }

  /**
   * @param {number} depth
   * @param {Line[]} lines
   */
  #showLines(depth, lines) {
    [this.lines, this.chances] = [lines, lines[0].chances];
    if (this.#isPressed) return;
    const entry = (/** @type {Line} */ { score, steps }, /** @type {number} */ rank) => {
      let node = this.#subject?.node;
      const button = (/** @type {Step} */ step, /** @type {number} */ at) => {
        node = nodeAfter(node, step);
        const click = () => this.#list.className === "" && this.#play(steps.slice(0, at + 1));
        const label = at === 0 || moverOf(node) === 0 ? numbered(node) : node.san;
        return html("button", { id: `line-${rank}-${at}`, tabindex: at === 0 ? 0 : -1, click }, label);
      };
      return html("li", {}, html("b", {}, score), html("span", {}, steps.map(button)));
    };
    this.#list.className = "";
    refill(this.#list, lines.map(entry));
    fill(this.#state, WORDS.depth(depth));
  }

  /** @returns {Arrow[]} */
  arrows() {
    const arrow = (/** @type {Line} */ { steps: [[, squares]] }, /** @type {number} */ rank) =>
      /** @type {Arrow} */ ([rank === 0 ? "live" : "live second", [squares.slice(0, 2), squares.slice(2)]]);
    return this.lines.map(arrow).reverse();
  }
}
