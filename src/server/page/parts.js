// The small parts that every mode uses: addresses, messages, dialogs and fields.

import { SAY } from "./words.js";

/** @typedef {Record<string, string | number | false | null | undefined>} Place */

/**
 * As in `#play?file=2027-01-02-173000.pgn`.
 * @param {string} mode
 * @param {Place} place
 */
export function address(mode, place = {}) {
  const parts = Object.entries(place).flatMap(([name, value]) => (value ? [[name, `${value}`]] : []));
  return parts.length > 0 ? `#${mode}?${new URLSearchParams(parts)}` : `#${mode}`;
}

/**
 * Like `fill`, but the keyboard stays on the control of the same id, or else goes to the first.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (!focused) return;
  const heir = document.getElementById(focused.id) ?? element.querySelector("button, a, input");
  heir?.focus({ preventScroll: true });
}

/**
 * Tells a screen reader what the eye sees on the board.
 * @param {string} text
 */
export function announce(text) {
  fill(byId("announcer"), text);
}

/**
 * Shows a message above the page until it is closed.
 * @param {Child[]} message
 */
export function warn(...message) {
  const close = action("close-alert", SAY.close, () => fill(byId("alert")));
  fill(byId("alert"), html("div", { class: "card" }, html("div", {}, message), close));
}

/**
 * A man by itself.
 * @param {string} letter
 */
export function picture(letter) {
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, piece(letter, "", { x: 0, y: 0 }));
}

export const dialog = () => /** @type {HTMLDialogElement} */ (byId("dialog"));

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  fill(dialog(), html("h2", { id: "dialog-title" }, title), children);
  if (!dialog().open) dialog().showModal();
}

/**
 * Asks before doing what cannot be undone.
 * @param {string} question
 * @param {string} label
 * @param {() => unknown} act
 */
export function confirmFirst(question, label, act) {
  const confirm = action("confirm", label, () => {
    dialog().close();
    act();
  });
  openDialog(question, html("p", { class: "actions" }, cancelButton(), confirm));
}

export const cancelButton = () => action("cancel", SAY.cancel, () => dialog().close());

/**
 * @param {string} id
 * @param {Child} label
 * @param {() => unknown} click
 */
export function mainAction(id, label, click) {
  return html("button", { id, class: "action main", click }, label);
}

/**
 * @param {string} id
 * @param {Child} label
 * @param {string} href
 */
export function link(id, label, href, style = "") {
  return html("a", { id, class: `action ${style}`, href }, label);
}

/**
 * A form that does not leave the page.
 * @param {string} id
 * @param {(values: FormData, form: HTMLFormElement) => unknown} send
 * @param {Child[]} children
 */
export function form(id, send, ...children) {
  const element = html("form", { id }, children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    send(new FormData(element), element);
  });
  return element;
}

/**
 * @param {string} name
 * @param {string} legend
 * @param {Record<string, Child>} options
 * @param {string} chosen
 */
export function radios(name, legend, options, chosen) {
  const option = (/** @type {[string, Child]} */ [value, label]) =>
    html("label", { class: "option" }, html("input", { type: "radio", name, value, checked: value === chosen }), label);
  return html("fieldset", { id: `choose-${name}` }, html("legend", {}, legend), Object.entries(options).map(option));
}

/**
 * A field for a move in any notation, or in words.
 * @param {(text: string) => unknown} enter
 */
export function moveField(enter, label = SAY.typeMove, example = SAY.moveExample) {
  const field = { id: "typed", name: "typed", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return form(
    "typing",
    (values, element) => {
      const text = `${values.get("typed")}`.trim();
      element.reset();
      if (text) enter(text);
    },
    html("label", { for: "typed" }, label),
    html("input", { ...field, maxlength: 200, placeholder: example }),
    html("button", { id: "enter", class: "action" }, SAY.enter),
  );
}

/**
 * @param {SavedFile[]} files
 * @param {(file: SavedFile) => string} addressOf
 */
export function fileList(files, addressOf) {
  const time = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  const entry = (/** @type {SavedFile} */ file) => {
    const details = [time.format(file.saved), SAY.moveCount(file.moves)].join(" · ");
    const state = file.shelf === "analyses" ? SAY.analysis : resultOf(file.about) || SAY.unfinished;
    const parts = [
      html("b", {}, pairing(named(file.about, true))),
      html("span", {}, state),
      html("small", {}, details),
    ];
    return html("li", {}, html("a", { href: addressOf(file) }, parts));
  };
  return html("ul", { class: "files" }, files.map(entry));
}

/**
 * A saved game calls any person "Player".
 * @param {About} about
 * @returns {About}
 */
export function named(about, withRatings = false) {
  const names = about.names.map((name, side) => {
    if (name === "Player") return about.names[1 - side] === "Ferz" ? SAY.you : null;
    return withRatings && name && about.ratings[side] ? `${name} (${about.ratings[side]})` : name;
  });
  return { ...about, names };
}
