// "Find the better move". Each mistake comes with every legal move in its place, and the reply to each.

const PROMOTIONS = "qrbn";

const isAsking = () => view.practice && view.node === view.practice.puzzle.parent && !view.practice.isOver;
const choicesFrom = (square) => view.practice.puzzle.verdict.choices.filter(({ uci }) => uci.startsWith(square));
// Castling is the king's move to its own square, or onto the rook.
const targetsOf = ({ uci, step }) => [uci.slice(2, 4), step[1].slice(2)];

// Sets the mistakes of one player, from `first` on.
function startPractice(first) {
  const puzzles = mistakesOf(view.game, moverOf(first));
  view.flipped = moverOf(first) === 1;
  setPuzzle({ puzzles, solved: 0, tried: 0 }, first);
  // On a phone, that puts the task right under the board.
  if (getComputedStyle(byId("viewer")).display === "block") byId("viewer").scrollIntoView();
}

function setPuzzle({ puzzles, solved, tried }, puzzle) {
  view.practice = { puzzles, solved, tried: tried + 1, puzzle };
  goTo(puzzle.parent);
}

function leavePracticeFor(node) {
  view.practice = null;
  goTo(node);
}

function attempt(choice) {
  const { practice } = view;
  const { puzzle } = practice;
  const known = choice.isRight && puzzle.better.find(([first]) => first.san === choice.step[0]);
  const line =
    known || lineOfFerz("attempt", puzzle.parent, [choice.step, ...(choice.refutation ?? [])], choice, puzzle);
  if (choice.isRight && !practice.isSpoiled) practice.solved += 1;
  Object.assign(practice, { choice, line, isOver: choice.isRight, isSpoiled: true });
  goTo(line[0]);
}

function giveHint() {
  Object.assign(view.practice, {
    isSpoiled: true,
    selected: view.practice.puzzle.better[0][0].squares[0],
    promoting: null,
  });
  draw();
}

function showAnswer() {
  const [line] = view.practice.puzzle.better;
  Object.assign(view.practice, { choice: null, line, isOver: true });
  goTo(line[0]);
}

function drawPracticeCard() {
  const { practice } = view;
  const { puzzles, puzzle, choice, line, isOver } = practice;
  const words = WORDS.practice;
  const number = puzzles.indexOf(puzzle) + 1;
  const next = puzzles[number];
  const reply = !isAsking() && [
    html(
      "p",
      { class: `reply ${isOver ? "good" : "blunder"}` },
      html("b", {}, `${numbered(line[0])} `),
      choice ? (choice.reply ?? words.untried) : words.answer,
    ),
    isOver ? playable("better", line) : playable("refutation", line.slice(1)),
    isOver && !next && html("p", {}, words.solved(practice.solved, practice.tried)),
  ];
  fill(
    byId("verdict"),
    html("h2", {}, words.title, html("small", { class: "score" }, words.count(number, puzzles.length))),
    reply || html("p", {}, words.task(moverOf(puzzle), numbered(puzzle))),
    html(
      "p",
      { class: "actions" },
      !isOver &&
        (isAsking() ? action("hint", words.hint, giveHint) : action("retry", words.retry, () => goTo(puzzle.parent))),
      !isOver && action("answer", words.show, showAnswer),
      next && action("next-puzzle", isOver ? words.next : words.skip, () => setPuzzle(practice, next)),
      action("leave", words.stop, leave),
    ),
  );
}

// What the board shows besides its men.
function practiceExtras() {
  const { selected, promoting, isOver, line } = view.practice;
  if (!isAsking()) return { arrows: !isOver && view.node === line[0] && line[1] ? [["threat", line[1].squares]] : [] };
  const targets = selected ? [...new Set(choicesFrom(selected).flatMap(targetsOf))] : [];
  return { selected, targets, promotions: promoting && promotionSquares(promoting) };
}

// The men to choose from stand in a column from the pawn's new square.
function promotionSquares([file, rank]) {
  return [...PROMOTIONS].map((role, at) =>
    rank === "8" ? [file + (8 - at), role.toUpperCase()] : [file + (1 + at), role],
  );
}

// A press on a square, or the end of a drag.
function touchSquare(square) {
  const { practice } = view;
  const own = practice.selected ? choicesFrom(practice.selected) : [];
  if (practice.promoting) {
    const role = promotionSquares(practice.promoting)
      .find(([place]) => place === square)?.[1]
      .toLowerCase();
    const choice = own.find(({ uci }) => uci.slice(2) === practice.promoting + role);
    practice.promoting = practice.selected = null;
    return choice ? attempt(choice) : draw();
  }
  const [exact, byKing] = [0, 1].map((way) => own.find((choice) => targetsOf(choice)[way] === square));
  const choice = square !== practice.selected && (exact ?? byKing);
  if (choice && choice.uci.length === 4) return attempt(choice);
  if (choice) practice.promoting = square;
  else practice.selected = square && choicesFrom(square).length > 0 ? square : null;
  draw();
}

function listenToBoard() {
  const board = byId("board");
  const squareUnder = (event) => squareAt(pointOnBoard(event), view.flipped);
  let held = null;
  let wasPractising = false;
  board.addEventListener("pointerdown", (event) => {
    wasPractising = Boolean(view.practice);
    if (!isAsking() || event.button !== 0) return;
    touchSquare(squareUnder(event));
    held = isAsking() && !view.practice.promoting && view.practice.selected;
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    const man = held && board.querySelector(`[data-square=${held}]`);
    if (!man) return;
    const { x, y } = pointOnBoard(event);
    board.append(filled(man, { x: x - 50, y: y - 50 }, []));
  });
  for (const kind of ["pointerup", "pointercancel"]) {
    board.addEventListener(kind, (event) => {
      if (held && isAsking()) touchSquare(kind === "pointerup" ? squareUnder(event) : held);
      held = null;
    });
  }
  board.addEventListener("click", (event) => {
    if (!wasPractising) (pointOnBoard(event).x < 400 ? stepBack : stepForward)();
  });
}
