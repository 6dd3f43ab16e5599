//! `--threads`, for work that is spread over the cores.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Failure;

#[derive(clap::Args)]
pub(super) struct Cores {
    /// How many cores to use [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Cores {
    pub(super) fn pool(&self) -> Result<ThreadPool, Failure> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        pool.map_err(|error| Failure::Input(format!("cannot start the threads: {error}")))
    }
}
