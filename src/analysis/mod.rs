//! Many positions side by side, reviews of games, and trees of variations.
//!
//! ```
//! use ferz::analysis::{Batch, Review};
//! use ferz::{Limits, Notation, pgn};
//!
//! let games = pgn::Reader::new("1. f3 e5 2. g4 Qh4#".as_bytes()).flatten();
//! let mut text = String::new();
//! Batch::new(2)?.run(
//!     games,
//!     |engine, game| Review::new(engine, &game, &Limits::depth(6)),
//!     |review| review?.annotated().to_text(Notation::San).map(|game| text += &game),
//! )?;
//! assert!(text.contains("2. g4 $4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
#[cfg(feature = "cli")]
pub(crate) mod input;
pub mod job;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod positions;
#[cfg(feature = "cli")]
pub(crate) mod setup;
#[cfg(feature = "cli")]
pub(crate) mod status;

pub use batch::Batch;

// The library's paths to other modules' types. The crate itself imports each from its home.
pub use crate::explore::{Exploration, ExploreError, Plan};
pub use crate::review::{Alternative, Judgement, Opening, Performance, Review, ReviewedMove};
pub use crate::tactics::{Explanation, Theme};
