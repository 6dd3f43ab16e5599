// The ways in which a game or a position gets to the analysis board: typed, pasted, dropped, from a file or saved.

import { address, cancelButton, dialog, fileList, form, link, openDialog, warn } from "./parts.js";
import { ask, Refusal } from "./server.js";
import { SAY } from "./words.js";

/** @param {{ warnings: string[], moreWarnings: number }} contents */
export function tellWarnings({ warnings, moreWarnings }) {
  if (warnings.length === 0) return;
  const items = warnings.map((text) => html("li", {}, text));
  const more = moreWarnings > 0 && WORDS.more(moreWarnings);
  warn(SAY.analyse.warnings, html("ul", { lang: "en", tabindex: 0 }, items), more);
}

/**
 * The server gets a file's own bytes, and finds their encoding.
 * @param {Blob} text
 */
async function read(text, isBook = false) {
  try {
    /** @type {{ study: string }} */
    const { study } = await ask(isBook ? "read-book" : "read", text);
    location.hash = address("analyse", { study, news: "yes" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const message = `${SAY.analyse.unread}: ${error.message}`;
    if (dialog().open) fill(byId("fault"), message);
    else warn(message);
  }
}

export async function offerToOpen() {
  const words = SAY.analyse;
  const isBook = html("input", { id: "is-book", type: "checkbox" });
  const chooser = html("input", { id: "chooser", type: "file", hidden: true });
  chooser.addEventListener("change", async () => {
    if (chooser.files?.[0]) await read(chooser.files[0], isBook.checked);
    chooser.value = "";
  });
  const text = { id: "text", name: "text", rows: 6, required: true, spellcheck: "false", placeholder: words.example };
  const saved = html("div", {});
  openDialog(
    words.openTitle,
    form(
      "opening",
      (values) => read(new Blob([values.get("text") ?? ""]), isBook.checked),
      html("label", { for: "text" }, words.paste),
      html("textarea", text),
      html("label", { class: "tick" }, isBook, words.isBook),
      html("p", { id: "fault", role: "alert" }),
      html(
        "p",
        { class: "actions" },
        html("button", { id: "read", class: "action main" }, words.read),
        Object.assign(
          action("choose", words.chooseFile, () => chooser.click()),
          { type: "button" },
        ),
        link("to-new-board", words.newBoard, address("analyse")),
        link("to-set-up", words.setUp, address("analyse", { arrange: "yes" })),
        Object.assign(cancelButton(), { type: "button" }),
      ),
      chooser,
    ),
    saved,
  );
  /** @type {{ files: SavedFile[] }} */
  const { files } = await ask("files");
  const addressOf = (/** @type {SavedFile} */ { shelf, file }) => address("analyse", { shelf, file });
  fill(saved, files.length > 0 && [html("h3", {}, words.savedFiles), fileList(files, addressOf)]);
}

/** @param {AbortSignal} signal */
export function takePastesAndDrops(signal) {
  const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const [file, text] = [data?.files[0], data?.getData("text")];
    if (!file && (!text?.trim() || (event.target instanceof Element && event.target.matches("input, textarea"))))
      return;
    event.preventDefault();
    void read(file ?? new Blob([text ?? ""]));
  };
  addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
  addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
}
