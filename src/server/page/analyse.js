// The analysis board: the viewer of src/web, with a live engine and moves of one's own. The server keeps the study.

import { setUpPosition } from "./arranging.js";
import { Engine } from "./engine.js";
import { offerExport } from "./exporting.js";
import { showBoard, sideOf } from "./moving.js";
import { offerToOpen, takePastesAndDrops, tellWarnings } from "./opening.js";
import { address, announce, confirmFirst, mainAction, moveField, named, refill, warn } from "./parts.js";
import { runReview, showOutcome } from "./reviewing.js";
import { lastOf, loadGame, showAhead, showTable } from "./screen.js";
import { ask, Queue, Unknown } from "./server.js";
import { SAY } from "./words.js";

/**
 * @typedef {GameData & { isSaved: boolean }} Sheet
 * @typedef {{ games: About[], warnings: string[], moreWarnings: number }} Contents
 */

const PARTS = ["gauge", "far-player", "near-player", "steps", "next-mark", "verdict", "graph", "moves", "summary"];
// Browsers limit how often the address may be changed, and the page must not scroll under a drag.
const REST_MILLISECONDS = 200;

/** The men last seen, from which a new position is set up. @type {Map<string, string>} */
let lastMen = new Map();

/**
 * @param {URLSearchParams} place
 * @param {AbortSignal} signal
 */
export async function enterAnalyse(place, signal) {
  if (place.has("arrange")) return setUpPosition(new Map(lastMen));
  takePastesAndDrops(signal);
  const file = place.has("file") ? { shelf: place.get("shelf"), file: place.get("file") } : null;
  /** @type {{ study: string }} */
  const { study } = place.has("study") ? { study: `${place.get("study")}` } : await ask("open", { file }, { signal });
  try {
    await new Study(study, Number(place.get("game")), signal).open(place);
  } catch (error) {
    if (!(error instanceof Unknown && place.has("study"))) throw error;
    await enterAnalyse(new URLSearchParams(), signal);
    warn(SAY.analyse.forgotten);
  }
}

/** The moves that lead to a node, as the server wrote them. */
const lineTo = (/** @type {GameNode} */ node) =>
  ancestry(node)
    .reverse()
    .slice(1)
    .map(({ san }) => san);

/**
 * The furthest node along `line`. A move may stand twice in one position, so every way is tried.
 * @param {Game} game
 * @param {string[]} line
 */
function nodeAlong(game, line) {
  let nodes = [game.nodes[0]];
  for (const text of line) {
    const next = nodes.flatMap(({ children }) => children.filter(({ san }) => san === text));
    if (next.length === 0) break;
    nodes = next;
  }
  return nodes[0];
}

class Study {
  /** @type {Sheet | undefined} */
  #sheet;
  #edits = new Queue();
  #isReviewing = false;
  #restTimer = 0;
  #place;
  #signal;
  /** @type {Engine | undefined} */
  #engine;

  /**
   * @param {string} study
   * @param {number} game
   * @param {AbortSignal} signal
   */
  constructor(study, game, signal) {
    this.#place = { study, game };
    this.#signal = signal;
  }

  /** @param {URLSearchParams} wishes */
  async open(wishes) {
    const signal = this.#signal;
    /** @type {[Sheet, Contents]} */
    const [sheet, contents] = await Promise.all([
      ask("study", this.#place, { signal }),
      ask("contents", this.#place, { signal }),
    ]);
    const wasPicking = document.activeElement?.id === "picker";
    showTable("analyse", PARTS);
    view.flipped = wishes.get("side") === "black";
    this.#engine = new Engine(
      () => this.#drawBoard(),
      (steps) => this.#playLine(steps),
      signal,
    );
    const picker = this.#picker(contents.games);
    fill(byId("tools"), picker, html("span", { id: "file-tools", class: "actions" }));
    if (picker && wasPicking) picker.focus();
    fill(byId("above"), html("div", { id: "notice", "aria-live": "polite" }), this.#engine.card);
    fill(
      byId("below"),
      html("p", { id: "move-tools", class: "actions" }),
      moveField((typed) => this.#enter(typed)),
    );
    addEventListener("drawn", () => this.#follow(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#restTimer));
    this.#show(sheet, (game) =>
      wishes.has("review") ? lastOf(game) : (game.nodes[Number(wishes.get("move"))] ?? game.nodes[0]),
    );
    this.#rememberPlace();
    if (wishes.has("news")) tellWarnings(contents);
    if (wishes.has("outcome")) showOutcome(`${wishes.get("outcome")}`);
    if (wishes.has("review") && !view.game?.players && view.node.parent) void this.#review();
  }

  /** @param {About[]} games */
  #picker(games) {
    const option = (/** @type {About} */ about, /** @type {number} */ at) =>
      html("option", { selected: at === this.#place.game }, `${at + 1}. ${pairing(named(about))} ${resultOf(about)}`);
    const picker = html("select", { id: "picker", "aria-label": WORDS.game }, games.map(option));
    const pick = () => (location.hash = address("analyse", { ...this.#place, game: picker.selectedIndex }));
    picker.addEventListener("change", pick);
    return games.length > 1 && picker;
  }

  /**
   * @param {Sheet} sheet
   * @param {(game: Game) => GameNode} nodeIn
   */
  #show(sheet, nodeIn = (game) => nodeAlong(game, lineTo(view.node))) {
    this.#sheet = sheet;
    const game = loadGame(sheet);
    if (game.names.every((name) => !name) && game.result === "*")
      drawHeading(SAY.analyse.title, [game.nodes.length === 1 && SAY.analyse.howTo]);
    show("verdict", game.players || game.nodes.some(({ comments, introduction }) => comments ?? introduction));
    leavePracticeFor(nodeIn(game));
    this.#drawFileTools();
  }

  #drawFileTools() {
    const [words, game] = [SAY.analyse, view.game];
    const hasMoves = game && game.mainLine.length > 1;
    refill(
      byId("file-tools"),
      (hasMoves ? action : mainAction)("open", words.open, offerToOpen),
      hasMoves && !game.players && !this.#isReviewing && mainAction("review", words.review, () => this.#review()),
      action("save", this.#sheet?.isSaved ? words.saved : words.save, () => this.#save()),
      action("export", words.export, () => this.#export()),
      action("play-on", words.playFromHere, () => this.#playFromHere()),
    );
  }

  /** The viewer has drawn a node. */
  #follow() {
    if (!view.game) return;
    const [words, { node, practice }] = [SAY.analyse, view];
    this.#engine?.follow(node, { ...this.#place, line: lineTo(node) }, Boolean(practice));
    this.#drawBoard();
    this.#tell();
    lastMen = menAt(node);
    if (byId("verdict").hidden && node.parent) announce(numbered(node));
    const isOwn = node.parent && !node.kind && !practice;
    refill(
      byId("move-tools"),
      isOwn && action("delete", words.delete, () => this.#delete(node)),
      isOwn && node.exit && action("promote", words.promote, () => this.#edit("promote", lineTo(node))),
    );
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => {
      this.#rememberPlace();
      revealReason();
    }, REST_MILLISECONDS);
  }

  #rememberPlace() {
    const move = (view.practice?.puzzle ?? view.node).id;
    history.replaceState(null, "", address("analyse", { ...this.#place, move, side: view.flipped && "black" }));
  }

  #drawBoard() {
    const [engine, { node, flipped, practice }] = [this.#engine, view];
    if (!engine) return;
    if (!Number.isNaN(engine.chances)) byId("gauge-white").style.height = `${engine.chances}%`;
    const hand = {
      choices: practice ? practice.puzzle.verdict?.choices : engine.facts?.choices,
      mayLift: (/** @type {string} */ letter) => sideOf(letter) !== moverOf(node) && (!practice || isAsking()),
      // After a wrong answer, a press takes it back.
      touch: () => practice && !practice.isOver && !isAsking() && goTo(practice.puzzle.parent ?? node),
      move: (/** @type {string} */ uci, /** @type {Choice | undefined} */ choice) => this.#enter(uci, choice),
    };
    // The review's arrows are about the move just played, and would be mistaken for the engine's.
    const arrows = arrowsAt(node).length > 0 ? arrowsAt(node) : engine.arrows();
    showBoard(node, flipped, practice ? practiceExtras() : { arrows }, hand);
  }

  /**
   * @param {string} typed
   * @param {Choice} [choice] What was typed, if that is known to be a move.
   */
  async #enter(typed, choice) {
    const { node, practice } = view;
    const line = lineTo(node);
    const move = choice ?? (await this.#read(typed, line));
    if (!move || (!choice && view.node !== node) || (practice && !isAsking())) return;
    if (!practice) return this.#playLine([move.step]);
    this.#tell(SAY.analyse.judging);
    /** @type {Choice} */
    const judged = await ask("attempt", { ...this.#place, line, typed: move.uci }, { signal: this.#signal });
    if (view.practice === practice && isAsking()) attempt(judged);
  }

  /**
   * @param {string} typed
   * @param {string[]} line
   */
  async #read(typed, line) {
    /** @type {{ choice?: Choice, reason?: string }} */
    const { choice, reason } = await ask("read-move", { ...this.#place, line, typed }, { signal: this.#signal });
    this.#tell(reason);
    return choice;
  }

  /** @param {string} [text] */
  #tell(text) {
    document.getElementById("told")?.remove();
    if (text) byId("notice").append(html("p", { id: "told", class: "card" }, text));
  }

  /** @param {Step[]} steps */
  #playLine(steps) {
    let isNew = false;
    for (const step of steps) {
      const known = view.node.children.find(({ san }) => san === step[0]);
      if (known) goTo(known);
      else showAhead({ uci: "", step });
      isNew ||= !known;
    }
    if (isNew) void this.#edit("add", lineTo(view.node));
  }

  /**
   * @param {string} change
   * @param {string[]} line
   */
  #edit(change, line) {
    return this.#edits.add(async () => {
      /** @type {Sheet} */
      const sheet = await ask("edit", { ...this.#place, change, line }, { signal: this.#signal });
      if (this.#edits.waiting === 0) this.#show(sheet);
    });
  }

  /** @param {GameNode} node */
  #delete(node) {
    const act = () => this.#edit("delete", lineTo(node));
    const losesMore = node.children.length > 0 || node.comments || node.verdict;
    return losesMore ? confirmFirst(SAY.analyse.deleteAll(numbered(node)), SAY.analyse.delete, act) : act();
  }

  async #review() {
    this.#isReviewing = true;
    this.#drawFileTools();
    try {
      await runReview(this.#place, this.#signal);
      await this.#edits.add(async () => this.#show(await ask("study", this.#place, { signal: this.#signal })));
    } finally {
      this.#isReviewing = false;
      if (!this.#signal.aborted) this.#drawFileTools();
    }
  }

  #save() {
    return this.#edits.add(async () => {
      /** @type {{ path: string }} */
      const { path } = await ask("save", this.#place, { signal: this.#signal });
      this.#sheet = await ask("study", this.#place, { signal: this.#signal });
      this.#drawFileTools();
      this.#tell(SAY.analyse.savedIn(path));
    });
  }

  #export() {
    const place = { ...this.#place, line: lineTo(view.node) };
    return this.#edits.add(async () => offerExport(await ask("export", place, { signal: this.#signal })));
  }

  #playFromHere() {
    const fen = this.#engine?.facts?.fen;
    if (fen) location.hash = address("play", { fen, side: 1 - moverOf(view.node) });
  }
}
