//! Starting the real binary.

use std::process::Command;

/// `FERZ_EMULATOR` names a program that runs a binary built for another processor.
pub fn ferz() -> Command {
    let binary = env!("CARGO_BIN_EXE_ferz");
    let Some(emulator) = std::env::var_os("FERZ_EMULATOR") else { return Command::new(binary) };
    let mut command = Command::new(emulator);
    command.arg(binary);
    command
}
