//! Positions, moves and games as text.

#[cfg(feature = "cli")]
mod diagram;
mod display;
#[cfg(feature = "cli")]
mod epd;
mod fen;
#[cfg(feature = "cli")]
pub(crate) mod items;
mod judgement;
mod language;
pub(crate) mod letters;
mod marks;
pub(crate) mod move_list;
mod move_text;
pub(crate) mod move_words;
pub mod pgn;
mod read_move;
#[cfg(feature = "cli")]
mod remedy;
#[cfg(feature = "serde")]
mod serialization;
pub(crate) mod settle;
pub(crate) mod text;
pub(crate) mod time;
#[cfg(feature = "cli")]
pub(crate) mod typed_moves;
mod uci_move;
mod variant;
mod write_move;

#[cfg(feature = "cli")]
pub(crate) use diagram::{Diagram, Look};
#[cfg(feature = "cli")]
pub(crate) use epd::{Epd, EpdDoubt, EpdError};
pub use fen::{FenError, FenRepair};
pub use judgement::Judgement;
pub use language::Language;
pub(crate) use move_text::{MoveText, without_move_number};
pub(crate) use read_move::BadMove;
pub use read_move::MoveError;
#[cfg(feature = "cli")]
pub(crate) use remedy::{Remediable, Remedy};
pub use uci_move::{CastlingStyle, UciMoveError};
pub(crate) use variant::{FenDoubt, Variant};
pub use write_move::Notation;
pub(crate) use write_move::Style;

/// A user's text as an error message quotes it: short, and with no control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const LIMIT: usize = 100;
    let printable = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let mut quoted: String = text.chars().take(LIMIT).map(printable).collect();
    if text.chars().nth(LIMIT).is_some() {
        quoted.push_str("...");
    }
    quoted
}
