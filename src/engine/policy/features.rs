//! What a person sees of a position and of each move. A change here needs a new fit, and a new file version.

use super::exchanges::{EXCHANGE_CLASSES, PRIZES, Threat, exchange_class, is_safe};
use super::shallow::{MATE, Scores, winning_chances};
use crate::board::{Bitboard, Move, Piece, Position, Role, Square, attacks};
use crate::rules::{Game, KeyHistory};

/// In points of winning chances.
const LOSSES: [f32; 16] =
    [0.01, 0.7, 1.5, 2.5, 3.5, 5.0, 6.5, 8.5, 11.0, 14.0, 18.0, 23.0, 29.0, 36.0, 45.0, 60.0];
/// In the network's units, which still tell moves apart in a decided game.
const SCORE_LOSSES: [i32; 12] = [1, 30, 70, 120, 200, 300, 450, 700, 1000, 1500, 2500, 6000];
const LEADS: [i32; 12] = [-2500, -1500, -900, -500, -250, -80, 80, 250, 500, 900, 1500, 2500];
const OPENING_MOVES: u32 = 4;
const OPENING_ROWS: usize = 769;

/// One of `count` cases.
#[derive(Clone, Copy)]
pub(super) struct Feature {
    pub(super) case: usize,
    pub(super) count: usize,
}

impl Feature {
    /// A case for each pair of cases.
    fn by(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self { case: self.case * other.count + other.case, count: self.count * other.count }
    }

    /// With one more case, for when the feature does not apply.
    fn when(self, applies: bool) -> Self {
        Self { case: if applies { self.case } else { self.count }, count: self.count + 1 }
    }
}

impl From<bool> for Feature {
    fn from(is_so: bool) -> Self {
        capped(is_so, 2)
    }
}

impl From<Role> for Feature {
    fn from(role: Role) -> Self {
        capped(role.index(), Role::ALL.len())
    }
}

impl From<Option<Role>> for Feature {
    fn from(role: Option<Role>) -> Self {
        Self::from(role.unwrap_or(Role::Pawn)).when(role.is_some())
    }
}

fn capped(case: impl Into<usize>, count: usize) -> Feature {
    Feature { case: case.into().min(count - 1), count }
}

fn size(squares: Bitboard, count: usize) -> Feature {
    capped(squares.count() as usize, count)
}

fn bucket<T: PartialOrd>(value: T, lower_ends: &[T]) -> Feature {
    capped(lower_ends.partition_point(|least| *least <= value), lower_ends.len() + 1)
}

/// A move of the game, and the position that it was played in.
#[derive(Clone, Copy)]
struct Played {
    before: Position,
    mv: Move,
}

/// What all the moves of a position share.
pub(super) struct Scene<'a> {
    position: &'a Position,
    keys: KeyHistory,
    their_last: Option<Played>,
    our_last: Option<Played>,
    /// What the opponent threatens, unless it is check.
    danger: Option<Threat>,
    /// What we can take.
    chance: Threat,
    scores: &'a [Scores],
    best: Scores,
}

/// A move, and what several of its features need.
struct Candidate {
    mv: Move,
    after: Position,
    role: Feature,
    to: Square,
    exchange: usize,
    /// What the piece attacks from its old square, and from its new one.
    reach: [Bitboard; 2],
}

impl<'a> Scene<'a> {
    pub(super) fn new(game: &'a Game, scores: &'a [Scores]) -> Self {
        let (mut our_last, mut their_last, mut before) = (None, None, *game.start());
        for &mv in game.moves() {
            our_last = their_last.replace(Played { before, mv });
            before.make(mv);
        }
        let best = |depth: fn(&Scores) -> i32| scores.iter().map(depth).max().unwrap_or(0);
        Self {
            position: game.position(),
            keys: game.history().recent(),
            their_last,
            our_last,
            danger: Threat::after_a_pass(game.position()),
            chance: Threat::best(game.position()),
            scores,
            best: Scores {
                at_once: best(|scores| scores.at_once),
                after_captures: best(|scores| scores.after_captures),
                after_checks: best(|scores| scores.after_checks),
            },
        }
    }

    /// Squares are counted from the mover's side of the board.
    fn square(&self, square: Square) -> Feature {
        capped(8 * self.position.turn().rank(square.rank()) + square.file(), 64)
    }

    /// All of these are cases of one feature.
    pub(super) fn men(&self) -> impl Iterator<Item = Feature> {
        let us = self.position.turn();
        let man =
            move |(piece, square): (Piece, _)| self.square(square).by(piece.role()).by(piece.color() == us);
        self.position.men().map(man)
    }

    pub(super) fn board_features(&self) -> [Feature; 7] {
        let position = self.position;
        let last = self.their_last.map(|last| (last.before.mover(last.mv).role(), last.mv.destination()));
        let (last_role, last_square) = last.unwrap_or((Role::Pawn, Square::at(0, 0)));
        let last_victim = self.their_last.and_then(|last| last.before.victim(last.mv));
        [
            self.square(last_square).by(last_role).when(last.is_some()),
            Feature::from(last_victim).by(position.in_check()),
            bucket(self.best.after_checks, &LEADS),
            bucket(position.move_number(), &[2, 3, 4, 6, 8, 11, 15, 20, 30, 45]),
            bucket(position.halfmove_clock(), &[2, 6, 12, 24]),
            size(position.occupied() & !position.role(Role::Pawn), 17),
            Feature::from(position.pieces(position.turn(), Role::Queen).any())
                .by(position.pieces(!position.turn(), Role::Queen).any()),
        ]
    }

    pub(super) fn move_features(
        &mut self,
        mv: Move,
        scores: Scores,
    ) -> impl Iterator<Item = Feature> + use<> {
        let (position, after, to) = (self.position, self.position.after(mv), mv.destination());
        let piece = position.mover(mv);
        let arrived = after.piece_at(to).unwrap_or(piece);
        let candidate = Candidate {
            mv,
            after,
            role: piece.role().into(),
            to,
            exchange: exchange_class(position, mv),
            reach: [piece.attacks(mv.from(), position.occupied()), arrived.attacks(to, after.occupied())],
        };
        (self.kind(&candidate, scores).into_iter())
            .chain(self.geometry(&candidate))
            .chain(self.history(&candidate))
            .chain(self.attack(&candidate))
            .chain(self.defence(&candidate))
            .chain(self.losses(scores))
    }

    fn kind(&mut self, candidate: &Candidate, scores: Scores) -> [Feature; 4] {
        let &Candidate { mv, ref after, role, to, exchange, .. } = candidate;
        self.keys.push(after);
        let repetitions = self.keys.occurrences() - 1;
        self.keys.pop();
        let is_stalemate = !after.in_check() && after.count_moves() == 0;
        let is_discovered = (after.checkers() & !Bitboard::of(to)).any();
        let check = usize::from(after.in_check()) + usize::from(is_discovered);
        let special = match mv.promotion() {
            Some(role) => 1 + usize::from(role == Role::Queen),
            None => 3 * usize::from(mv.is_castling()) + 4 * usize::from(mv.is_en_passant()),
        };
        [
            role.by(self.position.victim(mv)).by(self.position.threats().contains(to)),
            role.by(capped(exchange, EXCHANGE_CLASSES)).by(mv.is_capture()),
            role.by(capped(if scores.at_once == MATE { 3 } else { check }, 4)).by(is_safe(exchange)),
            capped(special, 5).by(capped(if is_stalemate { 3 } else { repetitions.min(2) }, 4)),
        ]
    }

    fn geometry(&self, &Candidate { mv, ref after, role, to, reach, .. }: &Candidate) -> [Feature; 6] {
        let (us, from) = (self.position.turn(), mv.from());
        let rank = |square: Square| us.rank(square.rank());
        let their_king = after.king(!us);
        let approach = 1 + to.distance(their_king).cmp(&from.distance(their_king)) as i8;
        let pawns_on_file = |side| (after.pieces(side, Role::Pawn) & Bitboard::file(to.file())).any();
        let stops = |pawn: Square| pawn.file().abs_diff(to.file()) <= 1 && rank(pawn) > rank(to);
        let is_passed = !after.pieces(!us, Role::Pawn).into_iter().any(stops);
        let [old_room, new_room] = reach.map(|squares| (squares & !after.side(us)).count() as i32);
        [
            role.by(self.square(from)),
            role.by(self.square(to)),
            role.by(capped(7 + rank(to) - rank(from), 15)).by(capped(to.file().abs_diff(from.file()), 4)),
            role.by(capped(to.distance(their_king), 8)).by(capped(approach as usize, 3)),
            role.by(pawns_on_file(us)).by(pawns_on_file(!us)).by(is_passed),
            role.by(bucket(new_room - old_room, &[-5, -2, 0, 1, 3, 6])),
        ]
    }

    fn history(&self, &Candidate { mv, to, exchange, reach, .. }: &Candidate) -> [Feature; 5] {
        let (theirs, ours) = (self.their_last.map(|last| last.mv), self.our_last.map(|last| last.mv));
        let nearness = |last: Option<Move>| {
            let distance =
                |square: Square| capped(last.map_or(0, |last| last.destination().distance(square)), 6);
            distance(mv.from()).by(distance(to)).when(last.is_some())
        };
        let on_their_last =
            |squares: Bitboard| theirs.is_some_and(|last| squares.contains(last.destination()));
        // A person who passed over a move once is apt to do so again.
        let was_possible = self.our_last.filter(|last| last.before.is_legal(mv));
        let was_safe = was_possible.is_some_and(|last| last.before.see_at_least(mv, -50));
        let is_opening = self.position.move_number() <= OPENING_MOVES;
        let squares = |mv: Move| self.square(mv.from()).by(self.square(mv.to())).case;
        let reply = (theirs.map_or(0, squares) * 4099 + squares(mv)) % OPENING_ROWS;
        [
            nearness(theirs),
            nearness(ours).by(ours.is_some_and(|last| last.from() == to)),
            Feature::from(on_their_last(Bitboard::of(to)))
                .by(theirs.is_some_and(Move::is_capture))
                .by(on_their_last(reach[1]))
                .by(is_safe(exchange)),
            capped(usize::from(was_possible.is_some()) + usize::from(was_safe), 3)
                .when(ours.is_some())
                .by(capped(exchange, EXCHANGE_CLASSES)),
            capped(reply, OPENING_ROWS).when(is_opening),
        ]
    }

    fn attack(&self, &Candidate { ref after, role, to, exchange, reach, .. }: &Candidate) -> [Feature; 4] {
        let them = after.turn();
        let fresh = reach[1] & !reach[0];
        let targets = fresh & after.side(them);
        let dearest = targets.into_iter().filter_map(|square| Some(after.piece_at(square)?.role())).max();
        let guards = |square| after.attackers(square, after.occupied());
        let loose = targets.into_iter().filter(|&square| (guards(square) & after.side(them)).is_empty());
        let threat = Threat::after_a_pass(after);
        let pawn_guards = guards(to) & after.pieces(them, Role::Pawn);
        [
            role.by(dearest).by(size(targets, 3)),
            size(loose.collect(), 3)
                .by(size(fresh & attacks::king(after.king(them)), 3))
                .by(is_safe(exchange)),
            capped(threat.unwrap_or_default().prize, PRIZES)
                .when(threat.is_some())
                .by(capped(self.chance.prize, PRIZES))
                .by(is_safe(exchange)),
            role.by(size(guards(to) & after.side(them), 3))
                .by(size(guards(to) & after.side(!them), 3))
                .by(pawn_guards.any()),
        ]
    }

    fn defence(&self, &Candidate { mv, ref after, role, to, reach, .. }: &Candidate) -> [Feature; 4] {
        let (position, us) = (self.position, self.position.turn());
        let near = position.attackers(mv.from(), position.occupied());
        let is_chased = self.their_last.is_some_and(|last| near.contains(last.mv.destination()));
        let attackers = near & position.side(!us);
        let danger = self.danger.unwrap_or_default();
        let at_stake = danger.mv.map_or(Bitboard::EMPTY, |threat| Bitboard::of(threat.to()));
        let helped = reach[1] & !reach[0] & after.side(us) & position.threats();
        // Long and backward captures are the ones that people overlook.
        let reply = Threat::best(after);
        let capture = reply.mv.unwrap_or(mv);
        let capturer = reply.mv.map(|capture| after.mover(capture).role());
        [
            role.by(capped(usize::from(attackers.any()) + usize::from(is_chased), 3))
                .by((near & position.side(us)).any())
                .by(at_stake.contains(mv.from())),
            size(helped, 3)
                .by((helped & at_stake).any())
                .by(danger.mv.is_some_and(|threat| threat.from() == to)),
            capped(danger.prize, PRIZES)
                .when(self.danger.is_some())
                .by(capped(reply.prize, PRIZES))
                .by(reply.mv.is_some() && reply.mv == danger.mv),
            Feature::from(capturer)
                .by(bucket(capture.from().distance(capture.to()), &[2, 4]))
                .by(us.rank(capture.to().rank()) > us.rank(capture.from().rank()))
                .by(capture.to() == to),
        ]
    }

    fn losses(&self, own: Scores) -> [Feature; 5] {
        let loss = |best, own| bucket(winning_chances(best) - winning_chances(own), &LOSSES);
        let better = self.scores.iter().filter(|other| other.after_captures > own.after_captures).count();
        [
            loss(self.best.at_once, own.at_once),
            loss(self.best.after_captures, own.after_captures),
            loss(self.best.after_checks, own.after_checks).by(own.after_checks == -MATE),
            bucket(self.best.after_checks - own.after_checks, &SCORE_LOSSES),
            bucket(better, &[1, 2, 3, 4, 6, 9, 13, 20]),
        ]
    }
}
