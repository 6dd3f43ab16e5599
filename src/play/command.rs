//! What a player can type. Both languages' words always work.

use super::{Question, rule_topic};
use crate::board::{Color, Role, Square};
use crate::notation::letters::{is_blank, rank_of};
use crate::notation::move_words::typed_file;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command<'a> {
    Move(&'a str),
    /// List the moves of one piece, or of all.
    Moves(Option<Square>),
    Hint,
    Why(Option<Whose>),
    Threats,
    /// With the topic, which may be empty.
    Rules(&'a str),
    Undo,
    Draw,
    Accept,
    Decline,
    /// Claim a draw, perhaps with the move about to be played.
    Claim(Option<&'a str>),
    Resign,
    Touch(Square),
    /// Say "I adjust", and perhaps touch a piece at once.
    Adjust(Option<Square>),
    Board,
    Flip,
    History,
    Fen,
    Help,
    Quit,
    Nothing,
    /// A command that takes a square, with something else.
    NeedsSquare,
}

/// Whose last move is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whose {
    Both,
    Mine,
    Opponents,
    Side(Color),
}

impl Whose {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim_end_matches('?').to_lowercase();
        let named = |word| match word {
            "i" | "mine" | "my" | "me" | "я" | "мой" => Some(Self::Mine),
            "ferz" | "you" | "opponent" | "ферзь" | "ты" | "вы" | "соперник" => {
                Some(Self::Opponents)
            }
            "white" | "белые" => Some(Self::Side(Color::White)),
            "black" | "чёрные" | "черные" => Some(Self::Side(Color::Black)),
            _ => None,
        };
        // The last name counts, as in `why did my opponent do that`.
        let is_bare = matches!(text.as_str(), "" | "так");
        text.split(is_blank).rev().find_map(named).or(is_bare.then_some(Self::Both))
    }
}

impl<'a> Command<'a> {
    pub(super) fn parse(line: &'a str) -> Self {
        let line = line.trim_matches(is_blank);
        let (word, rest) = line.split_once(is_blank).unwrap_or((line, ""));
        let rest = rest.trim_start_matches(is_blank);
        let optional_square = |command: fn(Option<Square>) -> Self| match square(rest) {
            None if !rest.is_empty() => Self::NeedsSquare,
            square => command(square),
        };
        match word.to_lowercase().as_str() {
            "moves" | "ходы" => optional_square(Self::Moves),
            "adjust" | "j'adoube" | "j’adoube" | "поправляю" => optional_square(Self::Adjust),
            "why" | "why?" | "почему" | "почему?" | "зачем" | "зачем?" => {
                Self::Why(Whose::parse(rest))
            }
            "rules" | "rule" | "правила" | "правило" => Self::Rules(rest),
            "how" | "what" | "what's" | "who" | "when" | "как" | "что" | "кто" | "когда"
                if rule_topic::is_asked_for(rest) =>
            {
                Self::Rules(rest)
            }
            "touch" | "трогаю" | "тронуть" => {
                square(rest).map_or(Self::NeedsSquare, Self::Touch)
            }
            "claim" | "требую" => {
                let grounds = ["draw", "repetition", "threefold", "fifty", "50", "ничью"];
                let intended = grounds.iter().find_map(|ground| rest.strip_prefix(ground)).unwrap_or(rest);
                Self::Claim(Some(intended.trim_start()).filter(|text| !text.is_empty()))
            }
            // A command that may end the game must be all that the line says.
            _ => Self::bare(&line.to_lowercase()).unwrap_or(Self::Move(line)),
        }
    }

    /// Whether the command may come while the coach waits for an answer.
    pub(super) fn only_looks(self) -> bool {
        use Command::{Board, Fen, Flip, Help, History, Nothing, Rules, Why};
        matches!(self, Why(_) | Rules(_) | Board | Flip | History | Fen | Help | Nothing)
    }

    fn bare(line: &str) -> Option<Self> {
        Some(match line {
            "" => Self::Nothing,
            "hint" | "hint?" | "hint again" | "hint please" | "подсказка" | "подсказку" | "подскажи" => {
                Self::Hint
            }
            "threats" | "threats?" | "threat" | "угрозы" | "угрозы?" | "угроза" => {
                Self::Threats
            }
            "undo"
            | "takeback"
            | "take back"
            | "take it back"
            | "назад"
            | "ход назад"
            | "отмена"
            | "вернуть ход" => Self::Undo,
            "draw" | "offer" | "offer draw" | "ничья" | "предлагаю ничью" => Self::Draw,
            "accept" | "принять" | "согласен" | "согласна" => Self::Accept,
            "decline" | "отклонить" => Self::Decline,
            "resign" | "i resign" | "сдаюсь" | "я сдаюсь" | "сдаться" => Self::Resign,
            "how to play" | "how do i play" | "как играть" => Self::Rules(""),
            "board" | "доска" => Self::Board,
            "flip" | "повернуть" => Self::Flip,
            "history" | "партия" => Self::History,
            "fen" => Self::Fen,
            "help" | "?" | "помощь" | "справка" => Self::Help,
            "quit" | "exit" | "выход" => Self::Quit,
            _ => return None,
        })
    }
}

pub(super) fn yes_or_no(question: Question, line: &str) -> Option<bool> {
    match (line.trim_matches(is_blank).trim_end_matches(['.', '!']).to_lowercase().as_str(), question) {
        ("yes" | "y" | "yeah" | "yes please" | "ok" | "да" | "д" | "давай", _)
        | ("review" | "разбор", Question::Review) => Some(true),
        ("no" | "n" | "no thanks" | "нет" | "н" | "не надо", _) => Some(false),
        _ => (question == Question::TakeBack && Command::parse(line) == Command::Undo).then_some(true),
    }
}

fn square(text: &str) -> Option<Square> {
    let [file, rank] = text.to_lowercase().chars().collect::<Vec<char>>()[..] else { return None };
    Square::new(typed_file(file)?, rank_of(rank)?)
}

/// The answer to "which piece?": a letter, a figurine or a name.
pub(super) fn promotion_piece(line: &str) -> Option<Role> {
    Some(match line.trim_matches(is_blank).trim_start_matches('=').to_lowercase().as_str() {
        "q" | "queen" | "ф" | "ферзь" | "♕" | "♛" => Role::Queen,
        "r" | "rook" | "л" | "ладья" | "♖" | "♜" => Role::Rook,
        "b" | "bishop" | "с" | "c" | "слон" | "♗" | "♝" => Role::Bishop,
        "n" | "knight" | "к" | "конь" | "♘" | "♞" => Role::Knight,
        _ => return None,
    })
}
