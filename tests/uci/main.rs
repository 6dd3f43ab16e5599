//! Tests of the real binary over UCI, as a GUI drives it.

mod book;
mod contempt;
mod driver;
mod endings;
mod fuzz;
mod hash_file;
mod limits;
mod lines;
#[path = "../common/networks.rs"]
mod networks;
mod options;
mod positions;
#[path = "../common/program.rs"]
mod program;
mod protocol;
mod stored_networks;
mod tablebases;
mod threads;
mod transcript;
mod weakening;
