//! Large pages on Windows, which gives them only to an account with the right "Lock pages in memory".

use std::ptr::{NonNull, null, null_mut};

use once_cell::sync::Lazy;
use windows_sys::Win32::Foundation::{CloseHandle, ERROR_SUCCESS, GetLastError};
use windows_sys::Win32::Security::{
    AdjustTokenPrivileges, LookupPrivilegeValueW, SE_LOCK_MEMORY_NAME, SE_PRIVILEGE_ENABLED,
    TOKEN_ADJUST_PRIVILEGES, TOKEN_PRIVILEGES,
};
use windows_sys::Win32::System::Memory::{
    GetLargePageMinimum, MEM_COMMIT, MEM_LARGE_PAGES, MEM_RELEASE, MEM_RESERVE, PAGE_READWRITE, VirtualAlloc,
    VirtualFree,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

/// Zeroed memory.
pub(super) struct LargePages(pub(super) NonNull<u8>);

impl LargePages {
    /// `None` without the right, or without enough unbroken memory.
    pub(super) fn new(bytes: usize) -> Option<Self> {
        static IS_GRANTED: Lazy<bool> = Lazy::new(enable_privilege);
        if !*IS_GRANTED {
            return None;
        }
        // SAFETY: the system chooses the address, so no memory in use is touched.
        let start = unsafe {
            let size = bytes.checked_next_multiple_of(GetLargePageMinimum())?;
            VirtualAlloc(null(), size, MEM_RESERVE | MEM_COMMIT | MEM_LARGE_PAGES, PAGE_READWRITE)
        };
        NonNull::new(start.cast()).map(Self)
    }
}

impl Drop for LargePages {
    fn drop(&mut self) {
        // SAFETY: `VirtualAlloc` gave this address, and only this value frees it.
        unsafe { VirtualFree(self.0.as_ptr().cast(), 0, MEM_RELEASE) };
    }
}

fn enable_privilege() -> bool {
    let (mut token, mut wanted) = (null_mut(), TOKEN_PRIVILEGES { PrivilegeCount: 1, ..Default::default() });
    wanted.Privileges[0].Attributes = SE_PRIVILEGE_ENABLED;
    // SAFETY: each pointer is to a live local, or null where that is allowed. The token is closed once.
    unsafe {
        if OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &raw mut token) == 0 {
            return false;
        }
        // The adjustment also succeeds for a privilege that the account lacks; only the last error tells.
        let is_granted =
            LookupPrivilegeValueW(null(), SE_LOCK_MEMORY_NAME, &raw mut wanted.Privileges[0].Luid) != 0
                && AdjustTokenPrivileges(token, 0, &raw const wanted, 0, null_mut(), null_mut()) != 0
                && GetLastError() == ERROR_SUCCESS;
        CloseHandle(token);
        is_granted
    }
}
