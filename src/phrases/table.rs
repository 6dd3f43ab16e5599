//! The words around the lines of `analyse`. A job that resumes reads them back, so they are fixed pieces.

use super::russian::ground;
use crate::notation::Language;
use crate::rules::Claim;

pub(crate) struct TableWords {
    pub(crate) limits: &'static str,
    /// Its columns are those of a row.
    pub(crate) heading: &'static str,
    pub(crate) best_move: &'static str,
    pub(crate) nodes: fn(&str) -> String,
    pub(crate) claim: &'static str,
    pub(crate) ground: fn(Claim) -> String,
    /// How the sentences start that end a game on the board.
    pub(crate) endings: &'static [&'static str],
    pub(crate) solved: &'static str,
    pub(crate) not_solved: &'static str,
    /// From the problems solved, and all of them.
    pub(crate) tally: fn(u64, u64) -> String,
    /// From the seconds, the nodes and the nodes a second.
    pub(crate) progress: fn(f64, &str, &str) -> String,
    /// Between groups of three digits.
    pub(crate) separator: &'static str,
}

const ENGLISH: TableWords = TableWords {
    limits: "Limits: ",
    heading: "Depth   Score   Win  Draw  Loss  Line",
    best_move: "Best move: ",
    nodes: |nodes| format!("{nodes} nodes"),
    claim: "A draw can be claimed by ",
    ground: |claim| claim.to_string(),
    endings: &["White wins by ", "Black wins by ", "Draw by "],
    solved: "; solved",
    not_solved: "; not solved",
    tally: |solved, all| format!("solved {solved} of {all}"),
    progress: |seconds, nodes, speed| {
        format!("{seconds:.1} s, {nodes} nodes, {speed} a second; Ctrl-C stops")
    },
    separator: ",",
};

const RUSSIAN: TableWords = TableWords {
    limits: "Ограничения: ",
    heading: "Глуб.  Оценка Выигр Ничья Пораж  Вариант",
    best_move: "Лучший ход: ",
    nodes: |nodes| format!("узлов: {nodes}"),
    claim: "Можно потребовать ничью: ",
    ground: |claim| ground(claim).into(),
    endings: &["Мат. ", "Ничья: "],
    solved: "; решено",
    not_solved: "; не решено",
    tally: |solved, all| format!("решено {solved} из {all}"),
    progress: |seconds, nodes, speed| {
        format!("{seconds:.1} с, узлов: {nodes}, {speed} в секунду; Ctrl-C — стоп")
    },
    separator: " ",
};

impl TableWords {
    pub(crate) fn of(language: Language) -> &'static Self {
        if language == Language::Russian { &RUSSIAN } else { &ENGLISH }
    }
}
