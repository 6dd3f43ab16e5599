//! What a game's events say on the page.

use serde::Serialize;

use super::position;
use crate::board::Move;
use crate::notation::Language;
use crate::phrases::{Advice, Message};
use crate::play::Event;

/// An event's words, with the square or the move that they point to.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Remark {
    text: String,
    square: Option<String>,
    /// Its style and its two squares.
    arrow: Option<(&'static str, [String; 2])>,
    is_warning: bool,
}

impl Remark {
    /// There is none for what the page shows anyway, nor for advice on typing.
    pub(super) fn of(event: &Event, language: Language) -> Option<Self> {
        use Message::{
            AgainstFerz, AlreadyOver, Claimable, Help, HowToMove, Saved, SavedUnfinished, TwoPlayers,
        };
        let plain = Self { text: event.text(language)?, ..Self::default() };
        Some(match (event, event.message()) {
            (Event::Moved { .. } | Event::Over(_), _) => return None,
            (_, Some(AgainstFerz { .. } | TwoPlayers | HowToMove | Help | Claimable(_))) => return None,
            (_, Some(AlreadyOver(_) | Saved(_) | SavedUnfinished(_))) => return None,
            (Event::Refused(_), _) | (_, Some(Message::NotSaved(..))) => Self { is_warning: true, ..plain },
            (_, Some(Message::BadMove(typed, reason))) => {
                Self { text: position::refusal(typed, *reason, language), is_warning: true, ..plain }
            }
            (_, Some(Message::Hint(_, mv))) => Self { arrow: arrow("arrow", Some(mv)), ..plain },
            (_, Some(Message::Advice(sentences))) => return Self::of_coach(sentences, language),
            _ => plain,
        })
    }

    fn of_coach(sentences: &[Advice], language: Language) -> Option<Self> {
        let (mut remark, mut kept) = (Self::default(), Vec::new());
        for sentence in sentences {
            match sentence {
                Advice::Welcome | Advice::AskForHintAgain => continue,
                Advice::LookAt(man) => remark.square = Some(man.square.to_string()),
                Advice::Blunder(..) | Advice::Careless(..) => remark.is_warning = true,
                // Only in an objection is this about the position on the board.
                Advice::Allows(line) if remark.is_warning => {
                    remark.arrow = arrow("threat", line.moves.first())
                }
                Advice::Threatens { line, .. } => remark.arrow = arrow("threat", line.moves.first()),
                _ => {}
            }
            kept.push(sentence.clone());
        }
        (!kept.is_empty()).then(|| Self { text: Message::Advice(kept).text(language), ..remark })
    }
}

fn arrow(style: &'static str, mv: Option<&Move>) -> Option<(&'static str, [String; 2])> {
    mv.map(|mv| (style, [mv.from(), mv.destination()].map(|square| square.to_string())))
}
