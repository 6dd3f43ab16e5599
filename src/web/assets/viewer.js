// What is being looked at, and the ways to change it.

const view = { games: [], game: null, node: null, flipped: false, practice: null };

function draw() {
  const { game, node, flipped, practice } = view;
  const hadFocus = byId("verdict").contains(document.activeElement);
  const isByKeyboard = document.activeElement.matches("#notes :focus-visible, #report :focus-visible");
  drawBoard(byId("board"), node, flipped, practice ? practiceExtras() : { arrows: arrowsAt(node) });
  byId("board").classList.toggle("asking", Boolean(practice && !practice.isOver));
  drawPlayer(byId("near-player"), game, Number(flipped), node);
  drawPlayer(byId("far-player"), game, Number(!flipped), node);
  byId("gauge").classList.toggle("flipped", flipped);
  byId("gauge-white").style.height = `${ancestry(node).find(({ score }) => score)?.chances ?? 50}%`;
  if (practice) drawPracticeCard();
  else drawVerdict(node);
  // On a phone, a field that takes the focus would bring up the keyboard.
  const next = practice && isByKeyboard && (byId("typed-move") ?? byId("next-puzzle"));
  if (next) next.focus({ preventScroll: true });
  else if (hadFocus) byId("verdict").querySelector("[aria-current], button")?.focus({ preventScroll: true });
  drawGraph(game.mainLine, onMainLine(node));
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

// On a phone the board stays in sight, and may cover the card or push it off the screen.
function revealReason() {
  if (view.node === view.revealed) return;
  view.revealed = view.node;
  const reason = document.querySelector("#verdict .explanation, #verdict .reply");
  if (!reason || getComputedStyle(byId("viewer")).display !== "block") return;
  const room = byId("verdict").getBoundingClientRect().top - document.querySelector("nav").getBoundingClientRect().bottom;
  scrollBy(0, Math.min(room, Math.max(reason.getBoundingClientRect().bottom + 8 - innerHeight, 0)));
}

// Stepping back out of a better line returns to the move that was played. A puzzle is as far back as it goes.
function stepBack() {
  const { node, practice } = view;
  if (!node.parent || node === practice?.puzzle.parent) return;
  goTo(node.kind && !node.parent.kind && !practice ? node.exit : node.parent);
}

function stepForward() {
  const { node, practice } = view;
  const next = node === practice?.puzzle.parent ? practice.isOver && practice.line[0] : continuationsOf(node)[0];
  if (next) goTo(next);
}

// In a tree of analysis, that is the end of the best line from here.
function goToEnd() {
  let last = isInTree(view.node) ? view.node : view.game.mainLine.at(-1);
  while (last.children.length > 0) [last] = continuationsOf(last);
  leavePracticeFor(last);
}

// To the next or the previous of the moves that the game gives in the same position.
function stepAside(direction) {
  const moves = continuationsOf(view.node.parent);
  goTo(moves[(moves.indexOf(view.node) + direction + moves.length) % moves.length]);
}

// Out of a line or the practice, and back to the game.
function leave() {
  leavePracticeFor(view.practice?.puzzle ?? view.node.exit ?? view.node);
}

// After the last such move comes the first again.
function goToNext(isWanted) {
  const [moves, current] = [view.game.mainLine.filter(isWanted), onMainLine(view.node)];
  leavePracticeFor(moves.find((node) => node.id > current.id) ?? moves[0] ?? current);
}

function isMarked(node) {
  return markOf(node) || node.refutation || nagsOf(node).some((nag) => nag <= LAST_MOVE_NAG);
}

function flip() {
  view.flipped = !view.flipped;
  draw();
}
