//! The search: iterative deepening over alpha-beta, on threads that share one transposition table.
//!
//! Start reading at `tree/node.rs`, which names the steps.
//!
//! | Folder | Job |
//! |---|---|
//! | `run` | One search from start to end: threads, iterative deepening, time management |
//! | `tree` | The nodes: pruning, reductions, extensions, the quiescence search |
//! | `ordering` | Move ordering, and the histories that it learns from |
//! | `static_eval` | From the network's output to a node's static evaluation |
//! | `table` | The transposition table, and its file |

mod ordering;
pub(crate) mod params;
mod report;
mod run;
mod score;
mod static_eval;
mod table;
mod tree;
mod wdl;

pub use report::{Bound, Event, Line, Report, Score};
pub use run::control::Control;
pub(crate) use run::deepening::DEEPEST;
pub(crate) use run::job::Request;
pub use run::limits::{Clock, Limits};
pub(crate) use run::thread_pool::ThreadPool;
pub use table::HashFileError;
#[cfg(feature = "cli")]
pub(crate) use table::SavedTable;
#[cfg(feature = "cli")]
pub(crate) use wdl::centipawns;
