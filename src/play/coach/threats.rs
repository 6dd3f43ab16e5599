//! What the opponent would do if the side to move passed.

use super::gain::gain;
use super::purpose::{passed, purposes, winning_captures};
use super::{Coach, Paragraph, proven};
use crate::board::{Move, Position, Role};
use crate::phrases::Advice;
use crate::rules::Game;
use crate::search::Score;
use crate::tactics::Explanation;

/// A threat is short, so it gets this many times fewer nodes than a verdict.
const ECONOMY: u64 = 4;
const MOST_THREATS: usize = 3;

impl Coach {
    /// The mate or the material that is threatened against the side to move, or else the opponent's next
    /// move.
    pub(in crate::play) fn threats(&mut self, position: &Position) -> Vec<Paragraph> {
        let Some(free) = passed(position).map(Game::new) else { return vec![check(position)] };
        let side = !position.turn();
        let Some((line, score)) = self.quick_line(&free, Vec::new()) else {
            return vec![vec![Advice::NoThreat(side)]];
        };
        let mut threats = Vec::from_iter(gain(&free, &line, score));
        // The best line shows one threat, and other men may hang as well.
        for capture in winning_captures(free.position()) {
            let is_told = |threat: &Explanation| threat.moves[0].to() == capture.to();
            if threats.len() < MOST_THREATS && !threats.iter().any(is_told) {
                let found = self.quick_line(&free, vec![capture]);
                threats.extend(found.and_then(|(line, score)| gain(&free, &line, score)));
            }
        }
        if threats.is_empty() {
            let next = Advice::WouldPlay(*free.position(), line[0], purposes(&free, line[0]));
            return vec![vec![Advice::NoThreat(side), next]];
        }
        let paragraph = |(index, line)| proven(|line| Advice::Threatens { line, is_first: index == 0 }, line);
        threats.into_iter().enumerate().map(paragraph).collect()
    }

    /// The best line of the side that is not to move, if it mates or wins material.
    pub(super) fn main_threat(&mut self, position: &Position) -> Option<Explanation> {
        let free = Game::new(passed(position)?);
        let (line, score) = self.quick_line(&free, Vec::new())?;
        gain(&free, &line, score)
    }

    fn quick_line(&mut self, game: &Game, moves: Vec<Move>) -> Option<(Vec<Move>, Score)> {
        self.best_line(game, moves, self.nodes.div_ceil(ECONOMY))
    }
}

/// Nobody passes in check. The checking men may attack other pieces too.
fn check(position: &Position) -> Paragraph {
    let us = position.turn();
    let reach = |from| position.piece_at(from).map(|piece| piece.attacks(from, position.occupied()));
    let attacked =
        position.checkers().into_iter().filter_map(reach).flat_map(|squares| squares & position.side(us));
    let pieces = attacked.map(|square| position.man(square));
    let others: Vec<_> = pieces.filter(|man| !matches!(man.role, Role::Pawn | Role::King)).collect();
    let checkers = position.checkers().into_iter().map(|square| position.man(square)).collect();
    [Advice::InCheck(checkers)]
        .into_iter()
        .chain((!others.is_empty()).then_some(Advice::AlsoAttacked(others)))
        .collect()
}
