//! Iterative deepening: each depth orders the moves for the next, and is a result to fall back on.

use super::mate::Disproofs;
use super::root::RootLine;
use super::time_manager::Stability;
use crate::eval::simd::Simd;
use crate::search::params;
use crate::search::report::{Bound, Event};
use crate::search::score::{INFINITE, LONGEST_MATE, MATE, MAX_PLY, is_decisive, is_loss, is_win};
use crate::search::static_eval::decided;
use crate::search::tree::node::{Query, Root};
use crate::search::tree::searcher::{Searched, Searcher};

/// Every search ends at this depth.
pub(crate) const DEEPEST: u32 = MAX_PLY as u32 - 1;
/// Shallower scores swing too much for a narrow window.
const FIRST_WINDOWED_DEPTH: i32 = 4;

impl<S: Simd> Searcher<'_, S> {
    /// Searches until a limit is reached, and returns the best lines. Only a helper can return none.
    pub(crate) fn deepen(&mut self, last_score: Option<i32>) -> Vec<RootLine> {
        let mut lines: Vec<RootLine> = Vec::new();
        let mut scores = Vec::new();
        let mut stable_depths = 0;
        let mut disproofs = Disproofs::default();
        let deepest = self.job.limits.depth.filter(|_| self.main.is_some()).unwrap_or(u32::MAX);
        let deepest = deepest.clamp(1, DEEPEST);
        let mut resumed = self.resume_root(deepest);
        for depth in resumed.as_ref().map_or(1, |found| found.depth as u32)..=deepest {
            self.root_depth = depth as i32;
            self.root.changes /= 2.0;
            let nodes_before = self.nodes;
            let Ok(deeper) = resumed.take().map_or_else(|| self.search_lines(), |best| Ok(vec![best])) else {
                self.salvage(&mut lines);
                if lines.is_empty() && self.main.is_some() {
                    lines = self.hurried_lines();
                }
                self.find_shown_scores(&mut lines);
                break;
            };
            let same_move = lines.first().is_some_and(|best| best.moves[0] == deeper[0].moves[0]);
            stable_depths = if same_move { stable_depths + 1 } else { 0 };
            lines = deeper;
            if self.main.is_some() && !self.has_found_mate(&lines[0]) {
                let proven = self.prove_mate(&mut disproofs, self.nodes - nodes_before);
                lines = proven.map_or(lines, |mate| vec![mate]);
            }
            scores.push(lines[0].score);
            self.find_shown_scores(&mut lines);

            self.share_nodes();
            if let Some(main) = &mut self.main {
                *main.root_entry = Some(lines[0].root_entry());
                (main.observer)(Event::Progress(&self.job.report(&lines)));
                if self.has_found_mate(&lines[0]) || self.is_time_to_move(&scores, last_score, stable_depths)
                {
                    break;
                }
            } else {
                // This fails only once the search is over.
                let _ = self.job.helper_lines.send(lines[0].clone());
            }
        }
        self.share_nodes();
        lines
    }

    fn search_lines(&mut self) -> Searched<Vec<RootLine>> {
        for line in 0..self.job.lines {
            self.root.first = line;
            self.selective_depth = 0;
            self.aspiration_search()?;
        }
        Ok(self.root.lines(self.job.lines))
    }

    /// Aspiration windows: a narrow one around the expected score, then a wider one around each bound that
    /// comes back, until the score fits.
    fn aspiration_search(&mut self) -> Searched<()> {
        let root = self.job.root;
        let expected = self.root.leader().average.unwrap_or(0);
        self.is_decided = decided::calls_for_attack(&root, expected);
        self.is_won_ending = decided::is_won_ending(&root, expected);

        let mut width = params::aspiration_window() + expected.abs() * params::aspiration_share() / 256;
        if self.root_depth < FIRST_WINDOWED_DEPTH {
            width = 2 * INFINITE;
        }
        let (mut centre, mut depth) = (expected, self.root_depth);
        loop {
            let (alpha, beta) = ((centre - width).max(-INFINITE), (centre + width).min(INFINITE));
            self.stack[1].cutoffs = 0;
            self.root.begin_pass();
            let outcome = self.search::<Root>(&root, Query::window(0, depth, alpha, beta));
            self.root.end_pass();
            centre = outcome?;
            if alpha < centre && centre < beta {
                return Ok(());
            }
            // After a fail high, the re-search is a ply shallower.
            depth = if centre >= beta && !is_decisive(centre) { (depth - 1).max(1) } else { self.root_depth };
            // A decided game's score climbs in leaps, as the search sees a promotion and then the mate.
            let leap = i32::from(centre.abs() > params::decided_lead()) * params::decided_growth();
            width += 1 + width * (params::aspiration_growth() + leap) / 100;
            if let Some(bound) = self.root.leader().latest.clone().filter(|_| self.job.lines == 1) {
                let mut lines = [bound];
                self.find_shown_scores(&mut lines);
                self.tell_if_slow(|job, observer| observer(Event::Progress(&job.report(&lines))));
            }
        }
    }

    /// Takes from an unfinished depth what is sure: a new exact score, a move that beat the old best, or a win.
    fn salvage(&self, lines: &mut [RootLine]) {
        let ([finished], Some(latest)) = (lines, &self.root.moves[0].latest) else { return };
        let is_news = latest.bound == Bound::Exact
            || latest.moves[0] != finished.moves[0]
            || latest.bound == Bound::Lower && is_win(latest.score) && latest.score > finished.score;
        // A loss is not proven while other moves are unsearched.
        if is_news && !is_loss(latest.score) {
            *finished = latest.clone();
        }
    }

    /// What a first depth that was cut off has found, or else any move with the static evaluation.
    fn hurried_lines(&mut self) -> Vec<RootLine> {
        let found = self.root.lines(self.root.first.max(1));
        if !found.is_empty() {
            return found;
        }
        vec![RootLine::exact(vec![self.root.leader().mv], self.evaluate_apart(&self.job.root), 0)]
    }

    fn has_found_mate(&self, best: &RootLine) -> bool {
        let plies = MATE - best.score.abs();
        let asked = self.job.limits.mate.is_some_and(|moves| (plies as u32).div_ceil(2) <= moves);
        // In a game, searching far past a mate's length only wastes the clock.
        let certain = self.job.limits.clock.is_some() && self.root_depth > 2 * plies + 10;
        best.score.abs() >= LONGEST_MATE && (asked || certain) || self.job.limits.mate == Some(0)
    }

    fn is_time_to_move(&mut self, scores: &[i32], last_score: Option<i32>, stable_depths: i32) -> bool {
        let Some(main) = &mut self.main else { return false };
        if let &[.., score] = scores {
            let earlier = scores[scores.len().saturating_sub(4)];
            let stability = Stability {
                best_move_share: self.root.moves[0].nodes as f64 / self.nodes.max(1) as f64,
                stable_depths,
                changes: self.root.changes,
                fall: earlier.midpoint(last_score.unwrap_or(earlier)) - score,
            };
            main.time.revise(&stability, self.job.started.elapsed());
        }
        main.must_stop(self.job)
    }
}
