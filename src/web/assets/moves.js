// The move list: the main line in two columns, with comments and variations between its rows.

// With more moves than this in them, variations start folded. A folded one costs nothing to draw.
const MOST_UNFOLDED = 400;
const MOST_INDENTS = 16;

const isUnfolded = (first) => first.isUnfolded ?? view.game.ownMoves - view.game.mainLine.length <= MOST_UNFOLDED;
const listed = (node) => ({ id: `ply-${node.id}`, click: () => pickFromList(node) });
const commentsIn = (name, comments = []) => comments.map((comment) => html(name, { class: "comment" }, comment));
const isInterrupted = (node) => !node.parent || node.comments || alternativesTo(node).length > 0;

function drawMoves(game) {
  const [start, ...moves] = game.mainLine;
  const entry = (node) => [
    (moverOf(node) === 0 || isInterrupted(node.parent)) &&
      html("span", { class: "number" }, `${Math.ceil(node.ply / 2)}.`),
    html(
      "button",
      { ...listed(node), class: `by-${SIDES[moverOf(node)]} ${markStyle(node)}` },
      html("span", {}, signed(node)),
      html("small", {}, node.score),
    ),
    commentsIn("p", node.comments),
    variationsOf(node, 1),
  ];
  fill(
    byId("moves"),
    commentsIn("p", start.comments),
    moves.map(entry),
    html("p", { class: "result" }, resultOf(game)),
  );
}

function variationsOf(node, depth) {
  return alternativesTo(node).map((first) => variation(first, depth));
}

function variation(first, depth) {
  const [isOpen, canFold] = [isUnfolded(first) || first.children.length === 0, first.children.length > 0];
  const toggle = () => {
    first.isUnfolded = !isOpen;
    element.replaceWith(variation(first, depth));
    byId(`fold-${first.id}`).focus({ preventScroll: true });
    markCurrent(view.node);
  };
  const label = isOpen ? WORDS.fold : WORDS.unfold;
  const fold = {
    id: `fold-${first.id}`,
    class: "fold",
    click: toggle,
    "aria-expanded": `${isOpen}`,
    "aria-label": label,
  };
  const entry = (node) => [
    moveButton(node, node === first || isInterrupted(node.parent), listed(node)),
    node === first && node.score && html("small", {}, node.score),
    isOpen && [commentsIn("span", node.comments), variationsOf(node, depth + 1)],
  ];
  const element = html(
    "div",
    { class: depth > MOST_INDENTS ? "variation deep" : "variation" },
    canFold ? html("button", fold, isOpen ? "−" : "+") : html("span", { class: "fold" }),
    isOpen && commentsIn("span", first.introduction),
    (isOpen ? lineFrom(first) : [first]).map(entry),
  );
  return element;
}

// A move in a line of Ferz's is not listed, so the move that it is about stands for it.
function markCurrent(node) {
  const entry = byId(`ply-${(node.kind ? node.exit : node).id}`);
  byId("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
  entry?.setAttribute("aria-current", "true");
  return entry;
}

// Scrolls the list alone: on a phone, scrolling the page would take the explanation out of sight.
function revealMove(node) {
  if (node.exit && !node.kind && !byId(`ply-${node.id}`)) {
    for (const ancestor of ancestry(node.parent)) ancestor.isUnfolded = true;
    drawMoves(view.game);
  }
  const [list, entry] = [byId("moves"), markCurrent(node)];
  const [top, height] = [entry?.offsetTop ?? 0, entry?.offsetHeight ?? 0];
  if (top < list.scrollTop + height || top > list.scrollTop + list.clientHeight - 2 * height) {
    list.scrollTop = top - (list.clientHeight - height) / 2;
  }
}

// The explanation above the list changes its height, but the move stays under the pointer.
function pickFromList(node) {
  const top = () => byId(`ply-${node.id}`).getBoundingClientRect().top;
  const [list, before] = [byId("moves"), top()];
  leavePracticeFor(node);
  const page = document.scrollingElement;
  (page.scrollTop > 0 ? page : list).scrollTop += top() - before;
}
