//! Verdicts in endings, with no tablebases.

use crate::driver::{Ferz, search};
use crate::transcript::{Search, game_at};

fn analyse(fen: &str, limits: &str) -> Search {
    let found = Ferz::start().set("UCI_ShowWDL", true).search(&format!("position fen {fen} ; go {limits}"));
    found.assert_sound(&game_at(fen));
    found
}

#[test]
fn king_and_rook_mate_by_the_shortest_way_if_the_fifty_moves_allow_it() {
    for (count, score) in [(0, "mate 14"), (73, "mate 14"), (74, "cp 0"), (90, "cp 0")] {
        let found = analyse(&format!("8/8/8/4k3/8/8/R7/4K3 w - - {count} 100"), "nodes 100000");
        assert_eq!(found.last().score(), score, "at a count of {count}");
        assert!(found.last().number("depth") > 40);
    }
}

#[test]
fn a_certain_fifty_move_draw_is_seen_through() {
    let found = analyse("8/8/8/3k4/8/8/NB6/4K3 w - - 92 100", "depth 25 nodes 2000000");
    assert_eq!((found.last().score().as_str(), found.last().number("depth")), ("cp 0", 25));
}

#[test]
fn a_bishop_that_can_break_the_wall_mates() {
    let found = analyse("8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/4B3/8 w - - 0 1", "mate 60 nodes 20000000");
    assert!(found.last().number("mate") > 0);
}

#[test]
fn known_draws_and_dead_positions_are_certain() {
    for fen in [
        "8/8/8/4k3/8/8/R7/4K3 w - - 90 100",
        "7k/8/7P/6KP/8/8/4B3/8 w - - 0 1",
        "8/8/8/8/p7/2k5/8/1K6 b - - 0 1",
        "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4KB2 w - - 0 1",
        "8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/8/8 w - - 0 1",
    ] {
        let found = analyse(fen, "nodes 100000");
        assert_eq!(found.last().score(), "cp 0", "{fen}");
        assert_eq!(found.last().after("wdl")[..3], ["0", "1000", "0"], "{fen}");
    }
}

#[test]
fn the_search_heads_for_a_known_draw_and_for_a_wall() {
    for (fen, best) in [
        ("8/4k3/8/6KP/7P/8/4B3/8 b - - 0 1", None),
        ("4k3/8/6p1/p1p1p3/P1P1P1P1/8/8/4KB2 b - - 0 1", Some("g6g5")),
    ] {
        let found = analyse(fen, "depth 16");
        assert_eq!(found.last().score(), "cp 0", "{fen}");
        assert!(best.is_none_or(|best| best == found.best), "{fen}: {}", found.best);
    }
}

#[test]
fn the_right_bishop_still_wins() {
    assert!(analyse("7k/8/7P/6KP/8/8/3B4/8 w - - 0 1", "mate 20 nodes 2000000").last().number("mate") > 0);
}

#[test]
fn the_score_of_a_fortress_sinks_with_the_fifty_move_count() {
    let score = |count| {
        analyse(&format!("6k1/6p1/5r2/8/8/3Q4/6K1/8 w - - {count} 60"), "depth 6").last().number("cp")
    };
    assert!(score(84).abs() <= score(0).abs() / 2, "{} and {}", score(84), score(0));
}

#[test]
fn queen_against_rook_stays_won_until_the_fifty_moves_are_in_sight() {
    let score =
        |count| analyse(&format!("8/8/4r3/3k4/8/8/8/K5Q1 w - - {count} 60"), "depth 10").last().number("cp");
    assert!(score(0) > 200 && score(50) > 200, "{} and {}", score(0), score(50));
    assert_eq!(score(96), 0);
}

#[test]
fn scores_leave_out_the_bonuses_for_mating() {
    for (fen, most) in [("8/8/8/3k4/8/8/NB6/4K3 w - - 0 1", 800), ("8/8/8/3k4/8/8/RP6/4K3 b - - 0 1", 1300)] {
        let found = analyse(fen, "depth 7");
        assert!(found.infos.iter().all(|info| (400..most).contains(&info.number("cp").abs())), "{found:?}");
    }
}

#[test]
fn contempt_does_not_bend_the_chances() {
    let chances = |fen: &str, contempt: i32| {
        let options =
            format!("setoption name UCI_ShowWDL value true ; setoption name Contempt value {contempt}");
        search(&format!("{options} ; position fen {fen} ; go depth 6")).last().after("wdl")[..3].join(" ")
    };
    assert_eq!(chances("8/8/8/4k3/8/8/8/4K3 w - -", 100), "0 1000 0");
    let bound_to_draw = "r3k3/8/8/8/8/8/8/1R2K3 w - - 99 80";
    assert_eq!(chances(bound_to_draw, 100), chances(bound_to_draw, 0));
}
