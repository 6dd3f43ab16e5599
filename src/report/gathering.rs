//! Summing up reviews one at a time. Only counts and a few examples are kept.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::circumstances::{self, OpeningKey};
use super::lessons::{self, Lessons};
use super::{Opening, PlayerReport, Tally, ThemeCount, TimeTrouble, WonPositions};
use crate::board::{Color, Move, Position};
use crate::notation::{Notation, excerpt, move_list};
use crate::phrases::{Phase, Topic};
use crate::report::player::{Mistake, PlayerGame};
use crate::review::Review;
use crate::rules::GameResult;
use crate::tactics::{Explanation, Theme};

/// The trend goes by days, months or years: the finest that gives no more rows than this.
const MOST_PERIODS: usize = 24;

#[derive(Default)]
pub(crate) struct Gathering {
    colors: [Tally; 2],
    /// By opening and the side's index, with the first moves that the games share.
    openings: BTreeMap<(OpeningKey, usize), (Vec<Move>, Tally)>,
    phases: [Tally; 3],
    themes: BTreeMap<Theme, ThemeCount>,
    won_positions: WonPositions,
    clock: TimeTrouble,
    days: BTreeMap<Vec<u32>, Tally>,
    lessons: Lessons,
    /// For the examples of every theme that a line shows, where a lesson takes only its main one.
    by_theme: Lessons,
}

impl Gathering {
    pub(crate) fn add(&mut self, game: &PlayerGame) {
        let (review, mistakes) = (&game.review, game.mistakes());
        for &side in &game.sides {
            let is_own = |(_, mistake): &&(usize, Mistake)| mistake.reviewed.position.turn() == side;
            let mistakes: Vec<_> = mistakes.iter().filter(is_own).collect();
            self.add_game(review, side, game.source.date.as_deref());
            self.add_phases(review, side);
            self.add_clock(review, side, &mistakes);
            self.add_won_position(review, side, &mistakes);
            mistakes.iter().for_each(|(_, mistake)| self.add_mistake(mistake));
        }
    }

    fn add_game(&mut self, review: &Review, side: Color, date: Option<&str>) {
        let mut tally = Tally::default();
        tally.add_result(review.record().result(), side);
        tally.add_moves(review.performance(side));
        self.colors[side.index()].merge(&tally);
        if let Some(day) = date.and_then(circumstances::date) {
            self.days.entry(day).or_default().merge(&tally);
        }
        if let Some((key, moves)) = circumstances::opening(review.record()) {
            let (shared, sum) =
                self.openings.entry((key, side.index())).or_insert((moves.clone(), Tally::default()));
            shared.truncate(shared.iter().zip(&moves).take_while(|(one, other)| one == other).count());
            sum.merge(&tally);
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
        lessons::topics(reviewed).into_iter().for_each(|topic| self.lessons.add(topic, mistake));
        for (line, is_missed) in [(&reviewed.refutation, false), (&reviewed.missed_win, true)] {
            for theme in line.iter().flat_map(Explanation::themes) {
                let count = self.themes.entry(theme).or_insert(ThemeCount { theme, made: 0, missed: 0 });
                *if is_missed { &mut count.missed } else { &mut count.made } += 1;
                self.by_theme
                    .add(if is_missed { Topic::Missed(theme) } else { Topic::Allowed(theme) }, mistake);
            }
        }
    }

    /// The first moves of the openings are written in `notation`.
    pub(crate) fn finish(self, player: Option<String>, notation: Notation) -> PlayerReport {
        let mut overall = self.colors[0].clone();
        overall.merge(&self.colors[1]);
        let opening = |((key, side), (moves, tally)): ((OpeningKey, usize), (Vec<Move>, Tally))| {
            let moves = move_list::numbered(&Position::start(), &moves, notation);
            let name = match key {
                OpeningKey::Family(name) => excerpt(&name),
                OpeningKey::Eco(code) => format!("{} {moves}", excerpt(&code)).trim_end().to_owned(),
                OpeningKey::FirstMoves(_) => moves,
            };
            Opening { name, color: Color::ALL[side], tally }
        };
        let mut openings: Vec<Opening> = self.openings.into_iter().map(opening).collect();
        openings.sort_by_key(|opening| Reverse(opening.tally.games));
        let mut themes: Vec<ThemeCount> = self.themes.into_values().collect();
        themes.sort_by_key(|count| Reverse(count.made + count.missed));
        PlayerReport {
            player,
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

fn trend(days: &BTreeMap<Vec<u32>, Tally>) -> Vec<(String, Tally)> {
    let period = |day: &[u32], parts: usize| {
        day.iter().take(parts).map(|part| format!("{part:02}")).collect::<Vec<_>>().join(".")
    };
    let rows = |parts| days.keys().map(|day| period(day, parts)).collect::<BTreeSet<_>>().len();
    let parts = [3, 2].into_iter().find(|&parts| rows(parts) <= MOST_PERIODS).unwrap_or(1);
    let mut periods: BTreeMap<String, Tally> = BTreeMap::new();
    days.iter().for_each(|(day, tally)| periods.entry(period(day, parts)).or_default().merge(tally));
    periods.into_iter().collect()
}
