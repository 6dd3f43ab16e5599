//! Diagnostics: on standard error as `RUST_LOG` asks, and all of them in the `Debug Log File`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use log::{Level, LevelFilter, Log, Metadata, Record};
use once_cell::sync::Lazy;

/// The target under which every line to and from the GUI is logged.
pub(super) const TRAFFIC: &str = "ferz::uci";

static LOGGER: Lazy<Logger> = Lazy::new(|| Logger {
    terminal: env_logger::Builder::from_default_env().build(),
    file: Mutex::new(None),
    started: Instant::now(),
});

struct Logger {
    terminal: env_logger::Logger,
    file: Mutex<Option<File>>,
    started: Instant,
}

pub(crate) fn start() {
    if log::set_logger(&*LOGGER).is_ok() {
        log::set_max_level(LOGGER.terminal.filter());
    }
}

/// Appends the log to a file from now on, or to none.
pub(super) fn copy_to(path: Option<&Path>) -> io::Result<()> {
    *LOGGER.file() = path.map(crate::files::open_log).transpose()?;
    log::set_max_level(LOGGER.terminal.filter().max(if path.is_some() {
        LevelFilter::Debug
    } else {
        LevelFilter::Off
    }));
    Ok(())
}

impl Logger {
    fn file(&self) -> MutexGuard<'_, Option<File>> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        self.terminal.enabled(metadata) || self.file().is_some()
    }

    fn log(&self, record: &Record) {
        self.terminal.log(record);
        if let Some(file) = self.file().as_mut().filter(|_| record.level() <= Level::Debug) {
            // A full disk must not cost a game.
            let _ = file.write_all(
                format!("{:.3} {}\n", self.started.elapsed().as_secs_f64(), record.args()).as_bytes(),
            );
        }
    }

    fn flush(&self) {}
}
