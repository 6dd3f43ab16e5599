//! One search from start to end: its threads, its depths and its clock.

mod best_thread;
pub(super) mod control;
pub(super) mod deepening;
pub(super) mod job;
pub(super) mod limits;
mod mate;
mod resume;
pub(super) mod root;
mod shown;
pub(super) mod thread_pool;
pub(super) mod time_manager;
