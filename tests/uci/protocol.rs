//! The conversation: what is answered, when, and in which order.

use std::io::{Read, Write};

use ferz::Game;

use crate::driver::{Ferz, command, search};

const MATE_IN_ONE: &str = "position fen 6k1/8/6K1/8/8/8/8/R7 w - - 0 1";

#[test]
fn unknown_words_and_odd_spacing_are_skipped() {
    let mut ferz = Ferz::start();
    assert!(ferz.send("xboard ; uci").until("uciok").iter().any(|line| line.starts_with("id name Ferz")));
    assert_eq!(ferz.ask("joho debug on"), "");
    ferz.send("\u{feff}isready\r").until("readyok");
    let found = ferz.search("joho\tposition \t startpos  moves  e2e4\tf7f6 d2d4 g7g5 \r ; \tgo\tdepth  2\r");
    assert_eq!(found.best, "d1h5");
}

#[test]
fn go_needs_nothing_before_it() {
    search("uci ; go movetime 100").assert_sound(&Game::default());
}

#[test]
fn latin_1_bytes_are_understood() {
    let mut ferz = Ferz::start();
    assert!(ferz.send_bytes(b"setoption name Caf\xe9 value 1\n").ask("").contains("'Café'"));
    assert_eq!(ferz.send_bytes(b"\xe9\xff ").search(&format!("{MATE_IN_ONE} ; go depth 1")).best, "a1a8");
}

#[test]
fn closing_the_input_ends_an_endless_search_but_not_a_limited_one() {
    for go in ["go infinite", "go", "go ponder wtime 1000 btime 1000"] {
        let mut ferz = Ferz::start();
        ferz.send(go).until("info depth");
        assert!(ferz.hang_up().1.success());
    }
    let mut ferz = Ferz::start();
    ferz.send("go depth 10");
    let (lines, status) = ferz.hang_up();
    assert!(status.success() && lines[lines.len() - 2].starts_with("info depth 10 "), "{lines:#?}");
    assert!(lines[lines.len() - 1].starts_with("bestmove"));
}

#[test]
fn closing_the_output_ends_the_engine_quietly() {
    let mut child = command().stderr(std::process::Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"go infinite\n").unwrap();
    let mut complaints = String::new();
    child.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
    assert!(child.wait().unwrap().success() && complaints.is_empty(), "{complaints}");
}

#[test]
fn isready_is_answered_while_the_search_goes_on() {
    let mut ferz = Ferz::start();
    assert!(!ferz.ask("go infinite").contains("bestmove"));
    ferz.assert_no_move_yet();
    assert_ne!(ferz.search("stop").best, "0000");
}

#[test]
fn a_finished_ponder_or_infinite_search_waits_for_its_cue() {
    let ponder = "go ponder wtime 1000 btime 1000";
    for (go, cue) in [(ponder, "stop"), (ponder, "ponderhit"), ("go infinite", "stop")] {
        let mut ferz = Ferz::start();
        ferz.send(MATE_IN_ONE).send(go).until("info depth");
        ferz.assert_no_move_yet();
        #[cfg(target_os = "linux")]
        assert!((0..6000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            ferz.is_asleep()
        }));
        assert_eq!(ferz.search(cue).best, "a1a8");
    }
}

#[test]
fn a_ponder_hit_puts_the_search_on_the_clock() {
    let mut ferz = Ferz::start();
    ferz.send("go ponder wtime 100 btime 100").assert_no_move_yet();
    ferz.search("ponderhit").assert_sound(&Game::default());
}

#[test]
fn pondering_in_checkmate_waits_too() {
    for cue in ["stop", "ponderhit"] {
        let mut ferz = Ferz::start();
        ferz.send("position startpos moves f2f3 e7e5 g2g4 d8h4 ; go ponder").assert_no_move_yet();
        assert_eq!(ferz.search(cue).best, "0000");
    }
}

#[test]
fn each_go_gets_one_move_in_order() {
    let mut ferz = Ferz::start();
    ferz.send("go ponder wtime 1000 btime 1000 ; stop ; position startpos moves e2e4 ; go depth 1");
    let (lines, _) = ferz.hang_up();
    let moves: Vec<&str> = lines.iter().filter_map(|line| line.strip_prefix("bestmove ")).collect();
    let from_rank = |mv: &str| mv.as_bytes()[1];
    assert!(moves.len() == 2 && from_rank(moves[0]) <= b'2' && from_rank(moves[1]) >= b'7', "{moves:?}");
}

#[test]
fn stop_and_ponderhit_do_nothing_while_idle() {
    let mut ferz = Ferz::start();
    assert_eq!(ferz.ask("stop ; ponderhit"), "");
    assert_eq!(ferz.search("go depth 5").last().number("depth"), 5);
}

#[test]
fn commands_during_a_search_apply_after_it() {
    let mut ferz = Ferz::start();
    let during = format!("go infinite ; setoption name MultiPV value 2 ; ucinewgame ; {MATE_IN_ONE}");
    let first = ferz.search(&format!("{during} ; stop"));
    first.assert_sound(&Game::default());
    assert_eq!(first.final_lines().len(), 1);
    let second = ferz.search("go depth 3");
    assert_eq!((second.best.as_str(), second.final_lines().len()), ("a1a8", 2));

    ferz.send(&format!("position startpos ; {during} ; quit"));
    assert!(ferz.finish().1.success());
}

#[test]
fn a_line_past_the_limit_is_refused_and_not_kept() {
    let mut ferz = Ferz::start();
    ferz.send_bytes(b"position startpos");
    for _ in 0..200 {
        ferz.send_bytes(&[b' '; 1 << 20]);
    }
    let found = ferz.search(" ; go depth 1");
    assert!(found.best == "0000" && found.remarks.contains("longer than 1048576 bytes"), "{found:?}");
    #[cfg(target_os = "linux")]
    assert!(ferz.memory("VmHWM") < 100_000);
}

#[test]
fn the_commands_for_people_answer() {
    let mut ferz = Ferz::start();
    assert!(ferz.ask("go perft 3").ends_with("\nNodes searched: 8902"));
    assert!(ferz.ask("help").contains("go movetime"));
    assert!(ferz.ask("fly").contains("unknown command 'fly'"));
    let fen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1";
    assert!(ferz.ask(&format!("position fen {fen} ; d")).contains(fen));
    assert!(ferz.ask("eval").starts_with("Evaluation: +"));
}

#[test]
fn stop_ends_a_perft_but_quit_waits_for_it() {
    let mut ferz = Ferz::start();
    assert_eq!(ferz.ask("go perft 20 ; stop"), "info string go perft: stopped");
    ferz.send("go perft 6 ; quit");
    assert_eq!(ferz.finish().0.last().unwrap(), "Nodes searched: 119060324");
}
