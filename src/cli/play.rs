//! `ferz play`: a game in the terminal.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::keyboard::{Keyboard, Typed};
use super::language::LanguageFlag;
use super::messages::warn;
use super::search_flags::parse_time;
use super::{Failure, input, notation_flag, terminal};
use crate::board::Color;
use crate::engine::Engine;
use crate::files::{file_name, refuse_input};
use crate::notation::{Diagram, Language, Look};
use crate::phrases::Message;
use crate::play::{Event, Opponent, Session, Settings, TimeControl};
use crate::search::Limits;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Your side; with --two-players, the side that stays at the bottom [default: the side to move]
    #[arg(long, alias = "colour", value_name = "SIDE")]
    color: Option<Side>,
    /// Ferz's strength: a rating from 500 to 3000, or max [default: 1500]
    #[arg(long, value_name = "N", value_parser = parse_strength)]
    elo: Option<Opponent>,
    /// Play against another person at this keyboard
    #[arg(long, conflicts_with = "elo")]
    two_players: bool,
    /// The starting position [default: the usual one]
    #[arg(long, conflicts_with = "resume")]
    fen: Option<String>,
    #[command(flatten)]
    variant: input::VariantFlag,
    /// Minutes for the game and seconds added per move, such as 10 or 5+3 [default: no clock]
    #[arg(long, value_name = "TIME", conflicts_with = "resume")]
    clock: Option<TimeControl>,
    /// Tournament rules: no undo, and touch-move
    #[arg(long)]
    strict: bool,
    /// Have a coach warn of blunders, give hints in two steps, and offer a review at the end
    #[arg(long)]
    coach: bool,
    #[command(flatten)]
    language: LanguageFlag,
    /// The language of the piece letters that you type [default: as they show]
    #[arg(long, value_name = "LANGUAGE", value_parser = notation_flag::one_of(notation_flag::languages()))]
    from: Option<Language>,
    /// Draw the pieces as letters
    #[arg(long)]
    ascii: bool,
    /// Keep the game in this new PGN file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Continue a saved game [default: the file of --save]
    #[arg(long, value_name = "FILE")]
    resume: Option<Option<PathBuf>>,
    /// The most that Ferz thinks about a move, such as 2s [default: 1s, or as its clock allows]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// The deepest that Ferz searches, in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The most nodes that Ferz searches for a move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

fn parse_strength(text: &str) -> Result<Opponent, String> {
    match text.parse() {
        Ok(elo) if Engine::ELOS.contains(&elo) => Ok(Opponent::Ferz(Some(elo))),
        _ if text == "max" => Ok(Opponent::Ferz(None)),
        _ => Err(format!("give a rating from {} to {}, or max", Engine::ELOS.start(), Engine::ELOS.end())),
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (settings, save) = (settings(arguments), arguments.save.as_deref());
    let no_source = || Failure::Usage("--resume needs a file, its own or that of --save".into());
    let source =
        arguments.resume.as_ref().map(|own| own.as_deref().or(save).ok_or_else(no_source)).transpose()?;
    // The session decides whether it may replace what the file holds.
    save.or(source).map_or(Ok(()), |path| refuse_input(path, &["-"]))?;
    let start = input::read_fen(arguments.fen.as_deref(), arguments.variant)?;
    let mut session = match (source, save) {
        (Some(source), _) => Session::resume(source, save, &settings)?,
        (None, Some(path)) => Session::create(path, start, &settings)?,
        (None, None) => Session::new(start, &settings),
    };

    let (look, mut keyboard) = (terminal::look(), Keyboard::new()?);
    let look = Look { unicode: look.unicode && !arguments.ascii, ..look };
    while let Some(event) = session.next_event() {
        let text = event.text(settings.language).unwrap_or_default();
        match event {
            Event::Board { position, last_move, viewer } => {
                writeln!(io::stdout(), "\n{}", Diagram { position: &position, viewer, last_move, look })?;
            }
            Event::Prompt { clocks, .. } => {
                match keyboard.ask(&format!("{text}> "), clocks.map(|[own, _]| own))? {
                    Typed::Line(line) => session.enter(&line),
                    Typed::End => session.enter("quit"),
                    Typed::TimeIsUp => {}
                }
            }
            Event::Notation(_) => terminal::print(&text)?,
            Event::Warning(doubt) => warn(&source.map(file_name).unwrap_or_default(), doubt),
            _ => terminal::say(&text)?,
        }
    }
    if keyboard.needs_enter() {
        terminal::say(&Message::PressEnter.text(settings.language))?;
    }
    Ok(session.finish()?)
}

fn settings(arguments: &Arguments) -> Settings {
    let Arguments { elo, two_players, clock, strict, coach, time, depth, nodes, .. } = *arguments;
    Settings {
        opponent: if two_players { Some(Opponent::Person) } else { elo },
        color: arguments.color.map(|side| match side {
            Side::White => Color::White,
            Side::Black => Color::Black,
            Side::Random => Color::ALL[fastrand::usize(..2)],
        }),
        clock,
        strict,
        limits: Limits { time, depth, nodes, ..Limits::default() },
        language: arguments.language.get(),
        typed_letters: arguments.from,
        coach,
        ..Settings::default()
    }
}
