//! `ferz explore`: a tree of variations that is scored, and grows, in its own file.

use std::io::{self, Write};
use std::path::PathBuf;

use super::input::{self, Input};
use super::search_flags::{SearchFlags, warn_of_tablebase_fault};
use super::signals::stop_on_interrupt;
use super::{
    Failure,
    language::LanguageFlag,
    messages::{advised, warn},
    notation_flag::one_of,
};
use crate::board::Color;
use crate::engine::Book;
use crate::explore::{Files, Plan, Sitting};
use crate::files::{may_write, refuse_input};
use crate::notation::{move_list::TypedMoves, pgn::Record};
use crate::rules::Game;
use crate::search::{Control, Limits};
use crate::web::is_ferz_page;

#[derive(clap::Args)]
#[command(after_help = "With no --depth, --nodes or --time, each position gets 1,000,000 nodes.")]
pub(super) struct Arguments {
    /// The PGN that holds the tree; it is rewritten
    file: PathBuf,
    /// Start a new file from this position
    #[arg(long)]
    fen: Option<String>,
    /// Start a new file with these moves, and grow from the last: "1. e4 c5 2. Nf3"
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
    /// Add this many positions; with no number, go on until Ctrl-C
    #[arg(long, value_name = "N")]
    grow: Option<Option<u64>>,
    /// Make a repertoire: one move for this side, every sound one for the other
    #[arg(long = "for", value_parser = one_of(vec![("white".into(), Color::White), ("black".into(), Color::Black)]))]
    side: Option<Color>,
    /// Keep the tree in this new file, and leave FILE alone
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Also write a page on which to step through the tree
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
    /// Also write the tree as a Polyglot book
    #[arg(long, value_name = "PATH")]
    book: Option<PathBuf>,
    /// Load the hash table from this file if it exists, and save it there at the end
    #[arg(long, value_name = "PATH")]
    hash_file: Option<PathBuf>,
    #[command(flatten)]
    input: input::Options,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    search: SearchFlags,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { file, output, html, book, hash_file, search, .. } = arguments;
    let [output, page, book, hash] = [output, html, book, hash_file].map(Option::as_deref);
    output.iter().try_for_each(|path| refuse_input(path, &[file]))?;
    page.iter().try_for_each(|path| may_write(path, &[file], is_ferz_page))?;
    book.iter().try_for_each(|path| may_write(path, &[file], |old| Book::is_own(old, Vec::new)))?;
    let limits = search.limits_or(Limits::nodes(1_000_000));
    let mut batch = search.shared_batch(search.jobs(), &limits, hash)?;
    let files = Files { source: file, output, page, language: arguments.language.get(), book, hash };
    let sitting = Sitting::open(files, root(arguments)?.as_ref(), || read(arguments))?;

    let growth = arguments.grow.map_or(0, |positions| positions.unwrap_or(u64::MAX));
    let plan = Plan { limits, growth, repertoire: arguments.side };
    let (control, spinner) = (Control::new(), indicatif::ProgressBar::new_spinner());
    stop_on_interrupt(&control);
    let tree = sitting.run(&mut batch, &plan, &control, move |status| spinner.set_message(status))?;
    warn_of_tablebase_fault(&mut batch);
    Ok(io::stdout().write_all(tree.summary(search.multipv.max(3)).as_bytes())?)
}

fn root(Arguments { fen, moves, input, .. }: &Arguments) -> Result<Option<Game>, Failure> {
    let mut game =
        Game::new(input::read_fen(fen.as_deref().filter(|&fen| fen != "startpos"), input.variant)?);
    let doubt = TypedMoves(moves.join(" ")).play(&mut game, input.language());
    doubt
        .map_err(|error| Failure::Input(format!("--moves, {error}")))?
        .inspect(|doubt| warn("--moves", advised(doubt)));
    Ok((fen.is_some() || !moves.is_empty()).then_some(game))
}

fn read(Arguments { file, output, input, .. }: &Arguments) -> Result<Vec<Record>, Failure> {
    let mut input = Input::open(file.as_os_str(), input)?;
    if output.is_none() && !input.holds_games() {
        return Err(Failure::of_file(file, "it holds positions, not games; add --output"));
    }
    let games = input.by_ref().map(|item| item.record).collect();
    let _ = input.has_doubts();
    input.finish().map_err(Failure::report).map_err(|_| Failure::of_file(file, "it is left as it is"))?;
    Ok(games)
}
