//! The marks that a review gives to moves.

/// A move's mark.
///
/// ```
/// let blunder = ferz::analysis::Judgement::Blunder;
/// assert_eq!((blunder.sign(), blunder.nag()), ("??", 4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Judgement {
    /// The one good move, and hard to find.
    OnlyMove,
    /// It gave up 5 points of winning chances.
    Inaccuracy,
    /// It gave up 10 points.
    Mistake,
    /// It gave up 15 points, or walked into a short mate.
    Blunder,
    /// It let a mate go, but kept the win.
    MissedMate,
    /// A sound sacrifice that is the best move.
    Brilliant,
}

impl Judgement {
    pub(crate) const ALL: [Self; 6] =
        [Self::OnlyMove, Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedMate, Self::Brilliant];

    /// `!!`, `!`, `?!`, `?`, `??`, or `?#` for a missed mate.
    pub fn sign(self) -> &'static str {
        self.forms().0
    }

    /// The sign's number in PGN.
    pub fn nag(self) -> u8 {
        self.forms().1
    }

    pub(crate) fn is_praise(self) -> bool {
        matches!(self, Self::OnlyMove | Self::Brilliant)
    }

    fn forms(self) -> (&'static str, u8) {
        match self {
            Self::Brilliant => ("!!", 3),
            Self::OnlyMove => ("!", 1),
            Self::Inaccuracy => ("?!", 6),
            Self::Mistake => ("?", 2),
            Self::Blunder => ("??", 4),
            // PGN has no number for it. This is the last of those that judge a move, and has no sign of its own.
            Self::MissedMate => ("?#", 9),
        }
    }
}
