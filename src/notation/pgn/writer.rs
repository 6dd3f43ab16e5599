//! Writing records as PGN, with the moves in any notation.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::{Line, Note, Ply, Record, header, lines};
use crate::board::{Color, Position};
use crate::notation::marks::MOVE_JUDGEMENTS;
use crate::notation::{Notation, Style};
use crate::rules::IllegalMove;

/// The longest line that the PGN standard asks for, in characters. A comment runs longer, to keep its text.
const LINE_WIDTH: usize = 79;
/// The standard lets a reader refuse a line of 256 bytes. A comment is broken so as to leave room for its
/// brackets.
const COMMENT_LINE_BYTES: usize = 250;

/// Writes games one at a time, each followed by a blank line.
///
/// ```
/// use ferz::pgn::{Record, Writer};
/// let mut out = Vec::new();
/// Writer::new(&mut out, ferz::Notation::San).write(&Record::from(&ferz::Game::default())).unwrap();
/// assert!(out.starts_with(b"[Event \"?\"]\n"));
/// ```
pub struct Writer<W> {
    out: W,
    style: Style,
    text: String,
}

impl<W: Write> Writer<W> {
    /// A writer that hands `out` one whole game at a time.
    pub fn new(out: W, notation: Notation) -> Self {
        Self::styled(out, notation.into())
    }

    pub(crate) fn styled(out: W, style: Style) -> Self {
        Self { out, style, text: String::new() }
    }

    /// Writes a game. If an edit left an illegal move in it, nothing is written.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.text.clear();
        let written = record.append_text(self.style, &mut self.text);
        written.map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        self.out.write_all(self.text.as_bytes())
    }
}

impl Record {
    /// The game as text, ending in a blank line. [`Notation::San`] gives standard PGN, with all of the
    /// Seven Tag Roster; the others have just the record's own tags, and `!` or `?` for NAGs.
    pub fn to_text(&self, notation: Notation) -> Result<String, IllegalMove> {
        self.to_styled_text(notation.into())
    }

    pub(crate) fn to_styled_text(&self, style: Style) -> Result<String, IllegalMove> {
        let mut text = String::new();
        self.append_text(style, &mut text).map(|()| text)
    }

    fn append_text(&self, style: Style, out: &mut String) -> Result<(), IllegalMove> {
        header::write(self, style == Style::SAN, out);
        if !out.is_empty() {
            out.push('\n');
        }
        self.append_movetext(style, out)
    }

    /// The text after the tags.
    pub(crate) fn movetext(&self, notation: Notation) -> Result<String, IllegalMove> {
        let mut text = String::new();
        self.append_movetext(notation.into(), &mut text).map(|()| text)
    }

    fn append_movetext(&self, style: Style, out: &mut String) -> Result<(), IllegalMove> {
        let mut movetext = Movetext { line_start: out.len(), word_start: out.len(), out, style };
        movetext.line(&self.main_line, self.start)?;
        movetext.start_word().push_str(self.result.as_str());
        movetext.wrap();
        out.push_str("\n\n");
        Ok(())
    }
}

/// Words, broken into lines as they come.
struct Movetext<'a> {
    out: &'a mut String,
    style: Style,
    line_start: usize,
    word_start: usize,
}

impl Movetext<'_> {
    fn line(&mut self, line: &Line, mut position: Position) -> Result<(), IllegalMove> {
        line.comments.iter().for_each(|comment| self.comment(comment));
        let mut interrupted = true;
        for ply in &line.plies {
            // Only a variation needs a copy of the position before the move.
            if ply.notes.is_empty() {
                self.ply(ply, &mut position, interrupted)?;
                interrupted = false;
            } else {
                let before = position;
                self.ply(ply, &mut position, interrupted)?;
                interrupted = self.notes(&ply.notes, &before)?;
            }
        }
        Ok(())
    }

    /// Black's move has a number only where the line was `interrupted`.
    fn ply(&mut self, ply: &Ply, position: &mut Position, interrupted: bool) -> Result<(), IllegalMove> {
        let style = self.style;
        let out = self.start_word();
        if position.turn() == Color::White || interrupted {
            out.push_str(itoa::Buffer::new().format(position.move_number()));
            out.push_str(if position.turn() == Color::White { ". " } else { "... " });
        }
        match ply.mv {
            Some(mv) => position.write_and_make(mv, style, out).then_some(()).ok_or(IllegalMove),
            None => {
                out.push_str("--");
                ply.play(position).map(|next| *position = next).ok_or(IllegalMove)
            }
        }
    }

    /// Returns whether the notes interrupt the line.
    fn notes(&mut self, notes: &[Note], before: &Position) -> Result<bool, IllegalMove> {
        for (index, note) in notes.iter().enumerate() {
            match note {
                Note::Nag(nag @ 1..=6) if index == 0 && self.style != Style::SAN => {
                    self.out.push_str(MOVE_JUDGEMENTS[usize::from(nag - 1)]);
                }
                Note::Nag(nag) => drop(write!(self.start_word(), "${nag}")),
                Note::Comment(comment) => self.comment(comment),
                // Other programs refuse brackets with no move in them.
                Note::Variation(line) if line.plies.is_empty() => self.line(line, *before)?,
                Note::Variation(line) => {
                    self.start_word().push('(');
                    self.line(line, *before)?;
                    if self.out.len() - self.line_start > COMMENT_LINE_BYTES + 2 {
                        self.break_line();
                    }
                    self.out.push(')');
                }
            }
        }
        Ok(notes.iter().any(|note| !matches!(note, Note::Nag(_))))
    }

    fn comment(&mut self, comment: &str) {
        if comment.len() <= COMMENT_LINE_BYTES
            && !comment.bytes().any(|byte| matches!(byte, b'}' | b'\n' | b'\r'))
        {
            return self.start_word().extend(["{", comment, "}"]);
        }
        // PGN has no escape for a closing brace, and not every program reads `;` comments.
        let mut comment = comment.replace('}', "｝");
        // An opening brace in a comment that quotes a game would make it look unclosed.
        if comment.contains('{') && comment_lines(&comment).skip(1).any(lines::opens_game) {
            comment = comment.replace('{', "｛");
        }
        self.start_word().push('{');
        for (index, line) in comment_lines(&comment).enumerate() {
            if index > 0 {
                self.break_line();
                // Readers that go by a line's first character would see a tag or an escape.
                self.out.extend(line.starts_with(['[', '%']).then_some(' '));
            }
            self.out.push_str(line);
        }
        self.out.push('}');
    }

    #[inline]
    fn start_word(&mut self) -> &mut String {
        if self.out.len() > self.line_start && !self.out.ends_with('(') {
            self.wrap();
            self.out.push(' ');
            self.word_start = self.out.len();
        }
        self.out
    }

    /// Moves the last word to a new line if it overran this one.
    #[inline]
    fn wrap(&mut self) {
        let line = &self.out[self.line_start..];
        if line.len() > LINE_WIDTH
            && (line.is_ascii() || line.chars().count() > LINE_WIDTH)
            && self.word_start > self.line_start
        {
            self.out.replace_range(self.word_start - 1..self.word_start, "\n");
            self.line_start = self.word_start;
        }
    }

    fn break_line(&mut self) {
        self.wrap();
        self.out.push('\n');
        (self.line_start, self.word_start) = (self.out.len(), self.out.len());
    }
}

/// The comment's own lines, with those that are too long broken at spaces.
fn comment_lines(comment: &str) -> impl Iterator<Item = &str> {
    comment.split(['\n', '\r']).flat_map(|line| {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let line = rest?;
            let at = (line.len() > COMMENT_LINE_BYTES).then(|| break_in(line)).flatten();
            rest = at.map(|at| &line[at + 1..]);
            Some(&line[..at.unwrap_or(line.len())])
        })
    })
}

/// The last space that leaves a line short enough, or else the first.
fn break_in(line: &str) -> Option<usize> {
    let head = &line[..line.floor_char_boundary(COMMENT_LINE_BYTES)];
    // Programs look for a command such as `[%clk 0:01:00]` on one line.
    let open_command = head.rfind("[%").filter(|&at| !head[at..].contains(']'));
    let before_command = open_command.and_then(|at| head[..at].rfind(' '));
    before_command.or_else(|| head.rfind(' ')).or_else(|| line.find(' '))
}
