//! The `ferz-train` program.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};

use super::Failure;
use super::cores::Cores;
use crate::board::Position;
use crate::eval::Network;
use crate::eval::features::KingBuckets;
use crate::eval::network::Shape;
use crate::train::fit::{self, Dataset, Schedule};
use crate::train::shapes::{LAYOUTS, USUAL_SHAPE};
use crate::train::teacher::{Teacher, TeacherEvaluator};
use crate::train::{TrainError, sample};

/// Makes a network for Ferz. Run a command again to continue it after a kill.
#[derive(Parser)]
#[command(name = "ferz-train", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    cores: Cores,
}

#[derive(Subcommand)]
enum Command {
    /// Play games, and write labelled positions from them
    Sample(SampleArguments),
    /// Fit a network to labelled positions
    Fit(FitArguments),
    /// Print a network's loss on the held-out games
    Loss {
        /// The network file
        network: PathBuf,
        /// Files of records, or folders of them
        #[arg(required = true)]
        data: Vec<PathBuf>,
    },
    /// Print the teacher's score for each FEN on standard input
    Label {
        /// The teacher network
        #[arg(long, value_name = "FILE")]
        teacher: PathBuf,
    },
}

#[derive(Args)]
struct SampleArguments {
    /// The folder for the shards
    #[arg(long, value_name = "DIR")]
    output: PathBuf,
    /// Label with this teacher network, not with the search's scores
    #[arg(long, value_name = "FILE")]
    teacher: Option<PathBuf>,
    /// Play by searching this many nodes a move [default: the teacher plays, or else 5000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search with this network [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Shards of different seeds hold different games, and can share a folder
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// How many shards to write
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    shards: u32,
    /// The games in each shard
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
}

#[derive(Args)]
struct FitArguments {
    /// Files of records, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The folder for `checkpoint` and `network.nnue`
    #[arg(long, value_name = "DIR")]
    output: PathBuf,
    /// Start from this network, not from random weights
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// First-layer neurons for each side, a multiple of 128 [default: as in --start, or 512]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// 1, 4, 10, 16 or 32 [default: as in --start, or 10]
    #[arg(long, value_name = "N", value_parser = king_buckets)]
    king_buckets: Option<KingBuckets>,
    /// How many batches to learn from
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 40))]
    steps: u64,
    /// The positions in a batch
    #[arg(long, value_name = "N", default_value_t = 32_768, value_parser = value_parser!(u64).range(1..=1 << 18))]
    batch: u64,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.0015, value_parser = learning_rate)]
    rate: f64,
    /// Decides the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Seconds between checkpoints
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    save_every: u64,
}

/// Runs `ferz-train` with the process's arguments.
pub fn main() -> ExitCode {
    env_logger::init();
    run(Arguments::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(arguments: Arguments) -> Result<(), Failure> {
    let pool = arguments.cores.pool()?;
    pool.install(|| match arguments.command {
        Command::Sample(arguments) => Ok(run_sample(arguments)?),
        Command::Fit(arguments) => Ok(run_fit(arguments)?),
        Command::Loss { network, data } => {
            let loss = fit::held_out_loss(&open_network(&network)?, &Dataset::open(&data)?);
            Ok(writeln!(io::stdout(), "{loss:.6}")?)
        }
        Command::Label { teacher } => label(&Teacher::open(&teacher)?),
    })
}

fn run_sample(arguments: SampleArguments) -> Result<(), TrainError> {
    let network = arguments.network.as_deref().map(open_network).transpose()?;
    let teacher_plays = arguments.teacher.is_some() && arguments.nodes.is_none() && network.is_none();
    sample::run(&sample::Settings {
        search: (!teacher_plays)
            .then(|| (network.map_or_else(Network::embedded, Into::into), arguments.nodes.unwrap_or(5000))),
        directory: arguments.output,
        seed: arguments.seed,
        shards: arguments.shards,
        games_per_shard: arguments.games,
        teacher: arguments.teacher.as_deref().map(Teacher::open).transpose()?,
    })
}

fn run_fit(arguments: FitArguments) -> Result<(), TrainError> {
    let FitArguments { steps, batch, seed, rate, .. } = arguments;
    let start = arguments.start.as_deref().map(open_network).transpose()?;
    let usual = start.as_ref().map_or(USUAL_SHAPE, |start| start.shape);
    let shape =
        Shape::new(arguments.width.unwrap_or(usual.width), arguments.king_buckets.unwrap_or(usual.buckets));
    let settings = fit::Settings {
        directory: arguments.output,
        shape: shape.map_err(TrainError::Settings)?,
        schedule: Schedule { steps, batch, seed, rate },
        start,
        save_every: Duration::from_secs(arguments.save_every),
    };
    fit::run(&settings, &Dataset::open(&arguments.data)?)
}

fn label(teacher: &Teacher) -> Result<(), Failure> {
    let mut evaluator = TeacherEvaluator::new(teacher);
    for (index, line) in io::stdin().lock().lines().enumerate() {
        let refuse = |reason: &dyn std::fmt::Display| Failure::Input(format!("line {}: {reason}", index + 1));
        let position =
            Position::from_fen(&line.map_err(|error| refuse(&error))?).map_err(|error| refuse(&error))?;
        writeln!(io::stdout(), "{}", evaluator.evaluate(&position))?;
    }
    Ok(())
}

fn open_network(path: &Path) -> Result<Network, TrainError> {
    Network::open(path).map_err(|error| TrainError::file(path, error))
}

fn king_buckets(text: &str) -> Result<KingBuckets, &'static str> {
    LAYOUTS.into_iter().find(|layout| text.parse() == Ok(layout.count())).ok_or("must be 1, 4, 10, 16 or 32")
}

fn learning_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (0.0..=0.1).contains(rate)).ok_or("must be a number from 0 to 0.1")
}

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Self {
        Self::Input(error.to_string())
    }
}
