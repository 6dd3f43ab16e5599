use ferz::pgn::{Dialect, Note, Reader};
use ferz::{Color, GameResult};

use crate::games::{read_all, read_one, uci};

const LEGAL: &str = "Мат Легаля

1. e4 e5 2. Кf3 d6 3. Сc4 Сg4 4. Кc3 g6?

Слишком медленно. Следовало играть 4...Кf6, выводя коня.

5. К:e5! С:d1??

Упорнее было 5...de
6. Ф:g4 с лишней пешкой у белых.

6. С:f7+ Крe7 7. Кd5X.
";

#[test]
fn prose_becomes_comments_and_its_moves_are_not_played() {
    let record = read_one(LEGAL, Dialect::Book);
    assert_eq!(uci(&record), "e2e4 e7e5 g1f3 d7d6 f1c4 c8g4 b1c3 g7g6 f3e5 g4d1 c4f7 e8e7 c3d5");
    assert_eq!(record.main_line.comments, ["Мат Легаля"]);
    let prose = "Слишком медленно. Следовало играть 4...Кf6, выводя коня.";
    assert_eq!(record.main_line.plies[7].notes, [Note::Nag(2), Note::Comment(prose.into())]);
    assert_eq!(record.result(), GameResult::Win(Color::White));
}

#[test]
fn a_move_inside_a_sentence_is_not_played_though_it_is_next_and_legal() {
    let asides = [
        "Here 2. f4 is the gambit.",
        "2. f4 is the gambit.",
        "2. f4 exf4, and Black keeps the pawn.",
        "White could try\n2. f4 ef.",
        "White can attack, e.g. 2. Qh5.",
        "(2. f4 exf4)",
        "The idea (see game 4. It is sharp. 2. f4) was known in 1851.",
        "One idea: 2. f4! d5.",
        "Played in 1851.",
    ];
    for aside in asides {
        for gap in [" ", "\n", "\n\n"].into_iter().filter(|&gap| gap != " " || !aside.starts_with('2')) {
            let page = format!("1. e4 e5{gap}{aside}{gap}2. Nf3 Nc6");
            let record = read_one(&page, Dialect::Book);
            assert_eq!(uci(&record), "e2e4 e7e5 g1f3 b8c6", "{page}");
            assert_eq!(record.main_line.plies[1].notes, [Note::Comment(aside.into())], "{page}");
        }
    }
}

#[test]
fn the_game_goes_on_after_a_sentence_ends() {
    let pages = [
        "Tal - Botvinnik\n1. e4 A good move. 1... e5 2. Nf3 Nc6",
        "1. e4 e5\nThe game went on:\n2. Nf3 Nc6",
        "1. e4 e5 2. Nf3, attacking the pawn.\n\n2...Nc6",
        "1. e4 e5 2. Nf3 Nc6 and so on.",
        "1. e4 e5 2. Kf3\n\nНападение.\n\n2...Kc6",
        "[White \"Tal\"]\n1. e4 {good} 1... e5; solid.\n2. Nf3 Nc6 *",
    ];
    for page in pages {
        assert_eq!(read_all(page, Dialect::Book), ["e2e4 e7e5 g1f3 b8c6"], "{page}");
    }
}

#[test]
fn a_book_holds_several_games_each_with_its_heading_and_result() {
    let book = "Партия 1\n\n1. e4 e5\n\nНичья здесь далеко.\n\n2. Кf3. Белые сдались.\n\nПартия 2\nМосква\n\n1. d4 d5 Ничья.";
    let games: Vec<_> = Reader::new(book.as_bytes()).dialect(Dialect::Book).map(Result::unwrap).collect();
    let summary: Vec<_> =
        games.iter().map(|game| (game.main_line.comments.concat(), uci(game), game.result())).collect();
    let first = ("Партия 1".into(), "e2e4 e7e5 g1f3".into(), GameResult::Win(Color::Black));
    assert_eq!(summary, [first, ("Партия 2\nМосква".into(), "d2d4 d7d5".into(), GameResult::Draw)]);
}

#[test]
fn a_misprint_that_stops_the_game_is_not_passed_over_in_silence() {
    let mut reader = Reader::new("1. e4 e5\n\n2. Сg1-f3 Кb8-c6\n\n3. d4".as_bytes()).dialect(Dialect::Book);
    let record = reader.next().unwrap().unwrap();
    assert_eq!(record.main_line.plies[1].notes, [Note::Comment("2. Сg1-f3 Кb8-c6\n\n3. d4".into())]);
    let warning = reader.warnings()[0].to_string();
    assert!(warning.starts_with("line 3, game 1, move 2 (White), 'Сg1-f3': kept as a comment"), "{warning}");
    assert!(warning.ends_with("the piece on g1 is a knight, not a bishop"), "{warning}");
    assert_eq!(read_all("Only words here.", Dialect::Book), [""; 0]);
}

#[test]
fn a_long_line_of_brackets_is_prose_and_takes_no_age_to_read() {
    for sign in ["[a \"", ";"] {
        let page = format!("1. e4\n\nSo {}\n\n1... e5", sign.repeat(200_000));
        assert_eq!(read_all(page, Dialect::Book), ["e2e4 e7e5"], "{sign}");
    }
}

#[test]
fn a_page_may_end_between_whites_move_and_blacks() {
    let pages = [
        "1. e4 e5 2. Nf3\n\nb8-c6",
        "1. e4\n\nДиаграмма 45\n\ne5 2. Кf3 Кc6",
        "1. e4\n\n17\n\n♗e7-e5! Смело.\n\n2. ♘f3 ♘c6",
        "1. e4\n\nc7-c5 is the Sicilian.\n\n1... e5\n\nd2-d4!?\n\n2. Nf3 Nc6",
    ];
    for page in pages {
        assert_eq!(read_all(page, Dialect::Book), ["e2e4 e7e5 g1f3 b8c6"], "{page}");
    }
}
