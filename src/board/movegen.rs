//! Legal move generation. Moves come in bulk, as sets of targets, so counting them needs no list.

use arrayvec::ArrayVec;

use super::{Bitboard, Move, Position, Role, Square, attacks, sliders};

/// No position has more: 15 queens with 27 moves each, and a king with 8 and 2 castlings.
pub(super) const MAX_MOVES: usize = 15 * 27 + 10;

pub(crate) type MoveList = ArrayVec<Move, MAX_MOVES>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    All,
    /// See [`Move::is_noisy`].
    Noisy,
    Quiet,
}

/// Receives the moves of a position.
pub(super) trait MoveSink {
    /// One piece goes to each of `targets`.
    fn piece(&mut self, from: Square, targets: Bitboard, flags: u16);
    /// A pawn reaches each of `targets` by a step of `delta`.
    fn pawns(&mut self, delta: i8, targets: Bitboard, flags: u16);
}

struct EachMove<F>(F);

impl<F: FnMut(Move)> MoveSink for EachMove<F> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, flags: u16) {
        for to in targets {
            self.0(Move::new(from, to, flags));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, delta: i8, targets: Bitboard, flags: u16) {
        for to in targets {
            self.0(Move::new(to.offset(-delta), to, flags));
        }
    }
}

struct Counter(u32);

impl MoveSink for Counter {
    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard, _: u16) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard, _: u16) {
        self.0 += targets.count();
    }
}

impl Position {
    /// Every legal move, in no promised order.
    pub fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + use<> {
        self.moves(Wanted::All).into_iter()
    }

    #[inline(always)]
    pub(crate) fn moves(&self, wanted: Wanted) -> MoveList {
        let mut list = MoveList::new();
        self.for_each_move(wanted, |mv| list.push(mv));
        list
    }

    #[inline(always)]
    pub(crate) fn for_each_move(&self, wanted: Wanted, visit: impl FnMut(Move)) {
        self.generate(wanted, &mut EachMove(visit));
    }

    #[inline(always)]
    pub(crate) fn count_moves(&self) -> u32 {
        let mut counter = Counter(0);
        self.generate(Wanted::All, &mut counter);
        counter.0
    }

    #[inline(always)]
    pub(super) fn generate(&self, wanted: Wanted, sink: &mut impl MoveSink) {
        let king = self.king(self.turn);
        if !self.checkers.several() {
            let allowed = self.check_mask();
            self.pawn_moves(wanted, allowed, sink);
            self.piece_moves(wanted, allowed, sink);
        }
        self.emit(wanted, king, attacks::king(king) & !self.threats, sink);
        if wanted != Wanted::Noisy {
            for rook in self.castling & self.side(self.turn) {
                if self.can_castle_with(rook) {
                    sink.piece(king, Bitboard::of(rook), Move::CASTLING);
                }
            }
        }
    }

    /// The check mask: where a piece other than the king may go, given at most one check.
    #[inline(always)]
    pub(super) fn check_mask(&self) -> Bitboard {
        if !self.in_check() {
            return Bitboard::FULL;
        }
        attacks::between(self.king(self.turn), self.checkers.first()) | self.checkers
    }

    /// The pin mask: where the piece on `from` may go without uncovering its king.
    #[inline(always)]
    pub(super) fn pin_mask(&self, from: Square) -> Bitboard {
        if self.pinned.contains(from) { attacks::ray(self.king(self.turn), from) } else { Bitboard::FULL }
    }

    #[inline(always)]
    fn emit(&self, wanted: Wanted, from: Square, targets: Bitboard, sink: &mut impl MoveSink) {
        if wanted != Wanted::Quiet {
            sink.piece(from, targets & self.side(!self.turn), Move::CAPTURE);
        }
        if wanted != Wanted::Noisy {
            sink.piece(from, targets & !self.occupied(), Move::QUIET);
        }
    }

    #[inline(always)]
    fn piece_moves(&self, wanted: Wanted, allowed: Bitboard, sink: &mut impl MoveSink) {
        let (ours, occupied) = (self.side(self.turn), self.occupied());
        for from in self.role(Role::Knight) & ours & !self.pinned {
            self.emit(wanted, from, attacks::knight(from) & allowed, sink);
        }
        for from in self.diagonal_sliders() & ours {
            self.emit(wanted, from, sliders::bishop(from, occupied) & allowed & self.pin_mask(from), sink);
        }
        for from in self.straight_sliders() & ours {
            self.emit(wanted, from, sliders::rook(from, occupied) & allowed & self.pin_mask(from), sink);
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, wanted: Wanted, allowed: Bitboard, sink: &mut impl MoveSink) {
        let (us, forward) = (self.turn, self.turn.forward());
        let pawns = self.pieces(us, Role::Pawn);
        let (mut pushers, mut capturers) = (pawns & !self.pinned, [pawns & !self.pinned; 2]);
        for from in pawns & self.pinned {
            let along_pin = |delta: i8| {
                if self.pin_mask(from).contains(from.offset(delta)) {
                    Bitboard::of(from)
                } else {
                    Bitboard::EMPTY
                }
            };
            pushers |= along_pin(forward);
            capturers = [capturers[0] | along_pin(forward - 1), capturers[1] | along_pin(forward + 1)];
        }

        let (empty, enemies) = (!self.occupied(), self.side(!us) & allowed);
        let stepped = pushers.shifted(forward) & empty;
        let left = (capturers[0] & !Bitboard::file(0)).shifted(forward - 1) & enemies;
        let right = (capturers[1] & !Bitboard::file(7)).shifted(forward + 1) & enemies;
        let last_rank = Bitboard::BACK_RANKS;

        if ((stepped | left | right) & last_rank).any() {
            for role in Role::PROMOTIONS.into_iter().rev() {
                let flags = Move::promotion_flags(role);
                if wanted != Wanted::Quiet {
                    sink.pawns(forward - 1, left & last_rank, flags | Move::CAPTURE);
                    sink.pawns(forward + 1, right & last_rank, flags | Move::CAPTURE);
                }
                if wanted == Wanted::All || (wanted == Wanted::Noisy) == (role == Role::Queen) {
                    sink.pawns(forward, stepped & allowed & last_rank, flags);
                }
            }
        }
        if wanted != Wanted::Quiet {
            sink.pawns(forward - 1, left & !last_rank, Move::CAPTURE);
            sink.pawns(forward + 1, right & !last_rank, Move::CAPTURE);
            if let Some(square) = self.en_passant {
                for from in self.en_passant_capturers(square) {
                    sink.piece(from, Bitboard::of(square), Move::EN_PASSANT);
                }
            }
        }
        if wanted != Wanted::Noisy {
            let jumped = (stepped & Bitboard::rank(us.rank(2))).shifted(forward) & empty;
            sink.pawns(forward, stepped & allowed & !last_rank, Move::QUIET);
            sink.pawns(2 * forward, jumped & allowed, Move::QUIET);
        }
    }

    /// The pawns that can legally capture en passant on `square`.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, square: Square) -> Bitboard {
        let us = self.turn;
        let victim = Bitboard::of(square.offset(-us.forward()));
        let mut capturers = attacks::pawn(!us, square) & self.pieces(us, Role::Pawn);
        for from in capturers {
            // Two pawns leave one rank at once, which the pins do not foresee.
            let occupied = self.occupied() ^ Bitboard::of(from) ^ Bitboard::of(square) ^ victim;
            if (self.attackers(self.king(us), occupied) & self.side(!us) & !victim).any() {
                capturers ^= Bitboard::of(from);
            }
        }
        capturers
    }
}
