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
    /// With this many steps the rate never falls.
    pub(crate) const ENDLESS: u64 = u64::MAX;

    /// The rate climbs briefly, then falls in a straight line to zero.
    pub(super) fn rate_at(&self, step: u64) -> f32 {
        let warm_up = ((step + 1) as f64 / (self.steps as f64 / 20.0).clamp(1.0, 300.0)).min(1.0);
        (self.rate * warm_up * (1.0 - step as f64 / self.steps as f64)) as f32
    }

    /// The share of the heads' byte weights that have settled. It grows from none to all near the end.
    pub(super) fn settled_at(&self, step: u64) -> f32 {
        const FIRST: f64 = 0.6;
        const LAST: f64 = 0.95;
        ((step as f64 / self.steps as f64 - FIRST) / (LAST - FIRST)).clamp(0.0, 1.0) as f32
    }
}
