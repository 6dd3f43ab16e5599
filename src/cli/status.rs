//! `ferz status`: the rules' verdict on each position or game.

use std::ffi::OsString;
use std::io::{self, Write};

use super::Failure;
use super::input::{self, Input};
use super::language::LanguageFlag;
use super::messages::warn;
use super::terminal::Output;
use crate::analysis::status::{self, contradiction, label, verdict};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A FEN, or a file of positions or games; - for standard input
    #[arg(value_name = "FEN|FILE")]
    source: OsString,
    /// Write one JSON object for each
    #[arg(long)]
    json: bool,
    /// Also name each side that can never mate, and so cannot win on time
    #[arg(long)]
    sides: bool,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    input: input::Options,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut input = Input::open(&arguments.source, &arguments.input)?;
    let (name, holds_games) = (input.name().to_owned(), input.holds_games());
    let language = arguments.language.get();
    let (mut out, is_asked_in_turns) = (Output::new(), arguments.source == "-");
    if is_asked_in_turns {
        input.answer_each_line();
    }
    for item in &mut input {
        let game = item.record.to_game().map_err(io::Error::other)?;
        let contradiction = contradiction(&item.record, &game, language);
        let helpless = arguments.sides.then(|| status::helpless(&game));
        if arguments.json {
            write!(out, "{}", status::json(item.index, &game, helpless.as_deref()))?;
            if let Some(contradiction) = contradiction {
                warn(&name, format_args!("line {}, game {}: {contradiction}", item.line, item.index));
            }
        } else {
            let contradiction = contradiction.map(|text| format!("; {text}")).unwrap_or_default();
            let verdict = verdict(&game, &helpless.unwrap_or_default(), language);
            writeln!(out, "{}: {verdict}{contradiction}", label(&item, holds_games, language))?;
        }
        if is_asked_in_turns {
            out.flush()?;
        }
    }
    out.flush()?;
    input.finish()
}
