//! The coach of a session.

use ferz::play::{Event, Opponent, Session, Settings};
use ferz::{Language, Limits, Position};

/// After 1. e4 e5 2. Bc4 Nc6.
const ITALIAN: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 2 3";
const FORK: &str = "2q3k1/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 20";
const QUEEN_UP: &str = "7k/8/5K2/8/8/8/8/6Q1 w - - 0 50";

fn coached(opponent: Opponent) -> Settings {
    let mut settings = Settings::default();
    (settings.opponent, settings.limits) = (Some(opponent), Limits::depth(1));
    (settings.coach, settings.coach_nodes) = (true, 10_000);
    settings
}

/// All that is said in `language` when the lines, given with `|` between them, are typed.
pub(crate) fn talk(session: &mut Session, language: Language, lines: &str) -> String {
    let (mut lines, mut said) = (lines.split('|'), String::new());
    while let Some(event) = session.next_event() {
        said.extend(event.text(language).map(|text| text + "\n"));
        if let Event::Prompt { .. } = event {
            session.enter(lines.next().unwrap_or("quit"));
        }
    }
    said
}

fn said_in(language: Language, fen: &str, lines: &str) -> String {
    talk(&mut Session::new(fen.parse().unwrap(), &coached(Opponent::Person)), language, lines)
}

fn said(fen: &str, lines: &str) -> String {
    said_in(Language::English, fen, lines)
}

#[track_caller]
fn shows(said: &str, in_order: &[&str]) {
    let mut rest = said;
    for text in in_order {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in its place:\n{said}")).1;
    }
}

#[test]
fn a_blunder_is_taken_back_before_even_the_weakest_ferz_answers() {
    let mut session = Session::new(ITALIAN.parse().unwrap(), &coached(Opponent::Ferz(Some(500))));
    let text = talk(&mut session, Language::English, "Ba6|d3|resign|why|yes");
    let warning = "Coach: 3.Ba6 is a blunder. It allows 3…bxa6, taking the hanging bishop.";
    shows(&text, &[warning, "Take it back?", "yes or no first", "yes or no first", "was best", "Taken back"]);
    assert!(session.game().moves().is_empty());

    let mut session = Session::new(ITALIAN.parse().unwrap(), &coached(Opponent::Ferz(Some(500))));
    shows(&talk(&mut session, Language::English, "Ba6|no"), &[warning, "Take it back?", "Ferz plays 3..."]);
}

#[test]
fn a_strict_game_has_the_warning_but_no_offer_and_a_sound_move_neither() {
    let mut settings = coached(Opponent::Person);
    settings.strict = true;
    let text = talk(&mut Session::new(ITALIAN.parse().unwrap(), &settings), Language::English, "Ba6|bxa6");
    shows(&text, &["3.Ba6 is a blunder", "Black plays 3... bxa6"]);
    assert!(!text.contains("Take it back"), "{text}");
    assert!(!said(ITALIAN, "Nf3|Bc5").contains("Coach:"));
}

#[test]
fn a_stalemate_is_taken_back_and_the_file_follows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let settings = coached(Opponent::Ferz(None));
    let mut session = Session::create(&path, QUEEN_UP.parse().unwrap(), &settings).unwrap();
    let text = talk(&mut session, Language::English, "Qg6|undo|Qg7|no");
    shows(&text, &["It is stalemate.", "Taken back: 50. Qg6", "White wins by checkmate", "Review the game?"]);
    assert!(!text.contains("accuracy"), "{text}");
    session.finish().unwrap();

    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.contains("50. Qg7#") && !saved.contains("Qg6"), "{saved}");
    let text = talk(&mut Session::resume(&path, None, &settings).unwrap(), Language::English, "yes");
    shows(&text, &["already over", "White: accuracy 100%", "no serious mistake", "ferz review"]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), saved);
}

#[test]
fn a_stalemate_is_called_a_draw_and_threatens_nothing() {
    let text = said(QUEEN_UP, "Qg6|why");
    shows(&text, &["Stalemate is a draw", "Take it back?", "It is a blunder."]);
    assert!(!text.contains("threatens"), "{text}");
}

#[test]
fn a_gift_draws_a_warning_in_a_decided_game_too() {
    let lost = "r2qk2r/ppp2ppp/2n2n2/8/8/8/PPP2PPP/R3KB2 w - - 0 15";
    shows(&said(lost, "Ba6|yes"), &["15.Ba6 is careless. It allows 15…", "Taken back: 15. Ba6"]);
    shows(&said_in(Language::Russian, lost, "Ba6"), &["15.Сa6 — неосторожный ход.", "Взять ход назад?"]);
    assert!(!said(lost, "Be2").contains("Coach:"));
}

#[test]
fn plain_questions_are_understood() {
    shows(&said(ITALIAN, "How does the knight move?|what is castling"), &["jumps in an L", "Castling moves"]);
    shows(&said_in(Language::Russian, ITALIAN, "как ходит конь|что такое пат?"), &["буквой «Г»", "это пат"]);
    shows(&said(ITALIAN, "what about knight f3?|how are you"), &["neither a move", "neither a move"]);
    let text = said(ITALIAN, "Nf3|Bc5|why did my opponent do that?");
    assert!(text.contains("3…Bc5") && !text.contains("3.Nf3"), "{text}");
}

#[test]
fn a_hint_stays_with_a_pawn_that_waits_for_its_piece() {
    let text = said("4k3/P7/8/8/8/8/8/4K2R w - -", "hint|pawn a8|hint|hint");
    shows(&text, &["your rook on h1", "your pawn on a7", "Hint: a8="]);
}

#[test]
fn without_the_coach_nothing_is_asked_and_a_hint_is_the_move() {
    let mut settings = coached(Opponent::Person);
    settings.coach = false;
    let text = talk(&mut Session::new(Position::start(), &settings), Language::English, "f3|e5|g4|hint|Qh4");
    assert!(
        text.ends_with("Hint: Qh4#\nBlack\nBlack plays 2... Qh4#\nBlack wins by checkmate. 0-1\n"),
        "{text}"
    );
    assert!(!text.contains("oach"), "{text}");
}

#[test]
fn a_hint_gives_the_idea_first_and_the_move_when_asked_again() {
    let first = said(FORK, "hint");
    shows(&first, &["Look for a fork", "Look at your knight on d5."]);
    assert!(!first.contains("e7"), "{first}");
    shows(&said(FORK, "hint|hint again"), &["Hint: Ne7+", "by a fork of king and queen"]);
    assert!(!said(FORK, "hint|Ne7|hint").contains("Hint:"));
    shows(&said(ITALIAN, "Qh5|hint"), &["You are threatened with mate."]);
}

#[test]
fn a_hint_follows_a_touch() {
    let mut settings = coached(Opponent::Person);
    settings.strict = true;
    let text = talk(
        &mut Session::new(FORK.parse().unwrap(), &settings),
        Language::English,
        "hint|touch h2|hint|hint",
    );
    shows(&text, &["your knight on d5", "your pawn on h2", "Hint: h"]);
}

#[test]
fn why_explains_the_last_move_of_either_side() {
    let text = said(ITALIAN, "why|Qh5|why black|g6|why");
    shows(
        &text,
        &["No move has been played", "Black has not moved", "3.Qh5 attacks", "threatens 4.Qxf7#, mate."],
    );
    shows(&text, &["3…g6 stops a threat of mate", "attacks the queen on h5"]);
    let own = said(ITALIAN, "Qh5|g6|why me");
    assert!(own.contains("3.Qh5 attacks") && !own.contains("3…g6"), "{own}");
}

#[test]
fn why_tells_the_threat_of_a_bad_move_too() {
    let text = said("6k1/5ppp/8/8/8/8/1q3PPP/1R4K1 w - - 0 30", "Re1|why");
    shows(&text, &["Take it back?", "It threatens 31.Re8#", "It is a blunder.", "Rxb2"]);
}

#[test]
fn a_recapture_is_not_called_a_gain() {
    let text = said("4k3/pp3ppp/2n5/1B6/8/8/PP3PPP/4K3 w - - 0 20", "Bxc6|bxc6|why black");
    shows(&text, &["recaptures on c6"]);
    assert!(!text.contains("It wins"), "{text}");
}

#[test]
fn threats_are_mates_and_material_or_else_the_next_move() {
    shows(&said(ITALIAN, "Qh5|threats"), &["White threatens 4.Qxf7#, mate."]);
    let two = said("8/5ppk/7p/n3R2b/8/7P/5PP1/6K1 b - - 0 20", "threats");
    shows(&two, &["White threatens", "White also threatens"]);
    assert!(two.contains("Rxh5") && two.contains("Rxa5"), "{two}");
    shows(&said(ITALIAN, "threats"), &["Black threatens no quick mate", "Black would play 3…"]);
    shows(&said(FORK, "Ne7|threats"), &["in check from the knight on e7", "also attacks the queen on c8"]);
}

#[test]
fn every_rule_is_shown_on_the_board_in_both_languages() {
    let fen = "r3k2r/1P6/8/1b1pP3/1b6/2N5/P7/R3K2R w KQkq d6 0 20";
    let cases = [
        ("pawn", "e5 can go to e6, or take the pawn on d5", "пешка", "Пешка на a2 может пойти на a3 или a4"),
        ("knight", "shields the king from the bishop on b4", "конь", "прикрывает короля от слона на b4"),
        ("bishops", "White has no bishop", "слон", "У белых нет слона"),
        ("rook", "a1 can go to b1, c1 or d1.", "ладьи", "Ладья на a1 может пойти на b1, c1 или d1."),
        ("the queen", "White has no queen", "королева", "У белых нет ферзя"),
        ("king", "can go to d1, d2 or f2.", "Король", "может пойти на d1, d2 или f2."),
        ("castling", "would cross f1", "рокировки", "король встанет на c1, а ладья на d1"),
        ("en passant", "on this move only: exd6", "взятие на проходе", "Пешку на d5 можно взять на проходе"),
        ("pawn promotion", "b8=Q+", "превращение пешки", "b8Ф+"),
        ("checkmate", "White is not in check", "мат", "шаха нет"),
        ("draws", "drawn in five ways", "ничья", "в пяти случаях"),
        ("agreement", "can be offered", "соглашение", "можно предложить"),
        ("stalemate", "28 legal moves", "пат", "28 ходов"),
        ("insufficient material", "Either side", "материал", "каждая из сторон"),
        ("draw by repetition", "for the first time", "повторение", "в 1-й раз"),
        ("fifty moves", "pawn move: 0", "50 ходов", "движения пешек: 0"),
        ("notation", "Nf3 is knight to f3", "нотация", "Кf3 — конь на f3"),
        ("", "Type rules and a topic", "", "Введите «правила» и тему"),
        ("offside", "'offside' is not a topic", "офсайд", "Темы «офсайд» нет"),
    ];
    for (topic, english, russian_topic, russian) in cases {
        shows(&said(fen, &format!("rules {topic}")), &[english]);
        shows(&said_in(Language::Russian, fen, &format!("правила {russian_topic}")), &[russian]);
    }
    let mut settings = coached(Opponent::Person);
    settings.coach = false;
    let mut session = Session::new(ITALIAN.parse().unwrap(), &settings);
    let shuffled = talk(&mut session, Language::English, "Nf3|Nf6|Ng1|Ng8|rules draws|rules promotion");
    shows(&shuffled, &["has arisen 2 times", "pawn move: 3", "the one on e4, with 4 squares to go"]);
}

#[test]
fn the_coach_speaks_russian() {
    let lines = "ферзь h5|угрозы|конь f6|нет|подсказка|подсказка|ферзь бьёт f7|почему белые|да";
    let threat = "Угроза: белые готовят 4.Ф:f7X, мат.";
    let warning = "Тренер: 3…Кf6 — грубая ошибка. Этот ход допускает 4.Ф:f7X, мат. Этот мат грозил и раньше.\nВзять ход назад?";
    let hints = "У вас есть мат в 1 ход. Присмотритесь к своему ферзю на h5.";
    let end = ["Разобрать партию?", "берёт пешку на f7 и ставит мат", "3…Кf6?? (грубая ошибка)."];
    shows(&said_in(Language::Russian, ITALIAN, lines), &[&[threat, warning, hints], &end[..]].concat());
}
