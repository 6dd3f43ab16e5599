//! A game as it was written down: tags, moves, comments and variations.

use super::header;
use super::results;
use crate::board::{Move, Position};
use crate::notation::CastlingStyle;
use crate::rules::{Game, GameResult, IllegalMove};

/// A recorded game. Its lines are open to editing; writing checks that their moves are legal.
///
/// ```
/// use ferz::pgn::{Note, Ply, Record};
/// use ferz::{Notation, Position};
///
/// let mut record = Record::new(Position::start());
/// record.set_tag("White", "Ferz");
/// let mut ply = Ply::new(record.start().parse_move("e4").unwrap());
/// ply.notes.push(Note::Comment("Best by test".into()));
/// record.main_line.plies.push(ply);
/// assert_eq!(record.to_text(Notation::Long).unwrap(), "[White \"Ferz\"]\n\n1. e2-e4 {Best by test} *\n\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) tags: Vec<(String, String)>,
    /// Lines that start with `%`. Wherever they stood, they are written before the tags.
    pub(super) escape_lines: Vec<String>,
    pub(super) start: Position,
    pub(super) result: GameResult,
    /// The moves that were played.
    pub main_line: Line,
}

/// The main line or a variation.
///
/// ```
/// use ferz::pgn::{Line, Ply};
/// let line: Line = ferz::Position::start().legal_moves().take(1).map(Ply::new).collect();
/// assert_eq!(line.plies.len(), 1);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves.
    pub plies: Vec<Ply>,
}

/// One side's move, with what was written after it.
///
/// ```
/// use ferz::pgn::{Note, Reader};
/// let record = Reader::new("1. e4!".as_bytes()).next().unwrap().unwrap();
/// assert_eq!(record.main_line.plies[0].notes, [Note::Nag(1)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The move, or `None` for a null move.
    pub mv: Option<Move>,
    /// NAGs, comments and variations, in the order written.
    pub notes: Vec<Note>,
}

/// Something written after a move.
///
/// ```
/// use ferz::pgn::{Note, Reader};
/// let record = Reader::new("1. e4 (1. d4 d5)".as_bytes()).next().unwrap().unwrap();
/// assert!(matches!(&record.main_line.plies[0].notes[0], Note::Variation(line) if line.plies.len() == 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// A numeric annotation glyph: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    Nag(u8),
    /// Any text.
    Comment(String),
    /// What could have been played instead of the move.
    Variation(Line),
}

impl Record {
    /// A record with no tags and no moves.
    pub fn new(start: Position) -> Self {
        let (tags, escape_lines) = Default::default();
        Self { tags, escape_lines, start, result: GameResult::Undecided, main_line: Line::default() }
    }

    /// The first position. It is what the `FEN` tag says when the record is written.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Each tag's name and value, in the order written.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of a tag. The case of `name` does not matter.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Changes or adds a tag.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    /// Removes a tag.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
    }

    /// The result after the moves; where none was written, that of the `Result` tag or of a final mate
    /// or stalemate.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// Sets the result, in the `Result` tag too.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = result;
        self.set_tag("Result", result.as_str());
    }

    /// A tag's value, unless it is blank or a row of question marks.
    pub(crate) fn known_tag(&self, name: &str) -> Option<&str> {
        self.tag(name).map(str::trim).filter(|value| value.contains(char::is_alphanumeric))
    }

    /// An upper bound on the text of its escape lines and its own tags.
    pub(crate) fn header_bytes(&self) -> usize {
        let tags = self.tags().map(|(name, value)| name.len() + 2 * value.len() + 6);
        tags.chain(self.escape_lines.iter().map(|line| line.len() + 1)).sum()
    }

    /// Whether a `FEN` tag gives the start. Some programs write an empty one in every game.
    pub(super) fn has_fen(&self) -> bool {
        self.tag("FEN").is_some_and(|fen| !fen.trim().is_empty())
    }

    /// What the `Result` tag says, if that is a result.
    pub(crate) fn tagged_result(&self) -> Option<GameResult> {
        let tag = self.tag("Result")?;
        results::whole(tag).or_else(|| results::forfeit(tag))
    }

    /// How the game's castling is written in UCI: as Chess960 if its tags or its start say so.
    pub fn castling_style(&self) -> CastlingStyle {
        let is_chess960 = self.start.is_chess960() || self.tag("Variant").is_some_and(header::names_chess960);
        if is_chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
    }

    /// The main line, played out. A [`Game`] holds no null moves, so it starts after the last one.
    pub fn to_game(&self) -> Result<Game, IllegalMove> {
        let mut game = Game::new(self.start);
        for ply in &self.main_line.plies {
            match ply.mv {
                Some(mv) => game.play(mv)?,
                None => game = Game::new(ply.play(game.position()).ok_or(IllegalMove)?),
            }
        }
        Ok(game)
    }

    /// With `name` for its variant, if that is Chess960.
    #[cfg(feature = "cli")]
    pub(crate) fn with_chess960_tag(mut self, name: Option<&str>) -> Self {
        if let Some(name) = name.filter(|_| self.castling_style() == CastlingStyle::Chess960) {
            self.remove_tag("Variant");
            self.set_tag("Variant", name);
            // Cute Chess does not load such a game without one.
            if self.tag("FEN").is_none() {
                self.set_tag("FEN", &self.start().fen());
            }
        }
        self
    }

    /// The main line as UCI moves.
    #[cfg(feature = "cli")]
    pub(crate) fn uci_line(&self) -> String {
        let style = self.castling_style();
        let moves = self
            .main_line
            .plies
            .iter()
            .map(|ply| ply.mv.map_or_else(|| "0000".to_owned(), |mv| mv.uci(style)));
        moves.collect::<Vec<_>>().join(" ")
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let main_line = game.moves().iter().copied().map(Ply::new).collect();
        Self { main_line, result: game.result(), ..Self::new(*game.start()) }
    }
}

impl FromIterator<Ply> for Line {
    fn from_iter<I: IntoIterator<Item = Ply>>(plies: I) -> Self {
        Self { comments: Vec::new(), plies: plies.into_iter().collect() }
    }
}

impl Line {
    /// Adds a comment after all that the line holds.
    pub fn push_comment(&mut self, comment: String) {
        match self.plies.last_mut() {
            Some(ply) => ply.notes.push(Note::Comment(comment)),
            None => self.comments.push(comment),
        }
    }
}

impl Ply {
    /// A move with no notes.
    pub fn new(mv: Move) -> Self {
        Self { mv: Some(mv), notes: Vec::new() }
    }

    /// The position after this ply, or `None` if it cannot be played in `position`.
    pub fn play(&self, position: &Position) -> Option<Position> {
        let Some(mv) = self.mv else {
            let mut next = Some(*position).filter(|position| !position.in_check())?;
            next.pass();
            return Some(next);
        };
        position.play(mv)
    }
}
