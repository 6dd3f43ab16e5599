//! Starting the real binaries.

use std::process::Command;

pub fn ferz() -> Command {
    command(env!("CARGO_BIN_EXE_ferz"))
}

/// `FERZ_EMULATOR` names a program that runs a binary built for another processor.
pub fn command(binary: &str) -> Command {
    let Some(emulator) = std::env::var_os("FERZ_EMULATOR") else { return Command::new(binary) };
    let mut command = Command::new(emulator);
    command.arg(binary);
    command
}
