//! Syzygy tablebases. The ignored tests need all tables of up to four men in the folder `FERZ_SYZYGY`.

use std::fs;
use std::path::PathBuf;

use ferz::{Game, State};

use crate::driver::Ferz;
use crate::transcript::{Info, game_at, play, play_out, position_command};

const QUEEN_AGAINST_ROOK: &str = "8/8/8/Q7/3K4/1k6/2r5/8 w - - 0 1";
const TABLE_WIN: i64 = 19_000;

fn tables() -> PathBuf {
    std::env::var_os("FERZ_SYZYGY").expect("FERZ_SYZYGY names the folder of tables").into()
}

fn with_tables() -> Ferz {
    let mut ferz = Ferz::start();
    let said = ferz.ask(&format!("setoption name SyzygyPath value {}", tables().display()));
    assert!(said.contains("found 35 WDL and 35 DTZ tables"), "{said}");
    ferz
}

/// The tables defend as long as can be, and the attacker has hardly any search to help it.
fn assert_converted(game: Game) {
    let mut ferz = with_tables();
    let attacker = game.position().turn();
    let game = play_out(game, |game| ferz.search(&format!("{} ; go depth 2", position_command(game))).best);
    assert_eq!(
        (game.state(), game.position().turn()),
        (State::Checkmate, !attacker),
        "{}",
        game.start().fen()
    );
}

#[test]
fn a_path_without_tables_is_reported_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KQvK.rtbw"), "not a table").unwrap();
    let mut ferz = Ferz::start();
    let said = ferz.ask(&format!("setoption name SyzygyPath value {}", folder.path().display()));
    assert!(said.contains("KQvK.rtbw: not a usable table") && said.contains("found 0 WDL"), "{said}");
    assert!(ferz.ask("setoption name SyzygyPath value no such folder").contains("no such folder: "));
    assert_ne!(ferz.set("SyzygyPath", "<empty>").search("go depth 1").best, "0000");
}

#[test]
#[ignore = "needs FERZ_SYZYGY"]
fn odd_folders_and_damaged_tables_cost_nothing_else() {
    let root = tempfile::tempdir().unwrap();
    let folders = ["end games", "échecs"].map(|name| root.path().join(name));
    for (folder, name) in folders.iter().zip(["KRvK.rtbw", "KRvK.rtbz"]) {
        fs::create_dir(folder).unwrap();
        fs::copy(tables().join(name), folder.join(name)).unwrap();
        fs::write(folder.join("notes.txt"), "stray").unwrap();
    }
    // The first length fails the check of a file's size; the second is found out by a probe.
    for (name, length) in [("KQvK.rtbw", 100), ("KQvKR.rtbw", 64 + 16)] {
        fs::write(folders[0].join(name), &fs::read(tables().join(name)).unwrap()[..length]).unwrap();
    }
    let mut ferz = Ferz::start();
    let list =
        std::env::join_paths([folders[0].join(""), folders[1].clone(), folders[1].clone(), PathBuf::new()])
            .unwrap();
    let said = ferz.ask(&format!("setoption name SyzygyPath value {}", list.display()));
    assert!(
        said.contains("KQvK.rtbw: not a usable table") && said.contains("found 2 WDL and 1 DTZ"),
        "{said}"
    );

    let found = ferz.search(&format!("position fen {QUEEN_AGAINST_ROOK} ; go depth 5"));
    found.assert_sound(&game_at(QUEEN_AGAINST_ROOK));
    assert!(found.remarks.contains("damaged"), "{found:?}");
    let rook = "position fen 8/8/8/4k3/8/8/8/R3K3 w - - 0 1 ; go depth 1";
    assert!(ferz.search(rook).last().number("tbhits") > 0);
    assert_eq!(ferz.set("SyzygyPath", "<empty>").search(rook).last().number("tbhits"), 0);
}

#[test]
#[ignore = "needs FERZ_SYZYGY"]
fn multipv_gives_all_its_lines_with_wins_first() {
    let mut ferz = with_tables();
    for lines in [5, 25] {
        let found =
            ferz.set("MultiPV", lines).search(&format!("position fen {QUEEN_AGAINST_ROOK} ; go depth 4"));
        let score = |line: &Info| {
            if line.has("mate") { 20_000 * line.number("mate").signum() } else { line.number("cp") }
        };
        let scores: Vec<i64> = found.final_lines().iter().map(score).collect();
        assert!(
            scores.len() == lines && scores[0] > TABLE_WIN && scores.iter().rev().is_sorted(),
            "{scores:?}"
        );
    }
}

#[test]
#[ignore = "needs FERZ_SYZYGY"]
fn hard_endings_are_won_against_the_best_defence() {
    let mut repeated = game_at(QUEEN_AGAINST_ROOK);
    "a5b5 b3a3 b5a5 a3b3".split(' ').for_each(|mv| play(&mut repeated, mv));
    assert_converted(repeated);
    for fen in ["8/8/8/8/2r5/8/2k5/K6Q w - - 0 1", "8/8/8/4k3/8/8/8/KNB5 w - - 30 1"] {
        assert_converted(game_at(fen));
    }
}

#[test]
#[ignore = "needs FERZ_SYZYGY"]
fn the_search_probes_as_far_as_the_options_allow() {
    // Taking the bishop leads to a won ending of four men.
    let go = "ucinewgame ; position fen 8/8/8/4k3/8/8/b7/KNB5 w - - 0 1 ; go depth 6";
    let mut ferz = with_tables();
    let found = ferz.search(go);
    assert!(
        found.best == "a1a2" && found.last().number("cp") > TABLE_WIN && found.last().number("tbhits") > 0
    );
    assert!(ferz.set("SyzygyProbeDepth", 100).search(go).last().number("cp") < TABLE_WIN);
    assert_eq!(
        ferz.set("SyzygyProbeDepth", 1).set("SyzygyProbeLimit", 0).search(go).last().number("tbhits"),
        0
    );
}

#[test]
#[ignore = "needs FERZ_SYZYGY"]
fn a_win_that_comes_too_late_counts_only_without_the_fifty_move_rule() {
    let go = "position fen 8/8/8/4k3/8/8/8/KNB5 w - - 80 100 ; go depth 4";
    let mut ferz = with_tables();
    assert!(ferz.search(go).last().number("cp") < 10);
    assert!(ferz.set("Syzygy50MoveRule", false).search(go).last().number("cp") > TABLE_WIN);
}

#[test]
#[ignore = "needs FERZ_SYZYGY"]
fn a_rounded_distance_with_no_ply_to_spare_is_no_sure_win() {
    let mut ferz = with_tables();
    let mut score = |clock: u32| {
        ferz.search(&format!("position fen 8/8/7k/2K5/8/8/BB6/8 w - - {clock} 1 ; go depth 3"))
            .last()
            .number("cp")
    };
    assert!(score(77) > TABLE_WIN && score(78) < 10);
}
