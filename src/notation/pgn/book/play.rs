//! Playing the runs that continue the game, and keeping all else as comments.

use std::ops::Range;

use super::figurines::{self, Written};
use super::runs::{self, Run};
use super::{heading, resignation};
use crate::board::{Color, Move, Position};
use crate::notation::pgn::builder::{Reading, candidates, tidy};
use crate::notation::pgn::lexer::{Kind, Token};
use crate::notation::pgn::problem::{Cause, Fault};
use crate::notation::pgn::{Line, MAX_PLIES, Note, Ply, Record};
use crate::notation::settle::{LanguageDoubt, Settled};
use crate::notation::{BadMove, Language, MoveText, move_list};
use crate::rules::GameResult;

/// How many runs ahead to look for the game's real next move.
const FORESIGHT: usize = 16;
/// The prose between a game's last move and its result is seldom longer.
const MOST_EPILOGUE_BYTES: usize = 1000;

/// Reads the text in the language that is `named`, or else in the one that takes the game furthest.
/// `record` gets the tags of a heading. There is no reading of a text with no game in it.
pub(in super::super) fn read(
    text: &str,
    tokens: &[Token],
    record: &mut Record,
    named: Option<Language>,
    earlier: Option<Language>,
) -> Result<Option<Settled<Reading>>, Fault> {
    let runs = runs::find(text, tokens);
    let mut starts = runs.iter().map(|run| &tokens[run.tokens.start]);
    let first = starts.find(|token| matches!(token.kind, Kind::Number { number: 1, .. }) || record.has_fen());
    let heading = first
        .filter(|_| record.tag("White").is_none())
        .and_then(|first| heading::last_in(&text[..first.span.start]));
    let heading_span = heading.as_ref().map_or(0..0, |heading| heading.span.clone());
    let guess = || candidates(text, runs.iter().flat_map(|run| &tokens[run.tokens.clone()]), earlier);
    let languages = named.map_or_else(guess, |language| vec![language]).into_iter();
    let mut readings: Vec<(Language, Reading)> = languages
        .map(|language| {
            (
                language,
                Page::new(text, tokens, heading_span.clone(), language, record.start)
                    .read(&runs, record.has_fen()),
            )
        })
        .collect();
    let plies = readings.iter().map(|(_, reading)| reading.main_line.plies.len()).max().unwrap_or(0);
    readings.retain(|(_, reading)| reading.main_line.plies.len() == plies);
    let (taken, mut reading) = readings.remove(0);
    let rival =
        readings.iter().find(|(_, other)| taken != Language::English && other.main_line != reading.main_line);
    let doubt = rival.map(|&(rival, _)| LanguageDoubt { taken, rival });
    match plies {
        // Only a first move that is misprinted shows that there should be a game.
        0 if record.tags.is_empty() => reading
            .warnings
            .pop()
            .filter(|fault| matches!(fault.cause, Cause::BookMove(_)))
            .map_or(Ok(None), Err),
        _ if plies > MAX_PLIES => Err(Fault::new(0, "", Cause::TooManyPlies)),
        _ => {
            for (name, value) in heading.into_iter().flat_map(|heading| heading.tags) {
                record.tags.push((name.to_owned(), value));
            }
            Ok(Some(Settled { reading, language: taken, doubt }))
        }
    }
}

struct Page<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// The text that has become tags.
    heading: Range<usize>,
    language: Language,
    line: Line,
    position: Position,
    /// The text before this offset is in `line` already.
    kept: usize,
    /// The first move that looked like the game's next and was not played, unless the game went on.
    stop: Option<Fault>,
    /// What the book adds to the FEN's move numbers.
    shift: i64,
    wrong_figurines: Vec<Fault>,
    /// Short moves that another figurine would fit as well.
    unproven_figurines: Vec<Fault>,
}

impl<'a> Page<'a> {
    fn new(
        text: &'a str,
        tokens: &'a [Token],
        heading: Range<usize>,
        language: Language,
        position: Position,
    ) -> Self {
        Self {
            text,
            tokens,
            heading,
            language,
            line: Line::default(),
            position,
            kept: 0,
            stop: None,
            shift: 0,
            wrong_figurines: Vec::new(),
            unproven_figurines: Vec::new(),
        }
    }

    fn read(mut self, runs: &[Run], has_fen: bool) -> Reading {
        if has_fen && let Some(first) = runs.iter().find_map(|run| self.number_of(run)) {
            self.shift = (first >> 1) - i64::from(self.position.move_number());
        }
        let mut result = None;
        for (index, run) in runs.iter().enumerate() {
            let first = &self.tokens[run.tokens.start];
            let plies = self.line.plies.len();
            match first.kind {
                Kind::Result(written) if !run.opens_sentence && plies > 0 => {
                    result.get_or_insert((written, first));
                }
                Kind::Result(_) => {}
                Kind::Move(..) if !self.is_blacks_reply(run) => {}
                _ if run.opens_sentence && self.is_aside(run, &runs[index + 1..]) => {}
                _ => self.play(run, &runs[index + 1..]),
            }
            if self.line.plies.len() > plies {
                result = None;
            }
        }
        // Where a misprint has stopped the game, nobody knows who was to move.
        let is_open = !self.line.plies.is_empty() && self.stop.is_none() && self.position.count_moves() > 0;
        let prose = &self.text[self.kept..result.map_or(self.text.len(), |(_, token)| token.span.start)];
        let resigner = is_open.then(|| resignation::resigner(prose, self.position.turn())).flatten();
        let told = resigner.map(|side| (GameResult::Win(!side), self.kept));
        // A result that is written out outranks a guess, unless it stands in some later chapter.
        let result = result.filter(|_| told.is_none() || prose.len() < MOST_EPILOGUE_BYTES);
        if let Some((_, token)) = result {
            self.keep_up_to(token);
        }
        self.keep_prose(self.text.len());
        let result = result.map(|(result, token)| (result, token.span.start)).or(told);
        let mut warnings = self.wrong_figurines;
        if !warnings.is_empty() {
            warnings.extend(self.unproven_figurines);
        }
        warnings.extend(self.stop);
        Reading { main_line: self.line, end: self.position, result, warnings }
    }

    /// Twice the move number, and one more for Black.
    fn next_ply(&self) -> i64 {
        2 * (i64::from(self.position.move_number()) + self.shift)
            + i64::from(self.position.turn() == Color::Black)
    }

    fn number_of(&self, run: &Run) -> Option<i64> {
        let tokens = &self.tokens[run.tokens.clone()];
        ply_number(&tokens[0]).or_else(|| Some(ply_number(tokens.get(1)?)? - 1))
    }

    /// Whether a run that starts with no number can be the answer to White's last move.
    fn is_blacks_reply(&self, run: &Run) -> bool {
        self.position.turn() == Color::Black
            && self.number_of(run).is_none_or(|number| number == self.next_ply())
    }

    /// Whether moves that open a sentence are only talked about. They are not if the game goes on from
    /// them; if nothing follows, they are if they are few and mate nobody.
    fn is_aside(&self, run: &Run, later: &[Run]) -> bool {
        let moves = self.moves(run.tokens.clone());
        let (start, length) = (self.next_ply(), moves.clone().count() as i64);
        let mut numbers = later.iter().take(FORESIGHT).filter_map(|run| self.number_of(run));
        match numbers.find(|&number| number >= start) {
            Some(number) => number < start + length,
            None => {
                let end = moves.clone().try_fold(self.position, |position, written| {
                    let (mv, _) =
                        figurines::resolve(written, [].into_iter(), &position, self.language).ok()?;
                    mv.map(|mv| position.after(mv))
                });
                length <= 2 && !self.line.plies.is_empty() && !end.is_some_and(|end| end.is_checkmate())
            }
        }
    }

    fn moves(&self, tokens: Range<usize>) -> impl Iterator<Item = Written<'a>> + Clone + use<'a> {
        let text = self.text;
        self.tokens[tokens].iter().filter_map(move |token| Some((token.written_move()?, token.text(text))))
    }

    /// The moves after the one in hand: those in `rest` of its run, and of the `later` runs that go on in turn.
    fn later_moves(&self, rest: Range<usize>, later: &[Run]) -> Vec<Written<'a>> {
        let mut moves: Vec<_> = self.moves(rest).take(figurines::FORESIGHT_PLIES).collect();
        for run in later.iter().take(FORESIGHT).filter(|run| !run.opens_sentence) {
            if self.number_of(run) == Some(self.next_ply() + 1 + moves.len() as i64) {
                moves.extend(self.moves(run.tokens.clone()).take(figurines::FORESIGHT_PLIES));
            }
        }
        moves
    }

    /// Plays `run` for as long as its moves are next in turn and legal.
    fn play(&mut self, run: &Run, later: &[Run]) {
        let tokens = &self.tokens[run.tokens.clone()];
        for (index, token) in tokens.iter().enumerate() {
            let outcome = match &token.kind {
                Kind::Number { .. } => match ply_number(token) {
                    Some(number) if number == self.next_ply() => continue,
                    Some(number) if number > self.next_ply() => Err(Cause::BookGap),
                    _ => return,
                },
                Kind::Move(written, nags) => {
                    match self.resolve(token, written, run.tokens.start + index + 1..run.tokens.end, later) {
                        Ok(mv) => Ok((Some(Ply { mv, notes: Vec::new() }), nags)),
                        Err(error) => Err(Cause::BookMove(error)),
                    }
                }
                Kind::Marks(nags) => Ok((None, nags)),
                Kind::Punctuation => continue,
                _ => Err(Cause::BookMove(BadMove::of_unparsed(token.text(self.text)))),
            };
            let (ply, nags) = match outcome {
                Ok(played) => played,
                Err(cause) => {
                    let fault = token.fault(self.text, cause).at_move(&self.position);
                    self.stop.get_or_insert(fault);
                    return;
                }
            };
            if index > 0 && matches!(tokens[index - 1].kind, Kind::Number { .. }) {
                self.keep_up_to(&tokens[index - 1]);
            }
            self.keep_up_to(token);
            if let Some(ply) = ply {
                self.position = ply.play(&self.position).unwrap_or(self.position);
                self.line.plies.push(ply);
                self.stop = None;
            }
            if let Some(last) = self.line.plies.last_mut() {
                last.notes.extend(token.nags(self.text, nags, !self.position.turn()).map(Note::Nag));
            }
        }
    }

    fn resolve(
        &mut self,
        token: &Token,
        written: &MoveText,
        rest: Range<usize>,
        later: &[Run],
    ) -> Result<Option<Move>, BadMove> {
        let later = [rest].into_iter().flat_map(|rest| self.later_moves(rest, later));
        let (mv, is_misprinted) =
            figurines::resolve((written, token.text(self.text)), later, &self.position, self.language)?;
        let fault = |cause| token.fault(self.text, cause).at_move(&self.position);
        if let Some(mv) = mv.filter(|_| is_misprinted) {
            self.wrong_figurines.push(fault(Cause::WrongFigurine(move_list::san(&self.position, mv))));
        } else if figurines::is_unproven(written, &self.position, self.language) {
            self.unproven_figurines.push(fault(Cause::DoubtfulFigurine));
        }
        Ok(mv)
    }

    /// Keeps the prose before `token`, and passes over the token itself.
    fn keep_up_to(&mut self, token: &Token) {
        self.keep_prose(token.span.start);
        self.kept = token.span.end;
    }

    /// Makes a comment of the text before `end`, less any tags.
    fn keep_prose(&mut self, end: usize) {
        let first = self.tokens.partition_point(|token| token.span.start < self.kept);
        let between =
            &self.tokens[first..first + self.tokens[first..].partition_point(|token| token.span.end <= end)];
        for words in
            between.split(|token| matches!(token.kind, Kind::Tag) || self.heading.contains(&token.span.start))
        {
            if let (Some(first), Some(last)) = (words.first(), words.last())
                && !words.iter().all(|token| matches!(token.kind, Kind::Punctuation))
            {
                let prose = &self.text[first.span.start..last.span.end];
                let inner = prose.strip_prefix('{').and_then(|inner| inner.strip_suffix('}'));
                self.line.push_comment(tidy(inner.filter(|inner| !inner.contains('}')).unwrap_or(prose)));
            }
        }
    }
}

fn ply_number(token: &Token) -> Option<i64> {
    let Kind::Number { number, black } = token.kind else { return None };
    Some(2 * i64::from(number) + i64::from(black))
}
