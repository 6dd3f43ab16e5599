//! An input of unknown kind: a FEN, lines of EPD, or games.

use std::io::{self, Read};

use thiserror::Error;

use super::pgn::{self, Dialect, Encoding, Problem, Reader, Record};
use super::text::{EncodingDoubt, LongLine, TextWindow};
use super::{Epd, EpdDoubt, EpdError, Language, Remediable, Remedy, Variant, excerpt};

/// A position or a game of the input.
pub(crate) struct Item {
    /// Its place in the input, from 1. Faulty items count too.
    pub(crate) index: u64,
    pub(crate) line: u64,
    /// The `id` of an EPD.
    pub(crate) id: Option<String>,
    /// The codes and operands of an EPD.
    pub(crate) operations: Vec<(String, String)>,
    /// A position is a record with no tags, and mostly with no moves.
    pub(crate) record: Record,
}

/// What an input is said to hold.
#[derive(Clone, Copy)]
pub(crate) enum Contents {
    Positions,
    /// Unless it is a book, an input that opens with positions is still read as positions.
    Games(Dialect),
}

/// What the user has said of an input, so that it need not be guessed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Known {
    pub(crate) encoding: Option<Encoding>,
    pub(crate) language: Option<Language>,
    pub(crate) variant: Option<Variant>,
}

/// Why an item could not be read, or what is doubtful in one that could.
#[derive(Debug, Error)]
pub(crate) enum ItemProblem {
    #[error(transparent)]
    Game(Problem),
    #[error("line {0}: {LongLine}")]
    LongLine(u64),
    #[error("line {line}, '{written}': {error}")]
    Position { line: u64, written: String, error: EpdError },
    #[error("line {line}: {doubt}")]
    Doubtful { line: u64, doubt: EpdDoubt },
    #[error("line {line}: {doubt}")]
    Encoding { line: u64, doubt: EncodingDoubt },
    #[error("line {line}, '{written}': passed over as a heading")]
    Heading { line: u64, written: String },
    /// Nothing can be read after this.
    #[error(transparent)]
    Unreadable(io::Error),
}

impl ItemProblem {
    /// Whether writing the item again would hide the doubt, and make the reader's guess final.
    pub(crate) fn is_guess(&self) -> bool {
        !matches!(self, Self::Game(problem) if problem.survives_writing())
    }

    /// Whether the item was kept though a part of it is faulty.
    pub(crate) fn is_damage(&self) -> bool {
        matches!(self, Self::Game(problem) if problem.is_damage())
    }
}

impl Remediable for ItemProblem {
    fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Game(problem) => problem.remedy(),
            Self::Doubtful { doubt, .. } => doubt.remedy(),
            Self::Encoding { .. } => Some(Remedy::NameEncoding),
            _ => None,
        }
    }
}

enum Source<R> {
    Positions(TextWindow<R>),
    Games(Reader<R>),
}

/// Reads items one at a time, in constant memory. After a faulty item it goes on with the next.
pub(crate) struct ItemReader<R> {
    source: Source<R>,
    known: Known,
    count: u64,
    warnings: Vec<ItemProblem>,
}

impl<R: Read> ItemReader<R> {
    pub(crate) fn new(input: R, contents: Contents, known: Known) -> io::Result<Self> {
        let mut window = TextWindow::new(input);
        if let Some(encoding) = known.encoding {
            window.set_encoding(encoding);
        }
        window.next_item()?;
        let source = match contents {
            Contents::Games(dialect) if dialect == Dialect::Book || !holds_positions(window.rest()) => {
                let reader = Reader::over(window).dialect(dialect).knowing(known.language, known.variant);
                Source::Games(reader.keeping_illegal_tails())
            }
            _ => Source::Positions(window),
        };
        Ok(Self { source, known, count: 0, warnings: Vec::new() })
    }

    /// See [`Reader::answer_each_line`]. Positions never wait for the next line.
    pub(crate) fn answer_each_line(&mut self) {
        if let Source::Games(reader) = &mut self.source {
            reader.answer_each_line();
        }
    }

    pub(crate) fn holds_games(&self) -> bool {
        matches!(self.source, Source::Games(_))
    }

    /// How many items have been read or passed over.
    pub(crate) fn items_seen(&self) -> u64 {
        self.count
    }

    /// What was doubtful in the last call to [`Self::next_among`].
    pub(crate) fn warnings(&self) -> &[ItemProblem] {
        &self.warnings
    }

    /// The next item whose index is `wanted`. Faults in the others go unnoticed.
    pub(crate) fn next_among(&mut self, wanted: impl Fn(u64) -> bool) -> Option<Result<Item, ItemProblem>> {
        self.warnings.clear();
        loop {
            let index = self.count + 1;
            let item = match &mut self.source {
                Source::Games(reader) => {
                    let record = reader.next();
                    let warnings =
                        reader.warnings().iter().filter(|warning| wanted(index) || warning.concerns_input());
                    self.warnings.extend(warnings.cloned().map(ItemProblem::Game));
                    let record = record?;
                    (wanted(index) || reader.has_failed()).then(|| {
                        let record = record.map_err(ItemProblem::Game)?;
                        Ok(Item { index, line: reader.line(), id: None, operations: Vec::new(), record })
                    })
                }
                Source::Positions(window) => match next_position_line(window, index, &mut self.warnings) {
                    Ok(true) => {
                        wanted(index).then(|| read_position(window, index, self.known, &mut self.warnings))
                    }
                    Ok(false) => return None,
                    Err(error) => return Some(Err(ItemProblem::Unreadable(error))),
                },
            };
            self.count = index;
            if item.is_some() {
                return item;
            }
        }
    }
}

/// Whether a position comes before anything that opens a game, in the first few lines.
fn holds_positions(head: &str) -> bool {
    let lines = head.lines().filter(|line| !line.trim().is_empty() && !is_comment(line)).take(10);
    lines.take_while(|line| !pgn::opens_game(line) && !line.contains('{')).any(Epd::is_meant)
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';', '%']) || line.starts_with("//")
}

/// Moves to the next line that should hold a position, past comments and any heading.
fn next_position_line(
    window: &mut TextWindow<impl Read>,
    index: u64,
    warnings: &mut Vec<ItemProblem>,
) -> io::Result<bool> {
    while window.next_line()? {
        let line = window.item();
        if is_comment(line) {
            continue;
        }
        if index > 1 || Epd::is_meant(line) || !holds_positions(window.rest()) {
            return Ok(true);
        }
        warnings.push(ItemProblem::Heading { line: window.line_at(0), written: excerpt(line) });
    }
    Ok(false)
}

fn read_position(
    window: &mut TextWindow<impl Read>,
    index: u64,
    known: Known,
    warnings: &mut Vec<ItemProblem>,
) -> Result<Item, ItemProblem> {
    let line = window.line_at(0);
    warnings.extend(window.take_doubts().into_iter().map(|(_, doubt)| ItemProblem::Encoding { line, doubt }));
    let text = window.item();
    if LongLine::find(text).is_some() {
        return Err(ItemProblem::LongLine(line));
    }
    let epd = Epd::parse(text, known.language, known.variant);
    let epd = epd.map_err(|error| ItemProblem::Position { line, written: excerpt(text), error })?;
    warnings.extend(epd.doubts.into_iter().map(|doubt| ItemProblem::Doubtful { line, doubt }));
    let record =
        if epd.game.moves().is_empty() { Record::new(*epd.game.start()) } else { Record::from(&epd.game) };
    Ok(Item { index, line, id: epd.id, operations: epd.operations, record })
}
