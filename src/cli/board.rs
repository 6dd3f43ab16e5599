//! `ferz board`: lessons, games and analysis in the browser.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use super::language::LanguageFlag;
use super::messages::warn;
use crate::server::{FirstLanguage, Server};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Only print the page's address, and do not open the browser
    #[arg(long)]
    no_open: bool,
    /// The port to listen on [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Where games, analyses and progress are kept [default: ferz in your data folder]
    #[arg(long, value_name = "PATH")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageFlag,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let folder = arguments.folder.clone().or_else(|| Some(dirs::data_dir()?.join("ferz")));
    let folder =
        folder.ok_or_else(|| Failure::Usage("you have no data folder; name one with --folder".into()))?;
    let port = arguments.port.unwrap_or(0);
    let listener = Server::listen(port).map_err(|error| {
        Failure::Input(match error.kind() {
            io::ErrorKind::AddrInUse => format!("port {port} is taken; name another, or leave out --port"),
            _ => format!("cannot listen on port {port}: {error}"),
        })
    })?;
    let first = if arguments.language.is_named() { FirstLanguage::Named } else { FirstLanguage::OfLocale };
    let server = Server::new(listener, &folder, first(arguments.language.get()))
        .map_err(|error| Failure::of_file(&folder, error))?;

    writeln!(io::stdout(), "{}", server.address())?;
    let _ = writeln!(io::stderr(), "{}", server.greeting());
    if !arguments.no_open
        && let Err(error) = open::that_detached(server.address())
    {
        warn("cannot open the browser", format!("{error}; open the address yourself"));
    }
    Err(Failure::Input(format!("the server has stopped: {}", server.run())))
}
