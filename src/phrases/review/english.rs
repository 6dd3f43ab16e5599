//! A review in English.

use super::{Gist, Remark, Stance, Standing, numbered_moves, won_and_given};
use crate::board::{Color, Role};
use crate::notation::Judgement;
use crate::phrases::english::{NOTATION, name};
use crate::phrases::{choices, listed, sentence};
use crate::tactics::{Effect, Gain, Motif, Payoff, Reason, Weakness};

const THEN: &str = " and then ";

pub(super) fn remark(remark: &Remark) -> String {
    match *remark {
        Remark::Mark(Judgement::OnlyMove) => "only move".into(),
        Remark::Mark(Judgement::Inaccuracy) => "inaccuracy".into(),
        Remark::Mark(Judgement::Mistake) => "mistake".into(),
        Remark::Mark(Judgement::Blunder) => "blunder".into(),
        Remark::Mark(Judgement::MissedMate) => "missed mate".into(),
        Remark::Mark(Judgement::Brilliant) => "brilliant move".into(),
        Remark::Book => "book move".into(),
        Remark::SoundSacrifice => "the sacrifice is sound".into(),
        Remark::NothingElseHolds => "anything else is far worse".into(),
        Remark::MissedMate(moves) => format!("missed mate in {moves}"),
        Remark::AllowedMate(moves) => format!("allows mate in {moves}"),
        Remark::MissedClaim(claim) => format!("missed a draw claim by {claim}"),
        Remark::Best(ref position, mv) => format!("{} was best", choices(position, &[mv], NOTATION)),
        Remark::LeftRepertoire(_, ref moves) if moves.is_empty() => {
            "the repertoire ends before this move".into()
        }
        Remark::LeftRepertoire(ref position, ref moves) => {
            format!(
                "{} leaves the repertoire, which has {}",
                position.turn(),
                choices(position, moves, NOTATION)
            )
        }
    }
}

pub(super) fn explanation(gist: &Gist) -> String {
    let is_missed = gist.stance == Stance::Missed;
    let (verb, point) = (if is_missed { "misses" } else { "allows" }, point(gist));
    match gist.payoff {
        Some(Payoff::Stalemate) if gist.moves.is_empty() => "It is stalemate.".into(),
        Some(_) => format!("It {verb} {point}."),
        None if is_missed => format!("It misses {point}, which wins."),
        None => format!("The opponent's best reply is {point}."),
    }
}

/// The moves, and what they lead to.
pub(super) fn point(gist: &Gist) -> String {
    let moves = gist.moves.join(THEN);
    match gist.payoff {
        Some(Payoff::Stalemate) => format!("{moves} and stalemate"),
        Some(Payoff::Draw) => "a draw".into(),
        Some(Payoff::Mate(1)) => format!("{moves}, {}", mate(gist)),
        Some(Payoff::Mate(length)) => format!("{moves} and {} in {length}", mate(gist)),
        Some(Payoff::Material(won)) => {
            let tactic = gist.motif.map(|found| format!(", {}", motif(found))).unwrap_or_default();
            let outcome = match (gist.stance, gist.motif) {
                _ if gist.is_payoff_plain => String::new(),
                _ if matches!(won, Gain::Promotion(_)) => ", and a pawn promotes".into(),
                (Stance::Missed, Some(Motif::HangingPiece(_))) => {
                    format!(", which in all wins {}", gain(won))
                }
                (Stance::Allowed, Some(Motif::HangingPiece(_))) => {
                    format!(", and in all loses {}", gain(won))
                }
                (Stance::Missed | Stance::Planned, _) => format!(", which wins {}", gain(won)),
                (Stance::Allowed, Some(_)) => format!(", and loses {}", gain(won)),
                (Stance::Allowed, None) => format!(" and loses {}", gain(won)),
            };
            format!("{moves}{tactic}{outcome}")
        }
        None => moves,
    }
}

pub(super) fn reward(gist: &Gist) -> String {
    let means = gist.motif.filter(|found| !matches!(found, Motif::HangingPiece(_)));
    let means = means.map(|found| format!(" by {}", motif(found))).unwrap_or_default();
    match gist.payoff {
        Some(Payoff::Mate(length)) => format!("It forces {} in {length}.", mate(gist)),
        Some(Payoff::Material(won)) => format!("It wins {}{means}.", gain(won)),
        _ => explanation(gist),
    }
}

fn mate(gist: &Gist) -> String {
    gist.motif.map_or("mate".into(), motif)
}

fn motif(motif: Motif) -> String {
    match motif {
        Motif::HangingPiece(role) => format!("taking the hanging {}", name(role)),
        Motif::Fork(one, other) if one == other => format!("a fork of two {}s", name(one)),
        Motif::Fork(one, other) => format!("a fork of {} and {}", name(one), name(other)),
        Motif::Pin(role) => format!("using a pin on the {}", name(role)),
        Motif::Skewer(front, back) => format!("a skewer of {} and {}", name(front), name(back)),
        Motif::DiscoveredAttack(Role::King) => "a discovered check".into(),
        Motif::DiscoveredAttack(role) => format!("a discovered attack on the {}", name(role)),
        Motif::TrappedPiece(role) => format!("trapping the {}", name(role)),
        Motif::Promotion => "promoting a pawn".into(),
        Motif::BackRankMate => "a back-rank mate".into(),
        Motif::SmotheredMate => "a smothered mate".into(),
    }
}

fn gain(gain: Gain) -> String {
    match gain {
        Gain::Exchange => "the exchange".into(),
        Gain::Pawns(count) => men((Role::Pawn, count)),
        Gain::Piece(role) => one(role),
        Gain::Trade(won, given) => format!("{} for {}", one(won), one(given)),
        Gain::Promotion(role) => format!("a new {}", name(role)),
        Gain::Men(leads) => {
            let sides = won_and_given(leads).into_iter().filter(|roles| !roles.is_empty());
            sides.map(|roles| listed(roles.into_iter().map(men), "and")).collect::<Vec<_>>().join(" for ")
        }
    }
}

fn one(role: Role) -> String {
    format!("{} {}", if role == Role::Queen { "the" } else { "a" }, name(role))
}

fn men((role, count): (Role, u32)) -> String {
    match count {
        1 => one(role),
        2 => format!("two {}s", name(role)),
        3 => format!("three {}s", name(role)),
        _ => format!("{count} {}s", name(role)),
    }
}

pub(super) fn reason(reason: &Reason) -> String {
    match *reason {
        Reason::Misses(ref moves, done) => {
            format!("It misses {}, {}.", numbered_moves(moves, NOTATION).join(THEN), effect(done))
        }
        Reason::Allows(ref moves, done) => {
            format!("It allows {}, {}.", numbered_moves(moves, NOTATION).join(THEN), effect(done))
        }
        Reason::Causes(side, found) => format!("After it, {}.", weakness(side, found)),
        Reason::WasHanging(man) => sentence(format!("{man} was already hanging")),
        Reason::WasThreatened => "That mate was already threatened.".into(),
    }
}

fn effect(effect: Effect) -> String {
    match effect {
        Effect::Takes(role) => format!("which takes {}", one(role)),
        Effect::TakesBack(role) => format!("which takes back the {}", name(role)),
        Effect::Tactic(found) => motif(found),
        Effect::Weakens(side, found) => format!("after which {}", weakness(side, found)),
    }
}

/// A clause on a weakness of `us`.
fn weakness(us: Color, weakness: Weakness) -> String {
    let them = !us;
    match weakness {
        Weakness::KingOpened => format!("{us}'s king loses pawn cover"),
        Weakness::CannotCastle => format!("{us} can no longer castle"),
        Weakness::KingInCentre => format!("{us}'s king stays in the centre"),
        Weakness::KingAttacked => format!("{them}'s pieces attack the king"),
        Weakness::KingChecked => format!("{us}'s king is chased by checks"),
        Weakness::PassedPawn(square) => format!("{them} has a passed pawn on {square}"),
        Weakness::DoubledPawns(square) => format!("{us} has doubled {}-pawns", square.file_char()),
        Weakness::IsolatedPawn(square) => format!("{us}'s {}-pawn is isolated", square.file_char()),
        Weakness::CentreLost => format!("{them} has more pawns in the centre"),
        Weakness::ShutIn(man) => format!("{us}'s {} is shut in on {}", name(man.role), man.square),
        Weakness::Pinned(man) => format!("{us}'s {} is pinned on {}", name(man.role), man.square),
        Weakness::DrivenBack(role) => format!("{us}'s {} is chased away", name(role)),
        Weakness::Invader(man) => format!("{them}'s {} gets in at {}", name(man.role), man.square),
        Weakness::Undeveloped => format!("{us} is behind in development"),
        Weakness::PassivePieces => format!("{them}'s pieces are more active than {us}'s"),
        Weakness::PassiveKing => format!("{them}'s king is nearer to the pawns than {us}'s"),
        Weakness::BishopPairLost => format!("only {them} has the pair of bishops"),
        Weakness::QueenTrade => format!("the queens are traded, which suits {them}"),
        Weakness::Ending(role) => format!("trades lead to a {} ending that suits {them}", name(role)),
    }
}

pub(super) fn swing(side: Color, [before, after]: [Standing; 2]) -> String {
    let word = |standing: Standing| {
        ["lost", "worse", "slightly worse", "level", "slightly better", "better", "winning"]
            [standing as usize]
    };
    match before {
        _ if before != after => format!("{side} goes from {} to {}.", word(before), word(after)),
        _ if before > Standing::Level => format!("{side} is still {}, but by less.", word(before)),
        _ => format!("{side} was already {}, and is now further behind.", word(before)),
    }
}
