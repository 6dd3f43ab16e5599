//! The rules' verdict on a position or a game, in words and as JSON.

use serde::Serialize;

use super::job::json_line;
use super::json::{claim_name, state_name};
use crate::board::Color;
use crate::notation::items::Item;
use crate::notation::pgn::Record;
use crate::notation::{Language, excerpt};
use crate::phrases::StatusPhrase;
use crate::rules::{Game, GameResult, State};

#[derive(Serialize)]
struct Status {
    index: u64,
    fen: String,
    state: &'static str,
    result: &'static str,
    claimable: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cannot_mate: Option<Vec<String>>,
}

/// `helpless` are the sides that cannot mate, if that was asked.
pub(crate) fn json(index: u64, game: &Game, helpless: Option<&[Color]>) -> String {
    json_line(&Status {
        index,
        fen: game.position().fen(),
        state: state_name(game.state()),
        result: game.result().as_str(),
        claimable: game.claims().into_iter().map(claim_name).collect(),
        cannot_mate: helpless.map(|sides| sides.iter().map(|side| side.to_string().to_lowercase()).collect()),
    })
}

/// The sides that no series of legal moves lets mate.
pub(crate) fn helpless(game: &Game) -> Vec<Color> {
    let is_dead = matches!(game.state(), State::InsufficientMaterial | State::DeadPosition);
    Color::ALL.into_iter().filter(|&side| is_dead || game.position().cannot_mate(side)).collect()
}

/// `Game 3 (Karpov - Kasparov)` or `Position 3 (WAC.003)`.
pub(crate) fn label(item: &Item, is_game: bool, language: Language) -> String {
    let player = |side| item.record.tag(side).filter(|&name| name != "?");
    let players = player("White").zip(player("Black")).map(|(white, black)| format!("{white} - {black}"));
    let name = players.or(item.id.clone()).map(|name| format!(" ({})", excerpt(&name))).unwrap_or_default();
    let kind = if is_game { StatusPhrase::Game } else { StatusPhrase::Position };
    format!("{} {}{name}", kind.text(language), item.index)
}

pub(crate) fn verdict(game: &Game, helpless: &[Color], language: Language) -> String {
    if let Some(outcome) = game.outcome() {
        return format!("{}, {}", StatusPhrase::Outcome(outcome).text(language), outcome.result());
    }
    let (position, claims) = (game.position(), game.claims());
    let mut clauses = vec![StatusPhrase::ToMove { side: position.turn(), in_check: position.in_check() }];
    clauses.extend((!claims.is_empty()).then_some(StatusPhrase::Claimable(&claims)));
    clauses.extend(helpless.iter().copied().map(StatusPhrase::CannotMate));
    clauses.iter().map(|clause| clause.text(language)).collect::<Vec<_>>().join("; ")
}

/// Says so if the board has ended the game and the record gives another result.
pub(crate) fn contradiction(record: &Record, game: &Game, language: Language) -> Option<String> {
    let on_board = game.outcome()?.result();
    let results = [(true, record.tagged_result().unwrap_or_default()), (false, record.result())];
    let (is_tag, written) =
        results.into_iter().find(|&(_, result)| result != on_board && result != GameResult::Undecided)?;
    Some(StatusPhrase::Contradiction { is_tag, written, on_board }.text(language))
}
