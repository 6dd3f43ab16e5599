//! The coach's sentences.

mod english;
mod russian;

use super::Sentence;
use crate::board::{Color, Move, Position, Role};
use crate::notation::{Judgement, Language};
use crate::rules::Man;
use crate::tactics::{Explanation, Motif};

/// One sentence. "It" is the move that the paragraph is about.
#[derive(Clone, Debug)]
pub(crate) enum Advice {
    Welcome,
    AskTakeBack,
    AskReview,
    YesOrNo,

    Blunder(Position, Move),
    /// It gives something away, though a review would not call it a blunder.
    Careless(Position, Move),
    Does(Position, Move, Vec<Purpose>),
    Mark(Judgement),
    /// What should have been played.
    Best(Position, Move),
    Allows(Explanation),
    /// A sentence of the review's.
    Cause(Sentence),
    /// The line starts with the move itself.
    Wins(Explanation),
    /// The line is what the player would do with one more move.
    Prepares(Explanation),
    Line(Explanation),
    /// In percent, before and after the move.
    Chances(Color, [f64; 2]),
    StalemateDraws,
    Forced,
    Book,
    CoachAgrees,
    CoachPrefers(Position, Move),
    HasNotMoved(Color),

    Idea(Idea),
    LookAt(Man),
    AskForHintAgain,

    Threatens {
        line: Explanation,
        is_first: bool,
    },
    NoThreat(Color),
    /// What the opponent would do with a free move.
    WouldPlay(Position, Move, Vec<Purpose>),
    InCheck(Vec<Man>),
    AlsoAttacked(Vec<Man>),

    Reviewing,
    /// The marks are the numbers of inaccuracies, mistakes and blunders.
    Performance {
        side: Color,
        accuracy: f64,
        marks: [usize; 3],
    },
    Marked(Position, Move, Judgement),
    NoMistakes,
    /// With the name of the game's file.
    FullReview(String),
}

/// Something that a move does. Men are named where they stood before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    MeetsCheck,
    Castles,
    Takes { man: Man, is_recapture: bool, is_en_passant: bool },
    Promotes(Role),
    Checks,
    Mates,
    Rescues(Man),
    Protects(Man),
    MeetsThreat { is_mate: bool },
    Attacks(Man),
    Develops(Role),
    TakesCentre,
    FreesBishop,
    PushesPassedPawn,
    TakesOpenFile,
    CentralisesKing,
}

impl Purpose {
    pub(crate) fn is_defence(self) -> bool {
        matches!(self, Self::Rescues(_) | Self::Protects(_))
    }
}

/// What a hint says before it gives the move.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Idea {
    /// In this many moves.
    Mate(u32),
    Material(Option<Motif>),
    Purpose(Purpose),
}

impl Advice {
    pub(super) fn text(&self, language: Language) -> String {
        if language == Language::Russian { russian::advice(self) } else { english::advice(self) }
    }
}
