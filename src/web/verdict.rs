//! What a review says about a move, and all that the page needs to set it as a puzzle.

use serde::Serialize;

use super::step::{Evaluation, Step};
use crate::board::Move;
use crate::notation::{CastlingStyle, Language};
use crate::phrases::{self, Remark};
use crate::review::Answer;
use crate::review::{Alternative, Judgement, ReviewedMove};
use crate::tactics::Explanation;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Verdict {
    is_best: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_book: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    misses_mate: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    /// As much of it as may stand beside the puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    objection: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<Vec<Step>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remarks: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    better: Vec<BetterLine>,
    /// Every legal move in the place of a mistake that is a puzzle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Choice>,
}

#[derive(Serialize)]
struct BetterLine {
    steps: Vec<Step>,
    #[serde(flatten)]
    evaluation: Evaluation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Choice {
    /// With castling as the king's move onto the rook, which is never another move too.
    uci: String,
    step: Step,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_right: bool,
    /// A move that is neither right nor wrong is a near miss.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_wrong: bool,
    /// There is none to a move that has not been tried.
    reply: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<Vec<Step>>,
}

impl Verdict {
    pub(super) fn new(reviewed: &ReviewedMove, language: Language) -> Self {
        let position = &reviewed.position;
        let better_line = |Alternative { moves, score }: &Alternative| BetterLine {
            steps: Step::line(position, moves, phrases::notation(language)),
            evaluation: Evaluation::new(*score, position.turn()),
        };
        let choices = position.legal_moves().filter(|_| reviewed.is_puzzle());
        Self {
            is_best: reviewed.best.is_some() && reviewed.best == reviewed.played,
            is_book: reviewed.is_book,
            misses_mate: reviewed.missed_mate.is_some(),
            mark: reviewed.judgement.map(Judgement::sign),
            explanation: reviewed.explanation(language),
            objection: reviewed.objection(language).filter(|_| reviewed.is_puzzle()),
            refutation: reviewed.refutation.as_ref().map(|line| steps(line, language)),
            remarks: remarks(reviewed, language),
            better: reviewed.better.iter().map(better_line).collect(),
            choices: choices.map(|mv| choice(reviewed, mv, language)).collect(),
        }
    }

    #[cfg(feature = "cli")]
    pub(super) fn drop_puzzle(&mut self) {
        (self.choices, self.objection) = (Vec::new(), None);
    }
}

/// Those that the explanation does not repeat, as one sentence.
fn remarks(reviewed: &ReviewedMove, language: Language) -> Option<String> {
    let is_new = |remark: &Remark| match remark {
        Remark::AllowedMate(_) => reviewed.refutation.is_none(),
        Remark::MissedMate(_) => reviewed.missed_win.is_none(),
        _ => true,
    };
    let remarks: Vec<Remark> = reviewed.remarks().into_iter().filter(is_new).collect();
    let text = remarks.iter().map(|remark| remark.text(language)).collect::<Vec<_>>().join("; ") + ".";
    // In English that clause starts with its move, and a pawn's takes no capital.
    let starts_with_move = matches!(remarks.first()?, Remark::Best(..)) && language == Language::English;
    Some(if starts_with_move { text } else { phrases::capitalise(&text) })
}

pub(crate) fn choice(puzzle: &ReviewedMove, mv: Move, language: Language) -> Choice {
    let answer = puzzle.known_answer(mv);
    Choice {
        uci: mv.uci(CastlingStyle::Chess960),
        step: Step::new(&puzzle.position, Some(mv), phrases::notation(language)),
        is_right: answer.is_some_and(Answer::is_right),
        is_wrong: matches!(answer, Some(Answer::Wrong(_))),
        reply: answer.map(|answer| answer.text(puzzle, language)),
        refutation: answer.and_then(Answer::refutation).map(|line| steps(line, language)),
    }
}

fn steps(line: &Explanation, language: Language) -> Vec<Step> {
    Step::line(&line.position, &line.moves, phrases::notation(language))
}
