//! The input of a job: a FEN, or a file of positions or of games, with a tally of what had to be skipped.

mod games;
mod unread;

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::marker::PhantomData;
use std::path::Path;

use thiserror::Error;

use crate::board::Position;
use crate::files::{OverwriteError, file_name, refuse_output_into};
use crate::notation::items::{Contents, Item, ItemProblem, ItemReader, Known};
use crate::notation::text::NotText;
use crate::notation::{Epd, Remediable, Remedy};
pub(crate) use games::Games;
pub(crate) use unread::Unread;

/// The name of an input that is a FEN on the command line.
const FEN_ARGUMENT: &str = "FEN";

/// The most positions that are held in memory at once.
const MAX_POSITIONS: usize = 4_000_000;

type Stream = Box<dyn Read + Send>;

/// The program that reads an input. It says what is known of it, and hears of each fault as it is met.
pub(crate) trait Caller {
    type Error: From<InputError>;

    fn format(&self) -> Result<(Contents, Known), Self::Error>;
    /// `problem`, with its remedy in the caller's own terms.
    fn advise(problem: &impl Remediable) -> String;
    /// Something is doubtful, but was read.
    fn warn(place: &str, doubt: impl Display);
    /// An item is skipped.
    fn complain(place: &str, problem: impl Display);
    /// One of several files has failed, in whole or in part.
    fn report(error: InputError);
}

/// Why an input, given by its name, was not read whole.
#[derive(Debug, Error)]
pub(crate) enum InputError {
    #[error(transparent)]
    Overwrite(#[from] OverwriteError),
    #[error("{0}: {1}")]
    Unreadable(String, io::Error),
    #[error("{0}: it holds positions, not games")]
    NoGames(String),
    #[error("{0}: it holds more than the limit of {MAX_POSITIONS} positions")]
    TooMany(String),
    #[error("{name}: skipped {skipped} of {count} {items}")]
    Skipped { name: String, skipped: u64, count: u64, items: &'static str },
    /// The caller has heard all that there is to say.
    #[error("some of the input was faulty")]
    Reported,
}

impl Remediable for InputError {
    fn remedy(&self) -> Option<Remedy> {
        matches!(self, Self::Unreadable(_, error) if NotText::is_cause_of(error))
            .then_some(Remedy::NameEncoding)
    }
}

/// Yields the sound items, and reports the others to the caller.
pub(crate) struct Input<C> {
    name: String,
    reader: ItemReader<Stream>,
    skipped: u64,
    /// Whether a part of some game was faulty, and was kept only as text.
    has_damage: bool,
    /// Whether anything was read by a guess.
    has_guesses: bool,
    unreadable: Option<io::Error>,
    /// Hears why each item was skipped.
    unread: Unread,
    caller: PhantomData<C>,
}

impl<C: Caller> Input<C> {
    /// Opens a file, or standard input for `-`. An argument that names no file may be a FEN.
    pub(crate) fn open(argument: &OsStr, caller: &C) -> Result<Self, C::Error> {
        refuse_output_into(argument).map_err(InputError::from)?;
        let (name, stream) = open_stream(argument)?;
        Ok(Self::new(name, stream, caller.format()?)?)
    }

    fn new(name: String, stream: Stream, (contents, known): (Contents, Known)) -> Result<Self, InputError> {
        let reader = ItemReader::new(stream, contents, known)
            .map_err(|error| InputError::Unreadable(name.clone(), error))?;
        Ok(Self {
            name,
            reader,
            skipped: 0,
            has_damage: false,
            has_guesses: false,
            unreadable: None,
            unread: Unread::default(),
            caller: PhantomData,
        })
    }

    /// The input's name, fit for a message.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn holds_games(&self) -> bool {
        self.reader.holds_games()
    }

    pub(crate) fn items_seen(&self) -> u64 {
        self.reader.items_seen()
    }

    pub(crate) fn has_guesses(&self) -> bool {
        self.has_guesses
    }

    /// Does not wait for the next line before it yields an item that is whole.
    pub(crate) fn answer_each_line(&mut self) {
        self.reader.answer_each_line();
    }

    /// Fails if any item was skipped or damaged.
    pub(crate) fn finish(self) -> Result<(), C::Error> {
        Ok(self.outcome()?)
    }

    fn outcome(self) -> Result<(), InputError> {
        let items = if self.holds_games() { "games" } else { "positions" };
        match (self.unreadable, self.skipped, self.reader.items_seen()) {
            (Some(error), ..) => Err(InputError::Unreadable(self.name, error)),
            (_, _, 0) => {
                if !self.has_guesses {
                    C::warn(&self.name, "it holds no games and no positions");
                }
                Ok(())
            }
            (_, 0, _) if !self.has_damage => Ok(()),
            (_, 0, _) | (_, _, 1) => Err(InputError::Reported),
            (_, skipped, count) => Err(InputError::Skipped { name: self.name, skipped, count, items }),
        }
    }

    /// The next sound item whose index is `wanted`. Faults in the others go unreported.
    pub(crate) fn next_among(&mut self, wanted: impl Fn(u64) -> bool) -> Option<Item> {
        loop {
            let item = self.reader.next_among(&wanted);
            for warning in self.reader.warnings() {
                C::warn(&self.name, C::advise(warning));
                self.has_guesses |= warning.is_guess();
                self.has_damage |= warning.is_damage();
            }
            match item? {
                Ok(item) => return Some(item),
                Err(ItemProblem::Unreadable(error)) => {
                    self.unread.add(&self.name, format!("{}: {error}", self.name));
                    self.unreadable = Some(error);
                }
                Err(problem) => {
                    self.skipped += 1;
                    self.unread.add(&self.name, format!("{}: {problem}", self.name));
                    C::complain(&self.name, C::advise(&problem));
                }
            }
            if self.unreadable.is_some() {
                return None;
            }
        }
    }

    /// Where each item ends. Fails if any was skipped.
    pub(crate) fn final_positions(mut self) -> Result<Vec<Position>, C::Error> {
        let mut positions = Vec::new();
        while let Some(item) = self.next() {
            if positions.len() == MAX_POSITIONS {
                return Err(InputError::TooMany(self.name).into());
            }
            match item.record.to_game() {
                Ok(game) => positions.push(*game.position()),
                Err(error) => self.reject(&item, error),
            }
        }
        self.finish().map(|()| positions)
    }

    /// Counts the items in silence.
    pub(crate) fn count_items(mut self) -> u64 {
        self.reader.next_among(|_| false);
        self.reader.items_seen()
    }

    /// Reports an item that was read but cannot be used.
    pub(crate) fn reject(&mut self, item: &Item, problem: impl Display) {
        self.skipped += 1;
        C::complain(&self.place(item), problem);
    }

    /// Warns of an item that was read.
    pub(crate) fn doubt(&self, item: &Item, doubt: &impl Remediable) {
        C::warn(&self.place(item), C::advise(doubt));
    }

    fn place(&self, item: &Item) -> String {
        match self.holds_games() {
            _ if self.name == FEN_ARGUMENT => item.record.start().fen(),
            true => format!("{}: line {}, game {}", self.name, item.line, item.index),
            false => format!("{}: line {}", self.name, item.line),
        }
    }
}

impl<C: Caller> Iterator for Input<C> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.next_among(|_| true)
    }
}

/// The input's name, and its bytes.
fn open_stream(argument: &OsStr) -> Result<(String, Stream), InputError> {
    if argument == "-" {
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    }
    let (name, text) = (file_name(Path::new(argument)), argument.to_string_lossy());
    match File::open(argument) {
        Ok(file) => Ok((name, Box::new(file))),
        Err(_) if is_fen(&text) => {
            Ok((FEN_ARGUMENT.to_owned(), Box::new(io::Cursor::new(text.into_owned()))))
        }
        Err(error) => Err(InputError::Unreadable(name, error)),
    }
}

/// Whether an argument that names no file is a FEN, rather than a mistyped path.
fn is_fen(argument: &str) -> bool {
    let board = argument.split_whitespace().next().unwrap_or_default();
    let is_board = board.chars().all(|sign| "/12345678pnbrqkPNBRQK".contains(sign));
    let has_turn = argument.split_whitespace().any(|field| field == "w" || field == "b");
    Epd::is_meant(argument) && (is_board || has_turn && !board.contains('.'))
}
