//! The few games or studies that are kept in memory.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::locked;

/// Holds `MOST` things by their names, and lets go of the one that has been left alone the longest. Each has its
/// own lock, so a request waits only for others about the same thing.
pub(super) struct Recent<T, const MOST: usize>(Mutex<VecDeque<(String, Shared<T>)>>);

pub(super) type Shared<T> = Arc<Mutex<T>>;

impl<T, const MOST: usize> Default for Recent<T, MOST> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T, const MOST: usize> Recent<T, MOST> {
    pub(super) fn get(&self, name: &str) -> Option<Shared<T>> {
        self.get_or_make(name, || Err(())).ok()
    }

    pub(super) fn get_or_make<E>(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Shared<T>, E> {
        let mut entries = locked(&self.0);
        let known = entries.iter().position(|(own, _)| own == name).and_then(|index| entries.remove(index));
        let thing = match known {
            Some((_, thing)) => thing,
            None => Arc::new(Mutex::new(make()?)),
        };
        entries.truncate(MOST - 1);
        entries.push_front((name.to_owned(), Arc::clone(&thing)));
        Ok(thing)
    }

    pub(super) fn forget(&self, name: &str) {
        locked(&self.0).retain(|(own, _)| own != name);
    }
}
