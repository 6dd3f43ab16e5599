//! Sampling: plays quick games, and writes labelled positions from around them as shards.

mod opening;
mod quiet;
mod search_player;
mod teacher_player;
mod walk;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use fastrand::Rng;
use rayon::prelude::*;

use super::TrainError;
use super::progress::Progress;
use super::record::{Record, Source};
use super::shard::{self, Shard};
use super::teacher::{Teacher, TeacherEvaluator};
use crate::board::{Move, Position, zobrist};
use crate::eval::Network;
use crate::rules::{Game, State};
use search_player::SearchPlayer;

/// One game in this many is kept out of training, to validate on.
const HELD_OUT_EVERY: u32 = 250;
/// A game ends when the score passes this, as little is learnt from what follows.
const DECIDED: i32 = 2500;
/// A game also ends after this many plies with no capture or pawn move.
const SHUFFLING_PLIES: u32 = 30;
/// The search also evaluates positions with a capture pending, so one walk in this many tries to end in one.
const UNSETTLED_EVERY: u32 = 3;
const SEEN_SLOTS: usize = 1 << 20;

pub(crate) struct Settings {
    pub(crate) directory: PathBuf,
    pub(crate) seed: u32,
    pub(crate) shards: u32,
    pub(crate) games_per_shard: u32,
    /// Labels the positions. Without one, the search's scores do.
    pub(crate) teacher: Option<Teacher>,
    /// The network and the nodes for each move, if the search plays the games and not the teacher.
    pub(crate) search: Option<(Arc<Network>, u64)>,
}

/// Writes the shards that the directory lacks. Each depends on the settings and its own number alone.
pub(crate) fn run(settings: &Settings) -> Result<(), TrainError> {
    fs::create_dir_all(&settings.directory).map_err(|error| TrainError::file(&settings.directory, error))?;
    let path =
        |index: u32| settings.directory.join(format!("{}-{index:05}.{}", settings.seed, shard::EXTENSION));
    let missing: Vec<u32> = (0..settings.shards).filter(|&index| !path(index).exists()).collect();
    let games = |shards: usize| shards as u64 * u64::from(settings.games_per_shard);
    let total = games(settings.shards as usize);
    let progress = Progress::new(total - games(missing.len()), total, "games");
    missing
        .into_iter()
        .par_bridge()
        .try_for_each(|index| write_shard(settings, index, &path(index), &progress))
}

fn write_shard(settings: &Settings, index: u32, path: &Path, progress: &Progress) -> Result<(), TrainError> {
    let started = Instant::now();
    let mut sampler = Sampler {
        random: Rng::with_seed(zobrist::random(u64::from(settings.seed) << 32 | u64::from(index))),
        teacher: settings.teacher.as_ref().map(TeacherEvaluator::new),
        search: settings.search.clone().map(|(network, nodes)| SearchPlayer::new(network, nodes)),
        seen: vec![0; SEEN_SLOTS],
    };
    let (mut held_out, mut training) = (Vec::new(), Vec::new());
    for game in 0..settings.games_per_shard {
        sampler.play_game(if game % HELD_OUT_EVERY == 1 { &mut held_out } else { &mut training });
        progress.advance(1);
    }
    Shard::write(path, settings.games_per_shard, &held_out, &training)?;
    let (positions, seconds) = (held_out.len() + training.len(), started.elapsed().as_secs_f32());
    progress.note(&format!("{}: {positions} positions in {seconds:.1} s", path.display()));
    Ok(())
}

/// A player's decision.
struct Choice {
    best: Move,
    /// For the side that moves.
    score: i32,
    /// Positions that a search of this one might evaluate.
    nearby: Vec<Position>,
}

struct Sampler<'a> {
    random: Rng,
    teacher: Option<TeacherEvaluator<'a>>,
    search: Option<SearchPlayer>,
    /// Keys of recent records, so that few positions are written twice.
    seen: Vec<u32>,
}

impl Sampler<'_> {
    fn play_game(&mut self, records: &mut Vec<Record>) {
        let mut game = Game::new(opening::random(&mut self.random));
        while game.state() == State::Ongoing && game.position().halfmove_clock() < SHUFFLING_PLIES {
            let Some(choice) = self.choose(&game) else { break };
            self.label(game.position(), &choice, records);
            if choice.score.abs() > DECIDED || game.play(choice.best).is_err() {
                break;
            }
        }
    }

    fn choose(&mut self, game: &Game) -> Option<Choice> {
        match &mut self.search {
            Some(player) => player.choose(game, &mut self.random),
            None => teacher_player::choose(self.teacher.as_mut()?, game.position(), &mut self.random),
        }
    }

    fn label(&mut self, played: &Position, choice: &Choice, records: &mut Vec<Record>) {
        let mut is_new = |position: &Position| {
            let (slot, tag) = (position.key() as usize % SEEN_SLOTS, (position.key() >> 32) as u32);
            std::mem::replace(&mut self.seen[slot], tag) != tag
        };
        if let Some(teacher) = &mut self.teacher {
            let nearby = choice.nearby.iter().map(|settled| {
                let wants_unsettled = self.random.u32(..UNSETTLED_EVERY) == 0;
                wants_unsettled
                    .then(|| walk::unsettle(settled, &mut self.random))
                    .flatten()
                    .unwrap_or(*settled)
            });
            for position in [*played].into_iter().chain(nearby) {
                if quiet::is_evaluated(&position) && is_new(&position) {
                    records.push(Record::new(&position, teacher.evaluate(&position), Source::Teacher));
                }
            }
        } else if !choice.best.is_noisy()
            && choice.score.abs() <= DECIDED
            && quiet::is_quiet(played)
            && is_new(played)
        {
            records.push(Record::new(played, choice.score, Source::Search));
        }
    }
}
