//! Time management: how long to think about one move.

use std::time::Duration;

use super::job::Request;
use super::limits::Clock;
use crate::search::params;

/// The time that a search may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeManager {
    /// The soft limit: no new depth begins after this, scaled by how settled the search looks.
    target: Option<Duration>,
    /// The hard limit: the search is cut off here.
    pub(crate) deadline: Option<Duration>,
    /// Whether the last depth ended past the target. Only pondering goes on then, and a ponder hit ends it.
    pub(crate) is_spent: bool,
}

impl TimeManager {
    /// For a choice among so many `moves`.
    pub(crate) fn new(request: &Request, moves: usize) -> Self {
        let (Request { limits, overhead, .. }, move_number) =
            (request, request.game.position().move_number());
        let by_clock = limits.clock.map(|clock| share_of(clock, *overhead, move_number));
        // A short fixed time would vanish under the whole overhead.
        let fixed = limits.time.map(|time| time - (time / 2).min(*overhead));
        Self {
            target: by_clock.map(|(target, _)| if moves == 1 { target / 8 } else { target }),
            deadline: by_clock.map(|(_, deadline)| deadline).into_iter().chain(fixed).min(),
            is_spent: false,
        }
    }

    /// Compares the time used with the soft limit, as the last depth's stability scales it.
    pub(crate) fn revise(&mut self, stability: &Stability, elapsed: Duration) {
        self.is_spent = self.target.is_some_and(|target| elapsed >= target.mul_f64(stability.factor()));
    }
}

/// The target and the deadline for one move. Neither counts on the increment that follows it.
fn share_of(clock: Clock, overhead: Duration, move_number: u32) -> (Duration, Duration) {
    const LONGEST: Duration = Duration::from_secs(1 << 30);
    let seconds = |time: Duration| time.min(LONGEST).as_secs_f64();
    let (remaining, increment, overhead) =
        (seconds(clock.remaining), seconds(clock.increment), seconds(overhead));

    // Later moves lose their overhead too, where no increment pays for it; a little more is kept for a stall.
    let later_moves = f64::from(clock.moves_to_go.unwrap_or(u32::MAX).min(40));
    let reserve = (later_moves * (overhead - increment).max(0.0) + 5.0 * overhead).min(remaining * 0.75);
    let usable = (remaining - overhead - reserve).max(0.0);

    let lateness = if increment > 0.0 { f64::from(move_number.min(40)) / 40.0 } else { 0.0 };
    let usual_share = thousandths(params::time_share()) + lateness * thousandths(params::time_share_late());
    let share = clock
        .moves_to_go
        .map_or(usual_share, |moves| usual_share.max(1.0 / (f64::from(moves.max(1)) + 0.35)));
    let target = usable * share + increment * thousandths(params::time_increment());
    let deadline = (5.0 * target).min(usable * (0.6 + share / 3.0));
    (Duration::from_secs_f64(target.min(deadline)), Duration::from_secs_f64(deadline))
}

/// How settled the last finished depth looked.
pub(crate) struct Stability {
    /// The share of all nodes that went into the best move.
    pub(crate) best_move_share: f64,
    /// For how many depths the best move has been the same.
    pub(crate) stable_depths: i32,
    /// How often it has changed within the latest depths; each depth counts half as much as the next.
    pub(crate) changes: f64,
    /// How far the score has fallen of late.
    pub(crate) fall: i32,
}

impl Stability {
    /// What to multiply the target by: an unsettled search gets more time.
    fn factor(&self) -> f64 {
        let rivals = thousandths(params::time_node_base())
            - self.best_move_share * thousandths(params::time_node_weight());
        let change =
            thousandths(params::time_unstable() - params::time_stable_step() * self.stable_depths.min(9))
                + self.changes.min(4.0) * thousandths(params::time_change());
        let danger = (0.92 + thousandths(params::time_falling() * self.fall)).clamp(0.75, 1.5);
        rivals * change * danger
    }
}

fn thousandths(value: i32) -> f64 {
    f64::from(value) / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_depth_in_doubt_wins_back_the_deadline_that_a_settled_one_gave_up() {
        let (target, deadline) = (Duration::from_secs(1), Duration::from_secs(5));
        let mut time = TimeManager { target: Some(target), deadline: Some(deadline), is_spent: false };
        time.revise(&Stability { best_move_share: 1.0, stable_depths: 9, changes: 0.0, fall: 0 }, target);
        assert!(time.is_spent);
        time.revise(&Stability { best_move_share: 0.2, stable_depths: 0, changes: 2.0, fall: 50 }, target);
        assert!(!time.is_spent);
    }

    #[test]
    fn the_deadline_always_leaves_the_overhead_on_the_clock() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..10_000 {
            let mut any_time =
                || Duration::from_millis(random.u64(..) >> random.u32(..64) >> random.u32(..50));
            let (remaining, increment, overhead) = (any_time(), any_time(), any_time());
            let moves_to_go = random.bool().then(|| random.u32(..50));
            let (target, deadline) =
                share_of(Clock { remaining, increment, moves_to_go }, overhead, random.u32(..200));
            assert!(target <= deadline && deadline <= remaining.saturating_sub(overhead));
        }
    }
}
