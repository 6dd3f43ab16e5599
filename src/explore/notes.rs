//! What Ferz writes in a comment: `[%eval 0.31] [%ferz Nf3 0.29 d22 n1000000 t870 a3f2]`.
//!
//! `notation::pgn::tree_notes` tells these from the user's text. Here they get their meaning.

use std::time::Duration;

use super::finding::{Effort, Finding};
use super::value::{self, Value};
use crate::board::{Color, Position};
use crate::notation::{Language, move_list};
use crate::search::Score;

pub(super) const VERSION: &str = "1";
/// Marks a position that the tree grows from.
pub(super) const ROOT: &str = "[%root]";

/// Ferz's comment on a position, if it knows anything of it.
pub(super) fn comment(value: Option<Value>, finding: Option<Finding>, position: &Position) -> Option<String> {
    let eval = value.map(|value| eval_text(value, position.turn()));
    match (eval, finding.and_then(|finding| finding_text(&finding, position))) {
        (Some(eval), Some(finding)) => Some(format!("{eval} {finding}")),
        // The mark says whose the score is.
        (Some(eval), None) => Some(eval + " [%ferz]"),
        (None, finding) => finding,
    }
}

pub(super) fn eval_text(value: Value, turn: Color) -> String {
    format!("[%eval {}]", score_text(value, turn))
}

/// A value for White, in pawns or as `#-3`.
fn score_text(value: Value, turn: Color) -> String {
    value::white_score(value, turn).to_string().trim_start_matches('+').to_owned()
}

fn finding_text(finding: &Finding, position: &Position) -> Option<String> {
    let (mv, score) = (move_list::san(position, finding.mv?), score_text(finding.value, position.turn()));
    let Effort { depth, nodes, milliseconds } = finding.effort;
    Some(format!("[%ferz {mv} {score} d{depth} n{nodes} t{milliseconds} {:04x}]", finding.among))
}

pub(super) fn read_finding(fields: [&str; 6], position: &Position) -> Option<Finding> {
    let [mv, score, depth, nodes, time, among] = fields;
    let time = Duration::from_millis(time[1..].parse().ok()?);
    Some(Finding {
        mv: Some(position.parse_move_in(mv, Language::English).ok()?),
        value: read_score(score, position.turn())?,
        effort: Effort::new(depth[1..].parse().ok()?, nodes[1..].parse().ok()?, time),
        among: u16::from_str_radix(among, 16).ok()?,
    })
}

pub(super) fn read_score(text: &str, turn: Color) -> Option<Value> {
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
