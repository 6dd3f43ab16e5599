//! Any point of a main line as a game, at a cost that does not grow with the line.

use crate::board::{Move, Position};
use crate::notation::pgn::Record;
use crate::rules::{Game, IllegalMove};

/// After this many plies with no capture or pawn move, the game is drawn whatever has been repeated.
const LONGEST_MEMORY: usize = 150;

pub(crate) struct Replay {
    /// One more than there are moves.
    positions: Vec<Position>,
    /// `None` is a null move.
    moves: Vec<Option<Move>>,
}

impl Replay {
    pub(crate) fn of(record: &Record) -> Result<Self, IllegalMove> {
        let mut positions = vec![*record.start()];
        for ply in &record.main_line.plies {
            positions.push(ply.play(&positions[positions.len() - 1]).ok_or(IllegalMove)?);
        }
        Ok(Self { positions, moves: record.main_line.plies.iter().map(|ply| ply.mv).collect() })
    }

    /// The game after `plies`, with the last move and all positions that can recur. A game cannot hold a
    /// null move, so it starts after any.
    pub(crate) fn game_at(&self, plies: usize) -> Game {
        let memory = (self.positions[plies].halfmove_clock() as usize).clamp(1, LONGEST_MEMORY);
        let recent = self.moves[..plies].iter().rev().take(memory).take_while(|mv| mv.is_some());
        let first = plies - recent.count();
        let mut game = Game::new(self.positions[first]);
        for &mv in self.moves[first..plies].iter().flatten() {
            game.play(mv).expect("it has been played before");
        }
        game
    }
}
