//! The reasons for mistakes, the judge of practice, openings and repertoires.

use std::fs;

use ferz::pgn::Reader;
use serde_json::{Value, json};

use crate::analyse::objects;
use crate::ferz;
use crate::long_jobs::{folder_with, read, run};
use crate::review::last_games_nodes;

fn review(games: &str, flags: &[&str]) -> Vec<Value> {
    let mut command = ferz();
    command.args(["review", "-", "--json", "--jobs", "1"]).args(flags).write_stdin(games);
    objects(&command.unwrap().stdout)
}

/// The last of `moves`, which must be a mistake or a blunder.
fn mistake(fen: &str, moves: &str, language: &str) -> Value {
    let game = &review(&format!("[FEN \"{fen}\"] {moves} *"), &["--nodes", "60000", "--lang", language])[0];
    let last = game["moves"].as_array().unwrap().last().unwrap().clone();
    assert!(last["mark"] == "?" || last["mark"] == "??", "{last}");
    last
}

fn assert_says(fen: &str, moves: &str, said: &[&str], unsaid: &[&str]) {
    let found = mistake(fen, moves, "en");
    let text = found["explanation"].as_str().unwrap();
    assert!(said.iter().all(|part| text.contains(part)), "{moves}: {text}");
    assert!(
        !unsaid.iter().chain(&["best reply", "material"]).any(|part| text.contains(part)),
        "{moves}: {text}"
    );
}

#[test]
fn a_move_is_not_said_to_miss_what_it_takes() {
    let fen = "r3k2r/pp1b1ppp/1qn2n2/8/2Q1p3/2N1b1P1/PPN1PPBP/R3K2R w KQkq - 0 14";
    assert_says(fen, "Nxe3", &["It allows 14…Na5", "the queen", "White goes from "], &["misses"]);
}

#[test]
fn a_long_mate_is_named_and_a_mixed_loss_is_spelt_out() {
    let mated = mistake("1r3rk1/p1p1bpp1/2p5/3p3p/4PPnq/1PN2Q2/PBP1B1R1/R5K1 w - - 0 18", "exd5", "en");
    if let Some(length) = mated["eval"]["mate"].as_i64() {
        assert_eq!((&mated["allowed_mate"], &mated["causes"][0]), (&json!(-length), &json!("mate")));
    } else {
        assert!(mated["explanation"].as_str().unwrap().contains(" loses "), "{mated}");
    }
    let fen = "3qkr2/pp1n1p2/2r5/2p1pR2/4N1Qb/2PP4/PP4PP/5R1K b - - 5 27";
    assert_says(fen, "Nf6", &["It allows 28.Rxe5+", "loses ", " to lost."], &[]);
}

#[test]
fn a_capture_that_was_not_made_has_its_victim() {
    let fen = "r4rk1/pp1q1pbp/2n3p1/2p4n/3pN1P1/3P1P2/PPP3BP/R1BQ1RK1 w - - 2 16";
    assert_says(fen, "Nxc5", &["It misses 16.gxh5", " knight"], &["which wins."]);
    let fen = "r1bqkbnr/1pp2ppp/p1n5/4N3/3Pp3/2P5/PP3PPP/RNBQKB1R b KQkq - 0 6";
    assert_says(fen, "Nxe5 f4", &["It misses 7.dxe5, which takes back the knight."], &[]);
    let fen = "r1bqkbnr/1pp2ppp/p7/4n3/3Pp3/2P5/PP3PPP/RNBQKB1R w KQkq - 0 7";
    assert_says(fen, "f4", &["It misses 7.dxe5", " knight"], &[]);
}

#[test]
fn a_threat_that_was_ignored_is_named_in_both_languages() {
    let fen = "rnb2rk1/1p5p/p2bpq2/4Np2/2BQ1Pp1/P1N1P1P1/1P5P/R3K2R b KQ - 0 16";
    assert_says(fen, "b5", &["It allows 17.Qxd6", "The bishop on d6 was already hanging."], &[]);
    let russian = mistake(fen, "b5", "ru")["explanation"].to_string();
    assert!(russian.contains("Слон на d6 уже стоял под боем. Позиция чёрных "), "{russian}");
}

#[test]
fn a_game_is_named_by_its_moves_and_a_known_gambit_is_book() {
    let games = "1. e4 e5 2. f4 * 1. Nf3 Nc6 2. e4 e5 3. Bb5 Rb8 * [ECO \"X99\"] 1. f3 e5 2. g4 *";
    let reviews = review(games, &["--nodes", "3000"]);
    assert_eq!(reviews[0]["opening"], json!({"eco": "C30", "name": "King's Gambit"}));
    assert_eq!(reviews[1]["opening"], json!({"eco": "C60", "name": "Ruy Lopez"}));
    let last = |game: usize| {
        let found = reviews[game]["moves"].as_array().unwrap().last().unwrap();
        (found["book"] == true, found["mark"].as_str())
    };
    assert_eq!((last(0), last(1).0, last(2)), ((true, None), false, (false, Some("??"))));
    assert_eq!(
        review("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - -\"] e4 *", &["--depth", "1"])[0]["opening"],
        json!(null)
    );

    let pgn = run(&folder_with(games), "review in --depth 2 --lang en").success().get_output().stdout.clone();
    let written: Vec<_> = Reader::new(&pgn[..]).map(Result::unwrap).collect();
    let tags = |game: usize| ["ECO", "Opening"].map(|tag| written[game].tag(tag).unwrap());
    assert_eq!([tags(0), tags(2)], [["C30", "King's Gambit"], ["X99", "Barnes Opening"]]);
    assert!(String::from_utf8(pgn).unwrap().replace('\n', " ").contains("Ferz: book move."));
}

#[test]
fn a_review_says_where_each_game_left_the_repertoire_and_who_left() {
    let folder = folder_with(
        "1. e4 e5 2. Bc4 * 1. e4 d5 * 1. e4 c5 2. c3 d5 * 1. Nf3 Nc6 2. e4 e5 * \
         [FEN \"4k3/8/8/8/8/8/4P3/4K3 w - -\"] e4 *",
    );
    fs::write(folder.path().join("white"), "1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 *").unwrap();
    let command = "review in --depth 1 --lang en --repertoire white";
    let games = objects(&run(&folder, &format!("{command} --json")).success().get_output().stdout);
    let found =
        |game: &Value| json!(["status", "number", "color", "expected"].map(|key| &game["repertoire"][key]));
    let wanted = json!([
        ["left", 2, "white", ["Nf3"]],
        ["left", 1, "black", ["e5", "c5"]],
        ["ended", 2, "black", []],
        ["inside", null, null, null],
        ["outside", null, null, null],
    ]);
    assert_eq!(games.iter().map(found).collect::<Value>(), wanted);
    let pgn =
        String::from_utf8_lossy(&run(&folder, command).success().get_output().stdout).replace('\n', " ");
    assert!(pgn.contains("Black leaves the repertoire, which has c5 e5."), "{pgn}");

    run(&folder, &format!("{command} --html white")).code(2);
    fs::write(folder.path().join("white"), "1. e4 e4 *").unwrap();
    run(&folder, command).code(1).stdout("");
}

/// The page's answers in the place of the mistake, by their moves. There are none if it is no puzzle.
fn answers(fen: &str, played: &str, nodes: u32) -> Vec<(String, Value)> {
    let folder = folder_with(&format!("[FEN \"{fen}\"] {played} *"));
    run(&folder, &format!("review in --nodes {nodes} --lang en --html page")).success();
    let choices = last_games_nodes(&read(&folder, "page"))[1]["verdict"]["choices"].take();
    let named = |choice: &Value| (choice["step"][0].as_str().unwrap().to_owned(), choice.clone());
    choices.as_array().into_iter().flatten().map(named).collect()
}

#[test]
fn practice_accepts_no_move_that_hangs_a_bishop() {
    for (fen, played, hanging) in [
        ("8/pp6/2p5/2P5/4k3/1r2B3/4K3/8 w - - 5 41", "Kd2", "Bf4"),
        ("B7/3nk2p/R7/1p3b2/5Pp1/P1N3P1/1P5P/2K5 b - - 0 32", "Bc2", "Bb1"),
    ] {
        for nodes in [5_000, 10_000, 20_000, 40_000] {
            let is_accepted = |(mv, choice): &(String, Value)| mv == hanging && choice["isRight"] == true;
            assert!(!answers(fen, played, nodes).iter().any(is_accepted), "{hanging} at {nodes} nodes");
        }
    }
}

#[test]
fn practice_never_gives_the_answer_away() {
    let answers = answers("q3k3/pp3ppp/8/3N4/8/8/PP3PPP/2R3K1 w - - 0 20", "Rf1", 40_000);
    let right: Vec<&str> =
        answers.iter().filter(|(_, one)| one["isRight"] == true).map(|(mv, _)| &mv[..]).collect();
    assert_eq!(right, ["Nc7+"]);
    for (mv, choice) in answers.iter().filter(|(mv, _)| mv != "Nc7+") {
        assert!(!choice["reply"].as_str().unwrap().contains("20.Nc7+"), "{mv}: {choice}");
    }
}

#[test]
fn a_position_in_which_most_moves_will_do_is_no_puzzle() {
    let fen = "2b1k3/pp3ppp/8/8/8/8/PP3PPP/4KB2 w - - 0 20";
    assert_eq!(mistake(fen, "Ba6", "en")["causes"], json!(["material"]));
    assert_eq!(answers(fen, "Ba6", 40_000), []);
}
