//! Writing files so that a kill never leaves half of one.

use std::io::{self, Write};
use std::path::Path;

use super::TrainError;
use crate::files;

pub(super) fn write_whole(path: &Path, parts: &[&[u8]]) -> Result<(), TrainError> {
    let write = || -> io::Result<()> {
        let mut file = files::draft(path)?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
        file.commit()
    };
    write().map_err(|error| TrainError::file(path, error))
}

/// The CRC-32 of `parts`, one after another.
pub(super) fn checksum(parts: &[&[u8]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize()
}
