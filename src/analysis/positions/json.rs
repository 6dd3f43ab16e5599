//! A position's result as one line of JSON.

use serde::Serialize;
use serde_json::Value;

use super::Task;
use crate::analysis::job::{Format, json_line, json_opening, limits_in, parse_json};
use crate::analysis::json::{Moves, ScoreJson};
use crate::search::{Line, Report};

pub(crate) struct Json;

/// The fields that are known before the search.
#[derive(Serialize)]
struct Heading<'a> {
    index: u64,
    id: Option<&'a str>,
    fen: String,
}

#[derive(Serialize)]
struct Analysis<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<&'a str>,
    bestmove: Option<String>,
    depth: u32,
    nodes: u64,
    time_ms: u64,
    lines: Vec<LineJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solved: Option<bool>,
}

#[derive(Serialize)]
struct LineJson {
    score: ScoreJson,
    wdl: [u16; 3],
    #[serde(flatten)]
    moves: Moves,
}

impl Json {
    pub(crate) fn says_solved(text: &str) -> Option<bool> {
        serde_json::from_str::<Value>(text).ok()?["solved"].as_bool()
    }
}

impl Format<Task, Report> for Json {
    fn parse(&self, task: &Task, text: &str) -> Result<Option<String>, &'static str> {
        let stored = parse_json(text, &heading(task))?;
        let best = stored["bestmove"].as_str().and_then(|mv| task.game.position().parse_uci(mv).ok());
        let mate = stored["lines"][0]["score"]["mate"].as_i64().map(|moves| moves as i32);
        task.check_verdict(stored["solved"].as_bool(), best, mate).map(|()| limits_in(&stored))
    }

    fn opening(&self, task: &Task) -> String {
        json_opening(&heading(task))
    }

    fn text(&self, task: &Task, report: &Report) -> String {
        line(task, report, None)
    }

    fn text_with_limits(&self, task: &Task, report: &Report, limits: &str) -> String {
        line(task, report, Some(limits))
    }
}

fn line(task: &Task, report: &Report, limits: Option<&str>) -> String {
    let line_json = |line: &Line| LineJson {
        score: line.score.into(),
        wdl: line.wdl,
        moves: Moves::new(task.game.position(), &line.moves, task.castling_style),
    };
    json_line(&Analysis {
        heading: heading(task),
        limits,
        bestmove: report.best_move().map(|mv| mv.uci(task.castling_style)),
        depth: report.lines.first().map_or(0, |line| line.depth),
        nodes: report.nodes,
        time_ms: report.time.as_millis() as u64,
        lines: report.lines.iter().map(line_json).collect(),
        solved: task.is_solved_by(report),
    })
}

fn heading(task: &Task) -> Heading<'_> {
    Heading { index: task.index, id: task.id.as_deref(), fen: task.game.position().fen() }
}
