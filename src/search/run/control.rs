//! Steering a search from another thread.

#[cfg(feature = "cli")]
use std::sync::PoisonError;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex};

/// A handle on one search. Its clones steer the same search.
///
/// ```
/// use ferz::{Control, Engine, Game, Limits};
/// let control = Control::new();
/// let remote = control.clone();
/// std::thread::spawn(move || remote.stop());
/// let report = Engine::new().search_with(&Game::default(), &Limits::default(), &control, |_| {});
/// assert!(report.best_move().is_some());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Control {
    /// A handle for an ordinary search.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle for a search on the opponent's time: it ignores the clock until [`Self::ponder_hit`].
    pub fn pondering() -> Self {
        Self(Arc::new(Signals { pondering: true.into(), ..Signals::default() }))
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.signal(&self.0.stopped, true);
    }

    /// Says that the opponent played the expected move, so the clock now counts.
    pub fn ponder_hit(&self) {
        self.signal(&self.0.pondering, false);
    }

    /// Whether [`Self::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.0.pondering.load(Ordering::Relaxed)
    }

    /// Sleeps until the search is stopped, or `waiting` turns false after a ponder hit.
    #[cfg(feature = "cli")]
    pub(crate) fn wait_while(&self, waiting: impl Fn() -> bool) {
        let guard = self.0.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.0.changed.wait_while(guard, |()| !self.is_stopped() && waiting()));
    }

    fn signal(&self, flag: &AtomicBool, value: bool) {
        let _guard = self.0.lock.lock();
        flag.store(value, Ordering::Relaxed);
        self.0.changed.notify_all();
    }
}
