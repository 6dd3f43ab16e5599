//! Making moves, by copy-make: a position is copied and then changed, so nothing is ever unmade.

use super::{Bitboard, CastlingSide, Color, Move, Piece, Position, Role, Square, attacks, sliders, zobrist};

/// What a move did to the pieces: all that an incremental evaluation needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) lifted: (Piece, Square),
    pub(crate) dropped: (Piece, Square),
    /// The captured piece, or the castling rook.
    pub(crate) also_lifted: Option<(Piece, Square)>,
    /// The castling rook.
    pub(crate) also_dropped: Option<(Piece, Square)>,
}

impl Position {
    /// The position after `mv`, or `None` if that is no legal move here.
    pub fn play(&self, mv: Move) -> Option<Self> {
        self.is_legal(mv).then(|| self.after(mv))
    }

    /// The position after a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.make(mv);
        next
    }

    /// Makes a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) -> Change {
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        let piece = self.mover(mv);
        let change = self.move_pieces(mv, piece);

        let mut lost_rights = Bitboard::of(from) | Bitboard::of(to);
        if piece.role() == Role::King {
            lost_rights |= Bitboard::rank(us.rank(0));
        }
        self.keys.position ^= zobrist::rights(self.castling & lost_rights);
        self.castling &= !lost_rights;

        self.pass();
        let is_pawn = piece.role() == Role::Pawn;
        if is_pawn || mv.is_capture() {
            self.halfmove_clock = 0;
        }
        if is_pawn & (from.index() ^ to.index() == 16) {
            self.offer_en_passant(from.offset(us.forward()));
        }
        change
    }

    /// Hands the turn over without moving: a null move. The side to move must not be in check.
    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.keys.position ^= zobrist::rights(Bitboard::of(square));
        }
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.move_number = self.move_number.saturating_add(u32::from(self.turn == Color::Black));
        self.turn = !self.turn;
        self.keys.position ^= zobrist::TURN;
        self.find_checks_and_threats();
    }

    /// The key after `mv`, ignoring rights and special moves: good enough for a prefetch.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let piece = self.mover(mv);
        let victim = self.piece_at(mv.to()).map_or(0, |victim| zobrist::piece(victim, mv.to()));
        self.key()
            ^ zobrist::TURN
            ^ zobrist::piece(piece, mv.from())
            ^ zobrist::piece(piece, mv.to())
            ^ victim
    }

    #[inline(always)]
    fn move_pieces(&mut self, mv: Move, piece: Piece) -> Change {
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        let placed = mv.promotion().map_or(piece, |role| Piece::new(us, role));
        let mut change =
            Change { lifted: (piece, from), dropped: (placed, to), also_lifted: None, also_dropped: None };
        self.lift(piece, from);
        if let Some(role) = self.victim(mv) {
            let (victim, square) = (Piece::new(!us, role), mv.victim_square());
            self.lift(victim, square);
            change.also_lifted = Some((victim, square));
        } else if mv.is_castling() {
            let (rook, side) = (Piece::new(us, Role::Rook), CastlingSide::of(from, to));
            self.lift(rook, to);
            self.put(rook, side.rook_target(from.rank()));
            change.dropped.1 = side.king_target(from.rank());
            change.also_lifted = Some((rook, to));
            change.also_dropped = Some((rook, side.rook_target(from.rank())));
        }
        self.put(placed, change.dropped.1);
        change
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = Some(piece);
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.squares[square.index()] = None;
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.roles[piece.role().index()] ^= Bitboard::of(square);
        self.sides[piece.color().index()] ^= Bitboard::of(square);
        self.keys.toggle(piece, square);
    }

    /// Records the square that a pawn has just passed over, if it can legally be taken there.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.en_passant = Some(square);
            self.keys.position ^= zobrist::rights(Bitboard::of(square));
        }
    }

    /// Computes once what move generation and move ordering ask for again and again.
    #[inline(always)]
    pub(super) fn find_checks_and_threats(&mut self) {
        let (us, them) = (self.turn, !self.turn);
        let (king, occupied) = (self.king(us), self.occupied());
        let diagonal = self.diagonal_sliders() & self.side(them);
        let straight = self.straight_sliders() & self.side(them);
        let (pawns, knights) = (self.pieces(them, Role::Pawn), self.pieces(them, Role::Knight));

        self.checkers = attacks::pawn(us, king) & pawns | attacks::knight(king) & knights;
        self.pinned = Bitboard::EMPTY;
        for slider in attacks::diagonals(king) & diagonal | attacks::straights(king) & straight {
            let blockers = attacks::between(king, slider) & occupied;
            if blockers.is_empty() {
                self.checkers |= Bitboard::of(slider);
            } else if !blockers.several() {
                self.pinned |= blockers & self.side(us);
            }
        }

        let without_king = occupied ^ Bitboard::of(king);
        let mut threats =
            attacks::pawns(them, pawns) | attacks::knights(knights) | attacks::king(self.king(them));
        for square in diagonal {
            threats |= sliders::bishop(square, without_king);
        }
        for square in straight {
            threats |= sliders::rook(square, without_king);
        }
        self.threats = threats;
    }
}
