//! Analysis that outlasts its process: the hash file, signals and kills.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use ferz::pgn::Reader;
use serde_json::Value;

use crate::ferz;

/// A run that never ends by itself, so a failed test must not leave it behind.
pub struct Endless(Child);

impl Endless {
    pub fn start(folder: &Path, command: &str) -> Self {
        let mut program = crate::program::ferz();
        // The tests themselves may run in the background, or under `nohup`.
        #[cfg(unix)]
        start_with_signals(&mut program, libc::SIG_DFL);
        Self::spawn(program, folder, command)
    }

    fn spawn(mut program: Command, folder: &Path, command: &str) -> Self {
        program.current_dir(folder).args(command.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
        Self(program.spawn().unwrap())
    }

    #[cfg(unix)]
    fn send(&self, signal: &str) {
        let command = format!("kill -s {signal} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    #[cfg(unix)]
    fn end_by(mut self, signal: &str) -> bool {
        self.send(signal);
        self.0.wait().unwrap().success()
    }
}

/// Sets what SIGINT and SIGHUP do when `program` starts.
#[cfg(unix)]
#[allow(unsafe_code)]
fn start_with_signals(program: &mut Command, action: libc::sighandler_t) {
    use std::os::unix::process::CommandExt;
    // SAFETY: `signal` may be called between `fork` and `exec`, and the action is no handler.
    unsafe {
        program.pre_exec(move || {
            libc::signal(libc::SIGINT, action);
            libc::signal(libc::SIGHUP, action);
            Ok(())
        });
    }
}

impl Drop for Endless {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        sleep(Duration::from_millis(2));
    }
}

/// The number of scores in a tree, which must be whole.
fn scores(file: &Path) -> usize {
    let text = fs::read_to_string(file).unwrap();
    let games: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
    assert!(games.len() == 2 && text.contains("{mine}") && text.trim_end().ends_with("1-0"), "{text}");
    text.matches("[%eval").count()
}

const TREE: &str = "1. e4 {mine} *\n\n1. d4 1-0";
const GROW: &str = "explore t.pgn --grow --nodes 300 --jobs 2";

#[cfg(unix)]
#[test]
fn a_tree_is_whole_and_no_smaller_after_a_kill_at_any_moment() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("t.pgn");
    fs::write(&file, TREE).unwrap();
    let (mut random, mut before) = (fastrand::Rng::with_seed(17), 0);
    for round in 0..24 {
        let run = Endless::start(folder.path(), GROW);
        // The others may die before they have written anything.
        if round % 3 > 0 {
            wait_until(|| scores(&file) > before);
        }
        sleep(Duration::from_micros(random.u64(..40_000)));
        drop(run);
        let after = scores(&file);
        assert!(after >= before);
        before = after;
    }
    assert!(before >= 16);
}

#[cfg(unix)]
#[test]
fn a_tree_is_held_against_other_runs_and_finished_on_any_signal() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("t.pgn");
        fs::write(&file, TREE).unwrap();
        let run = Endless::start(folder.path(), &format!("{GROW} --book t.bin --hash-file t.hash"));
        wait_until(|| scores(&file) > 8);
        let rival =
            ferz().current_dir(folder.path()).args(["explore", "t.pgn", "--depth", "1"]).assert().code(1);
        assert!(String::from_utf8_lossy(&rival.get_output().stderr).contains("another run"));
        assert!(run.end_by(signal));
        // The book has an entry for each move, and two of its own; the tree scores both starts too.
        let entries = fs::metadata(folder.path().join("t.bin")).unwrap().len() as usize / 16;
        assert!((entries..=entries + 1).contains(&scores(&file)));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}

#[cfg(unix)]
#[test]
fn what_an_editor_saves_during_a_run_is_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("t.pgn");
    let run = Endless::start(folder.path(), "explore t.pgn --moves e4 --time 1h --jobs 1");
    wait_until(|| fs::metadata(&file).is_ok_and(|file| file.len() > 0));
    fs::write(&file, TREE).unwrap();
    assert!(!run.end_by("TERM"));
    assert_eq!(fs::read_to_string(&file).unwrap(), TREE);
}

#[cfg(unix)]
#[test]
fn an_infinite_search_keeps_its_best_result_through_signals_and_a_kill() {
    for signal in ["TERM", "HUP", "KILL"] {
        let folder = tempfile::tempdir().unwrap();
        let result = || {
            let text = fs::read_to_string(folder.path().join("best.json")).unwrap_or_default();
            if text.is_empty() { Value::Null } else { serde_json::from_str(&text).unwrap() }
        };
        let command = "analyse --infinite --json --output best.json --hash 1 --hash-file hash";
        let run = Endless::start(folder.path(), command);
        wait_until(|| result()["depth"].as_u64() >= Some(6));
        let seen = result();
        assert_eq!(run.end_by(signal), signal != "KILL");
        assert!(result()["nodes"].as_u64() >= seen["nodes"].as_u64() && result()["bestmove"].is_string());
        assert_eq!(folder.path().join("hash").exists(), signal != "KILL");

        let kept = result();
        ferz().current_dir(folder.path()).args(command.split(' ')).assert().code(1);
        assert_eq!(result(), kept);
    }
}

#[cfg(unix)]
#[test]
fn an_ignored_signal_stays_ignored() {
    let (folder, mut program) = (tempfile::tempdir().unwrap(), crate::program::ferz());
    let depth = || {
        let text = fs::read_to_string(folder.path().join("best")).unwrap_or_default();
        serde_json::from_str::<Value>(&text).map_or(0, |result| result["depth"].as_u64().unwrap())
    };
    start_with_signals(&mut program, libc::SIG_IGN);
    let run = Endless::spawn(program, folder.path(), "analyse --infinite --json --output best --hash 1");
    wait_until(|| depth() > 0);
    run.send("HUP");
    run.send("INT");
    let then = depth();
    wait_until(|| depth() > then + 1);
    assert!(run.end_by("TERM"));
}

#[test]
fn a_hash_file_carries_one_run_into_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        let mut program = ferz();
        program.current_dir(folder.path()).args(["analyse", "--json"]).args(flags.split(' ')).assert()
    };
    let nodes = |flags| {
        serde_json::from_slice::<Value>(&run(flags).success().get_output().stdout).unwrap()["nodes"]
            .as_u64()
            .unwrap()
    };
    nodes("--depth 13 --hash 3 --hash-file hash");
    assert!(nodes("--depth 9 --hash-file hash") < nodes("--depth 9") / 2);

    let mut bytes = fs::read(folder.path().join("hash")).unwrap();
    bytes[1000] ^= 1;
    fs::write(folder.path().join("hash"), &bytes).unwrap();
    run("--depth 1 --hash-file hash").code(1).stdout("");
    assert!(fs::read(folder.path().join("hash")).unwrap() == bytes);
}
