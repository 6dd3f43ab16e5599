//! What may follow a move: check signs, which say nothing new, and judgements, which are NAGs.

use arrayvec::ArrayVec;

use super::letters::{is_capture_sign, is_dash};
use crate::board::Color;

pub(super) type Nags = ArrayVec<u8, 3>;

/// The signs of NAGs 1 to 6.
pub(super) const MOVE_JUDGEMENTS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Each comes before any that it starts with. A `-` stands for any dash.
#[rustfmt::skip]
const JUDGEMENTS: [(&str, u8); 47] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("=/∞", 44), ("=∞", 44), ("⯹", 44), ("⨀", 22), ("⊙", 22), ("○", 26), ("⟳", 32), ("↻", 32), ("↑↑", 32),
    ("↑", 36), ("→", 40), ("⇆", 132), ("⇄", 132), ("⊕", 138), ("⨁", 138),
    ("∆", 140), ("Δ", 140), ("∇", 141), ("⌓", 142), ("≥", 142), ("≤", 143), ("N", 146),
    ("□", 7), ("∞", 13), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15), ("=", 10),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("-+", 19),
];

/// The NAGs in `text`, if it holds nothing but marks.
#[inline]
pub(super) fn read(mut text: &str) -> Option<Nags> {
    let mut nags = Nags::new();
    while !matches!(text, "" | "+") {
        if let Some((rest, nag)) = JUDGEMENTS.iter().find_map(|&(sign, nag)| Some((strip(text, sign)?, nag)))
        {
            nags.try_push(nag).ok()?;
            text = rest;
        } else {
            let en_passant = ["e.p", "ep"].iter().find_map(|sign| text.strip_prefix(sign));
            text = en_passant.or_else(|| text.strip_prefix(is_redundant))?;
        }
    }
    Some(nags)
}

/// The NAG and the length of a sign such as "better is" that `word` starts with, as in `⌓2.d4`.
pub(super) fn before_move(word: &str) -> Option<(u8, usize)> {
    let found = JUDGEMENTS.iter().find(|(sign, nag)| (140..=143).contains(nag) && word.starts_with(sign))?;
    // A Greek word may start with the same letter.
    word[found.0.len()..]
        .starts_with(|sign: char| sign.is_ascii_alphanumeric())
        .then_some((found.1, found.0.len()))
}

/// The NAG of a sign after a move by `mover`. Some signs have one for each side, and [`read`] gives White's.
pub(super) fn for_side(nag: u8, mover: Color) -> u8 {
    match (nag, mover) {
        // It is the other side that is in zugzwang.
        (22, Color::White) | (26 | 32 | 36 | 40 | 44 | 132 | 138, Color::Black) => nag + 1,
        _ => nag,
    }
}

/// Whether the text of a move ends with a sign of mate.
pub(super) fn ends_in_mate(text: &str) -> bool {
    text.trim_end_matches(['.', '!', '?'])
        .ends_with(|sign| sign == '#' || sign != ':' && is_capture_sign(sign))
}

/// Check, mate, a capture sign put last, and a full stop.
fn is_redundant(sign: char) -> bool {
    matches!(sign, '+' | '#' | '†' | '‡' | '.') || is_capture_sign(sign)
}

fn strip<'a>(text: &'a str, sign: &str) -> Option<&'a str> {
    sign.chars()
        .try_fold(text, |rest, wanted| rest.strip_prefix(|c| c == wanted || wanted == '-' && is_dash(c)))
}
