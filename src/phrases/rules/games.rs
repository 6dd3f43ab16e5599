//! Two short games of world champions, with a note on each move that decides them.

use crate::board::{Move, Position};
use crate::notation::Language;
use crate::notation::move_list::numbered;
use crate::phrases::notation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Champion {
    Karpov,
    Kasparov,
}

pub(crate) struct NotedPly {
    pub(crate) mv: Move,
    pub(crate) after: Position,
    /// With its number and its mark.
    pub(crate) text: String,
    pub(crate) comment: Option<&'static str>,
}

/// The move as it stands in the game, and the note in English and in Russian.
type Note = (&'static str, [&'static str; 2]);

const KARPOV: &str =
    "d4 d5 c4 dxc4 e4 Nc6 d5 Ne5 Bf4 Ng6 Be3 e5 Bxc4 Nf6 Nc3 Ng4? Bb5+! c6 dxc6 Qxd1+ Rxd1 b6 c7+";
const KARPOV_NOTES: &[Note] = &[
    (
        "Ng4?",
        [
            "Only the bishop on c8 guards the knight here, and it is about to be needed elsewhere.",
            "Здесь коня защищает только слон c8, а у него сейчас появится другая забота.",
        ],
    ),
    (
        "Bb5+!",
        [
            "If the bishop blocks on d7, it is pinned, and the queen takes the knight on g4.",
            "Если слон закроется на d7, он будет связан, и ферзь заберёт коня g4.",
        ],
    ),
    (
        "Rxd1",
        [
            "The pawn on c6 is ready to take on b7, uncovering a check from the bishop.",
            "Пешка c6 готова побить на b7 и открыть шах от слона.",
        ],
    ),
    (
        "c7+",
        [
            "The pawn steps aside, and the bishop gives check. Black will lose material, and resigns.",
            "Пешка уходит с диагонали, и слон даёт шах. Чёрные теряют материал и сдаются.",
        ],
    ),
];

const KASPAROV: &str = "d4 Nf6 c4 e6 Nf3 c5 g3 cxd4 Nxd4 d5 Bg2 e5 Nf3 e4 Nd4 dxc4 Nc3 Bc5 Qa4+ Bd7 Qxc4 Qb6 \
                        Be3? Nc6 Nc2 Bxe3 Nxe3 Na5!";
const KASPAROV_NOTES: &[Note] = &[
    (
        "Qb6",
        ["The queen and the bishop both aim at the knight on d4.", "Ферзь и слон вдвоём целятся в коня d4."],
    ),
    (
        "Be3?",
        [
            "The pawn should have gone to e3 to guard the knight.",
            "Коня стоило защитить пешкой, поставив её на e3.",
        ],
    ),
    ("Nc6", ["A third piece attacks the knight on d4.", "На коня d4 нападает уже третья фигура."]),
    (
        "Na5!",
        [
            "The knight attacks the queen, and every square that she can reach is guarded. White resigns.",
            "Конь напал на ферзя, а все поля для отхода под боем. Белые сдаются.",
        ],
    ),
];

impl Champion {
    /// In English, each with its mark.
    pub(crate) fn moves(self) -> impl Iterator<Item = &'static str> {
        [KARPOV, KASPAROV][self as usize].split_whitespace()
    }

    pub(crate) fn game(self, language: Language) -> impl Iterator<Item = NotedPly> {
        let notes = [KARPOV_NOTES, KASPAROV_NOTES][self as usize];
        self.moves().scan(Position::start(), move |position, word| {
            let mv = position.parse_move(word).ok()?;
            let mark = word.trim_start_matches(|sign| !"!?".contains(sign));
            let text = numbered(position, &[mv], notation(language)) + mark;
            let note = notes.iter().find(|(noted, _)| *noted == word);
            let comment = note.map(|(_, texts)| texts[usize::from(language == Language::Russian)]);
            *position = position.after(mv);
            Some(NotedPly { mv, after: *position, text, comment })
        })
    }
}
