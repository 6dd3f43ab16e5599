//! What is shown to a learner, and what comes back.
//!
//! A board is the first field of a FEN, and a square is its name.

use serde::{Deserialize, Serialize};

use crate::board::{Move, Piece, Position, Square};
use crate::notation::Language;
use crate::phrases::Champion;

/// A few sentences on one topic, and exercises on it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lesson {
    /// The same in every language and release, such as `en-passant`.
    pub id: &'static str,
    /// A word or a few.
    pub title: &'static str,
    /// One paragraph of plain text.
    pub text: &'static str,
    /// The names that [`judge`](super::judge) takes, such as `en-passant-2`. They last as `id` does.
    pub exercises: Vec<String>,
    /// A game to step through, from its first position on. Most lessons have none.
    pub game: Vec<GameStep>,
}

/// One position of a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameStep {
    /// The first field of a FEN.
    pub board: String,
    /// The move that led here, with its number and its mark: `9.Bb5+!`. Empty at the start.
    pub text: String,
    /// That move's two squares.
    pub last_move: Option<[String; 2]>,
    /// What there is to learn from it.
    pub comment: Option<&'static str>,
}

/// An exercise as it stands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View {
    /// What to do now.
    pub prompt: String,
    /// The first field of a FEN. It need not be a position: the board may be empty.
    pub board: String,
    /// Whether Black's side of the board is nearest to the learner.
    pub is_flipped: bool,
    /// Squares to highlight: those found so far, and those that the prompt speaks of.
    pub marks: Vec<String>,
    /// The two squares of the move that led to this board.
    pub last_move: Option<[String; 2]>,
    /// The two squares of a move that the prompt speaks of, and that has not been made.
    pub arrow: Option<[String; 2]>,
    /// The kind of answer that is wanted.
    pub input: Input,
    /// The verdict on the last answer.
    pub feedback: Option<Feedback>,
    /// An answer that would be right now, for a learner who is stuck.
    pub hint: Option<Answer>,
    /// Whether the exercise is done.
    pub is_solved: bool,
}

/// The kind of [`Answer`] that is wanted. As JSON: `{"kind": "choice", "options": ["Yes", "No"]}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "options", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Input {
    /// One square.
    Square,
    /// Two squares, whatever stands on them. The piece of a promotion is then asked for as a choice.
    Move,
    /// One of these.
    Choice(Vec<String>),
    /// A line of text.
    Text,
    /// The exercise is solved.
    Nothing,
}

/// As JSON: `{"square": "e4"}`, `{"move": ["e2", "e4"]}`, `{"choice": 0}` or `{"text": "Nf3"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Answer {
    /// A square's name.
    Square(String),
    /// From the first square to the second. Castling is the king's move, by two squares or to its rook.
    Move(String, String),
    /// The option's place, from 0.
    Choice(usize),
    /// What was typed.
    Text(String),
}

/// The verdict on an answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Feedback {
    /// Whether the answer was accepted.
    pub is_right: bool,
    /// Why, in a sentence or two of plain text.
    pub text: String,
}

impl GameStep {
    pub(super) fn all(champion: Champion, language: Language) -> Vec<Self> {
        let start =
            Self { board: board(&Position::start()), text: String::new(), last_move: None, comment: None };
        let steps = champion.game(language).map(|ply| Self {
            board: board(&ply.after),
            text: ply.text,
            last_move: Some(squares(ply.mv)),
            comment: ply.comment,
        });
        [start].into_iter().chain(steps).collect()
    }
}

pub(super) fn squares(mv: Move) -> [String; 2] {
    [mv.from(), mv.destination()].map(|square| square.to_string())
}

pub(super) fn board(position: &Position) -> String {
    placement(|square| position.piece_at(square))
}

/// The first field of a FEN, for men that need not make a position.
pub(super) fn placement(piece_at: impl Fn(Square) -> Option<Piece>) -> String {
    let rank =
        |rank| (0..8).map(|file| piece_at(Square::at(file, rank)).map_or('1', Piece::letter)).collect();
    let text = (0..8).rev().map(rank).collect::<Vec<String>>().join("/");
    (2..=8).rev().fold(text, |text, gap| text.replace(&"1".repeat(gap), &gap.to_string()))
}
