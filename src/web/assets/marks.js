// How a move is written: its number, the author's marks and Ferz's.

const MARK_STYLES = { "!": "good", "?!": "inaccuracy", "?": "mistake", "??": "blunder", "?#": "missed" };
const NAG_SIGNS = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 8: "□", 10: "=", 13: "∞", 14: "⩲", 15: "⩱", 16: "±",
  17: "∓", 18: "+−", 19: "−+", 22: "⨀", 32: "⟳", 36: "↑", 40: "→", 44: "=∞", 132: "⇆", 138: "⊕", 140: "∆", 146: "N",
};
// Each of these is White's, and the next number is the same for Black.
const PAIRED_NAGS = [22, 32, 36, 40, 44, 132, 138];
const LAST_MOVE_NAG = 6;

const markOf = (node) => node.verdict?.mark;
const markStyle = (node) => MARK_STYLES[markOf(node)] ?? "";
const nagsOf = (node) => (node.nags ?? []).filter(Boolean).map((nag) => (PAIRED_NAGS.includes(nag - 1) ? nag - 1 : nag));
const nagSign = (nag) => NAG_SIGNS[nag] ?? `$${nag}`;
const moveNumber = (node) => `${Math.ceil(node.ply / 2)}${moverOf(node) === 0 ? "." : "..."}`;
const numbered = (node) => `${moveNumber(node)} ${signed(node)}`;

// Where the author and Ferz disagree, Ferz's mark follows in brackets.
function signed(node) {
  const signs = (isWanted) => nagsOf(node).filter(isWanted).map(nagSign);
  const [authors, mark] = [signs((nag) => nag <= LAST_MOVE_NAG).join(""), markOf(node)];
  const dissent = authors && mark && mark !== authors && `(${mark})`;
  return [node.san + (authors || mark || ""), dissent, ...signs((nag) => nag > LAST_MOVE_NAG)].filter(Boolean).join(" ");
}

// A move in running text, where Black's needs no number after White's.
function moveButton(node, needsNumber, attributes) {
  const label = needsNumber || moverOf(node) === 0 ? numbered(node) : signed(node);
  return html("button", attributes, label);
}
