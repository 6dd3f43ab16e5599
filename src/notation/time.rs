//! Lengths of time as text.

use std::fmt;
use std::time::Duration;

/// No time is set higher.
pub(crate) const LONGEST: Duration = Duration::from_secs(1000 * 3600);

/// Reads a number with `ms`, `s`, `m` or `h`, or one of `bare_unit` seconds.
pub(crate) fn parse_duration(text: &str, bare_unit: f64) -> Option<Duration> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    let named = units.into_iter().find_map(|(letter, unit)| Some((text.trim().strip_suffix(letter)?, unit)));
    let (number, unit) = named.unwrap_or((text.trim(), bare_unit));
    Duration::try_from_secs_f64(number.parse::<f64>().ok()? * unit).ok().filter(|&time| time <= LONGEST)
}

/// A time as a clock shows it: `4:59` or `1:30:00`. The alternate form, for tags, is `0:04:59.120`.
pub(crate) struct ClockTime(pub(crate) Duration);

impl ClockTime {
    pub(crate) fn parse(text: &str) -> Option<Duration> {
        let seconds =
            text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))?;
        Duration::try_from_secs_f64(seconds).ok().filter(|&time| time <= LONGEST)
    }
}

/// The argument of `[%clk]` or `[%emt]`. As on lichess, `1:30` is an hour and a half.
pub(crate) fn parse_clock(text: &str) -> Option<Duration> {
    let has_no_seconds = text.matches(':').count() == 1 && !text.contains('.');
    ClockTime::parse(&if has_no_seconds { format!("{text}:00") } else { text.to_owned() })
}

impl fmt::Display for ClockTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A player sees 0:00 only when the flag is down.
        let total = self.0.as_secs() + u64::from(!f.alternate() && self.0.subsec_millis() > 0);
        let (hours, minutes, seconds) = (total / 3600, total / 60 % 60, total % 60);
        match hours {
            _ if f.alternate() => {
                write!(f, "{hours}:{minutes:02}:{seconds:02}.{:03}", self.0.subsec_millis())
            }
            0 => write!(f, "{minutes}:{seconds:02}"),
            _ => write!(f, "{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}
