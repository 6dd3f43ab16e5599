use std::io::{self, Read};

use ferz::pgn::{Dialect, Encoding, Line, Note, Ply, Reader, Record, Writer};
use ferz::{Color, GameResult, Language, Notation};

use crate::games::{START, position, read_all, read_one, uci};

const SPANISH: &str = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1 f7f6 g1h1";

const ANNOTATED: &str = r#"[Event "The \"Immortal\" \\ game"]
[Site "?"]
[Date "1851.??.??"]
[Round "?"]
[White "Андерсен"]
[Black "Kieseritzky"]
[Result "1-0"]
[Annotator ""]

{Before} 1. e4 {a ; b (c

 [not a tag]} 1... e5 ({first} 1... c5 $5 2. Nf3 (2. c3 d5 (2... -- 3. d4))
2... d6) (1... e6) {after} 2. f4 $1 $14 {[%clk 0:01:00]} {} 1-0

"#;

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    read_all(text, Dialect::Any)
}

fn movetext(text: &str) -> String {
    let written = read_one(text, Dialect::Any).to_text(Notation::San).unwrap();
    written.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

fn warnings(text: &str) -> Vec<String> {
    let mut reader = Reader::new(text.as_bytes());
    reader.next().unwrap().unwrap();
    reader.warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn tags_comments_nags_and_variations_survive_every_notation() {
    let record = read_one(ANNOTATED, Dialect::Any);
    assert_eq!(record.tag("event"), Some(r#"The "Immortal" \ game"#));
    assert_eq!(record.to_text(Notation::San).unwrap(), ANNOTATED);
    for notation in
        [Notation::Long, Notation::Figurine, Notation::Russian, Notation::RussianLong, Notation::Uci]
    {
        assert_eq!(read_one(record.to_text(notation).unwrap(), Dialect::Any), record, "{notation:?}");
    }
}

#[test]
fn loose_pgn_is_written_as_the_standard_has_it() {
    let cases = [
        ("1.e4 1....e5 2 Nf3!? ; why not\n2. ... Nc6 ?! ±", "1. e4 e5 2. Nf3 $5 {why not} 2... Nc6 $6 $16 *"),
        ("1. e4, e5, 2. Ke2 ; a } b\n%for programs\n", "1. e4 e5 2. Ke2 {a ｝ b} *"),
        (
            "1. e4 ($142 1. d4 1-0) ({no move}) () Z0 2. d4 --",
            "1. e4 (1. d4 $142 {1-0}) {no move} 1... -- 2. d4 -- *",
        ),
        ("e4 e5 1-0 {he left}\n\n{for good}", "1. e4 e5 {he left} {for good} 1-0"),
        ("1. e2 — e4 e7-\n  e5 2. d4 ed 3. c4 dc e.p.", "1. e4 e5 2. d4 exd4 3. c4 dxc3 *"),
        (
            "Клуб, 3 тур\n12.05.1998\n\n1. f3 e5 2. g4 Фh4 X",
            "{Клуб, 3 тур 12.05.1998} 1. f3 e5 2. g4 Qh4# 0-1",
        ),
        ("de Vere - Steinitz\n1. e4", "{de Vere - Steinitz} 1. e4 *"),
    ];
    for (text, expected) in cases {
        assert_eq!(movetext(text), expected);
    }
}

#[test]
fn results_are_read_in_figures_and_in_words() {
    let cases = [
        (
            GameResult::Win(Color::White),
            &["1-0", "1–0", "1 : 0", "Черные сдались.", "\n\nЧёрные\nсдались. 1-0"][..],
        ),
        (GameResult::Win(Color::Black), &["0-1", "0—1.", "белые сдались", "White resigns"]),
        (GameResult::Draw, &["1/2-1/2", "½–½", "0.5-0.5", "Ничья."]),
    ];
    for (result, texts) in cases {
        for text in texts {
            assert_eq!(read_one(format!("1. e4 e5. {text}"), Dialect::Any).result(), result, "{text}");
        }
    }
}

#[test]
fn careless_tags_are_read() {
    let text = "[Event \"The \"Open\"\"] [Site \"C:\\\"] [Round \"1\"]\n\n  [ White “Tal” ]\n\n1. e4";
    let record = read_one(text, Dialect::Any);
    assert_eq!(
        record.tags().collect::<Vec<_>>(),
        [("Event", "The \"Open\""), ("Site", "C:\\"), ("Round", "1"), ("White", "Tal")]
    );
}

#[test]
fn a_set_up_position_and_chess960_go_through() {
    let text = "[FEN \"1r2k1r1/6p1/8/8/8/8/8/1R3KR1 b GBgb -\"]\n1... O-O-O 2. O-O";
    let record = read_one(text, Dialect::Any);
    assert_eq!(uci(&record), "e8b8 f1g1");
    let written =
        "[FEN \"1r2k1r1/6p1/8/8/8/8/8/1R3KR1 b KQkq - 0 1\"]\n[Variant \"Chess960\"]\n[SetUp \"1\"]\n\n";
    assert_eq!(record.to_text(Notation::Long).unwrap(), format!("{written}1... O-O-O 2. O-O *\n\n"));
    assert_eq!(
        read("[Variant \"Fischer Random\"] 1. Nf3 a6 2. g3 a5 3. Bg2 a4 4. O-O")[0].rsplit(' ').next(),
        Some("e1h1")
    );
}

#[test]
fn games_are_told_apart_with_or_without_results() {
    let texts = [
        "1. e4 e5 1-0 1. d4 d5 *",
        "1. e4 e5\n1. d4 d5",
        "Game 1\n1. e4 e5\n\nGame 2\n\n1. d4 d5\n",
        "1. e4 e5 Ничья.\nПартия 2\n1. d4 d5",
        "[Event \"a\"]\n1. e4 e5\n[Event \"b\"]\n1. d4 d5",
        "[Event \"a\"]\n1. e4 e5 *\u{feff}[Event \"b\"]\n1. d4 d5 *\n\u{1a}",
        "[Event \"a\"]\n1. e4 e5\u{feff}[Event \"b\"]\n1. d4 d5",
        "e2e4 e7e5\nd2d4 d7d5\n",
        "e2e4\ne7e5\n\n1. d4 d5",
    ];
    for text in texts {
        assert_eq!(read(text), ["e2e4 e7e5", "d2d4 d7d5"], "{text}");
    }
    assert_eq!(read("[Event \"a\"]\n\n[Event \"b\"]\n\n1. e4"), ["", "e2e4"]);
    assert_eq!(read("e2e4\ne7e5\nd2d4\n"), ["e2e4 e7e5 d2d4"]);
    assert_eq!(read(" \n\n"), [""; 0]);
}

#[test]
fn the_language_is_settled_once_for_each_game() {
    assert_eq!(read("1. e4 e5 2. Kf3 Kc6 3. Cb5 a6 4. C:c6 dc 5. 0-0 f6 6. Kph1"), [SPANISH]);
    assert_eq!(read("1. е2—е4 е7—е5 2. Кg1—f3 Кb8—с6 3. Сb5 а6 4. Сс6: d7:с6 5. 0—0 f6 6. Крh1"), [SPANISH]);
    // Both readings are legal; only a knight's is legal throughout; the other letters tell.
    let games = "1. e4 e5 2. Ke2 *\n1. e4 e5 2. Ke2 Kf6 *\n1. e4 e5 2. Ke2 Cc5 *\n1. е4 е5 2. Kе2 *";
    let third_moves: Vec<String> = read(games).iter().map(|moves| moves[10..14].to_owned()).collect();
    assert_eq!(third_moves, ["e1e2", "g1e2", "g1e2", "g1e2"]);
    assert_eq!(read_all("1. e4 e5 2. Ke2", Dialect::In(Language::Russian)), ["e2e4 e7e5 g1e2"]);
    assert!(read("1. e4 Nc6 2. Kf3")[0].contains("'Kf3': the king on e1 cannot go to f3"));
    assert!(read("1. e4 e5 2. Kf3 Kc6 3. Kd5")[0].contains("'Kd5': no knight can"));
}

#[test]
fn a_fault_is_named_with_its_place_and_the_next_game_is_read() {
    let cases = [
        ("1. e4 e5\n2. Nf3 (2. Nf4)", "line 2, game 1, move 2 (White), 'Nf4': no knight can make that move"),
        ("1. e4 Vf6", "line 1, game 1, move 1 (Black), 'Vf6': V is not a piece letter"),
        ("1. Vf3 d5", "line 1, game 1, move 1 (White), 'Vf3': V is not a piece letter"),
        ("1. e4 e9", "'e9': this is not a move"),
        ("1. Nf3 Nf6 2. Cf4", "'Cf4': the piece letter is Russian, but the game is read as English"),
        ("1. e4 e5\n\nA sound move.\n\n2. Nf3", "line 3, game 1, move 2 (White), 'A': this is not a move"),
        ("1. e4 e5\n\n2. Zzz", "'Zzz': this is not a move"),
        ("1. e4 f6 2. Qh5 --", "'--': the king is in check"),
        ("1. e4 {open", "'{': this is never closed"),
        ("1. e4 (1. d4", "'(': this is never closed"),
        ("1. e4 ) e5", "')': this closes nothing"),
        ("1. e4 } e5", "'}': this closes nothing"),
        ("(1. d4) 1. e4", "'(': this follows no move"),
        ("1. e4 $256", "'$256': a NAG is a number from $0 to $255"),
        ("1. e4 e5 1-0 2. Nf3", "'Nf3': this move comes after the result"),
        ("12. Nf3 Nf6", "'12.': the moves do not start at move 1"),
        ("[FEN \"\"]\n12. Nf3 Nf6", "'12.': the moves do not start at move 1"),
        ("[White \"Tal]\n1. e4", "line 1, game 1, '[White \"Tal]': a tag is written"),
        ("[FEN \"8/8/8/8/8/8/8/8 w - -\"]\n*", "White has no king"),
        ("[FEN \"8/8/8/8/8/8/8/8 w - -\"]\n[Variant \"Antichess\"]\n*", "this variant is not supported"),
        ("1. e4 \u{1b}c", "'\u{fffd}c': this is not a move"),
    ];
    for (text, expected) in cases {
        for next in ["[Event \"next\"]\n\n1. d4 {fine} *", "1. d4 {fine}"] {
            let games = read(format!("{text}\n\n{next}"));
            assert!(games[0].contains(expected) && games[1..] == ["d2d4"], "{text}: {games:?}");
        }
    }
}

#[test]
fn a_comment_may_quote_a_tag() {
    assert_eq!(read("1. e4 {see\n\n[Event \"other\"]\n\n1. d4} e5"), ["e2e4 e7e5"]);
}

#[test]
fn doubts_are_warnings() {
    assert_eq!(
        warnings("1. e4 e5 3. Nf3 Nc6 4. d4"),
        ["line 1, game 1, move 2 (White), '3.': this move number is out of sequence"]
    );
    assert_eq!(warnings("[Result \"0-1\"]\n1. e4 1-0"), ["line 2, game 1, '1-0': the Result tag says 0-1"]);
    assert!(warnings("[Result \"0-1\"]\n1. e4 e5 2.")[0].ends_with("the game may be cut short"));
    assert!(
        warnings("[FEN \"4k3/8/8/8/8/8/8/4K3 w K - 0 30\"] 1. Ke2")[0]
            .ends_with("impossible castling right K")
    );
    assert!(warnings("After 1. e4 e5\n\n1. d4")[0].ends_with("its moves are not played"));
    assert_eq!(warnings(ANNOTATED), [""; 0]);
}

/// Hands over one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn every_encoding_and_line_end_gives_the_same_game() {
    let russian = "[White \"Чигорин\"]\n\n1. е4 e5 2. Кf3 {и\nтак далее} *\n\n1. e5";
    let western = "[White \"Réti\"]\n[Black \"Sämisch, Hübner\"]\n\n1. e4 {déjà vu,\nà la} *\n\n1. e5";
    for (text, legacy) in [(russian, encoding_rs::WINDOWS_1251), (western, encoding_rs::WINDOWS_1252)] {
        let clean = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        for text in ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)) {
            let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
            let marked = format!("\u{feff}{text}");
            let files: [Vec<u8>; 4] = [
                legacy.encode(&text).0.into(),
                utf16(&marked, u16::to_le_bytes),
                utf16(&marked, u16::to_be_bytes),
                marked.into(),
            ];
            for file in &files {
                for stream in [Box::new(file.as_slice()) as Box<dyn Read>, Box::new(Trickle(file))] {
                    let mut reader = Reader::new(stream);
                    assert_eq!(reader.next().unwrap().unwrap(), clean);
                    assert_eq!(
                        reader.next().unwrap().unwrap_err().line(),
                        text.replace("\r\n", "\n").split(['\n', '\r']).count() as u64
                    );
                }
            }
        }
    }
}

#[test]
fn the_first_line_beyond_ascii_decides_the_encoding_and_what_does_not_fit_it_is_told() {
    let file = ["[White \"Лю\"] *\n".as_bytes(), b"[White \"R\xe9ti\"] *\n"].concat();
    let mut reader = Reader::new(&file[..]);
    assert_eq!(reader.next().unwrap().unwrap().tag("White"), Some("Лю"));
    assert!(reader.warnings().is_empty());
    assert_eq!(reader.next().unwrap().unwrap().tag("White"), Some("R\u{fffd}ti"));
    assert_eq!(
        reader.warnings()[0].to_string(),
        "line 2, game 2: bytes that are not UTF-8 are read as U+FFFD"
    );
}

#[test]
fn a_named_encoding_overrides_the_guess_and_binary_files_are_refused() {
    let read_as = |name| {
        Reader::new(&b"[White \"\xf4\xc1\xcc\xd8\"] *"[..]).encoding(Encoding::from_name(name).unwrap())
    };
    assert_eq!(read_as("KOI8-R").next().unwrap().unwrap().tag("White"), Some("Таль"));
    assert!(
        ["latin-1", "utf16", "UTF-16BE", "cp1251"].iter().all(|name| Encoding::from_name(name).is_some())
    );
    assert!(read([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3, 0xed, 0x9d])[0].contains("this is not a text file"));
}

#[test]
fn a_game_past_a_limit_is_refused_and_the_next_is_read() {
    let nested = |depth: usize| format!("1. e4 {}{}", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(read_one(nested(200), Dialect::Any).to_text(Notation::San).unwrap().matches('(').count(), 200);
    let cases = [
        (nested(201), "nest deeper than the limit of 200"),
        (nested(100_000), "nest deeper than the limit of 200"),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(5001), "more plies than the limit of 20000"),
        (format!("1. e4 {{{}}}", "words\n".repeat(800_000)), "the game is longer than the limit of 4 MiB"),
        (
            format!("1. e4 {}", "{words words words words}\n".repeat(200_000)),
            "the game is longer than the limit",
        ),
        (format!("1. e4 {{{}}}", "w".repeat(5 << 20)), "the line is longer than the limit of 4 MiB"),
    ];
    for (text, expected) in cases {
        let games = read(format!("{text}\n\n[Event \"next\"]\n[Site \"here\"]\n\n1. d4 *"));
        assert!(games[0].contains(expected) && games[1..] == ["d2d4"], "{games:?}");
    }
}

#[test]
fn a_repeated_fen_tag_is_repaired_once() {
    assert_eq!(warnings(&"[FEN \"4k3/8/8/8/8/8/8/4K3 w K -\"]\n".repeat(1000)).len(), 1);
}

#[test]
fn games_come_out_before_the_input_ends() {
    struct Endless;
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&b"[Event \"again\"]\n\n1. e4 *\n\n"[..]).read(buffer)
        }
    }
    assert_eq!(Reader::new(Endless).take(1000).flatten().count(), 1000);
}

#[test]
fn an_edited_record_is_written_only_if_its_moves_are_legal() {
    let mut record = Record::new(position(START));
    let first = |text| Ply::new(position(START).parse_move(text).unwrap());
    record.set_tag("Odd name", "two\nlines");
    record.main_line = Line::from_iter([first("e4")]);
    record.main_line.plies[0].notes.push(Note::Variation(Line::from_iter([first("d4")])));
    assert_eq!(
        record.to_text(Notation::Long).unwrap(),
        "[Odd_name \"two lines\"]\n\n1. e2-e4 (1. d2-d4) *\n\n"
    );

    record.main_line.plies.push(first("d4"));
    let mut out = Vec::new();
    assert!(Writer::new(&mut out, Notation::San).write(&record).is_err() && out.is_empty());
}

#[test]
fn a_written_line_is_under_256_bytes_wherever_it_can_be_broken() {
    let comment = "слово word [%clk 0:01:00] % [x] ".repeat(60);
    let deep = format!("1. e4 {}{{{}}}{}", "(1. d4 ".repeat(200), "word ".repeat(49), ")".repeat(200));
    for text in [format!("1. e4 ({{{comment}}} 1. d4 {{{comment}}}) {{{comment}}} e5"), deep] {
        let written = read_one(&text, Dialect::Any).to_text(Notation::San).unwrap();
        assert!(written.lines().all(|line| line.len() < 256), "{written}");
        assert!(written.split_once("\n\n").unwrap().1.lines().all(|line| !line.starts_with(['[', '%'])));
        for word in ["слово", "word", "[%clk 0:01:00]"] {
            assert_eq!(written.matches(word).count(), text.matches(word).count());
        }
        assert_eq!(read_one(&written, Dialect::Any).to_text(Notation::San).unwrap(), written);
    }
    let word = "w".repeat(300);
    assert_eq!(movetext(&format!("1. e4 {{{word}}}")), format!("1. e4 {{{word}}} *"));
}

#[test]
fn many_games_on_one_line_or_each_with_an_open_comment_take_no_age_to_read() {
    for game in ["1. e4 {ход} * ", "[Event \"\\\"] 1. e4 * ", "1. e4 {open\n\n"] {
        assert_eq!(Reader::new(game.repeat(50_000).as_bytes()).count(), 50_000, "{game}");
    }
}
