//! A file that results are added to as they come.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::lock::lock;

/// Opens a file to add lines to. It is not locked, as several engines may share one.
#[cfg(feature = "cli")]
pub(crate) fn open_log(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path)
}

/// A plain file that is locked against other runs, or else a pipe or a device.
pub(crate) struct GrowingFile {
    file: File,
    /// The bytes that it held when it was opened.
    earlier_bytes: u64,
}

impl GrowingFile {
    /// Makes the file if there is none, and changes nothing in one that there is.
    pub(crate) fn open(path: &Path, is_read_back: bool) -> io::Result<Self> {
        if is_read_back {
            super::refuse_special(path).map_err(|_| io::Error::other("only a plain file can be resumed"))?;
        }
        let file = File::options().read(is_read_back).write(true).create(true).truncate(false).open(path)?;
        if !file.metadata()?.is_file() {
            return Ok(Self { file, earlier_bytes: 0 });
        }
        lock(&file)?;
        Ok(Self { earlier_bytes: file.metadata()?.len(), file })
    }

    pub(crate) fn was_empty(&self) -> bool {
        self.earlier_bytes == 0
    }

    /// Reads what it held. Writing must then start with [`Self::cut`].
    pub(crate) fn reader(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// Drops all but the first `bytes`, after which writing goes on.
    pub(crate) fn cut(&mut self, bytes: u64) -> io::Result<()> {
        self.file.set_len(bytes)?;
        self.file.seek(SeekFrom::Start(bytes)).map(drop)
    }
}

impl Write for GrowingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
