//! A running engine.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::transcript::Search;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Ferz {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
}

pub fn command() -> Command {
    let mut command = crate::program::ferz();
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// The search that these commands start in a new engine.
pub fn search(commands: &str) -> Search {
    Ferz::start().search(commands)
}

impl Ferz {
    pub fn start() -> Self {
        Self::spawn(&mut command())
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (sender, output) = mpsc::channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { input: child.stdin.take(), child, output }
    }

    /// Writes commands, separated by ` ; `, all at once.
    pub fn send(&mut self, commands: &str) -> &mut Self {
        self.send_bytes(format!("{}\n", commands.replace(" ; ", "\n")).as_bytes())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
        self
    }

    /// The lines up to and including the first that holds `text`.
    pub fn until(&mut self, text: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.contains(text)) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(error) => panic!("no '{text}' ({error}) after {lines:#?}"),
            }
        }
        lines
    }

    /// What the engine says to commands that start no search.
    pub fn ask(&mut self, commands: &str) -> String {
        let mut lines = self.send(commands).send("isready").until("readyok");
        lines.pop();
        lines.join("\n")
    }

    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) -> &mut Self {
        assert_eq!(self.ask(&format!("setoption name {name} value {value}")), "");
        self
    }

    pub fn search(&mut self, commands: &str) -> Search {
        Search::read(&self.send(commands).until("bestmove"))
    }

    /// Gives a wrong `bestmove` some time to come. A slow machine can only make this pass.
    pub fn assert_no_move_yet(&mut self) {
        std::thread::sleep(Duration::from_millis(250));
        let said = self.ask("");
        assert!(!said.contains("bestmove"), "{said}");
    }

    /// Closes the input, and returns what the engine says before it exits.
    pub fn hang_up(mut self) -> (Vec<String>, ExitStatus) {
        self.input = None;
        self.finish()
    }

    pub fn finish(mut self) -> (Vec<String>, ExitStatus) {
        let mut lines = Vec::new();
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => return (lines, self.child.wait().unwrap()),
                Err(RecvTimeoutError::Timeout) => panic!("no exit after {lines:#?}"),
            }
        }
    }

    /// A line of the process's status, such as `VmRSS`, in kilobytes.
    #[cfg(target_os = "linux")]
    pub fn memory(&self, field: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }

    /// Whether every thread is waiting for something.
    #[cfg(target_os = "linux")]
    pub fn is_asleep(&self) -> bool {
        let mut threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        threads.all(|thread| {
            std::fs::read_to_string(thread.unwrap().path().join("status")).unwrap().contains("State:\tS")
        })
    }
}

impl Drop for Ferz {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
