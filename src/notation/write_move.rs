//! Writing a move in each notation.

use super::{CastlingStyle, Language};
use crate::board::{Bitboard, Move, Position, Role, Square};

/// A way to write moves.
///
/// ```
/// use ferz::{Notation, Position};
/// let start = Position::start();
/// let mv = start.parse_move("Nf3").unwrap();
/// assert_eq!(start.write_move(mv, Notation::RussianLong).unwrap(), "Кg1-f3");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `Qxf7#`, as standard PGN has it.
    #[default]
    San,
    /// `Qh5xf7#`.
    Long,
    /// `♕xf7#`.
    Figurine,
    /// `Ф:f7X`.
    Russian,
    /// `Фh5:f7X`.
    RussianLong,
    /// `h5f7`.
    Uci,
}

const FIGURINES: [&str; 6] = ["", "♘", "♗", "♖", "♕", "♔"];

/// A [`Notation`], in any language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Short(Language),
    Long(Language),
    Figurine,
    Uci,
}

impl Style {
    /// Standard PGN.
    pub(crate) const SAN: Self = Self::Short(Language::English);

    fn language(self) -> Language {
        if let Self::Short(language) | Self::Long(language) = self { language } else { Language::English }
    }

    #[inline]
    fn write_letter(self, role: Role, out: &mut String) {
        match self {
            Self::Figurine => out.push_str(FIGURINES[role.index()]),
            _ => self.language().write_letter(role, out),
        }
    }
}

impl From<Notation> for Style {
    fn from(notation: Notation) -> Self {
        match notation {
            Notation::San => Self::SAN,
            Notation::Long => Self::Long(Language::English),
            Notation::Figurine => Self::Figurine,
            Notation::Russian => Self::Short(Language::Russian),
            Notation::RussianLong => Self::Long(Language::Russian),
            Notation::Uci => Self::Uci,
        }
    }
}

impl Position {
    /// The text of `mv`, or `None` if that is no legal move here.
    pub fn write_move(&self, mv: Move, notation: Notation) -> Option<String> {
        self.write_styled(mv, notation.into())
    }

    /// The short form of `mv` with the piece letters of `language`, or `None` if that is no legal move here.
    ///
    /// ```
    /// let start = ferz::Position::start();
    /// let mv = start.parse_move("Nf3").unwrap();
    /// assert_eq!(start.write_move_in(mv, ferz::Language::German).unwrap(), "Sf3");
    /// ```
    pub fn write_move_in(&self, mv: Move, language: Language) -> Option<String> {
        self.write_styled(mv, Style::Short(language))
    }

    pub(crate) fn write_styled(&self, mv: Move, style: Style) -> Option<String> {
        let (mut position, mut text) = (*self, String::new());
        position.write_and_make(mv, style, &mut text).then_some(text)
    }

    /// Appends the text of `mv` and makes the move, if it is legal.
    #[inline]
    pub(super) fn write_and_make(&mut self, mv: Move, style: Style, out: &mut String) -> bool {
        if !self.is_legal(mv) {
            return false;
        }
        let signs = style.language().signs();
        match mv.castling_side() {
            _ if style == Style::Uci => out.push_str(&mv.uci(CastlingStyle::Standard)),
            Some(side) => out.push_str(signs.castling[side as usize]),
            None => self.write_step(mv, style, out),
        }
        self.make(mv);
        if self.in_check() && style != Style::Uci {
            out.push(if self.is_checkmate() { signs.mate } else { '+' });
        }
        true
    }

    fn write_step(&self, mv: Move, style: Style, out: &mut String) {
        let (signs, long) = (style.language().signs(), matches!(style, Style::Long(_)));
        let role = self.mover(mv).role();
        style.write_letter(role, out);
        let (with_file, with_rank) = match role {
            _ if long => (true, true),
            Role::Pawn => (mv.is_capture(), false),
            _ => self.origin_needed(mv),
        };
        if with_file {
            out.push(mv.from().file_char());
        }
        if with_rank {
            out.push(mv.from().rank_char());
        }
        if mv.is_capture() {
            out.push(signs.capture);
        } else if long {
            out.push('-');
        }
        out.push(mv.to().file_char());
        out.push(mv.to().rank_char());
        if let Some(role) = mv.promotion() {
            out.push_str(signs.promotion);
            style.write_letter(role, out);
        }
    }

    /// Whether the file and the rank of origin are needed to tell `mv` from a like piece's move.
    fn origin_needed(&self, mv: Move) -> (bool, bool) {
        let (piece, from) = (self.mover(mv), mv.from());
        let others = self.pieces(piece.color(), piece.role()) ^ Bitboard::of(from);
        let alike = others & piece.attacks(mv.to(), self.occupied());
        let rivals: Bitboard =
            alike.into_iter().filter(|&rival| self.move_between(rival, mv.to(), None).is_some()).collect();
        let shares = |line: fn(Square) -> u8| rivals.into_iter().any(|rival| line(rival) == line(from));
        (rivals.any() && (!shares(Square::file) || shares(Square::rank)), shares(Square::file))
    }
}
