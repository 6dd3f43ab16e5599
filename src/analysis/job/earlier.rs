//! Reading back the results of an earlier run. They are the only record of how far it came.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

pub(super) enum Found {
    Whole(String),
    /// The file ends within the opening, or before it.
    End,
    /// The file ends in this text, which is not whole.
    Part(String),
    /// Something that this job would not have written here.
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

    /// Reads the next result, which should start with `opening`.
    pub(super) fn read(&mut self, opening: &str, is_whole: impl Fn(&str) -> bool) -> io::Result<Found> {
        let mut bytes = Vec::new();
        self.reader.by_ref().take(opening.len() as u64).read_to_end(&mut bytes)?;
        if bytes != opening.as_bytes() {
            return Ok(if opening.as_bytes().starts_with(&bytes) { Found::End } else { Found::Foreign });
        }
        let mut text = opening.to_owned();
        while !(text.ends_with('\n') && is_whole(&text)) {
            bytes.clear();
            self.reader.read_until(b'\n', &mut bytes)?;
            match str::from_utf8(&bytes) {
                _ if !bytes.ends_with(b"\n") => {
                    return Ok(Found::Part(text + &String::from_utf8_lossy(&bytes)));
                }
                // An editor's line ends would hide the end of every result, and so lose them all.
                Ok(line) if !line.ends_with("\r\n") => text += line,
                _ => return Ok(Found::Foreign),
            }
        }
        self.sound_bytes += text.len() as u64;
        Ok(Found::Whole(text))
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
