//! What a game's tags, comments and board say about the setting of its moves.

use once_cell::sync::Lazy;
use regex_lite::Regex;

use crate::board::{Color, Position, Role};
use crate::notation::pgn::Record;
use crate::phrases::Phase;
use crate::rules::GameResult;

const OPENING_MOVES: u32 = 10;
/// Counts of both sides' knights, bishops, rooks and queens.
const LEAST_IN_OPENING: u32 = 11;
const MOST_IN_ENDGAME: u32 = 6;
/// Less than this share of the starting time is time trouble.
const TIME_TROUBLE: f64 = 0.1;

static YEAR_FIRST: Lazy<Regex> =
    Lazy::new(|| pattern(r"^(?<y>\d{4})(?:[-./](?<m>\d\d?)(?:[-./](?<d>\d\d?))?)?\b"));
/// With slashes, nobody can tell the day from the month.
static YEAR_LAST: Lazy<Regex> = Lazy::new(|| pattern(r"^(?:(?<d>\d\d?)\.(?<m>\d\d?)\.|.*\D)(?<y>\d{4})$"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is sound")
}

pub(super) fn phase(position: &Position) -> Phase {
    match (position.occupied() & !position.role(Role::Pawn) & !position.role(Role::King)).count() {
        ..=MOST_IN_ENDGAME => Phase::Endgame,
        LEAST_IN_OPENING.. if position.move_number() <= OPENING_MOVES => Phase::Opening,
        _ => Phase::Middlegame,
    }
}

pub(super) fn is_lost_on_time(record: &Record, side: Color) -> bool {
    let says_time =
        record.known_tag("Termination").is_some_and(|cause| cause.to_lowercase().contains("time"));
    says_time && record.result() == GameResult::Win(!side)
}

/// The year, the month and the day, as far as they are known.
pub(super) fn date(text: &str) -> Option<Vec<u32>> {
    let found = YEAR_FIRST.captures(text).or_else(|| YEAR_LAST.captures(text))?;
    let part =
        |(name, most)| found.name(name)?.as_str().parse().ok().filter(|part| (1..=most).contains(part));
    let parts: Vec<u32> = [("y", 9999), ("m", 12), ("d", 31)].into_iter().map_while(part).collect();
    Some(parts).filter(|parts| !parts.is_empty())
}

/// For each ply, whether `side` began it in time trouble. It is `None` for the opponent's plies, and where
/// the clock is unknown.
pub(super) fn time_trouble(record: &Record, side: Color) -> Vec<Option<bool>> {
    let is_own = |index: usize| index.is_multiple_of(2) == (record.start().turn() == side);
    let plies = record.seconds_left().into_iter().enumerate();
    let clocks: Vec<Option<f64>> = plies.map(|(index, left)| left.filter(|_| is_own(index))).collect();
    // Clubs write minutes where PGN wants seconds, so the clock is a better witness than `TimeControl`.
    let start = clocks.iter().flatten().next().copied().unwrap_or(0.0);
    let before = |index: usize| clocks[index.checked_sub(2).unwrap_or(index)];
    (0..clocks.len()).map(|index| before(index).map(|left| left < start * TIME_TROUBLE)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_as_far_as_it_is_certain() {
        for (text, parts) in [
            ("2024.03.05", &[2024, 3, 5][..]),
            ("2024-3-5", &[2024, 3, 5]),
            ("05.03.2024", &[2024, 3, 5]),
            ("2024.03.??", &[2024, 3]),
            ("2024.00.00", &[2024]),
            ("03/05/2024", &[2024]),
            ("????.03.05", &[]),
            ("spring", &[]),
        ] {
            assert_eq!(date(text).unwrap_or_default(), parts, "{text}");
        }
    }
}
