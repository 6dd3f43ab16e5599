// Moving the men: by dragging, by two clicks or taps, or by keys. The server says which moves there are.

import { carry, slide, updateBoard } from "./drawing.js";
import { grid, labelSquares, listenToKeys } from "./squares.js";
import { SAY } from "./words.js";

/**
 * What the present mode lets the user do on the board.
 * @typedef {object} Hand
 * @property {(letter: string) => boolean} [mayLift] Whether a man of this FEN letter can be picked up.
 * @property {Choice[]} [choices]
 * @property {(uci: string, choice?: Choice) => unknown} [move] It hears of moves that are not among the choices too.
 * @property {(square: string) => unknown} [touch] A man has been picked up, or any other square pressed.
 * @property {(squares: string) => unknown} [promote] A pawn has reached the last rank, and waits for its piece.
 */

// A press that wanders less than this, in the board's units, is a click.
const DRAG_DISTANCE = 8;

/** @type {{ node: GameNode, flipped: boolean, extras: Extras } | null} */
let shown = null;
/** @type {Hand} */
let hand = {};
let men = new Map();
/** @type {string | null} */
let selected = null;
/** The square on which the selected pawn waits for its new piece. @type {string | null} */
let promoting = null;
/** @type {{ square: string, start: Point, point?: Point, hasLifted: boolean } | null} */
let press = null;
/** The squares of a move that is yet to be seen. @type {string[] | null} */
let unseenMove = null;
let isPaintDue = false;

export const sideOf = (/** @type {string} */ letter) => Number(letter === letter.toLowerCase());
export const nameOfMan = (/** @type {string} */ letter) =>
  SAY.men[sideOf(letter)]["pnbrqk".indexOf(letter.toLowerCase())];

/**
 * @param {GameNode} node
 * @param {boolean} flipped
 * @param {Extras} extras
 * @param {Hand} newHand
 */
export function showBoard(node, flipped, extras, newHand) {
  const before = men;
  men = menAt(node);
  if (before.size !== men.size || [...men].some(([square, letter]) => before.get(square) !== letter)) {
    const [from, to] = node.squares ?? [];
    // A man that has been dragged is there already.
    const hasMoved = before.has(from) && !men.has(from) && !press?.point;
    unseenMove = hasMoved ? [from, to] : null;
    selected = promoting = null;
  }
  [shown, hand] = [{ node, flipped, extras }, newHand];
  selected = extras.selected ?? selected;
  if (selected && !mayLift(selected)) selected = promoting = null;
  paint();
}

const mayLift = (/** @type {string} */ square) => men.has(square) && Boolean(hand.mayLift?.(men.get(square)));
/** Whether a press there lifts a man, in the place of any that is up. One of the other side is taken instead. */
const isInstead = (/** @type {string} */ square) =>
  mayLift(square) && (!selected || sideOf(men.get(square)) === sideOf(men.get(selected)));
const choicesFrom = (/** @type {string} */ square) => hand.choices?.filter(({ uci }) => uci.startsWith(square)) ?? [];

/** One move changes the board several times, and only the last is drawn. */
function paint() {
  if (!isPaintDue) queueMicrotask(paintNow);
  isPaintDue = true;
}

function paintNow() {
  isPaintDue = false;
  if (!shown) return;
  const { node, flipped, extras } = shown;
  const own = selected ? [...new Set(choicesFrom(selected).flatMap(targetsOf))] : [];
  const targets = [...own.filter((square) => square !== selected), ...(selected ? [] : (extras.targets ?? []))];
  const promotions = promoting ? promotionSquares(promoting) : [];
  updateBoard(node, flipped, { ...extras, selected, targets: targets.length > 0 ? targets : undefined, promotions });
  labelSquares(flipped, (square) => {
    const offered = promotions.find(([place]) => place === square);
    const isMarked = Boolean(extras.marks?.includes(square));
    const parts = [
      square,
      men.has(square) && nameOfMan(men.get(square)),
      (isMarked || targets.includes(square)) && SAY.marked,
    ];
    const label = offered ? SAY.promoteTo(nameOfMan(offered[1])) : parts.filter(Boolean).join(", ");
    return { label, isSelected: square === selected, isMovable: mayLift(square), isMarked };
  });
  followPointer();
  if (unseenMove) slide(unseenMove, flipped);
  unseenMove = null;
}

function followPointer() {
  if (press?.point && press.square === selected && !promoting) carry(selected, press.point);
}

/**
 * Castling is the king's move to its new square, or onto the rook.
 * @param {string} square
 */
function choiceTo(square) {
  const own = selected && selected !== square ? choicesFrom(selected) : [];
  return own.find((choice) => targetsOf(choice)[0] === square) ?? own.find((choice) => targetsOf(choice)[1] === square);
}

/** @param {string} square */
function pressSquare(square) {
  if (promoting) choosePiece(square);
  else if (square === selected) putBack();
  else if (selected && (choiceTo(square) || !isInstead(square))) putDown(square);
  else {
    selected = mayLift(square) ? square : null;
    paint();
    hand.touch?.(square);
  }
}

/** @param {string} square */
function putDown(square) {
  const [choice, squares] = [choiceTo(square), selected + square];
  if (choice && choice.uci.length > squares.length) {
    promoting = square;
    paint();
    hand.promote?.(squares);
  } else {
    putBack();
    hand.move?.(choice?.uci ?? squares, choice);
  }
}

/** @param {string} square */
function choosePiece(square) {
  const letter = promotionSquares(promoting ?? "").find(([place]) => place === square)?.[1];
  const choice = hand.choices?.find(({ uci }) => uci === `${selected}${promoting}${letter?.toLowerCase()}`);
  putBack();
  if (choice) hand.move?.(choice.uci, choice);
}

function putBack() {
  selected = promoting = null;
  paint();
}

/** A man is lifted as the button goes down, and all else waits until it comes up. */
function listenToPointer() {
  const squareUnder = (/** @type {PointerEvent} */ event) => squareAt(pointOnBoard(event), Boolean(shown?.flipped));
  grid.addEventListener("pointerdown", (event) => {
    const square = squareUnder(event);
    if (event.button !== 0 || !event.isPrimary || !square) return;
    const hasLifted = !promoting && square !== selected && isInstead(square) && !choiceTo(square);
    press = { square, start: pointOnBoard(event), hasLifted };
    grid.setPointerCapture(event.pointerId);
    if (hasLifted) pressSquare(square);
  });
  grid.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const [point, { x, y }] = [pointOnBoard(event), press.start];
    if (press.point || Math.hypot(point.x - x, point.y - y) > DRAG_DISTANCE) press.point = point;
    followPointer();
  });
  grid.addEventListener("pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    const square = squareUnder(event);
    if (square === press.square && !press.hasLifted) pressSquare(square);
    else if (square && square !== press.square && press.square === selected && !promoting) putDown(square);
    endPress();
  });
  grid.addEventListener("pointercancel", endPress);
}

function endPress() {
  const wasDragging = press?.point;
  press = null;
  if (wasDragging) paint();
}

export function listenToBoard() {
  byId("stage").append(grid);
  byId("board").ariaHidden = "true";
  listenToPointer();
  listenToKeys(pressSquare, putBack);
}
