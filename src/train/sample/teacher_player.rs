//! A player that looks one move ahead with the teacher's eyes. It needs no network of Ferz's own.

use fastrand::Rng;

use super::quiet::{is_evaluated, winning_capture};
use super::walk::{unsettle, walk};
use super::{DECIDED, is_going_on};
use crate::board::{Move, Position, Wanted};
use crate::rules::Game;
use crate::train::teacher::TeacherEvaluator;

/// Every move's score is blurred by up to this much, so that games differ.
const BLUR: i32 = 60;
/// A side that leads by more than this plays worse, which keeps the game open and the material unusual.
const COMFORTABLE_LEAD: i32 = 500;
const MATED: i32 = -10_000;
/// The search also evaluates positions with a capture pending, so one walk in this many tries to end in one.
const UNSETTLED_EVERY: u32 = 3;

struct Choice {
    best: Move,
    /// For the side that moves.
    score: i32,
    /// Positions that a search of this one might evaluate.
    nearby: [Position; 4],
}

/// Plays a game, and returns its positions and a few random walks from each.
pub(super) fn play(teacher: &mut TeacherEvaluator, mut game: Game, random: &mut Rng) -> Vec<Position> {
    let mut positions = Vec::new();
    while is_going_on(&game) {
        let Some(choice) = choose(teacher, game.position(), random) else { break };
        positions.push(*game.position());
        for settled in choice.nearby {
            let unsettled = (random.u32(..UNSETTLED_EVERY) == 0).then(|| unsettle(&settled, random));
            positions.push(unsettled.flatten().unwrap_or(settled));
        }
        if choice.score.abs() > DECIDED || game.play(choice.best).is_err() {
            break;
        }
    }
    positions.retain(is_evaluated);
    positions
}

fn choose(teacher: &mut TeacherEvaluator, position: &Position, random: &mut Rng) -> Option<Choice> {
    let blur = BLUR + (teacher.label(position) - COMFORTABLE_LEAD).clamp(0, 1000);
    let mut moves = position.moves(Wanted::All);
    if moves.iter().any(|&mv| position.see_at_least(mv, -50)) {
        moves.retain(|mv| position.see_at_least(*mv, -50));
    }

    // The best two, each with its blurred score.
    let mut leaders = [None; 2];
    for mv in moves {
        let bonus = random.i32(0..blur) - blur / 2;
        let to_beat = leaders[0].map_or(2 * MATED, |(_, score): (_, i32)| score);
        let score = bonus - settle(teacher, &position.after(mv), bonus - to_beat, 4);
        if score > to_beat {
            leaders = [Some((mv, score)), leaders[0]];
        } else if leaders[1].is_none_or(|(_, second)| score > second) {
            leaders[1] = Some((mv, score));
        }
    }

    let (best, score) = leaders[0]?;
    let runner_up = position.after(leaders[1].map_or(best, |(mv, _)| mv));
    let near = walk(&runner_up, random.u32(..=1), random);
    let aside = walk(position, 2, random);
    let far = walk(&aside, random.u32(2..=3), random);
    let nearby = [near, walk(&near, random.u32(2..=3), random), aside, far];
    Some(Choice { best, score, nearby })
}

/// The score once the obvious captures are made, or any that reaches `enough`.
fn settle(teacher: &mut TeacherEvaluator, position: &Position, enough: i32, plies: u32) -> i32 {
    if position.is_checkmate() {
        return MATED;
    }
    let standing = teacher.label(position);
    if standing >= enough || plies == 0 {
        return standing;
    }
    let capturing =
        winning_capture(position).map(|mv| -settle(teacher, &position.after(mv), -standing, plies - 1));
    standing.max(capturing.unwrap_or(standing))
}
