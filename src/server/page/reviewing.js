// A review that is running: its progress bar, and the way to stop it.

import { address, announce, link } from "./parts.js";
import { ask } from "./server.js";
import { SAY } from "./words.js";

/**
 * Resolves once the server has the game's review.
 * @param {object} place
 * @param {AbortSignal} signal
 */
export async function runReview(place, signal) {
  const [words, review] = [SAY.analyse, new AbortController()];
  const bar = html("progress", { id: "progress", value: 0 });
  const stop = action("stop-review", words.stop, () => review.abort());
  const row = html("p", { class: "card progress" }, html("label", { for: "progress" }, words.reviewing), bar, stop);
  byId("notice").append(row);
  try {
    const hear = (/** @type {{ done: number }} */ { done }) => (bar.value = done);
    await ask("review", place, { signal: AbortSignal.any([review.signal, signal]), hear });
    announce(words.reviewed);
  } finally {
    row.remove();
  }
}

/**
 * Keeps in sight how the game that has just been played has ended.
 * @param {string} outcome
 */
export function showOutcome(outcome) {
  const again = link("again", SAY.play.newGame, address("play"));
  byId("notice").append(html("p", { id: "result", class: "card progress" }, html("b", {}, outcome), again));
}
