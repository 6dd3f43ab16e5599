//! The optimiser: Adam with decoupled weight decay, on sixteen weights at a time.

use bytemuck::{Pod, Zeroable};

pub(crate) type Floats = [f32; 16];

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.995;
const WEIGHT_DECAY: f32 = 0.04;
/// Keeps the variance of an idle weight clear of denormal numbers, which are slow.
const LEAST_VARIANCE: f32 = 1e-12;

/// What all weights share in one step.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    rate: f32,
    retained: f32,
}

impl Step {
    pub(crate) fn new(rate: f32, steps_before: u64) -> Self {
        // Both averages start at zero, and are too small until they have seen enough steps.
        let maturity = |decay: f32| 1.0 - decay.powf(steps_before as f32 + 1.0);
        Self {
            rate: rate * maturity(VARIANCE_DECAY).sqrt() / maturity(MOMENTUM_DECAY),
            retained: 1.0 - rate * WEIGHT_DECAY,
        }
    }

    /// A longer step, with the same decay.
    pub(super) fn times(self, pace: f32) -> Self {
        Self { rate: self.rate * pace, ..self }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Parameters {
    pub(crate) weights: Floats,
    momentum: Floats,
    variance: Floats,
}

impl Parameters {
    #[inline(always)]
    pub(crate) fn descend(&mut self, gradient: Floats, step: Step) {
        for (i, gradient) in gradient.into_iter().enumerate() {
            self.momentum[i] =
                MOMENTUM_DECAY * self.momentum[i] + (1.0 - MOMENTUM_DECAY) * (gradient + LEAST_VARIANCE);
            self.variance[i] = VARIANCE_DECAY * self.variance[i]
                + (1.0 - VARIANCE_DECAY) * gradient * gradient
                + LEAST_VARIANCE;
            self.weights[i] = step.retained * self.weights[i]
                - step.rate * self.momentum[i] * inverse_root(self.variance[i]);
        }
    }
}

/// `1 / sqrt(x)` to within 4%, which Adam does not mind, at a fraction of the cost.
#[inline(always)]
fn inverse_root(x: f32) -> f32 {
    f32::from_bits(0x5f37_642f_u32.wrapping_sub(x.to_bits() >> 1))
}

/// Limits `x` to `limit` either way, in the form that compiles to two vector instructions.
#[inline(always)]
pub(super) fn limited(x: f32, limit: f32) -> f32 {
    let x = if x < limit { x } else { limit };
    if x > -limit { x } else { -limit }
}

/// Rounds a number of at most 22 bits. Unlike `as`, which must saturate, this vectorises.
#[inline(always)]
pub(super) fn round(x: f32) -> i32 {
    const SHIFTER: f32 = (3 << 22) as f32;
    (x + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits()) as i32
}
