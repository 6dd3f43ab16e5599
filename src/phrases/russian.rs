//! The phrases in Russian.

use super::{Message, choices, each_numbered, listed, paragraph, rules, sentence};
use crate::board::{Color, Role};
use crate::notation::move_list::numbered;
use crate::notation::{BadMove, Language, Notation};
use crate::rules::{Claim, Duty, Illegal, Man, Outcome, Refusal, square_list};

pub(super) const NOTATION: Notation = Notation::Russian;

const HELP: &str = "\
Вводите ход в любой нотации: e4, Кf3, 0-0, e8Ф, Кg1-f3, g1f3.
Или словами: конь на f3, слон бьёт e5, короткая рокировка.

  ходы [ПОЛЕ]       показать ходы одной фигуры или все ходы
  подсказка         спросить ход у Ferz; с --coach — сначала идею
  почему [СТОРОНА]  объяснить последний ход каждой стороны или одной
  угрозы            показать, чего хочет соперник
  правила [ТЕМА]    объяснить правило: конь, рокировка, ничья и другие
  назад             взять свой последний ход назад
  ничья             предложить ничью; ответ: принять или отклонить
  требую [ХОД]      ничья по повторению или 50 ходам: сейчас или после хода
  сдаюсь            сдать партию
  трогаю ПОЛЕ       тронуть фигуру; в строгой партии это обязывает
  поправляю [ПОЛЕ]  предупредить, и касание ни к чему не обяжет
  доска, повернуть  показать доску или повернуть её
  партия, fen       показать сделанные ходы или позицию
  выход             выйти из игры";

pub(super) fn message(message: &Message) -> String {
    match *message {
        Message::AgainstFerz { player, elo } => {
            let strength = elo.map_or("в полную силу".into(), |elo| format!("(Эло {elo})"));
            format!("Вы играете {} против Ferz {strength}.", ["белыми", "чёрными"][player.index()])
        }
        Message::TwoPlayers => "Играют два человека.".into(),
        Message::StrictRules => "Турнирные правила: ход назад не берётся, тронул — ходи.".into(),
        Message::HowToMove => "Введите ход, например e4 или Кf3, или слово «помощь».".into(),
        Message::Help => HELP.into(),

        Message::Side(color) => side(color).into(),
        Message::FerzPlays(position, mv) => format!("Ferz ходит {}", numbered(&position, &[mv], NOTATION)),
        Message::Played(position, mv) => {
            format!("{} ходят {}", side(position.turn()), numbered(&position, &[mv], NOTATION))
        }
        Message::Check => "Шах!".into(),
        Message::Claimable(claim) => {
            format!("Можно потребовать ничью ({}): введите «требую».", ground(claim))
        }
        Message::WhichPiece => "В какую фигуру превратить пешку? Ф, Л, С или К".into(),
        Message::BadMove(ref typed, reason) => bad_move(typed, reason),
        Message::Refused(reason) => sentence(refusal(reason)),

        Message::NeedsSquare => "Назовите поле, например e2.".into(),
        Message::Moves(Some(man), position, ref moves) => {
            format!("Ходы {}: {}", named(man, OF), choices(&position, moves, NOTATION))
        }
        Message::Moves(None, position, ref moves) => format!("Ходы: {}", choices(&position, moves, NOTATION)),
        Message::Immobile(man) => format!("У {} нет ходов.", named(man, OF)),
        Message::NotYours(square) => format!("На {square} нет вашей фигуры."),
        Message::NoMovesYet => "Ходов ещё не было.".into(),
        Message::Hint(position, mv) => format!("Подсказка: {}", choices(&position, &[mv], NOTATION)),
        Message::TakenBack(position, ref moves) => {
            format!("Взято назад: {}", each_numbered(&position, moves, NOTATION))
        }

        Message::Advice(ref sentences) => paragraph(sentences, Language::Russian),
        Message::Lesson(ref lesson) => lesson.text(Language::Russian),
        Message::RuleTopics => rules::topics(Language::Russian).into(),
        Message::NoSuchRule(ref topic) => {
            format!("Темы «{topic}» нет.\n{}", rules::topics(Language::Russian))
        }
        Message::WhoseMove => "Введите «почему» или добавьте слово: я, ferz, белые, чёрные.".into(),

        Message::Offered(color) => {
            format!(
                "{} предлагают ничью. {} могут принять, отклонить или играть дальше.",
                side(color),
                side(!color)
            )
        }
        Message::Declined => "Ничья отклонена.".into(),
        Message::FerzDeclines => "Ferz отклоняет ничью.".into(),
        Message::Bound(bond) => sentence(duty(bond)),
        Message::Unbound => "Этой фигурой нельзя пойти и её нельзя взять, поэтому годится любой ход.".into(),
        Message::TouchIsFree => "Касание обязывает только в строгой партии (--strict).".into(),
        Message::Adjusting => "Следующее касание ни к чему не обязывает.".into(),
        Message::Adjusted => "Фигура поправлена.".into(),

        Message::Over(ending) => format!("{}. {}", outcome(ending), ending.result()),
        #[cfg(feature = "cli")]
        Message::PressEnter => "Нажмите Enter, чтобы выйти.".into(),
        Message::AlreadyOver(result) => format!("Эта партия уже окончена. {result}"),
        Message::Saved(ref file) => format!("Партия сохранена в {file}."),
        Message::SavedUnfinished(ref file) => format!("Партия сохранена в {file}; --resume продолжит её."),
        Message::NotSaved(ref file, ref error) => format!("Не удалось сохранить партию в {file}: {error}."),
    }
}

/// `1 ход`, `2 хода`, `5 ходов`.
pub(super) fn move_count(moves: u32) -> String {
    let ending = match (moves / 10 % 10, moves % 10) {
        (1, _) | (_, 0 | 5..) => "ов",
        (_, 1) => "",
        _ => "а",
    };
    format!("{moves} ход{ending}")
}

/// The names of the roles in one grammatical case.
type Case = [&'static str; 6];
pub(super) const WHO: Case = ["пешка", "конь", "слон", "ладья", "ферзь", "король"];
pub(super) const OF: Case = ["пешки", "коня", "слона", "ладьи", "ферзя", "короля"];
pub(super) const TO: Case = ["пешке", "коню", "слону", "ладье", "ферзю", "королю"];
pub(super) const WHOM: Case = ["пешку", "коня", "слона", "ладью", "ферзя", "короля"];
pub(super) const BY: Case = ["пешкой", "конём", "слоном", "ладьёй", "ферзём", "королём"];

pub(super) fn named(man: Man, case: Case) -> String {
    format!("{} на {}", case[man.role.index()], man.square)
}

pub(super) fn all_named(men: &[Man], case: Case) -> String {
    listed(men.iter().map(|&man| named(man, case)), "и")
}

/// The form of a word that agrees with the role's gender.
pub(super) fn agreeing(role: Role, masculine: &'static str, feminine: &'static str) -> &'static str {
    if matches!(role, Role::Pawn | Role::Rook) { feminine } else { masculine }
}

pub(super) fn side(color: Color) -> &'static str {
    ["Белые", "Чёрные"][color.index()]
}

pub(super) fn of_side(color: Color) -> &'static str {
    ["белых", "чёрных"][color.index()]
}

fn bad_move(typed: &str, reason: BadMove) -> String {
    let reason = match reason {
        BadMove::Malformed => return format!("«{typed}» — не ход и не команда. Введите «помощь»."),
        BadMove::UnknownLetter(letter) => format!("буква {letter} не обозначает фигуру"),
        BadMove::ForeignLetter { .. } => "в нём смешаны буквы фигур из разных языков".into(),
        BadMove::TwoLanguages(..) => {
            "в разных языках эта буква обозначает разные фигуры; язык задаёт --from".into()
        }
        BadMove::Null => "пропускать ход нельзя".into(),
        BadMove::WhichCastling => return "Уточните: короткая рокировка или длинная рокировка.".into(),
        BadMove::NoneFits => "под эти слова не подходит ни один ход".into(),
        BadMove::SeveralFit => "под эти слова подходит несколько ходов; назовите фигуру и поле".into(),
        BadMove::Illegal(reason) => illegal(reason),
    };
    let is_in_words = typed.contains(' ');
    format!("Ход {} невозможен: {reason}.", if is_in_words { format!("«{typed}»") } else { typed.into() })
}

pub(super) fn illegal(reason: Illegal) -> String {
    match reason {
        Illegal::Checkmated => "партия закончилась матом".into(),
        Illegal::Stalemated => "партия закончилась патом".into(),

        Illegal::EmptySquare(square) => format!("на {square} нет фигуры"),
        Illegal::OpponentsPiece(man, owner) => {
            format!("{} — фигура {}, а сейчас ход {}", named(man, WHO), of_side(owner), of_side(!owner))
        }
        Illegal::WrongPiece(man, role) => {
            format!("на {} стоит {}, а не {}", man.square, WHO[man.role.index()], WHO[role.index()])
        }
        Illegal::NoSuchPiece(color, role) => format!("у {} нет {}", of_side(color), OF[role.index()]),
        Illegal::Ambiguous(role, squares) => {
            format!(
                "так можно пойти {} с {}; уточните, откуда",
                BY[role.index()],
                square_list(squares, "и с")
            )
        }

        Illegal::NoneCanReach(role) => {
            let none = agreeing(role, "ни один", "ни одна");
            format!("{none} {} не может так пойти ({})", WHO[role.index()], movement(role))
        }
        Illegal::CannotReach(man, to) => {
            format!("{} не может пойти на {to} ({})", named(man, WHO), movement(man.role))
        }
        Illegal::Blocked(man, blocker) => format!("на пути {} стоит {}", named(man, OF), named(blocker, WHO)),
        Illegal::OwnPiece(man, _) => {
            format!(
                "на {} стоит {} {}",
                man.square,
                agreeing(man.role, "свой", "своя"),
                WHO[man.role.index()]
            )
        }
        Illegal::NothingToCapture(square) => format!("наискось пешка только бьёт, а на {square} бить некого"),
        Illegal::EnPassantLapsed(pawn) => {
            format!("взять {} на проходе можно только сразу после её хода на два поля", named(pawn, WHOM))
        }

        Illegal::Pinned(man, pinner) => {
            format!("{} {} {}", named(man, WHO), agreeing(man.role, "связан", "связана"), named(pinner, BY))
        }
        Illegal::IntoCheck(square, enemy) => {
            format!("король попал бы под шах: поле {square} бьёт {}", named(enemy, WHO))
        }
        Illegal::StillInCheck(checker) => {
            format!(
                "королю шах от {}: уйдите королём, возьмите эту фигуру или закройтесь",
                named(checker, OF)
            )
        }
        Illegal::DoubleCheck => "шах двойной, поэтому ходить должен король".into(),

        Illegal::NoCastlingRight(_) => "права на эту рокировку нет: король или ладья уже ходили".into(),
        Illegal::KingHasMoved => "король уже ходил и рокировать не может".into(),
        Illegal::RookHasMoved(rook) => {
            format!("ладья уже ходила с {rook}, и рокировать в эту сторону нельзя")
        }
        Illegal::RookWasTaken(rook) => format!("ладья на {rook} взята, и рокировать в эту сторону нельзя"),
        Illegal::CastlingInCheck(checker) => {
            format!("королю шах от {}, а под шахом рокировать нельзя", named(checker, OF))
        }
        Illegal::CastlingBlocked(man) => format!("рокировке мешает {}", named(man, WHO)),
        Illegal::CastlingAcross(square, enemy) => {
            format!("король прошёл бы через поле {square}, которое бьёт {}", named(enemy, WHO))
        }

        Illegal::PromotionMissing(_, to) => format!("на {to} пешку нужно превратить: назовите фигуру"),
        Illegal::PromotionPiece => "пешка превращается в ферзя, ладью, слона или коня".into(),
        Illegal::NoPromotion => "превращается только пешка, дошедшая до последней горизонтали".into(),
    }
}

fn movement(role: Role) -> &'static str {
    match role {
        Role::Pawn => "пешка ходит на одно поле вперёд, первым ходом — и на два, а бьёт наискось",
        Role::Knight => "конь ходит буквой «Г»",
        Role::Bishop => "слон ходит по диагоналям",
        Role::Rook => "ладья ходит по вертикалям и горизонталям",
        Role::Queen => "ферзь ходит по вертикалям, горизонталям и диагоналям",
        Role::King => "король ходит на одно поле",
    }
}

fn refusal(reason: Refusal) -> String {
    match reason {
        Refusal::GameOver => "партия окончена".into(),
        Refusal::IllegalMove => "такой ход невозможен".into(),
        Refusal::TouchMove(bond) => duty(bond),
        Refusal::EmptySquare(square) => illegal(Illegal::EmptySquare(square)),
        Refusal::MoveStands => "в строгой партии ход назад не берётся".into(),
        Refusal::NothingToUndo => "брать назад нечего".into(),
        Refusal::NoOffer => "ничью никто не предлагал".into(),
        Refusal::NoClaim { occurrences, moves } => format!(
            "требовать ничью нельзя: позиция возникает в {occurrences}-й раз, а нужен 3-й; \
             ходов без взятий и движения пешек — {moves} из 50"
        ),
        Refusal::TooEarlyToAgree => "согласиться на ничью можно, только когда обе стороны сделали ход".into(),
        Refusal::ClaimAfterTouch => "тронув фигуру, требовать ничью на этом ходу уже нельзя".into(),
    }
}

pub(super) fn duty(bond: Duty) -> String {
    match bond {
        Duty::Move(square) => format!("нужно ходить тронутой фигурой на {square}"),
        Duty::Capture(square) => format!("тронутую фигуру на {square} нужно взять"),
        Duty::Castle(rook) => format!("нужно рокировать с тронутой ладьёй на {rook}"),
        Duty::Promote(_, to) => format!("пешка уже стоит на {to}, осталось выбрать фигуру"),
    }
}

pub(super) fn ground(claim: Claim) -> &'static str {
    match claim {
        Claim::Threefold => "троекратное повторение позиции",
        Claim::FiftyMoves => "правило 50 ходов",
    }
}

pub(super) fn outcome(ending: Outcome) -> String {
    let draw = |reason: &str| format!("Ничья: {reason}");
    match ending {
        Outcome::Checkmate { winner } => format!("Мат. {} выиграли", side(winner)),
        Outcome::Resignation { winner } => format!("{} сдались", side(!winner)),
        Outcome::Time { winner } => format!("{} выиграли по времени", side(winner)),
        Outcome::TimeWithoutMaterial => draw("флаг упал, но соперник не может поставить мат"),
        Outcome::ResignationWithoutMaterial => draw("игрок сдался, но соперник не может поставить мат"),
        Outcome::Agreement => "Ничья по соглашению".into(),
        Outcome::Stalemate => draw("пат"),
        Outcome::InsufficientMaterial => draw("мат невозможен"),
        Outcome::DeadPosition => draw("мёртвая позиция, никакие ходы не ведут к мату"),
        Outcome::Claimed(claim) => draw(ground(claim)),
        Outcome::Fivefold => draw("пятикратное повторение позиции"),
        Outcome::SeventyFiveMoves => draw("правило 75 ходов"),
    }
}
