// What is being looked at, and the ways to change it.

const view = { games: [], game: null, node: null, flipped: false, practice: null };

function draw() {
  const { game, node, flipped, practice } = view;
  const hadFocus = byId("verdict").contains(document.activeElement);
  drawBoard(byId("board"), node, flipped, practice ? practiceExtras() : { arrows: arrowsAt(node) });
  byId("board").classList.toggle("asking", Boolean(isAsking()));
  drawPlayer(byId("near-player"), game, Number(flipped), node);
  drawPlayer(byId("far-player"), game, Number(!flipped), node);
  byId("gauge").classList.toggle("flipped", flipped);
  byId("gauge-white").style.height = `${ancestry(node).find(({ score }) => score)?.chances ?? 50}%`;
  if (practice) drawPracticeCard();
  else drawVerdict(node);
  if (hadFocus) byId("verdict").querySelector("[aria-current], button")?.focus({ preventScroll: true });
  drawGraph(game.mainLine, node.exit ?? node);
  dispatchEvent(new Event("drawn"));
}

function arrowsAt({ better, refutation }) {
  const arrows = [
    ["arrow", better?.[0]?.[0].squares],
    ["threat", refutation?.[0]?.squares],
  ];
  return arrows.filter(([, squares]) => squares);
}

function openGame(game) {
  if (game === view.game) return;
  view.game = loaded(game);
  drawGameHeading(game);
  drawMoves(game);
  drawSummary(game);
  show("graph", game.mainLine.filter(({ score }) => score).length > 1);
  byId("next-mark").disabled = !game.mainLine.some(isMarked);
}

function goTo(node) {
  view.node = node;
  if (view.practice) view.practice.selected = view.practice.promoting = null;
  draw();
  byId("verdict").scrollTop = 0;
  revealMove(node);
}

// Stepping back out of a better line returns to the move that was played. A puzzle is as far back as it goes.
function stepBack() {
  const { node, practice } = view;
  if (!node.parent || node === practice?.puzzle.parent) return;
  goTo(node.kind && !node.parent.kind && !practice ? node.exit : node.parent);
}

function stepForward() {
  const { node, practice } = view;
  const next = node === practice?.puzzle.parent ? practice.isOver && practice.line[0] : node.children[0];
  if (next) goTo(next);
}

// To the next or the previous of the moves that the game gives in the same position.
function stepAside(direction) {
  const moves = view.node.parent.children;
  goTo(moves[(moves.indexOf(view.node) + direction + moves.length) % moves.length]);
}

// Out of a line or the practice, and back to the game.
function leave() {
  leavePracticeFor(view.practice?.puzzle ?? view.node.exit ?? view.node);
}

// After the last such move comes the first again.
function goToNext(isWanted) {
  const [moves, current] = [view.game.mainLine.filter(isWanted), view.node.exit ?? view.node];
  leavePracticeFor(moves.find((node) => node.id > current.id) ?? moves[0] ?? current);
}

function isMarked(node) {
  return markOf(node) || node.refutation || nagsOf(node).some((nag) => nag <= LAST_MOVE_NAG);
}

function flip() {
  view.flipped = !view.flipped;
  draw();
}
