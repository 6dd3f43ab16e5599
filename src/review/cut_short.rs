//! Telling a reviewed game that a kill cut short from text that somebody wrote.

use super::Review;
use super::annotation::OPENING_TAGS;
use crate::notation::pgn::{Note, Reader, Record};

/// Whether `part` holds nothing but the start of the game in `pgn` and of a review of it, so that nothing
/// is lost with it.
pub(super) fn is_start_of_review(part: &str, pgn: &str) -> bool {
    let read =
        |text: &str| Reader::new(text.as_bytes()).collect::<Result<Vec<Record>, _>>().ok()?.try_into().ok();
    let Some([[mut written], [game]]) =
        read(readable_start(part)).zip(read(pgn)).map(<[[Record; 1]; 2]>::from)
    else {
        return false;
    };
    Review::erase_from(&mut written);
    let (plies, own_plies) = (&written.main_line.plies, &game.main_line.plies);
    let has_own_notes = plies.iter().zip(own_plies).enumerate().all(|(index, (ply, own))| {
        // The comment that shows the last NAG to be ours may be what was cut off.
        let is_last_nag = |note: &Note| index + 1 == plies.len() && matches!(note, Note::Nag(_));
        ply.mv == own.mv && ply.notes.iter().all(|note| own.notes.contains(note) || is_last_nag(note))
    });
    has_own_notes
        && plies.len() <= own_plies.len()
        && written.tags().all(|tag| OPENING_TAGS.contains(&tag.0) || game.tags().any(|own| own == tag))
        && written.main_line.comments.iter().all(|comment| game.main_line.comments.contains(comment))
}

/// `part` without the tag, word, comment or variation that it breaks off in.
fn readable_start(part: &str) -> &str {
    let Some(moves_at) = part.find("\n\n") else {
        let last_line = part.rfind('\n').map_or(0, |at| at + 1);
        return if part[last_line..].starts_with('[') { &part[..last_line] } else { part };
    };
    let (mut end, mut depth, mut in_comment) = (moves_at, 0_usize, false);
    for (at, sign) in part.char_indices().skip_while(|&(at, _)| at < moves_at) {
        match sign {
            '{' | '}' => in_comment = sign == '{',
            '(' if !in_comment => depth += 1,
            ')' if !in_comment => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && !in_comment && matches!(sign, ' ' | '\n' | '}' | ')') {
            end = at + 1;
        }
    }
    &part[..end]
}
