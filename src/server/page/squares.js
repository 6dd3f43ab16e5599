// The 64 squares as a grid that lies over the drawing, for the keyboard and for screen readers.

import { SAY } from "./words.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FIRST_CURSOR = 52;

/** In reading order, from the top left. */
const cells = SQUARES.map((_, at) => html("div", { role: "gridcell", tabindex: at === FIRST_CURSOR ? 0 : -1 }));
const rows = [0, 1, 2, 3, 4, 5, 6, 7].map((row) => html("div", { role: "row" }, cells.slice(8 * row, 8 * row + 8)));

export const grid = html("div", { id: "squares", role: "grid", "aria-label": SAY.board }, rows);

/**
 * @param {boolean} flipped
 * @param {(square: string) => { label: string, isSelected: boolean, isMovable: boolean, isMarked: boolean }} describe
 */
export function labelSquares(flipped, describe) {
  cells.forEach((cell, at) => {
    const square = squareAt({ x: 100 * (at % 8) + 50, y: 100 * Math.floor(at / 8) + 50 }, flipped) ?? "";
    const { label, isSelected, isMovable, isMarked } = describe(square);
    const attributes = { id: `square-${square}`, "aria-label": label, "aria-selected": `${isSelected}` };
    for (const [name, value] of Object.entries(attributes))
      if (cell.getAttribute(name) !== value) cell.setAttribute(name, value);
    cell.classList.toggle("movable", isMovable);
    cell.classList.toggle("marked", isMarked);
  });
}

/**
 * @param {(square: string) => void} press
 * @param {() => void} cancel
 */
export function listenToKeys(press, cancel) {
  cells.forEach((cell, at) => {
    const pressCell = () => press(cell.id.slice(-2));
    // A screen reader clicks with no pointer.
    cell.addEventListener("click", ({ detail }) => detail === 0 && pressCell());
    cell.addEventListener("focus", () => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1)));
    cell.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key in ARROWS) {
        const [across, down] = ARROWS[event.key];
        const within = (/** @type {number} */ index) => Math.max(0, Math.min(index, 7));
        cells[8 * within(Math.floor(at / 8) + down) + within((at % 8) + across)].focus();
      } else if (event.key === "Enter" || event.key === " ") pressCell();
      else if (event.key === "Escape") cancel();
      else return;
      event.preventDefault();
    });
  });
  // After a click on the board, the arrow keys still step through the game.
  grid.addEventListener("mousedown", (event) => event.preventDefault());
}
