//! Making a network: sample positions, label them, fit the weights.

mod error;
mod files;
pub(crate) mod fit;
mod progress;
mod record;
pub(crate) mod sample;
pub(crate) mod shapes;
mod shard;
pub(crate) mod teacher;

pub(crate) use error::TrainError;
