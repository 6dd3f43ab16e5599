//! Scanning garbles figurines, and leaves the squares right.

use crate::board::{Move, Position, Role};
use crate::notation::letters::Letter;
use crate::notation::marks;
use crate::notation::move_text::Step;
use crate::notation::{BadMove, Language, MoveText};

/// How many of the game's later moves are tried, to tell which piece a short move means.
pub(super) const FORESIGHT_PLIES: usize = 24;
/// The positions that one such trial may visit.
const MOST_POSITIONS: u32 = 500;

/// A move and its text.
pub(super) type Written<'a> = (&'a MoveText, &'a str);

/// The move, and whether its squares had to decide against its figurine. The game goes on with `later`.
pub(super) fn resolve<'a>(
    written: Written,
    later: impl Iterator<Item = Written<'a>>,
    position: &Position,
    language: Language,
) -> Result<(Option<Move>, bool), BadMove> {
    let (as_written, readings) =
        (written.0.resolve(position, language), readings(written.0, position, language));
    let chosen = match readings[..] {
        [] => None,
        [only] => Some(only),
        _ => {
            let later: Vec<Written> = later.take(FORESIGHT_PLIES).collect();
            let fits =
                |&mv: &Move| goes_on(mv, written.1, &later, position, language, &mut { MOST_POSITIONS });
            let mut fitting = readings.iter().copied().filter(fits);
            fitting.next().filter(|&first| as_written == Ok(Some(first)) || fitting.next().is_none())
        }
    };
    chosen.map_or(as_written.map(|mv| (mv, false)), |mv| Ok((Some(mv), as_written != Ok(Some(mv)))))
}

/// Whether the move is a short one that would be legal with more than one figurine.
pub(super) fn is_unproven(written: &MoveText, position: &Position, language: Language) -> bool {
    readings(written, position, language).len() > 1
}

/// The legal moves that the text could mean with any figurine, first the one that it does mean.
fn readings(written: &MoveText, position: &Position, language: Language) -> Vec<Move> {
    let mut moves = Vec::from_iter(written.real_move(position, language));
    if let MoveText::Step(step @ Step { piece: Some(Letter::Neutral(_)), .. }) = *written {
        // A pawn's short move is printed with no figurine.
        let roles = Role::ALL.into_iter().filter(|&role| role != Role::Pawn || step.from.is_square());
        for role in roles {
            let found = Step { piece: Some(Letter::Neutral(role)), ..step }.find(position, language);
            moves.extend(found.ok().filter(|mv| !moves.contains(mv)));
        }
    }
    moves
}

/// Whether `mv` mates if its `text` says so, and lets all the `later` moves be played.
fn goes_on(
    mv: Move,
    text: &str,
    later: &[Written],
    position: &Position,
    language: Language,
    positions_left: &mut u32,
) -> bool {
    let after = position.after(mv);
    *positions_left = positions_left.saturating_sub(1);
    let Some((&(next, next_text), later)) = later.split_first() else {
        return !marks::ends_in_mate(text) || after.is_checkmate();
    };
    *positions_left > 0
        && (readings(next, &after, language).into_iter())
            .any(|mv| goes_on(mv, next_text, later, &after, language, positions_left))
}
