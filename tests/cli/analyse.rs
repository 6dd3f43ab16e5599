use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::ferz;

const MATE_IN_ONE: &str = "6k1/8/6K1/8/8/8/8/R7 w - -";

pub(crate) fn objects(text: &[u8]) -> Vec<Value> {
    text.lines().map(|line| line.unwrap().parse().unwrap()).collect()
}

/// Different positions, from a seeded random game.
pub(crate) fn positions(count: usize) -> String {
    let (mut random, mut position) = (fastrand::Rng::with_seed(3), ferz::Position::start());
    let mut next = || {
        position = random
            .choice(position.legal_moves())
            .and_then(|mv| position.play(mv))
            .unwrap_or(ferz::Position::start());
        position.fen() + "\n"
    };
    (0..count).map(|_| next()).collect()
}

fn analyse(arguments: &[&str], input: &str) -> Vec<Value> {
    let run =
        ferz().args(["analyse", "--json", "--nodes", "2000"]).args(arguments).write_stdin(input).assert();
    objects(&run.success().get_output().stdout)
}

#[test]
fn the_json_has_the_documented_fields() {
    let found = &analyse(&[MATE_IN_ONE, "--multipv", "2"], "")[0];
    let fields: Vec<&String> = found.as_object().unwrap().keys().collect();
    assert_eq!(fields, ["index", "id", "fen", "bestmove", "depth", "nodes", "time_ms", "lines"]);
    assert_eq!(json!([found["index"], found["id"], found["bestmove"]]), json!([1, null, "a1a8"]));
    let mate = json!({"score": {"mate": 1}, "wdl": [1000, 0, 0], "pv": ["a1a8"], "san": ["Ra8#"]});
    assert_eq!((&found["lines"][0], found["lines"].as_array().unwrap().len()), (&mate, 2));

    let over = analyse(&["-"], "R5k1/8/6K1/8/8/8/8/8 b - -\n7k/5Q2/6K1/8/8/8/8/8 b - -");
    let verdicts: Value = over.iter().map(|one| json!([one["bestmove"], one["lines"][0]["score"]])).collect();
    assert_eq!(verdicts, json!([[null, {"mate": 0}], [null, {"cp": 0}]]));
}

#[test]
fn with_no_arguments_it_thinks_about_the_start_and_then_stops() {
    let run = ferz().arg("analyse").timeout(Duration::from_secs(120)).assert().success();
    let text = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(text.starts_with("Position 1: rnbqkbnr/pppppppp/") && text.contains("Best move: "), "{text}");
}

#[test]
fn moves_are_read_in_any_notation_and_limit_the_candidates() {
    let spellings: [&[&str]; 4] = [
        &["1. e4 e5 2.Nf3"],
        &["e2e4", "e7e5", "g1f3"],
        &["e2-e4, e7-e5, Кg1-f3"],
        &["e4 1...e5 ♘f3", "startpos"],
    ];
    for moves in spellings {
        let found = analyse(&[&["--searchmoves", "Qh4,f6", "--multipv", "5", "--moves"], moves].concat(), "");
        assert_eq!(found[0]["fen"], "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");
        let firsts: Value =
            found[0]["lines"].as_array().unwrap().iter().map(|line| line["san"][0].clone()).collect();
        assert_eq!(firsts, json!(["f6", "Qh4"]));
    }
    assert_eq!(analyse(&["--searchmoves", "Ra2", MATE_IN_ONE], "")[0]["bestmove"], "a1a2");
    for (flag, complaint) in [("--moves", "--moves, move 1 (Black), 'Ke2'"), ("--searchmoves", "'Ke2'")] {
        let run = ferz().args(["analyse", flag, "e4 Ke2"]).assert().code(1).stdout("");
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains(complaint));
    }
}

#[test]
fn games_give_their_final_positions_with_their_history() {
    // A queen down, Black takes the third repetition.
    let repeated = "[FEN \"6k1/5ppp/8/8/8/8/5PPP/1Q4K1 w - -\"] Qc2 Kh8 Qb1 Kg8 Qc2 Kh8 Qb1 *";
    let castling = "[FEN \"4rkr1/4p1p1/8/8/8/8/8/4K2R w K -\"] [Variant \"Chess960\"] *";
    let found = analyse(&["-"], &format!("1. f3 e5 2. g4 *\n\n{repeated}"));
    assert_eq!(json!([found[0]["bestmove"], found[1]["bestmove"]]), json!(["d8h4", "h8g8"]));
    assert!(found[1]["lines"][0]["score"]["cp"].as_i64().unwrap().abs() < 10);
    assert_eq!(analyse(&["-", "--searchmoves", "O-O"], castling)[0]["bestmove"], "e1h1");
}

#[test]
fn the_table_takes_any_notation() {
    let run =
        ferz().args(["analyse", MATE_IN_ONE, "--depth", "3", "--notation", "russian"]).assert().success();
    let text = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(text.contains("    3      #1  100%    0%    0%  1. Лa8X\nBest move: Лa8X"), "{text}");
}

#[test]
fn results_are_the_same_for_any_number_of_jobs() {
    for limit in [["--nodes", "1500"], ["--depth", "4"]] {
        let run = |jobs| {
            ferz().args(["analyse", "-", "--jobs", jobs]).args(limit).write_stdin(positions(30)).unwrap()
        };
        let alone = run("1").stdout;
        assert_eq!(alone.lines().filter(|line| line.as_ref().unwrap().starts_with("Position")).count(), 30);
        assert_eq!(run("3").stdout, alone);
    }
}

#[test]
fn a_suite_is_scored_and_its_bad_lines_are_named() {
    let tasks = [
        "bm Ra8#; id \"a\";",
        "bm Ra2\u{a0}Ra3;",
        "am Ra8;",
        "am Ra2;",
        "dm 1;",
        "bm #-1;",
        "bm Qa8;",
        "dm x;",
        "",
    ];
    let suite = tasks.map(|task| format!("{MATE_IN_ONE} {task}\n")).concat() + "8/8/8 w - -\n";
    let run = ferz().args(["analyse", "-", "--depth", "4"]).write_stdin(suite.clone()).assert().code(1);
    assert!(run.get_output().stdout.ends_with(b"\nsolved 3 of 6\n"));
    let errors = String::from_utf8_lossy(&run.get_output().stderr);
    for complaint in ["line 7: bm 'Qa8'", "line 8: dm 'x'", "line 10, '8/8/8", "skipped 3 of 10"] {
        assert!(errors.contains(complaint), "{errors}");
    }

    let run = ferz().args(["analyse", "-", "--depth", "4", "--json"]).write_stdin(suite).assert().code(1);
    let found = objects(&run.get_output().stdout);
    let solved: Value = found.iter().map(|one| one["solved"].clone()).collect();
    assert_eq!(solved, json!([true, false, false, true, true, false, null]));
    assert_eq!(json!([found[0]["id"], found[6]["index"]]), json!(["a", 9]));
}

#[test]
fn a_mate_problem_that_rests_on_zugzwang_is_solved() {
    let problem = "rk6/p1r4p/P7/1p4K1/5BB1/8/8/8 w - - dm 5;";
    let run = ferz().args(["analyse", "--json", "--nodes", "3000000", "-"]).write_stdin(problem).assert();
    assert_eq!(objects(&run.success().get_output().stdout)[0]["solved"], true);
}

#[test]
fn a_quote_left_open_hides_no_task() {
    let found = analyse(&["-"], &format!("{MATE_IN_ONE} id \"open; bm Ra2;"));
    assert_eq!(found[0]["solved"], false);
}

#[test]
fn a_pipe_gets_each_result_before_its_next_line_and_may_close() {
    let mut child = crate::program::ferz();
    child.args(["analyse", "-", "--json", "--depth", "2"]);
    let mut child =
        child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for fen in positions(3).lines() {
        writeln!(input, "{fen}").unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        assert!(line.contains(fen));
    }
    drop(output);
    input.write_all(positions(5).as_bytes()).unwrap();
    drop(input);
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn wrong_usage_is_refused() {
    let wrong: [&[&str]; 8] = [
        &["--infinite"],
        &["--infinite", "--depth", "3"],
        &["--jobs", "0"],
        &["--time", "soon"],
        &["--shard", "0/2"],
        &["--shard", "3/2"],
        &["--resume"],
        &["--resume", "--output", "-"],
    ];
    for flags in wrong {
        ferz().args(["analyse", "-"]).args(flags).write_stdin(positions(2)).assert().code(2).stdout("");
    }
    ferz().args(["analyse", "--syzygy", "no such folder"]).assert().code(1).stdout("");
}

#[test]
fn the_table_speaks_russian_and_a_resumed_file_keeps_its_language() {
    let suite = format!("{MATE_IN_ONE} bm Ra8;\n7k/5Q2/6K1/8/8/8/8/8 b - -\n");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.txt");
    let run = |language: &str, tally: &str| {
        let flags = ["analyse", "-", "--depth", "3", "--lang", language, "--resume", "--output"];
        ferz().args(flags).arg(&path).write_stdin(suite.clone()).assert().success().stdout(tally.to_owned());
        std::fs::read_to_string(&path).unwrap()
    };
    let whole = run("ru", "решено 1 из 1\n");
    for part in
        ["Позиция 1: ", "Вариант (Ход белых)", "Лучший ход: Лa8X (узлов: ", "; решено\n", "Ничья: пат"]
    {
        assert!(whole.contains(part), "{part}: {whole}");
    }
    // A kill may cut a letter in two.
    for length in [1, whole.find("Лучший").unwrap() + 3, whole.len() - 5] {
        std::fs::write(&path, &whole.as_bytes()[..length]).unwrap();
        assert_eq!(run("en", "решено 1 из 1\n"), whole);
    }
    std::fs::remove_file(&path).unwrap();
    let english = run("en", "solved 1 of 1\n");
    assert_eq!(run("ru", "solved 1 of 1\n"), english);
}
