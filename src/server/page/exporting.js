// Taking the position or the game to another program.

import { dialog, mainAction, openDialog } from "./parts.js";
import { SAY } from "./words.js";

/** @param {{ fen: string, pgn: string, file: string | null }} texts */
export function offerExport({ fen, pgn, file }) {
  const words = SAY.analyse;
  const told = html("span", { role: "status" });
  const copy = (/** @type {string} */ name, /** @type {string} */ text) =>
    action(`copy-${name}`, words.copy(name), async () => {
      await navigator.clipboard.writeText(text);
      fill(told, words.copied(name));
    });
  const download = () => {
    const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
    html("a", { href, download: file ?? "ferz.pgn" }).click();
    URL.revokeObjectURL(href);
  };
  const buttons = [mainAction("download", words.download, download), copy("PGN", pgn), copy("FEN", fen)];
  openDialog(
    words.exportTitle,
    html("label", { class: "field" }, "FEN", html("input", { id: "fen", readonly: true, value: fen })),
    html("label", { class: "field" }, "PGN", html("textarea", { id: "pgn", readonly: true, rows: 10 }, pgn)),
    html(
      "p",
      { class: "actions" },
      buttons,
      action("cancel", SAY.close, () => dialog().close()),
      told,
    ),
  );
}
