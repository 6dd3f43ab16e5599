//! What the course asks of a learner, and what it says about an answer.

mod english;
mod russian;

use super::{Champion, Example, Message, notation};
use crate::board::{Bitboard, CastlingSide, Color, Move, Piece, Position, Role, Square};
use crate::notation::move_list::numbered;
use crate::notation::{BadMove, Language};
use crate::rules::{Game, Illegal, Man, Outcome, Refusal};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    /// Point at all the squares of a kind.
    Find(Target),
    /// Fill these squares of the starting position.
    SetUp(Bitboard),
    /// Take every enemy man but the king.
    TakeAll {
        role: Role,
        moves: u32,
    },
    Quiz(Question),
    /// Make one move.
    Play(Goal),
    /// In each of the three ways.
    AnswerCheck,
    /// Write down each move of this line.
    Write(Form, &'static str),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Square(Square),
    File(u8),
    Rank(u8),
    Diagonal(Square, Square),
    Men(Piece),
    /// Where the man on this square can go.
    Reach(Square),
    Hanging,
    Pinned,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Question {
    Color(Square),
    WhoStarts,
    MayPlay(Square, Square),
    MayCastle(CastlingSide),
    /// Check, mate, stalemate or none of them.
    Ending,
    Result,
    Resigns(Color),
    FlagFalls(Color),
    IsDead,
    MayAgree,
    /// The last move was the answer to a draw offer.
    MayAcceptLate,
    MayClaim,
    MayTakeBack,
    IsBound {
        square: Square,
        has_adjusted: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    AnyMove,
    Capture,
    Castle(CastlingSide),
    EnPassant,
    Promote(Role),
    Check,
    Mate,
    Stalemate,
    DeadPosition,
    Repetition,
    /// Of the fifty moves.
    RestartCount,
    /// Finish the move of a pawn that was let go on the last rank.
    AfterAdvance(Square, Square),
    AfterTouch(Square),
    Written(&'static str),
    HangingPiece,
    Fork,
    Pin,
    AsPlayed(Champion),
}

/// Of a written move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Short,
    Long,
}

/// Of answering a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Flee,
    Take,
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Yes,
    No,
    Light,
    Dark,
    Side(Color),
    Check,
    Mate,
    Stalemate,
    NoneOfThese,
    Wins(Color),
    Draw,
    PlayOn,
    Piece(Role),
}

#[derive(Clone, Copy)]
pub(crate) enum Prompt<'a> {
    Task(Task, &'a Position),
    /// The moves that led to the exercise.
    Played(&'a Game),
    Place(Piece),
    NewPiece,
}

/// Why an answer is right, or wrong.
#[derive(Clone, Debug)]
pub(crate) enum Reason {
    /// The answer is not of the kind that was asked for.
    NotAsked,
    Illegal(Illegal),
    Refused(Refusal),
    Outcome(Outcome),
    Example(Example, Box<Position>),
    /// What would hold after a move that is not made.
    AfterMove(Box<Reason>),

    ThatSquare(Square),
    ThatMan(Piece, Square),
    AlreadyFound(Square),
    Colors,
    Home(Piece),
    WhiteStarts,

    Legal(Man, Square),
    /// Only this piece is to move.
    OtherPiece(Role),
    LeaveTheKing,
    TooSlow,
    TakesNothing,
    NotCastling(CastlingSide),
    NotEnPassant,
    NotPromotion(Role),

    NoCheck,
    Way(Way),
    SameWay(Way),
    Mate(Color),
    Stalemate(Color),
    Escape(Box<Position>, Move),
    MayMove(Box<Position>, Move),
    Dead,
    MoveDeclines,
    CountGoesOn,
    /// The touch was announced.
    Free,
    Unbound,

    ThatMove(Box<Position>, Move),
    NoMove,
    BadMove(String, BadMove),
    NamesAnother(Man, Square),
    WrittenAs(String),

    Hangs(Man),
    NotAttacked(Man),
    Guarded(Man, Man),
    CanBeTaken(Man),
    /// With the one piece that is attacked.
    NoFork(Option<Man>),
    Forks(Man, Vec<Man>),
    NotPinned(Man),
    PinsNothing,
    NotPlayed(Champion),
    /// On this ply of the champion's game.
    Comment(Champion, usize),
}

impl Way {
    pub(crate) fn of(position: &Position, mv: Move) -> Self {
        if mv.is_capture() && position.checkers().contains(mv.victim_square()) {
            Self::Take
        } else if position.mover(mv).role() == Role::King {
            Self::Flee
        } else {
            Self::Block
        }
    }
}

impl Choice {
    pub(crate) fn text(self, language: Language) -> String {
        if language == Language::Russian { russian::choice(self) } else { english::choice(self) }
    }
}

impl Prompt<'_> {
    pub(crate) fn text(self, language: Language) -> String {
        if language == Language::Russian { russian::prompt(self) } else { english::prompt(self) }
    }
}

impl Reason {
    pub(crate) fn example(example: Example, game: &Game) -> Self {
        Self::Example(example, Box::new(*game.position()))
    }

    pub(crate) fn after_move(self) -> Self {
        Self::AfterMove(Box::new(self))
    }

    pub(crate) fn standing_on(position: &Position, square: Square) -> Self {
        let empty = Self::Illegal(Illegal::EmptySquare(square));
        position.piece_at(square).map_or(empty, |piece| Self::ThatMan(piece, square))
    }

    /// Praise with its reason, or the reason for a refusal.
    pub(crate) fn verdict(verdict: &Result<Option<Self>, Self>, language: Language) -> String {
        let (praise, word): (_, fn(&Self) -> String) = match language {
            Language::Russian => (russian::PRAISE, russian::reason),
            _ => (english::PRAISE, english::reason),
        };
        match verdict {
            Ok(None) => praise.into(),
            Ok(Some(reason)) => format!("{praise} {}", word(reason)),
            Err(reason) => word(reason),
        }
    }
}

fn written(position: &Position, mv: Move, language: Language) -> String {
    position.write_move(mv, notation(language)).unwrap_or_default()
}

/// A move of the syllabus, in the learner's letters.
fn rewritten(position: &Position, text: &str, language: Language) -> String {
    position.parse_move(text).map_or_else(|_| text.into(), |mv| written(position, mv, language))
}

fn moves_of(game: &Game, language: Language) -> String {
    numbered(game.start(), game.moves(), notation(language))
}

fn comment(champion: Champion, ply: usize, language: Language) -> String {
    champion.game(language).nth(ply).and_then(|ply| ply.comment).unwrap_or_default().into()
}

fn refused(refusal: Refusal, language: Language) -> String {
    Message::Refused(refusal).text(language)
}

fn file_name(file: u8) -> char {
    Square::at(file, 0).file_char()
}

/// The rank that a man starts on, from 1.
fn home_rank(piece: Piece) -> u8 {
    piece.color().rank(u8::from(piece.role() == Role::Pawn)) + 1
}
