//! Locks that keep other runs away from a file. A lock is on the contents, not on the name.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

use same_file::Handle;

/// Whether `error` says that another run holds the file.
pub(crate) fn is_busy(error: &io::Error) -> bool {
    error.kind() == ErrorKind::ResourceBusy
}

fn busy() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "another run is writing to it")
}

pub(super) fn lock(file: &File) -> io::Result<()> {
    // Some network file systems have no locks, which is no reason to refuse them.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) { Err(busy()) } else { Ok(()) }
}

/// Locks a file that is only to be read or renamed. On Windows an exclusive lock would keep readers out.
pub(super) fn lock_for_reading(file: &File) -> io::Result<()> {
    lock(file)?;
    if cfg!(windows) {
        let _ = file.unlock();
        let _ = file.try_lock_shared();
    }
    Ok(())
}

/// The plain file at `path`, locked, if there is one.
pub(super) fn open_locked(path: &Path) -> io::Result<Option<File>> {
    super::refuse_special(path)?;
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    lock_for_reading(&file)?;
    // The other run may have replaced the file just now, and let go of the one that was opened.
    if Handle::from_file(file.try_clone()?)? == Handle::from_path(path)? {
        Ok(Some(file))
    } else {
        Err(busy())
    }
}
