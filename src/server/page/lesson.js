// One lesson: its few sentences, its exercises on the board, and perhaps a game to step through.

import { showBoard } from "./moving.js";
import { address, link, mainAction, moveField, picture, refill, warn } from "./parts.js";
import { loadGame, showTable } from "./screen.js";
import { ask, Queue } from "./server.js";
import { SAY } from "./words.js";

/**
 * @typedef {{ square?: string, move?: string[], choice?: number, text?: string }} Answer
 * @typedef {object} Exercise How it stands, as the library's `course::View` has it.
 * @property {string} prompt
 * @property {string} board
 * @property {boolean} is_flipped
 * @property {string[]} marks
 * @property {string[] | null} last_move
 * @property {string[] | null} arrow
 * @property {{ kind: string, options?: string[] }} input
 * @property {{ is_right: boolean, text: string } | null} feedback
 * @property {Answer | null} hint
 * @property {boolean} is_solved
 */

/**
 * Opens at the exercise that is named, or else at the game, or else at the first exercise that is left.
 * @param {Course} course
 * @param {Lesson} lesson
 * @param {string | null} named
 * @param {AbortSignal} signal
 */
export async function enterLesson(course, lesson, named, signal) {
  const { exercises, game } = lesson;
  if (game.length > 0 && !named) return showGame(course, lesson, signal);
  const name = exercises.find((one) => one === named) ?? exercises.find((one) => !course.solved.has(one));
  await new Attempt(course, lesson, name ?? exercises[0], signal).answer();
}

/**
 * A board is the first field of a FEN, and each square of it is a change.
 * @param {string} board
 * @param {string[] | null} squares
 * @returns {Step}
 */
function stepTo(board, squares, text = "") {
  const letters = board
    .replace(/\d/g, (gap) => "-".repeat(Number(gap)))
    .split("/")
    .reverse();
  const changes = SQUARES.map((square, at) => square + letters[at % 8][Math.floor(at / 8)]);
  return [text, squares?.join("") ?? "", changes.join(""), null];
}

/**
 * @param {Course} course
 * @param {Lesson} lesson
 */
function drawLessonHeading({ lessons }, lesson) {
  drawHeading(lesson.title, [SAY.learn.lessonOf(lessons.indexOf(lesson) + 1, lessons.length)]);
  fill(byId("tools"), link("to-lessons", SAY.learn.allLessons, address("learn")));
}

/**
 * In a narrow window the text stands above the board, so it folds once it has been seen.
 * @param {Lesson} lesson
 * @param {boolean} isFirstSight
 */
function lessonText({ id, text, game }, isFirstSight) {
  const open = isFirstSight || !matchMedia("(max-width: 780px)").matches;
  const man = (/** @type {string} */ name, /** @type {number} */ role) => html("li", {}, picture("PNBRQK"[role]), name);
  const men = id === "men" && html("ul", { id: "men" }, SAY.learn.roles.map(man).reverse());
  const summary = html("summary", {}, game.length > 0 ? WORDS.game : SAY.learn.rule);
  return html("details", { id: "lesson-text", class: "card", open }, summary, html("p", {}, text), men);
}

/**
 * @param {Course} course
 * @param {Lesson} lesson
 * @param {AbortSignal} signal
 */
function showGame(course, lesson, signal) {
  const nodes = lesson.game.map(({ board, text, last_move: squares }, at) => ({
    parent: at > 0 ? at - 1 : null,
    step: stepTo(board, squares, text.replace(/^\d+[.…]+\s*/, "")),
  }));
  const start = address("learn", { lesson: lesson.id, exercise: lesson.exercises[0] });
  showTable("lesson game", ["steps", "moves"]);
  const remark = html("p", { id: "remark", class: "card sheet", "aria-live": "polite" });
  fill(byId("above"), lessonText(lesson, true), remark);
  fill(byId("below"), link("to-exercises", SAY.learn.toExercises, start, "main"));
  const drawn = () => {
    const { node, flipped } = view;
    showBoard(node, flipped, {}, {});
    fill(
      remark,
      node.parent ? [html("b", {}, numbered(node)), " ", lesson.game[node.id].comment] : SAY.learn.stepThrough,
    );
  };
  addEventListener("drawn", drawn, { signal });
  const about = { names: [], ratings: [], date: null, result: "*" };
  goTo(loadGame({ about, moves: { players: null, firstPly: 0, nodes } }).nodes[0]);
  drawLessonHeading(course, lesson);
}

class Attempt {
  /** Those that the server has not refused. It judges them all anew each time. @type {Answer[]} */
  #answers = [];
  /** @type {Exercise | undefined} */
  #exercise;
  #isHintShown = false;
  #queue = new Queue();
  #course;
  #lesson;
  #name;
  #signal;

  /**
   * @param {Course} course
   * @param {Lesson} lesson
   * @param {string} name
   * @param {AbortSignal} signal
   */
  constructor(course, lesson, name, signal) {
    this.#course = course;
    this.#lesson = lesson;
    this.#name = name;
    this.#signal = signal;
  }

  /**
   * With no answer, it shows the exercise as it stands.
   * @param {Answer} [answer]
   */
  answer(answer) {
    return this.#queue.add(async () => {
      const answers = answer ? [...this.#answers, answer] : this.#answers;
      /** @type {{ view: Exercise, trouble: string | null }} */
      const { view: exercise, trouble } = await ask(
        "exercise",
        { exercise: this.#name, answers },
        { signal: this.#signal },
      );
      // A wrong answer changes nothing, but for ending the choice of a pawn's new piece.
      if (exercise.feedback?.is_right !== false || answer?.choice !== undefined) this.#answers = answers;
      if (exercise.is_solved) this.#course.solved.add(this.#name);
      if (trouble) warn(`${SAY.learn.notKept}: ${trouble}`);
      if (!this.#exercise) this.#layOut();
      [this.#exercise, this.#isHintShown] = [exercise, false];
      this.#drawCard(exercise);
      this.#drawBoard();
      if (exercise.is_solved) byId("next").focus();
    });
  }

  #layOut() {
    showTable("lesson", [], () => this.#drawBoard());
    drawLessonHeading(this.#course, this.#lesson);
    const task = [
      html("ol", { id: "stages", "aria-label": SAY.learn.exercises }),
      html("h2", { id: "prompt", "aria-live": "polite" }),
      html("div", { id: "answers", class: "actions" }),
      html("div", { id: "feedback", role: "status" }),
      html("p", { id: "onward", class: "actions" }),
    ];
    fill(
      byId("above"),
      lessonText(this.#lesson, this.#name === this.#lesson.exercises[0]),
      html("div", { id: "task", class: "card sheet" }, task),
    );
    history.replaceState(null, "", this.#addressOf(this.#name));
  }

  /** @param {string} exercise */
  #addressOf(exercise) {
    return address("learn", { lesson: this.#lesson.id, exercise });
  }

  /** @param {Exercise} exercise */
  #drawCard({ prompt, input, feedback, is_solved: isSolved }) {
    const words = SAY.learn;
    const stage = (/** @type {string} */ name, /** @type {number} */ at) => {
      const isDone = this.#course.solved.has(name);
      const marks = { class: isDone ? "done" : "", "aria-current": name === this.#name && "step" };
      const attributes = {
        id: `stage-${at}`,
        href: this.#addressOf(name),
        "aria-label": words.exercise(at + 1, isDone),
      };
      return html("li", {}, html("a", { ...attributes, ...marks }, isDone ? "✓" : `${at + 1}`));
    };
    refill(byId("stages"), this.#lesson.exercises.map(stage));
    if (byId("prompt").textContent !== prompt) fill(byId("prompt"), prompt);
    const option = (/** @type {string} */ text, /** @type {number} */ choice) =>
      action(`option-${choice}`, text, () => this.answer({ choice }));
    const field = input.kind === "text" && moveField((text) => this.answer({ text }), words.yourAnswer, "");
    refill(byId("answers"), input.options?.map(option), field);
    const more = feedback?.is_right && !isSolved && ` ${words.keepGoing}`;
    fill(
      byId("feedback"),
      feedback && html("p", { class: feedback.is_right ? "right" : "wrong" }, feedback.text, more),
    );
    const startAgain = () => {
      this.#answers = [];
      return this.answer();
    };
    refill(
      byId("onward"),
      isSolved ? this.#wayOn() : action("hint", words.hint, () => this.#showHint()),
      this.#answers.length > 0 && input.kind !== "choice" && action("again", words.again, startAgain),
    );
  }

  /** To the lesson's next exercise, or to one that was passed over, or to the next lesson. */
  #wayOn() {
    const [words, { lessons, solved }, { exercises }] = [SAY.learn, this.#course, this.#lesson];
    const exercise = exercises[exercises.indexOf(this.#name) + 1] ?? exercises.find((name) => !solved.has(name));
    const go = (/** @type {string} */ label, /** @type {string} */ hash) =>
      mainAction("next", label, () => (location.hash = hash));
    if (exercise) return go(words.next, this.#addressOf(exercise));
    const lesson = lessons[lessons.indexOf(this.#lesson) + 1];
    return [
      html("b", { id: "lesson-done" }, words.lessonDone),
      lesson
        ? go(words.nextLesson(lesson.title), address("learn", { lesson: lesson.id }))
        : go(words.allLessons, address("learn")),
    ];
  }

  #showHint() {
    const { hint, input } = this.#exercise ?? {};
    if (!hint) return;
    const answer = hint.square ?? hint.move?.join(" → ") ?? hint.text ?? input?.options?.[hint.choice ?? 0];
    fill(byId("feedback"), html("p", { class: "hint" }, SAY.learn.tryThis(`${answer}`)));
    this.#isHintShown = true;
    this.#drawBoard();
  }

  #drawBoard() {
    if (!this.#exercise) return;
    const { board, last_move: lastMove, is_flipped: isFlipped, marks, arrow, input } = this.#exercise;
    const hint = this.#isHintShown ? this.#exercise.hint : null;
    const promotion = input.kind === "choice" ? this.#answers.at(-1)?.move : null;
    const arrows = /** @type {Arrow[]} */ (
      [
        ["live", promotion ?? arrow],
        ["arrow", hint?.move],
      ].filter(([, squares]) => squares)
    );
    /** @type {Record<string, import("./moving.js").Hand>} */
    const hands = {
      square: { touch: (square) => this.answer({ square }) },
      move: { mayLift: () => true, move: (uci) => this.answer({ move: [uci.slice(0, 2), uci.slice(2)] }) },
    };
    const extras = { arrows, marks, targets: hint?.square ? [hint.square] : [] };
    showBoard(nodeAfter(undefined, stepTo(board, lastMove)), isFlipped, extras, hands[input.kind] ?? {});
  }
}
