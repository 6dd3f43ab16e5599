use std::fs;

use serde_json::{Value, json};

use crate::analyse::objects;
use crate::ferz;
use crate::long_jobs::{folder_with, read, run};

const GAMES: &str = "tests/cli/data/games.pgn";
const SCHOLARS_MATE: &str = "[White \"A\"]\n1. e4 e5 2. Сc4 Кc6 3. Фh5 Кf6 4. Ф:f7X";

#[test]
fn a_review_is_standard_pgn_and_a_bad_game_costs_no_others() {
    let games = format!("1. e4 e4 *\n\n{SCHOLARS_MATE}");
    let run =
        ferz().args(["review", "-", "--nodes", "2000", "--lang", "en"]).write_stdin(games).assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("line 1, game 1, move 1 (Black)"));
    let text = String::from_utf8_lossy(&run.get_output().stdout).replace('\n', " ");
    assert!(text.contains("Nf6 $4 {[%eval #1] Ferz: blunder (??); allows mate in 1;"), "{text}");
    assert!(text.contains("[FerzBlackAccuracy \"") && text.ends_with("Qxf7# {[%eval #0]} 1-0  "), "{text}");
}

#[test]
fn the_json_tells_the_same() {
    let flags = ["review", "-", "--nodes", "6000", "--json", "--multipv", "2"];
    let game = &objects(&ferz().args(flags).write_stdin(SCHOLARS_MATE).unwrap().stdout)[0];
    assert_eq!(json!([game["index"], game["tags"], game["result"]]), json!([1, {"White": "A"}, "1-0"]));
    assert_eq!(game["black"]["blunders"], 1);
    let blunder = &game["moves"][5];
    let found =
        ["number", "color", "uci", "san", "eval", "mark", "allowed_mate"].map(|field| &blunder[field]);
    assert_eq!(json!(found), json!([3, "black", "g8f6", "Nf6", {"mate": 1}, "??", 1]));
    assert!(blunder["loss"].as_f64().unwrap() > 30.0);
    assert_eq!(blunder["better"][0]["pv"][0], blunder["bestmove"]);
    assert_eq!(blunder["better"].as_array().unwrap().len(), 2);
    let refutation = json!({"pv": ["h5f7"], "san": ["Qxf7#"], "themes": ["mateIn1", "mate"]});
    assert_eq!((&blunder["refutation"], &blunder["missed_win"]), (&refutation, &json!(null)));
    assert_eq!(game["moves"][6].get("refutation"), Some(&json!(null)));
}

#[test]
fn the_language_is_that_of_the_flag_or_else_of_the_locale() {
    let explanation = |locale: &str, flags: &[&str]| {
        let mut run = ferz();
        run.env_remove("LANGUAGE").env("LC_ALL", locale).write_stdin(SCHOLARS_MATE);
        let output = run.args(["review", "-", "--nodes", "2000", "--json"]).args(flags).unwrap();
        objects(&output.stdout)[0]["moves"][5]["explanation"].as_str().unwrap().to_owned()
    };
    let russian = "Этот ход допускает 4.Ф:f7X, мат. Этот мат грозил и раньше. Позиция чёрных была ";
    let english = "It allows 4.Qxf7#, mate. That mate was already threatened. Black goes from ";
    assert!(explanation("ru_RU.UTF-8", &["--lang", "en"]).starts_with(english));
    assert!(explanation("C", &["--lang", "ru"]).starts_with(russian));
    if cfg!(target_os = "linux") {
        assert!(explanation("ru_RU.UTF-8", &[]).starts_with(russian));
    }
}

#[test]
fn several_files_are_one_input_and_a_missing_one_costs_no_others() {
    let flags = ["review", GAMES, "missing.pgn", "-", "--depth", "2", "--json", "--shard", "1/2"];
    let run = ferz().args(flags).write_stdin(SCHOLARS_MATE).assert().code(1);
    assert!(run.get_output().stderr.starts_with(b"error: missing.pgn: "));
    let games = objects(&run.get_output().stdout);
    let found: Vec<_> = games.iter().map(|game| json!([game["index"], game["tags"]["White"]])).collect();
    assert_eq!(found, [json!([1, "First"]), json!([3, "A"])]);

    let folder = tempfile::tempdir().unwrap();
    let second = folder.path().join("second.pgn");
    fs::write(&second, SCHOLARS_MATE).unwrap();
    ferz().args(["review", GAMES]).arg(&second).arg("--html").arg(&second).assert().code(2);
    assert_eq!(fs::read_to_string(second).unwrap(), SCHOLARS_MATE);
}

/// Version 0.1.0 wrote these two, with `--nodes 5000`, and they hold the first game of [`GAMES`].
const OLD_REVIEWS: [(&str, &[&str]); 2] =
    [(include_str!("data/review-1.pgn"), &[]), (include_str!("data/review-1.json"), &["--json"])];

#[test]
fn a_review_of_version_1_resumes() {
    for (old, format) in OLD_REVIEWS {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, old).unwrap();
        let flags = ["review", GAMES, "--nodes", "5000", "--lang", "en", "--resume", "--output"];
        ferz().args(flags).arg(&path).args(format).assert().success();
        let whole = fs::read_to_string(path).unwrap();
        let added = whole.strip_prefix(old).unwrap();
        assert!(added.contains("Qh4#, mate.") && !added.contains("Qh5"), "{added}");
    }
}

#[test]
fn a_review_of_version_1_or_in_another_language_gives_way_to_the_new_one() {
    let review = |games: &str, language| {
        let run =
            ferz().args(["review", "-", "--nodes", "5000", "--lang", language]).write_stdin(games).unwrap();
        String::from_utf8(run.stdout).unwrap()
    };
    let games = fs::read_to_string(GAMES).unwrap();
    let fresh = review(&games, "en");
    let again = review(OLD_REVIEWS[0].0, "en");
    assert!(again.contains("{The author's line}") && fresh.starts_with(&again), "{again}");
    assert_eq!(review(&review(&games, "ru"), "en"), fresh);
}

#[test]
fn the_page_holds_names_and_comments_as_data() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let game = "[White \"</script><b>A\"] 1. e4 {<!-- <b>bold</b>} *";
    ferz().args(["review", "-", "--depth", "2", "--html"]).arg(&page).write_stdin(game).assert().success();
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains(r"\u003c/script>\u003cb>A") && !page.contains("<b>") && !page.contains("<!--"));
}

#[test]
fn positions_are_sent_to_analyse() {
    let run = ferz().args(["review", "8/8/8/4k3/8/8/8/R3K3 w - -"]).assert().code(1).stdout("");
    assert!(run.get_output().stderr.ends_with(b"try ferz analyse\n"));
}

#[test]
fn the_page_lists_unread_games_last_and_anew_when_it_resumes() {
    let folder = folder_with("1. e5 *\n\n1. d4 *\n\n1. c5 *\n");
    let command = "review in missing --depth 1 --output out --html page --resume";
    let page = |folder| String::from_utf8(read(folder, "page")).unwrap();
    run(&folder, command).code(1);
    let first = page(&folder);
    let (games, list) = first.trim_end().rsplit_once('\n').unwrap();
    assert!(
        ["\"count\":3", "line 1, game 1", "line 5, game 3", "missing: "]
            .iter()
            .all(|part| list.contains(part))
    );

    for lost in [0, 1, 30, list.len() - 10, list.len() - 45] {
        fs::write(folder.path().join("page"), &first.as_bytes()[..first.len() - lost]).unwrap();
        run(&folder, command).code(1);
        assert!(page(&folder) == first, "without {lost} bytes");
    }

    fs::write(folder.path().join("in"), "1. e5 *\n\n1. d4 *\n\n1. c4 *\n").unwrap();
    run(&folder, command).code(1);
    let mended = page(&folder);
    let added: Vec<&str> = mended.strip_prefix(games).unwrap().trim().lines().collect();
    assert!(added.len() == 2 && added[0].contains("\"c4\"") && added[1].contains("\"count\":2"), "{added:?}");
}

#[test]
fn the_page_has_an_answer_to_every_move_in_the_place_of_a_mistake() {
    let folder = folder_with("[FEN \"7k/P7/6K1/8/8/8/7p/8 w - - 0 1\"] 1. Kf5 *");
    let plain = run(&folder, "review in --nodes 5000").success();
    run(&folder, "review in --nodes 5000 --html page").success().stdout(plain.get_output().stdout.clone());
    let nodes = last_games_nodes(&read(&folder, "page"));
    let choices = nodes[1]["verdict"]["choices"].as_array().unwrap();
    assert!(choices.len() == 10 && choices.iter().all(|choice| choice["reply"].is_string()));
    let right = choices.iter().filter(|choice| choice["isRight"] == true);
    let mut right: Vec<&str> = right.filter_map(|choice| choice["uci"].as_str()).collect();
    right.sort_unstable();
    assert_eq!(right, ["a7a8q", "a7a8r"]);
}

#[test]
fn on_the_page_variations_follow_their_line_and_commands_leave_their_comments() {
    let folder = folder_with(
        "1. e4!? {Bold, [%clk 0:04:59] and\nold.\n\nSee below.} \
         ({Or} 1. f3 {[%eval -0.5,20]} (1. d4) e5 2. g4 Qh4# {[%eval #0] [%csl Re1] [%cal Gh4e1,Ba1a8]}) e5 *",
    );
    run(&folder, "review in --depth 1 --html page").success();
    let nodes = last_games_nodes(&read(&folder, "page"));
    let fields = |node: usize, keys: [&str; 3]| json!(keys.map(|key| &nodes[node][key]));
    let parents: Vec<&Value> = nodes.as_array().unwrap().iter().map(|node| &node["parent"]).collect();
    assert_eq!(json!(parents), json!([null, 0, 1, 0, 3, 4, 5, 0]));
    assert_eq!(
        fields(1, ["clock", "nags", "comments"]),
        json!(["4:59", [5], ["Bold, and old.\nSee below."]])
    );
    assert_eq!(nodes[6]["shapes"], json!(["Re1", "Gh4e1", "Ba1a8"]));
    assert_eq!(fields(3, ["introduction", "score", "depth"]), json!([["Or"], "-0.50", 20]));
    assert_eq!(
        fields(6, ["step", "score", "comments"]),
        json!([["Qh4#", "d8h4", "h4qd8-", "e1"], "0-1", null])
    );
}

/// Commit 5426a53 wrote this of [`GAMES`], with `--nodes 5000 --lang ru`.
const VERSION_2: &str = include_str!("data/review-2.pgn");

#[test]
fn a_review_of_version_2_is_read_as_it_stands_and_gives_way_to_a_new_one() {
    let folder = folder_with(VERSION_2);
    let report =
        objects(&run(&folder, "report in --json --cache cache").success().get_output().stdout).remove(0);
    assert!(report["blunders"].as_u64() > Some(0) && !folder.path().join("cache").exists());
    let review =
        |games: &str| ferz().args(["review", "-", "--depth", "3"]).write_stdin(games).unwrap().stdout;
    assert_eq!(review(VERSION_2), review(&fs::read_to_string(GAMES).unwrap()));
}

pub fn last_games_nodes(page: &[u8]) -> Value {
    let page = String::from_utf8_lossy(page);
    let data = page.rsplit_once("class=\"moves\">").unwrap().1.replace("</script>", "");
    objects(data.as_bytes())[0]["nodes"].take()
}
