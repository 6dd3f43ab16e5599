//! A review in Russian.

use super::{Gist, Remark, Stance, Standing, numbered_moves, won_and_given};
use crate::board::{Color, Role};
use crate::notation::Judgement;
use crate::phrases::russian::{NOTATION, OF, WHO, WHOM, agreeing, ground, move_count, named, of_side, side};
use crate::phrases::{choices, listed, sentence};
use crate::tactics::{Effect, Gain, Motif, Payoff, Reason, Weakness};

const THEN: &str = ", а затем ";

pub(super) fn remark(remark: &Remark) -> String {
    match *remark {
        Remark::Mark(Judgement::OnlyMove) => "единственный ход".into(),
        Remark::Mark(Judgement::Inaccuracy) => "неточность".into(),
        Remark::Mark(Judgement::Mistake) => "ошибка".into(),
        Remark::Mark(Judgement::Blunder) => "грубая ошибка".into(),
        Remark::Mark(Judgement::MissedMate) => "упущенный мат".into(),
        Remark::Mark(Judgement::Brilliant) => "блестящий ход".into(),
        Remark::Book => "теоретический ход".into(),
        Remark::SoundSacrifice => "жертва корректна".into(),
        Remark::NothingElseHolds => "всё остальное намного хуже".into(),
        Remark::MissedMate(moves) => format!("упущен мат в {}", move_count(moves)),
        Remark::AllowedMate(moves) => format!("допускает мат в {}", move_count(moves)),
        Remark::MissedClaim(claim) => format!("можно было потребовать ничью ({})", ground(claim)),
        Remark::Best(ref position, mv) => format!("лучше было {}", choices(position, &[mv], NOTATION)),
        Remark::LeftRepertoire(_, ref moves) if moves.is_empty() => {
            "перед этим ходом репертуар кончается".into()
        }
        Remark::LeftRepertoire(ref position, ref moves) => {
            let (player, moves) = (side(position.turn()).to_lowercase(), choices(position, moves, NOTATION));
            format!("{player} отступают от репертуара, в котором здесь {moves}")
        }
    }
}

pub(super) fn explanation(gist: &Gist) -> String {
    let is_missed = gist.stance == Stance::Missed;
    let (verb, point) = (if is_missed { "упускает" } else { "допускает" }, point(gist));
    match gist.payoff {
        Some(Payoff::Stalemate) if gist.moves.is_empty() => "Этот ход ставит пат.".into(),
        Some(_) => format!("Этот ход {verb} {point}."),
        None if is_missed => format!("Этот ход упускает {point} с выигрышем."),
        None => format!("Соперник отвечает на него {point}."),
    }
}

/// The moves, and what they lead to, in the accusative.
pub(super) fn point(gist: &Gist) -> String {
    let moves = gist.moves.join(THEN);
    match gist.payoff {
        Some(Payoff::Stalemate) => format!("{moves} и пат"),
        Some(Payoff::Draw) => "ничью".into(),
        Some(Payoff::Mate(1)) => format!("{moves}, {}", mate(gist)),
        Some(Payoff::Mate(length)) => format!("{moves} и {} в {}", mate(gist), move_count(length)),
        Some(Payoff::Material(won)) => {
            let tactic = gist.motif.map(|found| format!(", {}", motif(found))).unwrap_or_default();
            let outcome = match (gist.stance, gist.motif) {
                _ if gist.is_payoff_plain => String::new(),
                _ if matches!(won, Gain::Promotion(_)) => ", и пешка превращается".into(),
                (Stance::Missed, Some(Motif::HangingPiece(_))) => {
                    format!(", что в итоге выигрывало {}", gain(won))
                }
                (Stance::Allowed, Some(Motif::HangingPiece(_))) => {
                    format!(", и в итоге теряет {}", gain(won))
                }
                (Stance::Missed, _) => format!(", что выигрывало {}", gain(won)),
                (Stance::Planned, _) => format!(", что выигрывает {}", gain(won)),
                (Stance::Allowed, Some(_)) => format!(", и теряет {}", gain(won)),
                (Stance::Allowed, None) => format!(" и теряет {}", gain(won)),
            };
            format!("{moves}{tactic}{outcome}")
        }
        None => moves,
    }
}

pub(super) fn reward(gist: &Gist) -> String {
    let means = gist.motif.filter(|found| !matches!(found, Motif::HangingPiece(_)));
    let means = means.map(|found| format!(", используя {}", motif(found))).unwrap_or_default();
    match gist.payoff {
        Some(Payoff::Mate(length)) => format!("Он форсирует {} в {}.", mate(gist), move_count(length)),
        Some(Payoff::Material(won)) => format!("Он выигрывает {}{means}.", gain(won)),
        _ => explanation(gist),
    }
}

fn mate(gist: &Gist) -> String {
    gist.motif.map_or("мат".into(), motif)
}

/// In the accusative.
fn motif(motif: Motif) -> String {
    let (of, whom) = (|role: Role| OF[role.index()], |role: Role| WHOM[role.index()]);
    match motif {
        Motif::HangingPiece(role) => {
            format!("взятие {} под боем {}", agreeing(role, "стоящего", "стоящей"), of(role))
        }
        Motif::Fork(one, other) if one == other => format!("вилку на {}", men((one, 2))),
        Motif::Fork(one, other) => format!("вилку на {} и {}", whom(one), whom(other)),
        Motif::Pin(role) => format!("использование связки {}", of(role)),
        Motif::Skewer(front, back) => format!("сквозное нападение на {} и {}", whom(front), whom(back)),
        Motif::DiscoveredAttack(Role::King) => "вскрытый шах".into(),
        Motif::DiscoveredAttack(role) => format!("вскрытое нападение на {}", whom(role)),
        Motif::TrappedPiece(role) => format!("ловлю {}", of(role)),
        Motif::Promotion => "превращение пешки".into(),
        Motif::BackRankMate => "мат по последней горизонтали".into(),
        Motif::SmotheredMate => "спёртый мат".into(),
    }
}

/// In the accusative.
fn gain(gain: Gain) -> String {
    match gain {
        Gain::Exchange => "качество".into(),
        Gain::Pawns(count) => men((Role::Pawn, count)),
        Gain::Piece(role) => WHOM[role.index()].into(),
        Gain::Trade(won, given) => format!("{} за {}", WHOM[won.index()], WHOM[given.index()]),
        Gain::Promotion(role) => format!("{} {}", agreeing(role, "нового", "новую"), WHOM[role.index()]),
        Gain::Men(leads) => {
            let sides = won_and_given(leads).into_iter().filter(|roles| !roles.is_empty());
            sides.map(|roles| listed(roles.into_iter().map(men), "и")).collect::<Vec<_>>().join(" за ")
        }
    }
}

/// In the accusative.
fn men((role, count): (Role, u32)) -> String {
    let plural = ["пешки", "коней", "слонов", "ладьи", "ферзей", "королей"][role.index()];
    match count {
        1 => WHOM[role.index()].into(),
        2 => format!("{} {plural}", agreeing(role, "двух", "две")),
        3 => format!("{} {plural}", agreeing(role, "трёх", "три")),
        4 => format!("{} {plural}", agreeing(role, "четырёх", "четыре")),
        _ => {
            format!("{count} {}", agreeing(role, plural, if role == Role::Pawn { "пешек" } else { "ладей" }))
        }
    }
}

pub(super) fn reason(reason: &Reason) -> String {
    match *reason {
        Reason::Misses(ref moves, done) => {
            format!("Этот ход упускает {}{}.", numbered_moves(moves, NOTATION).join(THEN), effect(done))
        }
        Reason::Allows(ref moves, done) => {
            format!("Этот ход допускает {}{}.", numbered_moves(moves, NOTATION).join(THEN), effect(done))
        }
        Reason::Causes(side, found) => format!("После него {}.", weakness(side, found)),
        Reason::WasHanging(man) => {
            sentence(format!("{} уже {} под боем", named(man, WHO), agreeing(man.role, "стоял", "стояла")))
        }
        Reason::WasThreatened => "Этот мат грозил и раньше.".into(),
    }
}

fn effect(effect: Effect) -> String {
    match effect {
        Effect::Takes(role) => format!(" со взятием {}", OF[role.index()]),
        Effect::TakesBack(role) => format!(" с ответным взятием {}", OF[role.index()]),
        Effect::Tactic(found) => format!(", {}", motif(found)),
        Effect::Weakens(side, found) => format!(", после чего {}", weakness(side, found)),
    }
}

/// A clause on a weakness of `color`.
fn weakness(color: Color, weakness: Weakness) -> String {
    let (ours, theirs, who) = (of_side(color), of_side(!color), |role: Role| WHO[role.index()]);
    match weakness {
        Weakness::KingOpened => format!("король {ours} теряет пешечное прикрытие"),
        Weakness::CannotCastle => format!("у {ours} больше нет рокировки"),
        Weakness::KingInCentre => format!("король {ours} остаётся в центре"),
        Weakness::KingAttacked => format!("фигуры {theirs} атакуют короля"),
        Weakness::KingChecked => format!("король {ours} попадает под шахи"),
        Weakness::PassedPawn(square) => format!("у {theirs} проходная пешка на {square}"),
        Weakness::DoubledPawns(square) => format!("у {ours} сдвоены пешки по линии {}", square.file_char()),
        Weakness::IsolatedPawn(square) => format!("пешка {} у {ours} изолирована", square.file_char()),
        Weakness::CentreLost => format!("у {theirs} больше пешек в центре"),
        Weakness::ShutIn(man) => {
            format!("{} {ours} {} на {}", who(man.role), agreeing(man.role, "заперт", "заперта"), man.square)
        }
        Weakness::Pinned(man) => {
            format!("{} {ours} {} на {}", who(man.role), agreeing(man.role, "связан", "связана"), man.square)
        }
        Weakness::DrivenBack(role) => {
            format!("{} {ours} {} отступить", who(role), agreeing(role, "вынужден", "вынуждена"))
        }
        Weakness::Invader(man) => format!("{} {theirs} вторгается на {}", who(man.role), man.square),
        Weakness::Undeveloped => format!("{} отстают в развитии", side(color).to_lowercase()),
        Weakness::PassivePieces => format!("фигуры {theirs} активнее, чем у {ours}"),
        Weakness::PassiveKing => format!("король {theirs} ближе к пешкам, чем король {ours}"),
        Weakness::BishopPairLost => format!("два слона остаются только у {theirs}"),
        Weakness::QueenTrade => format!("ферзи размениваются к выгоде {theirs}"),
        Weakness::Ending(role) => {
            let kind = ["пешечный", "коневой", "слоновый", "ладейный", "ферзевый", "пешечный"][role.index()];
            format!("размены ведут в {kind} эндшпиль к выгоде {theirs}")
        }
    }
}

pub(super) fn swing(color: Color, [before, after]: [Standing; 2]) -> String {
    const WORDS: [&str; 7] =
        ["проигранной", "хуже", "чуть хуже", "равной", "чуть лучше", "лучше", "выигранной"];
    let (whose, was) = (of_side(color), WORDS[before as usize]);
    match before {
        _ if before != after => format!("Позиция {whose} была {was}, а стала {}.", WORDS[after as usize]),
        _ if before > Standing::Level => format!("Позиция {whose} остаётся {was}, но перевес уменьшился."),
        _ => format!("Позиция {whose} уже была {was}, и перевес соперника вырос."),
    }
}
