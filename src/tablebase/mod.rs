//! Syzygy endgame tablebases, read by `shakmaty-syzygy`; and two small tables that need no file.

pub(crate) mod basic_mates;
mod files;
mod ranking;

use std::sync::{Arc, Mutex};

use shakmaty::Chess;
use shakmaty_syzygy::{SyzygyError, Tablebase, Wdl};

use crate::board::Position;
pub use files::TablebaseSummary;
pub(crate) use ranking::Ranked;

/// The result of best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Loss,
    /// A loss, but for the fifty-move rule.
    BlessedLoss,
    Draw,
    /// A win, but for the fifty-move rule.
    CursedWin,
    Win,
}

/// The open tables, and how they are to be used. A clone shares the tables.
#[derive(Clone)]
pub(crate) struct Tablebases {
    tables: Option<Arc<Tables>>,
    /// Positions with more men are not looked up.
    pub(crate) piece_limit: u32,
    /// Positions with the most men are looked up only with this much depth left, as their files are largest.
    pub(crate) least_depth: i32,
    pub(crate) fifty_move_rule: bool,
}

struct Tables {
    files: Tablebase<Chess>,
    /// The latest damage that a probe ran into.
    fault: Mutex<Option<String>>,
}

impl Tablebases {
    pub(crate) const NONE: Self =
        Self { tables: None, piece_limit: 7, least_depth: 1, fifty_move_rule: true };

    /// The most men that a position may have to be looked up.
    pub(crate) fn most_pieces(&self) -> u32 {
        self.tables.as_ref().map_or(0, |tables| self.piece_limit.min(tables.files.max_pieces() as u32))
    }

    /// The verdict on a position whose fifty-move count is zero.
    pub(crate) fn probe(&self, position: &Position) -> Option<Verdict> {
        self.ask(position, Tablebase::probe_wdl_after_zeroing).map(|wdl| self.verdict(wdl))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn take_fault(&self) -> Option<String> {
        self.tables.as_ref()?.fault.lock().ok()?.take()
    }

    fn verdict(&self, wdl: Wdl) -> Verdict {
        match wdl {
            Wdl::BlessedLoss if self.fifty_move_rule => Verdict::BlessedLoss,
            Wdl::CursedWin if self.fifty_move_rule => Verdict::CursedWin,
            Wdl::Loss | Wdl::BlessedLoss => Verdict::Loss,
            Wdl::Draw => Verdict::Draw,
            Wdl::Win | Wdl::CursedWin => Verdict::Win,
        }
    }

    fn ask<T>(
        &self,
        position: &Position,
        question: impl Fn(&Tablebase<Chess>, &Chess) -> Result<T, SyzygyError>,
    ) -> Option<T> {
        let tables = self.tables.as_ref().filter(|_| position.castling_rights().is_empty())?;
        let answer = question(&tables.files, &position.to_shakmaty(position.en_passant())?);
        if let Err(error @ SyzygyError::ProbeFailed { .. }) = &answer
            && let Ok(mut fault) = tables.fault.lock()
        {
            *fault = Some(format!("a damaged tablebase was passed over: {error}"));
        }
        answer.ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Color, Piece, Setup};
    use crate::eval::is_known_draw;

    /// The valid positions of the kings and these men: all with three men, and every thirteenth with four.
    fn positions(men: &[Piece]) -> impl Iterator<Item = Position> {
        let men = [&[Piece::WhiteKing, Piece::BlackKing], men].concat();
        (0..2_usize << (6 * men.len())).step_by(if men.len() > 3 { 13 } else { 1 }).filter_map(
            move |number| {
                let mut setup = Setup { turn: Color::ALL[number % 2], ..Setup::empty() };
                for (index, &man) in men.iter().enumerate() {
                    let square = (number >> (1 + 6 * index)) % 64;
                    setup.squares[square].replace(man).is_none().then_some(())?;
                }
                setup.validate().ok()
            },
        )
    }

    #[test]
    #[ignore = "needs FERZ_SYZYGY"]
    fn the_verdicts_that_need_no_file_are_those_of_the_tables() {
        let mut tables = Tablebases::NONE;
        tables.open(&[std::env::var_os("FERZ_SYZYGY").expect("FERZ_SYZYGY names the folder of tables")]);
        let (pawn, bishop) = (Piece::WhitePawn, Piece::WhiteBishop);
        for men in [&[pawn][..], &[Piece::BlackPawn], &[pawn, pawn], &[pawn, bishop]] {
            let verdicts: Vec<_> =
                positions(men).filter(is_known_draw).map(|draw| tables.probe(&draw)).collect();
            assert!(verdicts.len() > 1000 && verdicts.iter().all(|&verdict| verdict == Some(Verdict::Draw)));
        }
        for position in positions(&[Piece::WhiteRook]).chain(positions(&[Piece::BlackQueen])) {
            let verdict = basic_mates::plies_to_mate(&position)
                .map_or(Verdict::Draw, |plies| if plies % 2 == 1 { Verdict::Win } else { Verdict::Loss });
            assert_eq!(tables.probe(&position), Some(verdict), "{position:?}");
        }
    }
}
