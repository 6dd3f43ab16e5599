//! The games and files that could not be read, for the page to list.

use std::path::Path;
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
    /// `reason` names `file`, whose folder is left out, as pages are passed on.
    pub(crate) fn add(&self, file: impl AsRef<Path>, reason: String) {
        let (path, name) = (file.as_ref().to_string_lossy(), file.as_ref().file_name());
        let reason = name.map_or(reason.clone(), |name| reason.replacen(&*path, &name.to_string_lossy(), 1));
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
