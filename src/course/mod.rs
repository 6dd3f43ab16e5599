//! A course for beginners: lessons from the empty board to the first tactics, in English and Russian.
//!
//! Whoever shows it needs to know no chess, and keeps no state but the answers given so far. [`lessons`]
//! lists the course. [`judge`] takes an exercise and all its answers, right and wrong, and returns what to
//! show next.
//!
//! ```
//! use ferz::Language;
//! use ferz::course::{Answer, judge, lessons};
//!
//! let lesson = lessons(Language::English).into_iter().find(|lesson| lesson.id == "move").unwrap();
//! let answers = [Answer::Move("a1".into(), "a3".into())];
//! let view = judge(&lesson.exercises[0], &answers, Language::English).unwrap();
//! assert_eq!(view.feedback.unwrap().text, "The rook on a1 is blocked by the pawn on a2.");
//! ```

mod attempt;
mod find;
mod goals;
mod quiz;
mod syllabus;
mod tactics;
mod take_all;
mod view;
mod writing;

use crate::notation::Language;
use crate::phrases::Rule;
use attempt::Attempt;
use syllabus::SYLLABUS;
pub use view::{Answer, Feedback, GameStep, Input, Lesson, View};

/// The lessons in their order. Any language but Russian gets English.
pub fn lessons(language: Language) -> Vec<Lesson> {
    let lesson = |&(id, rule, exercises): &syllabus::Entry| Lesson {
        id,
        title: rule.title(language),
        text: rule.text(language),
        exercises: (1..=exercises.len()).map(|number| format!("{id}-{number}")).collect(),
        game: if let Rule::Game(champion) = rule { GameStep::all(champion, language) } else { Vec::new() },
    };
    SYLLABUS.iter().map(lesson).collect()
}

/// How an exercise stands after `answers`, with the verdict on the last. A wrong answer changes nothing, and
/// those after the solution are ignored. `None` if the course has no such exercise.
pub fn judge(exercise: &str, answers: &[Answer], language: Language) -> Option<View> {
    let (lesson, number) = exercise.rsplit_once('-')?;
    let (.., exercises) = SYLLABUS.iter().find(|(id, ..)| *id == lesson)?;
    let mut attempt = Attempt::new(exercises.get(number.parse::<usize>().ok()?.checked_sub(1)?)?, language);
    let mut verdict = None;
    for answer in answers {
        if !attempt.is_solved {
            verdict = Some(attempt.answer(answer));
        }
    }
    Some(attempt.view(verdict))
}
