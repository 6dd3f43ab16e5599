//! The `ferz-train` program.

mod fit_flags;
mod sample_flags;

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};

use super::fit::{self, Dataset, Schedule};
use super::teacher::{Teacher, TeacherEvaluator};
use super::{TrainError, long_run, policy, sample};
use crate::board::Position;
use crate::eval::Network;
use fit_flags::FitFlags;
use sample_flags::{QUICK_NODES, SampleFlags, ShardFlags};

/// Makes a network for Ferz. Run a command again to continue it after a kill.
#[derive(Parser)]
#[command(name = "ferz-train", version, args_override_self = true)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// How many cores to use [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Sample and fit in turns, in bounded disk and memory
    Run(RunArguments),
    /// Play games, and write labelled positions from them
    Sample(SampleArguments),
    /// Play games, and stream positions from them to the GPU trainer
    Stream(StreamArguments),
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
    /// Fit the limited levels' policy to rated games between people
    Policy(PolicyArguments),
    /// Print the embedded policy's likeliest move for each line on standard input, such as `1500 e2e4 e7e5`
    Predict,
}

#[derive(Args)]
struct PolicyArguments {
    /// A PGN file with WhiteElo and BlackElo tags. Every tenth game is left out, for tests
    games: PathBuf,
    /// The policy file
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Stop reading after this many; each takes 2 KB of memory
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u32).range(1..))]
    positions: u32,
    /// How often each position is learnt from
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// Decides the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Args)]
struct RunArguments {
    /// The folder for `checkpoint`, `network.nnue` and `records`
    #[arg(long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    sample: ShardFlags,
    /// The nodes of each search, on average
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    #[command(flatten)]
    fit: FitFlags,
    /// Decides the games, the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Stop when this many shards have been learnt from
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    shards: u32,
    /// Lower the rate to zero during this many of the last shards
    #[arg(long, value_name = "N", default_value_t = 0)]
    cooling: u32,
    /// The most shards to keep; older ones are deleted. Half as many are sampled before any fitting
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=100_000))]
    pool: u32,
    /// How often each position is learnt from
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..))]
    passes: u8,
}

#[derive(Args)]
struct SampleArguments {
    /// The folder for the shards
    #[arg(long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    sample: ShardFlags,
    /// Play by searches of this many nodes [default: 60 with a teacher, or else 5000]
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
}

#[derive(Args)]
struct StreamArguments {
    #[command(flatten)]
    sample: SampleFlags,
    /// The nodes of each search, on average
    #[arg(long, value_name = "N", default_value_t = QUICK_NODES, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Decides the games
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

#[derive(Args)]
struct FitArguments {
    /// Files of records, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The folder for `checkpoint` and `network.nnue`
    #[arg(long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    fit: FitFlags,
    /// How many batches to learn from, while the rate falls to zero
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 40))]
    steps: u64,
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
    let Arguments { command, threads } = Arguments::parse();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build();
    let pool = pool.map_err(|error| TrainError::Settings(format!("cannot start the threads: {error}")));
    match pool.and_then(|pool| pool.install(|| command.run())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(TrainError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

impl Command {
    fn run(self) -> Result<(), TrainError> {
        match self {
            Self::Run(RunArguments { output, sample, nodes, fit, seed, shards, cooling, pool, passes }) => {
                long_run::run(&long_run::Settings {
                    sample: sample.shards(output.join("records"), seed, nodes.into())?,
                    fit: fit.settings(output, Schedule::ENDLESS, seed.into())?,
                    shards,
                    cooling,
                    pool,
                    passes,
                })
            }
            Self::Sample(SampleArguments { output, sample, nodes, network, seed, shards }) => {
                let nodes = nodes.unwrap_or(if sample.teacher.is_some() { QUICK_NODES } else { 5000 });
                let network = network.as_deref().map(open_network).transpose()?;
                sample
                    .shards(output, seed, nodes)?
                    .write(&network.map_or_else(Network::embedded, Into::into), 0..shards)
            }
            Self::Stream(StreamArguments { sample, nodes, seed }) => {
                sample::stream::run(&sample.settings(seed, nodes)?, &Network::embedded())
            }
            Self::Fit(FitArguments { data, output, fit, steps, seed, save_every }) => fit::run(
                &fit.settings(output, steps, seed)?,
                &Dataset::open(&data)?,
                Duration::from_secs(save_every),
            ),
            Self::Loss { network, data } => {
                let loss = fit::held_out_loss(&open_network(&network)?, &Dataset::open(&data)?);
                writeln!(io::stdout(), "{loss:.6}").map_err(TrainError::Output)
            }
            Self::Label { teacher } => label(&Teacher::open(&teacher)?),
            Self::Policy(PolicyArguments { games, output, positions, epochs, seed }) => {
                policy::fit(&policy::Settings { games, output, positions: positions as usize, epochs, seed })
            }
            Self::Predict => policy::predict(),
        }
    }
}

fn label(teacher: &Teacher) -> Result<(), TrainError> {
    let mut evaluator = TeacherEvaluator::new(teacher);
    for (index, line) in io::stdin().lock().lines().enumerate() {
        let refuse =
            |reason: &dyn std::fmt::Display| TrainError::Settings(format!("line {}: {reason}", index + 1));
        let position =
            Position::from_fen(&line.map_err(|error| refuse(&error))?).map_err(|error| refuse(&error))?;
        writeln!(io::stdout(), "{}", evaluator.evaluate(&position)).map_err(TrainError::Output)?;
    }
    Ok(())
}

fn open_network(path: &Path) -> Result<Network, TrainError> {
    Network::open(path).map_err(|error| TrainError::file(path, error))
}
