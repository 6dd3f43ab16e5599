//! The engine's work for the analysis board: live lines, reviews, and the verdict on a move in a puzzle.

use std::num::NonZero;
use std::sync::Mutex;
use std::time::Duration;
use std::{mem, thread};

use serde::Deserialize;
use serde_json::{Value, json};

use super::reply::{Fault, Reply};
use super::study::{Place, Studies};
use super::{locked, position};
use crate::board::Position;
use crate::engine::Engine;
use crate::notation::{Language, excerpt};
use crate::phrases::{self, Message};
use crate::play::MoveReader;
use crate::review::{Replay, Review, chances};
use crate::search::{Bound, Control, Event, Limits, Line, Report};
use crate::web::{self, Evaluation, Step};

const LINES: usize = 3;
const MOST_PLIES_SHOWN: usize = 10;
/// Lines that are shallower come and go within a few milliseconds.
const LEAST_DEPTH_SHOWN: u32 = 6;
/// A board that is left alone must not keep the processor busy. The page can ask for more.
const USUAL_TIME: Duration = Duration::from_secs(30);
const HASH_MEGABYTES: usize = 64;

/// One engine follows the position that was asked about last, and so profits from the search before.
pub(super) struct Analyst {
    engine: Mutex<Engine>,
    search: Mutex<Control>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Look {
    #[serde(flatten)]
    place: Place,
    is_searching: bool,
    is_endless: bool,
}

#[derive(Deserialize)]
pub(super) struct TypedMove {
    #[serde(flatten)]
    place: Place,
    typed: String,
}

impl Analyst {
    pub(super) fn new() -> Self {
        let mut engine = Engine::new();
        engine.set_lines(LINES);
        // Half the cores are left to the browser and to a review. If the system refuses, the defaults serve.
        let _ = engine.set_threads((thread::available_parallelism().map_or(1, NonZero::get) / 2).max(1));
        let _ = engine.set_hash_size(HASH_MEGABYTES);
        Self { engine: engine.into(), search: Mutex::default() }
    }

    /// Sends what the rules say of a position, and then its best lines as they improve.
    pub(super) fn look_at(&self, look: &Look, studies: &Studies, reply: &mut Reply) -> Result<(), Fault> {
        let (language, control) = (reply.language, Control::new());
        let game = studies.line_to(&look.place, language)?.to_game()?;
        let (position, outcome) = (game.position(), game.outcome());
        let is_searching = look.is_searching && outcome.is_none();
        if is_searching {
            mem::replace(&mut *locked(&self.search), control.clone()).stop();
        }
        reply.send(&json!({
            "fen": position.fen(),
            "choices": position::choices(position, position.legal_moves(), language),
            "outcome": outcome.map(|outcome| Message::Over(outcome).text(language)),
        }))?;
        if !is_searching {
            return Ok(());
        }
        let limits = if look.is_endless { Limits::default() } else { Limits::time(USUAL_TIME) };
        reply.follow(&control, |tell| {
            let last = locked(&self.engine).search_with(&game, &limits, &control, |event| {
                if let Event::Progress(report) = event
                    && report.lines.iter().all(|line| line.depth >= LEAST_DEPTH_SHOWN && is_exact(line))
                {
                    best_lines(position, report, language).into_iter().for_each(tell);
                }
            });
            best_lines(position, &last, language)
                .filter(|_| !control.is_stopped())
                .into_iter()
                .for_each(tell);
        });
        Ok(())
    }
}

fn is_exact(line: &Line) -> bool {
    line.bound == Bound::Exact
}

fn best_lines(position: &Position, report: &Report, language: Language) -> Option<Value> {
    let entry = |Line { moves, score, .. }: &Line| {
        let moves = &moves[..moves.len().min(MOST_PLIES_SHOWN)];
        let mut entry = json!(Evaluation::new(chances::for_white(*score, position.turn()), position.turn()));
        entry["steps"] = json!(Step::line(position, moves, phrases::notation(language)));
        entry
    };
    let lines: Vec<Value> = report.lines.iter().filter(|line| !line.moves.is_empty()).map(entry).collect();
    Some(json!({ "depth": report.lines.first()?.depth, "lines": lines }))
}

/// Sends the move, or why there is none such.
pub(super) fn read_move(
    TypedMove { place, typed }: &TypedMove,
    studies: &Studies,
    reply: &mut Reply,
) -> Result<(), Fault> {
    let (language, game) = (reply.language, studies.line_to(place, reply.language)?.to_game()?);
    let answer = match MoveReader::new(language, None).read(typed, game.position()) {
        Ok(mv) => json!({ "choice": position::choices(game.position(), [mv].into_iter(), language)[0] }),
        Err(reason) => json!({ "reason": position::refusal(&excerpt(typed), reason, language) }),
    };
    reply.send(&answer)
}

/// Sends the fraction that is done, as it grows. The review then belongs to the game.
pub(super) fn review(place: &Place, studies: &Studies, reply: &mut Reply) -> Result<(), Fault> {
    let (record, control) = (studies.with_sheet(place, |sheet| Ok(sheet.record.clone()))?, Control::new());
    let review = reply.follow(&control, |tell| {
        let progress = |done| tell(json!({ "done": done }));
        Review::with_progress(&mut Engine::new(), &record, &Limits::nodes(Review::NODES), &control, &progress)
    })?;
    if control.is_stopped() {
        return Ok(());
    }
    studies.with_sheet(place, |sheet| {
        sheet.take_review(review);
        Ok(())
    })
}

/// Judges a move in the place of the mistake that follows `place` in the main line.
pub(super) fn judge_attempt(
    TypedMove { place, typed }: &TypedMove,
    studies: &Studies,
    reply: &mut Reply,
) -> Result<(), Fault> {
    let ply = studies.line_to(place, reply.language)?.main_line.plies.len();
    let (mut puzzle, game) = studies.with_sheet(place, |sheet| {
        let review = sheet.review.as_ref().ok_or(Fault::Unknown)?;
        let puzzle = review.moves().get(ply).filter(|reviewed| reviewed.is_puzzle()).ok_or(Fault::Unknown)?;
        Ok((puzzle.clone(), Replay::of(review.record())?.game_at(ply)))
    })?;
    let mv = game.position().parse_uci(typed)?;
    puzzle.try_move(&mut Engine::new(), &game, mv, &Limits::nodes(Review::NODES));
    reply.send(&web::choice(&puzzle, mv, reply.language))
}
