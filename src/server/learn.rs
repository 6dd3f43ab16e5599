//! The course, with the learner's progress. The library judges each answer.

use serde::Deserialize;
use serde_json::json;

use super::profile::Profile;
use super::reply::{Fault, Reply};
use crate::course::{self, Answer};

/// Far more than any exercise needs. Each is judged anew with every request.
const MOST_ANSWERS: usize = 1000;

#[derive(Deserialize)]
pub(super) struct Attempt {
    exercise: String,
    answers: Vec<Answer>,
}

/// The lessons can be done even if the profile cannot be read.
pub(super) fn outline(profile: &Profile, reply: &mut Reply) -> Result<(), Fault> {
    let (solved, trouble) = match profile.read() {
        Ok(contents) => (contents.solved, None),
        Err(fault) => (Default::default(), fault.into_message()),
    };
    reply.send(&json!({ "lessons": course::lessons(reply.language), "solved": solved, "trouble": trouble }))
}

pub(super) fn exercise(attempt: &Attempt, profile: &Profile, reply: &mut Reply) -> Result<(), Fault> {
    if attempt.answers.len() > MOST_ANSWERS {
        return Err(format!("an exercise takes at most {MOST_ANSWERS} answers").into());
    }
    let view = course::judge(&attempt.exercise, &attempt.answers, reply.language).ok_or(Fault::Unknown)?;
    let keep = || profile.change(|contents| _ = contents.solved.insert(attempt.exercise.clone()));
    let trouble = view.is_solved.then(keep).and_then(Result::err).and_then(Fault::into_message);
    reply.send(&json!({ "view": view, "trouble": trouble }))
}
