//! The odds that a search will succeed, by which the search decides what to skip and what to reduce.
//!
//! Odds are logarithmic: 0 is an even chance, and each `LOGIT` multiplies the ratio by e. They are a weighted
//! sum of signs. The weights are fitted to the search's own `trials`, and then tuned by play.

use super::move_loop::Candidate;
use super::node::Node;
use super::params;
use super::reductions::logarithm;
use super::stack::Frame;
use crate::board::{Bitboard, Move, Position, Role};

pub(super) const LOGIT: i32 = 1024;
/// The strength of a sign that either holds or does not.
pub(super) const UNIT: i32 = 256;
/// More material than this, won or lost in an exchange, changes the odds no further.
pub(super) const DECISIVE_EXCHANGE: i32 = 800;

/// One piece of evidence.
#[derive(Clone, Copy)]
pub(super) struct Sign {
    /// That of its weight in `params`.
    pub(super) name: &'static str,
    pub(super) weight: i32,
    pub(super) strength: i32,
}

macro_rules! signs {
    ($($name:ident: $strength:expr),+ $(,)?) => {
        [$(Sign { name: stringify!($name), weight: params::$name(), strength: $strength }),+]
    };
}

#[inline(always)]
pub(super) fn weigh<const N: usize>(signs: &[Sign; N]) -> i32 {
    let mut sum = 0;
    for sign in signs {
        sum += sign.weight * sign.strength;
    }
    sum / UNIT
}

#[inline(always)]
fn holds(condition: bool) -> i32 {
    i32::from(condition) * UNIT
}

/// For a node that is not in check to reach beta.
#[inline(always)]
pub(super) fn of_holding(node: &Node, parent: &Frame) -> [Sign; 10] {
    let (entry, lead) = (&node.entry, node.evaluation - node.beta);
    let table_lead = if entry.decides(node.beta) { (entry.score - node.alpha).clamp(-500, 500) } else { 0 };
    signs![
        hold_base: UNIT,
        hold_parent: parent.odds / (LOGIT / UNIT),
        hold_lead: lead.clamp(-600, 1200),
        hold_first_lead: lead.clamp(0, 150),
        hold_improving: holds(node.improving),
        hold_last_loss: parent.gain(node.evaluation).map_or(0, |gain| -gain.clamp(-150, 150)),
        hold_correction: node.correction.abs(),
        hold_table_side: if entry.decides(node.beta) { 2 * holds(table_lead > 0) - UNIT } else { 0 },
        // A much shallower search says less.
        hold_table_lead: table_lead * 4 / (3 + (node.depth - entry.depth).max(0)),
        hold_table_capture: holds(entry.mv.is_some_and(Move::is_noisy)),
    ]
}

/// For a quiet move to raise alpha, with its tactics left out. These odds only fall from one move to the next.
#[inline(always)]
pub(super) fn of_quiet_move(node: &Node, rank: i32) -> [Sign; 9] {
    signs![
        quiet_base: UNIT,
        quiet_lateness: logarithm(node.move_count),
        quiet_rank: rank / 64,
        quiet_lead: discounted_lead(node),
        quiet_near_lead: lead_over_alpha(node).clamp(-100, 50),
        quiet_improving: holds(node.improving),
        // Where the network has been far off, little is certain.
        quiet_correction: node.correction.abs(),
        quiet_no_table_move: holds(node.entry.mv.is_none()),
        quiet_table_capture: holds(node.entry.mv.is_some_and(Move::is_noisy)),
    ]
}

#[inline(always)]
pub(super) fn of_quiet_tactics(node: &Node, candidate: &Candidate) -> [Sign; 7] {
    let Candidate { mv, gives_check, .. } = *candidate;
    let [pawn, more] = losses(node.position, mv);
    signs![
        quiet_check: holds(gives_check),
        // A check depends less on the evaluation.
        quiet_check_lead: if gives_check { discounted_lead(node) } else { 0 },
        quiet_attack: holds(makes_threat(node.position, mv)),
        quiet_far_pawn: holds(pushes_pawn_far(node.position, mv)),
        quiet_leaves_hanging: holds(leaves_hanging(node, candidate)),
        quiet_loses_pawn: pawn,
        quiet_loses_more: more,
    ]
}

/// For a capture or promotion to raise alpha.
#[inline(always)]
pub(super) fn of_noisy_move(node: &Node, candidate: &Candidate, history: i32) -> [Sign; 9] {
    let Candidate { mv, gives_check, .. } = *candidate;
    let [pawn, more] = losses(node.position, mv);
    signs![
        noisy_base: UNIT,
        noisy_history: history / 16,
        noisy_lead: discounted_lead(node),
        noisy_gain: node.position.gain(mv).min(DECISIVE_EXCHANGE),
        noisy_table_move: holds(node.entry.mv.is_some()),
        noisy_check: holds(gives_check),
        noisy_leaves_hanging: holds(leaves_hanging(node, candidate)),
        noisy_loses_pawn: pawn,
        noisy_loses_more: more,
    ]
}

/// For a capture to raise alpha in the quiescence search, if its exchange comes out even.
#[inline(always)]
pub(super) fn of_even_capture(lead: i32, move_count: i32, history: i32, gives_check: bool) -> [Sign; 5] {
    signs![
        capture_base: UNIT,
        capture_lead: lead.max(-1000),
        capture_lateness: logarithm(move_count),
        capture_history: history / 16,
        capture_check: holds(gives_check),
    ]
}

pub(super) fn of_exchange(material: i32) -> [Sign; 1] {
    signs![capture_exchange: material.clamp(-DECISIVE_EXCHANGE, DECISIVE_EXCHANGE)]
}

#[inline(always)]
fn lead_over_alpha(node: &Node) -> i32 {
    if node.position.in_check() { 0 } else { node.evaluation - node.alpha }
}

/// The deeper the search, the less the evaluation says.
#[inline(always)]
fn discounted_lead(node: &Node) -> i32 {
    lead_over_alpha(node).clamp(-800, 150) * 9 / (7 + node.depth)
}

/// Whether the move neither moves a hanging piece nor gains time by a check.
#[inline(always)]
fn leaves_hanging(node: &Node, candidate: &Candidate) -> bool {
    !candidate.gives_check && node.hanging.any() && !node.hanging.contains(candidate.mv.from())
}

/// Whether the mover attacks a piece that is dearer than itself, or undefended.
#[inline(always)]
fn makes_threat(position: &Position, mv: Move) -> bool {
    let (mover, targets) = (position.mover(mv), position.non_pawns(!position.turn()));
    let dearer = match mover.role() {
        Role::Pawn => targets,
        Role::Knight | Role::Bishop => position.role(Role::Rook) | position.role(Role::Queen),
        Role::Rook => position.role(Role::Queen),
        Role::Queen | Role::King => Bitboard::EMPTY,
    };
    (mover.attacks(mv.to(), position.occupied()) & targets & (dearer | !position.threats())).any()
}

#[inline(always)]
fn pushes_pawn_far(position: &Position, mv: Move) -> bool {
    position.mover(mv).role() == Role::Pawn && position.turn().rank(mv.to().rank()) >= 5
}

/// Whether the exchange that `mv` starts loses material, and whether it loses more than a pawn.
#[inline(always)]
fn losses(position: &Position, mv: Move) -> [i32; 2] {
    let loses = !position.exchange_wins(mv, 0);
    [holds(loses), holds(loses && !position.exchange_wins(mv, -Role::Pawn.value() * 3 / 2))]
}
