//! The alpha-beta tree. `node` names the steps, and most other files hold one of them.

mod endings;
mod extensions;
pub(super) mod log_odds;
mod move_loop;
pub(super) mod node;
mod pruning;
mod quiescence;
mod reductions;
mod samples;
pub(super) mod searcher;
pub(super) mod stack;
pub(super) mod tablebases;
