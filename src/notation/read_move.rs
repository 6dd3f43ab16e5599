//! Reading a move in any notation against a position.

use thiserror::Error;

use super::Language;
use super::letters::{Letter, is_blank};
use super::move_text::{MoveText, Place, Step, unknown_letter};
use crate::board::{Bitboard, Move, Position, Role};
use crate::rules::{Illegal, Intent};

/// Why a text is not a legal move, in words that a beginner can follow.
///
/// ```
/// let position = ferz::Position::from_fen("4k3/8/8/b7/8/2N5/8/4K3 w - -").unwrap();
/// let error = position.parse_move("Nd5").unwrap_err();
/// assert_eq!(error.to_string(), "the knight on c3 is pinned to the king by the bishop on a5");
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error(transparent)]
pub struct MoveError(pub(crate) BadMove);

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub(crate) enum BadMove {
    #[error("this is not a move")]
    Malformed,
    #[error("{0} is not a piece letter")]
    UnknownLetter(char),
    #[error("the piece letter is {letter}, but the game is read as {language}")]
    ForeignLetter { letter: Language, language: Language },
    #[error("its letter names one piece in {0} and another in {1}")]
    TwoLanguages(Language, Language),
    #[error("a null move cannot be played")]
    Null,
    #[error("it does not say on which side to castle")]
    WhichCastling,
    #[error("no legal move fits these words")]
    NoneFits,
    #[error("more than one move fits these words: name the piece and the square")]
    SeveralFit,
    #[error(transparent)]
    Illegal(#[from] Illegal),
}

impl BadMove {
    /// Why [`MoveText::parse`] refused `word`.
    pub(crate) fn of_unparsed(word: &str) -> Self {
        unknown_letter(word).map_or(Self::Malformed, Self::UnknownLetter)
    }

    /// Whether the piece could never make the move. Only then may its letter mean another piece: a player
    /// whose piece is pinned or blocked must be told so, and not see a different one go.
    pub(crate) fn is_impossible(self) -> bool {
        use Illegal::{CannotReach, NoSuchPiece, NoneCanReach, WrongPiece};
        matches!(self, Self::Illegal(CannotReach(..) | NoneCanReach(_) | NoSuchPiece(..) | WrongPiece(..)))
    }
}

impl Position {
    /// Reads a move in any notation. One move is too little to settle a language, so an English letter
    /// has its English meaning, and any other that of the first [`Language`] in which the move is legal.
    /// A Latin `K` is a king, or a knight where only that is legal.
    ///
    /// ```
    /// let start = ferz::Position::start();
    /// for text in ["Nf3", "Ng1-f3", "♘f3", "Кf3!", "Sf3", "g1f3"] {
    ///     assert_eq!(start.parse_move(text).ok(), start.parse_uci("g1f3").ok());
    /// }
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = parse(text)?;
        let mut readings = text.languages().map(|language| text.real_move(self, language));
        let first = readings.next().unwrap_or_else(|| text.real_move(self, Language::English));
        first.or_else(|error| readings.flatten().next().ok_or(MoveError(error)))
    }

    /// Reads a move in any notation, with the piece letters of one language.
    pub fn parse_move_in(&self, text: &str, language: Language) -> Result<Move, MoveError> {
        parse(text)?.real_move(self, language).map_err(MoveError)
    }
}

fn parse(text: &str) -> Result<MoveText, MoveError> {
    let word = text.trim_matches(is_blank);
    let word = word.strip_suffix(" e.p.").unwrap_or(word);
    MoveText::parse(word).map(|(text, _)| text).ok_or_else(|| MoveError(BadMove::of_unparsed(word)))
}

impl MoveText {
    /// The legal move that the text names, or `None` for a null move.
    #[inline]
    pub(crate) fn resolve(&self, position: &Position, language: Language) -> Result<Option<Move>, BadMove> {
        match self {
            Self::Null => position.why_not_null_move().map_or(Ok(None), |reason| Err(reason.into())),
            Self::Castling(side) => Ok(Some(position.find_castling(*side)?)),
            Self::Step(step) => step.find(position, language).map(Some).or_else(|error| {
                let piece_move = self.as_piece_move(position, language).filter(|_| error.is_impossible());
                piece_move.map(Some).ok_or(error)
            }),
        }
    }

    pub(crate) fn real_move(&self, position: &Position, language: Language) -> Result<Move, BadMove> {
        self.resolve(position, language)?.ok_or(BadMove::Null)
    }

    /// The languages that a move by itself may be in. A slip such as `Rf1`, where no rook can go, must not
    /// move the French king.
    pub(crate) fn languages(&self) -> impl Iterator<Item = Language> {
        let is_english = self.letters().all(|letter| letter.is_native_to(Language::English));
        let likely = if is_english { &[Language::English, Language::Russian] } else { Language::ALL };
        likely.iter().copied().filter(|&language| self.fits(language))
    }

    /// Whether the text is castling, legal or not, in any spelling.
    pub(crate) fn is_castling(&self, position: &Position, language: Language) -> bool {
        match self {
            Self::Step(step) => {
                step.intent(language).is_ok_and(|intent| intent.castling_side(position).is_some())
            }
            other => matches!(other, Self::Castling(_)),
        }
    }

    /// Whether `language` has the move's letters.
    pub(crate) fn fits(&self, language: Language) -> bool {
        self.letters().all(|letter| letter.role(language).is_some())
    }

    /// The legal move that a pawn's capture such as `bxc6` names if its file is a small piece letter.
    pub(super) fn as_piece_move(&self, position: &Position, language: Language) -> Option<Move> {
        let Self::Step(step) = self else { return None };
        step.with_file_as_piece()?.find(position, language).ok()
    }
}

impl Step {
    #[inline]
    pub(super) fn find(&self, position: &Position, language: Language) -> Result<Move, BadMove> {
        Ok(position.find_move(&self.intent(language)?)?)
    }

    #[inline]
    fn intent(&self, language: Language) -> Result<Intent, BadMove> {
        let role_of = |letter: Letter| {
            let foreign =
                || BadMove::ForeignLetter { letter: letter.first_language().unwrap_or(language), language };
            letter.role(language).ok_or_else(foreign)
        };
        let role = match self.piece {
            Some(letter) => Some(role_of(letter)?),
            None if self.from.is_square() => None,
            None => Some(Role::Pawn),
        };
        let mut from = self.from;
        if role == Some(Role::Pawn) {
            // A pawn that names no file of its own goes straight ahead.
            from.file = from.file.or(self.to.file);
        }
        let promotion = self.promotion.map(role_of).transpose()?;
        Ok(Intent { role, from: squares(from), to: squares(self.to), promotion })
    }
}

fn squares(place: Place) -> Bitboard {
    place.file.map_or(Bitboard::FULL, Bitboard::file) & place.rank.map_or(Bitboard::FULL, Bitboard::rank)
}
