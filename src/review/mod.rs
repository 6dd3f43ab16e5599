//! A game with the engine's opinion of every move.

mod accuracy;
mod annotation;
pub(crate) mod chances;
#[cfg(feature = "cli")]
mod cut_short;
mod examiner;
mod explaining;
#[cfg(feature = "cli")]
mod json;
mod judgement;
mod opening;
mod performance;
#[cfg(feature = "cli")]
mod pgn;
mod proving;
mod remark;
#[cfg(feature = "cli")]
mod repertoire;
mod replay;
#[cfg(feature = "cli")]
mod restore;
mod stored;
mod tries;
mod verdict;

#[cfg(feature = "cli")]
use crate::board::Color;
use crate::board::{Move, Position};
use crate::engine::Engine;
pub use crate::notation::Judgement;
use crate::notation::pgn::Record;
use crate::rules::{Claim, IllegalMove};
use crate::search::{Control, Limits, Score};
use crate::tactics::{Explanation, Reason};
use examiner::Examiner;
pub(crate) use explaining::is_recapture;
#[cfg(feature = "cli")]
pub(crate) use json::{Json, move_json};
use judgement::Comparison;
use opening::Book;
pub use opening::Opening;
pub use performance::Performance;
pub(crate) use performance::PerformanceJson;
#[cfg(feature = "cli")]
pub(crate) use pgn::Pgn;
#[cfg(feature = "cli")]
use repertoire::Course;
#[cfg(feature = "cli")]
pub(crate) use repertoire::Repertoire;
pub(crate) use replay::Replay;
pub(crate) use tries::Answer;
pub(crate) use verdict::Verdict;

/// The review of a game's main line. Its scores are all from White's side.
///
/// ```
/// use ferz::analysis::{Judgement, Review};
/// use ferz::{Color, Engine, Limits, pgn};
///
/// let game = pgn::Reader::new("1. f3 e5 2. g4 Qh4#".as_bytes()).next().unwrap()?;
/// let review = Review::new(&mut Engine::new(), &game, &Limits::depth(6))?;
/// assert_eq!(review.moves()[2].judgement, Some(Judgement::Blunder));
/// assert_eq!(review.performance(Color::Black).unwrap().blunders, 0);
/// assert!(Review::to_html(&[review]).starts_with("<!doctype html>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    /// Without the annotations of any earlier review.
    record: Record,
    start_score: Score,
    moves: Vec<ReviewedMove>,
    opening: Option<Opening>,
    /// Each side's average loss, in a review that was read back. Its sound moves have lost their own.
    stated_losses: [Option<u32>; 2],
    /// Once the game has been compared with a repertoire.
    #[cfg(feature = "cli")]
    course: Option<Course>,
}

/// What a review found out about one move.
///
/// ```
/// # use ferz::{Engine, Limits, Score, analysis::Review, pgn};
/// let game = pgn::Reader::new("1. f3 e5 2. g4 a6".as_bytes()).next().unwrap()?;
/// let review = Review::new(&mut Engine::new(), &game, &Limits::depth(6))?;
/// assert_eq!(review.moves()[2].score, Score::Mate(-1));
/// assert_eq!(review.moves()[3].missed_mate, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The position before the move.
    pub position: Position,
    /// The move, or `None` for a null move.
    pub played: Option<Move>,
    /// The engine's choice, or `None` if the rules had already ended the game.
    pub best: Option<Move>,
    /// The score after the move.
    pub score: Score,
    /// The winning chances that the move gave up, in percentage points.
    pub loss: f64,
    /// The same in centipawns, with scores cut off at ten pawns.
    pub centipawn_loss: u32,
    /// The move's mark, if it earned one.
    pub judgement: Option<Judgement>,
    /// What to play instead of a bad move or a missed mate: at most [`Engine::set_lines`] lines.
    pub better: Vec<Alternative>,
    /// The length in moves of a mate that the player had and let go.
    pub missed_mate: Option<u32>,
    /// The length in moves of a mate that the player walked into.
    pub allowed_mate: Option<u32>,
    /// A draw that the player could have claimed instead of playing on in a worse position.
    pub missed_claim: Option<Claim>,
    /// The opponent's best line after a `?`, a `??`, or a move that allows a short mate even in a lost game.
    pub refutation: Option<Explanation>,
    /// The mate or the gain that the player passed up.
    pub missed_win: Option<Explanation>,
    /// Whether the move is opening theory, and neither a mistake nor a blunder.
    pub is_book: bool,
    /// What the lines show beyond what `refutation` and `missed_win` prove.
    pub(crate) reasons: Vec<Reason>,
    /// If the game leaves a repertoire here, the moves that it has instead.
    repertoire_moves: Option<Vec<Move>>,
    /// The other moves in the place of a mistake, once [`Self::try_every_move`] has judged them.
    tries: Vec<Self>,
    /// Whether they show that there is no clear answer.
    is_unclear: bool,
}

/// A line that was better than the move played.
///
/// ```
/// # use ferz::{Engine, Limits, Score, analysis::Review, pgn};
/// let game = pgn::Reader::new("1. f3 e5 2. g4 a6".as_bytes()).next().unwrap()?;
/// let review = Review::new(&mut Engine::new(), &game, &Limits::depth(6))?;
/// let better = &review.moves()[3].better[0];
/// assert_eq!((better.moves.len(), better.score), (1, Score::Mate(-1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alternative {
    /// The moves, from the position before the move played.
    pub moves: Vec<Move>,
    /// The score, from White's side.
    pub score: Score,
}

impl Review {
    /// For each position, on the board and for the coach too. Nodes, unlike time, are the same on every machine.
    pub(crate) const NODES: u64 = 200_000;

    /// Searches every position of the main line within `limits`, and doubtful ones twice. The engine first
    /// forgets its earlier searches. Fails if an edit left an illegal move in the main line.
    pub fn new(engine: &mut Engine, record: &Record, limits: &Limits) -> Result<Self, IllegalMove> {
        Self::with_progress(engine, record, limits, &Control::new(), &|_| {})
    }

    /// `progress` hears what fraction of the game is done.
    pub(crate) fn with_progress(
        engine: &mut Engine,
        record: &Record,
        limits: &Limits,
        control: &Control,
        progress: &dyn Fn(f64),
    ) -> Result<Self, IllegalMove> {
        let (start_score, moves) = Examiner::new(engine, limits, control).examine(record, progress)?;
        Ok(Self::of(record, start_score, moves).with_book())
    }

    fn of(record: &Record, start_score: Score, moves: Vec<ReviewedMove>) -> Self {
        let mut record = record.clone();
        Self::erase_from(&mut record);
        Self {
            record,
            start_score,
            moves,
            opening: None,
            stated_losses: [None; 2],
            #[cfg(feature = "cli")]
            course: None,
        }
    }

    /// Names the opening, and marks its moves.
    fn with_book(mut self) -> Self {
        let book = Book::of(&self.record);
        let moves = self.moves.iter_mut().enumerate();
        moves.filter(|&(ply, _)| book.has_move(ply)).for_each(|(_, reviewed)| reviewed.set_book());
        Self { opening: book.opening(), ..self }
    }

    /// The same review, of a record with the same moves.
    #[cfg(feature = "cli")]
    pub(crate) fn for_record(self, record: &Record) -> Self {
        let Self { opening, stated_losses, .. } = self;
        Self { opening, stated_losses, ..Self::of(record, self.start_score, self.moves) }
    }

    /// The last named position that the main line reaches, by whichever order of moves.
    pub fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// The score before the first move.
    pub fn start_score(&self) -> Score {
        self.start_score
    }

    /// One for each ply of the main line.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// The last ply at which `player` was to move in a won position.
    #[cfg(feature = "cli")]
    pub(crate) fn last_winning_ply(&self, player: Color) -> Option<usize> {
        let is_winning = |ply| judgement::is_winning(chances::for_white(self.score_before(ply), player));
        (0..self.moves.len()).rfind(|&ply| self.moves[ply].position.turn() == player && is_winning(ply))
    }

    #[cfg(feature = "cli")]
    fn score_before(&self, ply: usize) -> Score {
        ply.checked_sub(1).map_or(self.start_score, |last| self.moves[last].score)
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }
}

impl ReviewedMove {
    fn unjudged(position: &Position, played: Option<Move>, best: Option<Move>, score: Score) -> Self {
        Self {
            position: *position,
            played,
            best,
            score,
            loss: 0.0,
            centipawn_loss: 0,
            judgement: None,
            better: Vec::new(),
            missed_mate: None,
            allowed_mate: None,
            missed_claim: None,
            refutation: None,
            missed_win: None,
            is_book: false,
            reasons: Vec::new(),
            repertoire_moves: None,
            tries: Vec::new(),
            is_unclear: false,
        }
    }

    fn set_verdict(&mut self, comparison: Comparison) {
        self.loss = comparison.loss();
        self.centipawn_loss = comparison.centipawn_loss();
        self.missed_mate = comparison.missed_mate();
        self.allowed_mate = comparison.allowed_mate();
        // A bare king will be mated anyway, even if the search cannot see when.
        let has_men = self.position.side(!self.position.turn()).several();
        let missed_mate = (self.missed_mate.is_some() && has_men).then_some(Judgement::MissedMate);
        self.judgement = comparison.fault().or(missed_mate);
    }

    /// A book move is no inaccuracy, and a known sacrifice no find. The list also names traps, which stay
    /// mistakes. A gambit's pawn costs about as much as a mistake does, so it must be a blunder to be marked.
    fn set_book(&mut self) {
        let reached = self.played.and_then(|played| Opening::at(&self.position.after(played)));
        let is_excused =
            self.judgement == Some(Judgement::Mistake) && reached.is_some_and(Opening::is_gambit);
        self.is_book = is_excused || !self.is_mistake();
        if self.is_book {
            (self.judgement, self.better) = (None, Vec::new());
            (self.refutation, self.missed_win, self.reasons) = (None, None, Vec::new());
        }
    }

    /// Whether there is something to learn from it: `?`, `??` or a missed mate.
    pub(crate) fn is_mistake(&self) -> bool {
        matches!(self.judgement, Some(Judgement::Mistake | Judgement::Blunder | Judgement::MissedMate))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gambit_is_book_unless_it_is_a_blunder_and_a_trap_is_a_mistake() {
        let is_book = |played, after| {
            let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
            let position = Position::from_fen(fen).unwrap();
            let (best, other) = (Score::Centipawns(0), Score::Centipawns(after));
            let mut reviewed =
                ReviewedMove::unjudged(&position, position.parse_move(played).ok(), None, other);
            reviewed.set_verdict(Comparison { best, other });
            reviewed.set_book();
            assert_eq!(reviewed.is_book, reviewed.judgement.is_none());
            reviewed.is_book
        };
        assert_eq!([-80, -140, -300].map(|score| is_book("f4", score)), [true, true, false]);
        assert_eq!([-80, -140].map(|score| is_book("Ke2", score)), [true, false]);
    }
}
