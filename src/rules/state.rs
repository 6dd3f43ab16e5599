//! The rules' verdict on a position.

use crate::board::Position;

/// Plies without a capture or a pawn move after which a draw can be claimed.
const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;

/// How a game stands: the first of these that holds.
///
/// ```
/// use ferz::{Game, Position, State};
/// let game = Game::new(Position::from_fen("7k/5Q2/6K1/8/8/8/8/8 b - -").unwrap());
/// assert_eq!(game.state(), State::Stalemate);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum State {
    /// The side to move has lost.
    Checkmate,
    /// Drawn: the side to move has no move and is not in check.
    Stalemate,
    /// Drawn: neither side has the material to mate.
    InsufficientMaterial,
    /// Drawn: the position has occurred five times.
    Fivefold,
    /// Drawn: seventy-five moves each with no capture or pawn move.
    SeventyFiveMoves,
    /// A draw can be claimed: the position has occurred three times.
    Threefold,
    /// A draw can be claimed: fifty moves each with no capture or pawn move.
    FiftyMoves,
    /// Play goes on.
    Ongoing,
    /// Drawn: the material is there, but [no series of legal moves mates](Position::is_dead). This ranks next after
    /// `InsufficientMaterial`.
    DeadPosition,
}

impl State {
    /// Judges a position that has now occurred `occurrences` times. It never finds [`Self::DeadPosition`].
    pub(crate) fn of(position: &Position, occurrences: usize) -> Self {
        if position.count_moves() == 0 {
            if position.in_check() { Self::Checkmate } else { Self::Stalemate }
        } else if position.has_insufficient_material() {
            Self::InsufficientMaterial
        } else if occurrences >= 5 {
            Self::Fivefold
        } else if position.halfmove_clock() >= SEVENTY_FIVE_MOVES {
            Self::SeventyFiveMoves
        } else if occurrences >= 3 {
            Self::Threefold
        } else if position.fifty_moves_have_passed() {
            Self::FiftyMoves
        } else {
            Self::Ongoing
        }
    }

    /// Whether the game has ended with no need for a claim.
    pub fn is_over(self) -> bool {
        !matches!(self, Self::Threefold | Self::FiftyMoves | Self::Ongoing)
    }
}

impl Position {
    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_moves() == 0
    }

    /// Whether the fifty-move rule draws this position. Mate outranks it.
    #[inline(always)]
    pub(crate) fn fifty_moves_have_passed(&self) -> bool {
        self.halfmove_clock() >= FIFTY_MOVES && !self.is_checkmate()
    }

    /// The plies that may still pass with no capture or pawn move before a draw can be claimed.
    pub(crate) fn plies_until_fifty_moves(&self) -> u32 {
        FIFTY_MOVES.saturating_sub(self.halfmove_clock())
    }
}
