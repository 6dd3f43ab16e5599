//! The course, as a page sees it.

use ferz::course::{Answer, Input, View, judge, lessons};
use ferz::play::{Opponent, Session, Settings};
use ferz::{Language, Position};
use serde_json::json;

use crate::coach::talk;

const LANGUAGES: [Language; 2] = [Language::English, Language::Russian];

fn squares() -> impl Iterator<Item = String> {
    ('a'..='h').flat_map(|file| (1..=8).map(move |rank| format!("{file}{rank}")))
}

/// Answers of the wanted kind.
fn candidates(input: &Input) -> Vec<Answer> {
    match input {
        Input::Square => squares().map(Answer::Square).collect(),
        Input::Move => {
            squares().flat_map(|from| squares().map(move |to| Answer::Move(from.clone(), to))).collect()
        }
        Input::Choice(options) => (0..options.len()).map(Answer::Choice).collect(),
        _ => vec![Answer::Text("a3".into())],
    }
}

/// Answers as a test writes them: `e4`, `e2-e4`, `#0` for a choice and `'Nf3` for text.
fn after(exercise: &str, answers: &str, language: Language) -> View {
    let answer = |word: &str| match (word.split_at(1), word.split_once('-')) {
        (("#", place), _) => Answer::Choice(place.parse().unwrap()),
        (("'", text), _) => Answer::Text(text.into()),
        (_, Some((from, to))) => Answer::Move(from.into(), to.into()),
        _ => Answer::Square(word.into()),
    };
    judge(exercise, &answers.split_whitespace().map(answer).collect::<Vec<_>>(), language).unwrap()
}

fn is_in(language: Language, text: &str) -> bool {
    text.len() > 3
        && text.chars().any(|letter| ('а'..='я').contains(&letter)) == (language == Language::Russian)
}

#[test]
fn every_exercise_can_be_solved_and_refuses_a_wrong_answer_at_each_step() {
    for language in LANGUAGES {
        for lesson in lessons(language) {
            assert!(
                lesson.exercises.len() >= 2 && is_in(language, lesson.title) && is_in(language, lesson.text)
            );
            for id in &lesson.exercises {
                let mut answers = Vec::new();
                let with =
                    |answers: &[Answer], next| judge(id, &[answers, &[next]].concat(), language).unwrap();
                let mut view = judge(id, &[], language).unwrap();
                assert!(!view.is_solved && view.feedback.is_none(), "{id}");
                while !view.is_solved {
                    assert!(answers.len() < 20 && is_in(language, &view.prompt), "{id}: {view:?}");
                    let tries = candidates(&view.input).into_iter().map(|answer| with(&answers, answer));
                    let is_refused = |view: &View| view.feedback.as_ref().is_some_and(|said| !said.is_right);
                    match tries.into_iter().find(is_refused) {
                        Some(wrong) => {
                            assert!(!wrong.is_solved && wrong.board == view.board, "{id}");
                            assert!(is_in(language, &wrong.feedback.unwrap().text), "{id}");
                        }
                        // Only the piece of a promotion may be a free choice.
                        None => assert!(id == "move-made-2" && !answers.is_empty(), "{id} takes any answer"),
                    }
                    let hint = view.hint.unwrap_or_else(|| panic!("{id} is stuck after {answers:?}"));
                    view = with(&answers, hint.clone());
                    answers.push(hint);
                    assert!(view.feedback.as_ref().is_none_or(|said| said.is_right), "{id}");
                }
                assert_eq!((view.input, view.hint), (Input::Nothing, None), "{id}");
            }
        }
    }
}

#[test]
fn the_right_answers_are_those_of_the_laws() {
    let solutions = "
        men-4 d1|board-1 #0|board-6 c1 d2 e3 f4 g5 h6|setting-up-2 d1 e1 d8 e8|setting-up-4 #0|move-2 #1|move-3 #1
        move-4 #0|king-2 c2 d2 e2 c3 e3|king-3 #1|bishop-2 #1|queen-2 #1|knight-2 f3 h3
        knight-3 b1-c3 c3-d5 d5-f4 f4-e6|knight-4 g1-f3 f3-h4 h4-g2|pawn-1 d3 e3 e4 f3|pawn-2 #1|pawn-3 #1
        promotion-2 e7-e8 #3|castling-1 e1-g1|castling-2 e1-a1|castling-3 #1|castling-4 #1|castling-5 #0
        castling-6 #1|castling-7 #0|castling-8 #1|en-passant-1 e5-d6|en-passant-2 #0|en-passant-3 #1
        check-2 e1-d1 a4-e8 a2-e2|check-4 #1|mate-1 #1|mate-2 #0|mate-5 e5-f7|winning-1 d8-h4|winning-2 #0
        winning-3 #1|winning-4 #2|draws-1 #2|draws-2 #3|draws-3 #2|agreement-1 #1|agreement-2 #0|agreement-3 #1
        stalemate-1 #2|stalemate-2 #1|stalemate-3 #3|stalemate-4 d6-e6|dead-position-1 #0|dead-position-2 #1
        dead-position-3 #0|dead-position-4 e3-e2|dead-position-5 #0|repetition-1 #1|repetition-2 #0|repetition-3 h7-g8
        fifty-moves-1 #1|fifty-moves-2 #0|fifty-moves-3 h2-h4|move-made-1 #1|move-made-2 b7-b8 #1
        touch-move-2 e4-d5|touch-move-3 #1|touch-move-4 #0|touch-move-5 #1|notation-2 a1-a3
        notation-5 'Nbd2 '0-0-0 'O-O|hanging-piece-1 a2|hanging-piece-2 d1-a4|hanging-piece-3 f3-g5|fork-1 d5-c7
        fork-2 d4-d5|fork-3 d1-d5|pin-1 c6|pin-2 a1-e1|pin-3 c2-b3|karpov-1 c4-b5|kasparov-2 c6-a5";
    for solution in solutions.trim().split(['|', '\n']) {
        let (id, answers) = solution.trim().split_once(' ').unwrap();
        let view = after(id, answers, Language::English);
        assert!(view.is_solved, "{solution}: {view:?}");
    }
    let scholars_mate = "'е2–е4 'e7-e5 'Фd1-h5 'Kb8-c6 'Cf1-c4 'Ng8-f6? 'Фh5:f7х";
    assert!(after("notation-3", scholars_mate, Language::Russian).is_solved);
}

#[test]
fn a_wrong_answer_is_told_why() {
    let cases = [
        ("men-4", "e1", "On e1 stands a white king.", "На e1 стоит белый король."),
        ("board-2", "d4", "That is d4", "Это d4"),
        ("setting-up-2", "e1", "square of her own colour", "одного с ним цвета"),
        ("king-2", "d4", "attacked by the king on d5", "бьёт король на d5"),
        ("knight-2", "f3 f3", "found f3 already", "f3 вы уже нашли"),
        ("knight-3", "b1-b3", "two squares one way and one across", "буквой «Г»"),
        ("knight-3", "b1-a3", "would not be enough", "ходов не хватит"),
        ("rook-2", "b1-h1", "attacks the black king", "нападёте на чёрного короля"),
        ("promotion-2", "e7-e8 #0", "makes no knight", "коня не получить"),
        ("castling-4", "#0", "would cross f1", "через поле f1"),
        ("castling-8", "#0", "king has moved", "уже ходил"),
        ("check-2", "e1-d1 e1-f1", "shown this way already", "уже показали"),
        ("check-2", "a2-b2", "in check from the rook on e8", "шах от ладьи на e8"),
        ("stalemate-5", "c1-c7", "stalemate, a draw", "это пат"),
        ("mate-3", "d1-d7", "Black is not in check", "Шаха нет"),
        ("move-made-2", "b7-a8 #0", "pawn stands on b8", "уже стоит на b8"),
        ("touch-move-1", "e2-e4", "b1 must move", "тронутой фигурой на b1"),
        ("notation-3", "'e4", "written e2-e4", "пишут так: e2-e4"),
        ("notation-4", "'d4", "pawn on d2 goes to d4", "на d2 идёт на d4"),
        ("notation-4", "'<b>", "not a move", "не ход"),
        ("notation-5", "'Nd2", "from b1 and f3", "с b1 и с f3"),
        ("hanging-piece-2", "d1-d5", "pawn on e6 would take back", "побьёт пешка на e6"),
        ("fork-1", "d5-f6", "only one piece", "лишь на одну"),
        ("pin-3", "c2-e4", "pins nothing", "Связки нет"),
        ("castling-1", "#0", "not what the exercise asks", "просят о другом"),
        ("castling-3", "#7", "not what the exercise asks", "просят о другом"),
        ("board-2", "z9", "not what the exercise asks", "просят о другом"),
    ];
    for (id, answers, english, russian) in cases {
        for (language, expected) in LANGUAGES.into_iter().zip([english, russian]) {
            let said = after(id, answers, language).feedback.unwrap();
            assert!(!said.is_right && said.text.contains(expected), "{id} {answers}: {}", said.text);
        }
    }
    for id in ["", "men", "men-0", "men-99", "chess-1"] {
        assert!(judge(id, &[], Language::English).is_none());
    }
}

#[test]
fn a_page_needs_only_json() {
    let answers: Vec<Answer> = serde_json::from_value(json!([{"move": ["b7", "b8"]}])).unwrap();
    let view = serde_json::to_value(judge("promotion-1", &answers, Language::English)).unwrap();
    assert_eq!(view["input"], json!({"kind": "choice", "options": ["Queen", "Rook", "Bishop", "Knight"]}));
    assert_eq!((&view["board"], &view["hint"]), (&json!("8/1P6/7k/8/8/8/8/K7"), &json!({"choice": 0})));
    assert_eq!(after("board-2", "", Language::English).board, "8/8/8/8/8/8/8/8");
}

#[test]
fn the_course_ends_with_two_games() {
    let lessons = lessons(Language::Russian);
    let [.., karpov, kasparov] = &lessons[..] else { panic!() };
    assert_eq!((karpov.game.len(), kasparov.game.len()), (24, 29));
    assert_eq!((&*karpov.game[17].text, &*kasparov.game[28].text), ("9. Сb5+!", "14... Кa5!"));
    assert!(karpov.game[17].comment.is_some() && kasparov.game[28].comment.is_some());
}

#[test]
fn the_terminal_gives_each_lesson_under_its_title() {
    let mut settings = Settings::default();
    settings.opponent = Some(Opponent::Person);
    let said = |line: &str, language| talk(&mut Session::new(Position::start(), &settings), language, line);
    for language in LANGUAGES {
        for lesson in lessons(language) {
            let answer = said(&format!("rules {}", lesson.title), language);
            assert!(answer.contains(lesson.text), "{}: {answer}", lesson.title);
        }
    }
    let questions = [
        ("как расставить фигуры", "От каждого угла"),
        ("правила тронул — ходи", "касание обязывает"),
        ("кто ходит первым", "Первый ход за белыми"),
        ("как ходит конь", "буквой «Г»"),
        ("как выиграть", "Побеждает тот"),
        ("когда ход считается сделанным", "отпустили фигуру"),
        ("что такое вилка", "Вилка —"),
        ("правила Карпов", "9. Сb5+! Если слон"),
    ];
    for (question, expected) in questions {
        let answer = said(question, Language::Russian);
        assert!(answer.contains(expected), "{question}: {answer}");
    }
}
