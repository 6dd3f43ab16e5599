//! The player's lines, read on a thread of their own so that a flag can fall while nobody types.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::terminal::printable;

/// No move or command is longer. The rest of such a line is passed over.
const MAX_LINE_BYTES: u64 = 256;

pub(super) enum Typed {
    Line(String),
    TimeIsUp,
    End,
}

pub(super) struct Keyboard {
    prompts: Sender<String>,
    lines: Receiver<String>,
    /// Whether lines can be edited and recalled, which takes a terminal.
    is_editing: bool,
    is_reading: bool,
}

impl Keyboard {
    pub(super) fn new() -> io::Result<Self> {
        let is_editing = io::stdin().is_terminal() && io::stdout().is_terminal();
        // Each line of a pasted game is a move of its own.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let editor = is_editing.then(|| DefaultEditor::with_config(config));
        let mut editor = editor.transpose().map_err(io::Error::other)?;
        let ((prompts, asked), (typed, lines)) = (mpsc::channel::<String>(), mpsc::channel());
        let read =
            move |prompt: String| editor.as_mut().map_or_else(read_line, |editor| edit_line(editor, &prompt));
        thread::spawn(move || asked.into_iter().map_while(read).try_for_each(|line| typed.send(line)));
        Ok(Self { prompts, lines, is_editing, is_reading: false })
    }

    /// Shows `prompt`, and waits for a line.
    pub(super) fn ask(&mut self, prompt: &str, patience: Option<Duration>) -> io::Result<Typed> {
        // An editor that still waits for the line before shows no new prompt.
        if !self.is_editing || self.is_reading {
            write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush())?;
        }
        if !self.is_reading {
            // The thread has gone only if the input has ended, which is seen below.
            let _ = self.prompts.send(prompt.to_owned());
        }
        let typed = match self.lines.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(line) => Typed::Line(line),
            Err(RecvTimeoutError::Timeout) => Typed::TimeIsUp,
            Err(RecvTimeoutError::Disconnected) => Typed::End,
        };
        self.is_reading = matches!(typed, Typed::TimeIsUp);
        // The prompt's line is ended here if no terminal has done that.
        match &typed {
            Typed::Line(_) if io::stdin().is_terminal() => {}
            Typed::End if self.is_editing => {}
            Typed::Line(line) => writeln!(io::stdout(), "{}", printable(line))?,
            Typed::TimeIsUp | Typed::End => writeln!(io::stdout())?,
        }
        Ok(typed)
    }

    /// Whether the editor holds the terminal, which it gives back only at the end of a line.
    pub(super) fn needs_enter(&self) -> bool {
        self.is_editing && self.is_reading
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        if self.needs_enter() {
            let _ = self.lines.recv();
        }
    }
}

fn edit_line(editor: &mut DefaultEditor, prompt: &str) -> Option<String> {
    match editor.readline(prompt) {
        // A terminal in another encoding sends bytes that are not UTF-8.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Some("\u{fffd}".to_owned())
        }
        line => line.ok(),
    }
}

fn read_line() -> Option<String> {
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    let length =
        stdin.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        stdin.skip_until(b'\n').ok()?;
        // What is left of the line must not pass for a move.
        line.extend("[...]".bytes());
    }
    Some(String::from_utf8_lossy(&line).trim_end().to_owned())
}
