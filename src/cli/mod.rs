//! The command line: one file per subcommand. Public only so that the binary can call it.

mod analyse;
mod bench;
mod board;
mod convert;
mod cores;
mod explore;
mod failure;
mod generate;
mod genfens;
mod input;
mod job_flags;
mod keyboard;
mod language;
mod messages;
mod notation_flag;
mod perft;
mod play;
mod player;
mod progress;
mod review;
mod search_flags;
mod signals;
#[cfg(feature = "tune")]
mod spsa;
mod status;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::Failure;

/// A chess engine. With no command it speaks UCI, as a GUI expects.
#[derive(Parser)]
#[command(name = "ferz", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Measure the speed of a fixed search
    Bench(bench::Arguments),
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
    /// Find the best moves in a position, or in a file of them
    #[command(alias = "analyze")]
    Analyse(analyse::Arguments),
    /// Mark and explain the mistakes in games, as PGN or as a web page
    Review(review::Arguments),
    /// Tell a player what goes wrong most, over many games
    Report(player::ReportArguments),
    /// Set a player's own mistakes as puzzles
    Drill(player::DrillArguments),
    /// Score a tree of variations in its PGN file, and grow it
    Explore(explore::Arguments),
    /// Rewrite games in another notation
    Convert(convert::Arguments),
    /// Give the rules' verdict on positions or games
    Status(status::Arguments),
    /// Learn, play and analyse in the browser
    Board(board::Arguments),
    /// Play a game in the terminal, against Ferz or another person
    Play(play::Arguments),
    /// Print random openings, for OpenBench
    Genfens(genfens::Arguments),
    /// Print the tunable numbers, for OpenBench
    #[cfg(feature = "tune")]
    Spsa,
    /// Write the man pages and shell completions
    Generate(generate::Arguments),
}

/// Reads the arguments, or exits. `clap` quotes a wrong one as it is, escape codes and all.
fn parse<T: Parser>(arguments: Vec<OsString>) -> T {
    T::try_parse_from(&arguments).unwrap_or_else(|error| {
        let harmless =
            arguments.iter().map(|argument| terminal::printable(&argument.to_string_lossy()).into_owned());
        T::try_parse_from(harmless).err().unwrap_or_else(|| clap::Error::new(error.kind())).exit()
    })
}

/// Runs `ferz` with the process's arguments.
pub fn main() -> ExitCode {
    crate::uci::logging::start();
    let outcome = match parse::<Arguments>(genfens::respell(std::env::args_os().collect())).command {
        None => crate::uci::run().map_err(Failure::from),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Analyse(arguments)) => analyse::run(arguments),
        Some(Command::Review(arguments)) => review::run(&arguments),
        Some(Command::Report(arguments)) => player::report(&arguments),
        Some(Command::Drill(arguments)) => player::drill(&arguments),
        Some(Command::Explore(arguments)) => explore::run(&arguments),
        Some(Command::Convert(arguments)) => convert::run(&arguments),
        Some(Command::Status(arguments)) => status::run(&arguments),
        Some(Command::Board(arguments)) => board::run(&arguments),
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Genfens(arguments)) => genfens::run(&arguments),
        #[cfg(feature = "tune")]
        Some(Command::Spsa) => spsa::run(),
        Some(Command::Generate(arguments)) => generate::run(&arguments, Arguments::command()),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
