//! The games and files that could not be read, for the page to list.

use std::sync::{Arc, Mutex, MutexGuard};

use serde::Serialize;

/// Any more are only counted.
const MOST_REASONS: usize = 1000;

/// Its clones share one list, which the reader's thread fills.
#[derive(Clone, Default)]
pub(crate) struct Unread(Arc<Mutex<List>>);

#[derive(Default, Serialize)]
pub(crate) struct List {
    pub(crate) count: u64,
    reasons: Vec<String>,
}

impl Unread {
    pub(crate) fn add(&self, reason: String) {
        let mut list = self.list();
        list.count += 1;
        if list.reasons.len() < MOST_REASONS {
            list.reasons.push(reason);
        }
    }

    pub(crate) fn list(&self) -> MutexGuard<'_, List> {
        self.0.lock().expect("nothing panics while it holds the list")
    }
}
