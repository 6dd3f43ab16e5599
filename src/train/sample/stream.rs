//! An endless stream of positions for the GPU trainer, which asks the teacher itself.

use std::io::{self, Write};
use std::sync::Arc;

use super::{Sampler, Settings};
use crate::board::Position;
use crate::cpu::{Backend, dispatch};
use crate::eval::{Evaluator, Network};
use crate::train::TrainError;
use crate::train::record::Source;

/// Writes records to standard output, game by game, until that is closed. Their scores are `network`'s own.
pub(crate) fn run(settings: &Settings, network: &Arc<Network>) -> Result<(), TrainError> {
    let outcomes = rayon::broadcast(|thread| -> io::Result<()> {
        let mut sampler = Sampler::new(settings, network, thread.index() as u32);
        let mut evaluator = Evaluator::new(Arc::clone(network), 0);
        let mut score = |position: &Position| {
            dispatch!(Backend::best(), |simd| {
                evaluator.start_at(simd, position);
                evaluator.evaluate(simd, position)
            })
        };
        let mut records = Vec::new();
        loop {
            records.clear();
            sampler.play_labelled_game(&mut score, Source::Network, &mut records);
            io::stdout().write_all(bytemuck::cast_slice(&records))?;
        }
    });
    outcomes.into_iter().collect::<Result<_, _>>().map_err(TrainError::Output)
}
