//! From an unchecked arrangement of pieces to a valid position.

use once_cell::sync::Lazy;
use thiserror::Error;

use super::zobrist::{self, Keys};
use super::{Bitboard, CastlingRights, CastlingSide, Color, Piece, Position, Role, Square};

/// Why an arrangement of pieces is no chess position.
///
/// ```
/// use ferz::{Color, FenError, Position, PositionError};
/// let error = Position::from_fen("8/8/8/8/8/8/8/K7 w - -").unwrap_err();
/// assert_eq!(error, FenError::Position(PositionError::NoKing(Color::Black)));
/// ```
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionError {
    /// A side has no king.
    #[error("{0} has no king")]
    NoKing(Color),
    /// A side has several kings.
    #[error("{0} has more than one king")]
    SeveralKings(Color),
    /// A side has more than 16 men.
    #[error("{0} has more than 16 men")]
    TooManyMen(Color),
    /// A pawn stands on the first or the eighth rank.
    #[error("a pawn stands on the back rank, on {0}")]
    PawnOnBackRank(Square),
    /// The side that has just moved is in check.
    #[error("{0} is in check but is not to move")]
    OpponentInCheck(Color),
}

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) squares: [Option<Piece>; 64],
    pub(crate) turn: Color,
    pub(crate) castling: CastlingRights,
    pub(crate) en_passant: Option<Square>,
    pub(crate) halfmove_clock: u32,
    pub(crate) move_number: u32,
}

impl Setup {
    pub(crate) fn empty() -> Self {
        Self {
            squares: [None; 64],
            turn: Color::White,
            castling: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
        }
    }

    /// A game's first position, with these pieces from the a-file to the h-file behind the pawns.
    pub(crate) fn with_back_ranks(back_ranks: [[Role; 8]; 2]) -> Self {
        let mut setup = Self::empty();
        for color in Color::ALL {
            for (file, role) in (0..).zip(back_ranks[color.index()]) {
                let home = Square::at(file, color.rank(0));
                setup.squares[home.index()] = Some(Piece::new(color, role));
                setup.squares[home.offset(color.forward()).index()] = Some(Piece::new(color, Role::Pawn));
                if role == Role::Rook {
                    setup.castling |= Bitboard::of(home);
                }
            }
        }
        setup
    }

    /// One of the 960 of Chess960.
    #[cfg(feature = "cli")]
    pub(crate) fn random_back_rank(random: &mut fastrand::Rng) -> [Role; 8] {
        use Role::{Bishop, King, Knight, Queen, Rook};
        let mut rank = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
        loop {
            random.shuffle(&mut rank);
            let king_between_rooks =
                rank.iter().filter(|&&role| role == King || role == Rook).eq(&[Rook, King, Rook]);
            let bishops_on_even_files = rank.iter().step_by(2).filter(|&&role| role == Bishop).count();
            if king_between_rooks && bishops_on_even_files == 1 {
                return rank;
            }
        }
    }

    /// Whether a pawn can just have passed over `square` with a double step.
    pub(crate) fn allows_en_passant(&self, square: Square) -> bool {
        let at = |delta: i8| self.squares[square.offset(delta).index()];
        square.rank() == self.turn.rank(5)
            && at(0).is_none()
            && at(self.turn.forward()).is_none()
            && at(-self.turn.forward()) == Some(Piece::new(!self.turn, Role::Pawn))
    }

    /// Checks the pieces, and keeps just the castling and en passant rights that they bear out.
    pub(crate) fn validate(&self) -> Result<Position, PositionError> {
        let mut position = self.place_pieces();
        check_men(&position)?;
        let waiting = !self.turn;
        if (position.attackers(position.king(waiting), position.occupied()) & position.side(self.turn)).any()
        {
            return Err(PositionError::OpponentInCheck(waiting));
        }
        position.castling = self.possible_castling(&position);
        position.keys.position ^= zobrist::rights(position.castling);
        if self.turn == Color::Black {
            position.keys.position ^= zobrist::TURN;
        }
        position.find_checks_and_threats();
        if let Some(square) = self.en_passant.filter(|&square| self.allows_en_passant(square)) {
            position.offer_en_passant(square);
        }
        Ok(position)
    }

    fn place_pieces(&self) -> Position {
        let mut position = Position {
            squares: [None; 64],
            roles: Default::default(),
            sides: Default::default(),
            castling: Bitboard::EMPTY,
            keys: Keys::default(),
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            threats: Bitboard::EMPTY,
            halfmove_clock: self.halfmove_clock,
            move_number: self.move_number.max(1),
            en_passant: None,
            turn: self.turn,
        };
        for (square, piece) in Square::all().zip(self.squares) {
            if let Some(piece) = piece {
                position.put(piece, square);
            }
        }
        position
    }

    fn possible_castling(&self, position: &Position) -> CastlingRights {
        let mut rights = Bitboard::EMPTY;
        for color in Color::ALL {
            let (king, home) = (position.king(color), Bitboard::rank(color.rank(0)));
            let rooks = self.castling & home & position.pieces(color, Role::Rook);
            for side in CastlingSide::ALL.into_iter().filter(|_| home.contains(king)) {
                rights |=
                    rooks.into_iter().filter(|&rook| CastlingSide::of(king, rook) == side).take(1).collect();
            }
        }
        rights
    }
}

fn check_men(position: &Position) -> Result<(), PositionError> {
    for color in Color::ALL {
        match position.pieces(color, Role::King).count() {
            0 => return Err(PositionError::NoKing(color)),
            1 if position.side(color).count() > 16 => return Err(PositionError::TooManyMen(color)),
            1 => {}
            _ => return Err(PositionError::SeveralKings(color)),
        }
    }
    let stranded = position.role(Role::Pawn) & Bitboard::BACK_RANKS;
    if stranded.any() { Err(PositionError::PawnOnBackRank(stranded.first())) } else { Ok(()) }
}

impl Position {
    /// The starting position of standard chess.
    pub fn start() -> Self {
        use Role::{Bishop, King, Knight, Queen, Rook};
        static START: Lazy<Position> = Lazy::new(|| {
            let back_rank = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
            Setup::with_back_ranks([back_rank; 2]).validate().expect("the starting position is valid")
        });
        *START
    }

    pub(crate) fn to_setup(self) -> Setup {
        let Self { squares, turn, castling, en_passant, halfmove_clock, move_number, .. } = self;
        Setup { squares, turn, castling, en_passant, halfmove_clock, move_number }
    }

    /// Whether everything that moves update step by step equals a fresh computation.
    pub(crate) fn is_consistent(&self) -> bool {
        let derived = |p: &Self| (p.roles, p.sides, p.keys, p.checkers, p.pinned, p.threats);
        self.to_setup().validate().is_ok_and(|fresh| fresh == *self && derived(&fresh) == derived(self))
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}
