//! What a line does to one side's position, short of material: to its king, its pawns and its pieces.
//!
//! Each finder gives a weakness that is plain on the board, and a weight in rough centipawns. The weights only
//! choose which difference between two lines to name.

use super::Step;
use super::material::worth;
use crate::board::{Bitboard, CastlingSide, Color, Position, Role, Square, attacks};
use crate::rules::Man;

const OPENING_MOVES: u32 = 15;
const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);
/// By the rank of the pawn, from its own side.
const PASSED_PAWN: [i32; 8] = [0, 15, 20, 35, 60, 110, 170, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weakness {
    KingOpened,
    CannotCastle,
    KingInCentre,
    KingAttacked,
    KingChecked,
    /// The enemy's.
    PassedPawn(Square),
    /// With one of them.
    DoubledPawns(Square),
    IsolatedPawn(Square),
    CentreLost,
    ShutIn(Man),
    Pinned(Man),
    DrivenBack(Role),
    /// The enemy's.
    Invader(Man),
    Undeveloped,
    PassivePieces,
    PassiveKing,
    BishopPairLost,
    QueenTrade,
    /// With the greatest kind of man that is left.
    Ending(Role),
}

/// What a player would study to avoid a weakness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg(feature = "cli")]
pub(crate) enum Subject {
    KingSafety,
    PassedPawns,
    PawnStructure,
    PieceActivity,
    KingActivity,
    Trades,
}

#[cfg(feature = "cli")]
impl Weakness {
    pub(crate) fn subject(self) -> Subject {
        use Weakness::*;
        match self {
            KingOpened | CannotCastle | KingInCentre | KingAttacked | KingChecked => Subject::KingSafety,
            PassedPawn(_) => Subject::PassedPawns,
            DoubledPawns(_) | IsolatedPawn(_) | CentreLost => Subject::PawnStructure,
            ShutIn(_) | Pinned(_) | DrivenBack(_) | Invader(_) | Undeveloped | PassivePieces => {
                Subject::PieceActivity
            }
            PassiveKing => Subject::KingActivity,
            BishopPairLost | QueenTrade | Ending(_) => Subject::Trades,
        }
    }
}

#[cfg(feature = "cli")]
impl Subject {
    pub(crate) fn name(self) -> &'static str {
        ["kingSafety", "passedPawn", "pawnStructure", "pieceActivity", "kingActivity", "trade"][self as usize]
    }
}

/// The start of a line, and the side whose weaknesses are sought.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    steps: &'a [Step],
    start: &'a Position,
    now: &'a Position,
    us: Color,
}

pub(super) type Finder = fn(Scene) -> Option<(Weakness, i32)>;

#[rustfmt::skip]
pub(super) const FINDERS: [Finder; 17] = [
    king_opened, cannot_castle, king_in_centre, king_attacked, king_checked,
    passed_pawn, pawns_ruined, centre_lost,
    shut_in, pinned, driven_back, invader, undeveloped, passive_pieces, passive_king,
    bishop_pair_lost, trade,
];

impl<'a> Scene<'a> {
    /// There must be a step.
    pub(super) fn new(steps: &'a [Step], us: Color) -> Self {
        Self { steps, start: &steps[0].before, now: &steps[steps.len() - 1].after, us }
    }

    fn moves_of(self, side: Color) -> impl Iterator<Item = &'a Step> {
        self.steps.iter().filter(move |step| step.before.turn() == side)
    }

    fn has_arrived(self, square: Square) -> bool {
        self.start.piece_at(square) != self.now.piece_at(square)
    }

    /// Whether the enemy has the force for an attack on the king.
    fn can_be_attacked(self) -> bool {
        self.now.pieces(!self.us, Role::Queen).any() || self.now.non_pawns(!self.us).count() > 3
    }
}

fn king_opened(scene @ Scene { start, now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let bare_files = |position: &Position| {
        let (king, pawns) = (position.king(us), position.pieces(us, Role::Pawn));
        let shelters = |pawn: &Square| (0..=2).contains(&ranks_ahead(us, king, *pawn));
        let is_bare = |&file: &u8| !(pawns & Bitboard::file(file)).into_iter().any(|pawn| shelters(&pawn));
        let middle = king.file().clamp(1, 6);
        (middle - 1..=middle + 1).filter(is_bare).count() as i32
    };
    let is_opened = scene.can_be_attacked() && !may_castle(now, us) && bare_files(now) > bare_files(start);
    is_opened.then(|| (Weakness::KingOpened, 20 + 45 * (bare_files(now) - bare_files(start))))
}

fn cannot_castle(scene @ Scene { start, now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let has_castled = scene.moves_of(us).any(|step| step.mv.is_castling());
    (may_castle(start, us) && !may_castle(now, us) && !has_castled && now.pieces(!us, Role::Queen).any())
        .then_some((Weakness::CannotCastle, 80))
}

fn king_in_centre(scene @ Scene { start, now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let is_central = |position: &Position| matches!(position.king(us).file(), 3 | 4);
    (is_central(start) && is_central(now) && scene.can_be_attacked()).then_some((Weakness::KingInCentre, 40))
}

fn king_attacked(scene @ Scene { now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let zone = attacks::king(now.king(us)) | Bitboard::of(now.king(us));
    let hits = now.non_pawns(!us).into_iter().map(|square| (reach(now, square) & zone).count().cast_signed());
    let (attackers, hits) = hits.fold((0, 0), |(men, sum), hits| (men + hits.signum(), sum + hits));
    (attackers >= 2 && hits >= 3 && scene.can_be_attacked())
        .then_some((Weakness::KingAttacked, 20 * attackers + 8 * hits))
}

fn king_checked(scene: Scene) -> Option<(Weakness, i32)> {
    let checks = scene.moves_of(!scene.us).filter(|step| step.after.in_check()).count() as i32;
    (checks >= 2).then_some((Weakness::KingChecked, 35 * checks))
}

fn passed_pawn(Scene { now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let passed = now.pieces(!us, Role::Pawn).into_iter().filter(|&pawn| is_passed(now, pawn, !us));
    let weighed = passed.map(|pawn| (pawn, PASSED_PAWN[usize::from((!us).rank(pawn.rank()))]));
    let (pawn, weight) = weighed.max_by_key(|&(_, weight)| weight)?;
    Some((Weakness::PassedPawn(pawn), if is_endgame(now) { weight * 3 / 2 } else { weight }))
}

fn pawns_ruined(Scene { start, now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let flaw = |position: &Position, file: u8| {
        let pawns = position.pieces(us, Role::Pawn);
        let on_file = pawns & Bitboard::file(file);
        let is_isolated = !pawns.into_iter().any(|pawn| pawn.file().abs_diff(file) == 1);
        match (on_file.into_iter().next()?, on_file.several()) {
            (pawn, true) => Some((Weakness::DoubledPawns(pawn), if is_isolated { 55 } else { 30 })),
            (pawn, false) => is_isolated.then_some((Weakness::IsolatedPawn(pawn), 25)),
        }
    };
    let new_flaws = (0..8).filter(|&file| flaw(start, file).is_none()).filter_map(|file| flaw(now, file));
    new_flaws.max_by_key(|&(_, weight)| weight)
}

fn centre_lost(Scene { now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let central = |side| (now.pieces(side, Role::Pawn) & CENTRE).count().cast_signed();
    let lead = central(!us) - central(us);
    (lead > 0 && !is_endgame(now)).then_some((Weakness::CentreLost, 22 * lead))
}

fn shut_in(scene @ Scene { start, now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let is_shut_in = |&square: &Square| {
        safe_squares(now, square) <= 1 && (scene.has_arrived(square) || safe_squares(start, square) >= 3)
    };
    // On the first rank, these are only waiting.
    let waiting = (now.role(Role::Rook) | now.role(Role::Queen)) & Bitboard::rank(us.rank(0));
    let square = (now.non_pawns(us) & !waiting).into_iter().find(is_shut_in)?;
    Some((Weakness::ShutIn(now.man(square)), 45))
}

fn pinned(Scene { now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let royals = now.pieces(us, Role::King) | now.pieces(us, Role::Queen);
    let shields = |square: Square, royal: Square| {
        let behind = now.attackers(royal, now.occupied() & !Bitboard::of(square)) & now.side(!us);
        behind.into_iter().any(|slider| {
            attacks::between(slider, royal).contains(square)
                && worth(now.man(slider).role) < worth(now.man(royal).role)
                && !reach(now, square).contains(slider)
        })
    };
    let is_pinned = |&square: &Square| royals.into_iter().any(|royal| shields(square, royal));
    now.non_pawns(us).into_iter().find(is_pinned).map(|square| (Weakness::Pinned(now.man(square)), 45))
}

fn driven_back(Scene { steps, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let flight = |pair: &[Step]| {
        let [attack, Step { before, mv, .. }] = pair else { return None };
        let (attacker, role) = (attack.mv.destination(), before.mover(*mv).role());
        let is_chased = reach(before, attacker).contains(mv.from())
            && worth(before.man(attacker).role) < worth(role)
            && role != Role::King;
        let retreats = ranks_ahead(us, mv.from(), mv.to()) <= 0 && !mv.is_noisy();
        (before.turn() == us && is_chased && retreats).then_some(role)
    };
    let mut flights = steps.windows(2).filter_map(flight);
    flights.next().map(|role| (Weakness::DrivenBack(role), 35 * (1 + flights.count() as i32)))
}

fn invader(scene @ Scene { now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let has_got_in = |&square: &Square| {
        let depth = if now.role(Role::Knight).contains(square) { 3 } else { 2 };
        let attackers = |side| now.attackers(square, now.occupied()) & now.side(side);
        let is_lesser = |from| worth(now.man(from).role) <= worth(now.man(square).role);
        let is_safe =
            attackers(us).is_empty() || attackers(!us).any() && !attackers(us).into_iter().any(is_lesser);
        us.rank(square.rank()) <= depth && scene.has_arrived(square) && is_safe
    };
    let pieces = now.non_pawns(!us) & !now.role(Role::Bishop);
    pieces.into_iter().find(has_got_in).map(|square| (Weakness::Invader(now.man(square)), 45))
}

fn undeveloped(Scene { now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let minors = now.role(Role::Knight) | now.role(Role::Bishop);
    let at_home =
        |side: Color| (minors & now.side(side) & Bitboard::rank(side.rank(0))).count().cast_signed();
    let lag = at_home(us) - at_home(!us);
    (lag > 0 && now.move_number() <= OPENING_MOVES && !is_endgame(now))
        .then_some((Weakness::Undeveloped, 28 * lag))
}

fn passive_pieces(Scene { now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let mobility =
        |side| now.non_pawns(side).into_iter().map(|square| safe_squares(now, square)).sum::<i32>();
    let (ours, theirs) = (now.non_pawns(us).count().cast_signed(), now.non_pawns(!us).count().cast_signed());
    // For each piece, lest a lost piece count as passivity.
    let lag = mobility(!us) * ours / theirs.max(1) - mobility(us);
    (lag >= 3).then_some((Weakness::PassivePieces, 3 * lag))
}

fn passive_king(Scene { now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let pawns = now.role(Role::Pawn);
    let distance = |side| pawns.into_iter().map(|pawn| i32::from(now.king(side).distance(pawn))).sum::<i32>();
    let lag = 40 * (distance(us) - distance(!us)) / pawns.count().max(1).cast_signed();
    (lag > 0 && is_endgame(now)).then_some((Weakness::PassiveKing, lag))
}

fn bishop_pair_lost(Scene { start, now, us, .. }: Scene) -> Option<(Weakness, i32)> {
    let has_pair = |position: &Position, side| position.pieces(side, Role::Bishop).several();
    (has_pair(start, us) && !has_pair(now, us) && has_pair(now, !us))
        .then_some((Weakness::BishopPairLost, 25))
}

/// A trade is bad for whoever's score it spoils, so it counts against either side.
fn trade(Scene { start, now, .. }: Scene) -> Option<(Weakness, i32)> {
    let have_traded =
        Color::ALL.iter().all(|&side| now.non_pawns(side).count() < start.non_pawns(side).count());
    let pieces = now.non_pawns(Color::White) | now.non_pawns(Color::Black);
    let queens = |position: &Position| position.role(Role::Queen).count();
    match Role::PROMOTIONS.into_iter().find(|&role| now.role(role) == pieces) {
        _ if !have_traded => None,
        _ if pieces.is_empty() => Some((Weakness::Ending(Role::Pawn), 160)),
        Some(role) if pieces.count() == 2 && Color::ALL.iter().all(|&side| now.non_pawns(side).any()) => {
            Some((Weakness::Ending(role), 80))
        }
        _ => (queens(start) == 2 && queens(now) == 0).then_some((Weakness::QueenTrade, 55)),
    }
}

/// Whether no enemy pawn can stop the pawn of `owner` on `square`.
pub(crate) fn is_passed(position: &Position, square: Square, owner: Color) -> bool {
    let is_in_the_way =
        |enemy: Square| enemy.file().abs_diff(square.file()) <= 1 && ranks_ahead(owner, square, enemy) > 0;
    !position.pieces(!owner, Role::Pawn).into_iter().any(is_in_the_way)
}

/// With no queens and so few pieces, a king may come out.
pub(crate) fn is_endgame(position: &Position) -> bool {
    let pieces = position.non_pawns(Color::White) | position.non_pawns(Color::Black);
    position.role(Role::Queen).is_empty() && pieces.count() <= 4
}

fn may_castle(position: &Position, side: Color) -> bool {
    CastlingSide::ALL.into_iter().any(|wing| position.castling_rook(side, wing).is_some())
}

fn ranks_ahead(side: Color, from: Square, to: Square) -> i32 {
    i32::from(side.rank(to.rank())) - i32::from(side.rank(from.rank()))
}

fn reach(position: &Position, square: Square) -> Bitboard {
    position.piece_at(square).map_or(Bitboard::EMPTY, |piece| piece.attacks(square, position.occupied()))
}

/// How many squares the piece on `square` has, on which no lesser enemy attacks it.
fn safe_squares(position: &Position, square: Square) -> i32 {
    let Some((us, own)) = position.piece_at(square).map(|piece| (piece.color(), piece.role())) else {
        return 0;
    };
    let lesser = Role::ALL.into_iter().filter(|&role| worth(role) < worth(own));
    let guarded = lesser.fold(position.side(us), |squares, role| squares | position.attacks_by(!us, role));
    (reach(position, square) & !guarded).count().cast_signed()
}
