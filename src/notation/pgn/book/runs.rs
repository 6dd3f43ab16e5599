//! Telling the moves that stand by themselves from those named inside a sentence.

use std::ops::Range;

use crate::notation::MoveText;
use crate::notation::letters::{is_blank, is_dash, is_dot};
use crate::notation::pgn::lexer::{Kind, Token};
use crate::notation::pgn::lines;
use crate::notation::text::Gap;

pub(super) const SENTENCE_ENDS: [char; 4] = ['.', '!', '?', '…'];

/// Numbered moves in a row, or a result, that no sentence leads into.
pub(super) struct Run {
    /// Indices of tokens. The first is a move number, a result, or Black's move at the top of a page.
    pub(super) tokens: Range<usize>,
    /// Whether a sentence goes on from it, as in "5. d4 was also good".
    pub(super) opens_sentence: bool,
}

pub(super) fn find(text: &str, tokens: &[Token]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let (mut in_sentence, mut brackets, mut index) = (false, 0_usize, 0);
    while let Some(token) = tokens.get(index) {
        let gap = gap_before(text, tokens, index);
        let after_colon = index > 0 && tokens[index - 1].text(text).ends_with(':');
        // A title has no full stop, and a colon at a line's end announces what follows.
        let follows_title = runs.is_empty() && matches!(token.kind, Kind::Number { number: 1, .. });
        if gap == Gap::Paragraph {
            (in_sentence, brackets) = (false, 0);
        } else if gap == Gap::Line && (follows_title || after_colon) {
            in_sentence = false;
        } else if follows_title && after_colon {
            in_sentence &= !is_game(&text[token.span.start..]);
        }
        if let Some(end) = run_end(text, tokens, index).filter(|_| !in_sentence && brackets == 0) {
            in_sentence = continues_sentence(&text[tokens[end - 1].span.end..], tokens[end - 1].text(text));
            runs.push(Run { tokens: index..end, opens_sentence: in_sentence });
            index = end;
            continue;
        }
        match token.kind {
            Kind::Open => brackets += 1,
            Kind::Close => brackets = brackets.saturating_sub(1),
            _ if brackets > 0 => {}
            Kind::Tag => in_sentence = false,
            _ => in_sentence = !ends_sentence(text, tokens, index),
        }
        index += 1;
    }
    runs
}

/// Where the run that starts at `start` ends, if one does. A numbered move on a new line starts another.
fn run_end(text: &str, tokens: &[Token], start: usize) -> Option<usize> {
    let is_move = |index: usize| is_move_at(text, tokens, index);
    let is_page_number = |index: usize| {
        !tokens[index].text(text).ends_with(is_dot) && gap_before(text, tokens, index + 1) == Gap::Paragraph
    };
    let is_numbered = |index: usize| {
        matches!(tokens[index].kind, Kind::Number { .. }) && is_move(index + 1) && !is_page_number(index)
    };
    if let Kind::Result(_) = tokens[start].kind {
        return Some(start + 1);
    }
    let goes_on = |index: usize| {
        let gap = gap_before(text, tokens, index);
        match tokens[index].kind {
            _ if gap == Gap::Paragraph => false,
            Kind::Marks(_) => gap == Gap::Space,
            _ if ends_with_full_stop(&tokens[index - 1], text) => false,
            Kind::Number { .. } => {
                (gap == Gap::Space || matches!(tokens[index - 1].kind, Kind::Punctuation))
                    && is_numbered(index)
            }
            // `1. e4 e5; 2. Nf3`.
            Kind::Punctuation => index + 1 < tokens.len() && is_numbered(index + 1),
            _ => is_move(index),
        }
    };
    // A page or a diagram may come between White's move and Black's, which then has no number.
    let opens_page = || {
        let is_long =
            matches!(&tokens[start].kind, Kind::Move(MoveText::Step(step), _) if step.from.is_square());
        let leads_on =
            tokens[start].written_move().is_some() && start + 1 < tokens.len() && is_numbered(start + 1);
        start > 0 && gap_before(text, tokens, start) == Gap::Paragraph && (is_long || leads_on)
    };
    let after_first_move = if is_numbered(start) { start + 2 } else { opens_page().then_some(start + 1)? };
    Some((after_first_move..tokens.len()).find(|&index| !goes_on(index)).unwrap_or(tokens.len()))
}

fn ends_with_full_stop(token: &Token, text: &str) -> bool {
    let word = token.text(text);
    !matches!(token.kind, Kind::Number { .. }) && word.ends_with('.') && !word.ends_with("e.p.")
}

fn ends_sentence(text: &str, tokens: &[Token], index: usize) -> bool {
    /// Abbreviations that lead up to a move.
    const ABBREVIATIONS: [&str; 7] = ["e.g.", "i.e.", "cf.", "напр.", "т.е.", "е.", "ср."];
    let word = tokens[index].text(text).trim_end_matches(['"', '»', '”', '\'']);
    match tokens[index].kind {
        // A year ends a sentence; a move number does not.
        Kind::Number { .. } => word.ends_with('.') && !is_move_at(text, tokens, index + 1),
        // The `!` and `?` of a move are its own.
        Kind::Move(..) | Kind::Marks(_) => ends_with_full_stop(&tokens[index], text),
        _ => word.ends_with(SENTENCE_ENDS) && !ABBREVIATIONS.contains(&word.to_lowercase().as_str()),
    }
}

/// Whether the token at `index` is a move, sound or misprinted.
fn is_move_at(text: &str, tokens: &[Token], index: usize) -> bool {
    tokens.get(index).is_some_and(|token| {
        matches!(token.kind, Kind::Move(..)) || lines::is_meant_as_move(&token.kind, token.text(text))
    })
}

/// Whether `rest` carries on the sentence that `last` is a word of.
fn continues_sentence(rest: &str, last: &str) -> bool {
    let (gap, length) = Gap::measure(rest);
    let next = &rest[length..];
    let word = next.strip_prefix(is_dash).map_or(next, |after| after.trim_start_matches(is_blank));
    gap != Gap::Paragraph
        && !last.ends_with('.')
        && (next.starts_with([',', ';']) || word.starts_with(char::is_lowercase))
}

/// Whether the moves that `line` starts with are the first words of a sentence.
pub(super) fn goes_on_in_words(line: &str) -> bool {
    let mut words = lines::tokens(line)
        .skip_while(|(kind, _)| matches!(kind, Kind::Number { .. } | Kind::Move(..) | Kind::Marks(_)));
    words.next().is_some_and(|(_, word)| continues_sentence(word, ""))
}

/// Whether a game starts within `line`, after a colon or the end of a sentence.
pub(super) fn has_game_within(line: &str) -> bool {
    line.match_indices(" 1").any(|(at, _)| {
        line[..at].trim_end().ends_with(|sign| sign == ':' || SENTENCE_ENDS.contains(&sign))
            && is_game(&line[at..])
    })
}

/// Whether `text` starts with a game's first two moves, and no sentence goes on from them.
fn is_game(text: &str) -> bool {
    let text = &text[..text.floor_char_boundary(500)];
    let line = text.lines().next().unwrap_or_default();
    let second = lines::tokens(line).nth(3);
    lines::opens_at_move_one(line)
        && matches!(second, Some((Kind::Number { number: 2, .. }, _)))
        && !goes_on_in_words(line)
}

fn gap_before(text: &str, tokens: &[Token], index: usize) -> Gap {
    index.checked_sub(1).map_or(Gap::Paragraph, |before| Gap::measure(&text[tokens[before].span.end..]).0)
}
