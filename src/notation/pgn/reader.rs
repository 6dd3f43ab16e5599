//! The streaming reader.

use std::io::{self, Read};

use super::builder::{Movetext, Reading};
use super::lexer::{Kind, Token};
use super::problem::{Cause, Fault, Problem};
use super::splitter::{self, Splitter};
use super::{Encoding, MAX_GAME_BYTES, Note, Record, book, builder, header, lines};
use crate::notation::settle::{Readings, Settled};
use crate::notation::text::{LongLine, NotText, TextWindow};
use crate::notation::{BadMove, Language, Variant};
use crate::rules::Illegal;

/// What kind of text a [`Reader`] is given.
///
/// ```
/// use ferz::pgn::{Dialect, Reader};
/// let page = "1. e4 e5\n\nNow 2. f4 is the gambit.\n\n2. Nf3";
/// let record = Reader::new(page.as_bytes()).dialect(Dialect::Book).next().unwrap().unwrap();
/// assert_eq!(record.main_line.plies.len(), 3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// PGN or bare move lists in any notation. The language is settled for each game.
    #[default]
    Any,
    /// The same, with the piece letters of one language.
    In(Language),
    /// One game to a line, as UCI moves.
    Uci,
    /// A book's text, whose prose becomes comments.
    Book,
}

/// Reads games one at a time, in constant memory. After a faulty game it goes on with the next.
///
/// A game may take 4 MiB, nest its variations 200 deep, and have 20,000 plies in a line.
///
/// ```
/// let text = "1. e4 e5 *\n\n1. e5 *\n\n1. d4 *";
/// let sound: Vec<bool> = ferz::pgn::Reader::new(text.as_bytes()).map(|game| game.is_ok()).collect();
/// assert_eq!(sound, [true, false, true]);
/// ```
pub struct Reader<R> {
    window: TextWindow<R>,
    dialect: Dialect,
    /// The language that was named.
    language: Option<Language>,
    /// The last language other than English that a game was found to be in.
    earlier_language: Option<Language>,
    variant: Option<Variant>,
    tokens: Vec<Token>,
    warnings: Vec<Problem>,
    games: u64,
    inside_large_game: bool,
    failed: bool,
    keeps_illegal_tails: bool,
    answers_each_line: bool,
    /// The first line and the number of lines of a book's prose that belonged to no game.
    prose: Option<(u64, u64)>,
}

impl<R: Read> Reader<R> {
    /// A reader that guesses the encoding. It does its own buffering.
    pub fn new(input: R) -> Self {
        Self::over(TextWindow::new(input))
    }

    pub(crate) fn over(window: TextWindow<R>) -> Self {
        let (tokens, warnings) = (Vec::new(), Vec::new());
        Self {
            window,
            dialect: Dialect::Any,
            language: None,
            earlier_language: None,
            variant: None,
            tokens,
            warnings,
            games: 0,
            inside_large_game: false,
            failed: false,
            keeps_illegal_tails: false,
            answers_each_line: false,
            prose: None,
        }
    }

    /// Names the encoding, before the first game is read. A byte order mark still overrules it.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.window.set_encoding(encoding);
        self
    }

    /// Says what kind of text this is.
    #[must_use]
    pub fn dialect(self, dialect: Dialect) -> Self {
        let language = if let Dialect::In(language) = dialect { Some(language) } else { None };
        Self { dialect, language, ..self }
    }

    /// Names the language of any dialect, and the variant of games with no `Variant` tag.
    #[cfg(feature = "cli")]
    pub(crate) fn knowing(self, language: Option<Language>, variant: Option<Variant>) -> Self {
        Self { language: language.or(self.language), variant, ..self }
    }

    /// Keeps a game up to an illegal move in its main line, with a warning that [is damage](Problem::is_damage).
    #[cfg(feature = "cli")]
    pub(crate) fn keeping_illegal_tails(self) -> Self {
        Self { keeps_illegal_tails: true, ..self }
    }

    /// Does not wait for what follows a line that is a whole game, as a person or a program waits for the answer.
    #[cfg(feature = "cli")]
    pub(crate) fn answer_each_line(&mut self) {
        self.answers_each_line = true;
    }

    /// What is doubtful in the game last read, such as a move number out of sequence or a guessed
    /// encoding. A game that could not be read may have these too.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The line that the game last read starts on.
    pub fn line(&self) -> u64 {
        self.window.line_at(0)
    }

    /// Whether the input itself could not be read, which ends the reading.
    #[cfg(feature = "cli")]
    pub(crate) fn has_failed(&self) -> bool {
        self.failed
    }

    /// Puts the window around the next game. Returns whether there is one.
    fn find_game(&mut self) -> io::Result<bool> {
        if std::mem::take(&mut self.inside_large_game) {
            splitter::skip_game(&mut self.window, &self.tokens)?;
        }
        while self.window.next_item()? {
            if self.dialect == Dialect::Book {
                book::split(&mut self.window, &mut self.tokens)?;
            } else {
                if self.answers_each_line && lines::is_whole_game(self.window.rest(), self.dialect) {
                    self.window.fence();
                }
                Splitter::new(&mut self.window, &mut self.tokens, self.dialect).run()?;
            }
            self.inside_large_game = self.window.offset() > MAX_GAME_BYTES;
            if !self.tokens.is_empty() || self.inside_large_game {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `None` for a book's prose with no game in it.
    fn read_game(&mut self, warnings: &mut Vec<Fault>) -> Result<Option<Record>, Fault> {
        let text = self.window.item();
        if let Some(offset) = LongLine::find(text) {
            return Err(Fault::new(offset, "", LongLine));
        }
        if self.inside_large_game {
            return Err(Fault::new(0, "", Cause::TooLarge));
        }
        let mut record = header::read(text, &self.tokens, self.variant, warnings)?;
        header::mark_forfeit(text, &mut self.tokens, &record);
        let settled = if self.dialect == Dialect::Book {
            book::read(text, &self.tokens, &mut record, self.language, self.earlier_language)?
        } else {
            record.escape_lines.extend(splitter::escape_lines(text, &self.tokens).map(str::to_owned));
            Some(self.read_moves(&Movetext { text, tokens: &self.tokens, record: &record })?)
        };
        let Some(Settled { reading, language, doubt }) = settled else { return Ok(None) };
        self.earlier_language =
            Some(language).filter(|&language| language != Language::English).or(self.earlier_language);
        warnings.extend(doubt.map(|doubt| Fault::new(0, "", Cause::Language(doubt))));
        warnings.extend(reading.complete(&mut record));
        Ok(Some(record))
    }

    fn read_moves(&self, game: &Movetext<'_>) -> Result<Settled<Reading>, Fault> {
        let guess = || builder::candidates(game.text, game.tokens.iter(), self.earlier_language);
        let languages = self.language.map_or_else(guess, |language| vec![language]);
        let settle = |game: &Movetext| game.settle(&languages, self.earlier_language);
        settle(game).or_else(|fault| {
            self.keeps_illegal_tails.then(|| before_illegal_move(game, &fault, settle)).flatten().ok_or(fault)
        })
    }

    fn next_outcome(&mut self, warnings: &mut Vec<Fault>) -> Option<Result<Record, Fault>> {
        loop {
            match self.find_game() {
                Ok(false) => return None,
                Ok(true) => {}
                Err(error) => {
                    self.failed = true;
                    let cause = if NotText::is_cause_of(&error) {
                        NotText.into()
                    } else {
                        Cause::Unreadable(error.to_string())
                    };
                    return Some(Err(Fault::new(self.window.offset(), "", cause)));
                }
            }
            if let Some(outcome) = self.read_game(warnings).transpose() {
                return Some(outcome);
            }
            let lines = self.window.item().trim_end().lines().count() as u64;
            self.prose.get_or_insert((self.window.line_at(0), 0)).1 += lines;
        }
    }

    /// Keeps `faults` as the game's warnings, in the order of the text.
    fn keep_warnings(&mut self, mut faults: Vec<Fault>) {
        faults.sort_by_key(|fault| fault.offset);
        let (mut offset, mut line) = (0, self.window.line_at(0));
        for fault in faults {
            line += self.window.line_breaks(std::mem::replace(&mut offset, fault.offset)..offset);
            self.warnings.push(Problem { line, game: self.games, fault });
        }
    }
}

/// The game up to the illegal move of `fault`, with the rest as a comment. Electronic boards signal the result
/// with a king's move, and an illegal move that nobody claims stands.
fn before_illegal_move(
    game: &Movetext,
    fault: &Fault,
    settle: impl Fn(&Movetext) -> Result<Settled<Reading>, Fault>,
) -> Option<Settled<Reading>> {
    let error = match fault.cause {
        // These were written down wrongly, not played so.
        Cause::Move(BadMove::Illegal(Illegal::WrongPiece(..) | Illegal::Ambiguous(..))) => return None,
        Cause::Move(error @ BadMove::Illegal(_)) => error,
        _ => return None,
    };
    let at = game.tokens.partition_point(|token| token.span.start < fault.offset);
    let is_number = |token: &&Token| matches!(token.kind, Kind::Number { .. });
    let (sound, tail) =
        game.tokens.split_at(at - game.tokens[..at].iter().rev().take_while(is_number).count());
    let (tail, result) = match tail.split_last() {
        Some((last @ Token { kind: Kind::Result(_), .. }, others)) => (others, Some(last)),
        _ => (tail, None),
    };
    let tokens: Vec<Token> = sound.iter().chain(result).cloned().collect();
    // In a variation, the bracket is now left open.
    let mut settled = settle(&Movetext { tokens: &tokens, ..*game }).ok()?;
    let reading = &mut settled.reading;
    let text = builder::tidy(&game.text[tail.first()?.span.start..tail.last()?.span.end]);
    reading.main_line.plies.last_mut()?.notes.push(Note::Comment(text));
    reading.warnings.push(fault.clone().because(Cause::IllegalTail(error)));
    Some(settled)
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.warnings.clear();
        if self.failed {
            return None;
        }
        let mut warnings = Vec::new();
        let Some(outcome) = self.next_outcome(&mut warnings) else {
            self.warnings.extend(self.prose.take().map(|(line, lines)| Problem {
                line,
                game: self.games,
                fault: Fault::new(0, "", Cause::OnlyProse(lines)),
            }));
            return None;
        };
        self.games += 1;
        let doubts = self.window.take_doubts().into_iter();
        warnings.extend(doubts.map(|(offset, doubt)| Fault::new(offset, "", Cause::Encoding(doubt))));
        self.keep_warnings(warnings);
        Some(outcome.map_err(|fault| Problem {
            line: self.window.line_at(fault.offset),
            game: self.games,
            fault,
        }))
    }
}
