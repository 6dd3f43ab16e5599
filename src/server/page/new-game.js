// The form that starts a game, beside the games that are saved.

import { address, fileList, form, radios } from "./parts.js";
import { showMenu } from "./screen.js";
import { ask, Refusal } from "./server.js";
import { SAY } from "./words.js";

// The slider's last step is full strength.
const [LEAST_ELO, FULL_STRENGTH] = [500, 3100];
// The ratings at which a level gets its next name.
const BANDS = [750, 1100, 1500, 1900, 2300];
const CLOCKS = ["3+2", "5+3", "10+0", "15+10", "30+0"];

/**
 * @typedef {object} Settings
 * @property {boolean} isAgainstFerz
 * @property {number | null} elo
 * @property {number | null} side
 * @property {string | null} clock
 * @property {boolean} isStrict
 * @property {boolean} isCoached
 * @property {boolean} isChess960
 * @property {string | null} [fen]
 */

/** @type {Settings} */
const FIRST_SETTINGS = {
  isAgainstFerz: true,
  elo: 700,
  side: 0,
  clock: null,
  isStrict: false,
  isCoached: true,
  isChess960: false,
};

/**
 * @param {URLSearchParams} place It may name a position to start from, and the side to play.
 * @param {AbortSignal} signal
 */
export async function offerNewGame(place, signal) {
  /** @type {[{ files: SavedFile[] }, { settings: Settings | null }]} */
  const [{ files }, { settings }] = await Promise.all([ask("files", {}, { signal }), ask("settings", {}, { signal })]);
  const games = files.filter(({ shelf }) => shelf === "games");
  const addressOf = (/** @type {SavedFile} */ { shelf, file, about }) =>
    about.result === "*" ? address("play", { file }) : address("analyse", { shelf, file, review: "yes" });
  const fen = place.get("fen");
  showMenu(
    html(
      "div",
      { class: "columns" },
      settingsForm({ ...(settings ?? FIRST_SETTINGS), fen, ...(fen && { side: Number(place.get("side")) }) }),
      html(
        "section",
        { class: "card" },
        html("h2", {}, SAY.play.saved),
        games.length > 0 ? fileList(games, addressOf) : html("p", { class: "faint" }, SAY.play.noneSaved),
      ),
    ),
  );
  drawHeading(SAY.modes.play.name, []);
}

/** @param {Settings} settings */
function settingsForm({ isAgainstFerz, elo, side, clock, isStrict, isCoached, isChess960, fen }) {
  const words = SAY.play;
  const [minutes, seconds] = (clock ?? "20+5").split("+");
  const clocks = {
    none: words.noClock,
    ...Object.fromEntries(CLOCKS.map((one) => [one, one])),
    other: words.otherClock,
  };
  const number = (/** @type {string} */ name, /** @type {string} */ label, /** @type {Attributes} */ limits) =>
    html("label", {}, label, html("input", { type: "number", name, required: true, ...limits }));
  const element = form(
    "new-game",
    start,
    html("h2", {}, words.newGame),
    radios("opponent", words.opponent, words.opponents, isAgainstFerz ? "ferz" : "person"),
    levelSlider(elo ?? FULL_STRENGTH),
    radios("side", words.side, { 0: WORDS.sides[0], 1: WORDS.sides[1], lot: words.byLot }, `${side ?? "lot"}`),
    radios("manner", words.manner, words.manners, isStrict ? "strict" : isCoached ? "coached" : "friendly"),
    html("p", { id: "manner-note", class: "faint", "aria-live": "polite" }),
    radios("clock", words.clock, clocks, clock && !CLOCKS.includes(clock) ? "other" : (clock ?? "none")),
    html(
      "fieldset",
      { id: "own-clock" },
      number("minutes", words.minutes, { min: 0.25, max: 600, step: "any", value: minutes }),
      number("seconds", words.seconds, { min: 0, max: 600, value: seconds }),
    ),
    radios("start", words.start, words.starts, fen ? "fen" : isChess960 ? "chess960" : "usual"),
    html(
      "fieldset",
      { id: "own-start" },
      html("label", {}, "FEN", html("input", { name: "fen", required: true, spellcheck: "false", value: fen ?? "" })),
    ),
    html("p", { id: "fault", role: "alert" }),
    html("button", { id: "start", class: "action main" }, words.begin),
  );
  element.className = "card";
  const fitFields = () => {
    const values = new FormData(element);
    const wanted = { level: ["opponent", "ferz"], "own-clock": ["clock", "other"], "own-start": ["start", "fen"] };
    for (const [id, [name, value]] of Object.entries(wanted)) {
      const isUnwanted = values.get(name) !== value;
      Object.assign(element.querySelector(`#${id}`) ?? {}, { hidden: isUnwanted, disabled: isUnwanted });
    }
    Object.assign(element.querySelector("#manner-note") ?? {}, { textContent: words.notes[`${values.get("manner")}`] });
  };
  element.addEventListener("change", fitFields);
  fitFields();
  return element;
}

/** @param {number} elo */
function levelSlider(elo) {
  const range = { type: "range", id: "elo", name: "elo", min: LEAST_ELO, max: FULL_STRENGTH, step: 50, value: elo };
  const [slider, name] = [html("input", range), html("span", { class: "faint" })];
  const describe = () => {
    const value = slider.valueAsNumber;
    const band = BANDS.filter((least) => value >= least).length;
    name.textContent = slider.ariaValueText = value > 3000 ? SAY.play.fullStrength : SAY.play.level(value, band);
  };
  slider.addEventListener("input", describe);
  describe();
  return html("fieldset", { id: "level" }, html("label", { for: "elo" }, SAY.play.strength), name, slider);
}

/** @param {FormData} values */
async function start(values) {
  const value = (/** @type {string} */ name) => `${values.get(name)}`;
  const clock = value("clock") === "other" ? `${value("minutes")}+${value("seconds")}` : value("clock");
  const elo = Number(values.get("elo") ?? FIRST_SETTINGS.elo);
  /** @type {Settings} */
  const settings = {
    isAgainstFerz: value("opponent") === "ferz",
    elo: elo > 3000 ? null : elo,
    side: value("side") === "lot" ? null : Number(value("side")),
    clock: clock === "none" ? null : clock,
    isStrict: value("manner") === "strict",
    isCoached: value("manner") === "coached",
    isChess960: value("start") === "chess960",
    fen: value("start") === "fen" ? value("fen") : null,
  };
  try {
    /** @type {{ file: string }} */
    const { file } = await ask("new-game", settings);
    location.hash = address("play", { file, side: !settings.isAgainstFerz && settings.side === 1 && "black" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(byId("fault"), `${SAY.failed}: ${error.message}`);
  }
}
