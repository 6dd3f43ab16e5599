//! Tests of the real binary's subcommands.

mod analyse;
mod bench;
mod board;
mod convert;
mod drill;
mod explore;
mod keeping;
mod lasting;
mod long_jobs;
mod nothing_lost;
mod perft;
mod play;
#[path = "../common/program.rs"]
mod program;
mod reading;
mod reasons;
mod report;
mod review;
mod rewriting;
mod status;
mod tablebases;
mod testers;
mod wild;

fn ferz() -> assert_cmd::Command {
    let mut command = assert_cmd::Command::from_std(program::ferz());
    // Messages follow the locale.
    command.env_remove("LANGUAGE").env("LC_ALL", "C");
    command
}
