// The course: its lessons in order, with what has been done of each.

import { enterLesson } from "./lesson.js";
import { address, link, warn } from "./parts.js";
import { showMenu } from "./screen.js";
import { ask } from "./server.js";
import { SAY } from "./words.js";

/**
 * @param {URLSearchParams} place
 * @param {AbortSignal} signal
 */
export async function enterLearn(place, signal) {
  /** @type {{ lessons: Lesson[], solved: string[], trouble: string | null }} */
  const { lessons, solved, trouble } = await ask("course", {}, { signal });
  const course = { lessons, solved: new Set(solved) };
  const lesson = lessons.find(({ id }) => id === place.get("lesson"));
  if (trouble) warn(`${SAY.learn.notKept}: ${trouble}`);
  if (lesson) await enterLesson(course, lesson, place.get("exercise"), signal);
  else showOutline(course);
}

/** @param {Course} course */
function showOutline({ lessons, solved }) {
  const words = SAY.learn;
  const countSolved = (/** @type {Lesson} */ { exercises }) => exercises.filter((name) => solved.has(name)).length;
  const isDone = (/** @type {Lesson} */ lesson) => countSolved(lesson) === lesson.exercises.length;
  const next = lessons.find((lesson) => !isDone(lesson));
  const entry = (/** @type {Lesson} */ lesson, /** @type {number} */ at) => {
    const style = `lesson card ${isDone(lesson) ? "done" : ""} ${lesson === next ? "next" : ""}`;
    const parts = [
      html("span", { class: "badge", "aria-hidden": "true" }, isDone(lesson) ? "✓" : `${at + 1}`),
      html("b", {}, lesson.title),
      html("small", {}, words.solvedOf(countSolved(lesson), lesson.exercises.length)),
    ];
    return html("li", {}, html("a", { class: style, href: address("learn", { lesson: lesson.id }) }, parts));
  };
  showMenu(html("ol", { id: "lessons" }, lessons.map(entry)));
  drawHeading(words.title, [next ? words.lessonsDone(lessons.filter(isDone).length, lessons.length) : words.allDone]);
  const label = next && (solved.size > 0 ? words.goOn(next.title) : words.begin);
  const href = next ? address("learn", { lesson: next.id }) : address("play");
  fill(byId("tools"), link("go-on", label ?? words.toPlay, href, "main"));
}
