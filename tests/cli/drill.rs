use std::fs;

use ferz::pgn::{Note, Reader};

use crate::report::{GAMES, run_in};

/// White has two mates in one, and plays neither.
const TWO_MATES: &str = "[FEN \"6k1/5ppp/8/7q/8/8/5PPP/RR4K1 w - -\"] h3 *\n";

fn drill(games: &str, flags: &[&str], typed: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), games).unwrap();
    let mut command = run_in(folder.path(), &["drill", "games.pgn", "--nodes", "5000"]);
    String::from_utf8(command.args(flags).write_stdin(typed).unwrap().stdout).unwrap()
}

fn assert_in_order(text: &str, parts: &[&str]) {
    parts
        .iter()
        .fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("{part} in {text}")).1);
}

#[test]
fn any_move_as_good_as_the_best_is_right() {
    let answers = ["Ra8", "b1b8"].map(|mate| drill(TWO_MATES, &["--lang", "en"], &format!("{mate}\n")));
    for text in &answers {
        assert_in_order(
            text,
            &["Puzzle 1 of 1: games.pgn, game 1", "White played 1.h3??.", "Right", ": 1 of 1."],
        );
    }
    assert_eq!(answers.iter().filter(|text| text.contains("Right: that is as good as 1.R")).count(), 1);
}

#[test]
fn a_wrong_move_is_refuted_and_may_be_followed_by_another() {
    let game = "[FEN \"6k1/pp3ppp/8/8/3n4/8/PP3PPP/4R1K1 w - - 0 14\"] Rc1 *";
    let text = drill(game, &["--lang", "en"], "Re9\nRe6\nRc1\nhint\nRe8\n");
    assert_in_order(
        &text,
        &[
            "'Re9' is neither",
            "Wrong. It allows 14…",
            "xe6, taking the hanging rook.",
            "Wrong. It allows 14…Ne2+, a fork of king and rook",
            "Refutation: 14... Ne2+ 15. K",
            "Move a rook",
            "Right",
            "In the game: 14.Rc1??",
            "Solved at the first try: 0 of 1.",
        ],
    );
}

#[test]
fn it_speaks_russian_and_takes_one_theme_of_one_player() {
    let text = drill(GAMES, &["--lang", "ru", "--player", "Petrova, Anna", "--theme", "mateIn1"], "Фh4\n");
    assert_in_order(
        &text,
        &["Задача 1 из 1: games.pgn, партия 2", "Чёрные сыграли 2…a6??", "Верно.", "1 из 1."],
    );
    assert_in_order(&drill(GAMES, &["--lang", "en", "--player", "Dora"], ""), &["no such mistakes"]);
    assert_in_order(
        &drill(&TWO_MATES.repeat(2), &["--lang", "en"], "show\n"),
        &["Best: ", "Puzzle 2 of 2", "0 of 1."],
    );
}

#[test]
fn the_export_is_pgn_with_the_solution_as_its_main_line() {
    let folder = tempfile::tempdir().unwrap();
    let export = |to| {
        let flags = ["drill", "-", "--nodes", "5000", "--lang", "en", "--theme", "mate", "--export", to];
        run_in(folder.path(), &flags).write_stdin(GAMES).assert()
    };
    export("study.pgn").success().stdout("Wrote 1 puzzle to study.pgn.\n");
    let text = fs::read_to_string(folder.path().join("study.pgn")).unwrap();
    let chapter = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    assert_eq!([chapter.tag("Orientation"), chapter.tag("SetUp")], [Some("black"), Some("1")]);
    assert!(chapter.to_game().unwrap().position().is_checkmate());
    let [Note::Variation(played)] = &chapter.main_line.plies[0].notes[..] else { panic!("{text}") };
    assert_eq!(played.plies[0].notes[0], Note::Nag(4));

    export("study.pgn").success();
    for mine in ["Mine", &format!("{text}[Event \"Mine\"]\n\n1. e4 *")] {
        fs::write(folder.path().join("mine.pgn"), mine).unwrap();
        export("mine.pgn").failure();
        assert_eq!(fs::read_to_string(folder.path().join("mine.pgn")).unwrap(), mine);
    }
    run_in(folder.path(), &["drill", "-"]).write_stdin(GAMES).assert().code(2);
}

#[test]
fn an_exported_solution_ends_on_the_students_move() {
    // The fork wins the queen, and the bishop then takes the knight.
    let game = "[FEN \"q3k3/1b3ppp/8/3N4/8/8/PP3PPP/2R3K1 w - - 0 20\"] Rf1 *";
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &["drill", "-", "--nodes", "20000", "--export", "study"])
        .write_stdin(game)
        .unwrap();
    let study = fs::read(folder.path().join("study")).unwrap();
    let lengths: Vec<usize> =
        Reader::new(&study[..]).map(|game| game.unwrap().main_line.plies.len()).collect();
    assert_eq!(lengths, [3]);
}
