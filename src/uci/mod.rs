//! The Universal Chess Interface.
//!
//! This thread only listens, so `stop`, `isready` and `quit` are heard at any time. Every other command
//! waits its turn on the engine's thread.

mod command;
mod extras;
mod go;
mod info;
mod input;
pub(crate) mod logging;
mod options;
mod output;
mod position;
mod preferences;
mod readiness;
mod session;

use std::io;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Instant;

use crate::search::Control;
use command::Command;
use readiness::Readiness;
use session::{Session, Task};

/// A search that has been asked for, and may not have ended.
struct Pending {
    control: Control,
    ends_by_itself: bool,
}

/// Speaks UCI until `quit` or the end of the input.
pub(crate) fn run() -> io::Result<()> {
    let readiness = Arc::new(Readiness::default());
    let (tasks, queue) = mpsc::channel();
    let shared = Arc::clone(&readiness);
    let engine =
        thread::Builder::new().name("engine".to_owned()).spawn(move || Session::new(shared).serve(queue))?;

    crate::tablebase::basic_mates::prepare();

    let mut searches: Vec<Pending> = Vec::new();
    // Only `stop` ends a perft, since scripts pipe in `quit` right after it.
    let mut perfts = Control::new();
    let mut input = io::stdin().lock();
    while let Some(line) = input::read_line(&mut input) {
        let received = Instant::now();
        searches.retain(|search| !search.control.is_stopped());
        let task = match command::parse(&line) {
            None => None,
            Some(Command::Stop) => {
                stop_all(&searches);
                std::mem::take(&mut perfts).stop();
                None
            }
            Some(Command::Quit) => {
                stop_all(&searches);
                break;
            }
            Some(Command::PonderHit) => {
                searches.iter().for_each(|search| search.control.ponder_hit());
                None
            }
            Some(Command::IsReady) => readiness.ask().map(Task::Ready),
            Some(Command::Go(go)) => {
                let control = if go.ponder { Control::pondering() } else { Control::new() };
                searches.push(Pending { control: control.clone(), ends_by_itself: go.has_limit() });
                Some(Task::Search { go: Box::new(go), control, received })
            }
            Some(Command::Perft(depth)) => Some(Task::Perft { depth, control: perfts.clone() }),
            Some(Command::Order(order)) => Some(Task::Order(order)),
        };
        if task.is_some_and(|task| tasks.send(task).is_err()) {
            break;
        }
    }

    // Nobody is left to stop an endless search, but a script that pipes in `go depth 10` wants its answer.
    searches.retain(|search| !search.ends_by_itself || search.control.is_pondering());
    stop_all(&searches);
    drop(tasks);
    engine.join().map_err(|_| io::Error::other("the engine's thread failed"))
}

fn stop_all(searches: &[Pending]) {
    searches.iter().for_each(|search| search.control.stop());
}
