//! The players' clocks, from `[%clk]`, or else from `[%emt]` and the `TimeControl` tag.

use super::{Note, Ply, Record};
use crate::notation::time::parse_clock;

const DAY: f64 = 86_400.0;

/// A part of a `TimeControl` tag, such as `40/7200+30`, in seconds.
struct Period {
    moves: Option<usize>,
    time: f64,
    increment: f64,
}

impl Record {
    /// For each ply of the main line, the seconds that its player had left after it. A correspondence game has
    /// none, as servers put all sorts of times there.
    pub(crate) fn seconds_left(&self) -> Vec<Option<f64>> {
        let (periods, plies) = (self.periods(), &self.main_line.plies);
        let event = self.tag("Event").unwrap_or_default().to_lowercase();
        if event.contains("correspondence") || periods.iter().any(|period| period.time >= DAY) {
            return vec![None; plies.len()];
        }
        let mut worked_out =
            [0, 1].map(|first| count_down(&periods, plies.iter().skip(first).step_by(2)).into_iter());
        let left = |(index, ply): (usize, &Ply)| seconds_in(ply, "[%clk").or(worked_out[index % 2].next());
        plies.iter().enumerate().map(left).collect()
    }

    fn periods(&self) -> Vec<Period> {
        let period = |text: &str| {
            let (moves, text) =
                text.split_once('/').map_or((None, text), |(moves, rest)| (Some(moves), rest));
            let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
            let moves = moves.map(str::parse).transpose().ok()?;
            Some(Period { moves, time: time.parse().ok()?, increment: increment.parse().ok()? })
        };
        self.tag("TimeControl")
            .and_then(|tag| tag.trim().split(':').map(period).collect())
            .unwrap_or_default()
    }
}

/// One side's clock after each of its `plies`, for as long as they say how long they took.
fn count_down<'a>(periods: &[Period], plies: impl Iterator<Item = &'a Ply>) -> Vec<f64> {
    let Some((mut period, mut later)) = periods.split_first() else { return Vec::new() };
    let (mut clocks, mut left, mut moves) = (Vec::new(), period.time, 0);
    for used in plies.map_while(|ply| seconds_in(ply, "[%emt")) {
        (left, moves) = (left - used + period.increment, moves + 1);
        if period.moves == Some(moves) {
            // The last period repeats.
            (period, later) = later.split_first().unwrap_or((period, later));
            (left, moves) = (left + period.time, 0);
        }
        clocks.push(left);
    }
    // Clubs write minutes where PGN wants seconds. Such a clock would run out, and so says nothing.
    if clocks.iter().rev().skip(1).any(|&left| left < 0.0) { Vec::new() } else { clocks }
}

fn seconds_in(ply: &Ply, command: &str) -> Option<f64> {
    ply.notes.iter().find_map(|note| match note {
        Note::Comment(comment) => {
            Some(parse_clock(comment.split_once(command)?.1.split_once(']')?.0.trim())?.as_secs_f64())
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use crate::notation::pgn::Reader;

    fn clocks(text: &str) -> Vec<Option<f64>> {
        Reader::new(text.as_bytes()).next().unwrap().unwrap().seconds_left()
    }

    #[test]
    fn clocks_are_read_or_worked_out() {
        assert_eq!(clocks("e4 {[%clk 1:30]} e5 {[%clk 0:01:30.5]} d4"), [Some(5400.0), Some(90.5), None]);
        let moves = "e4 {[%emt 0:00:10]} e5 {[%emt 1.5]} d4 {[%emt 0:01:00]} d5 {[%emt 0]} c4 {[%emt 5]}";
        let under = |control: &str| clocks(&format!("[TimeControl \"{control}\"] {moves}"));
        assert_eq!(under("300+2"), [292.0, 300.5, 234.0, 302.5, 231.0].map(Some));
        assert_eq!(under("2/100:50"), [90.0, 98.5, 80.0, 148.5, 75.0].map(Some));
        assert_eq!([under("-"), under("1/259200")], [[None; 5]; 2]);
    }
}
