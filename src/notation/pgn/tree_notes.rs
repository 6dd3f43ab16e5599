//! Telling what an explored tree has put into a comment from what the user has.
//!
//! Other programs join comments and break their lines, so a note is known by its form alone: `[%ferz]` after an
//! `[%eval]`, or `[%ferz]` with the six fields of a search, after one or not. Any other `[%eval]` is the user's.

use std::borrow::Cow;

use super::{Line, Note};
use crate::notation::letters::is_blank;

/// Holds the version of a tree's format.
pub(crate) const VERSION_TAG: &str = "FerzExplore";

pub(crate) struct TreeNote<'a> {
    pub(crate) eval: Option<&'a str>,
    /// Such as `Nf3 0.29 d22 n1000000 t870 a3f2`.
    pub(crate) search: Option<[&'a str; 6]>,
}

/// `comment` without its tree notes, each of which goes to `take`.
pub(crate) fn cut<'a>(comment: &'a str, mut take: impl FnMut(TreeNote<'a>)) -> Cow<'a, str> {
    let (mut parts, mut kept) = (Vec::new(), 0);
    for (at, _) in comment.match_indices("[%") {
        if at >= kept
            && let Some((note, rest)) = leading(&comment[at..])
        {
            parts.push(&comment[kept..at]);
            kept = comment.len() - rest.len();
            take(note);
        }
    }
    if kept == 0 {
        return comment.into();
    }
    let parts = parts.into_iter().chain([&comment[kept..]]).map(|part| part.trim_matches(is_blank));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ").into()
}

pub(crate) fn users_part(comment: &str) -> Cow<'_, str> {
    cut(comment, drop)
}

/// Takes the tree notes out of `line` and its variations.
pub(crate) fn erase(line: &mut Line) {
    line.comments.retain_mut(erase_in);
    for ply in &mut line.plies {
        ply.notes.retain_mut(|note| match note {
            Note::Comment(comment) => erase_in(comment),
            Note::Variation(line) => {
                erase(line);
                true
            }
            Note::Nag(_) => true,
        });
    }
}

/// Returns whether the comment is still wanted.
fn erase_in(comment: &mut String) -> bool {
    let Cow::Owned(rest) = users_part(comment) else { return true };
    *comment = rest;
    !comment.is_empty()
}

/// The note that `text` starts with, and the text after it.
fn leading(text: &str) -> Option<(TreeNote<'_>, &str)> {
    let scored = command(text, "[%eval").filter(|(score, _)| is_score(score));
    let (eval, text) =
        scored.map_or((None, text), |(score, rest)| (Some(score), rest.trim_start_matches(is_blank)));
    let (fields, rest) = command(text, "[%ferz")?;
    let fields: Vec<&str> = fields.split(is_blank).filter(|field| !field.is_empty()).collect();
    let is_count =
        |field: &str, letter| field.strip_prefix(letter).is_some_and(|count| count.parse::<u64>().is_ok());
    let search = <[&str; 6]>::try_from(&fields[..]).ok().filter(|&[_, score, depth, nodes, time, among]| {
        is_score(score)
            && is_count(depth, 'd')
            && is_count(nodes, 'n')
            && is_count(time, 't')
            && u16::from_str_radix(among, 16).is_ok()
    });
    (search.is_some() || fields.is_empty() && eval.is_some()).then_some((TreeNote { eval, search }, rest))
}

/// The arguments of the command that `text` starts with, and the text after it.
fn command<'a>(text: &'a str, opening: &str) -> Option<(&'a str, &'a str)> {
    /// No note is longer.
    const MOST_BYTES: usize = 200;
    let rest =
        text.strip_prefix(opening).filter(|rest| rest.starts_with(|sign| sign == ']' || is_blank(sign)))?;
    let end = rest.bytes().take(MOST_BYTES).position(|byte| byte == b']')?;
    Some((rest[..end].trim_matches(is_blank), &rest[end + 1..]))
}

fn is_score(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.' | b'#'))
}
