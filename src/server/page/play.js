// A game in play. Each move and each button enters the line that would be typed in the terminal.

import { Clocks } from "./clocks.js";
import { offerExport } from "./exporting.js";
import { showBoard, sideOf } from "./moving.js";
import { offerNewGame } from "./new-game.js";
import { address, announce, confirmFirst, link, mainAction, moveField, refill } from "./parts.js";
import { lastOf, loadGame, showAhead, showTable } from "./screen.js";
import { ask, Queue } from "./server.js";
import { SAY } from "./words.js";

/**
 * @typedef {{ text: string, square: string | null, arrow: Arrow | null, isWarning: boolean }} Remark
 * @typedef {GameData & {
 *   fen: string, turn: number, choices: Choice[], ferz: number | null, said: Remark[], outcome: string | null,
 *   clocks: number[] | null, isClockRunning: boolean, offer: number | null, canClaim: boolean, isStrict: boolean,
 *   isAdjusting: boolean, unsavedPgn: string | null,
 *   isThinking?: boolean, isAsked?: boolean, wasStale?: boolean }} State
 */

// The last position stays in sight this long before the review opens.
const MILLISECONDS_TO_REVIEW = 2500;
const TAB = crypto.randomUUID();
/** Tells the other tabs the name of a game that has changed. */
const tabs = new BroadcastChannel("games");

/**
 * @param {URLSearchParams} place
 * @param {AbortSignal} signal
 */
export async function enterPlay(place, signal) {
  const file = place.get("file");
  if (!file) return offerNewGame(place, signal);
  const table = new Table(file, place.get("side") === "black", signal);
  await table.enter();
}

class Table {
  /** @type {State | undefined} */
  #state;
  #queue = new Queue();
  /** Whether a move has been shown that the server has yet to answer. */
  #isAhead = false;
  #file;
  #isFlipped;
  #signal;
  #clocks;

  /**
   * @param {string} file
   * @param {boolean} isFlipped
   * @param {AbortSignal} signal
   */
  constructor(file, isFlipped, signal) {
    this.#file = file;
    this.#isFlipped = isFlipped;
    this.#signal = signal;
    this.#clocks = new Clocks(() => this.enter(), signal);
    const stopClocks = () => ask("leave", { file, tab: TAB }, { keepalive: true }).catch(() => {});
    signal.addEventListener("abort", stopClocks);
    addEventListener("pagehide", stopClocks, { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.enter(), { signal });
    addEventListener("drawn", () => this.#drawBoard(), { signal });
    tabs.addEventListener("message", ({ data }) => data === file && this.enter(), { signal });
  }

  /**
   * With no line, it only looks at the game.
   * @param {string} [line]
   */
  enter(line) {
    return this.#queue.add(async () => {
      const entry = line && { line, fen: this.#state?.fen };
      try {
        await ask(
          "play",
          { file: this.#file, tab: TAB, entry },
          { signal: this.#signal, hear: (state) => this.#hear(state) },
        );
        if (entry) tabs.postMessage(this.#file);
      } catch (error) {
        if (this.#state && !this.#signal.aborted)
          this.#show({ ...this.#state, isClockRunning: false, isThinking: false });
        throw error;
      }
    });
  }

  /** @param {State} state */
  #hear(state) {
    // The answer to a touch must not undo the move that has followed it.
    if (this.#isAhead && this.#queue.waiting > 0) return;
    if (!this.#state) {
      this.#layOut(state);
    } else if (state.outcome && !this.#state.outcome && !state.unsavedPgn) {
      const timer = setTimeout(() => location.replace(this.#reviewAddress()), MILLISECONDS_TO_REVIEW);
      this.#signal.addEventListener("abort", () => clearTimeout(timer));
    }
    this.#show(state);
  }

  /** @param {State} state */
  #layOut(state) {
    showTable("play", ["far-player", "near-player", "steps", "moves"]);
    view.flipped = state.ferz === null ? this.#isFlipped : state.ferz === 0;
    const talk = html("div", {
      id: "talk",
      "aria-live": "polite",
      tabindex: 0,
      role: "group",
      "aria-labelledby": "turn",
    });
    fill(
      byId("above"),
      html("div", { id: "desk", class: "card" }, talk, html("p", { id: "commands", class: "actions" })),
    );
    fill(
      byId("below"),
      moveField((text) => this.enter(text)),
    );
    fill(byId("tools"), link("to-new-game", SAY.play.newGame, address("play")));
  }

  /** @param {State} state */
  #show(state) {
    const hasMoved = state.fen !== this.#state?.fen;
    [this.#state, this.#isAhead] = [state, false];
    this.#clocks.set(state.clocks, state.isClockRunning ? state.turn : null);
    const last = lastOf(loadGame(state));
    goTo(last);
    if (hasMoved && last.parent) announce(numbered(last));
    const stale = state.wasStale ? [{ text: SAY.play.stale, isWarning: true }] : [];
    const said = [...state.said, ...stale].filter(({ isWarning }) => isWarning || !state.outcome);
    fill(
      byId("talk"),
      html("h2", { id: "turn" }, heading(state)),
      !last.parent && !state.outcome && said.length === 0 && html("p", { class: "faint" }, SAY.play.howToMove),
      said.map(({ text, isWarning }) => html("p", { class: isWarning ? "warning" : "" }, text)),
    );
    const { fen, unsavedPgn: pgn } = state;
    // The review is of the file, which then lacks the game's last moves.
    const commands = state.outcome && pgn ? null : this.#commands(state);
    const rescue = pgn && mainAction("rescue", SAY.play.rescue, () => offerExport({ fen, pgn, file: this.#file }));
    refill(byId("commands"), commands, rescue);
  }

  /** @param {State} state */
  #commands({ outcome, isAsked, isStrict, offer, canClaim, ferz, turn }) {
    const words = SAY.play.commands;
    const command = (/** @type {keyof typeof words} */ line, make = action) =>
      make(`command-${line}`, words[line], () => !this.#isBusy() && this.enter(line));
    if (outcome) return link("to-review", SAY.play.toReview, this.#reviewAddress(), "main");
    if (isAsked) return [command("yes", mainAction), command("no"), command("why")];
    const resign = () => {
      const question = ferz === null ? SAY.play.sideResigns(WORDS.sides[turn]) : SAY.play.youResign;
      confirmFirst(question, words.resign, () => this.enter("resign"));
    };
    return [
      isStrict ? command("adjust") : [command("hint"), command("threats"), command("why"), command("undo")],
      canClaim && command("claim", mainAction),
      offer === null ? !canClaim && command("draw") : [command("accept", mainAction), command("decline")],
      action("command-resign", words.resign, () => !this.#isBusy() && resign()),
    ];
  }

  #isBusy() {
    return this.#isAhead || Boolean(this.#state?.isThinking);
  }

  #reviewAddress() {
    const outcome = this.#state?.outcome;
    return address("analyse", {
      shelf: "games",
      file: this.#file,
      review: "yes",
      outcome,
      side: view.flipped && "black",
    });
  }

  #drawBoard() {
    const state = this.#state;
    if (!state || !view.game) return;
    this.#clocks.place();
    const said = view.node === lastOf(view.game) ? state.said : [];
    const arrows = said.flatMap(({ arrow }) => (arrow ? [arrow] : []));
    const selected = said.find(({ square }) => square)?.square;
    const mayMove = view.node === lastOf(view.game) && !this.#isBusy() && !state.isAsked && !state.outcome;
    showBoard(view.node, view.flipped, { arrows, selected }, mayMove ? this.#hand(state) : {});
  }

  /**
   * @param {State} state
   * @returns {import("./moving.js").Hand}
   */
  #hand({ turn, choices, isStrict, isAdjusting }) {
    return {
      choices,
      mayLift: (letter) => sideOf(letter) === turn && !isAdjusting,
      touch: (square) => isStrict && menAt(view.node).has(square) && this.enter(`touch ${square}`),
      promote: (squares) => isStrict && this.enter(squares),
      move: (uci, choice) => {
        this.#isAhead = Boolean(choice);
        if (choice) showAhead(choice);
        return this.enter(uci);
      },
    };
  }
}

/** @param {State} state */
function heading({ outcome, isThinking, isAsked, ferz, turn }) {
  if (outcome) return outcome;
  if (isAsked) return SAY.play.takeBack;
  if (isThinking) return SAY.play.thinking;
  return ferz === null ? SAY.toMove[turn] : SAY.play.yourMove;
}
