//! Indices that take four bytes, optional or not, as a tree may have millions of them.

use std::num::NonZero;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(NonZero<u32>);

impl Id {
    pub(super) fn new(index: usize) -> Self {
        Self(NonZero::<u32>::MIN.saturating_add(index as u32))
    }

    /// The first `count` of them.
    pub(super) fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count).map(Self::new)
    }

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T> Index<Id> for Vec<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self[id.index()]
    }
}

impl<T> IndexMut<Id> for Vec<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self[id.index()]
    }
}
