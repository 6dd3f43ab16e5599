//! The rules that concern the players: offers, claims, resignation, flags and touch-move.

use thiserror::Error;

use super::touch::Duties;
use super::{Duty, Game, Outcome};
use crate::board::{Bitboard, Color, Move, Square};

/// Why an arbiter does not allow something.
///
/// ```
/// use ferz::{Arbiter, Game, Refusal};
/// assert_eq!(Arbiter::new(Game::default()).accept_draw(), Err(Refusal::NoOffer));
/// ```
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("the move is not legal in this position")]
    IllegalMove,
    #[error("{0}")]
    TouchMove(Duty),
    #[error("there is no piece on {0}")]
    EmptySquare(Square),
    #[error("a move once made stands in a strict game")]
    MoveStands,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("no draw is on offer")]
    NoOffer,
    #[error(
        "no draw can be claimed: this is occurrence {occurrences} of the position, and 3 are needed; \
         {moves} of 50 moves have passed with no capture or pawn move"
    )]
    NoClaim { occurrences: usize, moves: u32 },
    #[error("a player who has touched a piece cannot claim a draw on that move")]
    ClaimAfterTouch,
    #[error("a draw can be agreed only once both sides have moved")]
    TooEarlyToAgree,
}

/// Conducts a game between two players, up to its [`Outcome`].
///
/// ```
/// use ferz::{Arbiter, Color, Game, Outcome};
/// let mut arbiter = Arbiter::new(Game::default());
/// arbiter.play(arbiter.game().position().parse_move("e4").unwrap())?;
/// arbiter.offer_draw(Color::Black)?;
/// arbiter.play(arbiter.game().position().parse_move("e5").unwrap())?;
/// arbiter.accept_draw()?;
/// assert_eq!(arbiter.outcome(), Some(Outcome::Agreement));
/// # Ok::<(), ferz::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arbiter {
    game: Game,
    strict: bool,
    /// An ending that the board does not show.
    declared: Option<Outcome>,
    offer: Option<Color>,
    duties: Duties,
    adjusting: bool,
}

impl Arbiter {
    /// A friendly game: moves can be taken back, and a touch binds nobody.
    pub fn new(game: Game) -> Self {
        Self { game, strict: false, declared: None, offer: None, duties: Duties::default(), adjusting: false }
    }

    /// A game by tournament rules.
    pub fn strict(game: Game) -> Self {
        Self { strict: true, ..Self::new(game) }
    }

    /// Whether tournament rules apply.
    pub fn is_strict(&self) -> bool {
        self.strict
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.declared.or_else(|| self.game.outcome())
    }

    /// Plays a move. It declines the opponent's draw offer.
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        self.game = self.game_after(mv)?;
        self.offer = self.offer.filter(|&side| side != self.game.position().turn());
        self.start_turn();
        Ok(())
    }

    /// Takes back the last move and returns it. That also takes back the end of the game.
    pub fn undo(&mut self) -> Result<Move, Refusal> {
        if self.strict {
            return Err(Refusal::MoveStands);
        }
        let undone = self.game.undo().ok_or(Refusal::NothingToUndo)?;
        (self.declared, self.offer) = (None, None);
        self.start_turn();
        Ok(undone)
    }

    /// `side` gives up. That is a draw if the other side cannot mate.
    pub fn resign(&mut self, side: Color) -> Result<Outcome, Refusal> {
        let could_mate = !self.game.position().cannot_mate(!side);
        self.declare(if could_mate {
            Outcome::Resignation { winner: !side }
        } else {
            Outcome::ResignationWithoutMaterial
        })
    }

    /// `side` has run out of time.
    pub fn flag_falls(&mut self, side: Color) -> Result<Outcome, Refusal> {
        let could_mate = !self.game.position().cannot_mate(!side);
        self.declare(if could_mate { Outcome::Time { winner: !side } } else { Outcome::TimeWithoutMaterial })
    }

    /// `side` offers a draw. The offer stands until the opponent answers, touches a piece or moves.
    pub fn offer_draw(&mut self, side: Color) -> Result<(), Refusal> {
        self.check_running().map(|()| self.offer = Some(side))
    }

    /// The side whose draw offer stands.
    pub fn draw_offer(&self) -> Option<Color> {
        self.offer
    }

    /// The opponent accepts the standing offer, which needs both sides to have moved.
    pub fn accept_draw(&mut self) -> Result<Outcome, Refusal> {
        self.offer.ok_or(Refusal::NoOffer)?;
        self.check_both_have_moved()?;
        self.offer = None;
        self.declare(Outcome::Agreement)
    }

    /// A set-up position often says move 1 too, but its men have left their first ranks.
    pub(crate) fn check_both_have_moved(&self) -> Result<(), Refusal> {
        let (position, side) = (self.game.position(), self.game.position().turn());
        let is_unmoved = position.side(side) == Bitboard::rank(side.rank(0)) | Bitboard::rank(side.rank(1));
        if position.move_number() == 1 && is_unmoved { Err(Refusal::TooEarlyToAgree) } else { Ok(()) }
    }

    /// The opponent declines the standing offer.
    pub fn decline_draw(&mut self) -> Result<(), Refusal> {
        self.offer.take().map(drop).ok_or(Refusal::NoOffer)
    }

    /// The side to move claims a draw: in the position on the board, or in the one after `intended`.
    ///
    /// If the claim is upheld, that move is played. In a strict game it is played even if not. A claim
    /// that fails stands as an offer, and so accepts one of the opponent's.
    pub fn claim_draw(&mut self, intended: Option<Move>) -> Result<Outcome, Refusal> {
        self.check_running()?;
        let (side, was_offered) =
            (self.game.position().turn(), self.offer == Some(!self.game.position().turn()));
        match self.judge_claim(intended) {
            Err(Refusal::NoClaim { .. } | Refusal::ClaimAfterTouch)
                if was_offered && self.check_both_have_moved().is_ok() =>
            {
                self.offer = None;
                self.declare(Outcome::Agreement)
            }
            Err(refusal @ (Refusal::NoClaim { .. } | Refusal::ClaimAfterTouch)) => {
                self.offer = Some(side);
                Err(refusal)
            }
            verdict => verdict,
        }
    }

    fn judge_claim(&mut self, intended: Option<Move>) -> Result<Outcome, Refusal> {
        if self.has_touched() {
            return Err(Refusal::ClaimAfterTouch);
        }
        let judged = intended.map_or_else(|| Ok(self.game.clone()), |mv| self.game_after(mv))?;
        let outcome = judged.outcome().or(judged.claims().first().copied().map(Outcome::Claimed));
        if let Some(mv) = intended.filter(|_| outcome.is_some() || self.strict) {
            self.play(mv)?;
        }
        self.declared = outcome;
        outcome.ok_or(Refusal::NoClaim {
            occurrences: judged.occurrences(),
            moves: judged.position().halfmove_clock() / 2,
        })
    }

    /// The side to move says "I adjust", which makes its next touch free.
    pub fn adjust(&mut self) {
        self.adjusting = true;
    }

    pub(crate) fn is_adjusting(&self) -> bool {
        self.adjusting
    }

    /// The side to move touches the piece on `square`. Returns what that binds it to, if anything.
    pub fn touch(&mut self, square: Square) -> Result<Option<Duty>, Refusal> {
        self.check_running()?;
        self.game.position().piece_at(square).ok_or(Refusal::EmptySquare(square))?;
        if std::mem::take(&mut self.adjusting) || !self.strict {
            return Ok(None);
        }
        self.decline_by_touch();
        Ok(self.duties.touch(square, self.game.position()))
    }

    /// The side to move tries to castle, and that is illegal. In a strict game it must then make another
    /// king move, if it has one.
    pub fn try_illegal_castling(&mut self) -> Result<Option<Duty>, Refusal> {
        self.adjusting = false;
        self.touch(self.game.position().king(self.game.position().turn()))
    }

    /// The squares that the side to move has touched, the first touch first, whether or not they bind it.
    pub(crate) fn touched(&self) -> &[Square] {
        &self.duties.touched
    }

    pub(crate) fn has_touched(&self) -> bool {
        !self.duties.touched.is_empty() || !self.duties.binding.is_empty()
    }

    /// The side to move puts a pawn on the last rank, and has yet to name its new piece. In a strict
    /// game the pawn stays there.
    pub fn advance_to_last_rank(&mut self, from: Square, to: Square) -> Result<(), Refusal> {
        let position = self.game.position();
        let promotion =
            position.legal_moves().find(|mv| (mv.from(), mv.to()) == (from, to) && mv.promotion().is_some());
        self.game_after(promotion.ok_or(Refusal::IllegalMove)?)?;
        if self.strict {
            self.duties.add(Duty::Promote(from, to), position);
            self.decline_by_touch();
        }
        Ok(())
    }

    /// What the side to move is bound to, the first touch first.
    pub fn duties(&self) -> &[Duty] {
        &self.duties.binding
    }

    /// The legal moves that touch-move leaves to the side to move.
    pub fn allowed_moves(&self) -> impl Iterator<Item = Move> {
        self.game.position().legal_moves().filter(|&mv| self.duties.neglected_by(mv).is_none())
    }

    fn game_after(&self, mv: Move) -> Result<Game, Refusal> {
        self.check_running()?;
        let mut game = self.game.clone();
        game.play(mv).map_err(|_| Refusal::IllegalMove)?;
        self.duties.neglected_by(mv).map_or(Ok(game), |duty| Err(Refusal::TouchMove(duty)))
    }

    fn decline_by_touch(&mut self) {
        self.offer = self.offer.filter(|&side| side == self.game.position().turn());
    }

    fn start_turn(&mut self) {
        (self.duties, self.adjusting) = (Duties::default(), false);
    }

    fn check_running(&self) -> Result<(), Refusal> {
        self.outcome().map_or(Ok(()), |_| Err(Refusal::GameOver))
    }

    fn declare(&mut self, outcome: Outcome) -> Result<Outcome, Refusal> {
        self.check_running()?;
        Ok(*self.declared.insert(outcome))
    }
}
