//! Files as people really have them. Each is read rightly, or the guess is announced with its flag.

use crate::ferz;

struct Run {
    status: i32,
    out: String,
    warnings: String,
}

fn run(command: &str, input: impl AsRef<[u8]>) -> Run {
    let output = ferz().args(command.split(' ')).write_stdin(input.as_ref()).output().unwrap();
    let [out, warnings] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, warnings }
}

/// The output of a run that has nothing to warn of.
#[track_caller]
fn clean(command: &str, input: impl AsRef<[u8]>) -> String {
    let run = run(command, input);
    assert_eq!((run.status, &*run.warnings), (0, ""), "{command}");
    run.out
}

/// The output of a run that has one warning, which holds each of `parts`.
#[track_caller]
fn warned(command: &str, input: impl AsRef<[u8]>, parts: &[&str]) -> String {
    let run = run(command, input);
    assert_eq!((run.status, run.warnings.lines().count()), (0, 1), "{}", run.warnings);
    assert!(parts.iter().all(|part| run.warnings.contains(part)), "{}", run.warnings);
    run.out
}

const UCI: &str = "convert - --to uci";

#[test]
fn a_forfeit_is_no_move() {
    for (sign, result) in [("0-0", "*"), ("+/-", "1-0"), ("-/+", "0-1"), ("-/-", "*"), ("+:-", "1-0")] {
        let tag = format!("[Result \"{sign}\"]");
        let file = format!("{tag}\n\n{sign}\n\n{tag}\n\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 {sign}\n");
        let written = format!("{tag}\n\n{result}\n\n{tag}\n\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 {result}\n\n");
        assert_eq!(clean("convert - --to figurine", &file).replace('♘', "N").replace('♗', "B"), written);
        assert_eq!(clean(UCI, written), "\ne2e4 e7e5 g1f3 g8f6 f1c4 f8c5\n");
    }
    for ending in ["0-0", "[Result \"0-0\"] O-O 0-0", "[Result \"0-0\"] 0-0 0-0", "[Result \"1-0\"] 0-0 1-0"]
    {
        assert_eq!(clean(UCI, format!("[FEN \"4k3/8/8/8/8/8/8/4K2R w K -\"] {ending}")), "e1g1\n");
    }
}

#[test]
fn of_two_legal_languages_the_one_taken_is_named() {
    let french = "1. e4 e6 2. d4 d5 3. Cd2 c5 *";
    let moves = warned(UCI, french, &["read as French", "could be Russian", "--from"]);
    assert_eq!(moves, "e2e4 e7e6 d2d4 d7d5 b1d2 c7c5\n");
    assert_eq!(clean("convert - --to uci --from french", french), moves);
    assert_eq!(clean("convert - --to uci --from russian", french), moves.replace("b1d2", "c1d2"));
    assert_eq!(warned("convert - --to uci --from book", french, &["read as French"]), moves);
    assert_eq!(clean("convert - --to uci --from book,russian", french), moves.replace("b1d2", "c1d2"));
    assert_eq!(run("convert - --from french,russian", french).status, 2);

    assert_eq!(warned(UCI, "1. Pf3 d5", &["read as Dutch", "could be English"]), "g1f3 d7d5\n");
    assert!(warned(UCI, "1. e4 e5 2. Re2", &["read as French", "--from english"]).ends_with("e1e2\n"));
    assert!(clean(UCI, "1. e4 e5 2. Ke2").ends_with("e1e2\n"));
    // Earlier games are something to go by.
    warned(UCI, "1. Кf3 *\n1. e4 e5 2. Ke2 *", &["game 2", "read as English", "could be Russian"]);
    assert!(warned(UCI, format!("1. Кf3 *\n{french}"), &["read as Russian"]).contains("c1d2"));
}

#[test]
fn each_language_is_found_and_written() {
    let english = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Qe7 4. Ke2 d6 5. Re1 *";
    let moves = clean(UCI, english);
    let rows = [
        ("german", "KDTLS"),
        ("french", "RDTFC"),
        ("spanish", "RDTAC"),
        ("italian", "RDTAC"),
        ("portuguese", "RDTBC"),
        ("dutch", "KDTLP"),
        ("polish", "KHWGS"),
    ];
    for (name, letters) in rows {
        let translate = |sign: char| "KQRBN".find(sign).map_or(sign, |at| letters.as_bytes()[at].into());
        let text: String = english.chars().map(translate).collect();
        assert_eq!(clean(&format!("convert - --to {name}"), english).trim_end(), text);
        let long = clean(&format!("convert - --to {name}-long"), english);
        for written in [&text, &long] {
            assert_eq!(clean(UCI, written), moves, "{written}");
            assert_eq!(clean(&format!("{UCI} --from {name}"), written), moves, "{written}");
        }
        let problem = format!("6k1/8/6K1/8/8/8/8/R7 w - - bm {}a8;", translate('R'));
        let analysis = clean(&format!("analyse - --depth 2 --notation {name}"), problem);
        assert!(analysis.contains(&format!("Best move: {}a8#", translate('R'))), "{analysis}");
        assert!(analysis.ends_with("solved 1 of 1\n"), "{analysis}");
        let typed = text.replace(" *", "").replace(' ', ",");
        let analysis = clean(&format!("analyse --depth 1 --moves {typed}"), "");
        assert!(analysis.contains(clean("convert - --to fen", english).trim_end()), "{analysis}");
        let lines = text.split(' ').filter(|word| !word.ends_with(['.', '*'])).collect::<Vec<_>>().join("\n");
        // By itself, the first Dutch `Pf3` could be a pawn's move.
        let flag = if name == "dutch" { " --from dutch" } else { "" };
        assert!(
            clean(&format!("play --two-players --lang en{flag}"), lines).contains("plays 5. Re1"),
            "{name}"
        );
    }
    assert_eq!(
        clean(UCI, "1. d4 Sf6 2. c4 e6 3. Sc3 Lb4 4. Dc2 O-O 5. Tb1 *"),
        "d2d4 g8f6 c2c4 e7e6 b1c3 f8b4 d1c2 e8g8 a1b1\n"
    );
}

#[test]
fn a_typed_letter_with_two_meanings_is_not_guessed_in_silence() {
    let screen = clean("play --two-players --lang en", "d4\nd5\nCd2");
    assert!(screen.contains("--from says which") && !screen.contains("plays 2."), "{screen}");
    assert!(clean("play --two-players --lang en --from french", "d4\nd5\nCd2").contains("2. Nd2"));
    assert!(clean("play --two-players --lang ru", "d4\nd5\nCd2").contains("2. Сd2"));
    assert!(!clean("play --two-players --lang en", "e4\ne5\nRe2").contains("plays 2."));
    warned("analyse --depth 1 --moves d4,d5,Cd2", "", &["read as French"]);
    clean("analyse --depth 1 --moves d4,d5,Cd2 --from russian", "");
}

#[test]
fn small_piece_letters_are_read_where_no_pawn_could_be_meant() {
    let spanish = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 e1g1\n";
    assert_eq!(clean(UCI, "1. e4 e5 2. nf3 nc6 3. bb5 a6 4. o-o *"), spanish);
    assert_eq!(clean(UCI, "1. e4 e5 2. кf3 кc6 3. сb5 a6 4. 0-0 *"), spanish);
    assert!(clean(UCI, "1. e4 e5 2. nf3 nc6 3. bb5 a6 4. bxc6").ends_with("b5c6\n"));
    let both = "1. b3 c5 2. e3 c4 3. Nf3 a6 4. bxc4";
    assert!(clean(UCI, both).ends_with("b3c4\n"));
    assert!(warned(UCI, both.to_lowercase(), &["'bxc4'", "a capital letter decides"]).ends_with("b3c4\n"));
}

#[test]
fn a_null_move_in_check_costs_only_its_variation() {
    let written = clean("convert -", "1. e4 e5 2. Bc4 Nc6 (2... <> 3. Qh5) 3. Nf3 *");
    assert!(written.contains("(2... -- 3. Qh5) 3. Nf3"), "{written}");
    let text = "1. e4 f6 2. d4 (2. Nc3 (2. Qh5+ <> 3. Qxe8 (3. d4)) 2... a6) 2... e6 *";
    let written = warned("convert -", text, &["'<>'", "kept as a comment"]);
    assert!(written.contains("2. d4 (2. Nc3 {2. Qh5+ <> 3. Qxe8 (3. d4)} 2... a6) 2... e6 *"), "{written}");
}

#[test]
fn a_semicolon_that_swallows_the_next_move_is_pointed_out() {
    let text = "1. e4 e5; 2. Qh5 Nc6; 3. Bc4 Nf6; 4. Qxf7# 1-0\n";
    assert_eq!(warned(UCI, text, &["`;` starts a comment", "--from book"]), "e2e4 e7e5\n");
    assert_eq!(clean("convert - --to uci --from book", text), "e2e4 e7e5 d1h5 b8c6 f1c4 g8f6 h5f7\n");
    warned(UCI, "1. e4; e5; 2. Nf3", &["`;` starts a comment"]);
    clean(UCI, "1. e4 e5 ; better than 1... h5 or Nc6\n2. Nf3");
}

#[test]
fn the_moves_after_a_fen_are_played() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    for moves in [
        "0 1 moves f2f3 e7e5 g2g4 d8h4",
        "moves f3 e5 g4 Dh4",
        "f2f3 e7e5 g2g4 d8h4",
        "0 1 1. f3 e5 2. g4 Qh4#",
    ] {
        assert!(clean("status -", format!("{start} {moves}")).contains("checkmate"), "{moves}");
    }
    assert!(clean("convert -", format!("{start} moves f3 e5 g4 Qh4")).ends_with("Qh4# 0-1\n\n"));
    assert!(run("status -", format!("{start} moves e2e5")).warnings.contains("move 1 (White), 'e2e5'"));
    for operations in ["c4 \"e5\";", "d1 20; d2 400;", ";D1 20 ;D2 400"] {
        assert_eq!(clean(UCI, format!("{start} {operations}")), "\n");
    }
}

#[test]
fn a_loosely_written_problem_is_set() {
    let mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let problems = [
        format!("{mate} ; bm Ra8 + ; id one"),
        "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1 ; bm exd5\0\r\n".to_owned(),
        "7k/8/5K2/8/8/8/8/R7 w - - 0 1 bm Kg6 Kf7 dm 2".to_owned(),
        format!("{mate} - bm Ra8;"),
        format!("{mate} 0 1 id \"one\"; - bm Ra8 - ; -"),
        format!("{mate} id \"one; two\" bm Ra8"),
        format!("{mate} id I am here; bm Ra8;"),
    ];
    for problem in problems {
        assert!(clean("analyse - --depth 6", &problem).ends_with("solved 1 of 1\n"), "{problem}");
    }
    assert!(
        clean("analyse - --depth 6", "7k/8/5K2/8/8/8/8/R7 w - - bm Kg6 Kf7 dm 1")
            .ends_with("solved 0 of 1\n")
    );
}

#[test]
fn the_squares_of_a_books_long_move_outrank_its_figurine() {
    let page = "Учебная партия\n\n1. e2-e4 e7-e5 2. ♗g1-f3 ♖b8-c6 3. ♙f1-c4 ♙f8-\nc5 4. c2-c3 ♗g8-f6 Черные нападают на пеш-\n\
                ку. Хуже 4...♗e7.\n\n5. d2-d4 e5:d4 6. c3:d4 ♙c5-b4+ 7. ♘b1-c3 ♗f6:e4 8. ♚d1-e2\n";
    let moves = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d4 e5d4 c3d4 c5b4 b1c3 f6e4 d1e2\n";
    for page in [page.to_owned(), page.replace('♗', "♗ ").replace('♖', "♖\n")] {
        let book = run("convert - --to uci --from book", page);
        assert_eq!((book.status, &*book.out), (0, moves));
        assert_eq!(
            [book.warnings.matches("read by its squares").count(), book.warnings.lines().count()],
            [8; 2]
        );
    }
    assert!(run(UCI, "1. ♗g1-f3").warnings.contains("the piece on g1 is a knight, not a bishop"));
    assert_eq!(
        warned("convert - --to uci --from book", "1. e4 e5 2. ♗f3", &["kept as a comment"]),
        "e2e4 e7e5\n"
    );
    let unproven = run("convert - --to uci --from book", "1. ♘e2-e4 e5 2. ♗e2");
    assert!(unproven.warnings.contains("'♗e2': read by its figurine"), "{}", unproven.warnings);
}

#[test]
fn what_is_typed_loosely_is_read_as_its_writer_meant() {
    let texts =
        ["1. Pe4 Pe5", "0. e4 e5", "0.e4 0...e5", "1. e4 e5*", "1. e4 e51-0", "[White\n\"Tal\"]\n1. e4 e5"];
    for text in texts {
        assert_eq!(clean(UCI, text), "e2e4 e7e5\n", "{text}");
    }
    assert_eq!(clean(UCI, "0. e4 e5\n1. Nf3 *\n1. d4*\n1. c4"), "e2e4 e7e5 g1f3\nd2d4\nc2c4\n");
    let broken = clean("convert - --to long", "[Event \"The long\n  name\"\n]\n[Site \"Riga\"]\n1. e4");
    assert!(broken.starts_with("[Event \"The long name\"]\n[Site \"Riga\"]\n"), "{broken}");
    assert_eq!(run(UCI, "[White \"Tal\n[Black \"Keres\"]\n1. e4").status, 1);
    for (tag, marker) in [("1-0", "0-1"), ("1-0", "*"), ("*", "1-0"), ("0-0", "1-0"), ("White won", "0-1")] {
        warned(UCI, format!("[Result \"{tag}\"]\n1. e4 {marker}"), &[&format!("the Result tag says {tag}")]);
    }
}

#[test]
fn a_stale_castling_right_does_not_silently_become_chess960() {
    let stale = "4k3/8/8/8/8/8/8/R2K3R w KQ - 0 1";
    for text in [stale.to_owned(), format!("[FEN \"{stale}\"] *")] {
        warned("convert -", &text, &["read as Chess960", "--variant standard"]);
        assert!(clean("convert - --variant chess960", &text).contains("Chess960"));
        let standard = run("convert - --variant standard", &text);
        assert!(standard.out.contains("R2K3R w - -") && !standard.out.contains("Chess960"));
        assert_eq!(standard.warnings.matches("dropped the impossible castling right").count(), 2);
    }
    assert!(
        run("convert - --to fen", format!("[Variant \"Standard\"] [FEN \"{stale}\"] *"))
            .out
            .contains(" w - -")
    );
    clean("convert -", format!("[Variant \"Chess960\"] [FEN \"{stale}\"] *"));
    clean("convert -", stale.replace("KQ", "HA"));
    clean("convert -", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1");
}

#[test]
fn chess960_is_tagged_as_cute_chess_spells_it() {
    let games = "[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"] 1. e4 *\n\
                 [Variant \"Chess960\"] 1. d4 *\n[Event \"standard\"] 1. c4 *";
    let written = clean("convert - --chess960-tag fischerandom", games);
    assert_eq!(
        ["[Variant \"fischerandom\"]", "[Variant", "[FEN"].map(|tag| written.matches(tag).count()),
        [2; 3]
    );
    assert_eq!(clean("convert -", &written), written);
}

#[test]
fn an_encoding_is_read_rightly_or_its_guess_is_announced() {
    use encoding_rs::{KOI8_R, WINDOWS_1250, WINDOWS_1251};
    let russian = "1. e4 e5 2. Кf3 Кc6 3. Сb5 a6\n4. С:c6 d:c6 5. 0-0 Фd6\n6. Крh1 Сg4 7. Лe1 0-0-0\nНичья\n";
    // The last column says whether the text is enough for a right guess.
    let files = [
        ("[White \"Šahović\"]\n[Black \"Łukasz\"]\n\n1. e4 *\n", WINDOWS_1250, true),
        ("[White \"Tal\"]\n\n1. e4 {и т. д.} e5 *\n", WINDOWS_1251, false),
        ("[White \"Таль, Михаил\"]\n\n1. e4 *\n", KOI8_R, true),
        (russian, KOI8_R, true),
        (russian, WINDOWS_1251, true),
        ("4k3/8/8/8/8/8/8/4K3 w - - id \"Пример первый\";\n", WINDOWS_1251, true),
    ];
    for (text, encoding, is_enough) in files {
        for command in ["convert -", "status -"] {
            let (right, bytes) = (clean(command, text), encoding.encode(text).0);
            let guessed = warned(command, &bytes, &["is read as", "--encoding"]);
            assert!(guessed == right || !is_enough, "{guessed}");
            assert_eq!(clean(&format!("{command} --encoding {}", encoding.name()), &bytes), right);
        }
    }
    assert_eq!(clean(UCI, russian).split(' ').count(), 14);
    warned("analyse - --depth 1 --shard 2/2", WINDOWS_1251.encode(&russian.repeat(2)).0, &["windows-1251"]);
    assert!(run(UCI, WINDOWS_1251.encode("1. Кf3 *").0).warnings.contains("--encoding"));
}

#[test]
fn a_broken_character_costs_only_itself() {
    let file =
        ["1. e4 {schön} e5 {na".as_bytes(), b"\x85 ja} *\n\n", "1. d4 {хорош".as_bytes(), b"\xd0} d5 *\n"]
            .concat();
    let named = run("convert - --to long --encoding utf-8", &file);
    assert_eq!(
        named.out,
        "1. e2-e4 {schön} 1... e7-e5 {na\u{fffd} ja} *\n\n1. d2-d4 {хорош\u{fffd}} 1... d7-d5 *\n\n"
    );
    assert_eq!((named.status, named.warnings.matches("U+FFFD").count()), (0, 2));
    assert!(run("convert -", file).warnings.contains("--encoding"));
}
