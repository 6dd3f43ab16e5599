//! Which of the engine's lines the coach may call a win of something.
//!
//! A review explains only moves that a score has condemned. The coach looks at any line, and a long one often
//! sheds material that nobody forced.

use super::last_move;
use super::purpose::winning_captures;
use crate::board::{Move, Position};
use crate::notation::move_list::steps;
use crate::review::is_recapture;
use crate::rules::Game;
use crate::search::Score;
use crate::tactics::{Evidence, Explanation, Gain, Payoff};

/// A move, the reply, and the capture that it has prepared.
const SHORT_PLIES: usize = 3;
/// A line that goes on longer needs a tactic within this many plies, or only checks and captures.
const TACTIC_PLIES: usize = 5;

/// `line` explained, if it mates or plainly wins material for the side to move, whose `score` it has.
pub(super) fn gain(game: &Game, line: &[Move], score: Score) -> Option<Explanation> {
    // What is given to a side that is being mated is a sacrifice.
    if matches!(score, Score::Mate(..=0)) {
        return None;
    }
    let baseline = baseline(game, *line.first()?);
    let explain = |moves, score| {
        let evidence = Evidence { position: game.position(), moves, score, baseline: &baseline };
        evidence.explain(evidence.material_won().map(|(plies, _)| plies))
    };
    let whole = explain(line, score);
    match whole.payoff? {
        Payoff::Mate(_) => Some(whole),
        Payoff::Material(_) if is_forcing(&whole) => Some(whole),
        // The first capture stands, whatever becomes of the rest.
        Payoff::Material(_) => Some(explain(&line[..2], Score::Centipawns(0)))
            .filter(|start| matches!(start.payoff, Some(Payoff::Material(_)))),
        Payoff::Stalemate | Payoff::Draw => None,
    }
}

/// Whether `line` wins material at all, plainly or not.
pub(super) fn wins_material(game: &Game, line: &[Move]) -> bool {
    line.first().is_some_and(|&first| {
        let (position, baseline) = (game.position(), &baseline(game, first));
        Evidence { position, moves: line, score: Score::Centipawns(0), baseline }.material_won().is_some()
    })
}

/// Whether a line that wins material leaves the defender little say.
pub(super) fn is_forcing(line: &Explanation) -> bool {
    let mut own_moves = steps(&line.position, &line.moves).step_by(2);
    let is_violent = own_moves.all(|(position, mv)| mv.is_noisy() || position.after(mv).in_check());
    let has_tactic = line.main_tactic().is_some_and(|tactic| tactic.ply < TACTIC_PLIES);
    let is_pawns = matches!(line.payoff, Some(Payoff::Material(Gain::Pawns(_))));
    let is_short = line.moves.len() <= SHORT_PLIES;
    if is_pawns { is_short && !is_gambit(line) } else { is_short || is_violent || has_tactic }
}

/// Whether the line starts quietly, and the defender had a quiet way to leave nothing hanging.
fn is_gambit(line: &Explanation) -> bool {
    let Some(&[first, ..]) = line.moves.first_chunk::<SHORT_PLIES>() else { return false };
    let attacked = line.position.after(first);
    let is_safe = |position: Position| !position.in_check() && winning_captures(&position).is_empty();
    !first.is_noisy() && attacked.legal_moves().map(|reply| attacked.after(reply)).any(is_safe)
}

/// The position that material is counted from. To take back what was taken wins nothing.
fn baseline(game: &Game, next: Move) -> Position {
    let (mut start, mut mv) = (game.clone(), next);
    while is_recapture(&start, mv)
        && let Some(earlier) = start.undo()
    {
        mv = earlier;
    }
    let opened_exchange = last_move(game).filter(|(before, last)| mv == next && !is_recapture(before, *last));
    *opened_exchange.map_or(start, |(before, _)| before).position()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wins(fen: &str, line: [&str; 3]) -> bool {
        let start = Game::new(fen.parse().unwrap());
        let mut game = start.clone();
        for mv in line {
            game.play(game.position().parse_move(mv).unwrap()).unwrap();
        }
        gain(&start, game.moves(), Score::Centipawns(100)).is_some()
    }

    #[test]
    fn a_pawn_that_could_be_kept_is_not_won() {
        let opening = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR b KQkq - 2 3";
        assert!(!wins(opening, ["Qg5", "Nf3", "Qxg2"]));
        assert!(wins("7k/8/8/p7/P7/8/8/1R4K1 w - - 0 40", ["Rb5", "Kg7", "Rxa5"]));
    }
}
