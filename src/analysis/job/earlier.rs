//! Reading back the results of an earlier run. They are the only record of how far it came.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

/// No result is longer, so a file with so much text and no end of one is not a job's.
const MAX_RESULT_BYTES: u64 = 256 << 20;

pub(super) enum Found {
    Whole(String),
    /// The file ends in these bytes, which are not a whole result.
    Part(Vec<u8>),
    /// Something that no job would have written.
    Foreign,
}

pub(super) struct Earlier {
    reader: BufReader<File>,
    sound_bytes: u64,
}

impl Earlier {
    pub(super) fn new(file: File) -> Self {
        Self { reader: BufReader::new(file), sound_bytes: 0 }
    }

    /// Reads lines until they are a whole result.
    pub(super) fn read(&mut self, is_whole: impl Fn(&str) -> bool) -> io::Result<Found> {
        let (mut reader, mut text) = (self.reader.by_ref().take(MAX_RESULT_BYTES), String::new());
        while text.is_empty() || !is_whole(&text) {
            let mut line = Vec::new();
            reader.read_until(b'\n', &mut line)?;
            match str::from_utf8(&line) {
                _ if reader.limit() == 0 => return Ok(Found::Foreign),
                _ if !line.ends_with(b"\n") => return Ok(Found::Part([text.into_bytes(), line].concat())),
                // An editor's line ends would hide the end of every result, and so lose them all.
                Ok(line) if !line.ends_with("\r\n") => text += line,
                _ => return Ok(Found::Foreign),
            }
        }
        self.sound_bytes += text.len() as u64;
        Ok(Found::Whole(text))
    }

    /// Passes over `head`. Returns whether it is all there, or `None` if the file starts otherwise.
    pub(super) fn pass_head(&mut self, head: &str) -> io::Result<Option<bool>> {
        let mut bytes = Vec::new();
        self.reader.by_ref().take(head.len() as u64).read_to_end(&mut bytes)?;
        self.sound_bytes = bytes.len() as u64;
        Ok(head.as_bytes().starts_with(&bytes).then_some(bytes.len() == head.len()))
    }

    /// Whether the file ends here, or goes on with a tail that starts with `opening`.
    pub(super) fn is_exhausted(&mut self, opening: Option<String>) -> io::Result<bool> {
        let Some(opening) = opening else { return Ok(self.reader.fill_buf()?.is_empty()) };
        let mut bytes = Vec::new();
        self.reader.by_ref().take(opening.len() as u64).read_to_end(&mut bytes)?;
        self.reader.seek_relative(-(bytes.len() as i64))?;
        Ok(opening.as_bytes().starts_with(&bytes))
    }

    /// The length of the whole results read so far.
    pub(super) fn sound_bytes(&self) -> u64 {
        self.sound_bytes
    }
}
