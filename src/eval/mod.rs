//! The evaluation: a small neural network, updated move by move.

mod accumulators;
pub(crate) mod dense;
mod endings;
mod evaluator;
pub(crate) mod features;
pub(crate) mod file;
pub(crate) mod head;
pub(crate) mod kernels;
pub(crate) mod network;
pub(crate) mod simd;
pub(crate) mod snapshot;
mod threats;

pub(crate) use endings::{KNOWN_WIN, is_known_draw, queen_against_rook};
pub(crate) use evaluator::{Evaluator, MAX_EVALUATION};
pub use file::NetworkError;
pub(crate) use network::Network;
