//! A position with the moves that led to it.

use std::fmt;

use once_cell::sync::OnceCell;
use thiserror::Error;

use super::{KeyHistory, State};
use crate::board::{Move, Position};

/// A move was offered in a position where it cannot be played.
///
/// ```
/// let mut game = ferz::Game::default();
/// let e4 = game.position().parse_uci("e2e4").unwrap();
/// assert!(game.play(e4).is_ok());
/// assert!(game.play(e4).is_err());
/// ```
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the move is not legal in this position")]
#[non_exhaustive]
pub struct IllegalMove;

/// A game: a starting position and the moves since. It may run on past a draw.
///
/// ```
/// use ferz::{Game, State};
/// let mut game = Game::default();
/// for text in ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2) {
///     game.play(game.position().parse_uci(text).unwrap()).unwrap();
/// }
/// assert_eq!(game.state(), State::Threefold);
/// ```
#[derive(Clone)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    history: KeyHistory,
    /// Whether the current position is dead, once that was asked.
    is_dead: OnceCell<bool>,
}

impl Game {
    /// A game that starts at `start`.
    pub fn new(start: Position) -> Self {
        Self {
            start,
            position: start,
            moves: Vec::new(),
            history: KeyHistory::new(&start),
            is_dead: OnceCell::new(),
        }
    }

    /// The first position.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position = self.position.play(mv).ok_or(IllegalMove)?;
        self.moves.push(mv);
        self.history.push(&self.position);
        self.is_dead.take();
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        self.history.pop();
        self.is_dead.take();
        self.position = self.moves.iter().fold(self.start, |position, &mv| position.after(mv));
        Some(undone)
    }

    /// How often the current position has stood on the board, this time included.
    pub fn occurrences(&self) -> usize {
        self.history.occurrences()
    }

    /// The rules' verdict on the current position.
    pub fn state(&self) -> State {
        match self.plain_state() {
            state @ (State::Checkmate | State::Stalemate | State::InsufficientMaterial) => state,
            _ if *self.is_dead.get_or_init(|| self.position.is_dead()) => State::DeadPosition,
            state => state,
        }
    }

    /// [`Self::state`], with no search for a proof that the position is dead.
    pub(crate) fn plain_state(&self) -> State {
        self.history.state(&self.position)
    }

    pub(crate) fn history(&self) -> &KeyHistory {
        &self.history
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::start())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("start", &self.start).field("moves", &self.moves).finish()
    }
}
