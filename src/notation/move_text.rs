//! The text of a move in any notation, taken apart with no position in view.

use super::letters::{Letter, file_of, is_blank, is_capture_sign, is_dash, is_dot, rank_of};
use super::marks::{self, Nags};
use crate::board::{CastlingSide, Role};

#[derive(Clone, Copy, Debug)]
pub(crate) enum MoveText {
    Null,
    Castling(CastlingSide),
    Step(Step),
}

/// As much of a square as was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) file: Option<u8>,
    pub(super) rank: Option<u8>,
}

impl Place {
    pub(super) fn is_square(self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(super) piece: Option<Letter>,
    pub(super) from: Place,
    pub(super) to: Place,
    pub(super) promotion: Option<Letter>,
    /// Whether the piece's letter was typed without Shift.
    pub(super) is_small: bool,
}

impl Step {
    /// A pawn's capture such as `bxc6`, with its file taken for a small piece letter.
    pub(super) fn with_file_as_piece(&self) -> Option<Self> {
        let file = self.from.file.filter(|_| self.piece.is_none() && self.from.rank.is_none())?;
        let piece = Some(Letter::Capital(char::from(b'A' + file)));
        let is_possible = self.to.is_square() && self.promotion.is_none();
        is_possible.then_some(Self { piece, from: Place::default(), is_small: true, ..*self })
    }
}

impl MoveText {
    /// Reads one move, and the NAGs that its marks stand for.
    #[inline]
    pub(crate) fn parse(word: &str) -> Option<(Self, Nags)> {
        let mut cursor = Cursor(word);
        let piece = cursor.letter();
        let text = cursor.step(piece).map(Self::Step).or_else(|| {
            cursor = Cursor(word);
            cursor.null_or_castling()
        });
        match text {
            Some(text) if cursor.0.is_empty() => Some((text, Nags::new())),
            _ => {
                text.and_then(|text| Some((text, marks::read(cursor.0)?))).or_else(|| Self::parse_small(word))
            }
        }
    }

    /// Reads a word that no pawn's move fits, such as `nf3` or `bb5`.
    fn parse_small(word: &str) -> Option<(Self, Nags)> {
        let (piece, rest) = Letter::split_small(word)?;
        let mut cursor = Cursor(rest);
        let step = cursor.step(Some(piece))?;
        Some((Self::Step(Step { is_small: true, ..step }), marks::read(cursor.0)?))
    }

    /// Its letters, as far as their meaning depends on the language.
    pub(crate) fn letters(&self) -> impl Iterator<Item = Letter> + use<> {
        let letters = if let Self::Step(step) = self { [step.piece, step.promotion] } else { [None; 2] };
        letters.into_iter().flatten().filter(|letter| matches!(letter, Letter::Capital(_)))
    }

    pub(super) fn has_small_letter(&self) -> bool {
        matches!(self, Self::Step(step) if step.is_small)
    }
}

/// `text` without any `12.` or `12...` at its start.
pub(crate) fn without_move_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
    if rest.starts_with(is_dot) { rest.trim_start_matches(is_dot) } else { text }
}

/// The letter that keeps `word` from being a move, such as the `V` of `Vf3`.
pub(super) fn unknown_letter(word: &str) -> Option<char> {
    let first =
        word.chars().next().filter(|&c| c.is_alphabetic() && file_of(c).is_none() && !is_capture_sign(c))?;
    MoveText::parse(&format!("♘{}", &word[first.len_utf8()..])).map(|_| first)
}

/// The text not yet read.
struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    #[inline]
    fn take<T>(&mut self, read: impl Fn(char) -> Option<T>) -> Option<T> {
        let mut chars = self.0.chars();
        let value = read(chars.next()?)?;
        self.0 = chars.as_str();
        Some(value)
    }

    #[inline]
    fn skip(&mut self, wanted: impl Fn(char) -> bool) -> bool {
        self.take(|c| wanted(c).then_some(())).is_some()
    }

    fn null_or_castling(&mut self) -> Option<MoveText> {
        if let Some(rest) =
            ["--", "Z0", "0000", "<>", "@@@@"].iter().find_map(|null| self.0.strip_prefix(null))
        {
            self.0 = rest;
            return Some(MoveText::Null);
        }
        let is_ring = |c| matches!(c, 'O' | '0' | 'o' | 'О' | 'о');
        let mut rings = usize::from(self.skip(is_ring));
        loop {
            let mut ahead = Cursor(self.0);
            if !(rings > 0 && ahead.dash() && ahead.skip(is_ring)) {
                break;
            }
            (self.0, rings) = (ahead.0, rings + 1);
        }
        CastlingSide::ALL.get(rings.checked_sub(2)?).copied().map(MoveText::Castling)
    }

    #[inline]
    fn step(&mut self, piece: Option<Letter>) -> Option<Step> {
        let first = self.place();
        let target = self.target(first);
        let (from, to) = target.map_or((Place::default(), first), |to| (first, to));
        let is_pawn = piece.is_none_or(|letter| letter == Letter::Neutral(Role::Pawn));
        let well_formed = if is_pawn && target.is_some() && !from.is_square() {
            // A pawn's capture names its own file and one beside it.
            from.rank.is_none() && from.file?.abs_diff(to.file?) == 1
        } else {
            to.is_square()
        };
        // Short of the last rank, the `N` of `h4N` marks a novelty.
        let is_novelty = self.0.starts_with('N') && (!is_pawn || matches!(to.rank, Some(1..=6)));
        let promotion = (well_formed && !is_novelty).then(|| self.promotion()).flatten();
        well_formed.then_some(Step { piece, from, to, promotion, is_small: false })
    }

    /// The place after `first`, with the dash or capture sign between them.
    #[inline]
    fn target(&mut self, first: Place) -> Option<Place> {
        if self.0.is_empty() {
            return None;
        }
        let mut ahead = Cursor(self.0);
        let _ = ahead.skip(is_capture_sign) || ahead.dash();
        let place = ahead.place();
        // After a rank, a lone letter is no file: it is the `b` of `e8b`, or the `e` of `e.p.`.
        if place.file.is_none() || place.rank.is_none() && first.rank.is_some() {
            return None;
        }
        self.0 = ahead.0;
        Some(place)
    }

    /// A dash, with any spaces or line break around it.
    #[inline]
    fn dash(&mut self) -> bool {
        let Some(rest) = self.0.trim_start_matches(is_blank).strip_prefix(is_dash) else { return false };
        self.0 = rest.trim_start_matches(is_blank);
        true
    }

    #[inline]
    fn place(&mut self) -> Place {
        Place { file: self.take(file_of), rank: self.take(rank_of) }
    }

    #[inline]
    fn letter(&mut self) -> Option<Letter> {
        let (letter, rest) = Letter::split(self.0)?;
        // Print often sets a figurine apart from its square.
        self.0 = if let Letter::Neutral(_) = letter { rest.trim_start_matches(is_blank) } else { rest };
        Some(letter)
    }

    #[inline]
    fn promotion(&mut self) -> Option<Letter> {
        if self.0.is_empty() {
            return None;
        }
        let mut ahead = Cursor(self.0);
        ahead.skip(|c| c == '=' || c == '/');
        let small = |c: char| matches!(c, 'q' | 'r' | 'b' | 'n' | 'k').then(|| Role::from_letter(c))?;
        let letter = ahead.letter().or_else(|| ahead.take(small).map(Letter::Neutral))?;
        self.0 = ahead.0;
        Some(letter)
    }
}
