// "Find the better move". Each mistake comes with every legal move in its place, and the reply to each.

const PROMOTIONS = "qrbn";

const isAsking = () => view.practice && view.node === view.practice.puzzle.parent && !view.practice.isOver;
const choicesFrom = (square) => view.practice.puzzle.verdict.choices.filter(({ uci }) => uci.startsWith(square));
// Castling is the king's move to its own square, or onto the rook.
const targetsOf = ({ uci, step }) => [uci.slice(2, 4), step[1].slice(2)];

const keyOfPuzzle = ({ game, id }) => `${game.index}.${id}`;

// Sets the mistakes of one player, or all the examples of a report, from `first` on. `results` tell which puzzles
// were solved at the first try, and which were not.
function startPractice(first, results = {}) {
  const examples = () => view.games.filter(({ isExample }) => isExample).map(({ mainLine }) => mainLine.at(-1));
  const mistakes = view.game.isExample ? examples() : mistakesOf(view.game, moverOf(first));
  setPuzzle({ puzzles: mistakes.filter(({ verdict }) => verdict.choices), results }, first);
  // On a phone, that puts the task right under the board.
  if (getComputedStyle(byId("viewer")).display === "block") byId("viewer").scrollIntoView();
}

function setPuzzle({ puzzles, results }, puzzle) {
  if (puzzle.game.isExample) {
    openGame(puzzle.game);
    byId("picker").selectedIndex = view.games.indexOf(puzzle.game);
  }
  view.flipped = moverOf(puzzle) === 1;
  view.practice = { puzzles, results, puzzle };
  goTo(puzzle.parent);
}

// Only the first result counts.
function noteResult(isSolved) {
  view.practice.results[keyOfPuzzle(view.practice.puzzle)] ??= isSolved;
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
  if (choice.isRight || choice.isWrong) noteResult(Boolean(choice.isRight));
  Object.assign(practice, { choice, line, isOver: choice.isRight });
  goTo(line[0]);
}

function giveHint() {
  noteResult(false);
  Object.assign(view.practice, {
    selected: view.practice.puzzle.better[0][0].squares[0],
    promoting: null,
  });
  draw();
}

function showAnswer() {
  const [line] = view.practice.puzzle.better;
  noteResult(false);
  Object.assign(view.practice, { choice: null, line, isOver: true });
  goTo(line[0]);
}

function drawPracticeCard() {
  const { practice } = view;
  const { puzzles, puzzle, choice, line, isOver } = practice;
  const words = WORDS.practice;
  const number = puzzles.indexOf(puzzle) + 1;
  const isOpen = (other) => other !== puzzle && !(keyOfPuzzle(other) in practice.results);
  const next = puzzles[number] ?? puzzles.find(isOpen);
  const results = Object.values(practice.results);
  const reply = !isAsking() && [
    html(
      "p",
      { class: `reply ${isOver ? "good" : choice.isWrong ? "blunder" : "inaccuracy"}` },
      html("b", {}, `${numbered(line[0])} `),
      choice ? (choice.reply ?? words.untried) : words.answer,
    ),
    isOver ? playable("better", line) : playable("refutation", line.slice(1)),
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
    // Where the moves have not been tried beforehand, they are judged elsewhere.
    !isOver && puzzle.verdict.choices.every(({ reply }) => reply) && moveField(),
    results.length > 0 && html("p", { class: "faint" }, words.solved(results.filter(Boolean).length, results.length)),
  );
}

function moveField() {
  const words = WORDS.practice;
  const field = html("input", {
    id: "typed-move",
    placeholder: words.type,
    "aria-label": words.type,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    input: () => field.setCustomValidity(""),
  });
  const submit = (event) => {
    event.preventDefault();
    const choice = choiceNamed(field.value);
    if (choice) return attempt(choice);
    field.setCustomValidity(words.notAMove);
    field.reportValidity();
  };
  return html("form", { class: "actions", submit }, field);
}

// A move as the page writes it, or by its squares. Signs do not count, nor capitals where they decide nothing.
function choiceNamed(typed) {
  const LOOKALIKES = { 0: "O", О: "O", а: "a", с: "c", е: "e" };
  const bare = (text) => text.replace(/[^\p{L}\d]|[xXхХ]/gu, "").replace(/./g, (sign) => LOOKALIKES[sign] ?? sign);
  const names = ({ uci, step: [san, squares] }) => [san, squares + uci.slice(4), uci];
  const matches = (fold) =>
    view.practice.puzzle.verdict.choices.filter((choice) => names(choice).some((name) => fold(name) === fold(typed)));
  return [bare, (text) => bare(text.toLowerCase()).toLowerCase()].map(matches).find(({ length }) => length === 1)?.[0];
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
    // After a wrong answer, a press takes it back and starts the next.
    if (view.practice && !view.practice.isOver && !isAsking() && event.button === 0) goTo(view.practice.puzzle.parent);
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
