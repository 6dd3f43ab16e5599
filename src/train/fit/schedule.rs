//! How long and how fast a run learns.

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Schedule {
    pub(crate) steps: u64,
    pub(crate) batch: u64,
    pub(crate) seed: u64,
    /// The highest learning rate.
    pub(crate) rate: f64,
}

impl Schedule {
    /// The steps of a long run, which counts shards instead.
    pub(crate) const ENDLESS: u64 = u64::MAX;

    /// The rate climbs briefly, then falls with the cooling.
    pub(super) fn rate_at(&self, step: u64, cooling: Cooling) -> f32 {
        let warm_up = ((step + 1) as f64 / (self.steps as f64 / 20.0).clamp(1.0, 300.0)).min(1.0);
        (self.rate * warm_up * cooling.left) as f32
    }
}

/// The end of a run, in which the rate falls in a straight line to zero.
#[derive(Clone, Copy)]
pub(crate) struct Cooling {
    /// The share of it that is still to come.
    left: f64,
}

impl Cooling {
    /// For a run with `remaining` steps or shards to go, which cools during its last `length`.
    pub(crate) fn new(remaining: f64, length: f64) -> Self {
        Self { left: if remaining < length { remaining / length } else { 1.0 } }
    }

    /// The share of the heads' byte weights that have settled. They learn no more, so that comes late.
    pub(super) fn settled(self) -> f32 {
        const FIRST: f64 = 0.1;
        const LAST: f64 = 0.01;
        ((FIRST - self.left) / (FIRST - LAST)).clamp(0.0, 1.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_holds_until_the_cooling_and_the_weights_settle_at_its_end() {
        let schedule = Schedule { steps: Schedule::ENDLESS, batch: 1, seed: 1, rate: 0.5 };
        let at = |remaining: f64, length: f64| {
            let cooling = Cooling::new(remaining, length);
            (schedule.rate_at(1000, cooling), cooling.settled())
        };
        assert_eq!([at(1.0, 0.0), at(300.0, 200.0), at(200.0, 200.0)], [(0.5, 0.0); 3]);
        assert_eq!(
            [at(50.0, 200.0), at(11.0, 200.0), at(1.0, 200.0)],
            [(0.125, 0.0), (0.0275, 0.5), (0.0025, 1.0)]
        );
    }
}
