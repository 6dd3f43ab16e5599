//! From the search's scores to those that people read: centipawns, mates and winning chances.

use super::report::Score;
use super::score::{LONGEST_MATE, MATE, TABLE_WIN, is_decisive};
use crate::board::{Position, Role};

// Fitted by `scripts/matches/fit_wdl.py`.

/// The score that wins half of the games: with no material left, and with all of it.
const EVEN_CHANCE: [f64; 2] = [480.0, 233.0];
/// The rise in score that multiplies the odds of winning by e.
const SPREAD: [f64; 2] = [95.0, 179.0];

const TABLE_WIN_CENTIPAWNS: i32 = 20_000;

pub(super) fn public_score(score: i32, position: &Position) -> Score {
    if score.abs() >= LONGEST_MATE {
        Score::Mate(score.signum() * ((MATE - score.abs() + 1) / 2))
    } else if is_decisive(score) {
        Score::Centipawns(score.signum() * (TABLE_WIN_CENTIPAWNS - (TABLE_WIN - score.abs())))
    } else {
        Score::Centipawns(centipawns(score, position))
    }
}

pub(crate) fn centipawns(score: i32, position: &Position) -> i32 {
    (100.0 * f64::from(score) / at_material(EVEN_CHANCE, position)).round() as i32
}

pub(super) fn from_centipawns(centipawns: i32, position: &Position) -> i32 {
    (f64::from(centipawns) * at_material(EVEN_CHANCE, position) / 100.0).round() as i32
}

/// Win, draw and loss in thousandths.
pub(super) fn chances(score: i32, position: &Position) -> [u16; 3] {
    let (even, spread) = (at_material(EVEN_CHANCE, position), at_material(SPREAD, position));
    let wins = |score: i32| (1000.0 / (1.0 + ((even - f64::from(score)) / spread).exp())).round() as u16;
    let (win, loss) = (wins(score), wins(-score));
    [win, 1000_u16.saturating_sub(win + loss), loss.min(1000 - win)]
}

fn at_material([bare, full]: [f64; 2], position: &Position) -> f64 {
    const AT_THE_START: u32 = 78;
    let material: u32 =
        Role::ALL.iter().zip([1, 3, 3, 5, 9]).map(|(&role, pawns)| pawns * position.role(role).count()).sum();
    bare + (full - bare) * f64::from(material.min(AT_THE_START)) / f64::from(AT_THE_START)
}
