//! Telling lines apart by their look: titles, the first line of a game, a line of UCI moves.

use super::lexer::{self, Kind};
use super::tag::Tag;
use super::{Dialect, results};
use crate::notation::letters::is_blank;
use crate::notation::text::LongLine;

/// More lines than this above the moves are prose.
const MAX_TITLE_LINES: usize = 8;
/// So is more text than this. The bound keeps a line of many games from being scanned for each of them.
const MAX_TITLE_BYTES: usize = 4096;

/// The tokens of `text`, each with its own text.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = (Kind, &str)> {
    std::iter::from_fn(move || {
        text = Some(text.trim_start_matches(is_blank)).filter(|text| !text.is_empty())?;
        let (kind, length) = lexer::leading(text);
        let (token, rest) = text.split_at(length);
        text = rest;
        Some((kind, token))
    })
}

/// Whether `line` is a tag, or starts with White's first move.
pub(crate) fn opens_game(line: &str) -> bool {
    is_tag(line) || opens_at_move_one(line)
}

pub(super) fn is_tag(line: &str) -> bool {
    Tag::leading(line.trim_start_matches(is_blank)).is_some()
}

pub(super) fn opens_at_move_one(line: &str) -> bool {
    let mut tokens = tokens(line);
    matches!(tokens.next(), Some((Kind::Number { number: 1, black: false }, _)))
        && tokens.next().is_some_and(|(kind, word)| is_meant_as_move(&kind, word))
}

/// A move, or a short word with a square in it that may be a misprinted one.
pub(super) fn is_meant_as_move(kind: &Kind, word: &str) -> bool {
    let has_square = || word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'z', b'0'..=b'9']));
    match kind {
        // `de` is also a word.
        Kind::Move(..) => !word.bytes().all(|byte| byte.is_ascii_lowercase()),
        Kind::Word => word.chars().count() <= 10 && has_square(),
        _ => false,
    }
}

pub(super) fn names_a_move(text: &str) -> bool {
    tokens(text).any(|(kind, word)| is_meant_as_move(&kind, word))
}

/// Whether `line` starts as PGN does, or may have before it was cut.
fn is_notation(line: &str) -> bool {
    let mut tokens = tokens(line).skip_while(|(kind, _)| matches!(kind, Kind::Number { .. } | Kind::Open));
    let starts_as_pgn = tokens.next().is_some_and(|(kind, word)| {
        matches!(kind, Kind::Tag | Kind::Brace | Kind::Comment) || is_meant_as_move(&kind, word)
    });
    starts_as_pgn || results::whole(line).is_some() || LongLine::find(line).is_some()
}

/// The length of the title that `text` starts with: a few lines of words with a game below them.
///
/// What could be the faulty end of the game above is no title if `after_moves`.
pub(super) fn title_length(text: &str, after_moves: bool) -> Option<usize> {
    let (mut length, mut names_moves) = (0, false);
    let lines =
        text[..text.floor_char_boundary(MAX_TITLE_BYTES)].split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some((line, *end))
        });
    for (line, end) in lines.filter(|(line, _)| !line.chars().all(is_blank)).take(MAX_TITLE_LINES + 1) {
        if is_notation(line) {
            // Lines that name moves might be a game's faulty first lines, unless the game starts below.
            let is_title =
                if after_moves { opens_game(line) && !names_moves } else { opens_game(line) || !names_moves };
            return (length > 0 && is_title).then_some(length);
        }
        let is_numbered =
            matches!(tokens(line).next(), Some((Kind::Number { .. }, number)) if number.ends_with('.'));
        names_moves |= is_numbered && after_moves || names_a_move(line);
        length = end - usize::from(line.ends_with('\n'));
    }
    None
}

/// Whether `text` is one line that holds a game to its end.
pub(super) fn is_whole_game(text: &str, dialect: Dialect) -> bool {
    let ends = |(kind, word): (Kind, &str)| matches!(kind, Kind::Result(_)) || word.ends_with('#');
    text.len() < MAX_TITLE_BYTES
        && lexer::line_length(text) + 1 == text.len()
        && (dialect == Dialect::Uci
            || text.rfind('{') <= text.rfind('}') && tokens(text).last().is_some_and(ends))
}

/// Whether `word` is a move as UCI writes it.
pub(super) fn is_uci(word: &str) -> bool {
    matches!(word.as_bytes(), b"0000" | [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..])
}
