//! Reading lines of any length and encoding.

use std::io::{BufRead, Read};
use std::path::PathBuf;

/// Enough for a game of 200,000 plies.
pub(super) const LONGEST_LINE: usize = 1 << 20;

pub(super) struct Line {
    pub(super) text: String,
    /// Whether it went on past [`LONGEST_LINE`].
    pub(super) is_cut: bool,
}

/// `None` once the input has ended or failed.
pub(super) fn read_line(input: &mut impl BufRead) -> Option<Line> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes).ok()? == 0 {
        return None;
    }
    let is_cut = bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n");
    if is_cut {
        input.skip_until(b'\n').ok()?;
    }
    let text = String::from_utf8(bytes).unwrap_or_else(|error| decode_legacy(error.as_bytes()));
    log::debug!(target: super::logging::TRAFFIC, ">> {}", text.trim_end());
    Some(Line { text, is_cut })
}

/// The file that a GUI means by `text`. On Unix, its name may be in the same legacy bytes as the line was.
pub(super) fn path(text: &str) -> PathBuf {
    let path = PathBuf::from(text);
    #[cfg(unix)]
    if !path.exists() {
        use std::os::unix::ffi::OsStrExt;
        let legacy = PathBuf::from(std::ffi::OsStr::from_bytes(&encoding_rs::WINDOWS_1252.encode(text).0));
        if legacy.exists() {
            return legacy;
        }
    }
    path
}

/// A GUI that does not write UTF-8 writes Latin-1.
#[cfg(not(windows))]
fn decode_legacy(bytes: &[u8]) -> String {
    encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
}

/// On Windows, it writes the system's code page.
#[cfg(windows)]
fn decode_legacy(bytes: &[u8]) -> String {
    use local_encoding_ng::{Encoder, Encoding};
    Encoding::ANSI.to_string(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned())
}
