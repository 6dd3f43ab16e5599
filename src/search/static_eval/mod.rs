//! From the network's output to a node's static evaluation.

pub(super) mod correction;
pub(super) mod decided;
pub(super) mod scaling;
