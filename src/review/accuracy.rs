//! Accuracy, by the method at <https://lichess.org/page/accuracy>.

/// A window holds a tenth of the game's plies, within these bounds.
const WINDOW: [usize; 2] = [2, 8];
/// The bounds of a move's weight, in points of winning chances.
const WEIGHT: [f64; 2] = [0.5, 12.0];
/// Each move gets this point back, as the scores are not exact.
const BENEFIT_OF_DOUBT: f64 = 1.0;

/// One move's accuracy, and how much it counts.
#[derive(Clone, Copy)]
pub(super) struct MoveAccuracy {
    percent: f64,
    weight: f64,
}

impl MoveAccuracy {
    /// `chances` are the mover's, in every position of the game. The move leads from `ply` to the next.
    pub(super) fn of(chances: &[f64], ply: usize) -> Self {
        let lost = (chances[ply] - chances[ply + 1]).max(0.0);
        let percent = 103.1668 * (-0.04354 * lost).exp() - 3.1669 + BENEFIT_OF_DOUBT;
        let size = ((chances.len() - 1) / 10).clamp(WINDOW[0], WINDOW[1]);
        let window = &chances[(ply + 2).saturating_sub(size)..][..size];
        Self { percent: percent.clamp(0.0, 100.0), weight: deviation(window).clamp(WEIGHT[0], WEIGHT[1]) }
    }
}

fn deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}

/// The weights make little of the moves in a decided game, and the harmonic mean makes much of one blunder.
fn overall(moves: &[MoveAccuracy]) -> f64 {
    let sum = |value: fn(&MoveAccuracy) -> f64| moves.iter().map(value).sum::<f64>();
    let weighted = sum(|mv| mv.percent * mv.weight) / sum(|mv| mv.weight);
    let harmonic = moves.len() as f64 / sum(|mv| mv.percent.max(1.0).recip());
    weighted.midpoint(harmonic)
}

/// The accuracy of `all`, with its distance from 100 scaled by how the moves of `part` compare with all.
pub(super) fn of_part(part: &[MoveAccuracy], all: &[MoveAccuracy]) -> f64 {
    let lack =
        |moves: &[MoveAccuracy]| moves.iter().map(|mv| 100.0 - mv.percent).sum::<f64>() / moves.len() as f64;
    if lack(all) > 0.0 { 100.0 - (100.0 - overall(all)) * (lack(part) / lack(all)) } else { 100.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_first_player(chances: &[f64]) -> f64 {
        let plies = (0..chances.len() - 1).step_by(2);
        overall(&plies.map(|ply| MoveAccuracy::of(chances, ply)).collect::<Vec<_>>())
    }

    #[test]
    fn the_means_are_those_of_the_published_method() {
        assert_eq!(of_first_player(&[50.0, 50.0, 60.0, 70.0]), 100.0);
        // Moves of 100 and 41.02 weigh 0.5 and 10: the weighted mean is 43.83, the harmonic 58.18.
        assert!((of_first_player(&[50.0, 50.0, 50.0, 30.0]) - 51.0).abs() < 0.01);
    }

    #[test]
    fn the_moves_of_a_decided_game_weigh_little() {
        // A blunder of 10.88 and four moves near it weigh 12, and the other 25 weigh 0.5. A plain mean is 97.
        let chances = [vec![50.0; 5], vec![2.5; 56]].concat();
        assert!((of_first_player(&chances) - 85.25_f64.midpoint(78.55)).abs() < 0.01);
    }
}
