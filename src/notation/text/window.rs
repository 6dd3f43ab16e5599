//! A window that slides over a stream of text, so that memory does not grow with the stream.

use std::io::{self, Read};
use std::ops::Range;

use super::decoder::Decoder;
use super::{Encoding, EncodingDoubt};
use crate::notation::letters::is_blank;

/// The white space before a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    Space,
    Line,
    /// A blank line, or the start of the text.
    Paragraph,
}

impl Gap {
    /// The white space that `text` starts with, and its length.
    #[inline]
    pub(crate) fn measure(text: &str) -> (Self, usize) {
        if let [b' ', b'!'..=b'~', ..] = text.as_bytes() {
            return (Self::Space, 1);
        }
        let length = text.len() - text.trim_start_matches(is_blank).len();
        let line_ends = text[..length].bytes().filter(|&byte| byte == b'\n').count();
        ([Self::Space, Self::Line, Self::Paragraph][line_ends.min(2)], length)
    }
}

/// Holds the item being read, from its start to the cursor, and some whole lines beyond.
pub(crate) struct TextWindow<R> {
    decoder: Decoder<R>,
    text: String,
    start: usize,
    cursor: usize,
    /// The number of the line that `start` is on.
    line: u64,
    ended: bool,
    /// Whether the item must end with the text that is in hand.
    is_fenced: bool,
}

impl<R: Read> TextWindow<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            decoder: Decoder::new(input),
            text: String::new(),
            start: 0,
            cursor: 0,
            line: 1,
            ended: false,
            is_fenced: false,
        }
    }

    pub(crate) fn set_encoding(&mut self, encoding: Encoding) {
        self.decoder.encoding = Some(encoding);
    }

    /// Reads on until `bytes` of text lie beyond the cursor, or the input ends.
    #[inline]
    pub(crate) fn look_ahead(&mut self, bytes: usize) -> io::Result<()> {
        while self.text.len() - self.cursor < bytes && !self.ended && !self.is_fenced {
            self.read_lines()?;
        }
        Ok(())
    }

    #[cold]
    fn read_lines(&mut self) -> io::Result<()> {
        // A failed read is the last one.
        self.ended = true;
        self.ended = !self.decoder.read_lines(&mut self.text)?;
        Ok(())
    }

    /// Reads no more until the next item.
    pub(crate) fn fence(&mut self) {
        self.is_fenced = true;
    }

    /// The text beyond the cursor.
    #[inline]
    pub(crate) fn rest(&self) -> &str {
        &self.text[self.cursor..]
    }

    /// The text from the item's start to the cursor.
    pub(crate) fn item(&self) -> &str {
        &self.text[self.start..self.cursor]
    }

    /// The cursor, counted from the item's start.
    pub(crate) fn offset(&self) -> usize {
        self.cursor - self.start
    }

    pub(crate) fn seek(&mut self, offset: usize) {
        self.cursor = self.start + offset;
    }

    pub(crate) fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    /// The number of the line at `offset` in the item.
    pub(crate) fn line_at(&self, offset: usize) -> u64 {
        self.line + self.line_breaks(0..offset)
    }

    /// How many lines end within `span` of the item.
    pub(crate) fn line_breaks(&self, span: Range<usize>) -> u64 {
        self.text.as_bytes()[self.start..][span].iter().filter(|&&byte| byte == b'\n').count() as u64
    }

    /// What is doubtful in the item's encoding, each with its offset. A guess is told only once.
    pub(crate) fn take_doubts(&mut self) -> Vec<(usize, EncodingDoubt)> {
        let guess = self.decoder.guess.and_then(|guess| {
            let at = self.item().find(|sign: char| !sign.is_ascii())?;
            Some((at, EncodingDoubt::Guessed(guess)))
        });
        self.decoder.guess.take_if(|_| guess.is_some());
        let replacement =
            self.decoder.replacement.and_then(|doubt| Some((self.item().find('\u{fffd}')?, doubt)));
        guess.into_iter().chain(replacement).collect()
    }

    /// Starts a new item at the next word, and forgets all before it. Returns whether there is one.
    pub(crate) fn next_item(&mut self) -> io::Result<bool> {
        self.is_fenced = false;
        loop {
            self.advance(Gap::measure(self.rest()).1);
            self.line = self.line_at(self.offset());
            if self.cursor > self.text.len() / 2 {
                self.text.drain(..std::mem::take(&mut self.cursor));
            }
            self.start = self.cursor;
            if !self.rest().is_empty() || self.ended {
                return Ok(!self.rest().is_empty());
            }
            self.look_ahead(1)?;
        }
    }

    /// Takes the next line that is not blank as the item. Returns whether there is one.
    pub(crate) fn next_line(&mut self) -> io::Result<bool> {
        let found = self.next_item()?;
        self.advance(self.rest().find('\n').unwrap_or(self.rest().len()));
        Ok(found)
    }
}
