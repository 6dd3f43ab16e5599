//! Sampling: plays quick games, and writes labelled positions from around them as shards.

mod branch;
mod opening;
mod quiet;
mod search_player;
pub(crate) mod stream;
mod walk;

use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use fastrand::Rng;
use rayon::prelude::*;

use super::TrainError;
use super::progress::Progress;
use super::record::{Record, Source};
use super::shard::{self, Shard};
use super::teacher::{Teacher, TeacherEvaluator};
use crate::board::{Position, zobrist};
use crate::eval::Network;
use crate::rules::{Game, State};
use branch::branch;
pub(crate) use opening::Openings;
use search_player::SearchPlayer;

/// One game in this many is kept out of training, to validate on.
const HELD_OUT_EVERY: u32 = 250;
/// A game ends when the score passes this, as little is learnt from what follows.
const DECIDED: i32 = 2500;
/// A game also ends after this many plies with no capture or pawn move.
const SHUFFLING_PLIES: u32 = 30;
const SEEN_SLOTS: usize = 1 << 20;

/// Which positions are sampled.
pub(crate) struct Settings {
    pub(crate) seed: u32,
    pub(crate) openings: Openings,
    /// The nodes of each search, on average.
    pub(crate) nodes: u64,
    /// How many of the positions that a search evaluates are labelled.
    pub(crate) positions_per_search: usize,
    /// The legs of the branch from each of those.
    pub(crate) legs: u32,
}

/// How they are labelled and stored.
pub(crate) struct Shards {
    pub(crate) settings: Settings,
    /// Without a teacher, the labels are the search's scores.
    pub(crate) teacher: Option<Teacher>,
    pub(crate) directory: PathBuf,
    pub(crate) games_each: u32,
}

impl Shards {
    pub(super) fn path(&self, shard: u32) -> PathBuf {
        self.directory.join(format!("{}-{shard:05}.{}", self.settings.seed, shard::EXTENSION))
    }

    /// Writes those that the directory lacks. Each depends on the settings, `network` and its own number alone.
    pub(crate) fn write(&self, network: &Arc<Network>, numbers: Range<u32>) -> Result<(), TrainError> {
        fs::create_dir_all(&self.directory).map_err(|error| TrainError::file(&self.directory, error))?;
        let missing: Vec<u32> = numbers.clone().filter(|&number| !self.path(number).exists()).collect();
        let games = |shards: usize| shards as u64 * u64::from(self.games_each);
        let progress = Progress::new(games(numbers.len() - missing.len()), games(numbers.len()), "games");
        missing.into_iter().par_bridge().try_for_each(|number| self.write_one(network, number, &progress))
    }

    fn write_one(&self, network: &Arc<Network>, number: u32, progress: &Progress) -> Result<(), TrainError> {
        let (started, path) = (Instant::now(), self.path(number));
        let mut sampler = Sampler::new(&self.settings, network, number);
        let mut teacher = self.teacher.as_ref().map(TeacherEvaluator::new);
        let (mut held_out, mut training) = (Vec::new(), Vec::new());
        for game in 0..self.games_each {
            let records = if game % HELD_OUT_EVERY == 1 { &mut held_out } else { &mut training };
            match &mut teacher {
                Some(teacher) => {
                    sampler.play_labelled_game(|position| teacher.label(position), Source::Teacher, records)
                }
                None => sampler.play_searched_game(records),
            }
            progress.advance(1);
        }
        Shard::write(&path, self.games_each, &held_out, &training)?;
        let (positions, seconds) = (held_out.len() + training.len(), started.elapsed().as_secs_f32());
        progress.note(&format!("{}: {positions} positions in {seconds:.1} s", path.display()));
        Ok(())
    }
}

fn is_going_on(game: &Game) -> bool {
    game.plain_state() == State::Ongoing && game.position().halfmove_clock() < SHUFFLING_PLIES
}

/// Keys of recent records, so that few positions are written twice.
struct Seen(Vec<u32>);

impl Seen {
    fn is_new(&mut self, position: &Position) -> bool {
        let (slot, tag) = (position.key() as usize % SEEN_SLOTS, (position.key() >> 32) as u32);
        std::mem::replace(&mut self.0[slot], tag) != tag
    }
}

struct Sampler<'a> {
    settings: &'a Settings,
    random: Rng,
    search: SearchPlayer,
    seen: Seen,
}

impl<'a> Sampler<'a> {
    /// Samplers of different numbers play different games.
    fn new(settings: &'a Settings, network: &Arc<Network>, number: u32) -> Self {
        Self {
            settings,
            random: Rng::with_seed(zobrist::random(u64::from(settings.seed) << 32 | u64::from(number))),
            search: SearchPlayer::new(Arc::clone(network), settings.nodes),
            seen: Seen(vec![0; SEEN_SLOTS]),
        }
    }

    /// Records a game's quiet positions with the search's scores.
    fn play_searched_game(&mut self, records: &mut Vec<Record>) {
        let scored = self.search.scored_game(Game::new(self.settings.openings.random(&mut self.random)));
        let new = scored.iter().filter(|(position, _)| self.seen.is_new(position));
        records.extend(new.map(|(position, score)| Record::new(position, *score, Source::Search)));
    }

    /// Records positions from inside a game's searches, and from branches off those.
    fn play_labelled_game(
        &mut self,
        mut label: impl FnMut(&Position) -> i32,
        source: Source,
        records: &mut Vec<Record>,
    ) {
        let Self { settings, random, search, seen } = self;
        let game = Game::new(settings.openings.random(random));
        for position in &search.evaluated_in_game(game, settings.positions_per_search, random) {
            if !seen.is_new(position) {
                continue;
            }
            let score = label(position);
            records.push(Record::new(position, score, source));
            branch(position, score, settings.legs, random, |end| {
                let score = label(end);
                records.extend(seen.is_new(end).then(|| Record::new(end, score, source)));
                score
            });
        }
    }
}
