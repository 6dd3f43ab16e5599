//! Cutting a game's text into tokens.

use std::ops::Range;

use super::problem::{Cause, Fault};
use super::{results, tag};
use crate::board::Color;
use crate::notation::letters::{Letter, file_of, is_blank, is_capture_sign, is_dash, is_dot, rank_of};
use crate::notation::marks::{self, Nags};
use crate::notation::move_text::MoveText;
use crate::rules::GameResult;

#[derive(Clone, Debug)]
pub(super) enum Kind {
    /// A tag pair, or the rest of a line that starts like one.
    Tag,
    /// Where a game breaks off among its tags, and the next starts.
    Cut,
    /// `12.` or `12`; with `black`, `12...`.
    Number {
        number: u32,
        black: bool,
    },
    Move(MoveText, Nags),
    /// `$1`, or marks that stand apart from their move.
    Marks(Nags),
    /// `{`. The splitter extends it to the whole comment.
    Brace,
    /// `{...}`, or `;` and the rest of its line.
    Comment,
    /// The lines above a bare move list.
    Title,
    Open,
    Close,
    Result(GameResult),
    /// A comma, or dots with no number.
    Punctuation,
    /// Anything else.
    Word,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    /// Its place in the game's text.
    pub(super) span: Range<usize>,
}

impl Token {
    pub(super) fn text<'a>(&self, game: &'a str) -> &'a str {
        &game[self.span.clone()]
    }

    pub(super) fn written_move(&self) -> Option<&MoveText> {
        if let Kind::Move(written, _) = &self.kind { Some(written) } else { None }
    }

    /// The NAGs of this token of marks, after a move by `mover`.
    pub(super) fn nags<'a>(
        &self,
        game: &str,
        nags: &'a Nags,
        mover: Color,
    ) -> impl Iterator<Item = u8> + use<'a> {
        let is_number = self.text(game).starts_with('$');
        nags.iter().map(move |&nag| if is_number { nag } else { marks::for_side(nag, mover) })
    }

    pub(super) fn fault(&self, game: &str, cause: impl Into<Cause>) -> Fault {
        Fault::new(self.span.start, self.text(game), cause)
    }
}

/// The token that `text` starts with, and its length. `text` starts with no white space.
#[inline]
pub(super) fn leading(text: &str) -> (Kind, usize) {
    match text.as_bytes().first() {
        Some(b'[') => (Kind::Tag, tag::length(text)),
        Some(b'{') => (Kind::Brace, 1),
        Some(b';') => (Kind::Comment, line_length(text)),
        Some(b'(') => (Kind::Open, 1),
        Some(b')') => (Kind::Close, 1),
        Some(b',') => (Kind::Punctuation, 1),
        Some(b'}' | b']') => (Kind::Word, 1),
        Some(b'$') => nag(text),
        Some(b'0'..=b'9') => number(text).unwrap_or_else(|| word(text)),
        _ if text.starts_with(is_dot) => {
            (Kind::Punctuation, text.len() - text.trim_start_matches(is_dot).len())
        }
        _ => word(text),
    }
}

pub(super) fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn nag(text: &str) -> (Kind, usize) {
    let length = 1 + digits(&text[1..]);
    (text[1..length].parse().map_or(Kind::Word, |nag| Kind::Marks(Nags::from_iter([nag]))), length)
}

#[inline]
fn number(text: &str) -> Option<(Kind, usize)> {
    let (figure, mut rest) = text.split_at(digits(text));
    // Castling and results start with a digit too.
    let is_numbered = rest.starts_with(is_dot);
    if figure.starts_with('0') && !is_numbered
        || (figure == "0" || figure == "1" && !is_numbered) && results::leading(text).is_some()
    {
        return None;
    }
    let mut dots = 0;
    while let Some(after) = rest.strip_prefix(' ').unwrap_or(rest).strip_prefix(is_dot) {
        dots += if rest[..rest.len() - after.len()].ends_with('.') { 1 } else { 3 };
        rest = after;
    }
    if dots == 0 && rest.starts_with(|c| is_dash(c) || c == '/') {
        return None;
    }
    Some((Kind::Number { number: figure.parse().ok()?, black: dots > 1 }, text.len() - rest.len()))
}

#[inline]
fn word(text: &str) -> (Kind, usize) {
    let length = word_length(text);
    // Most words end in a square, with another word after one space.
    let is_plain =
        matches!(text.as_bytes()[length.saturating_sub(1)..], [b'1'..=b'8', b' ', b'0'..=b'{', ..]);
    if !is_plain
        && let Some(length) = broken_move_length(text, length)
        && let Some((written, nags)) = MoveText::parse(&text[..length])
    {
        return (Kind::Move(written, nags), length);
    }
    let word = &text[..length];
    if let Some((written, nags)) = MoveText::parse(word) {
        return (Kind::Move(written, nags), length);
    }
    if let Some((result, length)) = results::leading(text) {
        return (Kind::Result(result), length);
    }
    // `e5*` and `Qxf7#1-0`.
    if let Some(before) = results::strip_marker(word)
        && let Some((written, nags)) = MoveText::parse(before)
    {
        return (Kind::Move(written, nags), before.len());
    }
    if let Some((nag, length)) = marks::before_move(word) {
        return (Kind::Marks(Nags::from_iter([nag])), length);
    }
    // A capture sign that stands alone may join two squares, so it is not passed over.
    let is_capture = word.starts_with(|c: char| is_capture_sign(c) && !c.is_uppercase());
    (marks::read(word).filter(|_| !is_capture).map_or(Kind::Word, Kind::Marks), length)
}

#[inline]
fn word_length(text: &str) -> usize {
    let ends_word = |c| matches!(c, ' ' | '{' | '}' | '(' | ')' | '[' | ']' | ';' | '$' | ',') || is_blank(c);
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    text[plain..].find(ends_word).map_or(text.len(), |length| plain + length)
}

/// The length of a move that has spaces or a line break at its dash or after its figurine, whose first word
/// has `length`.
#[inline]
fn broken_move_length(text: &str, length: usize) -> Option<usize> {
    let (word, rest) = text.split_at(length);
    if !word.starts_with(|c: char| c.is_ascii())
        && matches!(Letter::split(word), Some((Letter::Neutral(_), "")))
    {
        let squares = rest.trim_start_matches(is_blank);
        // A row of figurines is a diagram.
        let length = squares.starts_with(char::is_alphanumeric).then(|| word_length(squares))?;
        return Some(text.len() - squares.len() + broken_move_length(squares, length).unwrap_or(length));
    }
    let rest = if word.ends_with(is_dash) {
        rest
    } else {
        let mut backwards = word.chars().rev();
        let after_dash = rest.strip_prefix(is_blank)?.strip_prefix(is_dash)?;
        // Only a bare square comes before the dash of a long move.
        backwards.next().and_then(rank_of).and(backwards.next().and_then(file_of))?;
        after_dash
    };
    let second = rest.trim_start_matches(is_blank);
    Some(text.len() - second.len() + word_length(second))
        .filter(|_| second.starts_with(char::is_alphanumeric))
}
