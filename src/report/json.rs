//! A report as one JSON object.

use serde_json::{Value, json};

use super::{Lesson, Opening, OpeningGame, PlayerReport, Tally, ThemeCount};
use crate::notation::{CastlingStyle, Language};
use crate::phrases::{Phase, ReportPhrase, Topic};
use crate::report::player::Mistake;
use crate::review::move_json;

impl PlayerReport {
    pub(crate) fn to_json(&self, language: Language) -> Value {
        let theme = |ThemeCount { theme, made, missed }: &ThemeCount| json!({ "theme": theme.name(), "made": made, "missed": missed });
        let phases =
            self.phases.iter().map(|(phase, tally)| (phase_name(*phase), with_tally(json!({}), tally)));
        let trend =
            self.trend.iter().map(|period| with_tally(json!({ "period": period.name }), &period.tally));
        let mut report = with_tally(json!({ "player": self.player }), &self.overall);
        report["white"] = with_tally(json!({}), &self.colors[0]);
        report["black"] = with_tally(json!({}), &self.colors[1]);
        report["openings"] = self.openings.iter().map(opening).collect();
        report["phases"] = phases.collect();
        report["themes"] = self.themes.iter().map(theme).collect();
        report["won_positions"] = json!({
            "reached": self.won_positions.reached,
            "not_won": self.won_positions.not_won,
            "examples": examples(&self.won_positions.examples, language),
        });
        report["time_trouble"] = json!(self.time_trouble);
        report["lost_on_time"] = self.lost_on_time.into();
        report["trend"] = trend.collect();
        report["undated"] = self.undated.into();
        report["lessons"] = self.lessons.iter().map(|found| lesson(found, language)).collect();
        report
    }
}

fn opening(Opening { name, color, tally, is_worst, games }: &Opening) -> Value {
    let game = |OpeningGame { source, variation, result, .. }: &OpeningGame| json!({ "game": &**source, "opening": variation, "result": result.as_str() });
    let mut row = with_tally(json!({ "opening": name, "color": color.to_string().to_lowercase() }), tally);
    row["worst"] = (*is_worst).into();
    row["list"] = games.iter().map(game).collect();
    row
}

fn with_tally(mut object: Value, tally: &Tally) -> Value {
    for (name, count) in json!(tally).as_object().into_iter().flatten() {
        object[name] = count.clone();
    }
    object["score"] = tally.score().into();
    object["accuracy"] = tally.accuracy().into();
    object
}

fn phase_name(phase: Phase) -> &'static str {
    ["opening", "middlegame", "endgame"][phase as usize]
}

fn lesson(lesson: &Lesson, language: Language) -> Value {
    let (topic, theme) = match lesson.topic {
        Topic::Allowed(theme) => ("made", Some(theme.name())),
        Topic::Missed(theme) => ("missed", Some(theme.name())),
        Topic::Strategy(subject) => ("strategy", Some(subject.name())),
        Topic::LostMaterial => ("made", None),
        Topic::MissedMaterial => ("missed", None),
        Topic::Play(phase) => (phase_name(phase), None),
        Topic::TimeTrouble => ("time_trouble", None),
        Topic::WonPositions => ("won_positions", None),
    };
    json!({
        "topic": topic,
        "theme": theme,
        "title": ReportPhrase::Topic(lesson.topic).text(language),
        "advice": ReportPhrase::Advice(lesson.topic).text(language),
        "mistakes": lesson.mistakes,
        "cost": (lesson.cost * 100.0).round() / 100.0,
        "examples": examples(&lesson.examples, language),
    })
}

fn examples(mistakes: &[Mistake], language: Language) -> Value {
    let example = |Mistake { source, reviewed, .. }: &Mistake| {
        let position = &reviewed.position;
        let style = if position.is_chess960() { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
        json!({ "game": &**source, "fen": position.fen(), "move": move_json(reviewed, style, language) })
    };
    mistakes.iter().map(example).collect()
}
