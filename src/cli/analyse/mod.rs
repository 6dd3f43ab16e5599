//! `ferz analyse`: the best lines in one position, or in many.

mod live;
mod move_flags;

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::iter;
use std::path::PathBuf;
use std::time::Duration;

use super::Failure;
use super::input::{self, Input};
use super::job_flags::JobFlags;
use super::language::LanguageFlag;
use super::messages::warn;
use super::notation_flag::style_parser;
use super::progress::Bar;
use super::search_flags::{SearchFlags, warn_of_tablebase_fault};
use super::signals::stop_on_interrupt;
use crate::analysis::job::{Destination, Job, Shard};
use crate::analysis::positions::{BestSoFar, Json, Table, Tally, Task, TaskError, TaskMoves};
use crate::board::Position;
use crate::files::refuse_input;
use crate::notation::{Language, Style};
use crate::phrases;
use crate::search::Limits;
use move_flags::MoveFlags;

const DEFAULT_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(after_help = "With no --depth, --nodes or --time, each position gets 3 seconds.")]
pub(super) struct Arguments {
    /// A FEN, or a file of positions or games; - for standard input [default: the starting position]
    #[arg(value_name = "FEN|FILE")]
    source: Option<OsString>,
    #[command(flatten)]
    moves: MoveFlags,
    /// Search one position until Ctrl-C; --output keeps the best result so far
    #[arg(long, conflicts_with_all = ["depth", "nodes", "time", "resume"])]
    infinite: bool,
    /// How to write the lines [default: san, or russian with Russian messages]
    #[arg(long, value_name = "FORM", conflicts_with = "json", value_parser = style_parser())]
    notation: Option<Style>,
    #[command(flatten)]
    language: LanguageFlag,
    /// Write one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Load the hash table from this file if it exists, and save it there at the end
    #[arg(long, value_name = "PATH")]
    hash_file: Option<PathBuf>,
    #[command(flatten)]
    input: input::Options,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    job: JobFlags,
}

pub(super) fn run(mut arguments: Arguments) -> Result<(), Failure> {
    let source = arguments.source.take().or_else(|| arguments.moves.take_source());
    let source =
        source.filter(|source| source != "startpos").unwrap_or_else(|| Position::start().fen().into());
    let mut input = Input::open(&source, &arguments.input)?;
    let moves = arguments.moves.lists(arguments.input.language());
    let tasks = iter::from_fn(|| next_task(&mut input, arguments.job.shard, &moves));
    let table = table(&arguments);
    let tally = analyse(tasks, &source, table, &arguments)?;
    let ending = input.finish();
    print_tally(&tally, table, &arguments)?;
    ending
}

/// A file that is resumed keeps its language. A program that reads JSON gets the tally in English, whatever the locale.
fn table(arguments: &Arguments) -> Table {
    let resumed = arguments.job.output().filter(|_| arguments.job.resume).and_then(Table::language_of);
    let language =
        if arguments.json { Language::English } else { resumed.unwrap_or(arguments.language.get()) };
    Table { notation: arguments.notation.unwrap_or(phrases::notation(language).into()), language }
}

/// Items that cannot become a task are reported.
fn next_task(input: &mut Input, shard: Shard, moves: &TaskMoves) -> Option<Task> {
    loop {
        let item = input.next_among(|index| shard.has(index))?;
        match Task::new(&item, moves) {
            Ok(task) => {
                task.doubts.iter().for_each(|doubt| input.doubt(&item, doubt));
                return Some(task);
            }
            Err(TaskError::Played(error)) => input.reject(&item, format_args!("--moves, {error}")),
            Err(TaskError::Candidates(error)) => input.reject(&item, format_args!("--searchmoves, {error}")),
            Err(problem) => input.reject(&item, problem),
        }
    }
}

fn analyse(
    mut tasks: impl Iterator<Item = Task> + Send,
    source: &OsStr,
    table: Table,
    arguments: &Arguments,
) -> Result<Tally, Failure> {
    // A pipe's first result must not wait for its second line, and a file for --resume must get no result
    // that Ctrl-C cut short.
    let may_be_watched = arguments.infinite || source != "-" && arguments.job.output().is_none();
    let first: Vec<Task> = tasks.by_ref().take(if may_be_watched { 2 } else { 0 }).collect();
    if arguments.infinite && first.len() > 1 {
        return Err(Failure::Usage("--infinite takes one position, but the input has more".to_owned()));
    }
    let is_watched = first.len() == 1;

    let default = if arguments.infinite { Limits::default() } else { Limits::time(DEFAULT_TIME) };
    let limits = arguments.search.limits_or(default);
    let jobs = if is_watched { 1 } else { arguments.search.jobs() };
    let mut batch = match &arguments.hash_file {
        Some(path) => arguments.search.shared_batch(jobs, &limits, Some(path))?,
        None => arguments.search.batch(jobs, &limits, 1)?,
    };
    let shard = arguments.job.shard;
    let sources = &[source.to_owned()];
    let bar =
        if is_watched { Bar::hidden() } else { Bar::new("positions", sources, &arguments.input, shard) };
    let recorded = arguments.search.describe(&limits) + &arguments.moves.describe();
    let kept = arguments.job.output().filter(|path| arguments.infinite && BestSoFar::suits(path));
    kept.iter().try_for_each(|path| refuse_input(path, sources))?;
    let kept = kept.map(|path| BestSoFar::create(path, arguments.json, table, &recorded)).transpose()?;
    let mut job = Job::new(vec![match (&kept, arguments.json) {
        (Some(_), true) => Destination::stream("", io::sink(), Json)?,
        (Some(_), false) => Destination::stream("", io::sink(), table)?,
        (None, true) => arguments.job.destination(sources, &bar, Json)?,
        (None, false) => arguments.job.destination(sources, &bar, table)?,
    }]);
    job.progress = &bar;
    // Only a file is resumed.
    job.limits = arguments.job.output().map(|_| recorded);
    if is_watched {
        stop_on_interrupt(&job.control);
        if !arguments.json && io::stdout().is_terminal() {
            live::show_board(&first[0])?;
        }
    }

    let mut tally = Tally::default();
    job.run::<Failure>(
        &mut batch,
        first.into_iter().chain(tasks),
        |engine, task, tracker| {
            let limits = task.limits(&limits);
            let mut view = is_watched.then(|| live::View::open(table, task)).flatten();
            let report = engine.search_with(&task.game, &limits, tracker.control(), |event| {
                view.iter_mut().for_each(|view| view.show(event));
                // A full disk is no reason to end a search of days.
                kept.iter()
                    .filter_map(|file| file.observe(task, event).err())
                    .for_each(|error| warn("--output", error));
            });
            Ok(kept.iter().try_for_each(|file| file.finish(task, &report)).map(|()| report)?)
        },
        // The tally is taken from the results' text, so that it covers earlier runs too.
        |text| tally.add(if arguments.json { Json::says_solved(text) } else { table.says_solved(text) }),
    )?;
    warn_of_tablebase_fault(&mut batch);
    batch.save_hash(arguments.hash_file.as_deref()).map(|()| tally).map_err(Failure::Input)
}

fn print_tally(tally: &Tally, table: Table, arguments: &Arguments) -> io::Result<()> {
    let line = (table.words().tally)(tally.solved, tally.problems) + "\n";
    match tally.problems {
        0 => Ok(()),
        _ if arguments.json => io::stderr().write_all(line.as_bytes()),
        _ => io::stdout().write_all(line.as_bytes()),
    }
}
