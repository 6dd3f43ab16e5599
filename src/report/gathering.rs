//! Summing up reviews one at a time. Only counts and a few examples are kept.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::circumstances;
use super::lessons::{self, Lessons};
use super::{Opening, OpeningGame, Period, PlayerReport, Tally, ThemeCount, TimeTrouble, WonPositions};
use crate::board::Color;
use crate::phrases::{Phase, Topic};
use crate::report::player::{Mistake, PlayerGame};
use crate::review::Review;
use crate::rules::GameResult;
use crate::tactics::{Effect, Explanation, Reason, Theme};

/// The trend goes by days, months or years: the finest that gives no more rows than this.
const MOST_PERIODS: usize = 24;
/// One lost game does not make an opening the worst.
const LEAST_GAMES: u32 = 2;
/// Nor does a cost of less than half a point.
const LEAST_COST: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Gathering {
    colors: [Tally; 2],
    games: usize,
    /// By family and the side's index.
    openings: BTreeMap<(&'static str, usize), (Tally, Vec<OpeningGame>)>,
    lost_on_time: u32,
    undated: u32,
    phases: [Tally; 3],
    themes: BTreeMap<Theme, ThemeCount>,
    won_positions: WonPositions,
    clock: TimeTrouble,
    days: BTreeMap<Vec<u32>, Tally>,
    lessons: Lessons,
    /// For the examples of every phase, and of every theme that a line shows, where a lesson takes only its main one.
    by_theme: Lessons,
}

impl Gathering {
    pub(crate) fn add(&mut self, game: &PlayerGame) {
        let (review, mistakes) = (&game.review, game.mistakes());
        for &side in &game.sides {
            let is_own = |(_, mistake): &&(usize, Mistake)| mistake.reviewed.position.turn() == side;
            let mistakes: Vec<_> = mistakes.iter().filter(is_own).collect();
            self.add_game(game, side);
            self.add_phases(review, side);
            self.add_clock(review, side, &mistakes);
            self.add_won_position(review, side, &mistakes);
            mistakes.iter().for_each(|(_, mistake)| self.add_mistake(mistake));
        }
        self.games += 1;
    }

    fn add_game(&mut self, PlayerGame { review, source, .. }: &PlayerGame, side: Color) {
        let mut tally = Tally::default();
        tally.add_result(review.record().result(), side);
        tally.add_moves(review.performance_where(side, |_| true));
        self.colors[side.index()].merge(&tally);
        self.lost_on_time += u32::from(circumstances::is_lost_on_time(review.record(), side));
        match source.date.as_deref().and_then(circumstances::date) {
            Some(day) => self.days.entry(day).or_default().merge(&tally),
            None => self.undated += 1,
        }
        if let Some(variation) = review.opening() {
            let (sum, games) = self.openings.entry((variation.family(), side.index())).or_default();
            sum.merge(&tally);
            let (number, source, result) = (self.games, Arc::clone(source), review.record().result());
            games.push(OpeningGame { number, source, variation, result });
        }
    }

    fn add_phases(&mut self, review: &Review, side: Color) {
        let last = review.moves().last().map_or(review.record().start(), |reviewed| &reviewed.position);
        for (phase, tally) in Phase::ALL.into_iter().zip(&mut self.phases) {
            tally.add_moves(
                review.performance_where(side, |position| circumstances::phase(position) == phase),
            );
            if phase == circumstances::phase(last) {
                tally.add_result(review.record().result(), side);
            }
        }
    }

    fn add_clock(&mut self, review: &Review, side: Color, mistakes: &[&(usize, Mistake)]) {
        let trouble = circumstances::time_trouble(review.record(), side);
        self.clock.games += u32::from(trouble.iter().any(Option::is_some));
        for (reviewed, is_in_trouble) in review.moves().iter().zip(&trouble) {
            let rate = match is_in_trouble {
                Some(true) => &mut self.clock.in_trouble,
                Some(false) => &mut self.clock.otherwise,
                None => continue,
            };
            rate.moves += 1;
            rate.mistakes += u32::from(reviewed.is_mistake());
        }
        for (_, mistake) in mistakes.iter().filter(|(ply, _)| trouble[*ply] == Some(true)) {
            self.lessons.add(Topic::TimeTrouble, mistake);
        }
    }

    fn add_won_position(&mut self, review: &Review, side: Color, mistakes: &[&(usize, Mistake)]) {
        let result = review.record().result();
        let Some(last_chance) = review.last_winning_ply(side).filter(|_| result != GameResult::Undecided)
        else {
            return;
        };
        self.won_positions.reached += 1;
        if result != GameResult::Win(side) {
            self.won_positions.not_won += 1;
            if let Some((_, mistake)) = mistakes.iter().find(|(ply, _)| *ply >= last_chance) {
                self.lessons.add(Topic::WonPositions, mistake);
            }
        }
    }

    fn add_mistake(&mut self, mistake: &Mistake) {
        let reviewed = &mistake.reviewed;
        self.by_theme.add(Topic::Play(circumstances::phase(&reviewed.position)), mistake);
        lessons::topics(reviewed).into_iter().for_each(|topic| self.lessons.add(topic, mistake));
        for (line, is_missed) in [(&reviewed.refutation, false), (&reviewed.missed_win, true)] {
            let of_reason = |reason: &Reason| match reason.effect()? {
                Effect::Tactic(motif) if matches!(reason, Reason::Misses(..)) == is_missed => {
                    Some(motif.theme())
                }
                _ => None,
            };
            let themes = line.iter().flat_map(Explanation::themes);
            for theme in themes.chain(reviewed.reasons.iter().filter_map(of_reason)) {
                let count = self.themes.entry(theme).or_insert(ThemeCount { theme, made: 0, missed: 0 });
                *if is_missed { &mut count.missed } else { &mut count.made } += 1;
                self.by_theme
                    .add(if is_missed { Topic::Missed(theme) } else { Topic::Allowed(theme) }, mistake);
            }
        }
    }

    pub(crate) fn finish(self, names: &[String]) -> PlayerReport {
        let mut overall = self.colors[0].clone();
        overall.merge(&self.colors[1]);
        let mut openings = Vec::new();
        for ((name, side), (tally, games)) in self.openings {
            openings.push(Opening { name, color: Color::ALL[side], tally, is_worst: false, games });
        }
        openings.sort_by_key(|opening| Reverse(opening.tally.games));
        mark_worst(&mut openings, &overall);
        let mut themes: Vec<ThemeCount> = self.themes.into_values().collect();
        themes.sort_by_key(|count| Reverse(count.made + count.missed));
        PlayerReport {
            player: (!names.is_empty()).then(|| names.join(" / ")),
            lost_on_time: self.lost_on_time,
            undated: self.undated,
            overall,
            colors: self.colors,
            openings,
            phases: std::array::from_fn(|index| (Phase::ALL[index], self.phases[index].clone())),
            themes,
            won_positions: WonPositions {
                examples: self.lessons.examples(Topic::WonPositions),
                ..self.won_positions
            },
            trend: trend(&self.days),
            examples: self.lessons.all_examples().chain(self.by_theme.all_examples()).collect(),
            lessons: self.lessons.chosen(&self.clock),
            time_trouble: Some(self.clock).filter(|clock| clock.games > 0),
        }
    }
}

fn mark_worst(openings: &mut [Opening], overall: &Tally) {
    let cost = |Opening { tally, .. }: &Opening| {
        let below_usual = overall.score().zip(tally.score()).map_or(0.0, |(usual, score)| usual - score);
        below_usual / 100.0 * f64::from(tally.finished())
    };
    let costly = openings
        .iter_mut()
        .filter(|opening| opening.tally.finished() >= LEAST_GAMES && cost(opening) >= LEAST_COST);
    if let Some(worst) = costly.max_by(|one, other| cost(one).total_cmp(&cost(other))) {
        worst.is_worst = true;
    }
}

fn trend(days: &BTreeMap<Vec<u32>, Tally>) -> Vec<Period> {
    let cut = |day: &[u32], parts: usize| day[..day.len().min(parts)].to_vec();
    let rows = |parts| days.keys().map(|day| cut(day, parts)).collect::<BTreeSet<_>>().len();
    let parts = [3, 2].into_iter().find(|&parts| rows(parts) <= MOST_PERIODS).unwrap_or(1);
    let mut periods: BTreeMap<Vec<u32>, Tally> = BTreeMap::new();
    days.iter().for_each(|(day, tally)| periods.entry(cut(day, parts)).or_default().merge(tally));
    let period = |(date, tally): (Vec<u32>, Tally)| Period {
        name: date.iter().map(|part| format!("{part:02}")).collect::<Vec<_>>().join("."),
        start: date
            .iter()
            .zip([1.0, 12.0, 372.0])
            .map(|(&part, in_year)| f64::from(part - 1) / in_year)
            .sum(),
        tally,
    };
    periods.into_iter().map(period).collect()
}
