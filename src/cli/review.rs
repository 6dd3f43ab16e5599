//! `ferz review`: games with the engine's opinion of every move.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{iter, slice};

use super::Failure;
use super::input::{self, Games};
use super::job_flags::{JobFlags, file_destination};
use super::language::LanguageFlag;
use super::progress::Bar;
use super::search_flags::{SearchFlags, warn_of_tablebase_fault};
use crate::analysis::Batch;
use crate::analysis::input::Unread;
use crate::analysis::job::{Destination, Existing, Job};
use crate::notation::items::Item;
use crate::review::{Json, Pgn, Repertoire, Review};
use crate::search::Limits;
use crate::web::Page;

pub(super) const DEFAULT_LIMIT: &str =
    "With no --depth, --nodes or --time, each position gets 200,000 nodes.";
/// A search gains from the hash entries of about this many later positions.
const SEARCHES_TO_REMEMBER: u64 = 8;

#[derive(clap::Args)]
#[command(after_help = DEFAULT_LIMIT)]
pub(super) struct Arguments {
    /// Games in any notation; - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<OsString>,
    /// Write one JSON object for each game, instead of PGN
    #[arg(long)]
    json: bool,
    /// Also write a page on which to step through the games and practise their mistakes
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
    /// Say where each game left the lines of this file, and who left them
    #[arg(long, value_name = "FILE")]
    repertoire: Option<OsString>,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    input: input::Options,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    job: JobFlags,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut input = Games::open(&arguments.files, &arguments.input)?;
    let repertoire = arguments.repertoire.as_ref().map(|file| repertoire(file, arguments)).transpose()?;
    let (limits, mut batch) = (limits(&arguments.search), batch(&arguments.search)?);
    let bar = Bar::new("games", &arguments.files, &arguments.input, arguments.job.shard);
    let mut job = Job::new(destinations(arguments, &bar, &input.unread)?);
    job.progress = &bar;
    let compared = repertoire.as_ref().map(|lines| format!(", repertoire {:08x}", lines.checksum()));
    job.limits = Some(arguments.search.describe(&limits) + &compared.unwrap_or_default());
    let games = iter::from_fn(|| {
        let mut item = input.next_among(|index| arguments.job.shard.has(index))?;
        Review::erase_from(&mut item.record);
        Some(item)
    });
    job.run(
        &mut batch,
        games,
        |engine, game, tracker| {
            let mut review =
                Review::with_progress(engine, &game.record, &limits, tracker.control(), &|done| {
                    tracker.report(done)
                })
                .map_err(|error| Failure::Input(format!("game {}: {error}", game.index)))?;
            repertoire.iter().for_each(|repertoire| review.compare_with(repertoire));
            if arguments.html.is_some() {
                review.try_every_move(engine, &limits, tracker.control());
            }
            Ok::<_, Failure>(review)
        },
        |_| {},
    )?;
    drop(bar);
    warn_of_tablebase_fault(&mut batch);
    input.finish()
}

/// A line that cannot be read would make games seem to leave it, so all must be read.
fn repertoire(file: &OsString, arguments: &Arguments) -> Result<Repertoire, Failure> {
    if file == "-" && arguments.files.contains(file) {
        return Err(Failure::Usage("the games and the repertoire cannot both be standard input".to_owned()));
    }
    let (mut games, mut repertoire) =
        (Games::open(slice::from_ref(file), &arguments.input)?, Repertoire::default());
    while let Some(mut game) = games.next_among(|_| true) {
        // The lines that a review has added to it are not the player's.
        Review::erase_from(&mut game.record);
        repertoire.add(&game.record);
    }
    games.finish().map(|()| repertoire)
}

pub(super) fn limits(search: &SearchFlags) -> Limits {
    search.limits_or(Limits::nodes(Review::NODES))
}

pub(super) fn batch(search: &SearchFlags) -> Result<Batch, Failure> {
    search.batch(search.jobs(), &limits(search), SEARCHES_TO_REMEMBER)
}

fn destinations(
    arguments: &Arguments,
    bar: &Bar,
    unread: &Unread,
) -> Result<Vec<Destination<Item, Review>>, Failure> {
    let Arguments { files, job, html, repertoire, .. } = arguments;
    let files: &[OsString] = &[files, repertoire.as_slice()].concat();
    let language = arguments.language.get();
    if html.as_deref().is_some_and(|path| path == "-" || Some(path) == job.output()) {
        return Err(Failure::Usage("--html needs a file of its own".to_owned()));
    }
    let results = if arguments.json {
        job.destination(files, bar, Json(language))?
    } else {
        job.destination(files, bar, Pgn(language))?
    };
    let existing = if job.resume { Existing::Continue } else { Existing::Replace };
    let page = Page { language, unread: unread.clone() };
    let page = html.as_deref().map(|path| file_destination(path, files, existing, page)).transpose()?;
    Ok([results].into_iter().chain(page).collect())
}
