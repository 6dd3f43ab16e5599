//! A model in training, and how far it has come.

use std::path::Path;
use std::time::Instant;

use rayon::prelude::*;

use super::adam::Step;
use super::model::Model;
use super::worker::Worker;
use super::{CHECKPOINT, Cooling, Dataset, NETWORK, Schedule, Settings, Start, held_out_loss};
use crate::eval::Network;
use crate::eval::head::BANK;
use crate::train::TrainError;
use crate::train::files::write_whole;
use crate::train::shapes::INPUTS;

pub(crate) struct Trainer {
    pub(super) model: Model,
    pub(crate) schedule: Schedule,
    pub(crate) steps_done: u64,
    /// The shards that a long run has paid its steps for.
    pub(crate) shards_done: u32,
}

impl Trainer {
    pub(super) fn new(mut model: Model, schedule: Schedule) -> Self {
        model.quantise();
        Self { model, schedule, steps_done: 0, shards_done: 0 }
    }

    /// A trainer at step 0.
    pub(crate) fn start(settings: &Settings) -> Result<Self, TrainError> {
        let Settings { shape, schedule, .. } = *settings;
        let mut model = Model::random(shape, schedule.seed);
        match &settings.start {
            Start::Random => {}
            Start::Network(start) if start.shape.width > shape.width || start.shape.banks > shape.banks => {
                return Err(TrainError::Settings(
                    "a network cannot be made narrower than its start".to_owned(),
                ));
            }
            Start::Network(start) => model.copy_from(start),
            Start::Checkpoint(start) if start.network().shape == shape => {
                for (part, saved) in model.state_mut().into_iter().zip(start.model.state()) {
                    part.copy_from_slice(saved);
                }
            }
            Start::Checkpoint(_) => {
                let advice = "a checkpoint cannot change its shape; start from the network beside it";
                return Err(TrainError::Settings(advice.to_owned()));
            }
        }
        Ok(Self::new(model, schedule))
    }

    /// The trainer that left its checkpoint in the directory, if any, unless `fits` denies that it is this run's.
    pub(crate) fn resume(
        settings: &Settings,
        fits: impl Fn(&Schedule) -> bool,
    ) -> Result<Option<Self>, TrainError> {
        let path = settings.directory.join(CHECKPOINT);
        if !path.exists() {
            return Ok(None);
        }
        let trainer = Self::from_checkpoint(&path)?;
        let (shape, Schedule { steps, batch, seed, rate }) = (trainer.network().shape, trainer.schedule);
        if shape == settings.shape && fits(&trainer.schedule) {
            return Ok(Some(trainer));
        }
        let command =
            if steps == Schedule::ENDLESS { "run".to_owned() } else { format!("fit --steps {steps}") };
        let (width, relation_width, buckets) =
            (shape.width, shape.relation_width, shape.inputs.buckets.count());
        let hidden_width = shape.banks * BANK;
        let inputs = INPUTS[shape.inputs.relations.bits() as usize];
        Err(TrainError::file(
            &path,
            format!(
                "a checkpoint of another run ({command} --width {width} --king-buckets {buckets} --inputs {inputs} \
                 --relation-width {relation_width} --hidden-width {hidden_width} --batch {batch} --rate {rate} --seed {seed})"
            ),
        ))
    }

    pub(crate) fn network(&self) -> &Network {
        &self.model.network
    }

    /// Takes steps until `next`, which is told the steps done, gives none. Returns a line about them.
    pub(crate) fn learn(&mut self, data: &Dataset, mut next: impl FnMut(u64) -> Option<Cooling>) -> String {
        let (shape, batch) = (self.model.network.shape, self.schedule.batch);
        let threads = rayon::current_num_threads().min(batch as usize) as u64;
        let mut workers: Vec<Worker> =
            (0..threads).map(|_| Worker::new(shape, batch.div_ceil(threads) as usize)).collect();
        let (started, first) = (Instant::now(), self.steps_done);
        let mut loss = 0.0;
        while let Some(cooling) = next(self.steps_done) {
            loss += self.take_step(&mut workers, data, cooling);
        }
        let positions = ((self.steps_done - first) * batch).max(1) as f64;
        let speed = positions / started.elapsed().as_secs_f64();
        format!(
            "training loss {:.6}, held-out loss {:.6}, {speed:.0} positions/s",
            loss / positions,
            held_out_loss(self.network(), data),
        )
    }

    /// Learns from one batch, and returns the sum of its losses.
    fn take_step(&mut self, workers: &mut [Worker], data: &Dataset, cooling: Cooling) -> f64 {
        let (Schedule { batch, seed, .. }, step) = (self.schedule, self.steps_done);
        let parts = workers.len() as u64;
        let boundary = |part: usize| step * batch + batch * part as u64 / parts;
        let losses: Vec<f64> = (workers.par_iter_mut().enumerate())
            .map(|(part, worker)| worker.learn(&self.model, data, seed, boundary(part)..boundary(part + 1)))
            .collect();
        self.model.descend(workers, Step::new(self.schedule.rate_at(step, cooling), step), cooling.settled());
        self.steps_done += 1;
        losses.iter().sum()
    }

    /// Writes `checkpoint` and `network.nnue`.
    pub(crate) fn save(&self, directory: &Path) -> Result<(), TrainError> {
        self.save_checkpoint(&directory.join(CHECKPOINT))?;
        write_whole(&directory.join(NETWORK), &[&self.network().to_bytes()])
    }
}
