//! The few sentences that only the server says. The page has its own words, and the library those of chess.

use std::path::Path;

use crate::board::{Color, PositionError};
use crate::files::file_name;
use crate::notation::{Language, Remediable, Remedy};

pub(super) fn greeting(folder: &Path, language: Language) -> String {
    let folder = file_name(folder);
    if language == Language::Russian {
        format!("Доска открыта по этому адресу. Партии хранятся в {folder}. Ctrl-C завершает работу.")
    } else {
        format!("The board is at this address. Games are kept in {folder}. Ctrl-C stops it.")
    }
}

/// A reader's message, and the option of the page that would settle it.
pub(super) fn advised(problem: &impl Remediable, language: Language) -> String {
    match (problem.remedy(), language) {
        (Some(Remedy::ReadAsBook), Language::Russian) => {
            format!(
                "{problem}. Если между ходами есть слова, отметьте «Это текст из книги» в окне «Открыть»."
            )
        }
        (Some(Remedy::ReadAsBook), _) => {
            format!("{problem}. If there is prose between the moves, tick “It is from a book” under Open.")
        }
        _ => problem.to_string(),
    }
}

pub(super) fn no_game(language: Language) -> &'static str {
    if language == Language::Russian {
        "здесь нет ни партии, ни позиции"
    } else {
        "it holds no game and no position"
    }
}

pub(super) fn no_position(error: PositionError, language: Language) -> String {
    let side = |side: Color| ["белых", "чёрных"][side.index()];
    match error {
        _ if language != Language::Russian => crate::phrases::capitalise(&format!("{error}.")),
        PositionError::NoKing(color) => format!("У {} нет короля.", side(color)),
        PositionError::SeveralKings(color) => format!("У {} больше одного короля.", side(color)),
        PositionError::TooManyMen(color) => format!("У {} больше 16 фигур.", side(color)),
        PositionError::PawnOnBackRank(square) => format!("Пешка не может стоять на {square}."),
        PositionError::OpponentInCheck(color) => format!("Король {} под шахом, а ход не их.", side(color)),
    }
}

pub(super) fn no_move(typed: &str, language: Language) -> String {
    if language == Language::Russian {
        format!("«{typed}» — не ход. Пишите так: e4, Кf3, 0-0 или «конь на f3».")
    } else {
        format!("'{typed}' is not a move. Write e4, Nf3, O-O, or 'knight to f3'.")
    }
}

pub(super) fn too_many_games(limit: u64, language: Language) -> String {
    if language == Language::Russian {
        format!("партий или позиций больше предела в {limit}")
    } else {
        format!("it holds more than the limit of {limit} games or positions")
    }
}
