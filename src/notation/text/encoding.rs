//! Naming and guessing encodings.

use std::fmt;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A text encoding, for input where the guess would be wrong.
///
/// ```
/// use ferz::pgn::Encoding;
/// assert_eq!(Encoding::from_name("cp1251"), Encoding::from_name("Windows-1251"));
/// assert!(Encoding::from_name("klingon").is_none());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    pub(crate) const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// Looks up a name such as `utf-8`, `utf-16le`, `windows-1251`, `koi8-r` or `latin-1`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace('_', "-");
        let spellings = [name.replace("utf", "utf-"), name.replace('-', ""), name];
        spellings
            .iter()
            .find_map(|name| encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()))
            .map(Self)
    }
}

/// What the user must be told about how bytes became text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EncodingDoubt {
    Guessed(Encoding),
    Replaced(Encoding),
}

impl fmt::Display for EncodingDoubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guessed(Encoding(taken)) => {
                write!(f, "the text is not UTF-8, and is read as {}", taken.name())
            }
            Self::Replaced(Encoding(taken)) => {
                write!(f, "bytes that are not {} are read as U+FFFD", taken.name())
            }
        }
    }
}

/// The encoding of a text that is not UTF-8.
pub(super) fn guess(sample: &[u8]) -> Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    Encoding(detector.guess(has_russian_move(sample).then_some(b"ru"), Utf8Detection::Deny))
}

/// A list of moves has no words to go by. But a letter beyond ASCII before a square is a Russian piece.
fn has_russian_move(text: &[u8]) -> bool {
    const TIMES_SIGN: u8 = 0xd7;
    let letters = text.iter().enumerate().filter(|&(_, &byte)| byte >= 0xc0 && byte != TIMES_SIGN);
    letters.map(|(at, _)| &text[at + 1..]).any(|rest| {
        // Before a rank alone, the letter is a Cyrillic look-alike of the file.
        matches!(
            rest,
            [b'a'..=b'h', b'1'..=b'8', ..] | [b':' | b'x', b'a'..=b'h', b'1'..=b'8', ..] | [b'1'..=b'8', ..]
        )
    })
}
