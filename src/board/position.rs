//! The position, and what can be read off it.

use std::hash::{Hash, Hasher};

use super::zobrist::Keys;
use super::{Bitboard, CastlingRights, Color, Move, Piece, Role, Square, attacks, sliders};

/// A valid position of standard chess or Chess960.
///
/// Two positions are equal when all six fields of their FENs are.
///
/// ```
/// let start = ferz::Position::start();
/// assert_eq!(start.legal_moves().count(), 20);
/// let next = start.play(start.parse_uci("e2e4").unwrap()).unwrap();
/// assert_eq!(next.fen(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
/// ```
#[derive(Clone, Copy)]
pub struct Position {
    pub(super) squares: [Option<Piece>; 64],
    pub(super) roles: [Bitboard; 6],
    pub(super) sides: [Bitboard; 2],
    pub(super) castling: CastlingRights,
    pub(super) keys: Keys,
    pub(super) checkers: Bitboard,
    /// Pieces of the side to move that shield their king.
    pub(super) pinned: Bitboard,
    /// Squares that the opponent attacks, looking through the king of the side to move.
    pub(super) threats: Bitboard,
    pub(super) halfmove_clock: u32,
    pub(super) move_number: u32,
    /// Set only when the capture is legal, as the repetition rule requires.
    pub(super) en_passant: Option<Square>,
    pub(super) turn: Color,
}

impl Position {
    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// Where a side's king stands.
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Role::King).first()
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The square that a pawn can legally capture on en passant.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move to be played, from 1.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    pub(crate) fn key(&self) -> u64 {
        self.keys.position
    }

    pub(crate) fn keys(&self) -> &Keys {
        &self.keys
    }

    pub(crate) fn role(&self, role: Role) -> Bitboard {
        self.roles[role.index()]
    }

    pub(crate) fn side(&self, color: Color) -> Bitboard {
        self.sides[color.index()]
    }

    pub(crate) fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.role(role)
    }

    /// Every piece with its square, from a1 on.
    #[inline(always)]
    pub(crate) fn men(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.occupied().into_iter().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    pub(crate) fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    /// A side's knights, bishops, rooks and queens.
    pub(crate) fn non_pawns(&self, color: Color) -> Bitboard {
        self.side(color) & !self.role(Role::Pawn) & !self.role(Role::King)
    }

    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    pub(crate) fn threats(&self) -> Bitboard {
        self.threats
    }

    pub(crate) fn castling_rights(&self) -> CastlingRights {
        self.castling
    }

    /// The piece that a legal move moves.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        debug_assert!(self.piece_at(mv.from()).is_some());
        self.piece_at(mv.from()).unwrap_or(Piece::WhitePawn)
    }

    /// What a legal move captures.
    #[inline(always)]
    pub(crate) fn victim(&self, mv: Move) -> Option<Role> {
        mv.is_capture().then(|| self.piece_at(mv.to()).map_or(Role::Pawn, Piece::role))
    }

    pub(super) fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    pub(super) fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// The squares that a side's pieces of one role attack.
    #[inline(always)]
    pub(crate) fn attacks_by(&self, color: Color, role: Role) -> Bitboard {
        match role {
            Role::Pawn => return attacks::pawns(color, self.pieces(color, role)),
            Role::Knight => return attacks::knights(self.pieces(color, role)),
            _ => {}
        }
        let mut attacked = Bitboard::EMPTY;
        for square in self.pieces(color, role) {
            attacked |= Piece::new(color, role).attacks(square, self.occupied());
        }
        attacked
    }

    /// The pieces of both sides that attack `square`, if just `occupied` blocked their way.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::White, square) & self.pieces(Color::Black, Role::Pawn)
            | attacks::pawn(Color::Black, square) & self.pieces(Color::White, Role::Pawn)
            | attacks::knight(square) & self.role(Role::Knight)
            | attacks::king(square) & self.role(Role::King)
            | sliders::bishop(square, occupied) & self.diagonal_sliders()
            | sliders::rook(square, occupied) & self.straight_sliders()
    }

    /// For each role, the squares from which such a piece of the side to move would give check.
    #[inline(always)]
    pub(crate) fn checking_squares(&self) -> [Bitboard; 6] {
        let king = self.king(!self.turn);
        let (bishop, rook) = (sliders::bishop(king, self.occupied()), sliders::rook(king, self.occupied()));
        [attacks::pawn(!self.turn, king), attacks::knight(king), bishop, rook, bishop | rook, Bitboard::EMPTY]
    }

    /// Whether the moved piece itself gives check. Discovered checks and promotions are missed.
    #[inline(always)]
    pub(crate) fn gives_direct_check(&self, mv: Move) -> bool {
        self.mover(mv).attacks(mv.to(), self.occupied()).contains(self.king(!self.turn))
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let fields =
            |p: &Self| (p.squares, p.turn, p.castling, p.en_passant, p.halfmove_clock, p.move_number);
        fields(self) == fields(other)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.key(), self.halfmove_clock, self.move_number).hash(state);
    }
}
