//! The course's exercises in Russian.

use super::{Choice, Form, Goal, Prompt, Question, Reason, Target, Task, Way};
use super::{comment, file_name, home_rank, moves_of, refused, rewritten, written};
use crate::board::{CastlingSide, Piece, Position, Role};
use crate::notation::Language::Russian;
use crate::phrases::russian::{BY, OF, WHO, WHOM, agreeing, all_named, illegal, move_count, named};
use crate::phrases::russian::{of_side, outcome, side};
use crate::phrases::{Champion, Message, capitalise, sentence};

pub(super) const PRAISE: &str = "Верно!";

pub(super) fn choice(choice: Choice) -> String {
    match choice {
        Choice::Yes => "Да".into(),
        Choice::No => "Нет".into(),
        Choice::Light => "Светлое".into(),
        Choice::Dark => "Тёмное".into(),
        Choice::Side(color) => side(color).into(),
        Choice::Check => "Только шах".into(),
        Choice::Mate => "Мат".into(),
        Choice::Stalemate => "Пат".into(),
        Choice::NoneOfThese => "Ничего из этого".into(),
        Choice::Wins(color) => format!("{} выиграли", side(color)),
        Choice::Draw => "Ничья".into(),
        Choice::PlayOn => "Игра продолжается".into(),
        Choice::Piece(role) => capitalise(WHO[role.index()]),
    }
}

pub(super) fn prompt(prompt: Prompt) -> String {
    match prompt {
        Prompt::Played(game) => format!("Сыграно: {}.", moves_of(game, Russian)),
        Prompt::Place(piece) => format!("Укажите начальное поле {}.", colored(piece, ["ого", "ой"], OF)),
        Prompt::NewPiece => "Кем станет пешка?".into(),
        Prompt::Task(Task::Find(wanted), position) => target(wanted, position),
        Prompt::Task(Task::SetUp(_), _) => "Фигуры расставлены.".into(),
        Prompt::Task(Task::TakeAll { role, moves }, _) => format!(
            "Сделайте {} {} так, чтобы чёрных пешек не осталось. Чёрные стоят на месте.",
            move_count(moves),
            BY[role.index()]
        ),
        Prompt::Task(Task::Quiz(asked), position) => question(asked, position),
        Prompt::Task(Task::Play(aim), position) => {
            format!("Вы играете за {}. {}", of_side(position.turn()), goal(aim, position))
        }
        Prompt::Task(Task::AnswerCheck, _) => "Вашему королю шах. Покажите по очереди все три защиты.".into(),
        Prompt::Task(Task::Write(Form::Long, _), _) => {
            "Запишите ход, показанный стрелкой, полной записью.".into()
        }
        Prompt::Task(Task::Write(Form::Short, _), _) => {
            "Запишите ход, показанный стрелкой, краткой записью.".into()
        }
    }
}

fn target(target: Target, position: &Position) -> String {
    match target {
        Target::Square(square) => format!("Найдите поле {square}."),
        Target::File(file) => format!("Отметьте все восемь полей вертикали {}.", file_name(file)),
        Target::Rank(rank) => format!("Отметьте все восемь полей {}-й горизонтали.", rank + 1),
        Target::Diagonal(from, to) => format!("Отметьте все поля диагонали от {from} до {to}."),
        Target::Men(piece) if position.pieces(piece.color(), piece.role()).several() => {
            format!(
                "Найдите {} {}.",
                agreeing(piece.role(), "каждого", "каждую"),
                colored(piece, ["ого", "ую"], WHOM)
            )
        }
        Target::Men(piece) => format!("Найдите {}.", colored(piece, ["ого", "ую"], WHOM)),
        Target::Reach(from) => {
            format!(
                "Отметьте все поля, куда может пойти или где может взять {}.",
                named(position.man(from), WHO)
            )
        }
        Target::Hanging => {
            format!("Найдите фигуру, которую {} могут выиграть.", side(position.turn()).to_lowercase())
        }
        Target::Pinned => "Найдите связанную фигуру.".into(),
    }
}

fn question(question: Question, position: &Position) -> String {
    let turn = position.turn();
    let (who, whose) = (side(turn).to_lowercase(), of_side(turn));
    match question {
        Question::Color(square) => format!("Какого цвета {square}, угловое поле по правую руку белых?"),
        Question::WhoStarts => "Кто делает первый ход?".into(),
        Question::MayPlay(from, to) => format!("Может ли {} пойти на {to}?", named(position.man(from), WHO)),
        Question::MayCastle(wing) => format!("Могут ли {who} сейчас сделать {} рокировку?", wing_name(wing)),
        Question::Ending => format!("Ход {whose}. Что на доске?"),
        Question::Result => format!("Ход {whose}. Что с партией?"),
        Question::Resigns(loser) => format!("{} сдаются. Каков итог?", side(loser)),
        Question::FlagFalls(loser) => format!("У {} кончилось время. Каков итог?", of_side(loser)),
        Question::IsDead => "Ничья ли здесь из-за того, что мат невозможен?".into(),
        Question::MayAgree => "Могут ли игроки сейчас согласиться на ничью?".into(),
        Question::MayAcceptLate => format!(
            "Перед последним ходом {who} предложили ничью. Могут ли {} принять её теперь?",
            side(!turn).to_lowercase()
        ),
        Question::MayClaim if position.halfmove_clock() > 20 => format!(
            "Каждая сторона сделала {} без взятий и движения пешек. Могут ли {who} потребовать ничью?",
            move_count(position.halfmove_clock() / 2)
        ),
        Question::MayClaim => format!("Могут ли {who} потребовать ничью?"),
        Question::MayTakeBack => {
            format!("{} отпустили фигуру и передумали. Можно ли взять ход назад?", side(!turn))
        }
        Question::IsBound { square, has_adjusted } => {
            let warning = if has_adjusted { "сказали «поправляю» и " } else { "" };
            let man = position.man(square);
            let it = agreeing(man.role, "им", "ею");
            format!("{} {warning}тронули {}. Обязаны ли они {it} ходить?", side(turn), named(man, WHOM))
        }
    }
}

fn goal(goal: Goal, position: &Position) -> String {
    match goal {
        Goal::AnyMove => "Сделайте любой ход. Попробуйте пешкой: она шагает прямо вперёд.".into(),
        Goal::Capture => "Возьмите что-нибудь у соперника. Пешка бьёт на шаг вперёд наискось.".into(),
        Goal::Castle(wing) => format!("Сделайте {} рокировку: сдвиньте короля на два поля.", wing_name(wing)),
        Goal::EnPassant => "Возьмите пешку на проходе.".into(),
        Goal::Promote(role) => format!("Превратите пешку в {}.", WHOM[role.index()]),
        Goal::Check => "Объявите шах.".into(),
        Goal::Mate => "Поставьте мат в один ход.".into(),
        Goal::Stalemate => "Найдите ход, после которого на доске пат.".into(),
        Goal::DeadPosition => "Спасите партию: сделайте так, чтобы мат ставить было нечем.".into(),
        Goal::Repetition => "Сделайте ход, после которого позиция возникнет в третий раз.".into(),
        Goal::RestartCount => {
            "Ещё по одному тихому ходу, и можно требовать ничью. Начните счёт заново.".into()
        }
        Goal::AfterAdvance(_, to) => {
            format!("Вы поставили пешку на {to} и отпустили её. Сделайте ход, который теперь разрешён.")
        }
        Goal::AfterTouch(square) => {
            format!(
                "Вы тронули {}. Сделайте ход, который теперь разрешён.",
                named(position.man(square), WHOM)
            )
        }
        Goal::Written(text) => format!("Сыграйте {}.", rewritten(position, text, Russian)),
        Goal::HangingPiece => "Возьмите фигуру, которая висит.".into(),
        Goal::Fork => "Нападите с безопасного поля сразу на две фигуры.".into(),
        Goal::Pin => "Свяжите чужую фигуру.".into(),
        Goal::AsPlayed(champion) => format!("Найдите ход, который сделал {}.", surname(champion)),
    }
}

pub(super) fn reason(why: &Reason) -> String {
    match *why {
        Reason::NotAsked => "В упражнении просят о другом.".into(),
        Reason::Illegal(reason) => sentence(illegal(reason)),
        Reason::Refused(refusal) => refused(refusal, Russian),
        Reason::Outcome(ending) => sentence(outcome(ending)),
        Reason::Example(ref example, ref position) => example.text(position, Russian),
        Reason::AfterMove(ref then) => format!("Посмотрите, к чему ведёт этот ход. {}", reason(then)),

        Reason::ThatSquare(square) => {
            format!("Это {square}: вертикаль {}, горизонталь {}.", square.file_char(), square.rank_char())
        }
        Reason::ThatMan(piece, square) => format!("На {square} стоит {}.", colored(piece, ["ый", "ая"], WHO)),
        Reason::AlreadyFound(square) => format!("Поле {square} вы уже нашли."),
        Reason::Colors => "По правую руку каждого игрока должен быть светлый угол.".into(),
        Reason::Home(piece) => {
            let place = match piece.role() {
                Role::Pawn => "перед фигурой",
                Role::Knight => "рядом с ладьёй",
                Role::Bishop => "рядом с конём",
                Role::Rook => "в углу",
                Role::Queen => "на том из двух средних полей, которое одного с ним цвета",
                Role::King => "в середине, рядом со своим ферзём",
            };
            let rank = home_rank(piece);
            format!("Место {} — на {rank}-й горизонтали, {place}.", colored(piece, ["ого", "ой"], OF))
        }
        Reason::WhiteStarts => "Первый ход всегда за белыми.".into(),

        Reason::Legal(man, to) => sentence(format_args!("{} может пойти на {to}", named(man, WHO))),
        Reason::OtherPiece(role) => format!("В этом упражнении ходит только {}.", WHO[role.index()]),
        Reason::LeaveTheKing => "Так вы нападёте на чёрного короля. Пока оставьте его в покое.".into(),
        Reason::TooSlow => "Так пойти можно, но оставшихся ходов не хватит.".into(),
        Reason::TakesNothing => "Этот ход ничего не берёт.".into(),
        Reason::NotCastling(wing) => format!(
            "Чтобы сделать {} рокировку, поставьте короля на вертикаль {}. Ладья перейдёт сама.",
            wing_name(wing),
            wing.king_target(0).file_char()
        ),
        Reason::NotEnPassant => "Пойдите своей пешкой наискось, на поле, которое миновала чужая.".into(),
        Reason::NotPromotion(role) => format!("Этим ходом {} не получить.", WHOM[role.index()]),

        Reason::NoCheck => "После этого хода на короля никто не нападает.".into(),
        Reason::Way(way) => sentence(way_name(way)),
        Reason::SameWay(way) => format!("Эту защиту вы уже показали: {}. Найдите другую.", way_name(way)),
        Reason::Mate(color) => format!("Королю {} шах, и защиты нет: это мат.", of_side(color)),
        Reason::Stalemate(color) => format!("Шаха нет, но и ходов у {} нет: это пат, ничья.", of_side(color)),
        Reason::Escape(ref position, mv) => {
            format!(
                "Королю {} шах, но есть защита: {}.",
                of_side(position.turn()),
                written(position, mv, Russian)
            )
        }
        Reason::MayMove(ref position, mv) => {
            format!("Шаха нет, и у {} есть ход {}.", of_side(position.turn()), written(position, mv, Russian))
        }
        Reason::Dead => "Никакие ходы уже не приведут к мату, поэтому на доске ничья.".into(),
        Reason::MoveDeclines => "Кто сделал ход, тот отклонил предложение.".into(),
        Reason::CountGoesOn => "Это не взятие и не ход пешки, так что счёт идёт дальше.".into(),
        Reason::Free => "После такого предупреждения касание ни к чему не обязывает.".into(),
        Reason::Unbound => Message::Unbound.text(Russian),

        Reason::ThatMove(ref position, mv) => format!("Это ход {}.", written(position, mv, Russian)),
        Reason::NoMove => "Это не ход. Напишите букву фигуры, если это не пешка, и поле.".into(),
        Reason::BadMove(ref typed, reason) => Message::BadMove(typed.clone(), reason).text(Russian),
        Reason::NamesAnother(man, to) => format!("Это другой ход: {} идёт на {to}.", named(man, WHO)),
        Reason::WrittenAs(ref right) => format!("Ход тот самый, но здесь его пишут так: {right}."),

        Reason::Hangs(man) => sentence(format_args!("{} висит: взятие выигрывает материал", named(man, WHO))),
        Reason::NotAttacked(man) => sentence(format_args!("{} взять нечем", named(man, WHOM))),
        Reason::Guarded(man, guard) => {
            sentence(format_args!("{} под защитой: в ответ побьёт {}", named(man, WHO), named(guard, WHO)))
        }
        Reason::CanBeTaken(taker) => format!("Там вашу фигуру возьмёт {}.", named(taker, WHO)),
        Reason::NoFork(None) => "Оттуда ни на одну фигуру не напасть.".into(),
        Reason::NoFork(Some(man)) => format!("Так вы нападаете лишь на одну фигуру: {}.", named(man, WHOM)),
        Reason::Forks(man, ref targets) => {
            sentence(format_args!("{} нападает на {}", named(man, WHO), all_named(targets, WHOM)))
        }
        Reason::NotPinned(man) => {
            sentence(format_args!("{} не прикрывает короля от нападения", named(man, WHO)))
        }
        Reason::PinsNothing => {
            "Связки нет. Ищите фигуру, которая стоит на одной линии со своим королём.".into()
        }
        Reason::NotPlayed(champion) => {
            format!("Так пойти можно, но {} выбрал другой ход.", surname(champion))
        }
        Reason::Comment(champion, ply) => comment(champion, ply, Russian),
    }
}

/// `белого коня`, from the adjective's masculine and feminine endings and the nouns of one case.
fn colored(piece: Piece, [masculine, feminine]: [&'static str; 2], nouns: [&str; 6]) -> String {
    let (stem, role) = (["бел", "чёрн"][piece.color().index()], piece.role());
    format!("{stem}{} {}", agreeing(role, masculine, feminine), nouns[role.index()])
}

fn wing_name(wing: CastlingSide) -> &'static str {
    ["короткую", "длинную"][wing as usize]
}

fn way_name(way: Way) -> &'static str {
    ["король уходит", "напавшая фигура взята", "своя фигура закрывает короля"][way as usize]
}

fn surname(champion: Champion) -> &'static str {
    ["Карпов", "Каспаров"][champion as usize]
}
