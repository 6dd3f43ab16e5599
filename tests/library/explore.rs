//! Scoring and growing trees. Most of these positions have values that no network can change.

use std::convert::Infallible;

use ferz::analysis::{Batch, Exploration, Plan};
use ferz::pgn::{Line, Note, Reader, Record};
use ferz::{Color, Control, Limits, Notation, Position};

const ROOK_UP: &str = "[FEN \"6k1/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n";

fn read(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).map(Result::unwrap).collect()
}

fn explore(text: &str, growth: u64, repertoire: Option<Color>) -> String {
    let (mut tree, mut plan) = (Exploration::new(read(text)).unwrap(), Plan::new(Limits::depth(5)));
    (plan.growth, plan.repertoire) = (growth, repertoire);
    tree.run(&mut Batch::new(1).unwrap(), &plan, &Control::new(), |_| Ok::<_, Infallible>(())).unwrap();
    tree.games().iter().map(|game| game.to_text(Notation::San).unwrap()).collect()
}

/// Each move of every variation: the line that it ends, and its `[%eval]`.
fn evals(text: &str) -> Vec<(String, String)> {
    fn walk(line: &Line, mut position: Position, mut path: String, found: &mut Vec<(String, String)>) {
        for ply in &line.plies {
            let san = ply.mv.map_or("--".to_owned(), |mv| position.write_move(mv, Notation::San).unwrap());
            let own = format!("{path} {san}").trim().to_owned();
            for note in &ply.notes {
                match note {
                    Note::Comment(text) if text.starts_with("[%eval ") => {
                        found.push((own.clone(), text[7..text.find(']').unwrap()].to_owned()));
                    }
                    Note::Variation(variation) => walk(variation, position, path.clone(), found),
                    _ => {}
                }
            }
            (position, path) = (ply.play(&position).unwrap(), own);
        }
    }
    let mut found = Vec::new();
    read(text).iter().for_each(|game| walk(&game.main_line, *game.start(), String::new(), &mut found));
    found
}

fn eval(text: &str, line: &str) -> String {
    evals(text).into_iter().find(|(own, _)| own == line).unwrap_or_else(|| panic!("{line} in {text}")).1
}

fn pawns(text: &str, line: &str) -> f64 {
    eval(text, line).parse().unwrap()
}

#[test]
fn a_mate_is_backed_up_but_a_blunder_is_not() {
    let text = explore("1. f3 e5 2. g4 Qh4# (2... a6 3. Kf2) *", 0, None);
    assert_eq!([eval(&text, "f3 e5 g4 Qh4#"), eval(&text, "f3 e5 g4")], ["#0", "#-1"]);
    assert!(pawns(&text, "f3 e5").abs() < 5.0, "{text}");
}

#[test]
fn a_transposition_gets_what_was_found_in_another_game() {
    let first = explore("1. e4 e5 2. Nf3 Nc6 3. Bb5 *", 0, None);
    // Only the tree can know this.
    let (before, last) = first.rsplit_once("[%ferz ").unwrap();
    let mut words: Vec<&str> = last.split(' ').collect();
    words[1] = "77.00";
    let text = explore(&format!("{before}[%ferz {}1. Nf3 Nc6 2. e4 e5 *", words.join(" ")), 0, None);
    assert_eq!(eval(&text, "Nf3 Nc6 e4 e5"), "77.00");
    assert!(pawns(&text, "Nf3 Nc6 e4") < 5.0);
}

#[test]
fn a_perpetual_check_is_a_draw_for_the_side_that_is_lost_without_it() {
    let text = "[FEN \"6k1/6p1/8/7Q/8/8/qr4PP/r4N1K w - - 0 1\"]\n\n1. Qe8+ Kh7 2. Qh5+ Kg8 *";
    let text = explore(text, 0, None);
    assert_eq!([eval(&text, "Qe8+"), eval(&text, "Qe8+ Kh7 Qh5+ Kg8")], ["0.00"; 2], "{text}");
}

#[test]
fn the_side_that_wins_may_repeat_once_but_not_twice() {
    let cycle = "Ra2 Kh8 Ra1 Kg8";
    let text = explore(&format!("{ROOK_UP}{cycle} {cycle} *"), 0, None);
    for line in [cycle.to_owned(), format!("{cycle} Ra2 Kh8")] {
        assert!(eval(&text, &line).starts_with('#') || pawns(&text, &line) > 1.0, "{text}");
    }
    assert_eq!(eval(&text, &format!("{cycle} Ra2 Kh8 Ra1")), "0.00");
    assert_eq!(eval(&text, &format!("{cycle} {cycle}")), "0.00");
}

#[test]
fn the_fifty_move_count_sets_positions_apart() {
    let text =
        explore(&format!("{ROOK_UP}1. Ra2 *\n\n{}1. Ra2 *", ROOK_UP.replace(" 0 1", " 99 1")), 0, None);
    let found = evals(&text);
    assert!(found[0].1 != "0.00" && found[1].1 == "0.00", "{text}");
}

#[test]
fn all_that_the_user_wrote_stays_in_its_order() {
    fn strip(line: &mut Line) {
        line.comments.retain(|comment| !comment.starts_with("[%eval "));
        for ply in &mut line.plies {
            ply.notes
                .retain(|note| !matches!(note, Note::Comment(comment) if comment.starts_with("[%eval ")));
            for note in &mut ply.notes {
                if let Note::Variation(variation) = note {
                    strip(variation);
                }
            }
        }
    }
    let own = "[White \"Иванов\"]\n[Mine \"x\"]\n\n{Before} 1. e4! $14 {one [%eval 9.99] [%clk 0:01:00]} ({Or} 1. d4 (1. c4 {}) d5) \
        {between} (1. e4 c5) 1... -- 2. Nf3 {[%evaluation]\ntwo lines} 1-0";
    let plain = read(own)[0].to_text(Notation::San).unwrap();
    let text = explore(&own.replace("{one ", "{one [%eval 5.55] [%ferz] "), 0, None);
    assert_eq!(evals(&text).len(), 8);
    let mut game = read(&text).remove(0);
    game.remove_tag("FerzExplore");
    strip(&mut game.main_line);
    assert_eq!(game.to_text(Notation::San).unwrap(), plain);
    assert_eq!(explore(&text, 0, None), text);
}

#[test]
fn growth_adds_as_many_moves_as_asked_both_deep_and_wide() {
    let text = explore("1. a4 *", 60, None);
    let lines = evals(&text);
    let plies = |line: &(String, String)| line.0.split(' ').count();
    assert_eq!((lines.len(), lines[0].0.as_str()), (61, "a4"));
    assert!(lines.iter().filter(|line| plies(line) == 1).count() > 2, "{text}");
    assert!(lines.iter().any(|line| plies(line) > 3), "{text}");
}

#[test]
fn a_repertoire_has_one_move_for_its_owner_and_keeps_the_owners_choice() {
    let text = explore("1. b3 *", 40, Some(Color::White));
    let lines: Vec<String> = evals(&text).into_iter().map(|(line, _)| line).collect();
    let moves_after = |start: &str| {
        lines.iter().filter(|line| line.rsplit_once(' ').is_some_and(|own| own.0 == start)).count()
    };
    assert!(lines.iter().all(|line| line.starts_with("b3")) && moves_after("b3") > 2, "{text}");
    assert!(lines.iter().filter(|line| line.split(' ').count() % 2 == 0).all(|line| moves_after(line) <= 1));
}

#[test]
fn growth_ends_when_a_mate_is_written_out_and_leaves_a_finished_game_as_it_was_played() {
    let text = explore("1. f3 e5 2. g4 {[%root]} 0-1", u64::MAX, None);
    assert_eq!(read(&text)[0].main_line.plies.len(), 3);
    assert_eq!((eval(&text, "f3 e5 g4 Qh4#").as_str(), evals(&text).len()), ("#0", 5));
}

#[test]
fn a_full_game_goes_on_in_another() {
    let full = format!("1. e4 {{[%root]}} {{{}}} *", "word ".repeat(650_000));
    let text = explore(&explore(&full, 4, None), 4, None);
    let games = read(&text);
    assert_eq!((games.len(), games[0].main_line.plies.len(), evals(&text).len()), (2, 1, 10));
    let error =
        Exploration::new(read(&format!("1. e4 {{{}}} *", "x".repeat((4 << 20) - 200)))).err().unwrap();
    assert!(error.to_string().contains("limit of 4 MiB"));
}

#[test]
fn version_1_is_read_with_no_new_search() {
    let text = "[FerzExplore \"1\"]\n\n{[%ferz d4 0.25 d30 n9 t9 6f20]} 1. e4 {my [%ferz\nc5 0.75 d30\u{a0}n9 t9 705f] words} *";
    let text = explore(text, 0, None).replace('\n', " ");
    assert!(text.contains("{[%eval 0.75] [%ferz d4 0.25 d30 n9 t9 6f20]} 1. e4"), "{text}");
    assert!(text.contains("{[%eval 0.75] [%ferz c5 0.75 d30 n9 t9 705f]} {my words}"), "{text}");
}
