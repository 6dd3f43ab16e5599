//! `ferz generate`: the man page and shell completions.

use std::fs;
use std::path::PathBuf;

use clap::ValueEnum;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use super::Failure;
use crate::files::{Output, Seal};

const IN_MAN_PAGE: Seal = Seal(".\\\" ", "");
const IN_SCRIPT: Seal = Seal("# ", "");

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Receives the folders `man` and `completions`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(arguments: &Arguments, mut command: clap::Command) -> Result<(), Failure> {
    let [man, completions] = ["man", "completions"].map(|name| arguments.folder.join(name));
    let failed = |error| Failure::of_file(&arguments.folder, error);
    let mut files = Vec::new();
    for page in pages(command.clone()) {
        let mut text = Vec::new();
        page.render(&mut text)?;
        files.push((man.join(page.get_filename()), text, IN_MAN_PAGE));
    }
    for &shell in Shell::value_variants() {
        let mut text = Vec::new();
        clap_complete::generate(shell, &mut command, "ferz", &mut text);
        files.push((completions.join(shell.file_name("ferz")), text, IN_SCRIPT));
    }

    fs::create_dir_all(&man).and_then(|()| fs::create_dir_all(&completions)).map_err(failed)?;
    // Nothing is written unless all can be.
    let outputs =
        files.iter().map(|(path, _, seal)| Output::claim(path, &[""; 0], |old| seal.is_intact(old)));
    for (output, (_, text, seal)) in outputs.collect::<Result<Vec<_>, _>>()?.into_iter().zip(&files) {
        output.write(seal.after(&format!("{}\n", String::from_utf8_lossy(text).trim_end())))?;
    }
    Ok(())
}

/// The program's page, and one for each command.
fn pages(command: clap::Command) -> Vec<Man> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let commands = command.get_subcommands().filter(|command| !command.is_hide_set());
    commands.chain([&command]).cloned().map(Man::new).collect()
}
