//! What ends a search.

use std::time::Duration;

use crate::board::Move;

/// When to stop searching: at the first limit reached. With none, a search runs until it is stopped.
///
/// Depth 1 is always finished, so there is always a move.
///
/// ```
/// let mut limits = ferz::Limits::depth(20);
/// limits.time = Some(std::time::Duration::from_secs(2));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Limits {
    /// The depth in plies.
    pub depth: Option<u32>,
    /// The number of moves made in the search, on all threads together.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub time: Option<Duration>,
    /// Stop on finding a mate, for either side, in at most this many moves.
    pub mate: Option<u32>,
    /// The clock of the side to move, from which the engine budgets its time.
    pub clock: Option<Clock>,
    /// Consider only these moves. Illegal ones are ignored; if none is left, all moves count.
    pub moves: Vec<Move>,
}

impl Limits {
    /// A search to a depth.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// A search of a number of nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search for a fixed time.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// A search for a move in a timed game.
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }
}

/// A player's clock.
///
/// ```
/// use std::time::Duration;
/// let blitz = ferz::Clock::new(Duration::from_secs(180), Duration::from_secs(2));
/// assert_eq!(blitz.moves_to_go, None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before more time is given, this one included.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }
}
