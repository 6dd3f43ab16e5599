//! Windows divides more than 64 processors into groups, and before Windows 11 keeps a process in one of them.

use std::ptr::null_mut;

use windows_sys::Win32::System::SystemInformation::GROUP_AFFINITY;
use windows_sys::Win32::System::Threading::{
    GetActiveProcessorCount, GetActiveProcessorGroupCount, GetCurrentThread, GetThreadGroupAffinity,
    SetThreadGroupAffinity,
};

/// Moves the calling thread, the search's number `thread` from 0, to another group once its own is full. A search
/// with few threads is left where the system put it. If a call fails, the thread stays.
pub(crate) fn choose_processor_group(thread: usize) {
    let mut own = GROUP_AFFINITY::default();
    // SAFETY: the calls take the current thread's handle, plain numbers, and pointers to live structures or null.
    unsafe {
        let groups = GetActiveProcessorGroupCount();
        if groups < 2 || GetThreadGroupAffinity(GetCurrentThread(), &raw mut own) == 0 {
            return;
        }
        let in_turn =
            (own.Group..groups).chain(0..own.Group).map(|group| (group, GetActiveProcessorCount(group)));
        let seats = in_turn.flat_map(|(group, size)| std::iter::repeat_n((group, size), size as usize));
        if let Some((group, size)) = seats.cycle().nth(thread).filter(|&(group, _)| group != own.Group) {
            let affinity =
                GROUP_AFFINITY { Mask: usize::MAX >> (usize::BITS - size), Group: group, Reserved: [0; 3] };
            SetThreadGroupAffinity(GetCurrentThread(), &raw const affinity, null_mut());
        }
    }
}
