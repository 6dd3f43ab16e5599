//! Mistakes sorted by what they have to teach.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Lesson, TimeTrouble, circumstances};
use crate::phrases::Topic;
use crate::report::player::Mistake;
use crate::review::ReviewedMove;
use crate::tactics::{Effect, Explanation, Payoff, Reason};

const LESSONS: usize = 3;
const EXAMPLES: usize = 3;
/// A missed mate that keeps the win costs no chances, but counts as this many points.
const LEAST_COST: f64 = 10.0;

#[derive(Default)]
pub(super) struct Lessons(BTreeMap<Topic, Lesson>);

impl Lessons {
    pub(super) fn add(&mut self, topic: Topic, mistake: &Mistake) {
        let lesson =
            self.0.entry(topic).or_insert(Lesson { topic, mistakes: 0, cost: 0.0, examples: Vec::new() });
        lesson.mistakes += 1;
        lesson.cost += mistake.reviewed.loss.max(LEAST_COST) / 100.0;
        let examples = &mut lesson.examples;
        match examples.iter_mut().find(|example| Arc::ptr_eq(&example.source, &mistake.source)) {
            Some(example) if example.reviewed.loss < mistake.reviewed.loss => *example = mistake.clone(),
            Some(_) => {}
            None => examples.push(mistake.clone()),
        }
        examples.sort_by(|one, other| other.reviewed.loss.total_cmp(&one.reviewed.loss));
        examples.truncate(EXAMPLES);
    }

    pub(super) fn examples(&self, topic: Topic) -> Vec<Mistake> {
        self.0.get(&topic).map(|lesson| lesson.examples.clone()).unwrap_or_default()
    }

    pub(super) fn all_examples(&self) -> impl Iterator<Item = (Topic, Vec<Mistake>)> {
        self.0.iter().map(|(&topic, lesson)| (topic, lesson.examples.clone()))
    }

    /// The most costly.
    pub(super) fn chosen(mut self, clock: &TimeTrouble) -> Vec<Lesson> {
        // The clock is to blame only for the mistakes beyond the player's usual rate.
        if let Some(lesson) = self.0.get_mut(&Topic::TimeTrouble) {
            lesson.cost *= 1.0 - clock.otherwise.percent() / clock.in_trouble.percent();
        }
        let mut lessons: Vec<Lesson> = self.0.into_values().filter(|lesson| lesson.cost > 0.0).collect();
        lessons.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        lessons.truncate(LESSONS);
        lessons
    }
}

/// What a mistake allowed and what it missed. One with no known cause is put down to its phase.
pub(super) fn topics(reviewed: &ReviewedMove) -> Vec<Topic> {
    let topic = |line: &Option<Explanation>, of_theme: fn(_) -> Topic, of_material| {
        let line = line.as_ref()?;
        let material = matches!(line.payoff, Some(Payoff::Material(_))).then_some(of_material);
        line.main_theme().map(of_theme).or(material)
    };
    let allowed = topic(&reviewed.refutation, Topic::Allowed, Topic::LostMaterial);
    let missed = topic(&reviewed.missed_win, Topic::Missed, Topic::MissedMaterial);
    let of_reason = |reason: &Reason| {
        let is_missed = matches!(reason, Reason::Misses(..));
        Some(match reason.effect()? {
            Effect::Weakens(_, weakness) => Topic::Strategy(weakness.subject()),
            Effect::Tactic(motif) if is_missed => Topic::Missed(motif.theme()),
            Effect::Tactic(motif) => Topic::Allowed(motif.theme()),
            Effect::Takes(_) | Effect::TakesBack(_) if is_missed => Topic::MissedMaterial,
            Effect::Takes(_) | Effect::TakesBack(_) => Topic::LostMaterial,
        })
    };
    let mut topics: Vec<Topic> = [allowed, missed]
        .into_iter()
        .flatten()
        .chain(reviewed.reasons.iter().filter_map(of_reason))
        .collect();
    if topics.is_empty() {
        topics.push(Topic::Play(circumstances::phase(&reviewed.position)));
    }
    topics
}
