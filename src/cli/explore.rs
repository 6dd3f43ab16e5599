//! `ferz explore`: a tree of variations that is scored, and grows, in its own file.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::input::{self, Input};
use super::language::LanguageFlag;
use super::messages::{advised, warn};
use super::search_flags::{SearchFlags, warn_of_tablebase_fault};
use super::signals::stop_on_interrupt;
use super::{Failure, notation_flag::one_of};
use crate::board::Color;
use crate::engine::{Engine, book};
use crate::explore::{Exploration, Plan, TreeFile};
use crate::files::{HeldFile, Output, RewriteError, check_targets, refuse_input};
use crate::notation::typed_moves::TypedMoves;
use crate::rules::Game;
use crate::search::{Control, Limits};
use crate::web::{is_ferz_page, tree_page};

const USUAL_ELO: u32 = 1500;
/// A browser would hardly open a page with more.
const MAX_PAGE_MOVES: usize = 200_000;
/// The most games that `--games` takes, as their openings are held in memory.
const MAX_OWN_GAMES: usize = 200_000;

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
    /// Add this many moves; with no number, go on until Ctrl-C
    #[arg(long, value_name = "N")]
    grow: Option<Option<u64>>,
    /// Make a repertoire: one move for this side, and the replies that people play most
    #[arg(long = "for", value_parser = one_of(vec![("white".into(), Color::White), ("black".into(), Color::Black)]))]
    side: Option<Color>,
    /// The rating of the repertoire's opponents, or max for every sound reply [default: 1500]
    #[arg(long, value_name = "N", requires = "side", value_parser = parse_opponents)]
    elo: Option<Opponents>,
    /// Your own games, whose opponents' replies the repertoire meets first
    #[arg(long, value_name = "FILE", requires = "side")]
    games: Option<OsString>,
    /// Keep the tree in this new file, and leave FILE alone
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Write one JSON object for each root, instead of the table
    #[arg(long)]
    json: bool,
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

#[derive(Clone, Copy)]
enum Opponents {
    Rated(u32),
    Flawless,
}

fn parse_opponents(text: &str) -> Result<Opponents, String> {
    match text.parse() {
        Ok(elo) if Engine::ELOS.contains(&elo) => Ok(Opponents::Rated(elo)),
        _ if text == "max" => Ok(Opponents::Flawless),
        _ => Err(format!("give a rating from {} to {}, or max", Engine::ELOS.start(), Engine::ELOS.end())),
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { file, output, html, book, hash_file, search, side, .. } = arguments;
    let [output, page, book, hash] = [output, html, book, hash_file].map(Option::as_deref);
    let path = output.unwrap_or(file);
    let inputs: Vec<OsString> = arguments.games.iter().cloned().chain([file.into()]).collect();
    [output, page, book].into_iter().flatten().try_for_each(|path| refuse_input(path, &inputs))?;
    check_targets(&[Some(path), page, book, hash]).map_err(|(path, error)| Failure::of_file(path, error))?;
    let limits = search.limits_or(Limits::nodes(1_000_000));
    let mut batch = search.shared_batch(search.jobs(), &limits, hash)?;

    let (mut tree, mut tree_file) = open(arguments, path)?;
    let growth = arguments.grow.map_or(0, |moves| moves.unwrap_or(u64::MAX));
    let plan = Plan { limits, growth, repertoire: *side };
    let own_games = expect_opponents(arguments, &mut tree)?;
    page.map_or(Ok(()), |path| check_page_size(path, &tree))?;
    let page_file = page.map(|path| Output::claim(path, &inputs, is_ferz_page)).transpose()?;
    let is_own_book = |old: &[u8]| book::is_own(old, || tree.to_book(*side));
    let book_file = book.map(|path| Output::claim(path, &inputs, is_own_book)).transpose()?;

    let (control, spinner) = (Control::new(), indicatif::ProgressBar::new_spinner());
    stop_on_interrupt(&control);
    let outcome = tree.run(&mut batch, &plan, &control, |tree| {
        spinner.set_message(tree.status());
        tree_file.save_if_due(tree)
    });
    drop(spinner);
    // Whatever has failed, the table holds work that is worth keeping.
    let saved = outcome.and_then(|()| tree_file.save(&tree)).map_err(|error| not_rewritten(path, error));
    saved.and(batch.save_hash(hash).map_err(Failure::Input))?;
    book_file.map_or(Ok(()), |file| file.write(tree.to_book(*side)))?;
    if let Some((path, file)) = page.zip(page_file) {
        check_page_size(path, &tree)?;
        file.write(tree_page(&tree.games(), plan.repertoire, arguments.language.get()))?;
    }
    warn_of_tablebase_fault(&mut batch);
    let summary = tree.summary(search.multipv.max(3), *side);
    io::stdout().write_all(if arguments.json { summary.to_json() } else { summary.to_text() }.as_bytes())?;
    own_games.map_or(Ok(()), Input::finish)
}

/// The tree, and the file at `path` that it is to be kept in.
fn open(arguments: &Arguments, path: &Path) -> Result<(Exploration, TreeFile), Failure> {
    let (source, root) = (&arguments.file, root(arguments)?);
    TreeFile::check_size(source).map_err(|error| Failure::of_file(source, error))?;
    let held = HeldFile::open(path).map_err(|error| Failure::of_file(path, error))?;
    if arguments.output.is_some() && !held.is_empty() {
        return Err(Failure::of_file(path, "it is not empty; explore that file to go on, or remove it"));
    }
    let tree = match &root {
        Some(root) if !source.metadata().is_ok_and(|file| file.len() > 0) => {
            Exploration::starting_with(root).map_err(|error| Failure::of_file(source, error))?
        }
        _ => read(arguments)?,
    };
    let roots = tree.root_keys();
    if root.is_some_and(|wanted| roots != [wanted.position().key()]) {
        return Err(Failure::of_file(
            source,
            "it holds another tree; leave out --fen and --moves, or name a new file",
        ));
    } else if roots.is_empty() {
        return Err(Failure::of_file(source, "there is nothing to explore; --fen or --moves starts a tree"));
    }
    let file = TreeFile::new(held, &tree).map_err(|error| not_rewritten(path, error))?;
    Ok((tree, file))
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

fn read(Arguments { file, output, input, .. }: &Arguments) -> Result<Exploration, Failure> {
    let mut input = Input::open(file.as_os_str(), input)?;
    if output.is_none() && !input.holds_games() {
        return Err(left_alone(file, "it holds positions, not games"));
    }
    let tree = Exploration::new(input.by_ref().map(|item| item.record));
    let (tree, has_guesses) = (tree.map_err(|error| Failure::of_file(file, error))?, input.has_guesses());
    input.finish().map_err(Failure::report).map_err(|_| Failure::of_file(file, "it is left as it is"))?;
    if output.is_none() && has_guesses {
        return Err(left_alone(file, "rewriting it would make that reading final"));
    }
    Ok(tree)
}

/// Returns the input of `--games`, whose faults count at the end.
fn expect_opponents(arguments: &Arguments, tree: &mut Exploration) -> Result<Option<Input>, Failure> {
    match (arguments.elo.unwrap_or(Opponents::Rated(USUAL_ELO)), arguments.games.as_ref().zip(arguments.side))
    {
        (Opponents::Flawless, None) => {}
        (Opponents::Flawless, Some(_)) => {
            return Err(Failure::Usage("--games needs a rating, not --elo max".into()));
        }
        (Opponents::Rated(elo), None) => tree.expect_rating(elo),
        (Opponents::Rated(elo), Some((file, owner))) => {
            let mut input = Input::open(file, &arguments.input)?;
            if !input.holds_games() {
                return Err(Failure::of_file(file.as_ref(), "it holds positions, not games"));
            }
            tree.expect_games(elo, owner, input.by_ref().take(MAX_OWN_GAMES).map(|item| item.record));
            if input.next().is_some() {
                return Err(Failure::of_file(
                    file.as_ref(),
                    format!("it holds more than the limit of {MAX_OWN_GAMES} games"),
                ));
            }
            return Ok(Some(input));
        }
    }
    Ok(None)
}

fn check_page_size(path: &Path, tree: &Exploration) -> Result<(), Failure> {
    let refusal =
        || Failure::of_file(path, format!("the tree passes a page's limit of {MAX_PAGE_MOVES} moves"));
    (tree.moves() <= MAX_PAGE_MOVES).then_some(()).ok_or_else(refusal)
}

fn not_rewritten(path: &Path, error: RewriteError) -> Failure {
    match error {
        RewriteError::Loss(loss) => left_alone(path, loss),
        RewriteError::System(error) => Failure::of_file(path, error),
    }
}

fn left_alone(path: &Path, reason: impl Display) -> Failure {
    Failure::of_file(path, format!("{reason}. It is left as it is; --output names a new file for the tree"))
}
