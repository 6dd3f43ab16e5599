//! The search: iterative deepening over alpha-beta, on threads that share one table.
//!
//! Start reading at `node`, which names the steps; most other files hold one of them.

mod choice;
mod clock;
mod control;
mod correction;
mod decided;
mod deepening;
mod extensions;
mod history;
mod job;
mod learning;
mod limits;
mod mate;
mod move_loop;
mod node;
mod odds;
mod ordering;
pub(crate) mod params;
mod picker;
mod probing;
mod pruning;
mod quiescence;
mod recall;
mod reductions;
mod report;
mod root;
mod scaling;
mod score;
mod searcher;
mod stack;
mod table;
mod team;
mod trials;
mod wdl;

pub use control::Control;
pub(crate) use deepening::DEEPEST;
pub(crate) use job::Request;
pub use limits::{Clock, Limits};
pub use report::{Bound, Event, Line, Report, Score};
pub use table::HashFileError;
pub(crate) use table::{SavedTable, is_hash_file};
pub(crate) use team::Team;
pub(crate) use wdl::centipawns;
