//! A file that one run replaces again and again.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::draft::{commit, real_path, successor};
use super::lock::{lock_for_reading, open_locked};

/// It stays locked against other runs throughout, and what another program saves to it is never written over.
/// A new file appears only with its first contents.
pub(crate) struct HeldFile {
    path: PathBuf,
    locked: Option<File>,
    /// Of the contents when they were taken or last replaced.
    fingerprint: Fingerprint,
}

/// A length and a CRC-32. The time of the last change would not do: FAT keeps it to two seconds.
type Fingerprint = (u64, u32);

impl HeldFile {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let (locked, path) = (open_locked(path)?, real_path(path)?);
        let fingerprint = locked.as_ref().map_or(Ok((0, 0)), fingerprint)?;
        Ok(Self { path, locked, fingerprint })
    }

    /// The bytes that it holds.
    pub(crate) fn len(&self) -> u64 {
        self.fingerprint.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn is_at(&self, path: &Path) -> bool {
        real_path(path).is_ok_and(|path| path == self.path)
    }

    /// Reads it from the start.
    pub(crate) fn reader(&self) -> io::Result<File> {
        File::open(&self.path)
    }

    /// Finds out before a long run, not after it, whether the file can be replaced.
    #[cfg(feature = "cli")]
    pub(crate) fn check_replaceable(&self) -> io::Result<()> {
        successor(&self.path).map(drop)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn replace(&mut self, contents: &[u8]) -> io::Result<()> {
        self.replace_with(|out| out.write_all(contents))
    }

    /// Replaces the contents with what `write` writes, unless that fails.
    pub(super) fn replace_with<E: From<io::Error>>(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        let new = successor(&self.path)?;
        let mut out = Fingerprinting::new(BufWriter::new(new.as_file()));
        write(&mut out)?;
        out.flush()?;
        let (written, locked) = (out.finish(), new.as_file().try_clone()?);
        // It is locked before it gets the name, which so is never free.
        lock_for_reading(&locked)?;
        // The slow part comes before the last look at the old file.
        locked.sync_all()?;
        if self.has_changed()? {
            return Err(io::Error::other("another program has changed it, so it is left as it is").into());
        }
        commit(new, &mut self.locked)?;
        (self.fingerprint, self.locked) = (written, Some(locked));
        Ok(())
    }

    /// A file that is gone has nothing to lose.
    fn has_changed(&self) -> io::Result<bool> {
        match self.reader() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            file => {
                let file = file?;
                // Another run may have made it since, and be about to fill it.
                if self.locked.is_none() {
                    lock_for_reading(&file)?;
                }
                Ok(fingerprint(&file)? != self.fingerprint)
            }
        }
    }
}

fn fingerprint(mut file: &File) -> io::Result<Fingerprint> {
    let mut out = Fingerprinting::new(io::sink());
    io::copy(&mut file, &mut out).map(|_| out.finish())
}

struct Fingerprinting<W> {
    out: W,
    length: u64,
    hasher: crc32fast::Hasher,
}

impl<W> Fingerprinting<W> {
    fn new(out: W) -> Self {
        Self { out, length: 0, hasher: crc32fast::Hasher::new() }
    }

    fn finish(self) -> Fingerprint {
        (self.length, self.hasher.finalize())
    }
}

impl<W: Write> Write for Fingerprinting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.out.write(bytes)?;
        self.hasher.update(&bytes[..length]);
        self.length += length as u64;
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
