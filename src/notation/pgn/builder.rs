//! From a game's tokens to its tree of legal moves.

use std::slice;

use super::lexer::{Kind, Token};
use super::problem::{Cause, Fault};
use super::record::{Line, Note, Ply, Record};
use super::{MAX_NESTING, MAX_PLIES, lines};
use crate::board::{Color, Move, Position};
use crate::notation::letters::{is_blank, is_dot};
use crate::notation::settle::{self, Readings};
use crate::notation::{BadMove, Language, MoveText, excerpt, marks};
use crate::rules::{Game, GameResult};

/// One way to read a game's moves.
pub(super) struct Reading {
    pub(super) main_line: Line,
    pub(super) end: Position,
    /// The result after the moves, and its offset.
    pub(super) result: Option<(GameResult, usize)>,
    pub(super) warnings: Vec<Fault>,
}

impl Reading {
    /// Gives `record` the moves and the result, and returns the warnings.
    pub(super) fn complete(mut self, record: &mut Record) -> Vec<Fault> {
        let tagged = record.tagged_result();
        record.main_line = self.main_line;
        if let Some((written, offset)) = self.result
            && let Some(tag) = record.tag("Result").filter(|tag| !matches!(tag.trim(), "" | "?"))
            && tagged != Some(written)
        {
            self.warnings.push(Fault::new(offset, written.as_str(), Cause::ResultTag(excerpt(tag))));
        }
        record.result = match (self.result, tagged) {
            (Some((result, _)), _) | (None, Some(result)) => result,
            (None, None) if self.end.count_moves() == 0 => Game::new(self.end).result(),
            (None, None) => GameResult::Undecided,
        };
        self.warnings
    }
}

/// The languages that the moves among `tokens` may be in, the likeliest first.
pub(super) fn candidates<'a>(
    text: &'a str,
    tokens: impl Iterator<Item = &'a Token> + Clone,
    earlier: Option<Language>,
) -> Vec<Language> {
    settle::candidates(tokens.filter_map(|token| Some((token.written_move()?, token.text(text)))), earlier)
}

/// A game's text, with the record that its tags give.
pub(super) struct Movetext<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: &'a [Token],
    pub(super) record: &'a Record,
}

impl Readings for Movetext<'_> {
    type Reading = Reading;
    type Error = Fault;

    fn read_in(&self, language: Language) -> Result<Reading, Fault> {
        Builder::new(self.text, self.tokens, self.record, language).run(self.record)
    }

    fn agree(one: &Reading, other: &Reading) -> bool {
        one.main_line == other.main_line
    }

    fn reach(fault: &Fault) -> usize {
        fault.offset
    }
}

struct Builder<'a> {
    text: &'a str,
    tokens: slice::Iter<'a, Token>,
    language: Language,
    has_fen: bool,
    /// Only a variation needs a copy of the position before each move.
    has_variations: bool,
    /// Whether any piece letter is small, so that `bxc6` may be a bishop's move.
    has_small_letters: bool,
    /// Cleared at the first stray number, as all that follow will stray too.
    checks_numbers: bool,
    result: Option<(GameResult, usize)>,
    warnings: Vec<Fault>,
}

impl<'a> Builder<'a> {
    fn new(text: &'a str, tokens: &'a [Token], record: &Record, language: Language) -> Self {
        Self {
            text,
            tokens: tokens.iter(),
            language,
            has_fen: record.has_fen(),
            has_variations: tokens.iter().any(|token| matches!(token.kind, Kind::Open)),
            has_small_letters: tokens.iter().filter_map(Token::written_move).any(MoveText::has_small_letter),
            checks_numbers: true,
            result: None,
            warnings: Vec::new(),
        }
    }

    fn run(mut self, record: &Record) -> Result<Reading, Fault> {
        let mut end = record.start;
        let main_line = self.line(&mut end, None, 0)?;
        let is_decided = record.tag("Result").is_some_and(|result| result != "*");
        if self.result.is_none() && is_decided && !main_line.plies.is_empty() && end.count_moves() > 0 {
            self.warnings.push(Fault::new(self.text.trim_end().len(), "", Cause::NoResult));
        }
        Ok(Reading { main_line, end, result: self.result, warnings: self.warnings })
    }

    /// Reads a line, playing it on `position`. A variation has the bracket that `opened` it.
    fn line(&mut self, position: &mut Position, opened: Option<&Token>, depth: usize) -> Result<Line, Fault> {
        let mut line = Line::default();
        if opened.is_none() {
            line.plies.reserve(self.tokens.len().min(MAX_PLIES));
        }
        let mut before = *position;
        // NAGs such as "better is" come before a variation's first move.
        let mut early_marks: Vec<(&Token, u8)> = Vec::new();
        let mut is_closed = false;
        while let Some(token) = self.tokens.next() {
            let text = self.text;
            let fault = |cause: Cause| token.fault(text, cause).at_move(position);
            match &token.kind {
                Kind::Move(..) if self.result.is_some() => return Err(fault(Cause::AfterResult)),
                Kind::Move(..) if line.plies.len() == MAX_PLIES => return Err(fault(Cause::TooManyPlies)),
                Kind::Move(written, nags) => {
                    let mv = self.resolve(written, position, depth, fault)?;
                    let ply = line.plies.push_mut(Ply { mv, notes: Vec::new() });
                    if !nags.is_empty() || !early_marks.is_empty() {
                        let early = early_marks.drain(..).map(|(_, nag)| nag);
                        let own = nags.iter().map(|&nag| marks::for_side(nag, position.turn()));
                        ply.notes.extend(own.chain(early).map(Note::Nag));
                    }
                    if self.has_variations {
                        before = *position;
                    }
                    match mv {
                        Some(mv) => drop(position.make(mv)),
                        None => position.pass(),
                    }
                }
                &Kind::Number { number, .. } if number != position.move_number() && self.checks_numbers => {
                    self.stray_number(fault, number, depth == 0 && line.plies.is_empty())?;
                }
                // In `2. N f3` it is a knight, not a novelty.
                Kind::Marks(_)
                    if token.text(text) == "N" && (line.plies.is_empty() || follows_number(text, token)) =>
                {
                    return Err(fault(BadMove::Malformed.into()));
                }
                Kind::Marks(nags) => match line.plies.last_mut() {
                    Some(ply) => ply.notes.extend(token.nags(text, nags, !position.turn()).map(Note::Nag)),
                    None => early_marks.extend(nags.iter().map(|&nag| (token, nag))),
                },
                Kind::Comment => line.push_comment(self.comment(token, position)),
                Kind::Title => {
                    if lines::names_a_move(token.text(text)) {
                        self.warnings.push(token.fault(text, Cause::MovesInTitle));
                    }
                    line.push_comment(tidy(token.text(text)));
                }
                Kind::Open if depth == MAX_NESTING => return Err(fault(Cause::TooDeep)),
                Kind::Open => {
                    let ply = line.plies.last_mut().ok_or_else(|| fault(Cause::NoMoveBefore))?;
                    let continues = self.continues(&before, position);
                    let mut note =
                        self.variation(if continues { *position } else { before }, token, depth + 1)?;
                    // A variation replaces a move, so one that goes on from it starts by repeating it.
                    if continues && let Note::Variation(line) = &mut note {
                        let notes = line.comments.drain(..).map(Note::Comment).collect();
                        line.plies.insert(0, Ply { mv: ply.mv, notes });
                    }
                    ply.notes.push(note);
                }
                Kind::Close if opened.is_none() => return Err(fault(Cause::Unopened)),
                Kind::Close => {
                    is_closed = true;
                    break;
                }
                &Kind::Result(result) => match self.result {
                    None if opened.is_none() => self.result = Some((result, token.span.start)),
                    Some((first, _)) if first == result => {}
                    _ => line.push_comment(token.text(text).to_owned()),
                },
                Kind::Brace => {
                    return Err(Fault::new(token.span.start, "{", Cause::Unclosed).at_move(position));
                }
                Kind::Word => return Err(fault(word_cause(token.text(text)))),
                Kind::Tag if !line.plies.is_empty() => return Err(fault(Cause::TagAmongMoves)),
                Kind::Tag | Kind::Cut | Kind::Number { .. } | Kind::Punctuation => {}
            }
        }
        match (opened, early_marks.first()) {
            (Some(bracket), _) if !is_closed => Err(bracket.fault(self.text, Cause::Unclosed)),
            (_, Some((mark, _))) => Err(mark.fault(self.text, Cause::NoMoveBefore)),
            _ => Ok(line),
        }
    }

    #[inline]
    fn resolve(
        &mut self,
        written: &MoveText,
        position: &Position,
        depth: usize,
        fault: impl Fn(Cause) -> Fault,
    ) -> Result<Option<Move>, Fault> {
        match written.resolve(position, self.language) {
            Ok(mv) => {
                if self.has_small_letters
                    && written.as_piece_move(position, self.language).is_some_and(|other| Some(other) != mv)
                {
                    self.warnings.push(fault(Cause::PawnOrPiece));
                }
                Ok(mv)
            }
            Err(error) if depth > 0 && matches!(written, MoveText::Null) => {
                Err(fault(Cause::NullInVariation(error)))
            }
            Err(error) => Err(fault(error.into())),
        }
    }

    /// Whether the variation that comes next can only go on from the last move, which led from `before` to `after`.
    fn continues(&self, before: &Position, after: &Position) -> bool {
        let mut number = None;
        for token in self.tokens.clone() {
            match &token.kind {
                &Kind::Number { number: written, black } => number = Some((written, black)),
                Kind::Move(written, _) => {
                    let is_legal = |position| written.resolve(position, self.language).is_ok();
                    let next = (after.move_number(), after.turn() == Color::Black);
                    return number.map_or_else(|| !is_legal(before), |number| number == next)
                        && is_legal(after);
                }
                Kind::Comment | Kind::Marks(_) | Kind::Punctuation => {}
                _ => break,
            }
        }
        false
    }

    /// Reads what the bracket `opened`. Programs show a threat with a null move even where the king is in
    /// check; such a variation can be kept only as text.
    fn variation(&mut self, mut start: Position, opened: &Token, depth: usize) -> Result<Note, Fault> {
        let fault = match self.line(&mut start, Some(opened), depth) {
            Err(fault) if matches!(fault.cause, Cause::NullInVariation(_)) => fault,
            line => return line.map(Note::Variation),
        };
        self.warnings.push(fault);
        let mut open = 1;
        let closing = self.tokens.find(|token| {
            open +=
                i32::from(matches!(token.kind, Kind::Open)) - i32::from(matches!(token.kind, Kind::Close));
            open == 0
        });
        let closing = closing.ok_or_else(|| opened.fault(self.text, Cause::Unclosed))?;
        Ok(Note::Comment(tidy(&self.text[opened.span.end..closing.span.start])))
    }

    /// The comment's text. People who put `;` between their moves do not mean one.
    fn comment(&mut self, token: &Token, position: &Position) -> String {
        let written = token.text(self.text);
        let Some(comment) = written.strip_prefix(';') else { return tidy(&written[1..written.len() - 1]) };
        if self.result.is_none() && holds_next_move(comment, position, self.language) {
            self.warnings.push(token.fault(self.text, Cause::MoveInComment).at_move(position));
        }
        tidy(comment)
    }

    #[cold]
    fn stray_number(
        &mut self,
        fault: impl Fn(Cause) -> Fault,
        number: u32,
        is_first: bool,
    ) -> Result<(), Fault> {
        self.checks_numbers = false;
        match (is_first, self.has_fen || number == 0) {
            // Moves after a FEN are often numbered afresh, and some programs count from 0.
            (true, true) => {}
            (true, false) => return Err(fault(Cause::NoStart)),
            (false, _) => self.warnings.push(fault(Cause::MoveNumber)),
        }
        Ok(())
    }
}

/// Whether the word before `token` is a move number.
fn follows_number(text: &str, token: &Token) -> bool {
    let before = text[..token.span.start].trim_end_matches(is_blank);
    before.ends_with(is_dot) && before.trim_end_matches(is_dot).ends_with(|sign: char| sign.is_ascii_digit())
}

fn word_cause(word: &str) -> Cause {
    match BadMove::of_unparsed(word) {
        _ if word.starts_with('$') => Cause::Nag,
        _ if matches!(word, "}" | "]") => Cause::Unopened,
        BadMove::Malformed if !lines::is_meant_as_move(&Kind::Word, word) => Cause::Prose,
        error => error.into(),
    }
}

/// Whether `comment` starts with a legal move, or has one after the number that is next.
fn holds_next_move(comment: &str, position: &Position, language: Language) -> bool {
    let mut is_next = true;
    // The comment may hold the only letters that show the game's language.
    let is_legal = |written: &MoveText| {
        written.languages().chain([language]).any(|language| written.real_move(position, language).is_ok())
    };
    lines::tokens(comment.split(';').next().unwrap_or_default()).any(|(kind, _)| {
        let was_next = std::mem::take(&mut is_next);
        if let Kind::Number { number, black } = kind {
            is_next = number == position.move_number() && (!black || position.turn() == Color::Black);
        }
        was_next && matches!(&kind, Kind::Move(written, _) if is_legal(written))
    })
}

/// `text` with no white space at the ends of its lines.
pub(super) fn tidy(text: &str) -> String {
    let text = text.trim_matches(is_blank);
    if !text.contains('\n') {
        return text.to_owned();
    }
    text.lines().map(|line| line.trim_matches(is_blank)).collect::<Vec<_>>().join("\n")
}
