//! Finding where each game ends, while collecting its tokens.

use std::io::{self, Read};

use super::lexer::{self, Kind, Token};
use super::tag::Tag;
use super::{Dialect, MAX_GAME_BYTES, lines};
use crate::board::Position;
use crate::notation::letters::is_blank;
use crate::notation::text::{Gap, TextWindow};

/// Enough text to see a title with the line below it, or both halves of a broken move.
pub(super) const LOOK_AHEAD: usize = 4096;

/// Collects the tokens of the game at the window's start.
pub(super) struct Splitter<'a, R> {
    window: &'a mut TextWindow<R>,
    tokens: &'a mut Vec<Token>,
    dialect: Dialect,
    has_tags: bool,
    has_movetext: bool,
    plies: usize,
    depth: usize,
    /// Whether the main line's last move number was 0, so that its move 1 is still to come.
    is_at_move_zero: bool,
    /// Whether the game so far is one line with nothing but UCI moves.
    is_uci_line: bool,
}

impl<'a, R: Read> Splitter<'a, R> {
    pub(super) fn new(window: &'a mut TextWindow<R>, tokens: &'a mut Vec<Token>, dialect: Dialect) -> Self {
        tokens.clear();
        Self {
            window,
            tokens,
            dialect,
            has_tags: false,
            has_movetext: false,
            plies: 0,
            depth: 0,
            is_at_move_zero: false,
            is_uci_line: true,
        }
    }

    /// Leaves the window's cursor at the game's end, or past [`MAX_GAME_BYTES`].
    pub(super) fn run(mut self) -> io::Result<()> {
        while let Some(gap) = self.skip_gap()? {
            if let Some(length) = self.title(gap) {
                if self.has_movetext {
                    break;
                }
                self.push(Kind::Title, length);
                continue;
            }
            let (kind, length) = self.next_token()?;
            if self.starts_next_game(&kind, length, gap) {
                break;
            }
            if matches!(kind, Kind::Tag)
                && self.has_tags
                && !self.has_movetext
                && self.follows_cut(length, gap)
            {
                self.push(Kind::Cut, 0);
                break;
            }
            self.count(&kind, length, gap);
            let (is_result, is_unclosed) = (matches!(kind, Kind::Result(_)), matches!(kind, Kind::Brace));
            self.push(kind, length);
            if is_unclosed {
                break;
            }
            if is_result && (self.depth == 0 || !self.window.rest().trim_start().starts_with([')', '{'])) {
                return self.take_afterword();
            }
        }
        Ok(())
    }

    /// Moves to the next token, if the game can have one. Lines that start with `%` are for programs.
    #[inline]
    fn skip_gap(&mut self) -> io::Result<Option<Gap>> {
        let mut gap = if self.window.offset() == 0 { Gap::Paragraph } else { Gap::Space };
        while self.window.offset() <= MAX_GAME_BYTES {
            self.window.look_ahead(LOOK_AHEAD)?;
            let rest = self.window.rest();
            let (more, length) = Gap::measure(rest);
            gap = gap.max(more);
            match rest.as_bytes().get(length) {
                None if length == 0 => break,
                None => self.window.advance(length),
                Some(b'%') if gap > Gap::Space => {
                    self.window.advance(length + lexer::line_length(&rest[length..]))
                }
                Some(_) => {
                    self.window.advance(length);
                    return Ok(Some(gap));
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn title(&self, gap: Gap) -> Option<usize> {
        let may_start = if self.has_movetext {
            gap == Gap::Paragraph && self.depth == 0
        } else {
            gap > Gap::Space && !self.has_tags
        };
        may_start.then(|| lines::title_length(self.window.rest(), self.has_movetext))?
    }

    #[inline]
    fn next_token(&mut self) -> io::Result<(Kind, usize)> {
        match lexer::leading(self.window.rest()) {
            (Kind::Brace, _) => self.comment(),
            token => Ok(token),
        }
    }

    /// The comment at the cursor. One left open stays a brace, and reaches only to the next game.
    fn comment(&mut self) -> io::Result<(Kind, usize)> {
        // Looking twice as far each time keeps a file of unclosed comments from being read for each of them.
        let mut reach = 256;
        loop {
            self.window.look_ahead(reach + 1)?;
            let rest = self.window.rest();
            let seen = &rest[..rest.floor_char_boundary(reach)];
            let end = seen.find('}');
            let body = &seen[..end.unwrap_or(seen.len())];
            let is_unclosed = end.is_none() && (seen.len() == rest.len() || reach > MAX_GAME_BYTES);
            // A second opening brace suggests that the closing one belongs to it.
            let is_suspect = is_unclosed || body[1..].contains('{');
            match (is_suspect.then(|| next_game_in(body)).flatten(), end) {
                (Some(length), _) => return Ok((Kind::Brace, length)),
                (None, Some(end)) => return Ok((Kind::Comment, end + 1)),
                (None, None) if is_unclosed => return Ok((Kind::Brace, body.len())),
                (None, None) => reach = (2 * reach).min(MAX_GAME_BYTES + 4),
            }
        }
    }

    #[inline]
    fn starts_next_game(&self, kind: &Kind, length: usize, gap: Gap) -> bool {
        if gap == Gap::Space && !matches!(kind, Kind::Tag) {
            return false;
        }
        let word = &self.window.rest()[..length];
        match kind {
            // Files joined end to end may have no line break between them.
            Kind::Tag if gap == Gap::Space => self.has_movetext && word.starts_with("[Event "),
            Kind::Tag if self.has_movetext => {
                word[1..].starts_with(char::is_alphabetic) && word.contains('"') || lines::is_tag(word)
            }
            Kind::Tag => gap == Gap::Paragraph && self.repeats_tag(word),
            _ if self.dialect == Dialect::Uci => self.has_movetext,
            Kind::Number { number: 1, black: false } if self.depth == 0 => {
                !self.is_at_move_zero && self.plies >= if gap == Gap::Paragraph { 1 } else { 2 }
            }
            // A variation was left open.
            Kind::Number { number: 1, black: false } => {
                gap == Gap::Paragraph
                    && self.tokens.last().is_some_and(|last| matches!(last.kind, Kind::Move(..)))
            }
            Kind::Move(..) if self.dialect == Dialect::Any && self.is_uci_line && self.has_movetext => {
                Position::start().parse_uci(word).is_ok()
            }
            _ => false,
        }
    }

    /// A game may have blank lines among its tags, or no moves; its first tag again is the next game's.
    fn repeats_tag(&self, text: &str) -> bool {
        let name = |text| Tag::leading(text).map(|tag| tag.name);
        let first = self.tokens.iter().take(LOOK_AHEAD).find(|token| matches!(token.kind, Kind::Tag));
        first.is_some_and(|first| name(first.text(self.window.item())) == name(text))
    }

    /// Whether the tag at the cursor was written after this game's tags were cut short: straight after half a
    /// tag, or as a second `Event`.
    fn follows_cut(&self, length: usize, gap: Gap) -> bool {
        let (word, text) = (&self.window.rest()[..length], self.window.item());
        let Some(last) = self.tokens.last().map(|last| last.text(text)) else { return false };
        let is_roster =
            ["[Event ", "[White "].iter().any(|name| word.starts_with(name) && !last.starts_with(name));
        gap == Gap::Space && last.starts_with('[') && !last.ends_with(']')
            || is_roster && self.repeats_tag(word)
    }

    #[inline]
    fn count(&mut self, kind: &Kind, length: usize, gap: Gap) {
        self.is_uci_line = self.is_uci_line
            && lines::is_uci(&self.window.rest()[..length])
            && (gap == Gap::Space || !self.has_movetext);
        match kind {
            Kind::Tag => self.has_tags = true,
            Kind::Move(..) => self.plies += usize::from(self.depth == 0),
            &Kind::Number { number, .. } if self.depth == 0 => self.is_at_move_zero = number == 0,
            Kind::Open => self.depth += 1,
            Kind::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.has_movetext |= !matches!(kind, Kind::Tag | Kind::Comment);
    }

    #[inline]
    fn push(&mut self, kind: Kind, length: usize) {
        let start = self.window.offset();
        self.tokens.push(Token { kind, span: start..start + length });
        self.window.advance(length);
    }

    /// Takes what still belongs to a game after its result: the rest of the line, the result in other
    /// words, and comments, unless a blank line sets them off as the next game's.
    fn take_afterword(&mut self) -> io::Result<()> {
        let mut set_off = None;
        while let (end, Some(gap)) = (self.window.offset(), self.skip_gap()?) {
            if gap == Gap::Paragraph {
                set_off.get_or_insert((end, self.tokens.len()));
            }
            let (kind, length) = self.next_token()?;
            let belongs = match kind {
                Kind::Comment => true,
                Kind::Result(_) => set_off.is_none(),
                Kind::Tag | Kind::Number { number: 1, black: false } => false,
                _ => gap == Gap::Space && set_off.is_none(),
            };
            if !belongs {
                if let Some((offset, count)) = set_off {
                    self.window.seek(offset);
                    self.tokens.truncate(count);
                }
                break;
            }
            self.push(kind, length);
        }
        Ok(())
    }
}

/// The lines that lie between the `tokens` of a game's `text`, which all start with `%`.
pub(super) fn escape_lines<'a>(text: &'a str, tokens: &'a [Token]) -> impl Iterator<Item = &'a str> {
    // Few games have any, and this is quick to see.
    let is_possible = text.contains('%');
    let ends = [0].into_iter().chain(tokens.iter().map(|token| token.span.end));
    let starts = tokens.iter().map(|token| token.span.start).chain([text.len()]);
    let gaps = ends.zip(starts).take_while(move |_| is_possible).map(|(end, start)| &text[end..start]);
    gaps.filter(|gap| gap.len() > 1)
        .flat_map(str::lines)
        .map(|line| line.trim_matches(is_blank))
        .filter(|line| !line.is_empty())
}

/// Where a line of `text` other than the first starts a game: a tag, or move 1 after a blank line.
fn next_game_in(text: &str) -> Option<usize> {
    let mut starts = text.match_indices('\n').map(|(at, _)| at + 1);
    starts.find(|&at| {
        let line = &text[at..at + lexer::line_length(&text[at..])];
        lines::is_tag(line) || text[..at].ends_with("\n\n") && lines::opens_at_move_one(line)
    })
}

/// Passes over the rest of a game that is too large, to the line that starts the next. `tokens` are
/// those read of it.
pub(super) fn skip_game<R: Read>(window: &mut TextWindow<R>, tokens: &[Token]) -> io::Result<()> {
    let mut last_line = window.line_at(window.item().trim_end().len());
    let mut in_tags = tokens.last().is_some_and(|last| matches!(last.kind, Kind::Tag));
    while window.next_line()? {
        let (line, is_tag) = (window.line_at(0), lines::is_tag(window.item()));
        if is_tag && !in_tags || line > last_line + 1 && !in_tags && lines::opens_at_move_one(window.item()) {
            window.seek(0);
            break;
        }
        (last_line, in_tags) = (line, is_tag);
    }
    Ok(())
}
