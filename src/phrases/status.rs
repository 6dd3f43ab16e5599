//! What `status` and `analyse` say of a position.

use super::russian::{self, ground, of_side, side};
use crate::board::Color;
use crate::notation::Language;
use crate::rules::{Claim, GameResult, Outcome};

#[derive(Clone, Copy)]
pub(crate) enum StatusPhrase<'a> {
    Game,
    Position,
    Outcome(Outcome),
    ToMove {
        side: Color,
        in_check: bool,
    },
    /// A clause, as the next two are.
    Claimable(&'a [Claim]),
    CannotMate(Color),
    Contradiction {
        is_tag: bool,
        written: GameResult,
        on_board: GameResult,
    },
}

impl StatusPhrase<'_> {
    pub(crate) fn text(self, language: Language) -> String {
        if language == Language::Russian { self.in_russian() } else { self.in_english() }
    }

    fn in_english(self) -> String {
        match self {
            Self::Game => "Game".into(),
            Self::Position => "Position".into(),
            Self::Outcome(outcome) => outcome.to_string(),
            Self::ToMove { side, in_check } => {
                format!("{side} to move{}", if in_check { ", in check" } else { "" })
            }
            Self::Claimable(claims) => {
                format!("a draw can be claimed by {}", super::listed(claims, "or by"))
            }
            Self::CannotMate(side) => format!("{side} cannot mate"),
            Self::Contradiction { is_tag, written, on_board } => {
                let source = if is_tag { "the Result tag" } else { "the written result" };
                format!("{source} {written} contradicts the board, which gives {on_board}")
            }
        }
    }

    fn in_russian(self) -> String {
        match self {
            Self::Game => "Партия".into(),
            Self::Position => "Позиция".into(),
            Self::Outcome(outcome) => russian::outcome(outcome),
            Self::ToMove { side, in_check } => {
                format!("Ход {}{}", of_side(side), if in_check { ", им шах" } else { "" })
            }
            Self::Claimable(claims) => {
                format!(
                    "можно потребовать ничью ({})",
                    super::listed(claims.iter().copied().map(ground), "или")
                )
            }
            Self::CannotMate(color) => format!("{} не могут поставить мат", side(color).to_lowercase()),
            Self::Contradiction { is_tag, written, on_board } => {
                let source = if is_tag { "тег Result" } else { "записанный результат" };
                format!("{source} {written} противоречит доске, на которой {on_board}")
            }
        }
    }
}
