//! `ferz explore`: its file, its flags and its book.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;

use crate::ferz;

fn explore(folder: &Path, flags: &str) -> Assert {
    ferz().current_dir(folder).arg("explore").args(flags.split(' ')).assert()
}

fn says(run: Assert, expected: &str) {
    let output = run.get_output();
    let said = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
    assert!(said.contains(expected), "no '{expected}' in {said}");
}

#[test]
fn a_second_run_searches_only_what_has_less_effort_or_was_edited() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("t.pgn"));
    fs::write(&file, "1. e4 (1. d4) e5 *").unwrap();
    says(explore(folder, "t.pgn --nodes 2000 --jobs 3").success(), "Searches: 4 (8,000 nodes)");
    let scored = fs::read_to_string(&file).unwrap();
    for flags in ["--nodes 2000", "--nodes 10", "--depth 1", "--depth 30 --nodes 2000"] {
        says(
            explore(folder, &format!("t.pgn {flags}")).success(),
            "as before\n\nPositions: 4 (0 added). Searches: 0",
        );
        assert_eq!(fs::read_to_string(&file).unwrap(), scored);
    }
    fs::write(&file, scored.replace('*', "2. Nf3 *")).unwrap();
    says(explore(folder, "t.pgn --nodes 2000").success(), "Searches: 2 ");
    let scored = fs::read_to_string(&file).unwrap();
    let (open, close) = (scored.find('(').unwrap(), scored.find(')').unwrap());
    fs::write(&file, [&scored[..open], &scored[close + 1..]].concat()).unwrap();
    says(explore(folder, "t.pgn --nodes 2000").success(), "Searches: 1 ");
    says(explore(folder, "t.pgn --nodes 2001").success(), "Searches: 4 ");
    explore(folder, "t.pgn --time 30ms").success();
    says(explore(folder, "t.pgn --time 30ms").success(), "Searches: 0 ");
}

#[test]
fn a_change_of_mind_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("t.pgn"));
    fs::write(&file, "1. f3 e5 2. g4 {[%root] [%ferz a6 0.10 d1 n1 t1 0000]} *").unwrap();
    says(
        explore(folder, "t.pgn --depth 4").success(),
        "#-1  2... Qh4#\nBest move: Qh4# (#-1), was a6 (+0.10)",
    );
}

#[test]
fn moves_start_a_file_that_the_same_command_continues() {
    let folder = tempfile::tempdir().unwrap();
    let command = "t.pgn --depth 3 --grow 5 --jobs 2 --moves e4 c5";
    says(explore(folder.path(), command).success(), "Positions: 8 (5 added)");
    says(explore(folder.path(), command).success(), "  2. ");
    let text = fs::read_to_string(folder.path().join("t.pgn")).unwrap();
    assert_eq!(text.matches("[%eval ").count(), 13);
    assert!(!text[..text.find("[%root]").unwrap()].contains('('));
    says(explore(folder.path(), "t.pgn --moves d4").code(1), "it holds another tree");
    explore(folder.path(), "new.pgn --moves e5").code(1);
    explore(folder.path(), "new.pgn").code(1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn what_is_refused_is_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("good.pgn", "1. e4 *"),
        ("bad.pgn", "1. e4 *\n\n1. e5 *"),
        ("later.pgn", "[FerzExplore \"2\"]\n\n1. e4 *"),
        ("list.epd", "6k1/8/6K1/8/8/8/8/R7 w - - bm Ra8#;"),
        ("other.bin", "0123456789abcdef"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    for (flags, reason) in [
        ("bad.pgn", "game 2"),
        ("later.pgn", "version 2"),
        ("list.epd", "positions, not games"),
        ("good.pgn --output bad.pgn", "not empty"),
        ("good.pgn --output ./good.pgn", "is the input"),
        ("good.pgn --book other.bin", "Ferz did not write"),
        ("good.pgn --html other.bin", "Ferz did not write"),
        ("good.pgn --hash-file other.bin", "other than a Ferz hash table"),
        ("good.pgn --book good.pgn", "is the input"),
        ("good.pgn --book same --hash-file ./same", "a file of its own"),
        ("good.pgn --book nowhere/book.bin", "book.bin"),
        ("-", "a file of its own"),
    ] {
        says(explore(folder.path(), &format!("{flags} --depth 1")).failure(), reason);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files.len(), "{flags}");
    }
    says(explore(folder.path(), "list.epd --depth 3 --output list.pgn").success(), "Best move: Ra8# (#1)");
    explore(folder.path(), "good.pgn --depth 3 --output copy.pgn").success();
    assert!(fs::read_to_string(folder.path().join("copy.pgn")).unwrap().contains("[%eval"));
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn the_page_shows_the_variations_with_their_scores_and_is_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let page = || fs::read_to_string(folder.path().join("t.html")).unwrap();
    fs::write(folder.path().join("t.pgn"), "1. f3 e5 2. Kf2 (2. g4 {[%root]}) *").unwrap();
    explore(folder.path(), "t.pgn --depth 3 --html t.html").success();
    assert!(page().contains("#-1") && !page().contains("Qh4#"));
    explore(folder.path(), "t.pgn --depth 3 --html t.html --grow 1").success();
    assert!(page().contains("Qh4#") && !page().contains("%ferz"));
}

#[test]
fn the_book_plays_sound_moves_and_a_repertoires_own() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("t.pgn"), "1. f3 e5 2. g4 Qh4# (2... a6) *").unwrap();
    let book_move = |moves: &str| {
        let commands = format!(
            "setoption name OwnBook value true\nsetoption name BookFile value t.bin\nposition startpos moves {moves}\ngo depth 2\n"
        );
        let said = ferz().current_dir(folder.path()).write_stdin(commands).output().unwrap().stdout;
        let said = String::from_utf8(said).unwrap();
        said.contains("book move").then(|| said.split("bestmove ").nth(1).unwrap()[..4].to_owned())
    };
    explore(folder.path(), "t.pgn --depth 4 --book t.bin").success();
    assert_eq!((book_move("f2f3 e7e5 g2g4").as_deref(), book_move("f2f3 e7e5")), (Some("d8h4"), None));
    explore(folder.path(), "t.pgn --depth 4 --book t.bin --for white").success();
    assert_eq!(book_move("f2f3 e7e5").as_deref(), Some("g2g4"));
}

fn json(run: Assert) -> serde_json::Value {
    serde_json::from_slice(&run.success().get_output().stdout).unwrap()
}

#[test]
fn json_gives_each_root_and_counts_only_new_positions_as_added() {
    let folder = tempfile::tempdir().unwrap();
    let mate = json(explore(folder.path(), "mate.pgn --depth 3 --json --moves f3 e5 g4"));
    assert_eq!((&mate["bestmove"], &mate["eval"]["mate"]), (&"d8h4".into(), &(-1).into()));
    assert_eq!(mate["lines"][0]["san"][0], "Qh4#");
    fs::write(folder.path().join("t.pgn"), "1. Nf3 Nf6 2. Ng1 Ng8 *").unwrap();
    let tree = json(explore(folder.path(), "t.pgn --depth 2 --json --grow 150 --jobs 1"));
    assert_eq!(tree["positions"].as_u64().unwrap(), 4 + tree["added"].as_u64().unwrap());
}

#[test]
fn a_repertoire_meets_the_replies_that_people_play_and_prints_only_its_own_lines() {
    let folder = tempfile::tempdir().unwrap();
    let grow = |flags: &str| {
        fs::write(folder.path().join("t.pgn"), "1. b3 *").unwrap();
        json(explore(folder.path(), &format!("t.pgn --for white --depth 3 --jobs 1 --json --grow {flags}")))
    };
    let share = |tree: &serde_json::Value| tree["coverage"][0]["share"].as_f64().unwrap();
    let (small, large) = (grow("10"), grow("60"));
    assert!(0.0 < share(&small) && share(&small) < share(&large) && share(&large) < 1.0, "{small} {large}");
    assert!(large["lines"].as_array().unwrap().iter().all(|line| line["san"][0] == "b3"));
    assert!(["e5", "d5"].iter().any(|reply| large["lines"][0]["san"][1] == *reply), "{large}");

    // What the owner plays with Black says nothing of the opponents.
    let games = "[White \"Me\"] 1. b3 h5 *\n".repeat(20) + &"[Black \"Me\"] 1. b3 a5 *\n".repeat(30);
    fs::write(folder.path().join("mine.pgn"), games).unwrap();
    let line = &grow("10 --games mine.pgn")["lines"][0];
    assert!(line["san"][1] == "h5" && line["share"].as_f64().unwrap() > 0.85, "{line}");
    assert!(grow("10 --elo max")["coverage"].as_array().unwrap().is_empty());
    says(explore(folder.path(), "t.pgn --for white --depth 3").success(), "Games that stay in the tree: ");
}
