//! Handing positions to the engines, and taking in what they find.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use super::finding::{Effort, Finding, fingerprint};
use super::graph::NodeId;
use super::opponents::Forecast;
use super::{Exploration, Plan, growth, repertoire, value};
use crate::analysis::Batch;
use crate::board::Move;
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{Bound, Control, Event, Limits};

/// The observer is called at least this often.
const TICK: Duration = Duration::from_millis(250);
/// Choosing where to grow takes a pass over the tree, so a large tree gets one position for this many at once.
const NODES_PER_CHOICE: usize = 256;

struct Task {
    node: NodeId,
    game: Game,
    limits: Limits,
}

/// The index of the engine that is free again, and its result.
type Answer = (usize, NodeId, Finding);

/// What is still to be done in a run.
struct Agenda<'a> {
    plan: &'a Plan,
    /// Taken from the end, so that the hash table carries results from the leaves to the root.
    searches: Vec<NodeId>,
    /// Whether all positions that the tree came with have been searched.
    is_scored: bool,
    /// What people play, if a repertoire is to meet them.
    forecast: Option<Forecast<'a>>,
    new_moves: VecDeque<(NodeId, Move)>,
    growth_left: u64,
}

impl Exploration {
    /// Searches every position that has had less effort than `plan` asks, and then grows the tree.
    ///
    /// The engines are set to give one line, and to share the first one's hash table. `observer` is called
    /// after each search, and a few times a second; an error from it stops `control` and ends the run.
    pub fn run<E>(
        &mut self,
        batch: &mut Batch,
        plan: &Plan,
        control: &Control,
        observer: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let lacks_effort = |&id: &NodeId| {
            let node = &self.tree.graph.nodes[id];
            node.is_open() && !node.searched().is_some_and(|found| found.effort.meets(&plan.limits))
        };
        let searches: Vec<NodeId> = self.tree.graph.ids().filter(lacks_effort).collect();
        self.work.waiting = searches.len();
        let opponents = self.opponents.clone();
        let (forecast, new_moves) = (opponents.as_deref().map(Forecast::new), VecDeque::new());
        let agenda =
            Agenda { plan, searches, is_scored: false, forecast, new_moves, growth_left: plan.growth };
        batch.share_hash();
        let (answers, inbox) = mpsc::channel();
        let outcome = thread::scope(|scope| {
            let start = |(index, engine)| {
                let ((tasks, queue), answers) = (mpsc::channel(), answers.clone());
                (tasks, scope.spawn(move || serve(index, engine, queue, &answers, control)))
            };
            let engines: Vec<_> = batch.engines().iter_mut().enumerate().map(start).collect();
            drop(answers);
            self.direct(agenda, &engines, &inbox, control, observer).inspect_err(|_| control.stop())
        });
        self.tree.graph.nodes.iter_mut().for_each(|node| node.is_pending = false);
        outcome
    }

    fn direct<E>(
        &mut self,
        mut agenda: Agenda,
        engines: &[(Sender<Task>, ScopedJoinHandle<()>)],
        inbox: &Receiver<Answer>,
        control: &Control,
        mut observer: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut idle: Vec<usize> = (0..engines.len()).collect();
        loop {
            agenda.is_scored |= agenda.searches.is_empty() && idle.len() == engines.len();
            while let Some(&engine) = idle.last()
                && !control.is_stopped()
                && let Some(node) = self.next_search(&mut agenda)
            {
                let game = self.tree.game_at(node);
                let moves = self.tree.graph.nodes[node].outside_moves(game.position());
                let limits = Limits { moves, ..agenda.plan.limits.clone() };
                engines[engine].0.send(Task { node, game, limits }).expect("the engine waits");
                idle.pop();
            }
            self.work.waiting = agenda.searches.len() + engines.len() - idle.len();
            if idle.len() == engines.len() {
                return Ok(());
            }
            observer(self)?;
            assert!(engines.iter().all(|(_, thread)| !thread.is_finished()), "an engine has panicked");
            if let Ok((engine, node, finding)) = inbox.recv_timeout(TICK) {
                idle.push(engine);
                self.take_in(node, finding, control.is_stopped());
            }
        }
    }

    fn next_search(&mut self, agenda: &mut Agenda) -> Option<NodeId> {
        while agenda.searches.is_empty() && agenda.is_scored && agenda.growth_left > 0 {
            if agenda.new_moves.is_empty() {
                let (tree, roots) = (&self.tree, &self.roots);
                let count = 1 + tree.graph.nodes.len() / NODES_PER_CHOICE;
                agenda.new_moves = VecDeque::from(match (agenda.plan.repertoire, &agenda.forecast) {
                    (Some(owner), Some(forecast)) => {
                        repertoire::next_moves(tree, roots, owner, forecast, count)
                    }
                    (owner, _) => growth::next_moves(&tree.graph, roots, owner, count),
                });
            }
            let (node, mv) = agenda.new_moves.pop_front().filter(|&(node, _)| self.tree.may_grow(node))?;
            agenda.searches = self.extend(node, mv);
            agenda.growth_left -= 1;
        }
        agenda.searches.pop()
    }

    /// Adds a move of `from` that is not in the tree. Returns the nodes that now need a search.
    fn extend(&mut self, from: NodeId, mv: Move) -> Vec<NodeId> {
        let finding = self.tree.graph.nodes[from].finding.expect("the tree is scored before it grows");
        let known_nodes = self.tree.graph.nodes.len();
        let to = self.tree.grow(from, mv);
        let is_new = to.index() >= known_nodes;
        *if is_new { &mut self.work.added } else { &mut self.work.transpositions } += 1;

        // The best of the moves that are left is known already, unless it is the one that was added.
        let is_best = finding.mv == Some(mv);
        if !is_best {
            let among = fingerprint(&self.tree.graph.nodes[from].outside_moves(&self.tree.position_of(from)));
            self.tree.graph.nodes[from].finding = Some(Finding { among, ..finding });
        }
        // Until these searches end, the value of the best move stands in for both of their results.
        let searches = [(from, finding.value, is_best), (to, value::after_move(finding.value), is_new)];
        let start = |(id, value, _): (NodeId, _, _)| {
            let node = &mut self.tree.graph.nodes[id];
            node.is_pending = node.is_open();
            node.finding =
                node.is_pending.then_some(Finding { mv: None, value, effort: Effort::default(), among: 0 });
            node.is_pending.then_some(id)
        };
        searches.into_iter().filter(|&(.., is_needed)| is_needed).filter_map(start).collect()
    }

    fn take_in(&mut self, node: NodeId, finding: Finding, was_cut_short: bool) {
        let node = &mut self.tree.graph.nodes[node];
        if !was_cut_short || node.finding.is_none_or(|earlier| earlier.effort.nodes < finding.effort.nodes) {
            node.finding = Some(finding);
        }
        node.is_pending = false;
        self.work.searches += 1;
        self.work.nodes += finding.effort.nodes;
    }
}

fn serve(
    index: usize,
    engine: &mut Engine,
    tasks: Receiver<Task>,
    answers: &Sender<Answer>,
    control: &Control,
) {
    engine.set_lines(1);
    engine.set_move_overhead(Duration::ZERO);
    for Task { node, game, limits } in tasks {
        let mut depth = 0;
        let report = engine.search_with(&game, &limits, control, |event| {
            if let Event::Progress(report) = event
                && report.lines[0].bound == Bound::Exact
            {
                depth = report.lines[0].depth;
            }
        });
        let finding = Finding {
            mv: report.best_move(),
            value: value::of_score(report.score()),
            effort: Effort::new(depth, report.nodes, report.time),
            among: fingerprint(&limits.moves),
        };
        // The receiver outlives every engine.
        let _ = answers.send((index, node, finding));
    }
}
