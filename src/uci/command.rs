//! From a line to a command: the adapter around `vampirc-uci`, which is given only lines that it reads well.

use vampirc_uci::UciMessage;

use super::go::Go;
use super::input::{LONGEST_LINE, Line};
use crate::board::Position;
use crate::notation::excerpt;

pub(super) enum Command {
    IsReady,
    Stop,
    PonderHit,
    Quit,
    Go(Go),
    Perft(u8),
    Order(Order),
}

/// A command that waits for those before it.
pub(super) enum Order {
    Uci,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// The words after `position`, or why they could not be read.
    Position(Result<String, String>),
    Bench,
    Display,
    Evaluate,
    Help,
    Complain(String),
}

/// As the protocol asks, unknown words are skipped until a command is found.
pub(super) fn parse(line: &Line) -> Option<Command> {
    let text = line.text.trim_matches(is_blank);
    let mut rest = text;
    while !rest.is_empty() {
        let (word, tail) = first_word(rest);
        let word = word.to_ascii_lowercase();
        if line.is_cut {
            let reason = format!("the line is longer than {LONGEST_LINE} bytes");
            return Some(match word.as_str() {
                "position" => Command::Order(Order::Position(Err(reason))),
                "go" => Command::Go(Go::refused(reason)),
                _ => Command::Order(Order::Complain(reason)),
            });
        }
        if matches!(word.as_str(), "debug" | "register") {
            return None;
        }
        if let Some(command) = known_command(&word, tail) {
            return Some(command);
        }
        rest = tail;
    }
    let complaint = || Order::Complain(format!("unknown command '{}'; try 'help'", excerpt(text)));
    (!text.is_empty()).then(|| Command::Order(complaint()))
}

fn known_command(word: &str, rest: &str) -> Option<Command> {
    let order = match word {
        "go" if first_word(rest).0.eq_ignore_ascii_case("perft") => return Some(perft(first_word(rest).1)),
        "go" => return Some(Command::Go(Go::parse(rest))),
        "position" => Order::Position(Ok(rest.to_owned())),
        "setoption" => set_option(rest),
        "bench" => Order::Bench,
        "d" => Order::Display,
        "eval" => Order::Evaluate,
        "help" => Order::Help,
        _ => match strictly(word)? {
            UciMessage::Uci => Order::Uci,
            UciMessage::UciNewGame => Order::NewGame,
            UciMessage::IsReady => return Some(Command::IsReady),
            UciMessage::Stop => return Some(Command::Stop),
            UciMessage::PonderHit => return Some(Command::PonderHit),
            UciMessage::Quit => return Some(Command::Quit),
            _ => return None,
        },
    };
    Some(Command::Order(order))
}

/// The one message that a clean line holds.
pub(super) fn strictly(line: &str) -> Option<UciMessage> {
    vampirc_uci::parse_strict(&format!("{line}\n")).ok()?.pop()
}

/// The value is split off first: it may be empty, and its spaces may be part of a path.
fn set_option(text: &str) -> Order {
    let (mut head, mut value) = (String::from("setoption"), text);
    while !value.is_empty() {
        let word;
        (word, value) = first_word(value);
        if word.eq_ignore_ascii_case("value") {
            break;
        }
        head = head + " " + word;
    }
    match strictly(&head) {
        Some(UciMessage::SetOption { name, value: None }) => {
            Order::SetOption { name, value: value.to_owned() }
        }
        _ => Order::Complain(format!(
            "expected 'setoption name NAME value VALUE', not 'setoption {}'",
            excerpt(text)
        )),
    }
}

fn perft(depth: &str) -> Command {
    match depth.parse() {
        Ok(depth) if depth <= Position::MAX_PERFT_DEPTH => Command::Perft(depth),
        _ => Command::Order(Order::Complain(format!(
            "go perft: '{}' is not a depth from 0 to {}",
            excerpt(depth),
            Position::MAX_PERFT_DEPTH
        ))),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(is_blank).unwrap_or((text, ""));
    (word, rest.trim_start_matches(is_blank))
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\0'
}
