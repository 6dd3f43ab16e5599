//! A player's report as a page: the charts' data, and each example as a short game for the viewer.

use std::convert::Infallible;
use std::sync::Arc;

use serde_json::{Value, json};

use super::game::{About, Moves};
use super::{SEAL, element, game_line, unread_line, viewer};
use crate::analysis::Batch;
use crate::analysis::input::Unread;
use crate::board::Color;
use crate::notation::Language;
use crate::phrases::{ReportPhrase, Topic};
use crate::report::player::Mistake;
use crate::report::{Lesson, PlayerReport, Tally, ThemeCount, WonPositions};
use crate::search::{Control, Limits};

const CHARTS: &str = concat!(
    "<style>\n",
    include_str!("assets/report.css"),
    "</style>\n<script>\n\"use strict\";\n",
    include_str!("assets/charts.js"),
    include_str!("assets/report.js"),
    "</script>\n",
);

impl PlayerReport {
    /// Tries every move in the lessons' examples. To do so in all the others would take many times as long.
    pub(crate) fn prepare_puzzles(&mut self, batch: &mut Batch, limits: &Limits) {
        let Ok(()) = batch.run(
            self.lessons.iter_mut().flat_map(|lesson| &mut lesson.examples),
            |engine, Mistake { history, reviewed, .. }| {
                reviewed.try_every_move(engine, history, limits, &Control::new());
            },
            Ok::<(), Infallible>,
        );
    }

    pub(crate) fn to_html(&self, language: Language, unread: &Unread) -> String {
        let mut writer = Writer { report: self, language, examples: Vec::new() };
        let charts = writer.charts();
        let example = |(index, mistake): (u64, &&Mistake)| {
            let place = ReportPhrase::Game(&mistake.source.file, mistake.source.index).text(language);
            game_line(&About::of_example(index, mistake, &place), &Moves::of_example(mistake, language))
        };
        let examples: String = (1..).zip(&writer.examples).map(example).collect();
        [
            &SEAL.after(&[viewer(language), CHARTS].concat()),
            &element("report", &charts),
            "\n",
            &examples,
            &unread_line(unread),
        ]
        .concat()
    }
}

struct Writer<'a> {
    report: &'a PlayerReport,
    language: Language,
    /// Each once, however many charts show it.
    examples: Vec<&'a Mistake>,
}

impl<'a> Writer<'a> {
    fn charts(&mut self) -> Value {
        let (report, language) = (self.report, self.language);
        let say = |phrase: ReportPhrase| phrase.text(language);
        let table = |heading, rows: Vec<Value>| json!({ "heading": say(heading), "rows": rows });
        // These come first, as theirs are the examples whose every move has been tried.
        let lessons: Vec<Value> = report.lessons.iter().map(|lesson| self.lesson(lesson)).collect();
        let WonPositions { reached, not_won, ref examples } = report.won_positions;
        let won_positions = json!({
            "heading": say(ReportPhrase::Topic(Topic::WonPositions)),
            "text": say(ReportPhrase::WonPositions { reached, not_won }),
            "won": reached - not_won,
            "notWon": not_won,
            "examples": self.numbers(examples),
        });
        let time_trouble = report.time_trouble.as_ref().map(|clock| {
            json!({
                "heading": say(ReportPhrase::Topic(Topic::TimeTrouble)),
                "text": report.time_trouble_phrase().map(say),
                "inTrouble": clock.in_trouble.percent(),
                "otherwise": clock.otherwise.percent(),
                "examples": self.of_topic(Topic::TimeTrouble),
            })
        });
        let sides = Color::ALL.map(|side| row(say(ReportPhrase::Side(side)), &report.colors[side.index()]));
        let colors = [row(say(ReportPhrase::AllGames), &report.overall)].into_iter().chain(sides);
        let openings = report.openings.iter();
        let openings =
            openings.map(|one| row(say(ReportPhrase::OpeningAs(&one.name, one.color)), &one.tally));
        let phases = report.phases.iter().map(|(phase, tally)| {
            let mut row = row(say(ReportPhrase::Phase(*phase)), tally);
            row["examples"] = self.of_topic(Topic::Play(*phase)).into();
            row
        });
        let phases = table(ReportPhrase::Phases, phases.collect());
        let trend = report.trend.iter().map(|(period, tally)| row(period.clone(), tally));
        let heading = if lessons.is_empty() { ReportPhrase::NoLessons } else { ReportPhrase::Lessons };
        json!({
            "title": say(ReportPhrase::Title(report.player.as_deref())),
            "columns": ([0, 1, 2, 3, 4, 5].map(|index| say(ReportPhrase::Column(index)))),
            "themeColumns": ([ReportPhrase::Made, ReportPhrase::Missed].map(say)),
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
        mistakes.iter().map(number).collect()
    }
}

fn row(name: String, tally: &Tally) -> Value {
    json!({ "name": name, "tally": tally, "score": tally.score(), "accuracy": tally.accuracy() })
}
