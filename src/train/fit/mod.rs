//! Fitting a network to labelled positions.
//!
//! The forward pass is the engine's own, on the quantised network, so what is trained is what will play.
//! The gradients move real-valued weights, which are rounded into that network again after every step.

pub(super) mod adam;
mod backward;
mod checkpoint;
mod dataset;
mod families;
mod first_layer;
mod forward;
#[cfg(test)]
mod gradient_check;
mod heads;
mod loss;
mod model;
mod portion;
mod row_gradients;
mod schedule;
mod trainer;
mod worker;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::TrainError;
use super::progress::Progress;
use crate::eval::Network;
use crate::eval::network::Shape;
pub(crate) use dataset::Dataset;
pub(crate) use forward::held_out_loss;
pub(crate) use portion::Portion;
pub(crate) use schedule::{Cooling, Schedule};
pub(crate) use trainer::Trainer;

pub(crate) const CHECKPOINT: &str = "checkpoint";
pub(crate) const NETWORK: &str = "network.nnue";

pub(crate) struct Settings {
    /// Receives `checkpoint` and `network.nnue`.
    pub(crate) directory: PathBuf,
    pub(crate) shape: Shape,
    pub(crate) schedule: Schedule,
    pub(crate) start: Start,
}

/// Where the first weights come from.
pub(crate) enum Start {
    Random,
    Network(Network),
    /// Another run's real-valued weights and optimiser.
    Checkpoint(Trainer),
}

impl Start {
    pub(crate) fn open(path: &Path) -> Result<Self, TrainError> {
        if checkpoint::is_checkpoint(path) {
            return Trainer::from_checkpoint(path).map(Self::Checkpoint);
        }
        Network::open(path).map(Self::Network).map_err(|error| TrainError::file(path, error))
    }

    pub(crate) fn network(&self) -> Option<&Network> {
        match self {
            Self::Random => None,
            Self::Network(network) => Some(network),
            Self::Checkpoint(trainer) => Some(trainer.network()),
        }
    }
}

/// Trains to the end of the schedule, from the directory's checkpoint if it has one.
pub(crate) fn run(settings: &Settings, data: &Dataset, save_every: Duration) -> Result<(), TrainError> {
    let Settings { directory, schedule, .. } = settings;
    fs::create_dir_all(directory).map_err(|error| TrainError::file(directory, error))?;
    let resumed = Trainer::resume(settings, |saved| saved == schedule)?;
    let mut trainer = resumed.map_or_else(|| Trainer::start(settings), Ok)?;
    let Schedule { steps, batch, .. } = *schedule;
    let progress = Progress::new(trainer.steps_done * batch, steps * batch, "positions");
    progress.note(&format!("{data}; starting at step {} of {steps}", trainer.steps_done));
    loop {
        let (started, first) = (Instant::now(), trainer.steps_done);
        let summary = trainer.learn(data, |done| {
            progress.reach(done * batch);
            let goes_on = done < steps && (done == first || started.elapsed() < save_every);
            goes_on.then(|| Cooling::new((steps - done) as f64, steps as f64))
        });
        trainer.save(directory)?;
        progress.note(&format!("step {} of {steps}: {summary}", trainer.steps_done));
        if trainer.steps_done == steps {
            return Ok(());
        }
    }
}
