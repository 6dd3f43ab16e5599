//! All that a text of games says, word by word. Two texts of the same games differ here only if one has lost
//! something, however each is laid out and whatever the reader makes of it.

use std::io::{self, Read};

use super::lexer::{Kind, Token};
use super::splitter::Splitter;
use super::tag::Tag;
use super::{Dialect, Encoding};
use crate::notation::letters::{Letter, is_blank};
use crate::notation::text::TextWindow;
use crate::notation::{Language, MoveText};

/// Something that a text says, as it is written there.
#[derive(Clone, Copy)]
pub(crate) enum Said<'a> {
    Tag {
        name: &'a str,
        value: &'a str,
    },
    /// A comment, a title, an escape line, or words that are none of these.
    Prose(&'a str),
    /// A move as standard PGN has it, or nearly, by the part that every such spelling shares.
    Move(&'a str),
    Nag(u8),
}

/// Tells `listener` all that `input` says. Bytes that are not UTF-8, unless they have a byte order mark, are
/// an error.
pub(crate) fn listen(input: impl Read, mut listener: impl FnMut(Said)) -> io::Result<()> {
    let (mut window, mut tokens) = (TextWindow::new(input), Vec::new());
    window.set_encoding(Encoding::UTF_8);
    while window.next_item()? {
        Splitter::new(&mut window, &mut tokens, Dialect::Any).run()?;
        if !window.take_doubts().is_empty() {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "it is not UTF-8"));
        }
        super::splitter::escape_lines(window.item(), &tokens).for_each(|line| listener(Said::Prose(line)));
        tokens.iter().for_each(|token| tell(token, token.text(window.item()), &mut listener));
    }
    Ok(())
}

fn tell(token: &Token, text: &str, listener: &mut impl FnMut(Said)) {
    match &token.kind {
        Kind::Tag => match Tag::leading(text).or_else(|| Tag::unquoted(text)) {
            Some(tag) => listener(Said::Tag { name: tag.name, value: &tag.value() }),
            None => listener(Said::Prose(text)),
        },
        Kind::Comment => {
            listener(Said::Prose(text.strip_prefix(';').unwrap_or_else(|| &text[1..text.len() - 1])))
        }
        Kind::Move(written, nags) => {
            listener(standard_part(written, text).map_or(Said::Prose(text), Said::Move));
            nags.iter().for_each(|&nag| listener(Said::Nag(nag)));
        }
        Kind::Marks(nags) => nags.iter().for_each(|&nag| listener(Said::Nag(nag))),
        // `1-0` and `½-½` say the same, but "White resigns" says more.
        Kind::Result(_) if !text.contains(char::is_alphabetic) => {}
        Kind::Number { .. } | Kind::Open | Kind::Close | Kind::Punctuation | Kind::Cut => {}
        Kind::Result(_) | Kind::Title | Kind::Brace | Kind::Word => listener(Said::Prose(text)),
    }
}

/// `None` for a move in another notation, which is the writer's own choice.
fn standard_part<'a>(written: &MoveText, text: &'a str) -> Option<&'a str> {
    let step = match written {
        MoveText::Null => return Some("--"),
        MoveText::Castling(side) => return Some(["O-O", "O-O-O"][*side as usize]),
        MoveText::Step(step) => step,
    };
    let is_english =
        |letter: Letter| matches!(letter, Letter::Capital(_)) && letter.is_native_to(Language::English);
    let is_long = step.from.is_square() && (step.piece.is_none() || text.contains(['-', '–', '—']));
    let is_standard = [step.piece, step.promotion].into_iter().flatten().all(is_english)
        && !is_long
        && !text.contains(|sign| sign == ':' || is_blank(sign));
    let square = [b'a' + step.to.file?, b'1' + step.to.rank?];
    let at = text.as_bytes().windows(2).rposition(|pair| pair == square).filter(|_| is_standard)?;
    Some(&text[at..at + 2])
}
