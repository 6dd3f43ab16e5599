// The board. A square is 100 units wide.

const FILES = "abcdefgh";
const SQUARES = [...FILES].flatMap((file) => [..."12345678"].map((rank) => file + rank));

// `extras` may hold `arrows` as styles and pairs of squares, a `selected` square with its `targets`, and
// `promotions` as squares and letters.
function drawBoard(board, node, flipped, extras = {}) {
  const corner = (square) => {
    const [column, row] = [FILES.indexOf(square[0]), 8 - square[1]];
    return flipped ? { x: 700 - 100 * column, y: 700 - 100 * row } : { x: 100 * column, y: 100 * row };
  };
  const centre = (square) => ({ x: corner(square).x + 50, y: corner(square).y + 50 });
  const tile = (square, style) => svg("rect", { ...corner(square), width: 100, height: 100, class: style });
  const spot = (square, r, style) => svg("circle", { cx: centre(square).x, cy: centre(square).y, r, class: style });
  const authorsShape = (shape) => {
    const [style, [from, to = from]] = [`drawn ${shape[0]}`, shape.match(/[a-h]\d/g)];
    return from === to ? spot(from, 44, style) : arrow(style, centre(from), centre(to));
  };
  const men = menAt(node);
  board.setAttribute("aria-label", node.parent ? numbered(node) : WORDS.start);
  return fill(
    board,
    SQUARES.map((square) => tile(square, isDark(square) ? "dark" : "light")),
    node.squares?.map((square) => tile(square, `moved ${markStyle(node)}`)),
    extras.selected && tile(extras.selected, "selected"),
    node.check && spot(node.check, 42, "check"),
    SQUARES.map((square) => coordinates(square, corner(square))),
    [...men].map(([square, letter]) => piece(letter, square, corner(square))),
    extras.targets?.map((square) => (men.has(square) ? spot(square, 45, "target taken") : spot(square, 14, "target"))),
    !extras.targets && node.shapes?.map(authorsShape),
    extras.arrows?.map(([style, squares]) => arrow(style, ...squares.map(centre))),
    markOf(node) && badge(node, corner(node.squares[1])),
    extras.promotions?.map(([square, letter]) => [tile(square, "promotion"), piece(letter, square, corner(square))]),
  );
}

// Where a pointer is, in the board's units.
function pointOnBoard({ clientX, clientY }) {
  const { left, top, width } = byId("board").getBoundingClientRect();
  return { x: ((clientX - left) * 800) / width, y: ((clientY - top) * 800) / width };
}

function squareAt({ x, y }, flipped) {
  const [column, row] = [x, y].map((units) => Math.floor((flipped ? 800 - units : units) / 100));
  return SQUARES.find((square) => square === `${FILES[column]}${8 - row}`);
}

function isDark(square) {
  return (FILES.indexOf(square[0]) + Number(square[1])) % 2 === 1;
}

function coordinates(square, { x, y }) {
  return [
    x === 0 && svg("text", { x: x + 4, y: y + 20 }, square[1]),
    y === 700 && svg("text", { x: x + 96, y: y + 95, "text-anchor": "end" }, square[0]),
  ];
}

function piece(letter, square, place) {
  const role = letter.toLowerCase();
  const side = letter === role ? "black" : "white";
  return svg("use", { ...place, href: `#piece-${role}`, class: `piece ${side}`, "data-square": square });
}

function arrow(style, from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: style,
    d: `M22 -9H${length - 44}v-17L${length - 4} 0L${length - 44} 26v-17H22z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}

function badge(node, { x, y }) {
  const transform = `translate(${Math.min(x + 92, 776)} ${Math.max(y + 8, 24)})`;
  const shapes = [svg("circle", { r: 22 }), svg("text", { y: 8.5 }, markOf(node))];
  return svg("g", { class: `badge ${markStyle(node)}`, transform }, shapes);
}
