//! A player's report as a page: the charts' data, the games, and each example as a short game for the viewer.

use std::convert::Infallible;
use std::sync::Arc;

use serde_json::{Value, json};

use super::game::{About, Moves};
use super::pages::unread_line;
use super::{SEAL, element, game_line, viewer};
use crate::analysis::Batch;
use crate::analysis::input::Unread;
use crate::board::Color;
use crate::notation::Language;
use crate::phrases::{ReportPhrase, Topic};
use crate::report::player::{Mistake, PlayerGame};
use crate::report::{Lesson, PlayerReport, Tally, ThemeCount, WonPositions};
use crate::search::Limits;

const CHARTS: &str = concat!(
    "<style>\n",
    include_str!("assets/report.css"),
    "</style>\n<script>\n\"use strict\";\n",
    include_str!("assets/charts.js"),
    include_str!("assets/report.js"),
    "</script>\n",
);

/// The page of a report that is being gathered.
pub(crate) struct ReportPage {
    language: Language,
    /// A line for each of the player's games, for the openings to open to.
    games: Vec<String>,
}

impl ReportPage {
    pub(crate) fn new(language: Language) -> Self {
        Self { language, games: Vec::new() }
    }

    /// Takes the games in the order in which the report does.
    pub(crate) fn add(&mut self, game: &PlayerGame) {
        let about = About::of(self.games.len() as u64 + 1, game.review.record());
        self.games.push(game_line(&about, &Moves::of_review(&game.review, self.language).without_puzzles()));
    }

    /// Tries every move in the examples, within a share of the review's `limits`.
    pub(crate) fn finish(
        self,
        report: &PlayerReport,
        unread: &Unread,
        batch: &mut Batch,
        limits: &Limits,
    ) -> String {
        let Self { language, mut games } = self;
        let mut writer = Writer { report, language, first_example: games.len(), examples: Vec::new() };
        let charts = element("report", &writer.charts());
        let Ok(()) = batch.run(
            writer.examples.into_iter().cloned(),
            |engine, mut example| {
                example.prepare_puzzle(engine, limits);
                example
            },
            |example| {
                let place = example.source.place(language);
                let about = About::of_example(games.len() as u64 + 1, &example, &place);
                games.push(game_line(&about, &Moves::of_example(&example, language)));
                Ok::<(), Infallible>(())
            },
        );
        SEAL.after(&[viewer(language), CHARTS].concat())
            + &charts
            + "\n"
            + &games.concat()
            + &unread_line(unread)
    }
}

struct Writer<'a> {
    report: &'a PlayerReport,
    language: Language,
    /// The examples follow the games.
    first_example: usize,
    /// Each once, however many charts show it.
    examples: Vec<&'a Mistake>,
}

impl<'a> Writer<'a> {
    fn charts(&mut self) -> Value {
        let (report, language) = (self.report, self.language);
        let say = |phrase: ReportPhrase| phrase.text(language);
        let table = |heading, rows: Vec<Value>| json!({ "heading": say(heading), "rows": rows });
        let lessons: Vec<Value> = report.lessons.iter().map(|lesson| self.lesson(lesson)).collect();
        let WonPositions { reached, not_won, ref examples } = report.won_positions;
        let won_positions = json!({
            "heading": say(ReportPhrase::Topic(Topic::WonPositions)),
            "text": say(ReportPhrase::WonPositions { reached, not_won }),
            "won": reached - not_won,
            "notWon": not_won,
            "examples": self.numbers(examples),
        });
        let time_trouble = report.clock_text(language).map(|text| {
            let clock = report.time_trouble.as_ref().filter(|clock| clock.in_trouble.moves > 0);
            json!({
                "heading": say(ReportPhrase::Topic(Topic::TimeTrouble)),
                "text": text,
                "inTrouble": clock.map(|clock| clock.in_trouble.percent()),
                "otherwise": clock.map(|clock| clock.otherwise.percent()),
                "examples": self.of_topic(Topic::TimeTrouble),
            })
        });
        let sides = Color::ALL.map(|side| row(say(ReportPhrase::Side(side)), &report.colors[side.index()]));
        let colors = [row(say(ReportPhrase::AllGames), &report.overall)].into_iter().chain(sides);
        let openings = report.openings.iter().map(|opening| {
            let mut row = row(say(ReportPhrase::OpeningAs(opening.name, opening.color)), &opening.tally);
            row["worst"] = opening.is_worst.then(|| say(ReportPhrase::Worst)).into();
            row["side"] = opening.color.index().into();
            row["games"] =
                opening.games.iter().map(|game| json!([game.number, game.variation.name])).collect();
            row
        });
        let phases = report.phases.iter().map(|(phase, tally)| {
            let mut row = row(say(ReportPhrase::Phase(*phase)), tally);
            row["examples"] = self.of_topic(Topic::Play(*phase)).into();
            row
        });
        let phases = table(ReportPhrase::Phases, phases.collect());
        let trend = report.trend.iter().map(|period| {
            let mut row = row(period.name.clone(), &period.tally);
            row["start"] = period.start.into();
            row
        });
        let heading = if lessons.is_empty() { ReportPhrase::NoLessons } else { ReportPhrase::Lessons };
        json!({
            "title": say(ReportPhrase::Title(report.player.as_deref())),
            "columns": ([0, 1, 2, 3, 4, 5].map(|index| say(ReportPhrase::Column(index)))),
            "themeColumns": ([ReportPhrase::Made, ReportPhrase::Missed].map(say)),
            "key": say(ReportPhrase::Key),
            "trendNote": report.trend_note().map(say),
            "phaseNote": say(ReportPhrase::PhaseNote),
            "lessons": table(heading, lessons),
            "colors": table(ReportPhrase::Color, colors.collect()),
            "openings": table(ReportPhrase::Openings, openings.collect()),
            "phases": phases,
            "trend": table(ReportPhrase::Trend, trend.collect()),
            "themes": table(ReportPhrase::Themes, report.themes.iter().map(|count| self.theme(count)).collect()),
            "wonPositions": won_positions,
            "timeTrouble": time_trouble,
        })
    }

    fn lesson(&mut self, lesson: &'a Lesson) -> Value {
        json!({
            "name": ReportPhrase::Topic(lesson.topic).text(self.language),
            "cost": ReportPhrase::Cost(lesson.mistakes, lesson.cost).text(self.language),
            "advice": ReportPhrase::Advice(lesson.topic).text(self.language),
            "examples": self.numbers(&lesson.examples),
        })
    }

    fn theme(&mut self, &ThemeCount { theme, made, missed }: &ThemeCount) -> Value {
        let examples = [Topic::Allowed(theme), Topic::Missed(theme)].map(|topic| self.of_topic(topic));
        json!({
            "name": ReportPhrase::Theme(theme).text(self.language),
            "counts": [made, missed],
            "examples": examples.concat(),
        })
    }

    fn of_topic(&mut self, topic: Topic) -> Vec<usize> {
        self.numbers(self.report.examples.get(&topic).map_or(&[], Vec::as_slice))
    }

    /// The places of `mistakes` among the page's games, from 0.
    fn numbers(&mut self, mistakes: &'a [Mistake]) -> Vec<usize> {
        let first = self.first_example;
        let number = |mistake: &'a Mistake| {
            let is_same = |other: &&Mistake| {
                Arc::ptr_eq(&other.source, &mistake.source)
                    && other.reviewed.position.fen() == mistake.reviewed.position.fen()
            };
            self.examples.iter().position(is_same).unwrap_or_else(|| {
                self.examples.push(mistake);
                self.examples.len() - 1
            })
        };
        mistakes.iter().map(number).map(|number| first + number).collect()
    }
}

fn row(name: String, tally: &Tally) -> Value {
    json!({ "name": name, "tally": tally, "score": tally.score(), "accuracy": tally.accuracy() })
}
