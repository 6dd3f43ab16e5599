//! Move ordering: the move picker, the scores that it sorts by, and the histories behind them.

pub(super) mod history;
pub(super) mod picker;
mod scoring;
mod tactics;
pub(super) mod updates;
