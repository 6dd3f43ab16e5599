//! One run on a tree's PGN file, which at every moment holds a whole tree.

use std::fmt::Display;
use std::path::Path;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::notes::ROOT;
use super::{Exploration, Plan};
use crate::analysis::Batch;
use crate::files::{self, HeldFile, file_name};
use crate::notation::pgn::Record;
use crate::notation::{Language, Notation};
use crate::rules::{Game, GameResult};
use crate::search::Control;
use crate::web::tree_page;

/// The longest that a result stays unsaved, unless saving itself is slow.
const LONGEST_INTERVAL: Duration = Duration::from_secs(30);

/// A file's name, and what is wrong with it.
#[derive(Debug, Error)]
#[error("{0}")]
pub(crate) struct TreeFileError(String);

pub(crate) struct Files<'a> {
    pub(crate) source: &'a Path,
    /// Where the tree is kept, if not in its source.
    pub(crate) output: Option<&'a Path>,
    pub(crate) page: Option<&'a Path>,
    /// That of the page.
    pub(crate) language: Language,
    pub(crate) book: Option<&'a Path>,
    pub(crate) hash: Option<&'a Path>,
}

pub(crate) struct Sitting<'a> {
    files: Files<'a>,
    file: TreeFile<'a>,
    exploration: Exploration,
}

struct TreeFile<'a> {
    path: &'a Path,
    file: HeldFile,
    opened: Instant,
    due: Instant,
    /// The searches that the file has the results of.
    saved_searches: u64,
}

impl<'a> Sitting<'a> {
    /// Takes the games that `read` finds in the source, and holds the file that they are to be kept in.
    /// A `root` starts a new tree; in a source that has games, it must be theirs.
    pub(crate) fn open<E: From<TreeFileError>>(
        files: Files<'a>,
        root: Option<&Game>,
        read: impl FnOnce() -> Result<Vec<Record>, E>,
    ) -> Result<Self, E> {
        let (source, path) = (files.source, files.output.unwrap_or(files.source));
        let targets = [Some(path), files.page, files.book, files.hash];
        files::check_targets(&targets).map_err(|(path, error)| error_of(path, error))?;
        let file = HeldFile::open(path).map_err(|error| error_of(path, error))?;
        if files.output.is_some() && !file.is_empty() {
            Err(error_of(path, "it is not empty; explore that file to go on, or remove it"))?;
        }
        let is_new = root.is_some() && !source.metadata().is_ok_and(|file| file.len() > 0);
        let games = if is_new { Vec::from_iter(root.map(new_game)) } else { read()? };
        let exploration = Exploration::new(games).map_err(|error| error_of(source, error))?;
        let roots = exploration.roots.iter().map(|&root| exploration.tree.graph.nodes[root].position.key());
        if root.is_some_and(|wanted| !roots.eq([wanted.position().key()])) {
            Err(error_of(source, "it holds another tree; leave out --fen and --moves, or name a new file"))?;
        } else if exploration.roots.is_empty() {
            Err(error_of(source, "there is nothing to explore; --fen or --moves starts a tree"))?;
        }
        let now = Instant::now();
        Ok(Self {
            files,
            file: TreeFile { path, file, opened: now, due: now, saved_searches: 0 },
            exploration,
        })
    }

    /// Carries out `plan` until it is done or `control` is stopped, and writes all the files.
    pub(crate) fn run(
        self,
        batch: &mut Batch,
        plan: &Plan,
        control: &Control,
        show_status: impl Fn(String),
    ) -> Result<Exploration, TreeFileError> {
        let Self { files, mut file, mut exploration } = self;
        let outcome = exploration.run(batch, plan, control, |exploration| {
            show_status(exploration.status());
            file.save_if_due(exploration)
        });
        // Whatever has failed, the table holds work that is worth keeping.
        outcome
            .and_then(|()| file.save(&exploration))
            .and(batch.save_hash(files.hash).map_err(TreeFileError))?;
        let write =
            |path, contents: &[u8]| files::replace(path, contents).map_err(|error| error_of(path, error));
        files.book.map_or(Ok(()), |path| write(path, &exploration.to_book(plan.repertoire)))?;
        let page = || tree_page(&exploration.games(), files.language);
        files.page.map_or(Ok(()), |path| write(path, page().as_bytes()))?;
        Ok(exploration)
    }
}

impl TreeFile<'_> {
    /// Saves so often that a kill loses a tenth of a short run at most, and so seldom that saving takes a
    /// twentieth of the time at most.
    fn save_if_due(&mut self, exploration: &Exploration) -> Result<(), TreeFileError> {
        let (started, is_news) = (Instant::now(), exploration.tally.searches > self.saved_searches);
        if started >= self.due && (is_news || self.file.is_empty()) {
            self.save(exploration)?;
            let interval = (self.opened.elapsed() / 10).min(LONGEST_INTERVAL).max(started.elapsed() * 20);
            self.due = started + interval;
        }
        Ok(())
    }

    fn save(&mut self, exploration: &Exploration) -> Result<(), TreeFileError> {
        let text = |game: &Record| game.to_text(Notation::San).expect("the tree's moves are legal");
        let text: String = exploration.games().iter().map(text).collect();
        self.saved_searches = exploration.tally.searches;
        self.file.replace(text.as_bytes()).map_err(|error| error_of(self.path, error))
    }
}

fn new_game(root: &Game) -> Record {
    let mut record = Record::from(root);
    record.set_result(GameResult::Undecided);
    if !root.moves().is_empty() {
        record.main_line.push_comment(ROOT.to_owned());
    }
    record
}

fn error_of(path: &Path, cause: impl Display) -> TreeFileError {
    TreeFileError(format!("{}: {cause}", file_name(path)))
}
