//! Decoding a stream into whole lines of UTF-8 that end in `\n`.

use std::io::{self, Read};

use thiserror::Error;

use super::encoding::{self, Encoding, EncodingDoubt};

pub(crate) const MAX_LINE_BYTES: usize = 4 << 20;
const BLOCK_BYTES: usize = 64 << 10;

/// A line past the limit. A noncharacter holds its place, so that just the game or the position around it
/// is refused.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)]
pub(crate) struct LongLine;

impl LongLine {
    const MARK: &str = "\u{ffff}";

    /// Where `text` had one.
    pub(crate) fn find(text: &str) -> Option<usize> {
        if text.is_ascii() { None } else { text.find(Self::MARK) }
    }
}

/// An archive, a database or a picture, or else UTF-16 with no byte order mark.
#[derive(Clone, Copy, Debug, Error)]
#[error("this is not a text file, or it is UTF-16 with no byte order mark")]
pub(crate) struct NotText;

impl NotText {
    pub(crate) fn is_cause_of(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Self>())
    }

    fn check(head: &[u8]) -> io::Result<()> {
        let controls =
            head.iter().filter(|&&byte| byte < 0x20 && !matches!(byte, 9..=13 | 0x1a | 0x1b)).count();
        let is_binary = controls > 4 && controls * 25 > head.len();
        if is_binary { Err(io::Error::new(io::ErrorKind::InvalidData, Self)) } else { Ok(()) }
    }
}

pub(super) struct Decoder<R> {
    input: R,
    /// The one that was named.
    pub(super) encoding: Option<Encoding>,
    /// `None` for as long as the text is ASCII and names no encoding.
    transcoder: Option<encoding_rs::Decoder>,
    started: bool,
    /// The unfinished last line.
    pending: Vec<u8>,
    after_carriage_return: bool,
    in_long_line: bool,
    /// The encoding that was guessed, until that is told.
    pub(super) guess: Option<Encoding>,
    /// Present once some bytes were not text.
    pub(super) replacement: Option<EncodingDoubt>,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            encoding: None,
            transcoder: None,
            started: false,
            pending: Vec::new(),
            after_carriage_return: false,
            in_long_line: false,
            guess: None,
            replacement: None,
        }
    }

    /// Appends the lines that one read completes. Returns whether more may follow.
    pub(super) fn read_lines(&mut self, out: &mut String) -> io::Result<bool> {
        let mut block = self.read_block()?;
        if !std::mem::replace(&mut self.started, true) {
            self.start(&mut block)?;
        }
        if self.transcoder.is_none() && !block.is_ascii() {
            self.choose_encoding(&mut block)?;
        }
        let ended = block.is_empty();
        let mut block = self.transcode(block, ended);
        self.unify_line_ends(&mut block);
        if ended && (!block.is_empty() || !self.pending.is_empty()) {
            block.push(b'\n');
        }

        let first_end = block.iter().position(|&byte| byte == b'\n');
        if self.in_long_line || self.pending.len() + first_end.unwrap_or(block.len()) > MAX_LINE_BYTES {
            self.pending = LongLine::MARK.into();
            self.in_long_line = first_end.is_none();
            block.drain(..first_end.unwrap_or(block.len()));
        }
        let whole = block.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        if whole > 0 {
            let mut lines = std::mem::take(&mut self.pending);
            lines.extend_from_slice(&block[..whole]);
            out.push_str(str::from_utf8(&lines).expect("the lines are ASCII, or were transcoded"));
        }
        self.pending.extend_from_slice(&block[whole..]);
        Ok(!ended)
    }

    fn read_block(&mut self) -> io::Result<Vec<u8>> {
        let mut block = vec![0; BLOCK_BYTES];
        loop {
            match self.input.read(&mut block) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                length => return length.map(|length| block.truncate(length)).map(|()| block),
            }
        }
    }

    /// A byte order mark overrules the encoding that was named.
    fn start(&mut self, head: &mut Vec<u8>) -> io::Result<()> {
        self.read_until(head, |head| head.len() >= 3 || head.ends_with(b"\n"))?;
        let marked = encoding_rs::Encoding::for_bom(head).map(|(encoding, _)| encoding);
        self.transcoder =
            marked.or(self.encoding.map(|named| named.0)).map(encoding_rs::Encoding::new_decoder);
        if self.transcoder.is_some() { Ok(()) } else { NotText::check(head) }
    }

    /// The first line beyond ASCII decides for the whole input. If it is not UTF-8, a block of text is guessed at.
    fn choose_encoding(&mut self, block: &mut Vec<u8>) -> io::Result<()> {
        let start = encoding_rs::Encoding::ascii_valid_up_to(block);
        let length = |block: &[u8]| block[start..].iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        self.read_until(block, |block| length(block).is_some() || block.len() >= start + BLOCK_BYTES)?;
        let line = &block[start..length(block).map_or(block.len(), |length| start + length + 1)];
        if str::from_utf8(line).is_err_and(|error| error.error_len().is_some()) {
            let missing = (start + BLOCK_BYTES).saturating_sub(block.len());
            self.input.by_ref().take(missing as u64).read_to_end(block)?;
            self.guess = Some(encoding::guess(&[&self.pending, &block[..]].concat()));
        }
        self.transcoder = Some(self.guess.unwrap_or(Encoding::UTF_8).0.new_decoder_without_bom_handling());
        Ok(())
    }

    /// Adds to `block` until it `is_enough`, or the input ends.
    fn read_until(&mut self, block: &mut Vec<u8>, is_enough: impl Fn(&[u8]) -> bool) -> io::Result<()> {
        let mut has_grown = !block.is_empty();
        while has_grown && !is_enough(block) {
            let more = self.read_block()?;
            has_grown = !more.is_empty();
            block.extend(more);
        }
        Ok(())
    }

    fn transcode(&mut self, block: Vec<u8>, ended: bool) -> Vec<u8> {
        let Some(transcoder) = &mut self.transcoder else { return block };
        let mut text = String::with_capacity(transcoder.max_utf8_buffer_length(block.len()).unwrap_or(0));
        if let (_, _, true) = transcoder.decode_to_string(&block, &mut text, ended) {
            self.replacement = Some(EncodingDoubt::Replaced(Encoding(transcoder.encoding())));
        }
        text.into_bytes()
    }

    fn unify_line_ends(&mut self, block: &mut Vec<u8>) {
        if self.after_carriage_return || block.contains(&b'\r') {
            block.retain_mut(|byte| {
                let completes_pair = self.after_carriage_return && *byte == b'\n';
                self.after_carriage_return = *byte == b'\r';
                if self.after_carriage_return {
                    *byte = b'\n';
                }
                !completes_pair
            });
        }
    }
}
