//! Where a line has won material, and what it has won.

use super::Step;
use crate::board::{Color, Move, Position, Role};

/// What falls later than this is no longer the point of the first move.
pub(crate) const HORIZON: usize = 10;
/// After more moves than this with no check or capture, the defender may well have had a way out.
const MOST_QUIET_MOVES: usize = 2;
/// Less than this many pawns is a small gain, and a swing of less is the give and take of any game.
const SERIOUS: i32 = 2;

/// A beginner's values, in pawns. Nothing outweighs the king.
pub(crate) fn worth(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 100][role.index()]
}

/// The material that a line wins, once equal trades are set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gain {
    /// A rook for a knight or a bishop.
    Exchange,
    Pawns(u32),
    Piece(Role),
    /// The first piece for the second.
    Trade(Role, Role),
    /// A pawn becomes this piece.
    Promotion(Role),
    /// Too mixed for a name: how many more of each role the attacker has, from pawns to queens.
    Men([i32; 5]),
}

impl Gain {
    pub(super) fn of(baseline: &Position, steps: &[Step]) -> Self {
        let (attacker, end) = (steps[0].before.turn(), &steps[steps.len() - 1].after);
        let [pawns, mut knights, mut bishops, rooks, queens, _] =
            Role::ALL.map(|role| lead(end, attacker, role) - lead(baseline, attacker, role));
        if knights * bishops < 0 {
            let surplus = knights + bishops;
            (knights, bishops) = if surplus * knights > 0 { (surplus, 0) } else { (0, surplus) };
        }
        let pieces = |sign: i32| -> Vec<Role> {
            let counts = Role::PROMOTIONS.into_iter().zip([knights, bishops, rooks, queens]);
            counts.flat_map(|(role, count)| vec![role; (sign * count).max(0) as usize]).collect()
        };
        let men = Self::Men([pawns, knights, bishops, rooks, queens]);
        let promoted = |role| steps.iter().step_by(2).any(|step| step.mv.promotion() == Some(role));
        let falls = |role| steps.iter().step_by(2).any(|step| step.victim() == Some(role));
        match (&pieces(1)[..], &pieces(-1)[..]) {
            ([], []) => Self::Pawns(pawns.unsigned_abs()),
            ([.., won], _) if promoted(*won) && !falls(*won) => Self::Promotion(*won),
            ([won], _) if !falls(*won) => men,
            ([won], []) if pawns == -1 => Self::Trade(*won, Role::Pawn),
            ([won], []) if pawns >= 0 => Self::Piece(*won),
            ([.., Role::Queen], []) if falls(Role::Queen) => Self::Piece(Role::Queen),
            ([Role::Rook], [Role::Knight | Role::Bishop]) => Self::Exchange,
            ([Role::Queen], [given]) => Self::Trade(Role::Queen, *given),
            _ => men,
        }
    }
}

fn lead(position: &Position, side: Color, role: Role) -> i32 {
    position.pieces(side, role).count().cast_signed() - position.pieces(!side, role).count().cast_signed()
}

pub(super) fn balance(position: &Position, side: Color) -> i32 {
    Role::ALL.into_iter().map(|role| worth(role) * lead(position, side, role)).sum()
}

/// Whether the count of material means something after this many plies, as no exchange is under way.
fn is_lull(steps: &[Step], plies: usize) -> bool {
    let last = &steps[plies - 1];
    let Some(next) = steps.get(plies) else {
        let position = &last.after;
        let wins_back = |mv: Move| mv.is_noisy() && position.see_at_least(mv, SERIOUS * Role::Pawn.value());
        return !position.legal_moves().any(wins_back);
    };
    let is_attackers_turn = plies.is_multiple_of(2);
    if is_attackers_turn {
        return !(last.mv.is_noisy() && next.mv.is_capture() && next.mv.to() == last.mv.to());
    }
    // A check may only put off the recapture.
    let is_put_off = (last.after.in_check() || next.after.in_check())
        && steps.get(plies + 2).is_some_and(|later| later.mv.is_capture() && later.mv.to() == last.mv.to());
    !next.mv.is_noisy() && !is_put_off
}

/// The first lull after at least `plies`, or the end of the line.
pub(super) fn first_lull(steps: &[Step], plies: usize) -> usize {
    (plies..steps.len()).find(|&plies| is_lull(steps, plies)).unwrap_or(steps.len())
}

/// The balance for `side` at the last lull within the horizon. There must be a step.
pub(super) fn lasting(steps: &[Step], side: Color) -> i32 {
    let last_lull = (1..=steps.len().min(HORIZON)).rfind(|&plies| is_lull(steps, plies));
    balance(last_lull.map_or(&steps[0].before, |plies| &steps[plies - 1].after), side)
}

/// Whether `mv` comes out ahead in the exchange on its square. A bishop for a knight is no gain.
pub(crate) fn is_profitable(position: &Position, mv: Move) -> bool {
    position.see_at_least(mv, Role::Pawn.value() / 2)
}

/// The moves in the place of the defender's `step` after which the attacker has gained at most `allowance`, and
/// cannot gain more by one exchange.
pub(super) fn defences(baseline: &Position, step: &Step, allowance: i32) -> Vec<Move> {
    let attacker = !step.before.turn();
    let holds = |&mv: &Move| {
        let after = step.before.after(mv);
        let debt = allowance + balance(baseline, attacker) - balance(&after, attacker);
        let threshold = (2 * debt + 1) * Role::Pawn.value() / 2;
        debt >= 0
            && !after.legal_moves().any(|reply| reply.is_noisy() && after.see_at_least(reply, threshold))
    };
    step.before.legal_moves().filter(|&mv| mv != step.mv).filter(holds).collect()
}

/// The plies after which the attacker has won material and keeps it, and its worth in pawns.
pub(super) fn won(baseline: &Position, steps: &[Step]) -> Option<(usize, i32)> {
    let attacker = steps.first()?.before.turn();
    let gain = |plies: usize| balance(&steps[plies - 1].after, attacker) - balance(baseline, attacker);
    let lulls = (1..=steps.len().min(HORIZON)).filter(|&plies| is_lull(steps, plies));
    let gains: Vec<(usize, i32)> = lulls.map(|plies| (plies, gain(plies))).collect();
    let kept = |index: usize| gains[index..].iter().map(|&(_, gain)| gain).min().unwrap_or(0);
    let in_the_end = gains.last()?.1;
    let enough = if in_the_end >= SERIOUS { SERIOUS } else { 1 };
    let is_point = |&index: &usize| {
        let (_, gain) = gains[index];
        kept(index) >= enough && gain - kept(index) < SERIOUS.max(gain / 2)
    };
    let mut points = (0..gains.len()).filter(is_point).map(|index| gains[index]);
    let is_quiet = |step: &&Step| !step.mv.is_noisy() && !step.after.in_check();
    let is_forced = |&(plies, _): &(usize, i32)| {
        steps[..plies].iter().step_by(2).filter(is_quiet).count() <= MOST_QUIET_MOVES
    };
    let first = points.next().filter(is_forced)?;
    // While the attacker goes on checking, a greater prize is still the same point.
    let forced = 2 * steps.iter().step_by(2).take_while(|step| step.after.in_check()).count() + 2;
    let greater =
        |point: (usize, i32), later: (usize, i32)| if later.1 > point.1 + SERIOUS { later } else { point };
    Some(points.take_while(|&(plies, _)| plies <= forced).fold(first, greater))
}
