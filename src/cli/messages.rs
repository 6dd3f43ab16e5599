//! Telling the user about a place in the input, on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use super::terminal::printable;
use crate::notation::{Remediable, Remedy};

/// `problem`, and the flag that would settle it.
pub(super) fn advised(problem: &impl Remediable) -> String {
    let advice = match problem.remedy() {
        None => return problem.to_string(),
        Some(Remedy::NameEncoding) => "--encoding names another encoding".to_owned(),
        Some(Remedy::NameLanguage(one, other)) => {
            format!("--from {} or --from {} decides", one.flag_value(), other.flag_value())
        }
        Some(Remedy::NameVariant) => {
            "--variant standard drops such rights, and --variant chess960 keeps them".to_owned()
        }
        Some(Remedy::ReadAsBook) => "use --from book for a game with prose between its moves".to_owned(),
    };
    format!("{problem}; {advice}")
}

pub(super) fn warn(place: &str, message: impl Display) {
    tell("warning", place, message);
}

/// For an error that the command outlives. One that ends it is a [`Failure`](super::Failure).
pub(super) fn complain(place: &str, message: impl Display) {
    tell("error", place, message);
}

fn tell(level: &str, place: &str, message: impl Display) {
    let terminal = console::Term::stderr();
    if terminal.is_term() && !console::is_dumb() {
        // A progress bar may be on this line.
        let _ = terminal.clear_line();
    }
    let _ = io::stderr().write_all(printable(&format!("{level}: {place}: {message}\n")).as_bytes());
}
