//! Fitting the policy to the moves of people.

mod games;
mod gradient;

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use fastrand::Rng;
use rayon::prelude::*;

use super::fit::adam::{Parameters, Step};
use super::progress::Progress;
use super::{TrainError, files};
use crate::cpu::{Backend, compiled_for, dispatch};
use crate::engine::policy::model::{FIRST_FEATURE_ROW, Row, WIDTH};
use crate::engine::policy::{Inputs, Policy, ShallowSearch, is_policy_file};
use crate::eval::Network;
use crate::files::{check_targets, may_write};
use crate::notation::CastlingStyle;
use crate::rules::Game;
use games::Sample;

const BATCH: usize = 1024;
/// A batch is always split in the same way, so that the weights do not depend on the threads.
const PARTS: usize = 4;
const FIRST_RATE: f32 = 0.004;
/// On top of the optimiser's own. There are few games, and the rows of the board could learn them by heart.
const WEIGHT_DECAY: f32 = 0.2;

pub(super) struct Settings {
    pub(super) games: PathBuf,
    pub(super) output: PathBuf,
    pub(super) positions: usize,
    pub(super) epochs: u32,
    pub(super) seed: u64,
}

pub(super) fn fit(settings: &Settings) -> Result<(), TrainError> {
    let Settings { games, output, positions, epochs, seed } = settings;
    may_write(output, &[games], is_policy_file).map_err(|error| TrainError::Settings(error.to_string()))?;
    check_targets(&[Some(output)]).map_err(|(path, error)| TrainError::file(path, error))?;
    let (mut training, validation) = games::read(games, *positions)?;

    let mut random = Rng::with_seed(*seed);
    let mut trainer = Trainer::new(training[0].inputs.row_count, &mut random);
    let steps = training.len().div_ceil(BATCH) as u64 * u64::from(*epochs);
    let progress = Progress::new(0, steps, "batches");
    progress.note(&format!("{} positions to fit, {} to validate", training.len(), validation.len()));
    for epoch in 1..=*epochs {
        random.shuffle(&mut training);
        let mut loss = 0.0;
        for batch in training.chunks(BATCH) {
            loss += trainer.learn(batch, steps) / training.len() as f32;
            progress.advance(1);
        }
        progress.note(&format!("epoch {epoch}: loss {loss:.4}{}", validate(&trainer.policy, &validation)));
    }
    files::write_whole(output, &[&trainer.policy.to_bytes()])
}

struct Trainer {
    policy: Policy,
    parameters: Vec<Parameters>,
    /// For each part of a batch.
    gradients: [Vec<Row>; PARTS],
    steps_done: u64,
}

impl Trainer {
    fn new(row_count: usize, random: &mut Rng) -> Self {
        let spread = |row| if row < FIRST_FEATURE_ROW { 0.3 } else { 0.05 };
        let row = |row| std::array::from_fn(|_| (random.f32() - 0.5) * spread(row));
        let policy = Policy { rows: (0..row_count).map(row).collect() };
        let weights = policy.rows.as_flattened().as_chunks().0;
        let mut parameters: Vec<Parameters> = bytemuck::zeroed_vec(weights.len());
        parameters.iter_mut().zip(weights).for_each(|(parameters, &weights)| parameters.weights = weights);
        let gradients = std::array::from_fn(|_| vec![[0.0; WIDTH]; row_count]);
        Self { policy, parameters, gradients, steps_done: 0 }
    }

    /// One of `steps` steps, over which the rate falls to zero. Returns the batch's total loss.
    fn learn(&mut self, batch: &[Sample], steps: u64) -> f32 {
        let parts = batch.par_chunks(BATCH / PARTS).zip(&mut self.gradients);
        let losses: Vec<f32> = parts.map(|(part, sums)| gradient::add_up(&self.policy, part, sums)).collect();
        let rate = FIRST_RATE * (1.0 - self.steps_done as f32 / steps as f32);
        dispatch!(Backend::best(), |cpu| compiled_for!(cpu, self.descend(rate)));
        self.steps_done += 1;
        losses.iter().sum()
    }

    #[inline(always)]
    fn descend(&mut self, rate: f32) {
        let step = Step::new(rate, self.steps_done);
        let weights = self.policy.rows.as_flattened_mut().as_chunks_mut().0;
        let mut parts = self.gradients.each_mut().map(|part| part.as_flattened_mut().as_chunks_mut::<16>().0);
        for (index, (parameters, weights)) in self.parameters.iter_mut().zip(weights).enumerate() {
            let mut gradient = [0.0; 16];
            for part in &mut parts {
                for (sum, term) in gradient.iter_mut().zip(std::mem::take(&mut part[index])) {
                    *sum += term;
                }
            }
            parameters.weights = parameters.weights.map(|weight| weight * (1.0 - rate * WEIGHT_DECAY));
            parameters.descend(gradient, step);
            *weights = parameters.weights;
        }
    }
}

fn validate(policy: &Policy, samples: &[Sample]) -> String {
    if samples.is_empty() {
        return String::new();
    }
    let judge = |sample: &Sample| {
        let mut odds = policy.logits(&sample.inputs, sample.rating);
        gradient::softmax(&mut odds);
        [-odds[sample.played].ln(), f32::from(likeliest(&odds) == Some(sample.played)), odds[sample.played]]
    };
    let verdicts: Vec<[f32; 3]> = samples.par_iter().map(judge).collect();
    let [loss, top, drawn] =
        [0, 1, 2].map(|i| verdicts.iter().map(|verdict| verdict[i]).sum::<f32>() / samples.len() as f32);
    format!(
        "; validation loss {loss:.4}, likeliest move {:.1}%, drawn move {:.1}%",
        100.0 * top,
        100.0 * drawn
    )
}

fn likeliest(logits: &[f32]) -> Option<usize> {
    (0..logits.len()).max_by(|&a, &b| logits[a].total_cmp(&logits[b]))
}

/// Answers each line of a rating and a game's moves with the embedded policy's likeliest move.
pub(super) fn predict() -> Result<(), TrainError> {
    let mut search = ShallowSearch::new(Network::embedded());
    for (index, line) in io::stdin().lock().lines().enumerate() {
        let refuse =
            |reason: &dyn std::fmt::Display| TrainError::Settings(format!("line {}: {reason}", index + 1));
        let line = line.map_err(|error| refuse(&error))?;
        let (mut words, mut game) = (line.split_whitespace(), Game::default());
        let rating = words.next().and_then(|word| word.parse().ok());
        let rating = rating.ok_or_else(|| refuse(&"it does not start with a rating"))?;
        for word in words {
            let mv = game.position().parse_uci(word).map_err(|error| refuse(&error))?;
            game.play(mv).map_err(|error| refuse(&error))?;
        }
        let inputs = Inputs::new(&game, &mut search);
        let choice = likeliest(&Policy::embedded().logits(&inputs, rating));
        let mv = inputs.moves[choice.ok_or_else(|| refuse(&"the game is over"))?];
        writeln!(io::stdout(), "{}", mv.uci(CastlingStyle::Standard)).map_err(TrainError::Output)?;
    }
    Ok(())
}
