//! Games from any number of inputs, set aside on disk until it is known whose they are.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::sync::Arc;

use thiserror::Error;
use unicode_normalization::UnicodeNormalization;

use super::{PlayerGame, ReviewCache, Source};
use crate::analysis::Batch;
use crate::analysis::job::{Progress, Tracker};
use crate::board::Color;
use crate::engine::Engine;
use crate::notation::pgn::{Dialect, Encoding, Reader, Record};
use crate::notation::{Language, Notation, excerpt};
use crate::search::Control;

const NAME_TAGS: [&str; 2] = ["White", "Black"];
/// The names and the date of each are held in memory.
const MAX_GAMES: usize = 1_000_000;
const MOST_SUGGESTIONS: usize = 5;
/// The least Jaro-Winkler similarity of a near name.
const NEAR: f64 = 0.8;

pub(crate) struct Collection {
    /// An input may be a pipe, which cannot be read twice.
    spool: BufWriter<File>,
    sources: Vec<Arc<Source>>,
}

/// Whose games are wanted.
#[derive(Clone, Debug)]
pub(crate) struct Player {
    /// One for each of the player's accounts. There are none where the games name nobody.
    pub(crate) names: Vec<String>,
    pub(crate) games: u64,
}

#[derive(Debug, Error)]
#[error("no game has a player named '{name}'; {}", suggestion(.near, *.are_near))]
pub(crate) struct UnknownPlayer {
    name: String,
    near: Vec<String>,
    /// If not, they are the commonest names.
    are_near: bool,
}

fn suggestion(names: &[String], are_near: bool) -> String {
    let quoted: Vec<String> = names.iter().map(|name| format!("'{}'", excerpt(name))).collect();
    match (names, are_near) {
        ([], _) => "the games name nobody, so leave out --player".to_owned(),
        (_, true) => format!("near names: {}", quoted.join(", ")),
        (_, false) => format!("the commonest names: {}", quoted.join(", ")),
    }
}

impl Collection {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self { spool: BufWriter::new(tempfile::tempfile()?), sources: Vec::new() })
    }

    pub(crate) fn add(&mut self, file: &str, index: u64, record: &Record) -> io::Result<()> {
        if self.sources.len() == MAX_GAMES {
            return Err(io::Error::other(format!("there are more games than the limit of {MAX_GAMES}")));
        }
        let tag = |name| record.known_tag(name).map(str::to_owned);
        let [white, black] = NAME_TAGS.map(tag);
        let date = tag("Date").or_else(|| tag("UTCDate"));
        self.sources.push(Arc::new(Source { file: file.to_owned(), index, white, black, date }));
        self.spool.write_all(record.to_text(Notation::San).map_err(io::Error::other)?.as_bytes())
    }

    /// The player of these names, whatever their capitals and spaces, or with none, the one who occurs most.
    pub(crate) fn player(&self, wanted: &[String]) -> Result<Player, UnknownPlayer> {
        let all = self.names();
        let mut names =
            Vec::from_iter(all.first().filter(|_| wanted.is_empty()).map(|&name| name.to_owned()));
        for wanted in wanted {
            let &name =
                all.iter().find(|name| fold(name) == fold(wanted)).ok_or_else(|| unknown(wanted, &all))?;
            if !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        }
        let games = self.sources.iter().filter(|source| !sides(source, &names).is_empty()).count();
        Ok(Player { names, games: games as u64 })
    }

    /// The commonest first, and then in the order of the games.
    fn names(&self) -> Vec<&str> {
        let mut counts: HashMap<String, (Reverse<u64>, usize, &str)> = HashMap::new();
        let names = self.sources.iter().flat_map(|source| [&source.white, &source.black]).flatten();
        for (place, name) in names.enumerate() {
            counts.entry(fold(name)).or_insert((Reverse(0), place, name)).0.0 += 1;
        }
        let mut ranking: Vec<_> = counts.into_values().collect();
        ranking.sort_unstable();
        ranking.into_iter().map(|(.., name)| name).collect()
    }

    /// Hands `each` the review of every game of the player's, in their order.
    pub(crate) fn review(
        self,
        player: &Player,
        batch: &mut Batch,
        cache: &ReviewCache,
        progress: &dyn Progress,
        mut each: impl FnMut(PlayerGame),
    ) -> io::Result<()> {
        let mut spool = self.spool.into_inner()?;
        spool.rewind()?;
        let utf_8 = Encoding::from_name("utf-8").expect("that is its name");
        let records = Reader::new(spool).encoding(utf_8).dialect(Dialect::In(Language::English));
        let games = self.sources.into_iter().zip(records).filter_map(|(source, game)| {
            let sides = sides(&source, &player.names);
            (!sides.is_empty()).then_some((source, sides, game))
        });
        let control = Control::new();
        let review = |engine: &mut Engine, (source, sides, record): (_, _, Result<Record, _>)| {
            let (record, tracker) = (record.map_err(io::Error::other)?, Tracker::new(progress, &control));
            let review =
                cache.review(engine, &record, &|done| tracker.report(done)).map_err(io::Error::other)?;
            tracker.report(1.0);
            Ok(PlayerGame { source, sides, review })
        };
        batch.run(games, review, |game: io::Result<_>| game.map(&mut each))
    }
}

fn sides(source: &Source, names: &[String]) -> Vec<Color> {
    let is_own = |side: &Color| match [&source.white, &source.black][side.index()] {
        Some(name) => names.iter().any(|own| fold(own) == fold(name)),
        None => names.is_empty(),
    };
    Color::ALL.into_iter().filter(is_own).collect()
}

/// What all the ways to type one name have in common.
fn fold(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase().replace('ё', "е").replace(char::is_whitespace, "")
}

fn unknown(wanted: &str, names: &[&str]) -> UnknownPlayer {
    let parts = |name: &str| -> Vec<String> {
        let words =
            name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.chars().count() > 2);
        words.chain([name]).map(fold).collect()
    };
    let wanted_parts = parts(wanted);
    let similarity = |name: &str| {
        let nearest = |part: &String| {
            wanted_parts.iter().map(|own| strsim::jaro_winkler(own, part)).fold(0.0, f64::max)
        };
        parts(name).iter().map(nearest).fold(0.0, f64::max)
    };
    let mut near: Vec<(f64, &str)> = names.iter().map(|&name| (similarity(name), name)).collect();
    let are_near = near.iter().any(|&(similarity, _)| similarity >= NEAR);
    if are_near {
        near.retain(|&(similarity, _)| similarity >= NEAR);
        near.sort_by(|one, other| other.0.total_cmp(&one.0));
    }
    let near = near.into_iter().take(MOST_SUGGESTIONS).map(|(_, name)| name.to_owned()).collect();
    UnknownPlayer { name: excerpt(wanted), near, are_near }
}
