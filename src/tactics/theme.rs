//! The names of what a line can show.

/// A kind of tactic or mate, as <https://lichess.org/training/themes> defines it.
///
/// ```
/// assert_eq!(ferz::analysis::Theme::BackRankMate.name(), "backRankMate");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Theme {
    /// A piece is not defended well enough, and is taken.
    HangingPiece,
    /// One piece attacks two at once.
    Fork,
    /// A piece cannot move, because of a greater one behind it.
    Pin,
    /// A piece must move, and a lesser one behind it falls.
    Skewer,
    /// A move uncovers the attack of another piece.
    DiscoveredAttack,
    /// An attacked piece has nowhere to go.
    TrappedPiece,
    /// A pawn promotes.
    Promotion,
    /// Mate on the king's first rank, where its own men shut it in.
    BackRankMate,
    /// Mate by a knight, of a king that its own men surround.
    SmotheredMate,
    /// Mate in one move.
    MateIn1,
    /// Mate in two.
    MateIn2,
    /// Mate in three.
    MateIn3,
    /// Mate in four.
    MateIn4,
    /// Mate in five or more.
    MateIn5,
    /// Any mate.
    Mate,
}

impl Theme {
    #[rustfmt::skip]
    #[cfg(feature = "cli")]
    pub(crate) const ALL: [Self; 15] = [
        Self::HangingPiece, Self::Fork, Self::Pin, Self::Skewer, Self::DiscoveredAttack, Self::TrappedPiece,
        Self::Promotion, Self::BackRankMate, Self::SmotheredMate,
        Self::MateIn1, Self::MateIn2, Self::MateIn3, Self::MateIn4, Self::MateIn5, Self::Mate,
    ];

    /// The name that lichess's puzzles use.
    pub fn name(self) -> &'static str {
        match self {
            Self::HangingPiece => "hangingPiece",
            Self::Fork => "fork",
            Self::Pin => "pin",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discoveredAttack",
            Self::TrappedPiece => "trappedPiece",
            Self::Promotion => "promotion",
            Self::BackRankMate => "backRankMate",
            Self::SmotheredMate => "smotheredMate",
            Self::MateIn1 => "mateIn1",
            Self::MateIn2 => "mateIn2",
            Self::MateIn3 => "mateIn3",
            Self::MateIn4 => "mateIn4",
            Self::MateIn5 => "mateIn5",
            Self::Mate => "mate",
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn named(name: String) -> Result<Self, &'static str> {
        Self::ALL.into_iter().find(|theme| theme.name() == name).ok_or("no theme has this name")
    }

    pub(super) fn mate_in(moves: u32) -> Self {
        match moves {
            ..=1 => Self::MateIn1,
            2 => Self::MateIn2,
            3 => Self::MateIn3,
            4 => Self::MateIn4,
            _ => Self::MateIn5,
        }
    }
}
