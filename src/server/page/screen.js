// What fills the page: a menu, or the viewer of src/web with a mode's own cards beside its board.

import { listenToBoard } from "./moving.js";
import { dialog, named } from "./parts.js";
import { SAY } from "./words.js";

const VIEWER_PARTS = [
  "gauge",
  "far-player",
  "near-player",
  "steps",
  "next-mark",
  "verdict",
  "graph",
  "moves",
  "summary",
];

/** Draws the board anew. A mode that shows no game of the viewer's brings its own. */
let redraw = () => {};

/** @param {Child[]} children */
export function showMenu(...children) {
  clear();
  fill(byId("menu"), children);
  show("menu", true);
}

/**
 * @param {string} mode
 * @param {string[]} parts The parts of the viewer that are wanted, besides the board.
 * @param {() => void} drawAgain
 */
export function showTable(mode, parts, drawAgain = () => view.game && draw()) {
  clear();
  redraw = drawAgain;
  byId("viewer").className = mode;
  // The viewer shows and hides some parts by itself, so a mode's wishes are a class.
  for (const part of VIEWER_PARTS) byId(part).classList.toggle("unwanted", !parts.includes(part));
  show("viewer", true);
}

function clear() {
  Object.assign(view, { game: null, practice: null, flipped: false });
  redraw = () => {};
  for (const id of ["menu", "viewer"]) show(id, false);
  for (const id of ["menu", "tools", "above", "below"]) fill(byId(id));
}

/**
 * Gives the viewer a game from the server.
 * @param {GameData} data
 */
export function loadGame({ about, moves }) {
  openGame({ ...named(about), moves });
  return /** @type {Game} */ (view.game);
}

export const lastOf = (/** @type {Game} */ game) => game.mainLine[game.mainLine.length - 1];

/**
 * Shows a move at once, before the server has heard of it.
 * @param {Choice} choice
 */
export function showAhead({ step }) {
  goTo({ ...nodeAfter(view.node, step), id: view.node.id, exit: view.node.kind ? undefined : view.node.exit });
}

function turnBoard() {
  view.flipped = !view.flipped;
  redraw();
}

/** @type {{ button?: string, key?: string, act: (game: Game) => void }[]} */
const STEPS = [
  { button: "first", key: "Home", act: (game) => leavePracticeFor(game.nodes[0]) },
  { button: "back", key: "ArrowLeft", act: stepBack },
  { button: "forward", key: "ArrowRight", act: stepForward },
  { button: "last", key: "End", act: (game) => leavePracticeFor(lastOf(game)) },
  { button: "next-mark", act: () => goToNext(isMarked) },
  { button: "flip", act: turnBoard },
  { key: "Escape", act: leave },
];

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const step = STEPS.find(({ key }) => key === event.key);
  const isTaken = event.defaultPrevented || dialog().open || document.activeElement?.matches("input, select");
  if (!step || !view.game || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step.act(view.game);
}

export function prepareTable() {
  Object.assign(byId("first").parentElement ?? {}, { id: "steps", ariaLabel: SAY.steps });
  byId("notes").prepend(html("div", { id: "above" }));
  byId("notes").append(html("div", { id: "below" }));
  byId("graph").ariaLabel = WORDS.graph;
  for (const { button, key, act } of STEPS) {
    if (!button) continue;
    // The viewer's letter keys are not bound here, where letters are typed.
    const label = key ? WORDS.buttons[button] : WORDS.buttons[button].replace(/ \(.\)$/, "");
    Object.assign(byId(button), { title: label, ariaLabel: label, onclick: () => view.game && act(view.game) });
  }
  Object.assign(view, { hasOwnBoard: true });
  listenToBoard();
  listenToGraph((fraction) => {
    const line = view.game?.mainLine ?? [];
    leavePracticeFor(line[Math.round(fraction * (line.length - 1))]);
  });
  addEventListener("keydown", pressKey);
  addEventListener("resize", () => redraw());
}
