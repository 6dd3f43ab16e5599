//! A chess clock with an increment.

use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::board::Color;
use crate::notation::time::{LONGEST, parse_duration};

/// The time for the game and the time added for each move. It is parsed from `10`, `5+3` or `90s+1`, in
/// which a bare base is minutes and a bare increment is seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    base: Duration,
    pub(super) increment: Duration,
}

impl TimeControl {
    /// Reads `BASE+INCREMENT`, where a bare base counts in units of `base_unit` seconds.
    fn parse(text: &str, base_unit: f64) -> Option<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let control =
            Self { base: parse_duration(base, base_unit)?, increment: parse_duration(increment, 1.0)? };
        (!control.base.is_zero()).then_some(control)
    }

    /// Reads a PGN `TimeControl` tag, which counts seconds.
    pub(super) fn from_tag(text: &str) -> Option<Self> {
        Self::parse(text, 1.0)
    }

    pub(super) fn to_tag(self) -> String {
        format!("{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, 60.0).ok_or("give minutes and seconds per move, such as 10, 5+3 or 90s+1")
    }
}

pub(super) struct Clock {
    pub(super) control: TimeControl,
    left: [Duration; 2],
    running: Option<(Color, Instant)>,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Self {
        Self::with_times(control, [control.base; 2])
    }

    pub(super) fn with_times(control: TimeControl, left: [Duration; 2]) -> Self {
        Self { control, left, running: None }
    }

    pub(super) fn left(&self, side: Color) -> Duration {
        let used = self.running.filter(|&(running, _)| running == side).map(|(_, since)| since.elapsed());
        self.left[side.index()].saturating_sub(used.unwrap_or_default())
    }

    #[cfg(feature = "cli")]
    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn stop(&mut self) {
        (self.left, self.running) = (Color::ALL.map(|side| self.left(side)), None);
    }

    /// Stops the clock that runs, and starts that of `side`.
    pub(super) fn run_for(&mut self, side: Color) {
        self.stop();
        self.running = Some((side, Instant::now()));
    }

    /// `side` has moved.
    pub(super) fn press(&mut self, side: Color) {
        self.run_for(!side);
        self.left[side.index()] = (self.left(side) + self.control.increment).min(LONGEST);
    }
}
