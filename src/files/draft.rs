//! Replacing a file whole, so that a kill leaves either the old contents or the new.

#[cfg(feature = "cli")]
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::lock::open_locked;

/// New contents for a file, which take its place when they are committed.
pub(crate) struct Draft {
    new: AtomicWriteFile,
    old: Option<File>,
}

/// Starts new contents for `path`, unless another run holds it.
pub(crate) fn draft(path: &Path) -> io::Result<Draft> {
    Ok(Draft { old: open_locked(path)?, new: successor(path)? })
}

#[cfg(feature = "cli")]
pub(crate) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = draft(path)?;
    draft.write_all(contents)?;
    draft.commit()
}

impl Draft {
    pub(crate) fn commit(mut self) -> io::Result<()> {
        commit(self.new, &mut self.old)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.new.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.new.flush()
    }
}

/// An empty file with the mode, the owner and the extended attributes of the one that it is to replace.
/// Symbolic links are followed, not replaced.
pub(super) fn successor(path: &Path) -> io::Result<AtomicWriteFile> {
    refuse_special(path)?;
    let path = real_path(path)?;
    let new = AtomicWriteFile::open(&path)?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        #[cfg(unix)]
        inherit(new.as_file(), &path, &old)?;
    }
    Ok(new)
}

#[cfg(unix)]
fn inherit(new: &File, path: &Path, old: &fs::Metadata) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    use xattr::FileExt;

    // Writing in place would keep the links, but a kill could then lose the contents.
    if old.nlink() > 1 {
        return Err(io::Error::other("it has a second name (a hard link), which replacing it would cut off"));
    }
    // Not every file system has attributes.
    for name in xattr::list(path).into_iter().flatten() {
        if let Some(value) = xattr::get(path, &name)?
            && new.get_xattr(&name)?.as_ref() != Some(&value)
        {
            let lost = |error| io::Error::other(format!("its attribute {name:?} cannot be kept: {error}"));
            new.set_xattr(&name, &value).map_err(lost)?;
        }
    }
    Ok(())
}

/// Gives `new` the name of the `old` file, which stays locked for as long as it can.
pub(super) fn commit(new: AtomicWriteFile, old: &mut Option<File>) -> io::Result<()> {
    // On FAT and exFAT, Windows renames nothing over an open file.
    if cfg!(windows) {
        *old = None;
    }
    new.commit()
}

/// Where `path` leads, even through a link to a file that is yet to be made.
pub(super) fn real_path(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Ok(path) };
        let folder = folder.canonicalize()?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Finds out before a long run, not after it, whether each of `paths` is a file of its own that can be written.
#[cfg(feature = "cli")]
pub(crate) fn check_targets<'a>(paths: &[Option<&'a Path>]) -> Result<(), (&'a Path, io::Error)> {
    let mut taken = HashSet::new();
    let mut check = |path: &Path| {
        if path == "-" || !taken.insert(real_path(path)?) {
            return Err(io::Error::other("each output needs a file of its own"));
        }
        draft(path).map(drop)
    };
    paths.iter().flatten().try_for_each(|&path| check(path).map_err(|error| (path, error)))
}

/// Opening a named pipe could wait for ever, and a device must not be replaced.
pub(crate) fn refuse_special(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(file) if !file.is_file() => Err(io::Error::other("this is not a plain file")),
        _ => Ok(()),
    }
}
