//! A file of the user's games that Ferz writes into. Each time, it first proves that nothing is lost: every
//! word that is not Ferz's own must be in the new text too, as many times.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use thiserror::Error;

use super::HeldFile;
use crate::notation::excerpt;
use crate::notation::letters::is_blank;
use crate::notation::pgn::wording::{self, Said};

/// Sets a move apart from a word of prose, which holds no space.
const MOVE: &str = "the move ";

/// What a command may change in a game.
#[derive(Clone, Copy)]
pub(crate) struct Own {
    /// By its name and value.
    pub(crate) is_tag: fn(&str, &str) -> bool,
    /// What is left of a comment without the command's own remarks.
    pub(crate) users_part: fn(&str) -> Cow<'_, str>,
}

/// Why a file cannot be rewritten.
#[derive(Debug, Error)]
pub(crate) enum Loss {
    #[error("it is not UTF-8, and a wrong reading would spoil its text")]
    Encoding,
    #[error("rewriting it as standard PGN would lose '{0}'")]
    Word(String),
}

#[derive(Debug, Error)]
pub(crate) enum RewriteError {
    #[error(transparent)]
    System(#[from] io::Error),
    #[error(transparent)]
    Loss(#[from] Loss),
}

pub(crate) struct GameFile {
    file: HeldFile,
    /// The user's words in the file as it was taken.
    words: Words,
}

/// For each word, how many others came first, and how often it occurs.
#[derive(Clone, Default)]
struct Words(HashMap<Box<str>, (usize, u64)>);

impl GameFile {
    pub(crate) fn new(file: HeldFile, own: Own) -> Result<Self, RewriteError> {
        let mut words = Words::default();
        let listener = |said: Said| match said {
            Said::Tag { name, value } if (own.is_tag)(name, value) || is_start_tag(name) => {}
            Said::Prose(text) => each_word(Said::Prose(&(own.users_part)(text)), |word| words.add(word)),
            _ => each_word(said, |word| words.add(word)),
        };
        match (!file.is_empty()).then(|| wording::listen(file.reader()?, listener)) {
            Some(Err(error)) if error.kind() == io::ErrorKind::InvalidData => Err(Loss::Encoding.into()),
            Some(Err(error)) => Err(error.into()),
            _ => Ok(Self { file, words }),
        }
    }

    /// From now on, moves and their marks may go, or become the words of a comment.
    pub(crate) fn allowing_take_backs(mut self) -> Self {
        self.words.0.retain(|word, _| !word.starts_with(MOVE) && !word.starts_with('$'));
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_empty(&self) -> bool {
        self.file.is_empty()
    }

    /// Finds out before a long run, not after it, whether `games` could take the file's place.
    #[cfg(feature = "cli")]
    pub(crate) fn check(&self, games: impl Iterator<Item = String>) -> Result<(), RewriteError> {
        self.file.check_replaceable()?;
        self.words.write_all_of_them(games, &mut io::sink())
    }

    /// Replaces the file with the texts of `games`, or else leaves it as it is.
    pub(crate) fn replace(&mut self, games: impl Iterator<Item = String>) -> Result<(), RewriteError> {
        self.file.replace_with(|out| self.words.write_all_of_them(games, out))
    }
}

impl Words {
    fn add(&mut self, word: &str) {
        match self.0.get_mut(word) {
            Some((_, count)) => *count += 1,
            None => drop(self.0.insert(word.into(), (self.0.len(), 1))),
        }
    }

    /// Writes `games`, and fails at the end if they lack any of the words.
    fn write_all_of_them(
        &self,
        games: impl Iterator<Item = String>,
        out: &mut dyn Write,
    ) -> Result<(), RewriteError> {
        let mut missing = self.0.clone();
        for text in games {
            out.write_all(text.as_bytes())?;
            let mut tick_off = |word: &str| {
                missing.get_mut(word).into_iter().for_each(|(_, count)| *count = count.saturating_sub(1))
            };
            wording::listen(text.as_bytes(), |said| each_word(said, &mut tick_off))?;
        }
        let lost =
            missing.into_iter().filter(|&(_, (_, count))| count > 0).min_by_key(|&(_, (order, _))| order);
        lost.map_or(Ok(()), |(word, _)| Err(Loss::Word(excerpt(&word)).into()))
    }
}

/// The writer makes these from the position that they were read as.
fn is_start_tag(name: &str) -> bool {
    name.eq_ignore_ascii_case("FEN") || name.eq_ignore_ascii_case("SetUp")
}

fn each_word(said: Said, mut take: impl FnMut(&str)) {
    match said {
        Said::Tag { name, value } => take(&format!("[{} \"{value}\"]", name.to_lowercase())),
        Said::Prose(text) => text.split(is_blank).filter(|word| !word.is_empty()).for_each(take),
        Said::Move(part) => take(&[MOVE, part].concat()),
        // A sign may become the NAG of either side, and these come in pairs.
        Said::Nag(nag) => take(&format!("${}", if (22..140).contains(&nag) { nag & !1 } else { nag })),
    }
}
