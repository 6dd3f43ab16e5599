//! The log-odds that a search will succeed, by which the search decides what to prune and what to reduce.
//!
//! 0 is an even chance, and each `LOGIT` multiplies the odds by e. They are a weighted sum of features: a logistic
//! model, whose weights are fitted to the search's own `samples` and then tuned by play.

use super::move_loop::Candidate;
use super::node::Node;
use super::reductions::logarithm;
use super::stack::Frame;
use crate::board::{Move, Position, Role};
use crate::search::params;

pub(crate) const LOGIT: i32 = 1024;
/// The value of a boolean feature that is true.
pub(crate) const UNIT: i32 = 256;
/// More material than this, won or lost in an exchange, changes the odds no further.
pub(crate) const DECISIVE_EXCHANGE: i32 = 800;

/// One term of the model.
#[derive(Clone, Copy)]
pub(crate) struct Feature {
    /// The name of its weight in `params`.
    pub(crate) name: &'static str,
    pub(crate) weight: i32,
    pub(crate) value: i32,
}

macro_rules! features {
    ($($name:ident: $value:expr),+ $(,)?) => {
        [$(Feature { name: stringify!($name), weight: params::$name(), value: $value }),+]
    };
}

#[inline(always)]
pub(crate) fn weigh<const N: usize>(features: &[Feature; N]) -> i32 {
    let mut sum = 0;
    for feature in features {
        sum += feature.weight * feature.value;
    }
    sum / UNIT
}

#[inline(always)]
fn flag(condition: bool) -> i32 {
    i32::from(condition) * UNIT
}

/// For a node that is not in check to fail high.
#[inline(always)]
pub(crate) fn of_cutoff(node: &Node, parent: &Frame) -> [Feature; 10] {
    let (entry, lead) = (&node.entry, node.static_eval - node.beta);
    let table_lead = if entry.decides(node.beta) { (entry.score - node.alpha).clamp(-500, 500) } else { 0 };
    features![
        cutoff_base: UNIT,
        cutoff_parent: parent.log_odds / (LOGIT / UNIT),
        cutoff_lead: lead.clamp(-600, 1200),
        cutoff_first_lead: lead.clamp(0, 150),
        cutoff_improving: flag(node.improving),
        cutoff_last_loss: parent.gain(node.static_eval).map_or(0, |gain| -gain.clamp(-150, 150)),
        cutoff_correction: node.correction.abs(),
        cutoff_table_side: if entry.decides(node.beta) { 2 * flag(table_lead > 0) - UNIT } else { 0 },
        // A much shallower search says less.
        cutoff_table_lead: table_lead * 4 / (3 + (node.depth - entry.depth).max(0)),
        cutoff_table_capture: flag(entry.mv.is_some_and(Move::is_noisy)),
    ]
}

/// For a quiet move to raise alpha, with its tactics left out. The sum only falls from one move to the next.
#[inline(always)]
pub(crate) fn of_quiet_move(node: &Node, order_score: i32) -> [Feature; 9] {
    features![
        quiet_base: UNIT,
        quiet_move_count: logarithm(node.move_count),
        quiet_order_score: order_score / 64,
        quiet_lead: discounted_lead(node),
        quiet_near_lead: lead_over_alpha(node).clamp(-100, 50),
        quiet_improving: flag(node.improving),
        // Where the network has been far off, little is certain.
        quiet_correction: node.correction.abs(),
        quiet_no_table_move: flag(node.entry.mv.is_none()),
        quiet_table_capture: flag(node.entry.mv.is_some_and(Move::is_noisy)),
    ]
}

#[inline(always)]
pub(crate) fn of_quiet_tactics(node: &Node, candidate: &Candidate) -> [Feature; 7] {
    let Candidate { mv, gives_check, .. } = *candidate;
    let [pawn, more] = losses(node.position, mv);
    features![
        quiet_check: flag(gives_check),
        // A check depends less on the evaluation.
        quiet_check_lead: if gives_check { discounted_lead(node) } else { 0 },
        quiet_attack: flag(makes_threat(node.position, mv)),
        quiet_far_pawn: flag(pushes_pawn_far(node.position, mv)),
        quiet_leaves_hanging: flag(leaves_hanging(node, candidate)),
        quiet_loses_pawn: pawn,
        quiet_loses_more: more,
    ]
}

/// For a capture or promotion to raise alpha.
#[inline(always)]
pub(crate) fn of_noisy_move(node: &Node, candidate: &Candidate, history: i32) -> [Feature; 9] {
    let Candidate { mv, gives_check, .. } = *candidate;
    let [pawn, more] = losses(node.position, mv);
    features![
        noisy_base: UNIT,
        noisy_history: history / 16,
        noisy_lead: discounted_lead(node),
        noisy_gain: node.position.gain(mv).min(DECISIVE_EXCHANGE),
        noisy_table_move: flag(node.entry.mv.is_some()),
        noisy_check: flag(gives_check),
        noisy_leaves_hanging: flag(leaves_hanging(node, candidate)),
        noisy_loses_pawn: pawn,
        noisy_loses_more: more,
    ]
}

/// For a capture to raise alpha in the quiescence search, if its exchange comes out even.
#[inline(always)]
pub(crate) fn of_even_capture(lead: i32, move_count: i32, history: i32, gives_check: bool) -> [Feature; 5] {
    features![
        capture_base: UNIT,
        capture_lead: lead.max(-1000),
        capture_move_count: logarithm(move_count),
        capture_history: history / 16,
        capture_check: flag(gives_check),
    ]
}

pub(crate) fn of_exchange(material: i32) -> [Feature; 1] {
    features![capture_exchange: material.clamp(-DECISIVE_EXCHANGE, DECISIVE_EXCHANGE)]
}

#[inline(always)]
fn lead_over_alpha(node: &Node) -> i32 {
    if node.position.in_check() { 0 } else { node.static_eval - node.alpha }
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

/// Whether the mover attacks a piece that is worth more than itself, or undefended.
#[inline(always)]
fn makes_threat(position: &Position, mv: Move) -> bool {
    let mover = position.mover(mv);
    (mover.attacks(mv.to(), position.occupied()) & position.prey(mover.role())).any()
}

#[inline(always)]
fn pushes_pawn_far(position: &Position, mv: Move) -> bool {
    position.mover(mv).role() == Role::Pawn && position.turn().rank(mv.to().rank()) >= 5
}

/// Whether the exchange that `mv` starts loses material, and whether it loses more than a pawn.
#[inline(always)]
fn losses(position: &Position, mv: Move) -> [i32; 2] {
    const PAWN_AND_A_HALF: i32 = Role::Pawn.value() * 3 / 2;
    let lost = -position.see_within(mv, -PAWN_AND_A_HALF - 1, 0);
    [flag(lost > 0), flag(lost > PAWN_AND_A_HALF)]
}
