//! What Ferz writes in a comment: `[%eval 0.31] [%ferz Nf3 0.29 d22 n1000000 t870 a3f2]`.
//!
//! Other programs join comments and break their lines, so each command is known by its form alone.

use std::time::Duration;

use super::finding::{Effort, Finding};
use super::value::{self, Value};
use crate::board::{Color, Position};
use crate::notation::{Language, move_list};
use crate::search::Score;

/// Holds the version of this format.
pub(super) const VERSION_TAG: &str = "FerzExplore";
pub(super) const VERSION: &str = "1";
/// Marks a position that the tree grows from.
pub(super) const ROOT: &str = "[%root]";
pub(super) const EVAL: &str = "[%eval";
pub(super) const FINDING: &str = "[%ferz";

/// Cuts the first command that starts with `opening` out of `comment`, and returns its arguments.
pub(super) fn take_command(comment: &mut String, opening: &str) -> Option<String> {
    let is_whole_name =
        |&(at, _): &(usize, &str)| comment[at + opening.len()..].starts_with(char::is_whitespace);
    let (start, _) = comment.match_indices(opening).find(is_whole_name)?;
    let (arguments, after) = comment[start + opening.len()..].split_once(']')?;
    let arguments = arguments.trim().to_owned();
    *comment = [&comment[..start], after.trim_start()].concat().trim_end().to_owned();
    Some(arguments)
}

/// A value for White, in pawns or as `#-3`.
pub(super) fn score_text(value: Value, turn: Color) -> String {
    value::white_score(value, turn).to_string().trim_start_matches('+').to_owned()
}

pub(super) fn finding_text(finding: &Finding, position: &Position) -> Option<String> {
    let (mv, score) = (move_list::san(position, finding.mv?), score_text(finding.value, position.turn()));
    let Effort { depth, nodes, time } = finding.effort;
    Some(format!("{FINDING} {mv} {score} d{depth} n{nodes} t{} {:04x}]", time.as_millis(), finding.among))
}

pub(super) fn read_finding(arguments: &str, position: &Position) -> Option<Finding> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let [mv, score, depth, nodes, time, among] = words[..] else { return None };
    Some(Finding {
        mv: Some(position.parse_move_in(mv, Language::English).ok()?),
        value: read_score(score, position.turn())?,
        effort: Effort {
            depth: depth.strip_prefix('d')?.parse().ok()?,
            nodes: nodes.strip_prefix('n')?.parse().ok()?,
            time: Duration::from_millis(time.strip_prefix('t')?.parse().ok()?),
        },
        among: u16::from_str_radix(among, 16).ok()?,
    })
}

fn read_score(text: &str, turn: Color) -> Option<Value> {
    let score = match text.strip_prefix('#') {
        Some(moves) => {
            Score::Mate(value::for_white(moves.parse::<i16>().ok().filter(|&moves| moves != 0)?.into(), turn))
        }
        None => {
            let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1000.0)?;
            Score::Centipawns(value::for_white((pawns * 100.0).round() as i32, turn))
        }
    };
    Some(value::of_score(score))
}
