//! The `info` lines: their moves, scores and bounds.

use ferz::{Game, State};

use crate::driver::{Ferz, search};
use crate::transcript::{game_at, play_out, position_command};

#[test]
fn a_line_has_every_field() {
    let found = search("go depth 6");
    for field in ["depth", "seldepth", "multipv", "cp", "nodes", "nps", "hashfull", "tbhits", "time", "pv"] {
        assert!(found.last().has(field), "{field}");
    }
}

#[test]
fn multipv_gives_each_move_a_sorted_line_at_full_depth() {
    let found =
        Ferz::start().set("MultiPV", 10).search("position fen 7k/7p/8/8/8/8/P7/K7 w - - 0 1 ; go depth 8");
    let lines = found.final_lines();
    let mut moves: Vec<&str> = lines.iter().map(|line| line.pv()[0].as_str()).collect();
    moves.sort_unstable();
    assert_eq!(moves, ["a1b1", "a1b2", "a2a3", "a2a4"]);
    assert!(lines.iter().all(|line| line.number("depth") == 8 && line.is_exact()));
    assert!(lines.is_sorted_by_key(|line| -line.number("cp")), "{lines:?}");
}

#[test]
fn lines_stay_sound_through_whole_games_with_a_tiny_table_and_several_threads() {
    let mut ferz = Ferz::start();
    ferz.set("Hash", 1).set("Threads", 3);
    for (fen, lines) in [
        ("r1bq1rk1/pp3ppp/8/8/3P4/2NB1N2/PP3PPP/R2Q1RK1 w - - 0 1", 1),
        ("8/8/3k4/8/8/8/8/R3K2R w - - 0 1", 3),
        ("8/4k3/4b3/p7/P7/4B3/4K3/8 w - - 80 90", 1),
    ] {
        ferz.set("MultiPV", lines);
        play_out(game_at(fen), |game| {
            let found = ferz.search(&format!("{} ; go nodes 6000", position_command(game)));
            found.assert_sound(game);
            found.best
        });
    }
}

#[test]
fn a_search_that_is_cut_off_marks_only_a_new_move_as_inexact() {
    let mut ferz = Ferz::start();
    ferz.set("Hash", 1);
    let (mut random, mut inexact) = (fastrand::Rng::with_seed(1), 0);
    // A bound lasts only from a surprise until its second search ends. Random moves leave many surprises.
    for _ in 0..120 {
        let mut game = Game::default();
        while game.moves().len() < 30 && game.state() == State::Ongoing {
            game.play(random.choice(game.position().legal_moves().collect::<Vec<_>>()).unwrap()).unwrap();
        }
        if game.state() != State::Ongoing {
            continue;
        }
        let mut cut_at =
            |nodes: i64| ferz.search(&format!("ucinewgame ; {} ; go nodes {nodes}", position_command(&game)));
        for depths in cut_at(3000).infos.windows(2).filter(|depths| depths[0].pv()[0] != depths[1].pv()[0]) {
            let (start, end) = (depths[0].number("nodes"), depths[1].number("nodes"));
            for found in (1..8).map(|eighths| cut_at(start + (end - start) * eighths / 8)) {
                found.assert_sound(&game);
                if !found.last().is_exact() {
                    let finished = &found.infos[found.infos.len() - 2];
                    assert!(finished.is_exact() && finished.pv()[0] != found.best, "{found:?}");
                    inexact += 1;
                }
            }
        }
    }
    assert!(inexact > 0, "no search was cut off while it changed its mind");
}

#[test]
fn a_long_search_names_the_current_move() {
    let lines = Ferz::start().send("setoption name MultiPV value 2 ; go infinite").until(" currmove ");
    assert!(lines.last().unwrap().contains(" currmovenumber "));
}

#[test]
fn wdl_is_shown_on_request_and_follows_the_score() {
    let chances = |fen: &str| -> Vec<u32> {
        let found =
            Ferz::start().set("UCI_ShowWDL", true).search(&format!("position fen {fen} ; go depth 6"));
        found.last().after("wdl")[..3].iter().map(|share| share.parse().unwrap()).collect()
    };
    assert!(!search("go depth 1").last().has("wdl"));
    assert_eq!(chances("6k1/8/6K1/8/8/8/8/R7 w - - 0 1"), [1000, 0, 0]);
    assert_eq!(chances("7k/p4Q2/6K1/8/8/8/8/8 b - - 0 1"), [0, 0, 1000]);
    let level = chances(&Game::default().position().fen());
    assert!(level.iter().sum::<u32>() == 1000 && level[0] > level[2] && level[1] > 400, "{level:?}");
}

#[test]
fn a_queen_or_a_rook_mates_a_bare_king_with_few_nodes() {
    let mut ferz = Ferz::start();
    for fen in
        ["8/8/8/4k3/8/8/8/1Q2K3 w - - 0 1", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "7r/8/8/8/3K4/8/8/k7 w - - 0 1"]
    {
        let game = play_out(game_at(fen), |game| {
            ferz.search(&format!("{} ; go nodes 10000", position_command(game))).best
        });
        assert_eq!(game.state(), State::Checkmate, "{fen}");
    }
}

#[test]
fn no_piece_is_left_for_a_bare_king_to_catch() {
    let mut ferz = Ferz::start();
    let cases = [
        ("5B2/3k4/8/3N4/8/8/8/6K1 w - - 0 1", "d5e7 d7e8"),
        ("8/8/B7/1Nk5/6K1/8/8/8 w - - 0 1", "g4f3 c5b6"),
    ];
    for (fen, trap) in cases {
        for nodes in [3000, 10_000, 50_000] {
            let best = ferz.search(&format!("ucinewgame ; position fen {fen} ; go nodes {nodes}")).best;
            assert!(!trap.starts_with(&best), "{fen} at {nodes} nodes");
        }
    }
}

/// A debug build checks every window, score and line of these searches as it goes.
#[test]
fn searches_of_random_games_keep_their_invariants() {
    let mut random = fastrand::Rng::with_seed(18);
    let mut ferz = Ferz::start();
    for round in 0..40 {
        let mut game = Game::default();
        for _ in 0..random.usize(..250) {
            let (mut next, moves) = (game.clone(), game.position().legal_moves().collect::<Vec<_>>());
            next.play(moves[random.usize(..moves.len())]).unwrap();
            if next.state() != State::Ongoing {
                break;
            }
            game = next;
        }
        let mate = if round % 4 == 0 { "mate 3" } else { "" };
        ferz.set("MultiPV", 1 + round % 3);
        ferz.search(&format!("{} ; go nodes 8000 {mate}", position_command(&game))).assert_sound(&game);
    }
}
