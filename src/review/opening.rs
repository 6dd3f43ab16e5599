//! The names of openings, and the moves that are book. The list is lichess's, as the crate `esca` ships it.

use serde::Serialize;

use crate::board::Position;
use crate::notation::pgn::Record;

/// The list's longest line has fewer plies.
const LONGEST_LINE: usize = 40;
/// The list skips positions, so the moves that lead to a named one within this many plies are book too.
const GAP: usize = 3;

/// The name of an opening, from [lichess's list](https://github.com/lichess-org/chess-openings).
///
/// ```
/// # use ferz::{Engine, Limits, analysis::Review, pgn};
/// let game = pgn::Reader::new("1. Nf3 Nc6 2. e4 e5 3. Bb5".as_bytes()).next().unwrap()?;
/// let opening = Review::new(&mut Engine::new(), &game, &Limits::depth(1))?.opening().unwrap();
/// assert_eq!((opening.eco, opening.name), ("C60", "Ruy Lopez"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Opening {
    /// Its code in the *Encyclopaedia of Chess Openings*.
    pub eco: &'static str,
    /// In English, as `Family: Variation, Subvariation`.
    pub name: &'static str,
}

impl Opening {
    /// The name of this very position, by whichever moves it was reached.
    pub(crate) fn at(position: &Position) -> Option<Self> {
        let found = esca::openings::lookup(&esca::Position::from_fen(&position.fen()).ok()?)?;
        Some(Self { eco: found.eco, name: found.name })
    }

    /// Whether it names the gambit itself, and not a line or a trap in one.
    pub(super) fn is_gambit(self) -> bool {
        self.name.to_lowercase().ends_with("gambit")
    }

    /// The name without its variation. A gambit is one family, accepted or declined.
    #[cfg(feature = "cli")]
    pub(crate) fn family(self) -> &'static str {
        let family = self.name.split([':', ',']).next().unwrap_or(self.name);
        family.trim_end_matches(" Accepted").trim_end_matches(" Declined")
    }
}

/// The named positions of a game's main line.
pub(super) struct Book(Vec<Option<Opening>>);

impl Book {
    pub(super) fn of(record: &Record) -> Self {
        let mut position = *record.start();
        let after = record.main_line.plies.iter().take(LONGEST_LINE).map_while(|ply| {
            position = ply.mv.and(ply.play(&position))?;
            Some(Opening::at(&position))
        });
        let after: Vec<_> = after.collect();
        Self([Opening::at(record.start())].into_iter().chain(after).collect())
    }

    /// The last name that the game reaches.
    pub(super) fn opening(&self) -> Option<Opening> {
        self.0.iter().rev().find_map(|&opening| opening)
    }

    pub(super) fn has_move(&self, ply: usize) -> bool {
        self.0.iter().skip(ply + 1).take(GAP).any(Option::is_some)
    }
}
