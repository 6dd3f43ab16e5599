//! Typed messages and remarks as sentences. Each language spells out every one, or does not compile.

mod answer;
mod coach;
pub(crate) mod course;
mod english;
mod message;
#[cfg(feature = "cli")]
mod report;
mod review;
mod rules;
mod russian;
#[cfg(feature = "cli")]
mod status;
#[cfg(feature = "cli")]
mod table;

use crate::board::{Move, Position};
use crate::notation::{Language, Notation, move_list};
pub(crate) use answer::AnswerPhrase;
pub(crate) use coach::{Advice, Idea, Purpose};
pub(crate) use message::Message;
#[cfg(feature = "cli")]
pub(crate) use report::{DrillPhrase, Phase, ReportPhrase, Topic};
pub(crate) use review::{Remark, Sentence, Standing, numbered_move};
pub(crate) use rules::{Champion, Example, Lesson, Rule};
#[cfg(feature = "cli")]
pub(crate) use status::StatusPhrase;
#[cfg(feature = "cli")]
pub(crate) use table::TableWords;

impl Message {
    pub(crate) fn text(&self, language: Language) -> String {
        if language == Language::Russian { russian::message(self) } else { english::message(self) }
    }
}

/// How moves are written among the phrases of `language`.
pub(crate) fn notation(language: Language) -> Notation {
    if language == Language::Russian { russian::NOTATION } else { english::NOTATION }
}

pub(crate) fn capitalise(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `clause` with a capital and a full stop.
fn sentence(clause: impl ToString) -> String {
    capitalise(&clause.to_string()) + "."
}

/// `a, b and c`.
fn listed(items: impl IntoIterator<Item = impl ToString>, and: &str) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match texts.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {and} {last}", others.join(", ")),
        _ => texts.concat(),
    }
}

fn paragraph(sentences: &[Advice], language: Language) -> String {
    sentences.iter().map(|advice| advice.text(language)).collect::<Vec<_>>().join(" ")
}

/// Moves to choose from, in a steady order.
fn choices(position: &Position, moves: &[Move], notation: Notation) -> String {
    let mut texts: Vec<String> = moves.iter().filter_map(|&mv| position.write_move(mv, notation)).collect();
    texts.sort();
    texts.join(" ")
}

/// `1. e4 1... e5`.
fn each_numbered(start: &Position, moves: &[Move], notation: Notation) -> String {
    let steps = move_list::steps(start, moves);
    steps.map(|(position, mv)| move_list::numbered(&position, &[mv], notation)).collect::<Vec<_>>().join(" ")
}
