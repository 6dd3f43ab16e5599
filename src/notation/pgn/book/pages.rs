//! Finding where each game of a book ends.

use std::io::{self, Read};

use super::{heading, resignation, runs};
use crate::notation::letters::is_blank;
use crate::notation::marks;
use crate::notation::pgn::lexer::{self, Kind, Token};
use crate::notation::pgn::splitter::LOOK_AHEAD;
use crate::notation::pgn::{MAX_GAME_BYTES, lines};
use crate::notation::text::{Gap, TextWindow};

/// Puts the window around one game's text, and collects its tokens.
pub(in super::super) fn split<R: Read>(
    window: &mut TextWindow<R>,
    tokens: &mut Vec<Token>,
) -> io::Result<()> {
    find_end(window)?;
    tokens.clear();
    let (text, mut start, mut may_be_tag) = (window.item(), 0, true);
    while start < text.len().min(MAX_GAME_BYTES) {
        let rest = &text[start..];
        let (kind, length) = match rest.as_bytes()[0] {
            b'[' if may_be_tag && lines::is_tag(rest) => lexer::leading(rest),
            // In prose these are brackets and a semicolon.
            b'[' | b'{' => (Kind::Open, 1),
            b']' | b'}' => (Kind::Close, 1),
            b';' => (Kind::Punctuation, 1),
            _ => lexer::leading(rest),
        };
        let (gap, blanks) = Gap::measure(&rest[length..]);
        // Tags open their line. Trying every bracket would read a long line again and again.
        may_be_tag = gap > Gap::Space || matches!(kind, Kind::Tag);
        tokens.push(Token { kind, span: start..start + length });
        start += length + blanks;
    }
    Ok(())
}

/// Prose with no game is passed over in pieces of this size, so that a book may have any amount.
const MOST_PROSE_BYTES: usize = MAX_GAME_BYTES / 4;

/// A game ends at the next one's tags or first move. A heading just above those goes with them.
fn find_end<R: Read>(window: &mut TextWindow<R>) -> io::Result<()> {
    let (mut has_moves, mut is_over, mut mid_sentence, mut heading) = (false, false, false, None);
    // Where the last heading with players starts, and the lines of text since.
    let mut players: Option<(usize, usize)> = None;
    while window.offset() <= MAX_GAME_BYTES {
        window.look_ahead(LOOK_AHEAD)?;
        let rest = window.rest();
        if rest.is_empty() {
            break;
        }
        let line = &rest[..lexer::line_length(rest)];
        let first = lines::tokens(line).find(|(kind, _)| !matches!(kind, Kind::Number { .. }));
        let is_moves = !lines::is_tag(line) && matches!(first, Some((Kind::Move(..) | Kind::Result(_), _)));
        // While a game goes on, the first moves of another are only quoted.
        let opens_within = !is_moves && (is_over || !has_moves) && runs::has_game_within(line);
        let opens = !mid_sentence && lines::opens_at_move_one(line) && !runs::goes_on_in_words(line);
        if has_moves && (opens || opens_within || lines::is_tag(line)) {
            window.seek(players.map(|(start, _)| start).or(heading).unwrap_or(window.offset()));
            break;
        }
        let words = line.trim_matches(is_blank);
        if !has_moves && window.offset() > MOST_PROSE_BYTES && heading.is_none() && players.is_none() {
            break;
        }
        if heading::leading(rest).is_some() && !words.is_empty() {
            players = Some((heading.unwrap_or(window.offset()), 0));
        }
        players = players
            .map(|(start, lines)| (start, lines + usize::from(!words.is_empty())))
            .filter(|&(_, lines)| !is_moves && !opens_within && lines <= heading::MOST_LINES);
        // A lone "Ничья" is a chapter's title.
        has_moves |= opens_within || is_moves && matches!(first, Some((Kind::Move(..), _)));
        is_over = has_moves && (is_over && !is_moves || ends_game(line));
        if is_moves || words.ends_with(runs::SENTENCE_ENDS) {
            (heading, mid_sentence) = (None, false);
        } else if words.is_empty() {
            mid_sentence = false;
        } else {
            // A heading ends in a name or a year, and a broken sentence mostly in a small word.
            let last_word = words.rsplit(is_blank).next().unwrap_or_default();
            mid_sentence = last_word.starts_with(char::is_lowercase);
            heading.get_or_insert(window.offset());
        }
        window.advance((line.len() + 1).min(rest.len()));
    }
    Ok(())
}

/// Whether `line` ends in a mate or a result, or tells of a resignation.
fn ends_game(line: &str) -> bool {
    let is_end = |(kind, word): (Kind, &str)| match kind {
        Kind::Move(..) => marks::ends_in_mate(word),
        _ => matches!(kind, Kind::Result(_)),
    };
    lines::tokens(line).last().is_some_and(is_end) || resignation::is_told_in(line)
}
