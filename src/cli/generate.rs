//! `ferz generate`: the man page and shell completions.

use std::fs;
use std::path::PathBuf;

use clap::ValueEnum;
use clap_complete::{Generator, Shell};

use super::Failure;
use crate::files::may_write;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Receives the folders `man` and `completions`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(arguments: &Arguments, mut command: clap::Command) -> Result<(), Failure> {
    let [man, completions] = ["man", "completions"].map(|name| arguments.folder.join(name));
    let pages = command.get_subcommands().map(|subcommand| format!("ferz-{}.1", subcommand.get_name()));
    let pages = pages.chain(["ferz.1".to_owned()]).map(|name| man.join(name));
    let scripts = Shell::value_variants().iter().map(|shell| completions.join(shell.file_name("ferz")));
    for path in pages.chain(scripts) {
        may_write(&path, &[""; 0], is_generated)?;
    }
    let mut write_all = || {
        fs::create_dir_all(&man)?;
        fs::create_dir_all(&completions)?;
        clap_mangen::generate_to(command.clone(), &man)?;
        Shell::value_variants().iter().try_for_each(|&shell| {
            clap_complete::generate_to(shell, &mut command, "ferz", &completions).map(drop)
        })
    };
    write_all().map_err(|error| Failure::of_file(&arguments.folder, error))
}

/// Whether a file has the title of a man page of Ferz's, or the first words of one of its completions.
fn is_generated(start: &[u8]) -> bool {
    let marks = ["\n.TH ferz", "_ferz() {", "arg-completer[ferz]", "__fish_ferz_", "-CommandName 'ferz'"];
    let text = String::from_utf8_lossy(start);
    marks.iter().any(|mark| text.contains(mark))
}
