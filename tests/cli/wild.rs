//! Files that other programs and scanners really write. Each stands for a kind.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use ferz::pgn::{Dialect, Reader};
use serde_json::Value;

use crate::ferz;
use crate::keeping::sample;

/// The exit status, the output on one line, and the messages.
fn run(command: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let output =
        ferz().current_dir(&folder).args(command.split(' ')).write_stdin(input.as_ref()).output().unwrap();
    let [out, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out.trim_end().replace('\n', " "), said)
}

#[track_caller]
fn converts(input: impl AsRef<[u8]>, part: &str) {
    let (status, out, said) = run("convert -", input);
    assert!(status == 0 && said.is_empty() && out.contains(part), "{out}\n{said}");
}

#[test]
fn a_game_cut_among_its_tags_is_named_and_the_next_keeps_its_players() {
    let whole = String::from_utf8(sample("cut-tag.pgn")).unwrap();
    let (first, second) = whole.split_at(whole.rfind("[Event").unwrap());
    let cuts = ("[Event \"Run 7\"]\n[W".len()..=first.len())
        .flat_map(|at| [first[..at].to_owned(), format!("{}\n", &first[..at])]);
    for cut in cuts.filter(|cut| !cut.ends_with("\n\n")) {
        let games: Vec<_> = Reader::new(format!("{cut}{second}").as_bytes()).collect();
        let [Err(problem), Ok(game)] = &games[..] else { panic!("{cut}: {games:?}") };
        assert!(problem.to_string().contains("damaged"), "{cut}: {problem}");
        assert_eq!(
            [game.tag("Event"), game.tag("White"), game.tag("Black")],
            ["Run 8", "Cedar", "Damson"].map(Some)
        );
    }
    let (status, out, said) = run("convert -", whole);
    assert!(status == 1 && !out.contains("Alder") && said.contains("line 5, game 1"), "{said}");
}

#[test]
fn a_game_is_kept_up_to_an_illegal_move() {
    let (status, out, said) = run("convert -", sample("illegal-tail.pgn"));
    assert!(out.ends_with("7. Ke4 {Ke5} 1/2-1/2"), "{out}");
    assert!(status == 1 && said.starts_with("warning") && said.contains("move 7 (Black), 'Ke5'"), "{said}");
    let (status, out, _) = run("convert -", "1. e4 e5 2. Ke3 Nc6 (2... a6) 3. d4 0-1\n\n1. d4 *");
    assert!(
        status == 1 && out.contains("1. e4 e5 {2. Ke3 Nc6 (2... a6) 3. d4} 0-1") && out.ends_with("1. d4 *"),
        "{out}"
    );
    for skipped in ["1. e5 *", "1. e4 (1. e5) *", "1. e4 Bb8-c6 *"] {
        let (status, out, _) = run("convert -", skipped);
        assert_eq!((status, &*out), (1, ""), "{skipped}");
    }
}

#[test]
fn a_bracket_that_can_only_go_on_from_the_last_move_does() {
    converts(sample("continuation.pgn"), "6. Bxf7+ (6. Bxf7+ Ke7 7. Nd5#) 1-0");
    converts("1. e4 e5 ({Now} Nf3 Nc6) *", "1. e4 e5 (1... e5 {Now} 2. Nf3 Nc6) *");
    // Either side could castle, so the number decides.
    let both = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. d3";
    converts(format!("{both} (4... O-O) *"), "4. d3 (4. d3 O-O) *");
    converts(format!("{both} (4. O-O) *"), "4. d3 (4. O-O) *");
    assert_eq!(run("convert -", "1. e4 e5 2. Nf3 (2. Nc6) *").0, 1);
}

#[test]
fn the_usual_symbols_are_their_nags() {
    converts(sample("symbols.pgn"), "4. h4 $146 h5 5. Bd3 $36 Bxd3");
    converts(
        "1. e4N e5↑ 2. Nf3!N ⇆ (⌓2. d4 =/∞) Nc6 → $36 *",
        "1. e4 $146 e5 $37 2. Nf3 $1 $146 $132 (2. d4 $142 $44) 2... Nc6 $41 $36",
    );
    assert_eq!(run("convert -", "1. e4 e5 2. N f3 *").0, 1);
}

#[test]
fn careless_tags_are_read_as_meant() {
    converts(
        sample("unquoted-tag.pgn"),
        "[Round \"3\"] [White \"?\"] [Black \"?\"] [Result \"*\"] [WhiteElo \"1710\"]",
    );
    converts(sample("fen-semicolon.pgn"), "KQkq - 0 2\"] [SetUp \"1\"]  2. c3 *");
    converts("[White Tal, Mikhail] [Black \"Keres\"] 1. e4 *", "[White \"Tal, Mikhail\"] [Black \"Keres\"]");
}

#[test]
fn the_wild_games_of_fics_are_chess960_or_chess() {
    assert_eq!(
        run("convert - --to uci", sample("wild-variant.pgn")),
        (0, "f1g1 b7b6 b2b3".into(), String::new())
    );
    let upside_down = "[Variant \"wild/5\"] [FEN \"RNBKQBNR/PPPPPPPP/8/8/8/8/pppppppp/rnbkqbnr w - - 0 1\"]";
    converts(format!("{upside_down} 1. Na6 *"), "1. Na6 *");
    assert_eq!(run("convert -", "[Variant \"suicide\"] 1. e3 *").0, 1);
}

fn report(flags: &str, games: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&run(&format!("report - --json --depth 1 --cache cache{flags}"), games).1).unwrap()
}

#[test]
fn a_name_is_the_same_however_its_accents_are_composed() {
    for flags in ["", " --player Müller", " --player Mu\u{308}ller"] {
        assert_eq!(report(flags, sample("nfd-name.pgn"))["games"], 2, "{flags}");
    }
}

#[test]
fn nobody_is_in_time_trouble_in_a_correspondence_game() {
    let daily = String::from_utf8(sample("daily-clock.pgn")).unwrap();
    let trouble = |game: &str| report(" --player juniper", game)["time_trouble"].clone();
    let unclocked = trouble("[Black \"juniper\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
    assert_eq!(trouble(&daily), unclocked);
    assert_ne!(trouble(&daily.replace("1/259200", "7200")), unclocked);
}

/// Each game's players, place, date, result and number of plies.
fn book(text: &str) -> Vec<String> {
    let games = Reader::new(text.as_bytes()).dialect(Dialect::Book).map(Result::unwrap);
    let summary = |game: ferz::pgn::Record| {
        let tags = ["White", "Black", "Site", "Date"].map(|name| game.tag(name).unwrap_or("?"));
        format!("{}|{}|{}", tags.join("|"), game.result(), game.main_line.plies.len())
    };
    games.map(summary).collect()
}

#[test]
fn each_game_of_a_book_has_its_own_heading_and_result() {
    let text = String::from_utf8(sample("book-two-games.txt")).unwrap();
    let games = [
        "?|?|?|?|0-1|4",
        "Иван ПЕТРОВ|Олег СИДОРОВ|Тверь|2001.??.??|1-0|11",
        "Анна ОРЛОВА|Вера СОКОЛОВА|Омск|1999.??.??|0-1|8",
    ];
    assert_eq!(book(&text), games);
    let (status, out, _) = run("convert - --from book", &text);
    assert!(status == 0 && out.matches("ПЕТРОВ").count() == 1 && out.contains("Мат неизбежен."), "{out}");

    for (text, game) in [
        (
            "M. Tal - J. van der Berg, Wijk aan Zee 1968\n1. e4 e5\nAnd Black resigned.",
            "M. Tal|J. van der Berg|Wijk aan Zee|1968.??.??|1-0|2",
        ),
        (
            "Ann Lee—Bo Chu\nSt. Louis, 2020\n\nA blitz game.\n\n1. e4 e5\nHe resigned.",
            "Ann Lee|Bo Chu|St. Louis|2020.??.??|0-1|2",
        ),
        (
            "Re\u{301}ti – Capablanca\n1. Nf3 d5\nИ че\u{308}рным пришлось сдаться.",
            "Re\u{301}ti|Capablanca|?|?|1-0|2",
        ),
        ("Attack - and defence\n\n1. e4 e5\nWhite did not resign.", "?|?|?|?|*|2"),
    ] {
        assert_eq!(book(text), [game]);
    }
}

#[test]
fn a_short_move_with_a_wrong_figurine_is_read_where_only_one_piece_lets_the_game_go_on() {
    let text = "Коротко это пишут так. 1. e4 e5 2. ♖h5\n ♜c6 3. ♙c4 ♞f6 4. ♗:f7x.";
    let (status, out, said) = run("convert - --from book --to uci", text);
    assert_eq!((status, &*out), (0, "e2e4 e7e5 d1h5 b8c6 f1c4 g8f6 h5f7"));
    assert_eq!(said.matches("read by its squares").count(), 4, "{said}");
    assert_eq!(
        run("convert - --from book --to uci", "1. e4 e5 2. ♗f3 ♘c6 3. ♘:e5").1,
        "e2e4 e7e5 g1f3 b8c6 f3e5"
    );
    assert_eq!(run("convert - --from book --to uci", "1. ♙e4 ♟e5 2. ♙c4 ♞c6").1, "e2e4 e7e5 c2c4 b8c6");
}

#[test]
fn pages_of_prose_are_no_error_and_get_one_warning() {
    let pages = "Ничья\n\n1. По согласию.\n\n2. При пате. После 12. Кf3 игра идёт.\n\n".repeat(30_000);
    let (status, out, said) = run("convert - --from book --to uci", &pages);
    assert_eq!((status, &*out, said.lines().count()), (0, "", 1), "{said}");
    let (status, out, said) = run("convert - --from book --to uci", pages + "1. e4 e5");
    assert_eq!((status, &*out, said.lines().count()), (0, "e2e4 e7e5", 1), "{said}");
}

#[test]
fn escape_lines_stay_with_their_game() {
    converts("%one\n1. e4\n%two\ne5 *\n\n%three\n[Event \"b\"]\n1. d4 *", "%one %two [Event \"?\"]");
    converts("1. e4 *\n\n%three\n[Event \"b\"]\n1. d4 *", "1. e4 *  %three [Event \"b\"]");
}

#[test]
fn utf_16_with_no_mark_is_refused_with_the_flag_that_reads_it() {
    let bytes: Vec<u8> = "1. e4 e5 2. Nf3 *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (status, _, said) = run("convert -", &bytes);
    assert!(status == 1 && said.contains("UTF-16") && said.contains("--encoding"), "{said}");
    assert_eq!(run("convert - --to uci --encoding utf-16le", &bytes).1, "e2e4 e7e5 g1f3");
}

#[test]
fn the_librarys_errors_name_no_flags() {
    let texts = [
        &b"1. e4 Then e5"[..],
        b"1. e4; e5",
        b"1. Pf3",
        b"1. e4 {\xe8}",
        b"[FEN \"4k3/8/8/8/8/8/8/R2K3R w KQ -\"] *",
    ];
    for text in texts {
        let mut reader = Reader::new(text);
        let problem = reader.next().unwrap().err().or_else(|| reader.warnings().first().cloned()).unwrap();
        assert!(!problem.to_string().contains("--") && run("convert -", text).2.contains(" --"), "{problem}");
    }
}

#[test]
fn epd_keeps_the_operations_and_the_counters() {
    let problem = "6k1/8/6K1/8/8/8/8/R7 w - - hmvc 3; fmvn 40; bm Ra8#; id \"mate; one\";";
    assert_eq!(run("convert - --to epd", problem).1, problem);
    let (_, line, _) = run("convert - --to epd", "1. e4 e5 2. Nf3 *");
    assert_eq!(line, "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - hmvc 1; fmvn 2;");
    assert_eq!(run("convert - --to fen", line).1, run("convert - --to fen", "1. e4 e5 2. Nf3 *").1);
}

#[test]
fn status_answers_each_line_as_it_comes() {
    let positions = ["7k/5Q2/6K1/8/8/8/8/8 b - -", "R5k1/8/6K1/8/8/8/8/8 b - -"];
    for (flags, lines, answers) in [
        ("status -", positions, ["stalemate", "checkmate"]),
        ("status - --json", ["1. e4 *", "1. f3 e5 2. g4 Фh4#"], ["ongoing", "checkmate"]),
        ("status - --json --from uci", ["e2e4", "f2f3 e7e5 g2g4 d8h4"], ["ongoing", "checkmate"]),
    ] {
        let mut child = crate::program::ferz();
        let mut child =
            child.args(flags.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let ((said, heard), out) = (mpsc::channel(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::spawn(move || out.lines().try_for_each(|line| said.send(line.unwrap())));
        for (line, answer) in lines.into_iter().zip(answers) {
            child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
            assert!(heard.recv_timeout(Duration::from_secs(60)).unwrap().contains(answer), "{line}");
        }
        drop(child.stdin.take());
        assert!(child.wait().unwrap().success());
    }
}
