//! The coach in Russian.

use super::{Advice, Idea, Purpose};
use crate::board::{Move, Position};
use crate::notation::move_list::numbered;
use crate::notation::{Judgement, Language};
use crate::phrases::russian::{
    NOTATION, OF, TO, WHO, WHOM, agreeing, all_named, move_count, named, of_side, side,
};
use crate::phrases::{Remark, listed, numbered_move};
use crate::tactics::Motif;

const LANGUAGE: Language = Language::Russian;

pub(super) fn advice(advice: &Advice) -> String {
    match *advice {
        Advice::Welcome => "Тренер предупредит о грубой ошибке. Спрашивайте: подсказка, почему, угрозы, \
                            правила. Ходы можно вводить словами: пешка e4, конь на f3."
            .into(),
        Advice::AskTakeBack => "Взять ход назад? да или нет".into(),
        Advice::AskReview => "Разобрать партию? да или нет".into(),
        Advice::YesOrNo => "Сначала ответьте: да или нет.".into(),

        Advice::Blunder(ref position, mv) => format!("Тренер: {} — грубая ошибка.", written(position, mv)),
        Advice::Careless(ref position, mv) => {
            format!("Тренер: {} — неосторожный ход.", written(position, mv))
        }
        Advice::Does(ref position, mv, ref purposes) if purposes.is_empty() => {
            format!("{} — тихий ход {}.", written(position, mv), OF[position.mover(mv).role().index()])
        }
        Advice::Does(ref position, mv, ref purposes) => {
            format!("Ход {} {}.", written(position, mv), deeds(purposes))
        }
        Advice::Mark(judgement) => mark(judgement).into(),
        Advice::Best(ref position, mv) => format!("Лучше было {}.", written(position, mv)),
        Advice::Allows(ref line) => line.as_refutation(LANGUAGE),
        Advice::Cause(ref sentence) => sentence.text(LANGUAGE),
        Advice::Wins(ref line) => line.as_gain(LANGUAGE),
        Advice::Prepares(ref line) => format!("Он готовит {}.", line.as_plan(LANGUAGE)),
        Advice::Line(ref line) => format!("Вариант: {}.", numbered(&line.position, &line.moves, NOTATION)),
        Advice::Chances(color, [before, after]) => {
            format!("Шансы {} на победу падают с {before:.0}% до {after:.0}%.", of_side(color))
        }
        Advice::StalemateDraws => "Пат — это ничья: шаха нет, но ходить нечем.".into(),
        Advice::Forced => "Других ходов не было.".into(),
        Advice::Book => "Это теоретический ход.".into(),
        Advice::CoachAgrees => "Тренер сыграл бы так же.".into(),
        Advice::CoachPrefers(ref position, mv) => {
            format!("Тренер сыграл бы {}, хотя шансы почти те же.", written(position, mv))
        }
        Advice::HasNotMoved(color) => format!("{} ещё не ходили.", side(color)),

        Advice::Idea(found) => idea(found),
        Advice::LookAt(man) => {
            let own = agreeing(man.role, "своему", "своей");
            format!("Присмотритесь к {own} {}.", named(man, TO))
        }
        Advice::AskForHintAgain => "Ещё раз «подсказка» — и тренер назовёт ход.".into(),

        Advice::Threatens { ref line, is_first } => {
            let start = if is_first { "Угроза" } else { "Ещё угроза" };
            format!(
                "{start}: {} готовят {}.",
                side(line.position.turn()).to_lowercase(),
                line.as_plan(LANGUAGE)
            )
        }
        Advice::NoThreat(color) => {
            format!("{} не грозят быстро поставить мат или выиграть материал.", side(color))
        }
        Advice::WouldPlay(ref position, mv, ref purposes) => {
            let reasons =
                if purposes.is_empty() { String::new() } else { format!(": он {}", deeds(purposes)) };
            format!(
                "Будь сейчас очередь {}, они выбрали бы ход {}{reasons}.",
                of_side(position.turn()),
                written(position, mv)
            )
        }
        Advice::InCheck(ref men) => {
            format!("Вашему королю шах от {}, и это важнее всего.", all_named(men, OF))
        }
        Advice::AlsoAttacked(ref men) => {
            format!("Вместе с шахом соперник напал на {}.", all_named(men, WHOM))
        }

        Advice::Reviewing => "Тренер разбирает партию...".into(),
        Advice::Performance { side: color, accuracy, marks: [inaccuracies, mistakes, blunders] } => format!(
            "{}: точность {accuracy:.0}%, неточностей — {inaccuracies}, ошибок — {mistakes}, грубых ошибок — {blunders}.",
            side(color)
        ),
        Advice::Marked(ref position, mv, mark) => {
            format!("{}{} ({}).", written(position, mv), mark.sign(), Remark::Mark(mark).text(LANGUAGE))
        }
        Advice::NoMistakes => "Серьёзных ошибок у вас не было.".into(),
        Advice::FullReview(ref file) => {
            format!(
                "Чтобы пройти её по ходам в браузере, запустите ferz review для {file} с --html review.html."
            )
        }
    }
}

fn written(position: &Position, mv: Move) -> String {
    numbered_move(position, mv, NOTATION)
}

fn mark(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Brilliant => "Это блестящий ход: жертва корректна.",
        Judgement::OnlyMove => "Это сильный ход: всё остальное намного хуже.",
        Judgement::Inaccuracy => "Это неточность.",
        Judgement::Mistake => "Это ошибка.",
        Judgement::Blunder => "Это грубая ошибка.",
        Judgement::MissedMate => "Выигрыш остаётся, но был путь короче.",
    }
}

fn deeds(purposes: &[Purpose]) -> String {
    listed(purposes.iter().copied().map(purpose), "и")
}

fn purpose(purpose: Purpose) -> String {
    match purpose {
        Purpose::MeetsCheck => "спасает от шаха".into(),
        Purpose::Castles => "укрывает короля рокировкой".into(),
        Purpose::Takes { man, is_en_passant: true, .. } => format!("берёт {} на проходе", named(man, WHOM)),
        Purpose::Takes { man, is_recapture: true, .. } => format!("берёт в ответ {}", named(man, WHOM)),
        Purpose::Takes { man, .. } => format!("берёт {}", named(man, WHOM)),
        Purpose::Promotes(role) => format!("превращает пешку в {}", WHOM[role.index()]),
        Purpose::Checks => "объявляет шах".into(),
        Purpose::Mates => "ставит мат".into(),
        Purpose::Rescues(man) => format!("уводит {} из-под удара", WHOM[man.role.index()]),
        Purpose::Protects(man) => format!("защищает {}", named(man, WHOM)),
        Purpose::MeetsThreat { is_mate: true } => "отражает угрозу мата".into(),
        Purpose::MeetsThreat { is_mate: false } => "отвечает на угрозу выиграть материал".into(),
        Purpose::Attacks(man) => format!("нападает на {}", named(man, WHOM)),
        Purpose::Develops(role) => format!("вводит в игру {}", WHOM[role.index()]),
        Purpose::TakesCentre => "занимает пешкой центр".into(),
        Purpose::FreesBishop => "открывает дорогу слону".into(),
        Purpose::PushesPassedPawn => "приближает проходную пешку к превращению".into(),
        Purpose::TakesOpenFile => "ставит ладью на открытую вертикаль".into(),
        Purpose::CentralisesKing => "ведёт короля к центру".into(),
    }
}

fn idea(idea: Idea) -> String {
    match idea {
        Idea::Mate(moves) => format!("У вас есть мат в {}.", move_count(moves)),
        Idea::Material(Some(Motif::HangingPiece(_))) => "Фигура соперника стоит под боем.".into(),
        Idea::Material(Some(Motif::Fork(..))) => "Ищите вилку: нападение на две фигуры сразу.".into(),
        Idea::Material(Some(Motif::Pin(_))) => {
            "Используйте связку: кто прикрывает короля, тот не уйдёт.".into()
        }
        Idea::Material(Some(Motif::Skewer(..))) => {
            "Ищите сквозное нападение: одна фигура отойдёт, а стоящая за ней погибнет.".into()
        }
        Idea::Material(Some(Motif::DiscoveredAttack(_))) => {
            "Ищите вскрытое нападение: одна фигура открывает дорогу другой.".into()
        }
        Idea::Material(Some(Motif::TrappedPiece(_))) => "Фигуру соперника можно поймать.".into(),
        Idea::Material(Some(Motif::Promotion)) | Idea::Purpose(Purpose::Promotes(_)) => {
            "Пешка может дойти до последней горизонтали.".into()
        }
        Idea::Material(_) => "Можно выиграть материал.".into(),
        Idea::Purpose(Purpose::MeetsCheck) => "Защититесь от шаха.".into(),
        Idea::Purpose(Purpose::Castles) => "Позаботьтесь о безопасности короля.".into(),
        Idea::Purpose(Purpose::Takes { is_recapture: true, .. }) => "Можно взять в ответ.".into(),
        Idea::Purpose(Purpose::Takes { .. }) => "Ищите взятие.".into(),
        Idea::Purpose(Purpose::Checks | Purpose::Mates) => "Ищите шах.".into(),
        Idea::Purpose(Purpose::Rescues(man)) => {
            format!("{} {} в опасности.", agreeing(man.role, "Ваш", "Ваша"), WHO[man.role.index()])
        }
        Idea::Purpose(Purpose::Protects(man)) => format!("Защитите {}.", named(man, WHOM)),
        Idea::Purpose(Purpose::MeetsThreat { is_mate: true }) => "Вам грозит мат.".into(),
        Idea::Purpose(Purpose::MeetsThreat { is_mate: false }) => "У соперника есть угроза.".into(),
        Idea::Purpose(Purpose::Attacks(man)) => format!("Нападите на {} соперника.", WHOM[man.role.index()]),
        Idea::Purpose(Purpose::Develops(_)) => "Введите в игру новую фигуру.".into(),
        Idea::Purpose(Purpose::TakesCentre) => "Займите центр.".into(),
        Idea::Purpose(Purpose::FreesBishop) => "Откройте дорогу слону.".into(),
        Idea::Purpose(Purpose::PushesPassedPawn) => "Двигайте пешку, которой не помешают чужие пешки.".into(),
        Idea::Purpose(Purpose::TakesOpenFile) => "Займите вертикаль, на которой нет пешек.".into(),
        Idea::Purpose(Purpose::CentralisesKing) => "В эндшпиле король тоже должен играть.".into(),
    }
}
