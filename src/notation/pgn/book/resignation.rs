//! A resignation that is told in a sentence, after a game's last move.

use unicode_normalization::UnicodeNormalization;

use crate::board::Color;

/// So many paragraphs after the last move are still about the game.
const PARAGRAPHS: usize = 3;
const VERBS: [&str; 8] =
    ["сдаться", "сдался", "сдалась", "сдались", "сдаются", "resign", "resigns", "resigned"];
/// With one of these, the sentence tells what did not happen.
const DENIALS: [&str; 9] = ["не", "бы", "можно", "пора", "not", "never", "could", "should", "might"];
const SIDES: [(&str, Color); 8] = [
    ("белые", Color::White),
    ("белым", Color::White),
    ("white", Color::White),
    ("черные", Color::Black),
    ("чёрные", Color::Black),
    ("черным", Color::Black),
    ("чёрным", Color::Black),
    ("black", Color::Black),
];

/// Who resigns in `prose`: the side that the clause names, or else the one `to_move`.
pub(super) fn resigner(prose: &str, to_move: Color) -> Option<Color> {
    let paragraphs = prose.split("\n\n").filter(|text| !text.trim().is_empty()).take(PARAGRAPHS);
    paragraphs.flat_map(|text| text.split(['.', '!', '?', ',', ';'])).find_map(|clause| {
        let clause = clause.nfc().collect::<String>().to_lowercase();
        let words = || clause.split(|sign: char| !sign.is_alphabetic());
        let verb = words().position(|word| VERBS.contains(&word))?;
        let side = |word| SIDES.iter().find(|(name, _)| *name == word).map(|&(_, side)| side);
        let named = words().take(verb).filter_map(side).last();
        (!words().any(|word| DENIALS.contains(&word))).then(|| named.unwrap_or(to_move))
    })
}

pub(super) fn is_told_in(line: &str) -> bool {
    resigner(line, Color::White).is_some()
}
