//! One search as all its threads see it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::control::Control;
use super::limits::Limits;
use super::root::RootLine;
use super::time_manager::TimeManager;
use crate::board::{Color, Move, Position};
use crate::eval::is_known_draw;
use crate::rules::{Game, KeyHistory, State};
use crate::search::report::{Bound, Line, Report};
use crate::search::score::{DRAW, LONGEST_MATE};
use crate::search::static_eval::decided;
use crate::search::static_eval::scaling;
use crate::search::table::{Context, Table};
use crate::search::tree::tablebases;
use crate::search::wdl;
use crate::tablebase::{Ranked, Tablebases, Verdict, basic_mates};

/// Everything that a caller says about a search.
pub(crate) struct Request<'a> {
    pub(crate) game: &'a Game,
    pub(crate) limits: &'a Limits,
    pub(crate) control: &'a Control,
    /// When the clock started.
    pub(crate) started: Instant,
    /// The time that a move takes to reach the clock.
    pub(crate) overhead: Duration,
    /// How many of the best moves get an exact score and a line.
    pub(crate) lines: usize,
    pub(crate) tablebases: &'a Tablebases,
    /// How many centipawns worse than an equal position a draw is for the side to move.
    pub(crate) contempt: i32,
}

impl Request<'_> {
    /// Whether the position is proved dead in a small share of the search's nodes and time.
    fn is_dead(&self, deadline: Option<Duration>) -> bool {
        const LEAST_POSITIONS: u64 = 500;
        let by_nodes = self.limits.nodes.map_or(u64::MAX, |nodes| nodes / 4);
        let by_time = deadline.map_or(u64::MAX, |deadline| (deadline / 64).as_micros() as u64);
        let budget = by_nodes.min(by_time);
        let may_go_on = |seen| seen <= LEAST_POSITIONS || seen <= budget && !self.control.is_stopped();
        self.game.position().is_proved_dead(|seen| may_go_on(seen as u64))
    }
}

/// It is read at every node, so it has a cache line to itself.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Flag(AtomicBool);

impl Flag {
    pub(crate) fn set(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline(always)]
    pub(crate) fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}

pub(crate) struct Job {
    pub(crate) root: Position,
    pub(crate) keys: KeyHistory,
    /// The root's moves. Unless a tablebase has ranked them, they all stand as draws.
    pub(crate) moves: Vec<Ranked>,
    is_ranked: bool,
    /// Whether neither side can mate, whatever is played.
    pub(crate) is_dead: bool,
    /// Whether some legal moves are left out, so that the score need not be the position's.
    pub(crate) is_restricted: bool,
    pub(crate) tablebases: Tablebases,
    /// The most men in a position that the search looks up.
    pub(crate) probed_pieces: u32,
    pub(crate) lines: usize,
    /// The contempt, as a score.
    contempt: i32,
    pub(crate) limits: Limits,
    pub(crate) control: Control,
    pub(crate) started: Instant,
    pub(crate) time: TimeManager,
    pub(crate) table: Arc<Table>,
    pub(crate) context: Context,
    /// Set by the first thread to see that the search is over.
    pub(crate) finished: Flag,
    /// Takes each helper's best line after each depth.
    pub(crate) helper_lines: Sender<RootLine>,
    pub(crate) nodes: AtomicU64,
    pub(crate) tablebase_hits: AtomicU64,
}

impl Job {
    pub(crate) fn new(request: &Request, table: Arc<Table>, helper_lines: Sender<RootLine>) -> Self {
        let root = *request.game.position();
        let mut moves: Vec<Move> = root.legal_moves().collect();
        if moves.iter().any(|mv| request.limits.moves.contains(mv)) {
            moves.retain(|mv| request.limits.moves.contains(mv));
        }
        let (keys, tablebases) = (request.game.history().recent(), request.tablebases.clone());
        let ranking = tablebases.rank(&root, &keys, &moves);
        // Where the ranking makes progress by itself, probes would only hide the mates from the search.
        let probed_pieces = if matches!(ranking, Some((_, true))) { 0 } else { tablebases.most_pieces() };
        let is_ranked = ranking.is_some();
        let unranked = || moves.iter().map(|&mv| Ranked { mv, verdict: Verdict::Draw, urgency: 0 }).collect();
        let time = TimeManager::new(request, moves.len());
        let white_contempt = if root.turn() == Color::White { request.contempt } else { -request.contempt };
        Self {
            root,
            context: Context::new(&keys, white_contempt),
            keys,
            lines: request.lines.min(moves.len()).max(1),
            contempt: wdl::from_centipawns(request.contempt, &root),
            moves: ranking.map_or_else(unranked, |(ranked, _)| ranked),
            is_ranked,
            is_dead: request.is_dead(time.deadline),
            is_restricted: moves.len() < root.count_moves() as usize,
            tablebases,
            probed_pieces,
            limits: request.limits.clone(),
            control: request.control.clone(),
            started: request.started,
            time,
            table,
            finished: Flag::default(),
            helper_lines,
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(if is_ranked { moves.len() as u64 } else { 0 }),
        }
    }

    /// Ends the search on all threads if the caller has said so or the hard limit has passed, and returns whether
    /// it is over. Every thread looks: with more threads than cores, the main one may not be running.
    pub(crate) fn finish_if_due(&self) -> bool {
        let is_late = self.time.deadline.is_some_and(|deadline| self.started.elapsed() >= deadline);
        if self.control.is_stopped() || is_late && !self.control.is_pondering() {
            self.finished.set();
        }
        self.finished.is_set()
    }

    /// The score of a draw for the side to move at `ply`.
    #[inline(always)]
    pub(crate) fn draw_at(&self, ply: usize) -> i32 {
        if ply.is_multiple_of(2) { DRAW - self.contempt } else { DRAW + self.contempt }
    }

    pub(crate) fn report(&self, found: &[RootLine]) -> Report {
        Report {
            lines: found.iter().map(|found| self.line(found)).collect(),
            nodes: self.nodes.load(Relaxed),
            time: self.started.elapsed(),
            hash_full: self.table.fullness(),
            tablebase_hits: self.tablebase_hits.load(Relaxed),
        }
    }

    fn line(&self, found: &RootLine) -> Line {
        // A tablebase knows better than any score short of a mate.
        let ranked =
            self.moves.iter().find(|ranked| self.is_ranked && found.moves.first() == Some(&ranked.mv));
        let known = ranked
            .filter(|_| found.score.abs() < LONGEST_MATE)
            .map(|ranked| tablebases::score_of(ranked.verdict, 0));
        let score = known.or(found.shown).unwrap_or(found.score);
        let is_sure_draw = self.is_dead
            || score == self.draw_at(0) && (is_known_draw(&self.root) || basic_mates::applies_to(&self.root))
            || (known.is_some() || found.moves.is_empty()) && score.abs() < 100;
        // Contempt says how much Ferz minds a draw, not how likely one is.
        let unbiased = if score == self.draw_at(0) { DRAW } else { score };
        Line {
            moves: found.moves[..self.plies_until_the_end(&found.moves)].to_vec(),
            score: wdl::public_score(score, &self.root),
            bound: if known.is_some() { Bound::Exact } else { found.bound },
            wdl: if is_sure_draw { [0, 1000, 0] } else { wdl::chances(unbiased, &self.root) },
            depth: found.depth as u32,
            selective_depth: found.selective_depth as u32,
            network_score: scaling::unscaled(known.unwrap_or(decided::restored(found.score)), &self.root),
        }
    }

    /// How many of `moves` are played before a rule ends the game.
    fn plies_until_the_end(&self, moves: &[Move]) -> usize {
        let (mut position, mut keys) = (self.root, self.keys.clone());
        let last = moves.iter().position(|&mv| {
            position.make(mv);
            keys.push(&position);
            keys.state(&position) != State::Ongoing
        });
        last.map_or(moves.len(), |last| last + 1)
    }
}
