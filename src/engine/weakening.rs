//! Playing below full strength, as a person would: the policy proposes moves, and a short search checks them.
//!
//! A move's odds are `exp(logit / temperature - care * loss)`, where the loss is the search's, against its own
//! best move. With no care that is the policy alone, and with much of it, the search alone.

use std::ops::RangeInclusive;
use std::sync::Arc;

use fastrand::Rng;

use super::policy::{Inputs, Policy, ShallowSearch, winning_chances};
use crate::board::Move;
use crate::rules::{Game, State};
use crate::search::{Limits, Line, Report, Request, Score, ThreadPool};
use crate::tablebase::Tablebases;

pub(super) const ELOS: RangeInclusive<u32> = 500..=3000;

/// For some ratings: the temperature, the care and the depth.
const LEVELS: [(u32, [f32; 3]); 7] = [
    (500, [1.25, 0.001, 1.0]),
    (800, [1.05, 0.002, 1.0]),
    (1100, [0.92, 0.003, 2.0]),
    (1500, [0.75, 0.007, 3.0]),
    (1900, [0.65, 0.06, 4.0]),
    (2400, [0.7, 0.35, 6.0]),
    (3000, [0.7, 1.6, 8.5]),
];

/// Up to this move the policy is not sharpened, so that openings vary as people's do.
const OPENING_MOVES: u32 = 3;
/// A loss this small in those moves is only the network's taste.
const OPENING_TASTE: f32 = 2.0;
/// For all the searches of one move, so that it comes at once.
const MOST_NODES: u64 = 40_000;
/// Enough to drive a bare king to the edge and mate it.
const FINISHING_NODES: u64 = 4000;
/// A score, in the network's units, with which nobody wants a draw.
const WINNING: i32 = 900;
/// A winning side that has made no progress for so many plies starts to calculate.
const PATIENCE: u32 = 16;

pub(super) struct Level {
    elo: u32,
    temperature: f32,
    /// By how much a move's logit falls for each point that it loses.
    care: f32,
    /// A fraction is the chance of one ply more.
    depth: f32,
}

impl Level {
    pub(super) fn new(elo: u32) -> Self {
        let elo = elo.clamp(*ELOS.start(), *ELOS.end());
        let above = LEVELS.partition_point(|&(level, _)| level < elo).max(1);
        let ((low, weaker), (high, stronger)) = (LEVELS[above - 1], LEVELS[above]);
        let share = (elo - low) as f32 / (high - low) as f32;
        let between = |i: usize| weaker[i] * (stronger[i] / weaker[i]).powf(share);
        Self { elo, temperature: between(0), care: between(1), depth: between(2) }
    }

    /// The report's first line is the chosen one.
    pub(super) fn search(&self, pool: &mut ThreadPool, request: &Request, random: &mut Rng) -> Report {
        let (game, depth) = (request.game, (self.depth + random.f32()) as u32);
        let mut calculation = Calculation { pool, request, nodes: 0 };
        let mut report = calculation.search(Limits::depth(depth), request.lines);
        let best = report.lines[0].clone();
        if best.moves.is_empty() {
            return report;
        }
        if must_finish(game, &best) {
            let limits = Limits { depth: Some(u32::MAX), ..Limits::nodes(FINISHING_NODES) };
            let deeper = calculation.search(limits, request.lines);
            report = if deeper.lines[0].depth >= best.depth { deeper } else { report };
        } else {
            let chosen = self.choose(&mut calculation, best, random);
            report.lines.retain(|line| line.moves.first() != chosen.moves.first());
            report.lines.insert(0, chosen);
            report.lines.truncate(request.lines);
        }
        Report { nodes: calculation.nodes, time: request.started.elapsed(), ..report }
    }

    /// A loss can only lower a move's appeal, so few moves need a search before the leader is out of reach.
    fn choose(&self, calculation: &mut Calculation, best: Line, random: &mut Rng) -> Line {
        let game = calculation.request.game;
        let appeals = self.appeals(calculation, random);
        let appeal_of_best = appeals.iter().find(|(mv, _)| *mv == best.moves[0]);
        let mut leader = (appeal_of_best.map_or(f32::MIN, |&(_, appeal)| appeal), best.clone());
        let forgiven = if is_opening(game) { OPENING_TASTE } else { 0.0 };
        for (mv, appeal) in appeals {
            if appeal <= leader.0 || calculation.nodes >= MOST_NODES {
                break;
            }
            if is_winning(&best) && draws(game, mv) {
                continue;
            }
            let limits = Limits { moves: vec![mv], ..Limits::depth(best.depth) };
            let line = calculation.search(limits, 1).lines.swap_remove(0);
            let checked = appeal - self.care * (worth(&best) - worth(&line) - forgiven).max(0.0);
            if checked > leader.0 {
                leader = (checked, line);
            }
        }
        leader.1
    }

    /// The allowed moves, the most appealing first. With Gumbel noise, taking the highest is a fair draw.
    fn appeals(&self, calculation: &Calculation, random: &mut Rng) -> Vec<(Move, f32)> {
        let Request { game, limits, .. } = calculation.request;
        let inputs = Inputs::new(game, &mut ShallowSearch::new(Arc::clone(calculation.pool.network())));
        let logits = Policy::embedded().logits(&inputs, self.elo);
        let temperature = if is_opening(game) { 1.0 } else { self.temperature };
        let noisy = |logit: f32| logit / temperature - (-random.f64().ln()).ln() as f32;
        let mut appeals: Vec<_> = inputs.moves.into_iter().zip(logits.into_iter().map(noisy)).collect();
        if appeals.iter().any(|(mv, _)| limits.moves.contains(mv)) {
            appeals.retain(|(mv, _)| limits.moves.contains(mv));
        }
        appeals.sort_by(|a, b| b.1.total_cmp(&a.1));
        appeals
    }
}

/// The searches for one move, which share the caller's limits.
struct Calculation<'a> {
    pool: &'a mut ThreadPool,
    request: &'a Request<'a>,
    nodes: u64,
}

impl Calculation<'_> {
    fn search(&mut self, own: Limits, lines: usize) -> Report {
        let given = &self.request.limits;
        let nodes_left = given.nodes.unwrap_or(u64::MAX).min(MOST_NODES).saturating_sub(self.nodes);
        let limits = Limits {
            depth: own.depth.into_iter().chain(given.depth).min(),
            nodes: Some(own.nodes.unwrap_or(u64::MAX).min(nodes_left)),
            // Given a clock, the search would hurry whenever it has only one move to look at.
            time: given.clock.map(|clock| clock.remaining / 16).into_iter().chain(given.time).min(),
            moves: if own.moves.is_empty() { given.moves.clone() } else { own.moves },
            ..Limits::default()
        };
        let request = Request { limits: &limits, lines, tablebases: &Tablebases::NONE, ..*self.request };
        let report = self.pool.search(&request, &mut |_| {});
        self.nodes += report.nodes;
        report
    }
}

/// Winning chances in percent, and a little for the score itself, which still counts in a decided game.
fn worth(line: &Line) -> f32 {
    match line.score {
        Score::Centipawns(_) => {
            winning_chances(line.network_score) + line.network_score.clamp(-4000, 4000) as f32 / 400.0
        }
        Score::Mate(moves) if moves > 0 => 115.0 + 20.0 / moves as f32,
        Score::Mate(moves) => -15.0 + 20.0 / moves.min(-1) as f32,
    }
}

fn is_opening(game: &Game) -> bool {
    game.position().move_number() <= OPENING_MOVES
}

fn is_winning(line: &Line) -> bool {
    line.network_score >= WINNING
}

fn draws(game: &Game, mv: Move) -> bool {
    let (after, mut keys) = (game.position().after(mv), game.history().recent());
    keys.push(&after);
    !matches!(keys.state(&after), State::Ongoing | State::Checkmate)
}

/// The policy has no plan, so every level plays its best against a king and pawns, or when a won game stalls.
fn must_finish(game: &Game, best: &Line) -> bool {
    let (position, us) = (game.position(), game.position().turn());
    let is_mopping_up =
        position.non_pawns(!us).is_empty() && position.non_pawns(us).any() && position.side(!us).count() <= 3;
    is_mopping_up || is_winning(best) && (position.halfmove_clock() >= PATIENCE || game.occurrences() > 1)
}
