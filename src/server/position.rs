//! Moves between the page and the library.

use serde::Serialize;

use super::reply::Fault;
use super::words;
use crate::board::{Move, Position};
use crate::notation::pgn::{MAX_PLIES, Ply, Record};
use crate::notation::{BadMove, CastlingStyle, Language};
use crate::phrases::{self, Message};
use crate::rules::IllegalMove;
use crate::web::Step;

/// A move that may be made, with all that the page needs to show it before the server has heard of it.
#[derive(Serialize)]
pub(super) struct Choice {
    /// With castling as the king's move onto the rook, which is never another move too.
    uci: String,
    step: Step,
}

pub(super) fn choices(
    position: &Position,
    moves: impl Iterator<Item = Move>,
    language: Language,
) -> Vec<Choice> {
    let step = |mv| Step::new(position, Some(mv), phrases::notation(language));
    moves.map(|mv| Choice { uci: mv.uci(CastlingStyle::Chess960), step: step(mv) }).collect()
}

/// The `line` of moves from `start`, which the page names as they were written for it.
pub(super) fn read_line(start: &Position, line: &[String], language: Language) -> Result<Record, Fault> {
    if line.len() >= MAX_PLIES {
        return Err(format!("the line has reached the limit of {MAX_PLIES} plies").into());
    }
    let (mut record, mut position) = (Record::new(*start), *start);
    for text in line {
        let mv = (text != "--").then(|| position.parse_move_in(text, language)).transpose()?;
        let ply = Ply { mv, notes: Vec::new() };
        position = ply.play(&position).ok_or(IllegalMove)?;
        record.main_line.plies.push(ply);
    }
    Ok(record)
}

/// Why `typed` is no move. The terminal's words for sheer nonsense send the player to `help`, which the page lacks.
pub(super) fn refusal(typed: &str, reason: BadMove, language: Language) -> String {
    match reason {
        BadMove::Malformed => words::no_move(typed, language),
        _ => Message::BadMove(typed.to_owned(), reason).text(language),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Setup;

    #[test]
    fn every_move_is_read_back_as_it_was_written_for_the_page() {
        let mut random = fastrand::Rng::with_seed(1);
        for language in [Language::English, Language::Russian].repeat(20) {
            let start = Setup::with_back_ranks([Setup::random_back_rank(&mut random); 2]).validate().unwrap();
            let (mut position, mut moves, mut line) = (start, Vec::new(), Vec::new());
            while let Some(mv) = random.choice(position.legal_moves()).filter(|_| moves.len() < 300) {
                line.push(position.write_move(mv, phrases::notation(language)).unwrap());
                moves.push(mv);
                position = position.after(mv);
            }
            assert_eq!(read_line(&start, &line, language).ok().unwrap().to_game().unwrap().moves(), moves);
        }
    }
}
