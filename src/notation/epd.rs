//! A line of a position file: a FEN, perhaps with moves, or an EPD with its operations.

use thiserror::Error;

use super::letters::{is_blank, is_dash};
use super::settle::LanguageDoubt;
use super::typed_moves::{ListError, TypedMoves};
use super::{FenDoubt, FenError, Language, MoveText, Remediable, Remedy, Variant, without_move_number};
use crate::board::Position;
use crate::rules::Game;

/// The operations that Ferz uses, or that often stand beside those.
const CODES: [&str; 10] = ["bm", "am", "dm", "id", "hmvc", "fmvn", "ce", "acd", "pv", "c0"];

pub(crate) struct Epd {
    /// The position, and the moves that follow it.
    pub(crate) game: Game,
    pub(crate) id: Option<String>,
    /// Each operation's code and operands.
    pub(crate) operations: Vec<(String, String)>,
    pub(crate) doubts: Vec<EpdDoubt>,
}

#[derive(Debug, Error)]
pub(crate) enum EpdError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Moves(#[from] ListError),
}

#[derive(Debug, Error)]
pub(crate) enum EpdDoubt {
    #[error("{0}")]
    Fen(FenDoubt),
    #[error("{0}")]
    Language(LanguageDoubt),
}

impl Remediable for EpdDoubt {
    fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Fen(doubt) => doubt.remedy(),
            Self::Language(doubt) => doubt.remedy(),
        }
    }
}

impl Epd {
    /// A line of EPD. The counters become operations, where they are not those of a first move.
    pub(crate) fn line(position: &Position, operations: &[(String, String)]) -> String {
        let mut line = position.fen().split(' ').take(4).collect::<Vec<_>>().join(" ");
        let counters = [("hmvc", position.halfmove_clock(), 0), ("fmvn", position.move_number(), 1)];
        for (code, count, _) in counters.into_iter().filter(|(_, count, first)| count != first) {
            line += &format!(" {code} {count};");
        }
        for (code, operands) in operations.iter().filter(|(code, _)| code != "hmvc" && code != "fmvn") {
            let is_text = code == "id" || matches!(code.as_bytes(), [b'c' | b'v', b'0'..=b'9']);
            line += &match operands.as_str() {
                _ if is_text || operands.contains(';') => {
                    format!(" {code} \"{}\";", operands.replace('"', "'"))
                }
                "" => format!(" {code};"),
                _ => format!(" {code} {operands};"),
            };
        }
        line
    }

    pub(crate) fn parse(
        line: &str,
        language: Option<Language>,
        variant: Option<Variant>,
    ) -> Result<Self, EpdError> {
        let (mut fields, rest) = split_fields(unquote(line));
        let mut operations = operations(rest);
        let operand =
            |name: &str| operations.iter().find(|(code, _)| code == name).map(|(_, value)| &**value);
        if fields.len() == 4 {
            fields.extend([operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")]);
        }
        let (position, doubts) = Position::read_fen(&fields.join(" "), variant)?;
        let id = operand("id").map(str::to_owned);
        let mut doubts: Vec<EpdDoubt> = doubts.into_iter().map(EpdDoubt::Fen).collect();

        let mut game = Game::new(position);
        if let Some(moves) = take_moves(&mut operations) {
            doubts.extend(moves.play(&mut game, language)?.map(EpdDoubt::Language));
        } else if !rest.contains(';') && !rest.contains(is_blank) && !operations.is_empty() {
            // A word where a counter belongs, with no operand and no semicolon, is a broken FEN.
            return Err(FenError::Counter(super::excerpt(rest)).into());
        }
        Ok(Self { game, id, operations, doubts })
    }

    /// Whether `line` is meant as a position, however faulty: it starts with ranks between slashes.
    pub(crate) fn is_meant(line: &str) -> bool {
        let board = unquote(line).split(is_blank).next().unwrap_or_default();
        let is_board_sign = |c: char| c.is_ascii_alphanumeric() || c == '/';
        match board.matches('/').count() {
            0..=1 => false,
            // A date has two slashes too.
            2 => {
                board.chars().all(is_board_sign)
                    && unquote(line).split(is_blank).any(|f| f == "w" || f == "b")
            }
            _ => !board.contains([':', '"', '{']),
        }
    }
}

/// Without the blanks and quotes that a spreadsheet puts around a cell.
fn unquote(text: &str) -> &str {
    let text = text.trim_matches(is_blank);
    text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(text)
}

/// Four fields and any counters of a FEN, and the text after them.
fn split_fields(mut rest: &str) -> (Vec<&str>, &str) {
    let mut fields = Vec::new();
    while !rest.is_empty() && !rest.starts_with(';') {
        let (field, after) = rest.split_at(rest.find(|c| is_blank(c) || c == ';').unwrap_or(rest.len()));
        let after = after.trim_start_matches(is_blank);
        let has_digit_first =
            |text: &str| text.strip_prefix('-').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit());
        // A dash before a counter stands for the other one, which is an error; elsewhere it is a stray.
        let is_counter = has_digit_first(field) && without_move_number(field) == field
            || field == "-" && has_digit_first(after);
        if fields.len() >= 4 && !is_counter {
            break;
        }
        fields.push(field);
        rest = after;
    }
    (fields, rest)
}

/// Each operation's code and operands. A semicolon inside quotes ends nothing, and one that is missing
/// before a well-known code is supplied.
fn operations(text: &str) -> Vec<(String, String)> {
    // A quote that is left open would swallow every later operation.
    let quotes_pair_up = text.matches('"').count().is_multiple_of(2);
    let outside_quotes = |is_wanted: fn(char) -> bool| {
        let mut quoted = false;
        move |sign: char| {
            quoted ^= quotes_pair_up && sign == '"';
            is_wanted(sign) && !quoted
        }
    };
    let mut operations = Vec::new();
    for part in text.split(outside_quotes(|sign| sign == ';')) {
        let words: Vec<&str> = part.split(outside_quotes(is_blank)).filter(|word| !word.is_empty()).collect();
        let words = &words[words.iter().take_while(|word| word.chars().all(is_dash)).count()..];
        let starts = (1..words.len()).filter(|&at| starts_operation(&words[at..]));
        let mut start = 0;
        for end in starts.chain([words.len()]) {
            if let [code, operands @ ..] = &words[std::mem::replace(&mut start, end)..end] {
                let strays = operands.iter().rev().take_while(|word| word.chars().all(is_dash)).count();
                let operands = operands[..operands.len() - strays].join(" ");
                operations.push(((*code).to_owned(), unquote(&operands).to_owned()));
            }
        }
    }
    operations
}

/// The `am` of `id I am here` does not.
fn starts_operation(words: &[&str]) -> bool {
    let [code, operand, ..] = *words else { return false };
    let is_operand = || operand.starts_with(['"', '#']) || operand.parse::<i32>().is_ok() || is_move(operand);
    CODES.contains(&code) && (code == "id" || is_operand())
}

fn is_move(word: &str) -> bool {
    word.contains(|sign: char| sign.is_ascii_digit() || sign == '-') && MoveText::parse(word).is_some()
}

/// The moves that follow the position, after the word `moves` as in UCI or by themselves.
fn take_moves(operations: &mut Vec<(String, String)>) -> Option<TypedMoves> {
    let (code, operands) = operations.first()?;
    let is_numbered = without_move_number(code) != code;
    // `c4` is also a comment's code, and `d1 20` a count of moves.
    let is_comment = code.len() == 2 && code.starts_with('c');
    let goes_on_in_moves = operands.split(' ').next().is_none_or(|word| word.is_empty() || is_move(word));
    let moves = match &**code {
        "moves" => operands.clone(),
        _ if is_numbered || is_move(code) && !is_comment && goes_on_in_moves => format!("{code} {operands}"),
        _ => return None,
    };
    operations.remove(0);
    Some(TypedMoves(moves))
}
