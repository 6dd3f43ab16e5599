//! The hash table on disk.

use std::fs;
use std::path::Path;

use ferz::Game;

use crate::driver::Ferz;

const SAVE: &str = "setoption name SaveHashToFile";
const LOAD: &str = "setoption name LoadHashFromFile";

fn start(file: &Path, megabytes: u32) -> Ferz {
    let mut ferz = Ferz::start();
    ferz.set("Hash", megabytes).set("HashFile", file.display());
    ferz
}

fn nodes(ferz: &mut Ferz) -> i64 {
    ferz.search("ucinewgame ; position startpos moves e2e4 c7c5 ; go depth 9").last().number("nodes")
}

/// Saves a deeper search than that of `nodes`, which then has little left to do.
fn save_search(file: &Path) {
    let mut ferz = start(file, 2);
    ferz.search("position startpos moves e2e4 c7c5 ; go depth 13");
    assert!(ferz.ask(SAVE).starts_with("info string the hash table was saved to "));
}

#[test]
fn a_loaded_table_of_any_size_outlasts_a_new_game_but_not_clear_hash() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my analysis.hash");
    save_search(&file);
    for megabytes in [1, 2, 5] {
        let mut ferz = start(&file, megabytes);
        let fresh = nodes(&mut ferz);
        assert!(ferz.ask(LOAD).starts_with("info string the hash table was loaded from "));
        let loaded = nodes(&mut ferz);
        assert!(loaded < fresh / 2, "{loaded} of {fresh} with {megabytes} MB");
        ferz.set("Clear Hash", "");
        assert_eq!([nodes(&mut ferz), nodes(&mut ferz)], [fresh; 2]);
    }
}

#[test]
fn a_search_goes_on_from_the_depth_at_which_it_was_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hash");
    let mut first = start(&file, 2);
    let stopped = first.search("position startpos ; go nodes 60000");
    first.ask(SAVE);
    let finished = &stopped.infos[stopped.infos.len() - 2];

    let mut ferz = start(&file, 2);
    ferz.ask(LOAD);
    let resumed = ferz.search("ucinewgame ; position startpos ; go nodes 20000");
    resumed.assert_sound(&Game::default());
    assert!(resumed.infos[0].number("depth") >= finished.number("depth"));
    assert_eq!(resumed.infos[0].number("nodes"), 0);
    // The recalled move must not stand in for other lines, nor for other moves.
    assert_eq!(ferz.search("go depth 6 searchmoves g2g4").best, "g2g4");
    assert_ne!(ferz.search("go depth 6").best, "g2g4");
    let lines = ferz.set("MultiPV", 3).search("go depth 8");
    lines.assert_sound(&Game::default());
    assert_eq!(lines.final_lines().len(), 3);
}

#[test]
fn a_recalled_win_gives_way_to_a_repetition() {
    let folder = tempfile::tempdir().unwrap();
    let mut ferz = start(&folder.path().join("hash"), 2);
    let position = "position fen 6k1/5ppp/8/8/8/8/5PPP/RN4K1 b - - 0 1";
    let lost = ferz.search(&format!("{position} ; go depth 10"));
    assert!(lost.last().number("cp") < -100);
    ferz.ask(&format!("{SAVE} ; {LOAD}"));
    let history = format!("{position} moves{}", " g8f8 a1a2 f8g8 a2a1".repeat(2));
    assert_eq!(ferz.search(&format!("{history} ; go depth 4")).last().number("cp"), 0);
}

#[test]
fn one_games_repetition_or_contempt_does_not_reach_another_search() {
    let lost = "position fen 8/5ppk/7p/8/8/5N1P/q4PP1/6K1 w - - 2 2";
    let repeated = format!(
        "position fen 6k1/5pp1/7p/8/8/7P/q4PP1/4N1K1 w - - 0 1 moves {}e1f3 g8h7",
        "e1f3 g8h7 f3e1 h7g8 ".repeat(2)
    );
    let level = "position fen r3k3/8/8/8/8/8/8/1R2K3 w - - 99 80";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hash");
    let mut first = start(&file, 2);
    assert_eq!(first.search(&format!("{repeated} ; go nodes 50000")).last().number("cp"), 0);
    assert_eq!(first.set("Contempt", 40).search(&format!("{level} ; go depth 12")).last().number("cp"), -40);
    first.ask(SAVE);

    let mut ferz = start(&file, 2);
    ferz.ask(LOAD);
    assert!(ferz.search(&format!("{lost} ; go depth 8")).last().number("cp") < -200);
    assert_eq!(ferz.search(&format!("{level} ; go depth 6")).last().number("cp"), 0);
}

#[test]
fn a_table_of_another_network_loads_and_helps() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hash");
    save_search(&file);
    let mut bytes = fs::read(&file).unwrap();
    bytes[12] ^= 2;
    let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
    fs::write(&file, bytes).unwrap();

    let mut ferz = start(&file, 2);
    let fresh = nodes(&mut ferz);
    assert!(ferz.ask(LOAD).starts_with("info string the hash table was loaded from "));
    assert!(nodes(&mut ferz) < fresh / 2);
}

#[test]
fn a_file_that_is_refused_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hash");
    save_search(&file);
    let sound = fs::read(&file).unwrap();
    let flipped = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] ^= 2;
        bytes
    };
    let end = sound.len() - 4;

    let mut ferz = start(&file, 2);
    nodes(&mut ferz);
    let copy = folder.path().join("copy");
    let table = |ferz: &mut Ferz| {
        ferz.set("HashFile", copy.display()).ask(SAVE);
        ferz.set("HashFile", file.display());
        fs::read(&copy).unwrap()
    };
    let before = table(&mut ferz);
    for (bytes, reason) in [
        (Vec::new(), "other than a Ferz hash table"),
        (b"1. e4 e5 2. Nf3 *".to_vec(), "other than a Ferz hash table"),
        (sound[..20].to_vec(), "its length"),
        (sound[..end].to_vec(), "its length"),
        ([&sound[..], b"\n"].concat(), "its length"),
        (flipped(8), "version 0"),
        (flipped(12), "checksum"),
        (flipped(19), "its length"),
        (flipped(end - 1), "checksum"),
    ] {
        fs::write(&file, bytes).unwrap();
        let said = ferz.ask(LOAD);
        assert!(
            said.starts_with("info string the hash table was not loaded") && said.contains(reason),
            "{said}"
        );
    }
    assert!(table(&mut ferz) == before);
}

#[test]
fn saving_replaces_nothing_but_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games.pgn");
    fs::write(&games, "1. e4 *").unwrap();
    for path in [&games, folder.path(), &folder.path().join("no folder/hash")] {
        assert!(start(path, 1).ask(SAVE).starts_with("info string the hash table was not saved"));
    }
    assert_eq!(fs::read_to_string(&games).unwrap(), "1. e4 *");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_saved_table_is_not_replaced_by_a_poorer_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hash");
    save_search(&file);
    let saved = fs::read(&file).unwrap();
    let (mut fresh, mut smaller) = (start(&file, 4), start(&file, 1));
    smaller.ask(LOAD);
    for ferz in [&mut fresh, &mut smaller] {
        assert!(ferz.ask(SAVE).contains("it holds a fuller table, which is kept"));
        assert!(fs::read(&file).unwrap() == saved);
    }
    fresh.ask(LOAD);
    assert!(fresh.ask(SAVE).starts_with("info string the hash table was saved to "));
}

#[cfg(target_os = "linux")]
#[test]
fn saving_and_loading_need_no_second_table() {
    let folder = tempfile::tempdir().unwrap();
    let mut ferz = start(&folder.path().join("hash"), 64);
    let before = ferz.memory("VmHWM");
    assert!(!ferz.ask(&format!("{SAVE} ; {LOAD}")).contains(" not "));
    assert!(ferz.memory("VmHWM") < before + 16 * 1024);
}
