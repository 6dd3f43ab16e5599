// Putting men on the board freely, from a tray. No rule is checked until the server is asked.

import { nameOfMan, showBoard } from "./moving.js";
import { address, announce, mainAction, picture, radios, refill } from "./parts.js";
import { showTable } from "./screen.js";
import { ask, Refusal } from "./server.js";
import { SAY } from "./words.js";

const ALL_MEN = "KQRBNPkqrbnp";

export class Tray {
  element = html("div", { id: "tray", role: "group", "aria-label": SAY.tray.name });
  /** Each man's letter, by its square. */
  men;
  /** The man that a press on the board puts down. With none, men are moved about. @type {string | null} */
  #chosen;
  #letters;
  #changed;

  /**
   * @param {Map<string, string>} men
   * @param {string} letters The men that the tray offers.
   * @param {() => void} changed
   */
  constructor(men, letters, changed) {
    this.men = men;
    this.#letters = letters;
    this.#chosen = letters[0];
    this.#changed = changed;
  }

  /** The men as a move's changes are written, such as `e1Ke8k`. */
  get changes() {
    return [...this.men].flat().join("");
  }

  /** @param {Extras} extras */
  draw(extras = {}) {
    const button = (/** @type {string} */ letter) => {
      const click = () => {
        this.#chosen = letter;
        this.draw(extras);
      };
      const [name, isChosen] = [nameOfMan(letter), `${letter === this.#chosen}`];
      return html(
        "button",
        { id: `tray-${letter}`, click, title: name, "aria-label": name, "aria-pressed": isChosen },
        picture(letter),
      );
    };
    refill(this.element, [...this.#letters].map(button));
    const touch = (/** @type {string} */ square) => {
      const letter = this.men.get(square) === this.#chosen ? null : this.#chosen;
      if (letter) this.men.set(square, letter);
      else this.men.delete(square);
      announce(letter ? `${square}, ${nameOfMan(letter)}` : square);
      this.#changed();
    };
    showBoard(nodeAfter(undefined, ["", "", this.changes, null]), view.flipped, extras, { touch });
  }
}

/** @param {Map<string, string>} men The position to start from. */
export function setUpPosition(men) {
  const words = SAY.analyse;
  const tray = new Tray(men, ALL_MEN, () => tray.draw());
  const clear = () => {
    tray.men.clear();
    tray.draw();
  };
  const finish = async () => {
    const turn = Number(document.querySelector("[name=turn]:checked")?.getAttribute("value"));
    try {
      /** @type {{ study: string }} */
      const { study } = await ask("set-up", { men: [...tray.men], turn });
      location.hash = address("analyse", { study, side: turn === 1 && "black" });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(byId("fault"), error.message);
    }
  };
  showTable("arrange", [], () => tray.draw());
  drawHeading(words.setUp, []);
  fill(
    byId("above"),
    html(
      "div",
      { class: "card sheet" },
      html("p", {}, SAY.tray.howTo),
      tray.element,
      radios("turn", words.turn, { 0: WORDS.sides[0], 1: WORDS.sides[1] }, "0"),
      html("p", { class: "faint" }, words.castlingNote),
      html("p", { id: "fault", role: "alert" }),
      html("p", { class: "actions" }, mainAction("finish", words.finish, finish), action("clear", words.clear, clear)),
    ),
  );
  tray.draw();
}
