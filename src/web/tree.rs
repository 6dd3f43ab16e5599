//! A game's moves and notes as a flat list, in which each move names the one before it.

use std::collections::VecDeque;

use once_cell::sync::Lazy;
use regex_lite::Regex;
use serde::Serialize;

use super::step::{Evaluation, Step};
use super::verdict::Verdict;
use crate::board::Color;
use crate::notation::pgn::{Note, Record};
use crate::notation::time::{ClockTime, parse_clock};
use crate::notation::{Language, Notation};
use crate::review::ReviewedMove;
use crate::search::Score;

/// What programs write into comments, such as `[%clk 0:04:59]`.
static COMMAND: Lazy<Regex> =
    Lazy::new(|| Regex::new(r"\[%(\w*)\s*([^\[\]]*)\] ?").expect("the pattern is sound"));
static SHAPE: Lazy<Regex> =
    Lazy::new(|| Regex::new(r"[GRYB]([a-h][1-8]){1,2}").expect("the pattern is sound"));

#[derive(Serialize)]
pub(super) struct Node {
    parent: Option<usize>,
    step: Step,
    #[serde(flatten)]
    notes: Notes,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Notes {
    #[serde(flatten)]
    evaluation: Option<Evaluation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u8>,
    /// The author's arrows and circles, each a colour's letter and squares: `Ge2e4`, `Rd5`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shapes: Vec<String>,
    /// Whether a tree grows from here.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_root: bool,
    /// The comments before the first move of a variation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    introduction: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
}

/// The starting position, the main line, and then the variations, each after the line that it leaves.
pub(super) fn nodes(record: &Record, notation: Notation) -> Vec<Node> {
    let (start, mut notes) = (record.start(), Notes::default());
    record.main_line.comments.iter().for_each(|comment| notes.add_comment(comment, start.turn()));
    let mut nodes = vec![Node { parent: None, step: Step::setting_up(start), notes }];
    let mut lines = VecDeque::from([(0, *start, &record.main_line.plies, Vec::new())]);
    while let Some((mut parent, mut before, plies, mut introduction)) = lines.pop_front() {
        for ply in plies {
            let Some(after) = ply.play(&before) else { break };
            let mut notes = Notes { introduction: std::mem::take(&mut introduction), ..Notes::default() };
            for note in &ply.notes {
                match note {
                    Note::Nag(nag) => notes.nags.push(*nag),
                    Note::Comment(comment) => notes.add_comment(comment, after.turn()),
                    // Books put a remark in brackets, with no moves.
                    Note::Variation(line) if line.plies.is_empty() => {
                        notes.comments.extend(line.comments.iter().filter_map(|text| prose(text)));
                    }
                    Note::Variation(line) => {
                        let introduction = line.comments.iter().filter_map(|text| prose(text)).collect();
                        lines.push_back((parent, before, &line.plies, introduction));
                    }
                }
            }
            nodes.push(Node { parent: Some(parent), step: Step::new(&before, ply.mv, notation), notes });
            (parent, before) = (nodes.len() - 1, after);
        }
    }
    nodes
}

impl Node {
    pub(super) fn set_score(&mut self, score: Score, turn: Color) {
        (self.notes.evaluation, self.notes.depth) = (Some(Evaluation::new(score, turn)), None);
    }

    #[cfg(feature = "cli")]
    pub(super) fn drop_puzzle(&mut self) {
        self.notes.verdict.iter_mut().for_each(Verdict::drop_puzzle);
    }

    pub(super) fn set_review(&mut self, reviewed: &ReviewedMove, language: Language) {
        self.set_score(reviewed.score, !reviewed.position.turn());
        self.notes.verdict = Some(Verdict::new(reviewed, language));
    }
}

impl Notes {
    fn add_comment(&mut self, comment: &str, turn: Color) {
        for command in COMMAND.captures_iter(comment) {
            let mut values = command[2].split(',').map(str::trim);
            match (&command[1], values.next().unwrap_or_default()) {
                ("clk", time) => self.clock = parse_clock(time).map(|time| ClockTime(time).to_string()),
                ("eval", text) => {
                    self.evaluation = score(text).map(|score| Evaluation::new(score, turn));
                    self.depth = values.next().and_then(|depth| depth.parse().ok());
                }
                ("cal" | "csl", _) => {
                    self.shapes.extend(SHAPE.find_iter(&command[2]).map(|shape| shape.as_str().to_owned()))
                }
                ("root", _) => self.is_root = true,
                _ => {}
            }
        }
        self.comments.extend(prose(comment));
    }
}

/// What a comment says to people. A file's lines are broken anywhere, so only a blank one parts paragraphs.
fn prose(comment: &str) -> Option<String> {
    let text = COMMAND.replace_all(comment, "");
    let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join(" ")).reduce(|text, paragraph| text + "\n" + &paragraph)
}

fn score(text: &str) -> Option<Score> {
    match text.strip_prefix('#') {
        Some(moves) => moves.parse().ok().map(Score::Mate),
        None => text.parse::<f64>().ok().map(|pawns| Score::Centipawns((pawns * 100.0).round() as i32)),
    }
}
