use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::analyse::objects;
use crate::ferz;

/// Anna allows a fork in time trouble, misses a mate and loses, and mates Boris. The last game is not hers.
pub const GAMES: &str = r#"
[White "Petrova, Anna"] [Black "Boris"] [Date "2024.01.05"]
[FEN "6k1/pp3pp1/7p/8/3n4/8/PP3PPP/4R1K1 w - - 0 14"]
14. h3 {[%clk 0:05:00]} a6 15. a3 {[%clk 0:00:09.5]} b6 16. Rc1 {[%clk 0:00:04]} Ne2+ 0-1

[White "Boris"] [Black "petrova,  anna"] [Date "2024.02.07"] [Opening "Barnes Opening: Fool's Mate"]
1. f3 e5 2. g4 a6 1-0

[White "Petrova, Anna"] [Black "Clara"] [Date "2024.02.07"] [ECO "C23"]
1. e4 e5 2. Bc4 Nf6 3. d3 Ke7 4. Nc3 Ng8 5. Qh5 h6 6. Qxe5# 1-0

[White "Dora"] [Black "Clara"] 1. d4 *
"#;

/// Runs `report` or `drill` with the cache in `folder`.
pub fn run_in(folder: &Path, arguments: &[&str]) -> assert_cmd::Command {
    let mut command = ferz();
    command.current_dir(folder).args(arguments).args(["--cache", "cache"]);
    command
}

fn report(folder: &Path, games: &str, flags: &[&str]) -> Value {
    let mut command = run_in(folder, &["report", "-", "--json", "--lang", "en"]);
    objects(&command.args(flags).write_stdin(games).unwrap().stdout).remove(0)
}

fn pick(object: &Value, fields: &[&str]) -> Value {
    fields.iter().map(|&field| object[field].clone()).collect()
}

const NODES: &[&str] = &["--nodes", "5000"];

#[test]
fn a_report_is_about_the_commonest_name() {
    let folder = tempfile::tempdir().unwrap();
    let report = report(folder.path(), GAMES, NODES);
    let results = |tally| pick(tally, &["games", "wins", "draws", "losses"]);
    assert_eq!(report["player"], "Petrova, Anna");
    let sums = [&report, &report["white"], &report["black"], &report["phases"]["endgame"]].map(results);
    assert_eq!(json!(sums), json!([[3, 1, 0, 2], [2, 1, 0, 1], [1, 0, 0, 1], [1, 0, 0, 1]]));
    assert_eq!(pick(&report, &["missed_mates", "score"]), json!([1, 33.3]));
    let column = |list: &str, fields| -> Value {
        report[list].as_array().unwrap().iter().map(|row| pick(row, fields)).collect()
    };
    let openings = json!([["Barnes Opening", "black"], ["Bishop's Opening", "white"]]);
    assert_eq!(column("openings", &["opening", "color"]), openings);
    assert_eq!(column("trend", &["period", "games"]), json!([["2024.01.05", 1], ["2024.02.07", 2]]));
    let themes = column("themes", &["theme", "made", "missed"]);
    for count in [json!(["fork", 1, 0]), json!(["mateIn1", 0, 1])] {
        assert!(themes.as_array().unwrap().contains(&count), "{themes}");
    }
    assert_eq!(report["time_trouble"]["in_trouble"], json!({"moves": 1, "mistakes": 1}));
    assert_eq!(report["time_trouble"]["otherwise"]["moves"], 2);

    let unwon = report["won_positions"]["examples"].as_array().unwrap();
    assert!(unwon.iter().any(|example| example["move"]["san"] == "a6" && example["game"]["index"] == 2));
    let lessons = report["lessons"].as_array().unwrap();
    let fork = lessons.iter().find(|lesson| lesson["title"] == "Forks that you allow").unwrap();
    assert_eq!((lessons.len(), &fork["examples"][0]["move"]["refutation"]["san"][0]), (3, &json!("Ne2+")));
}

#[test]
fn the_text_is_in_either_language_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), GAMES).unwrap();
    fs::write(folder.path().join("more.pgn"), "[White \"\u{9b}2J\"] [Black \"Boris\"] 1. f3 e5 2. g4 d6 *")
        .unwrap();
    let text = |language| {
        let flags = ["report", "games.pgn", "more.pgn", "--player", "BORIS", "--lang", language];
        String::from_utf8(run_in(folder.path(), &flags).args(NODES).unwrap().stdout).unwrap()
    };
    let (english, russian) = (text("en"), text("ru"));
    assert!(english.starts_with("Report for Boris\n") && !english.contains('\u{9b}'), "{english}");
    assert!(
        english.contains("more.pgn, game 1, ") && english.contains("2…d6?? It misses 2…Qh4#, mate."),
        "{english}"
    );
    assert!(
        russian.contains("Над чем работать") && russian.contains("Этот ход упускает 2…Фh4X, мат."),
        "{russian}"
    );
}

/// One person under two names, of which the second has its accent typed apart.
const ACCOUNTS: &str = "
[White \"Zoé\"] [Date \"2017.03.01\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 0-1
[White \"Zoe\u{301}\"] [Termination \"Time forfeit\"] 1. Nf3 Nc6 2. e4 e5 3. Bc4 Nf6 0-1
[White \"zoe99\"] [Date \"2024.03.01\"] 1. d4 {[%clk 0:05:00]} d5 2. c4 {[%clk 0:04:00]} e6 1-0
[White \"zoe99\"] 1. d4 d5 2. c4 dxc4 1-0
";

#[test]
fn several_accounts_are_one_player_whose_openings_are_grouped_by_family() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--depth", "2", "--player", "zoé", "--player", "ZOE99"];
    let report = report(folder.path(), ACCOUNTS, &flags);
    let counts = pick(&report, &["player", "games", "undated", "lost_on_time"]);
    assert_eq!(counts, json!(["Zoé / zoe99", 4, 2, 1]));
    let rows =
        report["openings"].as_array().unwrap().iter().map(|row| pick(row, &["opening", "games", "worst"]));
    assert_eq!(rows.collect::<Value>(), json!([["Italian Game", 2, true], ["Queen's Gambit", 2, false]]));
    assert_eq!(report["openings"][1]["list"][1]["opening"]["name"], "Queen's Gambit Accepted");

    let text =
        run_in(folder.path(), &["report", "-", "--lang", "en"]).args(flags).write_stdin(ACCOUNTS).unwrap();
    let text = String::from_utf8(text.stdout).unwrap();
    for said in [
        "Your worst opening — White: Italian Game.",
        "with no date: 2 of 4 games.",
        "Lost on time: 1 game. Games with clock times: 1 of 4. In these, no move",
        "?# missed mates",
    ] {
        assert!(text.contains(said), "{said} in {text}");
    }
}

#[test]
fn the_accuracy_of_all_games_lies_between_those_of_the_phases() {
    let folder = tempfile::tempdir().unwrap();
    let report = report(folder.path(), &wild_games(), &["--depth", "1"]);
    let phases =
        report["phases"].as_object().unwrap().values().map(|phase| phase["accuracy"].as_f64().unwrap());
    let all = report["accuracy"].as_f64().unwrap();
    assert!(phases.clone().any(|phase| phase < all) && phases.clone().any(|phase| phase > all), "{all}");
}

#[test]
fn the_page_names_no_folder_and_has_tried_every_move_of_its_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("private")).unwrap();
    fs::write(folder.path().join("private/games.pgn"), format!("{GAMES} 1. e5 *")).unwrap();
    run_in(folder.path(), &["report", "private/games.pgn", "--html", "page"]).args(NODES).assert().code(1);
    let page = fs::read_to_string(folder.path().join("page")).unwrap();
    assert!(page.contains("games.pgn") && !page.contains("private"));
    assert!(page.contains("\"reply\":\"") && !page.contains("\"reply\":null"));
}

#[test]
fn the_cache_serves_no_review_that_was_made_otherwise() {
    let folder = tempfile::tempdir().unwrap();
    let kept = |flags: &[&str]| {
        report(folder.path(), "1. e4 *", flags);
        fs::read_dir(folder.path().join("cache")).unwrap().count()
    };
    let depth = ["--depth", "2"];
    assert_eq!([kept(&depth), kept(&depth), kept(&["--depth", "3"])], [1, 1, 2]);
    assert_eq!(kept(&["--depth", "2", "--multipv", "2"]), 3);
}

#[test]
fn an_unknown_name_lists_the_near_ones() {
    let folder = tempfile::tempdir().unwrap();
    for (name, advice) in
        [("Anna Petrov", "near names: 'Petrova, Anna'\n"), ("Zz", "the commonest names: 'Petrova")]
    {
        let run =
            run_in(folder.path(), &["report", "-", "--player", name]).write_stdin(GAMES).assert().code(1);
        let message = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn games_that_name_nobody_count_for_both_sides() {
    let folder = tempfile::tempdir().unwrap();
    let report = report(folder.path(), "1. f3 e5 2. g4 Qh4#", NODES);
    assert_eq!(pick(&report, &["player", "wins", "losses", "time_trouble"]), json!([null, 1, 1, null]));
}

#[test]
fn reviewed_games_are_not_searched_again_unless_they_were_changed() {
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path().join("cache");
    let reviewed =
        ferz().args(["review", "-", "--lang", "ru"]).args(NODES).write_stdin(GAMES).unwrap().stdout;
    let reviewed = String::from_utf8(reviewed).unwrap();
    let from_reviews = report(folder.path(), &reviewed, &["--depth", "1"]);
    assert!(!cache.exists());

    report(folder.path(), &reviewed.replacen("[%eval #-1]", "[%eval 0.00]", 1), NODES);
    assert_eq!(fs::read_dir(&cache).unwrap().count(), 1);
    let taken_over = reviewed.replace("{Ferz: ", "{Mine: ");
    assert_eq!(report(folder.path(), &taken_over, NODES), from_reviews);
    assert_eq!(report(folder.path(), GAMES, NODES), from_reviews);
}

fn wild_games() -> String {
    let mut random = fastrand::Rng::with_seed(16);
    let mut games = String::new();
    for _ in 0..12 {
        let mut game = ferz::Game::default();
        while let Some(mv) = random.choice(game.position().legal_moves()).filter(|_| game.moves().len() < 300)
        {
            game.play(mv).unwrap();
        }
        games += &ferz::pgn::Record::from(&game).to_text(ferz::Notation::San).unwrap();
    }
    games
}

#[test]
fn every_review_of_wild_games_comes_back_from_its_pgn() {
    let games = wild_games();
    let (folder, depth) = (tempfile::tempdir().unwrap(), ["--depth", "2"]);
    let reviewed = ferz().args(["review", "-"]).args(depth).write_stdin(games.as_str()).unwrap().stdout;
    let from_reviews = report(folder.path(), str::from_utf8(&reviewed).unwrap(), &depth);
    assert!(!folder.path().join("cache").exists());
    assert_eq!(report(folder.path(), &games, &depth), from_reviews);
}

#[test]
fn a_report_goes_on_from_what_a_killed_one_left() {
    let folder = tempfile::tempdir().unwrap();
    let whole = report(folder.path(), GAMES, NODES);
    let kept: Vec<_> =
        fs::read_dir(folder.path().join("cache")).unwrap().map(|entry| entry.unwrap().path()).collect();
    let [done, cut_short, not_begun] = &kept[..] else { panic!("{kept:?}") };
    let marked = format!("[Note \"Not written again\"]\n{}", fs::read_to_string(done).unwrap());
    fs::write(done, &marked).unwrap();
    let text = fs::read_to_string(cut_short).unwrap();
    fs::write(cut_short, &text[..text.rfind("[%eval").unwrap() - 1]).unwrap();
    fs::remove_file(not_begun).unwrap();

    assert_eq!(report(folder.path(), GAMES, NODES), whole);
    assert_eq!([done, cut_short].map(|path| fs::read_to_string(path).unwrap()), [marked, text]);
    assert!(not_begun.exists());
}

#[test]
fn a_review_of_version_1_is_made_again_and_a_cache_that_fails_costs_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cache"), "a file").unwrap();
    let mut command = run_in(folder.path(), &["report", "-", "--json"]);
    let output = command.args(NODES).write_stdin(include_str!("data/review-1.pgn")).unwrap();
    assert!(output.stderr.starts_with(b"warning: cache: the reviews could not be kept"));
    assert_eq!(pick(&objects(&output.stdout)[0], &["player", "missed_mates"]), json!(["First", 1]));
}
