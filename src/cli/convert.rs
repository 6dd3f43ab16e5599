//! `ferz convert`: games from any notation to any other.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::builder::{PossibleValue, TypedValueParser};

use super::input::{self, Input};
use super::terminal::Output;
use super::{Failure, notation_flag};
use crate::board::Position;
use crate::notation::items::Item;
use crate::notation::pgn::Writer;
use crate::notation::{Epd, Style};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// PGN, bare move lists or positions; - for standard input
    file: OsString,
    /// The form to write; uci puts each game's main line on one line
    #[arg(long, value_name = "FORM", default_value = "pgn", value_parser = form_parser())]
    to: Form,
    /// The Variant tag of Chess960 games; Cute Chess needs fischerandom [default: their own, or Chess960]
    #[arg(long, value_name = "NAME", value_parser = ["Chess960", "fischerandom"])]
    chess960_tag: Option<String>,
    #[command(flatten)]
    input: input::Options,
}

#[derive(Clone, Copy)]
enum Form {
    Moves(Style),
    Fen,
    Epd,
}

fn form_parser() -> impl TypedValueParser<Value = Form> {
    let styles =
        notation_flag::styles("pgn", "san").into_iter().map(|(value, style)| (value, Form::Moves(style)));
    let fen = (PossibleValue::new("fen").help("Each game's final position"), Form::Fen);
    let epd =
        (PossibleValue::new("epd").help("The same as EPD, with a position's own operations"), Form::Epd);
    notation_flag::one_of(styles.chain([fen, epd]).collect())
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut input = Input::open(&arguments.file, &arguments.input)?;
    let mut out = Output::new();
    match arguments.to {
        Form::Moves(Style::Uci) => input.try_for_each(|item| writeln!(out, "{}", item.record.uci_line())),
        Form::Moves(style) => {
            let mut writer = Writer::styled(&mut out, style);
            input.try_for_each(|item| {
                writer.write(&item.record.with_chess960_tag(arguments.chess960_tag.as_deref()))
            })
        }
        Form::Fen => input.try_for_each(|item| writeln!(out, "{}", end_of(&item)?.fen())),
        Form::Epd => {
            input.try_for_each(|item| writeln!(out, "{}", Epd::line(&end_of(&item)?, &item.operations)))
        }
    }?;
    out.flush()?;
    input.finish()
}

fn end_of(item: &Item) -> io::Result<Position> {
    Ok(*item.record.to_game().map_err(io::Error::other)?.position())
}
