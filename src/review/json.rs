//! A review as one line of JSON.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Alternative, Course, Opening, PerformanceJson, Review, ReviewedMove};
use crate::analysis::job::{Format, json_line, json_opening, limits_in, parse_json};
use crate::analysis::json::{Moves, ScoreJson, claim_name};
use crate::board::Color;
use crate::notation::items::Item;
use crate::notation::{CastlingStyle, Language, move_list};
use crate::tactics::{Explanation, Theme};

/// Its sentences are in this language.
pub(crate) struct Json(pub(crate) Language);

/// The fields that are known before the review.
#[derive(Serialize)]
struct Heading {
    index: u64,
    tags: Map<String, Value>,
    result: &'static str,
    fen: String,
    final_fen: Option<String>,
}

#[derive(Serialize)]
struct GameJson {
    #[serde(flatten)]
    heading: Heading,
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<String>,
    eval: ScoreJson,
    opening: Option<Opening>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repertoire: Option<Value>,
    white: Option<PerformanceJson>,
    black: Option<PerformanceJson>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
pub(crate) struct MoveJson {
    number: u32,
    color: String,
    uci: String,
    san: String,
    eval: ScoreJson,
    bestmove: Option<String>,
    loss: f64,
    loss_cp: u32,
    mark: Option<&'static str>,
    book: bool,
    better: Vec<LineJson>,
    missed_mate: Option<u32>,
    allowed_mate: Option<u32>,
    missed_claim: Option<&'static str>,
    refutation: Option<ExplanationJson>,
    missed_win: Option<ExplanationJson>,
    causes: Vec<&'static str>,
    explanation: Option<String>,
}

#[derive(Serialize)]
struct ExplanationJson {
    #[serde(flatten)]
    moves: Moves,
    themes: Vec<&'static str>,
}

#[derive(Serialize)]
struct LineJson {
    eval: ScoreJson,
    #[serde(flatten)]
    moves: Moves,
}

impl Format<Item, Review> for Json {
    fn parse(&self, game: &Item, text: &str) -> Result<Option<String>, &'static str> {
        parse_json(text, &heading(game)).map(|stored| limits_in(&stored))
    }

    fn opening(&self, game: &Item) -> String {
        json_opening(&heading(game))
    }

    fn text(&self, game: &Item, review: &Review) -> String {
        self.line(game, review, None)
    }

    fn text_with_limits(&self, game: &Item, review: &Review, limits: &str) -> String {
        self.line(game, review, Some(limits.to_owned()))
    }
}

impl Json {
    fn line(&self, game: &Item, review: &Review, limits: Option<String>) -> String {
        let style = game.record.castling_style();
        json_line(&GameJson {
            heading: heading(game),
            limits,
            eval: review.start_score().into(),
            opening: review.opening,
            repertoire: review.course.map(|course| course_json(review, course, style)),
            white: review.performance(Color::White).map(PerformanceJson::from),
            black: review.performance(Color::Black).map(PerformanceJson::from),
            moves: review.moves().iter().map(|reviewed| move_json(reviewed, style, self.0)).collect(),
        })
    }
}

fn heading(Item { index, record, .. }: &Item) -> Heading {
    Heading {
        index: *index,
        tags: record.tags().map(|(name, value)| (name.to_owned(), value.into())).collect(),
        result: record.result().as_str(),
        fen: record.start().fen(),
        final_fen: record.to_game().ok().map(|game| game.position().fen()),
    }
}

fn course_json(review: &Review, course: Course, style: CastlingStyle) -> Value {
    let ply = match course {
        Course::Outside => return json!({ "status": "outside" }),
        Course::Inside => return json!({ "status": "inside" }),
        Course::Left(ply) => ply,
    };
    let reviewed = &review.moves[ply];
    let MoveJson { number, color, uci, san, .. } = move_json(reviewed, style, Language::English);
    let expected =
        reviewed.repertoire_moves.iter().flatten().map(|&mv| move_list::san(&reviewed.position, mv));
    let expected: Vec<String> = expected.collect();
    let status = if expected.is_empty() { "ended" } else { "left" };
    json!({ "status": status, "number": number, "color": color, "uci": uci, "san": san, "expected": expected })
}

pub(crate) fn move_json(reviewed: &ReviewedMove, style: CastlingStyle, language: Language) -> MoveJson {
    let position = &reviewed.position;
    let line_json = |better: &Alternative| LineJson {
        eval: better.score.into(),
        moves: Moves::new(position, &better.moves, style),
    };
    let explanation_json = |line: &Explanation| ExplanationJson {
        moves: Moves::new(&line.position, &line.moves, style),
        themes: line.themes().into_iter().map(Theme::name).collect(),
    };
    MoveJson {
        number: position.move_number(),
        color: position.turn().to_string().to_lowercase(),
        uci: reviewed.played.map_or("0000".to_owned(), |mv| mv.uci(style)),
        san: reviewed.played.map_or("--".to_owned(), |mv| move_list::san(position, mv)),
        eval: reviewed.score.into(),
        bestmove: reviewed.best.map(|mv| mv.uci(style)),
        loss: (reviewed.loss * 10.0).round() / 10.0,
        loss_cp: reviewed.centipawn_loss,
        mark: reviewed.judgement.map(|judgement| judgement.sign()),
        book: reviewed.is_book,
        better: reviewed.better.iter().map(line_json).collect(),
        missed_mate: reviewed.missed_mate,
        allowed_mate: reviewed.allowed_mate,
        missed_claim: reviewed.missed_claim.map(claim_name),
        refutation: reviewed.refutation.as_ref().map(explanation_json),
        missed_win: reviewed.missed_win.as_ref().map(explanation_json),
        causes: reviewed.cause_names(),
        explanation: reviewed.explanation(language),
    }
}
