//! Analysing positions: what to search, the results as a table or as JSON, and a test suite's score.

mod best_so_far;
mod json;
mod suite;
mod table;
mod task;

pub(crate) use best_so_far::BestSoFar;
pub(crate) use json::Json;
pub(crate) use suite::Tally;
pub(crate) use table::Table;
pub(crate) use task::{Task, TaskError, TaskMoves};
