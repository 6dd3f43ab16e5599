//! The rules of chess, for someone who is learning them.

mod english;
mod games;
mod russian;

use crate::board::{Bitboard, CastlingSide, Move, Position, Role, Square};
use crate::notation::Language;
use crate::rules::{Duty, Illegal, Man};
pub(crate) use games::Champion;

/// A topic of the course, and of `rules` in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Men,
    Board,
    SettingUp,
    Move,
    Piece(Role),
    Castling,
    EnPassant,
    Promotion,
    Check,
    Mate,
    Winning,
    /// The next five, in brief.
    Draws,
    Agreement,
    Stalemate,
    DeadPosition,
    Repetition,
    FiftyMoves,
    MoveMade,
    TouchMove,
    Notation,
    HangingPiece,
    Fork,
    Pin,
    Game(Champion),
}

/// A rule, and what it means in a position.
#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub(crate) rule: Rule,
    pub(crate) position: Position,
    pub(crate) examples: Vec<Example>,
}

/// A fact about the side to move.
#[derive(Clone, Debug)]
pub(crate) enum Example {
    Reach {
        man: Man,
        steps: Bitboard,
        victims: Vec<Man>,
    },
    Immobile(Man),
    /// With the man that pins it.
    Pinned(Man, Man),
    NoSuchPiece(Role),
    CheckComesFirst,
    Bound(Duty),

    MayCastle(CastlingSide, Move),
    MayNotCastle(CastlingSide, Illegal),
    EnPassant(Vec<Move>),
    Promotions(Vec<Move>),
    ForemostPawn {
        square: Square,
        ranks_left: u8,
    },
    NoCheck,
    Evasions(Vec<Move>),

    MayAgree(bool),
    LegalMoves(u32),
    /// Whether White, and whether Black, has the material.
    CanMate([bool; 2]),
    Occurrences(usize),
    /// Moves by each side with no capture or pawn move.
    QuietMoves(u32),
}

impl Rule {
    pub(crate) fn title(self, language: Language) -> &'static str {
        if language == Language::Russian { russian::title(self) } else { english::title(self) }
    }

    /// One paragraph, which says nothing of commands.
    pub(crate) fn text(self, language: Language) -> &'static str {
        if language == Language::Russian { russian::rule(self) } else { english::rule(self) }
    }
}

impl Example {
    pub(super) fn text(&self, position: &Position, language: Language) -> String {
        if language == Language::Russian {
            russian::example(self, position)
        } else {
            english::example(self, position)
        }
    }
}

impl Lesson {
    /// The rule with what to type for it, and below it an example on each line.
    pub(super) fn text(&self, language: Language) -> String {
        let (position, is_russian) = (&self.position, language == Language::Russian);
        let tip = if is_russian { russian::tip(self.rule) } else { english::tip(self.rule) };
        let mut lines = vec![[self.rule.text(language)].into_iter().chain(tip).collect::<Vec<_>>().join(" ")];
        if let Rule::Game(champion) = self.rule {
            lines.extend(annotated(champion, language));
        }
        if !self.examples.is_empty() {
            lines.push(if is_russian { russian::heading(position) } else { english::heading(position) });
            lines.extend(
                self.examples.iter().map(|example| format!("  {}", example.text(position, language))),
            );
        }
        lines.join("\n")
    }
}

/// A line for each note, after the moves that lead up to it.
fn annotated(champion: Champion, language: Language) -> Vec<String> {
    let plies: Vec<_> = champion.game(language).collect();
    let line = |run: &[games::NotedPly]| {
        let moves = run.iter().map(|ply| ply.text.as_str());
        format!("  {}", moves.chain(run.last().and_then(|ply| ply.comment)).collect::<Vec<_>>().join(" "))
    };
    plies.split_inclusive(|ply| ply.comment.is_some()).map(line).collect()
}

/// What `rules` can explain.
pub(super) fn topics(language: Language) -> &'static str {
    if language == Language::Russian { russian::TOPICS } else { english::TOPICS }
}
