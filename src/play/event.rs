//! What a session tells its caller.

use std::time::Duration;

use crate::board::{Color, Move, Position};
use crate::notation::Language;
use crate::notation::pgn::Problem;
use crate::notation::time::ClockTime;
use crate::phrases::{Advice, Message};
use crate::rules::{Outcome, Refusal};

/// Something to show, or to ask.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The board should be drawn.
    #[non_exhaustive]
    Board {
        /// What stands on it.
        position: Position,
        /// The move that led here.
        last_move: Option<Move>,
        /// The side at the bottom.
        viewer: Color,
    },
    /// A person is to act. Answer with [`Session::enter`](super::Session::enter), or ask for the next event
    /// once their time is up.
    #[non_exhaustive]
    Prompt {
        /// The side to move, or the side that is asked.
        side: Color,
        /// Whether a pawn waits for its new piece.
        promoting: bool,
        /// The time left to this side and to the other. The clocks stand during a question.
        clocks: Option<[Duration; 2]>,
        /// What the coach asks, if a move is not what is wanted.
        question: Option<Question>,
    },
    /// A move was made.
    #[non_exhaustive]
    Moved {
        /// The position before it.
        position: Position,
        /// The move.
        mv: Move,
        /// Whether it was the engine's.
        by_ferz: bool,
    },
    /// The rules do not allow what was asked.
    Refused(Refusal),
    /// The game has ended.
    Over(Outcome),
    /// A FEN, moves or PGN, to be shown as they are.
    Notation(String),
    /// What is doubtful in the file that was resumed.
    Warning(Problem),
    /// Anything else that is said.
    Notice(Notice),
}

/// What the coach asks. The answer is `yes` or `no`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Whether to take back the blunder that has just been played.
    TakeBack,
    /// Whether to review the finished game.
    Review,
}

/// A greeting, an answer or an explanation, which [`Event::text`] words.
#[derive(Clone, Debug)]
pub struct Notice(pub(super) Message);

impl Event {
    #[cfg(feature = "cli")]
    pub(crate) fn message(&self) -> Option<&Message> {
        if let Self::Notice(Notice(message)) = self { Some(message) } else { None }
    }

    /// The event in Russian, or else in English. A board has no words.
    pub fn text(&self, language: Language) -> Option<String> {
        let name = |side| Message::Side(side).text(language);
        Some(match *self {
            Self::Board { .. } => return None,
            Self::Prompt { question: Some(question), .. } => Message::Advice(vec![match question {
                Question::TakeBack => Advice::AskTakeBack,
                Question::Review => Advice::AskReview,
            }])
            .text(language),
            Self::Prompt { side, promoting, clocks, question: None } => {
                let question = if promoting { Message::WhichPiece.text(language) } else { name(side) };
                match clocks.map(|times| times.map(ClockTime)) {
                    Some([own, other]) => format!("{question} {own} ({} {other})", name(!side)),
                    None => question,
                }
            }
            Self::Moved { position, mv, by_ferz: true } => Message::FerzPlays(position, mv).text(language),
            Self::Moved { position, mv, by_ferz: false } => Message::Played(position, mv).text(language),
            Self::Refused(refusal) => Message::Refused(refusal).text(language),
            Self::Over(outcome) => Message::Over(outcome).text(language),
            Self::Notation(ref text) => text.clone(),
            Self::Warning(ref problem) => problem.to_string(),
            Self::Notice(Notice(ref message)) => message.text(language),
        })
    }
}
