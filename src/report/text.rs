//! A report for a terminal.

use super::{Lesson, PlayerReport, Tally};
use crate::board::Color;
use crate::notation::{Judgement, Language, excerpt};
use crate::phrases::ReportPhrase;
use crate::report::player::Mistake;

const SHOWN_OPENINGS: usize = 10;
const MARKS: [Judgement; 4] =
    [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder, Judgement::MissedMate];

impl PlayerReport {
    pub(crate) fn to_text(&self, language: Language) -> String {
        let say = |phrase: ReportPhrase| phrase.text(language);
        let line = |phrase: ReportPhrase| phrase.text(language) + "\n";
        let tallies = |heading, rows: Vec<(String, &Tally)>| tally_table(say(heading), rows, language);

        let sides = Color::ALL.map(|side| (say(ReportPhrase::Side(side)), &self.colors[side.index()]));
        let colors = [(say(ReportPhrase::AllGames), &self.overall)].into_iter().chain(sides);
        let openings = self.openings.iter().take(SHOWN_OPENINGS);
        let openings = openings.map(|row| (say(ReportPhrase::OpeningAs(row.name, row.color)), &row.tally));
        let more_openings = self.openings.len().checked_sub(SHOWN_OPENINGS).filter(|&more| more > 0);
        let more_openings =
            more_openings.map(|more| line(ReportPhrase::MoreOpenings(more))).unwrap_or_default();
        let worst = self.openings.iter().find(|row| row.is_worst).map(|row| {
            format!("{} — {}.\n", say(ReportPhrase::Worst), say(ReportPhrase::OpeningAs(row.name, row.color)))
        });
        let phases = self.phases.iter().map(|(phase, tally)| (say(ReportPhrase::Phase(*phase)), tally));
        let trend = self.trend.iter().map(|period| (period.name.clone(), &period.tally));
        let themes = self.themes.iter().map(|count| {
            vec![say(ReportPhrase::Theme(count.theme)), count.made.to_string(), count.missed.to_string()]
        });
        let (reached, not_won) = (self.won_positions.reached, self.won_positions.not_won);
        let sections = [
            line(ReportPhrase::Title(self.player.as_deref().map(excerpt).as_deref())),
            tallies(ReportPhrase::Color, colors.collect()) + &line(ReportPhrase::Key),
            tallies(ReportPhrase::Openings, openings.collect()) + &more_openings + &worst.unwrap_or_default(),
            tallies(ReportPhrase::Phases, phases.collect()) + &line(ReportPhrase::PhaseNote),
            tallies(ReportPhrase::Trend, trend.collect()) + &self.trend_note().map(line).unwrap_or_default(),
            table(
                [ReportPhrase::Themes, ReportPhrase::Made, ReportPhrase::Missed].map(say).into(),
                themes.collect(),
            ),
            line(ReportPhrase::WonPositions { reached, not_won })
                + &examples(&self.won_positions.examples, language),
            self.clock_text(language).map(|text| text + "\n").unwrap_or_default(),
            line(if self.lessons.is_empty() { ReportPhrase::NoLessons } else { ReportPhrase::Lessons }),
        ];
        let lessons = (1..).zip(&self.lessons).map(|(number, found)| lesson(number, found, language));
        sections
            .into_iter()
            .filter(|section| !section.is_empty())
            .chain(lessons)
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub(crate) fn trend_note(&self) -> Option<ReportPhrase<'static>> {
        (self.undated > 0)
            .then_some(ReportPhrase::Undated { undated: self.undated, games: self.overall.games })
    }

    /// There is nothing to say with no clock times and no loss on time.
    pub(crate) fn clock_text(&self, language: Language) -> Option<String> {
        let trouble = self.time_trouble.as_ref().map(|clock| ReportPhrase::TimeTrouble {
            moves: clock.in_trouble.moves,
            mistakes: clock.in_trouble.mistakes,
            percent: clock.in_trouble.percent(),
            percent_otherwise: clock.otherwise.percent(),
        });
        let (timed, games) = (self.time_trouble.as_ref().map_or(0, |clock| clock.games), self.overall.games);
        let lost = (self.lost_on_time > 0).then_some(ReportPhrase::LostOnTime(self.lost_on_time));
        trouble.or(lost)?;
        let phrases = [lost, Some(ReportPhrase::Timed { timed, games }), trouble].into_iter().flatten();
        Some(phrases.map(|phrase| phrase.text(language)).collect::<Vec<_>>().join(" "))
    }
}

fn lesson(number: usize, lesson: &Lesson, language: Language) -> String {
    let Lesson { topic, mistakes, cost, .. } = *lesson;
    let [title, cost, advice] =
        [ReportPhrase::Topic(topic), ReportPhrase::Cost(mistakes, cost), ReportPhrase::Advice(topic)]
            .map(|phrase| phrase.text(language));
    format!("{number}. {title}: {cost}\n   {advice}\n{}", examples(&lesson.examples, language))
}

fn examples(mistakes: &[Mistake], language: Language) -> String {
    let example = |mistake: &Mistake| {
        format!("   - {}\n     {}\n", mistake.source.text(language), mistake.explained(language))
    };
    mistakes.iter().map(example).collect()
}

fn tally_table(heading: String, rows: Vec<(String, &Tally)>, language: Language) -> String {
    let columns = (0..6).map(|index| ReportPhrase::Column(index).text(language));
    let head = [heading].into_iter().chain(columns).chain(MARKS.map(|mark| mark.sign().to_owned()));
    let row = |(name, tally): (String, &Tally)| {
        let percent = |value: Option<f64>| value.map_or("-".to_owned(), |value| format!("{value:.1}%"));
        let results = [tally.games, tally.wins, tally.draws, tally.losses].map(|count| count.to_string());
        let marks = [tally.inaccuracies, tally.mistakes, tally.blunders, tally.missed_mates];
        let rates = [tally.score(), tally.accuracy()].map(percent);
        [name].into_iter().chain(results).chain(rates).chain(marks.map(|count| count.to_string())).collect()
    };
    table(head.collect(), rows.into_iter().map(row).collect())
}

/// The first column is set to the left and the others to the right. With no rows there is no table.
fn table(head: Vec<String>, rows: Vec<Vec<String>>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let rows = [vec![head], rows].concat();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let cell = |(column, (text, &width)): (usize, (&String, &usize))| match column {
        0 => format!("{text:width$}"),
        _ => format!("  {text:>width$}"),
    };
    rows.iter().map(|row| row.iter().zip(&widths).enumerate().map(cell).collect::<String>() + "\n").collect()
}
