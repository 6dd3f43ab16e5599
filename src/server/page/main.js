// The start of it all: the bar at the top, and the mode that the address names.

import { enterAnalyse } from "./analyse.js";
import { enterLearn } from "./learn.js";
import { dialog, picture, warn } from "./parts.js";
import { enterPlay } from "./play.js";
import { prepareTable, showMenu } from "./screen.js";
import { ask, Refusal, ServerGone } from "./server.js";
import { LANGUAGE, SAY } from "./words.js";

/**
 * A mode lasts until its signal is aborted.
 * @type {Record<string, (place: URLSearchParams, signal: AbortSignal) => Promise<void>>}
 */
const MODES = { learn: enterLearn, play: enterPlay, analyse: enterAnalyse };
/** @type {Record<string, string>} */
const MEN = { learn: "P", play: "n", analyse: "Q" };

let stay = new AbortController();
/** Where each mode was left, so that its link leads back there. */
const lastAddresses = new Map();

const modeOf = (/** @type {string} */ hash) => hash.slice(1).split("?")[0];

async function followAddress() {
  const mode = modeOf(location.hash);
  stay.abort();
  stay = new AbortController();
  const { signal } = stay;
  dialog().close();
  fill(byId("alert"));
  const tab = (/** @type {string} */ name) => {
    const href = (name !== mode && lastAddresses.get(name)) || `#${name}`;
    return html("a", { id: `to-${name}`, href, "aria-current": name === mode && "page" }, SAY.modes[name].name);
  };
  fill(byId("modes"), Object.keys(MODES).map(tab));
  if (!Object.hasOwn(MODES, mode)) return showHome();
  try {
    await MODES[mode](new URLSearchParams(location.hash.split("?")[1]), signal);
  } catch (error) {
    // The last mode's screen no longer answers.
    if (!signal.aborted) showHome();
    throw error;
  }
}

function showHome() {
  const door = (/** @type {string} */ mode) => {
    const { name, summary } = SAY.modes[mode];
    return html(
      "a",
      { class: "door card", href: `#${mode}` },
      picture(MEN[mode]),
      html("h2", {}, name),
      html("p", {}, summary),
    );
  };
  showMenu(html("div", { class: "doors" }, Object.keys(MODES).map(door)));
  drawHeading(SAY.welcome, []);
}

function offerOtherLanguage() {
  const [code, name] = LANGUAGE === "ru" ? ["en", "English"] : ["ru", "Русский"];
  Object.assign(byId("language"), { lang: code, textContent: name });
  byId("language").addEventListener("click", async () => {
    await ask("language", { code });
    location.reload();
  });
}

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof ServerGone) warn(SAY.serverGone);
  else if (reason instanceof Refusal) warn(`${SAY.failed}: ${reason.message}`);
  else if (reason?.name !== "AbortError") return;
  event.preventDefault();
});
addEventListener("hashchange", async ({ oldURL }) => {
  const { hash } = new URL(oldURL);
  lastAddresses.set(modeOf(hash), hash);
  await followAddress();
  scrollTo(0, 0);
  // A screen reader starts again at the new heading, unless the mode has placed the keyboard itself.
  if (document.activeElement === document.body) byId("title").focus({ preventScroll: true });
});
// A closed dialog's ids are free for the page under it.
dialog().addEventListener("close", () => dialog().open || fill(dialog()));
byId("modes").ariaLabel = SAY.sections;
prepareTable();
offerOtherLanguage();
void followAddress();
