//! A game's heading in a book: its players, joined by a dash, and then the place and the year.

use std::ops::Range;

use once_cell::sync::Lazy;
use regex_lite::Regex;
use unicode_normalization::char::is_combining_mark;

use crate::notation::letters::{is_blank, is_dash};

/// A heading stands at most this many lines of text above its game.
pub(super) const MOST_LINES: usize = 6;
const MOST_NAME_WORDS: usize = 5;
/// No line of a heading is longer.
const MOST_LINE_BYTES: usize = 200;
const PARTICLES: [&str; 12] = ["de", "la", "da", "di", "van", "von", "der", "den", "де", "ван", "фон", "дер"];

static PLACE_AND_YEAR: Lazy<Regex> = Lazy::new(|| {
    Regex::new(r"^(?:([^.!?]*|(?:[^ ]{1,3}\. ?)+[^.!?]*)[, ] ?)?(1[4-9]\d\d|20\d\d)(?: ?(?:г|года?))?\.?$")
        .expect("the pattern is sound")
});

pub(super) struct Heading {
    pub(super) tags: Vec<(&'static str, String)>,
    /// Its place in the text.
    pub(super) span: Range<usize>,
}

/// The heading among the last lines of `prose`.
pub(super) fn last_in(prose: &str) -> Option<Heading> {
    let starts = prose.rmatch_indices('\n').map(|(at, _)| at + 1).chain([0]);
    let lines = starts.filter(|&at| !first_line(&prose[at..]).0.is_empty());
    lines.take(MOST_LINES).find_map(|at| {
        let heading = leading(&prose[at..])?;
        Some(Heading { span: at..at + heading.span.end, ..heading })
    })
}

/// The heading that `text` starts with.
pub(super) fn leading(text: &str) -> Option<Heading> {
    let (mut players, mut rest) = first_line(text);
    let (next, after_next) = first_line(rest);
    if players.ends_with(is_dash) || next.starts_with(is_dash) && split(&players).is_none() {
        (players, rest) = (format!("{players} {next}"), after_next);
    }
    let (white, others) = split(&players)?;
    // The place may share the players' line.
    let shared = others.rmatch_indices(',').find_map(|(at, _)| {
        Some((&others[..at], place_and_year(others[at + 1..].trim()).filter(|tags| tags.len() > 1)?))
    });
    let (black, occasion) = shared.unwrap_or_else(|| {
        let (line, after) = first_line(rest.trim_start_matches(is_blank));
        (others, place_and_year(&line).inspect(|_| rest = after).unwrap_or_default())
    });
    let tags =
        [("White", white.to_owned()), ("Black", black.to_owned())].into_iter().chain(occasion).collect();
    (is_name(white) && is_name(black)).then(|| Heading { tags, span: 0..text.len() - rest.len() })
}

/// The first line with single spaces, and the text after it. A long line is prose, and is given as a full stop.
fn first_line(text: &str) -> (String, &str) {
    let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
    let words = if line.len() > MOST_LINE_BYTES { "." } else { line }.split(is_blank);
    (words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "), rest)
}

/// What stands on either side of the dash. A hyphen with no spaces is part of a name.
fn split(players: &str) -> Option<(&str, &str)> {
    let spaced = players.split_once(" - ");
    let (white, black) = spaced.or_else(|| players.split_once(|sign| sign != '-' && is_dash(sign)))?;
    Some((white.trim(), black.trim()))
}

fn is_name(text: &str) -> bool {
    let is_word = |word: &str| {
        let is_initial = word.split('.').rev().skip(1).all(|part| part.chars().count() <= 2);
        (word.starts_with(char::is_uppercase) || PARTICLES.contains(&word))
            && is_initial
            && word
                .chars()
                .all(|sign| sign.is_alphabetic() || is_combining_mark(sign) || "-.,'’".contains(sign))
    };
    text.split(' ').count() <= MOST_NAME_WORDS && text.split(' ').all(is_word)
}

fn place_and_year(line: &str) -> Option<Vec<(&'static str, String)>> {
    let found = PLACE_AND_YEAR.captures(line)?;
    let place = found.get(1).map(|place| place.as_str().trim_end_matches([',', ' ']));
    // "Played in 1851" is a sentence.
    let last_word = place.and_then(|place| place.rsplit(' ').next());
    if last_word.is_some_and(|word| word.starts_with(char::is_lowercase)) && !line.contains(',') {
        return None;
    }
    let site = place.map(|place| ("Site", place.to_owned()));
    Some(site.into_iter().chain([("Date", format!("{}.??.??", &found[2]))]).collect())
}
