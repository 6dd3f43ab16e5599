//! The flags that say how to read an input.

use std::fmt::Display;

use clap::builder::{PossibleValue, TypedValueParser};

use super::messages::{advised, complain, warn};
use super::{Failure, notation_flag};
use crate::analysis::input::{self, Caller, InputError};
use crate::board::Position;
use crate::notation::items::{Contents, Known};
use crate::notation::pgn::{Dialect, Encoding};
use crate::notation::{Epd, Language, Remediable, Variant};

pub(super) type Input = input::Input<Options>;
pub(super) type Games<'a> = input::Games<'a, Options>;

/// The flags of every command that reads a file.
#[derive(clap::Args, Clone, Default)]
#[group(skip)]
pub(super) struct Options {
    /// How the moves are written, such as german or book,french [default: settled for each game]
    #[arg(long, value_name = "FORM", value_delimiter = ',', value_parser = form_parser())]
    from: Vec<Form>,
    /// The file's encoding, such as utf-8, utf-16le, windows-1251 or latin-1 [default: guessed]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<Encoding>,
    #[command(flatten)]
    pub(super) variant: VariantFlag,
}

#[derive(clap::Args, Clone, Copy, Default)]
#[group(skip)]
pub(super) struct VariantFlag {
    /// The game whose castling rights a FEN gives, where no tag says [default: as its pieces stand]
    #[arg(long, value_name = "NAME", value_parser = variant_parser())]
    variant: Option<Variant>,
}

#[derive(Clone, Copy)]
enum Form {
    Letters(Language),
    Of(Contents),
}

impl Options {
    /// The language that `--from` names.
    pub(super) fn language(&self) -> Option<Language> {
        self.from
            .iter()
            .find_map(|form| if let Form::Letters(language) = *form { Some(language) } else { None })
    }
}

impl Caller for Options {
    type Error = Failure;

    fn format(&self) -> Result<(Contents, Known), Failure> {
        let contents = self
            .from
            .iter()
            .find_map(|form| if let Form::Of(contents) = *form { Some(contents) } else { None });
        if self.from.len() > usize::from(contents.is_some()) + usize::from(self.language().is_some()) {
            return Err(Failure::Usage("--from takes one language, and one of book, uci and fen".to_owned()));
        }
        let known =
            Known { encoding: self.encoding, language: self.language(), variant: self.variant.variant };
        Ok((contents.unwrap_or(Contents::Games(Dialect::Any)), known))
    }

    fn advise(problem: &impl Remediable) -> String {
        advised(problem)
    }

    fn warn(place: &str, doubt: impl Display) {
        warn(place, doubt);
    }

    fn complain(place: &str, problem: impl Display) {
        complain(place, problem);
    }

    fn report(error: InputError) {
        Failure::from(error).report();
    }
}

fn form_parser() -> impl TypedValueParser<Value = Form> {
    let languages =
        notation_flag::languages().into_iter().map(|(value, language)| (value, Form::Letters(language)));
    let games = |dialect| Form::Of(Contents::Games(dialect));
    let others = [
        (
            PossibleValue::new("book").help("A book's text, whose prose becomes comments"),
            games(Dialect::Book),
        ),
        (PossibleValue::new("uci").help("One game to a line, as UCI moves"), games(Dialect::Uci)),
        (
            PossibleValue::new("fen").alias("epd").help("One position to a line, as FEN or EPD"),
            Form::Of(Contents::Positions),
        ),
    ];
    notation_flag::one_of(languages.chain(others).collect())
}

fn variant_parser() -> impl TypedValueParser<Value = Variant> {
    notation_flag::one_of(vec![
        ("standard".into(), Variant::Standard),
        ("chess960".into(), Variant::Chess960),
    ])
}

fn parse_encoding(name: &str) -> Result<Encoding, &'static str> {
    Encoding::from_name(name).ok_or("try utf-8, utf-16le, utf-16be, windows-1251, koi8-r or latin-1")
}

/// The position that `--fen` gives, after any moves in it, or else the usual one.
pub(super) fn read_fen(fen: Option<&str>, flag: VariantFlag) -> Result<Position, Failure> {
    let Some(fen) = fen else { return Ok(Position::start()) };
    let epd =
        Epd::parse(fen, None, flag.variant).map_err(|error| Failure::Input(format!("--fen: {error}")))?;
    epd.doubts.iter().for_each(|doubt| warn("--fen", advised(doubt)));
    Ok(*epd.game.position())
}
