// Drawing the board with few changes. Styling and rasterising every man anew takes most of a frame.

/** The markup that each shape on the board was drawn from. @type {WeakMap<Element, string>} */
const markups = new WeakMap();

/**
 * Has the viewer draw off screen, and replaces only the shapes that differ.
 * @param {GameNode} node
 * @param {boolean} flipped
 * @param {Extras} extras
 */
export function updateBoard(node, flipped, extras) {
  const [board, draft] = [byId("board"), svg("svg", {})];
  drawBoard(draft, node, flipped, extras);
  const old = new Map([...board.children].map((shape) => [markups.get(shape), shape]));
  const shapes = [...draft.children].map((shape) => {
    const markup = shape.outerHTML;
    markups.set(shape, markup);
    return old.get(markup) ?? shape;
  });
  const wanted = new Set(shapes);
  for (const shape of [...board.children]) if (!wanted.has(shape)) shape.remove();
  let next = board.firstElementChild;
  for (const shape of wanted) {
    if (shape === next) next = next.nextElementSibling;
    else board.insertBefore(shape, next);
  }
}

const manOn = (/** @type {string} */ square) => byId("board").querySelector(`[data-square=${square}]`);

/**
 * Holds a man under the pointer and above the others, until the next update.
 * @param {string} square
 * @param {Point} point
 */
export function carry(square, { x, y }) {
  const man = manOn(square);
  if (!man) return;
  markups.delete(man);
  man.setAttribute("x", `${x - 50}`);
  man.setAttribute("y", `${y - 50}`);
  if (man.nextSibling) byId("board").append(man);
}

/**
 * Lets a man that has been drawn on its new square slide there.
 * @param {string[]} squares
 * @param {boolean} flipped
 */
export function slide([from, to], flipped) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  const [across, up] = [0, 1].map((at) => (from.charCodeAt(at) - to.charCodeAt(at)) * (flipped ? -100 : 100));
  const frames = { transform: [`translate(${across}px, ${-up}px)`, "none"] };
  manOn(to)?.animate(frames, { duration: 160, easing: "ease-out" });
}
