//! Reading a list of moves, as in a flag or an EPD operation.

use thiserror::Error;

use super::letters::is_blank;
use super::settle::{self, LanguageDoubt, Readings};
use super::{BadMove, Language, MoveText, excerpt, marks, without_move_number};
use crate::board::{Color, Move, Position};
use crate::rules::Game;

/// Moves as people type them in a row: `1. e4 e5, Nf3`.
pub(crate) struct TypedMoves(pub(crate) String);

/// A word of a list that is no legal move.
#[derive(Debug, Error)]
#[error("move {number} ({side}), '{written}': {cause}")]
pub(crate) struct ListError {
    index: usize,
    number: u32,
    side: Color,
    pub(crate) written: String,
    pub(crate) cause: BadMove,
}

impl TypedMoves {
    /// The moves, without their numbers and without signs that stand apart, as in `Ra8 +`.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.0.split(|sign: char| is_blank(sign) || sign == ',').map(without_move_number);
        words.filter(|&word| word != "-" && (word == "x" || marks::read(word).is_none()))
    }

    /// Plays the moves one after another, in `language` or else in the one that they settle.
    pub(crate) fn play(
        &self,
        game: &mut Game,
        language: Option<Language>,
    ) -> Result<Option<LanguageDoubt>, ListError> {
        let (moves, doubt) = List { moves: self, start: game.position(), is_line: true }.read(language)?;
        moves.into_iter().for_each(|mv| game.play(mv).expect("the move was read in this position"));
        Ok(doubt)
    }

    /// Reads the moves as choices in one position.
    pub(crate) fn choices(
        &self,
        position: &Position,
        language: Option<Language>,
    ) -> Result<(Vec<Move>, Option<LanguageDoubt>), ListError> {
        List { moves: self, start: position, is_line: false }.read(language)
    }
}

struct List<'a> {
    moves: &'a TypedMoves,
    start: &'a Position,
    is_line: bool,
}

impl List<'_> {
    fn read(&self, language: Option<Language>) -> Result<(Vec<Move>, Option<LanguageDoubt>), ListError> {
        if let Some(language) = language {
            return Ok((self.read_in(language)?, None));
        }
        let parsed: Vec<_> =
            self.moves.words().filter_map(|word| Some((MoveText::parse(word)?.0, word))).collect();
        let candidates = settle::candidates(parsed.iter().map(|(written, word)| (written, *word)), None);
        match self.settle(&candidates, None) {
            Ok(settled) => Ok((settled.reading, settled.doubt)),
            // A list may be pieced together from several sources.
            Err(error) => {
                let mixed =
                    self.read_each(|position, word| position.parse_move(word).map_err(|error| error.0));
                mixed
                    .map(|moves| (moves, None))
                    .map_err(|later| if later.index > error.index { later } else { error })
            }
        }
    }

    fn read_each(
        &self,
        read: impl Fn(&Position, &str) -> Result<Move, BadMove>,
    ) -> Result<Vec<Move>, ListError> {
        let mut position = *self.start;
        let read_word = |(index, word)| {
            let (number, side) = (position.move_number(), position.turn());
            let mv = read(&position, word).map_err(|cause| ListError {
                index,
                number,
                side,
                written: excerpt(word),
                cause,
            })?;
            if self.is_line {
                position = position.after(mv);
            }
            Ok(mv)
        };
        self.moves.words().enumerate().map(read_word).collect()
    }
}

impl Readings for List<'_> {
    type Reading = Vec<Move>;
    type Error = ListError;

    fn read_in(&self, language: Language) -> Result<Vec<Move>, ListError> {
        self.read_each(|position, word| position.parse_move_in(word, language).map_err(|error| error.0))
    }

    fn agree(one: &Vec<Move>, other: &Vec<Move>) -> bool {
        one == other
    }

    fn reach(error: &ListError) -> usize {
        error.index
    }
}
