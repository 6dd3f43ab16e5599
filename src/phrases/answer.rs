//! What a move that is tried in a puzzle is told.

use crate::notation::Language;

#[derive(Clone, Copy)]
pub(crate) enum AnswerPhrase<'a> {
    Right,
    /// With the engine's choice.
    AsGood(&'a str),
    /// With the reason.
    Wrong(&'a str),
    Inferior,
    MissesMate,
    SlowerMate,
}

impl AnswerPhrase<'_> {
    pub(crate) fn text(self, language: Language) -> String {
        if language == Language::Russian { self.in_russian() } else { self.in_english() }
    }

    fn in_english(self) -> String {
        match self {
            Self::Right => "Right.".into(),
            Self::AsGood(best) => format!("Right: that is as good as {best}."),
            Self::Wrong(reason) => format!("Wrong. {reason}"),
            Self::Inferior => "That is not bad, but there is a better move.".into(),
            Self::MissesMate => "That keeps the win, but there is a mate.".into(),
            Self::SlowerMate => "That mates too, but there is a quicker way.".into(),
        }
    }

    fn in_russian(self) -> String {
        match self {
            Self::Right => "Верно.".into(),
            Self::AsGood(best) => format!("Верно: это не хуже, чем {best}."),
            Self::Wrong(reason) => format!("Неверно. {reason}"),
            Self::Inferior => "Ход неплохой, но есть сильнее.".into(),
            Self::MissesMate => "Выигрыш остаётся, но здесь есть мат.".into(),
            Self::SlowerMate => "Это тоже ведёт к мату, но есть путь короче.".into(),
        }
    }
}
