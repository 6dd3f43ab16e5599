//! Large zeroed buffers, aligned for vectors and backed by huge pages where the system gives them.
#![allow(unsafe_code)]

#[cfg(windows)]
mod large_pages;

use std::alloc::{Layout, handle_alloc_error};
use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;
use memmap2::MmapMut;

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;

/// A fixed-length slice in pages of its own. Its elements are never dropped.
pub(crate) struct Buffer<T> {
    elements: NonNull<[T]>,
    _pages: Pages,
}

/// What frees the memory when it is dropped.
enum Pages {
    Mapped {
        _map: MmapMut,
    },
    #[cfg(windows)]
    Large {
        _pages: large_pages::LargePages,
    },
}

// SAFETY: a buffer owns its elements, as a `Box<[T]>` does.
unsafe impl<T: Send> Send for Buffer<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Buffer<T> {}

impl<T: Zeroable> Buffer<T> {
    pub(crate) fn try_zeroed(length: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= PAGE) };
        let bytes = Layout::array::<T>(length).map_err(|_| io::ErrorKind::OutOfMemory)?.size();
        // The kernel gives a huge page only for a whole, aligned one.
        let alignment = if bytes >= HUGE_PAGE / 2 { HUGE_PAGE } else { PAGE };
        #[cfg(windows)]
        if alignment == HUGE_PAGE
            && let Some(pages) = large_pages::LargePages::new(bytes)
        {
            let elements = NonNull::slice_from_raw_parts(pages.0.cast(), length);
            return Ok(Self { elements, _pages: Pages::Large { _pages: pages } });
        }
        let mut pages = MmapMut::map_anon(bytes.next_multiple_of(alignment) + alignment)?;
        #[cfg(target_os = "linux")]
        if alignment == HUGE_PAGE
            && let Err(error) = pages.advise(memmap2::Advice::HugePage)
        {
            log::debug!("no huge pages: {error}");
        }
        let padding = pages.as_ptr().addr().wrapping_neg() % alignment;
        let start = NonNull::from(&mut pages[padding..]).cast::<T>();
        Ok(Self {
            elements: NonNull::slice_from_raw_parts(start, length),
            _pages: Pages::Mapped { _map: pages },
        })
    }

    /// Like `vec![0; length]`, this ends the process if memory has run out.
    pub(crate) fn zeroed(length: usize) -> Self {
        Self::try_zeroed(length).unwrap_or_else(|_| handle_alloc_error(Layout::new::<T>()))
    }
}

impl<T: Zeroable + Copy> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the elements are aligned, began as valid zeros, and lie in pages that `self` keeps mapped.
        unsafe { self.elements.as_ref() }
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed uniquely.
        unsafe { self.elements.as_mut() }
    }
}
