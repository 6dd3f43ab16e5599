//! Declaring and setting options.

use std::fs;

use crate::driver::Ferz;

pub const NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/eval/ferz.nnue");

fn declarations() -> Vec<String> {
    let lines = Ferz::start().send("uci").until("uciok");
    lines.iter().filter_map(|line| line.strip_prefix("option name ")).map(str::to_owned).collect()
}

#[test]
fn options_are_spelled_as_in_other_engines() {
    let declared = declarations();
    for name in "Hash,Threads,MultiPV,Ponder,Move Overhead,UCI_Chess960,Clear Hash,\
        HashFile,SaveHashToFile,LoadHashFromFile,Debug Log File,EvalFile,\
        SyzygyPath,SyzygyProbeDepth,SyzygyProbeLimit,Syzygy50MoveRule,OwnBook,BookFile,BookDepth,BookBestMove,\
        UCI_AnalyseMode,UCI_LimitStrength,UCI_Elo,Skill Level,Contempt,UCI_ShowWDL"
        .split(',')
    {
        assert!(declared.iter().any(|option| option.starts_with(&format!("{name} type "))), "{name}");
    }
}

#[test]
fn every_default_is_in_range_and_accepted_under_a_name_in_any_case() {
    let mut ferz = Ferz::start();
    for option in declarations() {
        let (name, rest) = option.split_once(" type ").unwrap();
        let words: Vec<&str> = rest.split(' ').collect();
        if let ["spin", "default", default, "min", least, "max", most] = words[..] {
            assert!(
                [least, default, most].map(|number| number.parse::<i64>().unwrap()).is_sorted(),
                "{option}"
            );
        }
        let (name, value) = (name.to_lowercase(), words.get(2).unwrap_or(&""));
        let needs_file = ["savehashtofile", "loadhashfromfile"].contains(&name.as_str());
        let said = ferz.ask(&format!("setoption name {name} value {value}"));
        assert_eq!(said, if needs_file { "info string set HashFile first" } else { "" });
    }
}

#[test]
fn a_bad_value_is_refused_and_changes_nothing() {
    let mut ferz = Ferz::start();
    ferz.set("MultiPV", 2);
    for (name, value) in
        [("MultiPV", "0"), ("MultiPV", "many"), ("Threads", "1025"), ("Hash", "1048577"), ("Ponder", "2")]
    {
        let said = ferz.ask(&format!("setoption name {name} value {value}"));
        assert!(
            said.starts_with(&format!("info string {name} was not set to '{value}': expected")),
            "{said}"
        );
    }
    assert_eq!(ferz.search("go depth 2").final_lines().len(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn the_hash_table_is_in_memory_before_readyok() {
    let mut ferz = Ferz::start();
    assert!(ferz.set("Hash", 16).memory("VmRSS") < 64 << 10);
    assert!(ferz.set("Hash", 1024).memory("VmRSS") > 1024 << 10);
}

#[test]
fn the_table_survives_the_same_size_but_not_clear_hash() {
    let mut ferz = Ferz::start();
    let nodes = |ferz: &mut Ferz| ferz.search("go depth 10").last().number("nodes");
    let [first, second] = [nodes(&mut ferz), nodes(&mut ferz)];
    assert_ne!(first, second);
    assert_eq!(nodes(ferz.set("Clear Hash", "")), first);
    assert_eq!(nodes(ferz.set("Hash", 16)), second);
}

#[cfg(target_os = "linux")]
fn with_memory_limit(kilobytes: u32) -> Ferz {
    use std::process::{Command, Stdio};
    let mut limited = Command::new("sh");
    let program = crate::program::ferz();
    limited
        .args(["-c", &format!("ulimit -v {kilobytes} && exec \"$@\""), "sh"])
        .arg(program.get_program())
        .args(program.get_args());
    Ferz::spawn(limited.stdin(Stdio::piped()).stdout(Stdio::piped()))
}

#[cfg(target_os = "linux")]
#[test]
fn refused_threads_leave_the_old_ones() {
    let mut ferz = with_memory_limit(1_000_000);
    ferz.set("Threads", 2).search("go nodes 100");
    let before = ferz.memory("Threads");
    let said = ferz.ask("setoption name Threads value 256");
    assert!(
        said.starts_with("info string") && said.contains("the system refused") && said.lines().count() == 1,
        "{said}"
    );
    assert_ne!(ferz.search("go nodes 100").best, "0000");
    assert_eq!(ferz.memory("Threads"), before);
}

#[cfg(target_os = "linux")]
#[test]
fn refused_memory_leaves_the_old_table() {
    let mut ferz = with_memory_limit(2_000_000);
    for _ in 0..2 {
        assert!(ferz.ask("setoption name Hash value 4096").contains("the system refused"));
        assert_ne!(ferz.search("go depth 5").best, "0000");
    }
}

#[test]
fn a_bad_network_is_refused_and_the_old_one_stays() {
    let (folder, good) = (tempfile::tempdir().unwrap(), fs::read(NETWORK).unwrap());
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    let mut ferz = Ferz::start();
    let before = ferz.set("EvalFile", NETWORK).ask("eval");
    for (bytes, reason) in [
        (Vec::new(), "not a Ferz network"),
        ([&good[..8], &[4], &good[9..]].concat(), "format version 4"),
        (changed(12), "the width is"),
        (changed(good.len() / 2), "checksum"),
        (good[..good.len() - 1].to_vec(), "too short"),
        ([&good[..], &[0]].concat(), "too long"),
    ] {
        let path = folder.path().join("bad net.nnue");
        fs::write(&path, bytes).unwrap();
        let said = ferz.ask(&format!("setoption name EvalFile value {}", path.display()));
        assert!(said.contains(reason), "{said}");
        assert_eq!(ferz.ask("eval"), before);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_in_latin_1_finds_a_file_named_in_either_encoding() {
    use std::os::unix::ffi::OsStrExt;
    for name in ["réseau".as_bytes(), b"r\xe9seau"] {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(NETWORK, folder.path().join(std::ffi::OsStr::from_bytes(name))).unwrap();
        let command = format!("setoption name EvalFile value {}/", folder.path().display());
        assert_eq!(Ferz::start().send_bytes(command.as_bytes()).send_bytes(b"r\xe9seau").ask(""), "");
    }
}

#[test]
fn the_debug_log_holds_both_sides_of_the_conversation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ferz.log");
    let mut ferz = Ferz::start();
    ferz.set("Debug Log File", path.display()).search("go depth 1");
    ferz.set("Debug Log File", "<empty>").search("go depth 2");
    let log = fs::read_to_string(path).unwrap();
    assert!(
        log.contains(">> go depth 1") && log.contains("<< bestmove") && !log.contains("depth 2"),
        "{log}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_flat_over_a_thousand_games() {
    let mut ferz = Ferz::start();
    ferz.set("Hash", 1).set("Threads", 2);
    let mut memory_after = |games: usize| {
        (0..games)
            .for_each(|_| drop(ferz.search("ucinewgame ; position startpos moves e2e4 ; go nodes 100")));
        ferz.memory("VmRSS")
    };
    let (early, late) = (memory_after(50), memory_after(1000));
    assert!(late < early + 512, "{early} kB, then {late} kB");
}
