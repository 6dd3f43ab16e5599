//! Reports and drills in Russian.

use super::{DrillPhrase, MOST_CHAPTERS, Phase, ReportPhrase, Topic, openings};
use crate::phrases::russian::{BY, move_count, side};
use crate::tactics::{Subject, Theme};

const DRILL_HELP: &str = "Введите ход получше или слово: подсказка, ответ, дальше, выход.";

pub(super) fn report(phrase: ReportPhrase) -> String {
    match phrase {
        ReportPhrase::Title(Some(player)) => format!("Отчёт об игроке: {player}"),
        ReportPhrase::Title(None) => "Отчёт за обе стороны: игроки в партиях не названы".into(),
        ReportPhrase::Column(index) => {
            ["Партий", "Побед", "Ничьих", "Пораж.", "Очки", "Точность"][index].into()
        }
        ReportPhrase::Color => "Цвет".into(),
        ReportPhrase::AllGames => "Все партии".into(),
        ReportPhrase::Side(color) => side(color).into(),
        ReportPhrase::Openings => "Дебют".into(),
        ReportPhrase::OpeningAs(name, color) => format!("{}: {}", side(color), openings::in_russian(name)),
        ReportPhrase::MoreOpenings(count) => format!("И ещё {count}; все перечисляет --json."),
        ReportPhrase::Worst => "Ваш худший дебют".into(),
        ReportPhrase::Key => "?! неточности, ? ошибки, ?? грубые ошибки, ?# упущенные маты.".into(),
        ReportPhrase::Undated { undated, games } => {
            format!("Не учтены по датам, так как даты нет: {undated} из {games}.")
        }
        ReportPhrase::Timed { timed, games } => format!("Партий с показаниями часов: {timed} из {games}."),
        ReportPhrase::LostOnTime(games) => format!("Проиграно по времени: {games}."),
        ReportPhrase::Phases => "Стадия".into(),
        ReportPhrase::Phase(phase) => ["Дебют", "Миттельшпиль", "Эндшпиль"][phase as usize].into(),
        ReportPhrase::PhaseNote => "Результат партии отнесён к стадии, в которой она закончилась.".into(),
        ReportPhrase::Trend => "Дата".into(),
        ReportPhrase::Themes => "Ошибки по темам".into(),
        ReportPhrase::Theme(theme) => themes(theme).into(),
        ReportPhrase::Made => "Допущено".into(),
        ReportPhrase::Missed => "Упущено".into(),
        ReportPhrase::WonPositions { reached, not_won } => {
            format!("Выигранных позиций не доведено до победы: {not_won} из {reached}.")
        }
        ReportPhrase::TimeTrouble { moves: 0, .. } => "В них цейтнотов не было.".into(),
        ReportPhrase::TimeTrouble { moves, mistakes, percent, percent_otherwise } => format!(
            "Ошибок в цейтноте: {mistakes} на {} ({percent:.1}%), а вне цейтнота — {percent_otherwise:.1}%.",
            move_count(moves)
        ),
        ReportPhrase::Lessons => "Над чем работать".into(),
        ReportPhrase::NoLessons => "В этих партиях нет ошибок, на которых можно учиться.".into(),
        ReportPhrase::Topic(found) => topic(found),
        ReportPhrase::Cost(mistakes, games) => format!("ошибок — {mistakes}, потеряно около {games:.1} очка"),
        ReportPhrase::Advice(topic) => advice(topic).into(),
        ReportPhrase::Game(file, index) => format!("{file}, партия {index}"),
    }
}

fn themes(theme: Theme) -> &'static str {
    match theme {
        Theme::HangingPiece => "Незащищённые фигуры",
        Theme::Fork => "Вилки",
        Theme::Pin => "Связки",
        Theme::Skewer => "Сквозные нападения",
        Theme::DiscoveredAttack => "Вскрытые нападения",
        Theme::TrappedPiece => "Ловля фигур",
        Theme::Promotion => "Превращения пешек",
        Theme::BackRankMate => "Маты по последней горизонтали",
        Theme::SmotheredMate => "Спёртые маты",
        Theme::MateIn1 => "Маты в 1 ход",
        Theme::MateIn2 => "Маты в 2 хода",
        Theme::MateIn3 => "Маты в 3 хода",
        Theme::MateIn4 => "Маты в 4 хода",
        Theme::MateIn5 => "Маты в 5 ходов и более",
        Theme::Mate => "Маты",
    }
}

fn topic(topic: Topic) -> String {
    match topic {
        Topic::Allowed(Theme::HangingPiece) => "Фигуры, которые вы оставляете без защиты".into(),
        Topic::Allowed(Theme::TrappedPiece) => "Ваши фигуры, попадающие в западню".into(),
        Topic::Missed(Theme::HangingPiece) => "Незащищённые фигуры, которые вы не забираете".into(),
        Topic::Missed(Theme::TrappedPiece) => "Фигуры, которые можно было поймать".into(),
        Topic::Allowed(theme) => format!("{}, которые вы допускаете", themes(theme)),
        Topic::Missed(theme) => format!("{}, которые вы упускаете", themes(theme)),
        Topic::LostMaterial => "Ходы, теряющие материал".into(),
        Topic::MissedMaterial => "Материал, который можно было выиграть".into(),
        Topic::Strategy(Subject::KingSafety) => "Безопасность королей".into(),
        Topic::Strategy(Subject::PassedPawns) => "Проходные пешки".into(),
        Topic::Strategy(Subject::PawnStructure) => "Слабые пешки и центр".into(),
        Topic::Strategy(Subject::PieceActivity) => "Активность фигур".into(),
        Topic::Strategy(Subject::KingActivity) => "Король в эндшпиле".into(),
        Topic::Strategy(Subject::Trades) => "Что менять".into(),
        Topic::Play(Phase::Opening) => "Ошибки без явной причины в дебюте".into(),
        Topic::Play(Phase::Middlegame) => "Ошибки без явной причины в миттельшпиле".into(),
        Topic::Play(Phase::Endgame) => "Ошибки без явной причины в эндшпиле".into(),
        Topic::TimeTrouble => "Цейтнот".into(),
        Topic::WonPositions => "Реализация перевеса".into(),
    }
}

fn advice(topic: Topic) -> &'static str {
    match topic {
        Topic::Allowed(Theme::HangingPiece) => "Перед ходом проверяйте, какие фигуры останутся без защиты.",
        Topic::Allowed(Theme::Fork) => "Ищите поля, с которых одна фигура соперника нападёт на две ваши.",
        Topic::Allowed(Theme::Pin) => "Фигура, прикрывающая короля, плохо защищает и не может уйти.",
        Topic::Allowed(Theme::Skewer) => "Не ставьте короля и ферзя на одну линию с другими фигурами.",
        Topic::Allowed(Theme::DiscoveredAttack) => {
            "Смотрите, что стоит в засаде за каждой фигурой соперника."
        }
        Topic::Allowed(Theme::TrappedPiece) => "Посылая фигуру вперёд, проверьте, есть ли ей куда отступить.",
        Topic::Allowed(Theme::Promotion) => "Считайте, сколько ходов нужно проходной и кто её задержит.",
        Topic::Allowed(Theme::BackRankMate) => "Сделайте королю форточку, прежде чем уводить от него ладьи.",
        Topic::Allowed(_) => "Перед ходом переберите все шахи, которые будут у соперника.",
        Topic::Missed(Theme::HangingPiece) => "После хода соперника смотрите, что осталось без защиты.",
        Topic::Missed(Theme::Fork) => "Ищите ходы с нападением на две фигуры сразу, прежде всего с шахом.",
        Topic::Missed(Theme::Pin) => "Нападайте на связанную фигуру ещё раз и берите то, что она защищает.",
        Topic::Missed(Theme::Skewer) => "Если две фигуры соперника на одной линии, нападите на старшую.",
        Topic::Missed(Theme::DiscoveredAttack) => "Смотрите, на что нападёт фигура, если открыть ей линию.",
        Topic::Missed(Theme::TrappedPiece) => {
            "Если у фигуры соперника мало полей, попробуйте на неё напасть."
        }
        Topic::Missed(Theme::Promotion) => "Проверяйте, не расчистит ли жертва дорогу вашей проходной.",
        Topic::Missed(_) => "Если у короля соперника мало полей, сначала переберите все шахи.",
        Topic::LostMaterial => "Считайте нападения и защиты и доводите расчёт размена до конца.",
        Topic::MissedMaterial => "Прежде чем сделать тихий ход, переберите шахи, взятия и угрозы.",
        Topic::Strategy(Subject::KingSafety) => {
            "Считайте фигуры, нацеленные на каждого короля, и пешки перед ним."
        }
        Topic::Strategy(Subject::PassedPawns) => {
            "Перед ходом или разменом пешки смотрите, у кого появится проходная."
        }
        Topic::Strategy(Subject::PawnStructure) => {
            "Представляйте, как встанут пешки обеих сторон после каждого взятия."
        }
        Topic::Strategy(Subject::PieceActivity) => {
            "Смотрите, чьи фигуры можно прогнать, связать или запереть и куда можно вторгнуться."
        }
        Topic::Strategy(Subject::KingActivity) => {
            "Когда фигур мало, часто побеждает король, первым подошедший к пешкам."
        }
        Topic::Strategy(Subject::Trades) => {
            "Решая, меняться ли, спросите себя, кому выгодны оставшиеся фигуры."
        }
        Topic::Play(_) => "Разыграйте лучший вариант и опровержение и сравните, к чему они приводят.",
        Topic::TimeTrouble => "Меньше думайте над простыми ходами и оставляйте запас на конец партии.",
        Topic::WonPositions => "С большим перевесом сначала обезопасьте короля и меняйте фигуры.",
    }
}

pub(super) fn drill(phrase: DrillPhrase) -> String {
    match phrase {
        DrillPhrase::Help => DRILL_HELP.into(),
        DrillPhrase::NoPuzzles => "В этих партиях нет таких ошибок для тренировки.".into(),
        DrillPhrase::Puzzle(number, total, game) => format!("Задача {number} из {total}: {game}"),
        DrillPhrase::Task(color, played) => format!("{} сыграли {played}. Найдите ход лучше.", side(color)),
        DrillPhrase::TryAgain => "Попробуйте ещё раз.".into(),
        DrillPhrase::Hint(role) => format!("Ходите {}.", BY[role.index()]),
        DrillPhrase::Line(moves) => format!("Опровержение: {moves}"),
        DrillPhrase::BestLine(moves) => format!("Лучше всего: {moves}"),
        DrillPhrase::InTheGame(played) => format!("В партии: {played}"),
        DrillPhrase::Solved { solved, tried } => format!("Решено с первой попытки: {solved} из {tried}."),
        DrillPhrase::Exported(count, file) if count > MOST_CHAPTERS => {
            format!(
                "Задач записано в {file}: {count}. Студия вмещает {MOST_CHAPTERS}; отберите часть через --theme."
            )
        }
        DrillPhrase::Exported(count, file) => format!("Задач записано в {file}: {count}."),
    }
}
