//! The long run: sampling and fitting in turns, on a pool of shards that is renewed as it goes.

use std::collections::VecDeque;
use std::fs;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use super::fit::{self, Cooling, Dataset, Portion, Schedule, Trainer};
use super::progress::Progress;
use super::shard::Shard;
use super::{TrainError, sample};
use crate::eval::Network;

pub(crate) struct Settings {
    pub(crate) sample: sample::Shards,
    pub(crate) fit: fit::Settings,
    /// The run ends when it has learnt from this many shards.
    pub(crate) shards: u32,
    /// The rate is steady until this many are left.
    pub(crate) cooling: u32,
    /// The most shards on disk and in memory.
    pub(crate) pool: u32,
    /// How often each position is learnt from during its stay in the pool.
    pub(crate) passes: u8,
}

/// The latest shards, oldest first.
struct Pool<'a> {
    settings: &'a Settings,
    shards: VecDeque<Arc<Shard>>,
    /// The number after the newest shard's.
    end: u32,
}

impl Pool<'_> {
    /// Moves on until it ends at `end`, with games that `player` searches.
    fn advance(&mut self, end: u32, player: &Network) -> Result<(), TrainError> {
        let (sample, first) = (&self.settings.sample, end.saturating_sub(self.settings.pool));
        let new = self.end.max(first)..end;
        self.shards.drain(..(self.shards.len() + new.len()).saturating_sub(self.settings.pool as usize));
        for path in (0..first).map(|shard| sample.path(shard)).filter(|path| path.exists()) {
            fs::remove_file(&path).map_err(|error| TrainError::file(&path, error))?;
        }
        sample.write(&Arc::new(player.clone()), new.clone())?;
        for shard in new {
            self.shards.push_back(Arc::new(Shard::open(&sample.path(shard))?));
        }
        self.end = end;
        Ok(())
    }

    /// What is learnt from while the count of shards done goes through `done`.
    fn data(&self, done: Range<u32>) -> Result<Dataset, TrainError> {
        // A shard stays for as many shards as the pool holds, so it gives up each of its hands `passes` times.
        let [first, end] =
            [done.start, done.end].map(|done| u64::from(done) * u64::from(self.settings.passes));
        Dataset::new(
            self.shards.iter().cloned().collect(),
            Portion::new(self.settings.pool.into(), first..end),
        )
    }
}

/// Goes on from the directory's checkpoint if it has one, with the present rate, cooling, batch, pool and passes.
pub(crate) fn run(settings: &Settings) -> Result<(), TrainError> {
    let Settings { fit, pool: pool_size, .. } = settings;
    let is_ours = |saved: &Schedule| saved.steps == Schedule::ENDLESS && saved.seed == fit.schedule.seed;
    // Sampling runs this far ahead, or the first few games would be learnt by heart.
    let lead = pool_size / 2;
    let mut pool = Pool { settings, shards: VecDeque::new(), end: 0 };
    let mut trainer = match Trainer::resume(fit, is_ours)? {
        Some(trainer) => trainer,
        None => {
            let (trainer, embedded) = (Trainer::start(fit)?, Network::embedded());
            pool.advance(lead.max(1), fit.start.network().unwrap_or(&embedded))?;
            trainer
        }
    };
    trainer.schedule = fit.schedule;
    // A turn ends with the held-out loss of the whole pool, so it grows with the pool.
    // A thread samples whole shards, so each gets as many.
    let threads = rayon::current_num_threads() as u32;
    let turn = pool_size.div_ceil(32).next_multiple_of(threads).min(pool_size - lead);
    while trainer.shards_done < settings.shards {
        let started = Instant::now();
        let remaining = settings.shards - trainer.shards_done;
        let count = turn.min(remaining);
        pool.advance(trainer.shards_done + count + lead, trainer.network())?;
        let sampling = started.elapsed().as_secs();

        let data = pool.data(trainer.shards_done..trainer.shards_done + count)?;
        let (first, steps) = (trainer.steps_done, data.length().div_ceil(fit.schedule.batch));
        let progress = Progress::new(0, steps, "steps");
        let summary = trainer.learn(&data, |done| {
            progress.reach(done - first);
            let shards_learnt = f64::from(count) * (done - first) as f64 / steps as f64;
            (done - first < steps)
                .then(|| Cooling::new(f64::from(remaining) - shards_learnt, settings.cooling.into()))
        });
        trainer.shards_done += count;
        trainer.save(&fit.directory)?;
        progress.note(&format!(
            "shard {} of {}, step {}: {summary}; sampled for {sampling} s and fitted for {} s",
            trainer.shards_done,
            settings.shards,
            trainer.steps_done,
            started.elapsed().as_secs() - sampling,
        ));
    }
    Ok(())
}
