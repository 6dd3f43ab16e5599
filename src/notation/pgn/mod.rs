//! Whole games as text: PGN, bare move lists and pages of books.
//!
//! ```
//! use ferz::Notation;
//! use ferz::pgn::{Reader, Writer};
//!
//! let mut out = Vec::new();
//! let mut writer = Writer::new(&mut out, Notation::Long);
//! for record in Reader::new("1. e4 e5 2. Кf3 {лучший ход}".as_bytes()) {
//!     writer.write(&record?)?;
//! }
//! assert_eq!(String::from_utf8(out)?, "1. e2-e4 e7-e5 2. Ng1-f3 {лучший ход} *\n\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod builder;
#[cfg(feature = "cli")]
mod clocks;
mod header;
mod lexer;
mod lines;
mod problem;
mod reader;
mod record;
mod results;
mod splitter;
mod tag;
pub(crate) mod tree_notes;
pub(crate) mod wording;
mod writer;

pub use super::text::Encoding;
#[cfg(feature = "cli")]
pub(crate) use lines::opens_game;
pub use problem::Problem;
pub use reader::{Dialect, Reader};
pub use record::{Line, Note, Ply, Record};
pub use writer::Writer;

/// The most text that one game may take, as UTF-8.
pub(crate) const MAX_GAME_BYTES: usize = super::text::MAX_LINE_BYTES;
/// How deep variations may nest.
pub(crate) const MAX_NESTING: usize = 200;
/// The longest main line or variation. The seventy-five-move rule ends every game sooner.
pub(crate) const MAX_PLIES: usize = 20_000;
