//! One thread's state, and what every node type shares: making moves, evaluating, polling for the end.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use arrayvec::ArrayVec;

use super::stack::Stack;
use crate::board::{Move, Position, Role};
use crate::cpu::{inlined, out_of_line};
use crate::eval::simd::Simd;
use crate::eval::{Evaluator, KNOWN_WIN, Network, queen_against_rook};
use crate::memory::Buffer;
use crate::rules::KeyHistory;
use crate::search::ordering::history::Histories;
use crate::search::ordering::picker::{Lists, Picker, PickerNode};
use crate::search::report::Event;
use crate::search::run::job::Job;
use crate::search::run::root::RootMoves;
use crate::search::run::time_manager::TimeManager;
use crate::search::score::{DRAW, MAX_PLY, NONE};
use crate::search::static_eval::correction::Corrections;
use crate::search::static_eval::decided;
use crate::search::static_eval::scaling;
use crate::search::table::{Context, Entry, Table};

/// The nodes between looks at the clock and at the other threads.
const POLL_INTERVAL: u64 = 512;
/// These nodes are searched however short the time. They take a few milliseconds, and finish depth 1 in a real game.
const LEAST_NODES: u64 = 2048;

/// The search was cut off. The line is left as it stood, so the searcher is of no further use.
pub(crate) struct Stopped;

pub(crate) type Searched<T = i32> = Result<T, Stopped>;

pub(crate) type SharedCorrections = Arc<Buffer<Corrections>>;

/// What a thread keeps from one search to the next.
pub(crate) struct ThreadData {
    histories: Buffer<Histories>,
    pub(crate) corrections: SharedCorrections,
    pub(crate) evaluator: Evaluator,
    lists: Vec<Lists>,
    lines: Vec<ArrayVec<Move, MAX_PLY>>,
    /// The score of the last search.
    pub(crate) last_score: Option<i32>,
}

impl ThreadData {
    pub(crate) fn new(network: Arc<Network>, corrections: SharedCorrections) -> Self {
        Self {
            histories: Buffer::zeroed(1),
            corrections,
            evaluator: Evaluator::new(network, MAX_PLY),
            lists: (0..=MAX_PLY).map(|_| Lists::default()).collect(),
            lines: vec![ArrayVec::new(); MAX_PLY + 1],
            last_score: None,
        }
    }

    pub(crate) fn forget(&mut self) {
        bytemuck::fill_zeroes(&mut self.histories);
        self.corrections[0].clear();
        self.last_score = None;
    }
}

/// What only the main thread has: it keeps to the soft time limit and speaks to the caller.
pub(crate) struct MainThread<'a> {
    pub(crate) time: TimeManager,
    pub(crate) observer: &'a mut dyn FnMut(Event),
    /// The result of the last finished depth.
    pub(crate) root_entry: &'a mut Option<Entry>,
}

impl MainThread<'_> {
    /// Whether the search is over, or past its soft limit. Pondering costs no time.
    pub(crate) fn must_stop(&self, job: &Job) -> bool {
        job.finish_if_due() || self.time.is_spent && !job.control.is_pondering()
    }
}

pub(crate) struct Searcher<'a, S> {
    pub(crate) simd: S,
    pub(crate) job: &'a Job,
    pub(crate) table: &'a Table,
    pub(crate) context: Context,
    pub(crate) main: Option<MainThread<'a>>,
    pub(crate) histories: &'a mut Histories,
    pub(crate) corrections: &'a Corrections,
    evaluator: &'a mut Evaluator,
    lists: &'a mut [Lists],
    /// The triangular PV table: for each ply, the best line found from it.
    pub(crate) lines: &'a mut [ArrayVec<Move, MAX_PLY>],
    pub(crate) stack: Stack,
    pub(crate) keys: KeyHistory,
    pub(crate) root: RootMoves,
    pub(crate) root_depth: i32,
    pub(crate) selective_depth: usize,
    /// Whether one side is so far ahead that only the mate is left to find.
    pub(crate) is_decided: bool,
    /// Whether that is so with few men left, where depth finds the mate.
    pub(crate) is_won_ending: bool,
    /// Whether a null move is being verified, during which no other is tried.
    pub(crate) is_verifying: bool,
    /// What people were last shown for an exact best line.
    pub(crate) last_shown: i32,
    pub(crate) nodes: u64,
    nodes_shared: u64,
    next_poll: u64,
}

impl<'a, S: Simd> Searcher<'a, S> {
    pub(crate) fn new(simd: S, job: &'a Job, data: &'a mut ThreadData, main: Option<MainThread<'a>>) -> Self {
        data.evaluator.start_at(simd, &job.root);
        data.histories[0].fade();
        Self {
            simd,
            job,
            table: &job.table,
            context: job.context,
            main,
            histories: &mut data.histories[0],
            corrections: &data.corrections[0],
            evaluator: &mut data.evaluator,
            lists: &mut data.lists,
            lines: &mut data.lines,
            stack: Stack::new(),
            keys: job.keys.clone(),
            root: RootMoves::new(&job.moves),
            root_depth: 0,
            selective_depth: 0,
            is_decided: false,
            is_won_ending: false,
            is_verifying: false,
            last_shown: 0,
            nodes: 0,
            nodes_shared: 0,
            next_poll: 0,
        }
    }

    /// The next move. Table entries are prefetched a move ahead, as memory is slower than making a move.
    #[inline(always)]
    pub(crate) fn pick(&mut self, picker: &mut Picker, position: &Position, ply: usize) -> Option<Move> {
        picker.next(
            self.simd,
            &mut self.lists[ply],
            PickerNode { position, histories: self.histories, stack: &self.stack, ply },
            &inlined!(|mv: Move| {
                let resets_clock = mv.is_capture() | (position.mover(mv).role() == Role::Pawn);
                let clock = if resets_clock { 0 } else { position.halfmove_clock().saturating_add(1) };
                self.table.prefetch(self.context.key_of(position.likely_key_after(mv), clock, ply + 1));
            }),
        )
    }

    #[inline(always)]
    pub(crate) fn count_node(&mut self) -> Searched<()> {
        if self.nodes >= self.next_poll || self.job.finished.is_set() {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Makes `mv` on `child`, a copy of the position at `ply`. Every call is one node.
    #[inline(always)]
    pub(crate) fn make(&mut self, child: &mut Position, ply: usize, mv: Move) -> Searched<()> {
        self.count_node()?;
        out_of_line!(self.simd, {
            self.stack[ply].note_move(child, mv);
            self.evaluator.push(child.make(mv));
            debug_assert!(!child.key().is_multiple_of(256) || child.is_consistent(), "{child:?}");
            self.corrections.prefetch(child, &self.stack, ply + 1);
            self.keys.push(child);
        });
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn unmake(&mut self) {
        self.evaluator.pop();
        self.keys.pop();
    }

    /// The best line from `ply` is now `mv`, then the best line from the next ply.
    pub(crate) fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }

    /// The network's score: `stored`, if the table had it.
    #[inline(always)]
    pub(crate) fn raw_evaluation(&mut self, position: &Position, stored: i32) -> i32 {
        if stored == NONE { self.evaluator.evaluate(self.simd, position) } else { stored }
    }

    /// The static evaluation. It is shaped here, not in `eval`, so that stored networks keep their scores.
    #[inline(always)]
    pub(crate) fn adjusted(&self, position: &Position, raw_eval: i32, correction: i32) -> i32 {
        // Scaling or correcting a known win would drown the small steps that lead to the mate.
        if raw_eval.abs() > KNOWN_WIN {
            return decided::sharpened(raw_eval);
        }
        // This win takes most of the fifty moves, so scaling by their count would drown its steps too.
        if let Some(guided) = queen_against_rook(position) {
            return decided::flattened(guided + correction);
        }
        let score = decided::flattened(scaling::scaled(raw_eval, position) + correction);
        if self.is_decided { decided::with_mating_net(score, position) } else { score }
    }

    /// The score of a line that has reached the longest allowed.
    pub(crate) fn horizon_score(&mut self, position: &Position) -> i32 {
        if position.in_check() { DRAW } else { self.evaluator.evaluate(self.simd, position) }
    }

    /// The network's score for any position. It is not for use inside the tree, whose path it forgets.
    pub(crate) fn evaluate_apart(&mut self, position: &Position) -> i32 {
        self.evaluator.start_at(self.simd, position);
        let score = self.horizon_score(position);
        self.evaluator.start_at(self.simd, &self.job.root);
        score
    }

    /// Adds this thread's new nodes to the job's, and returns the total.
    pub(crate) fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.job.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    fn poll(&mut self) -> Searched<()> {
        let nodes_left = self.job.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.share_nodes());
        let must_stop = match &self.main {
            None => nodes_left == 0 || self.job.finish_if_due(),
            Some(_) if self.root_depth == 1 && self.nodes < LEAST_NODES => false,
            Some(_) if self.root_depth > 1 && nodes_left == 0 => true,
            Some(main) => main.must_stop(self.job),
        };
        if must_stop {
            return Err(Stopped);
        }
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);
        Ok(())
    }

    /// Passes on news that would only be noise in a short search.
    pub(crate) fn tell_if_slow(&mut self, tell: impl FnOnce(&Job, &mut dyn FnMut(Event))) {
        const SLOW: Duration = Duration::from_secs(3);
        if let Some(main) = &mut self.main
            && self.nodes > 100_000
            && self.job.started.elapsed() > SLOW
        {
            tell(self.job, main.observer);
        }
    }
}
