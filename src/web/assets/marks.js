// How a move is written: its number, the author's marks and Ferz's.

const MARK_STYLES = { "!!": "good", "!": "good", "?!": "inaccuracy", "?": "mistake", "??": "blunder", "?#": "missed" };
const NAG_SIGNS = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 8: "□", 10: "=", 13: "∞", 14: "⩲", 15: "⩱", 16: "±",
  17: "∓", 18: "+−", 19: "−+", 22: "⨀", 32: "⟳", 36: "↑", 40: "→", 44: "=∞", 132: "⇆", 138: "⊕", 140: "∆", 146: "N",
  9: "?#", 11: "=", 12: "=", 20: "+−", 21: "−+", 26: "○", 136: "⊕", 141: "∇", 142: "⌓", 143: "≤", 144: "=", 145: "RR",
};
// Each of these is White's, and the next number is the same for Black.
const PAIRED_NAGS = [22, 26, 32, 36, 40, 44, 132, 136, 138];
// These stand before their move.
const PREFIX_NAGS = [140, 141, 142, 143, 144, 145];
const LAST_MOVE_NAG = 6;

const markOf = (node) => node.verdict?.mark;
const markStyle = (node) => MARK_STYLES[markOf(node)] ?? "";
const nagsOf = (node) => (node.nags ?? []).filter(Boolean).map((nag) => (PAIRED_NAGS.includes(nag - 1) ? nag - 1 : nag));
// Most numbers have no sign, and are left out of a move's text.
const nagSign = (nag) => NAG_SIGNS[nag];
const moveNumber = (node) => `${Math.ceil(node.ply / 2)}${moverOf(node) === 0 ? "." : "..."}`;
const numbered = (node) => `${moveNumber(node)} ${signed(node)}`;

// Where the author and Ferz disagree, Ferz's mark follows in brackets.
function signed(node) {
  const signs = (isWanted) => nagsOf(node).filter(isWanted).map(nagSign);
  const [authors, mark] = [signs((nag) => nag <= LAST_MOVE_NAG).join(""), markOf(node)];
  const dissent = authors && mark && mark !== authors && `(${mark})`;
  const isPrefix = (nag) => PREFIX_NAGS.includes(nag);
  const after = signs((nag) => nag > LAST_MOVE_NAG && !isPrefix(nag));
  const star = node.parent?.children.length > 1 && isBestInTree(node) && "★";
  return [...signs(isPrefix), node.san + (authors || mark || ""), dissent, ...after, star].filter(Boolean).join(" ");
}

// A move in running text, where Black's needs no number after White's.
function moveButton(node, needsNumber, attributes) {
  const label = needsNumber || moverOf(node) === 0 ? numbered(node) : signed(node);
  return html("button", attributes, label);
}
