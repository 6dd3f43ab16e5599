//! The flags that say which network is fitted, and how fast.

use std::path::PathBuf;

use clap::value_parser;

use crate::eval::Network;
use crate::eval::features::{Inputs, KingBuckets, Relations};
use crate::eval::file::MAGIC;
use crate::eval::head::BANK;
use crate::eval::network::Shape;
use crate::files::may_write;
use crate::train::TrainError;
use crate::train::fit::{CHECKPOINT, NETWORK, Schedule, Settings, Start};
use crate::train::shapes::{INPUTS, LAYOUTS};

#[derive(clap::Args)]
pub(super) struct FitFlags {
    /// Start from this network or checkpoint, not from random weights. It gives the shape, as the embedded network
    /// otherwise does, where the next five flags do not
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// First-layer neurons for each side, a multiple of 128
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// King buckets: 1, 4, 10, 16 or 32
    #[arg(long, value_name = "N", value_parser = king_buckets)]
    king_buckets: Option<KingBuckets>,
    /// Just the pieces, with their threats, with pawn-pairs, or all
    #[arg(long, value_name = "NAME", value_parser = inputs)]
    inputs: Option<Relations>,
    /// How many of the neurons see threats and pawn pairs
    #[arg(long, value_name = "N")]
    relation_width: Option<usize>,
    /// The neurons of the first hidden layer, 16 or 32
    #[arg(long, value_name = "N")]
    hidden_width: Option<usize>,
    /// The positions in a batch
    #[arg(long, value_name = "N", default_value_t = 32_768, value_parser = value_parser!(u64).range(1..=1 << 18))]
    batch: u64,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.0015, value_parser = learning_rate)]
    rate: f64,
}

impl FitFlags {
    pub(super) fn settings(self, directory: PathBuf, steps: u64, seed: u64) -> Result<Settings, TrainError> {
        // A run that goes on has a checkpoint, and takes nothing from its start but the shape.
        let checkpoint = Some(directory.join(CHECKPOINT)).filter(|path| path.exists());
        let inputs = if checkpoint.is_some() { &[] } else { self.start.as_slice() };
        may_write(&directory.join(NETWORK), inputs, |head| head.starts_with(&MAGIC))
            .map_err(|error| TrainError::Settings(error.to_string()))?;
        let start = self.start.or(checkpoint).as_deref().map_or(Ok(Start::Random), Start::open)?;
        let embedded = Network::embedded().shape;
        let model = start.network().map_or(embedded, |network| network.shape);
        let width = self.width.unwrap_or(model.width);
        let related = if model.relation_width > 0 { model } else { embedded };
        let relation_width = self.relation_width.unwrap_or(related.relation_width.min(width));
        let inputs = Inputs {
            buckets: self.king_buckets.unwrap_or(model.inputs.buckets),
            relations: self.inputs.unwrap_or(model.inputs.relations),
        };
        let hidden_width = self.hidden_width.unwrap_or(model.banks * BANK);
        let shape = Shape::new(width, relation_width, hidden_width, inputs);
        let schedule = Schedule { steps, batch: self.batch, seed, rate: self.rate };
        Ok(Settings { directory, shape: shape.map_err(TrainError::Settings)?, schedule, start })
    }
}

fn king_buckets(text: &str) -> Result<KingBuckets, &'static str> {
    LAYOUTS.into_iter().find(|layout| text.parse() == Ok(layout.count())).ok_or("must be 1, 4, 10, 16 or 32")
}

fn inputs(text: &str) -> Result<Relations, String> {
    let bits = INPUTS.iter().position(|&name| name == text);
    bits.and_then(|bits| Relations::from_bits(bits as u32))
        .ok_or(format!("must be one of {}", INPUTS.join(", ")))
}

fn learning_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (0.0..=0.1).contains(rate)).ok_or("must be a number from 0 to 0.1")
}
