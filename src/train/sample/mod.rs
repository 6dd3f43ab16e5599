//! Sampling: plays quick games, and writes labelled positions from around them as shards.

mod branch;
mod opening;
mod quiet;
mod search_player;
mod teacher_player;
mod walk;

use std::fs;
use std::ops::Range;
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

pub(crate) struct Settings {
    pub(crate) directory: PathBuf,
    pub(crate) seed: u32,
    pub(crate) games_per_shard: u32,
    pub(crate) openings: Openings,
    /// Labels the positions. Without one, the search's scores do.
    pub(crate) teacher: Option<Teacher>,
    /// The nodes of each search, if the search plays the games and not the teacher.
    pub(crate) nodes: Option<u64>,
    /// How many of the positions that a search evaluates go to the teacher.
    pub(crate) positions_per_search: usize,
    /// The legs of the branch from each position that goes to the teacher.
    pub(crate) legs: u32,
}

impl Settings {
    pub(super) fn path(&self, shard: u32) -> PathBuf {
        self.directory.join(format!("{}-{shard:05}.{}", self.seed, shard::EXTENSION))
    }
}

/// Writes the shards that the directory lacks. Each depends on the arguments and its own number alone.
pub(crate) fn run(settings: &Settings, network: &Arc<Network>, shards: Range<u32>) -> Result<(), TrainError> {
    fs::create_dir_all(&settings.directory).map_err(|error| TrainError::file(&settings.directory, error))?;
    let missing: Vec<u32> = shards.clone().filter(|&index| !settings.path(index).exists()).collect();
    let games = |shards: usize| shards as u64 * u64::from(settings.games_per_shard);
    let progress = Progress::new(games(shards.len() - missing.len()), games(shards.len()), "games");
    missing
        .into_iter()
        .par_bridge()
        .try_for_each(|index| write_shard(settings, network, index, &settings.path(index), &progress))
}

fn write_shard(
    settings: &Settings,
    network: &Arc<Network>,
    index: u32,
    path: &Path,
    progress: &Progress,
) -> Result<(), TrainError> {
    let started = Instant::now();
    let mut sampler = Sampler {
        settings,
        random: Rng::with_seed(zobrist::random(u64::from(settings.seed) << 32 | u64::from(index))),
        teacher: settings.teacher.as_ref().map(TeacherEvaluator::new),
        search: settings.nodes.map(|nodes| SearchPlayer::new(Arc::clone(network), nodes)),
        seen: Seen(vec![0; SEEN_SLOTS]),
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
    teacher: Option<TeacherEvaluator<'a>>,
    search: Option<SearchPlayer>,
    seen: Seen,
}

impl Sampler<'_> {
    fn play_game(&mut self, records: &mut Vec<Record>) {
        let Self { settings, random, teacher, search, seen } = self;
        let game = Game::new(settings.openings.random(random));
        let Some(teacher) = teacher else {
            let scored = search.as_mut().map(|player| player.scored_game(game)).unwrap_or_default();
            let new = scored.iter().filter(|(position, _)| seen.is_new(position));
            return records
                .extend(new.map(|(position, score)| Record::new(position, *score, Source::Search)));
        };
        let positions = match search {
            Some(player) => player.evaluated_in_game(game, settings.positions_per_search, random),
            None => teacher_player::play(teacher, game, random),
        };
        for position in &positions {
            if !seen.is_new(position) {
                continue;
            }
            let score = teacher.label(position);
            records.push(Record::new(position, score, Source::Teacher));
            branch(position, score, settings.legs, random, |end| {
                let score = teacher.label(end);
                records.extend(seen.is_new(end).then(|| Record::new(end, score, Source::Teacher)));
                score
            });
        }
    }
}
