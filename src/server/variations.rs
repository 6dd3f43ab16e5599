//! Adding, promoting and deleting the variations of a record. A move is named by the moves that lead to it.

use std::mem;

use crate::board::Move;
use crate::notation::pgn::{Line, Note, Ply};

/// The way into a variation: at each turn, the index of a ply and that of the variation among its notes.
type Turns = Vec<(usize, usize)>;

/// A ply, or the end of a line.
#[derive(Clone, Default)]
struct Place {
    turns: Turns,
    ply: usize,
}

/// Adds as much of `moves` as `main_line` lacks. Unless it `may_grow`, the main line keeps its length, and moves
/// after its end go into a variation that repeats its last.
pub(super) fn add(main_line: &mut Line, moves: &[Option<Move>], may_grow: bool) {
    let (mut known, Place { turns, ply: mut next }) = follow(main_line, moves);
    if known == moves.len() {
        return;
    }
    let line = line_at(main_line, &turns);
    if turns.is_empty() && !may_grow && next == line.plies.len() && next > 0 {
        (known, next) = (known - 1, next - 1);
    }
    let new = moves[known..].iter().map(|&mv| Ply { mv, notes: Vec::new() });
    match line.plies.get_mut(next) {
        Some(ply) => ply.notes.push(Note::Variation(new.collect())),
        None => line.plies.extend(new),
    }
}

/// How deep the variations of `line` nest.
pub(super) fn depth(line: &Line) -> usize {
    let of_note = |note: &Note| if let Note::Variation(variation) = note { 1 + depth(variation) } else { 0 };
    line.plies.iter().flat_map(|ply| &ply.notes).map(of_note).max().unwrap_or(0)
}

/// Deletes the last of `moves` and all that follows it. Its first alternative takes its place.
pub(super) fn delete(main_line: &mut Line, moves: &[Option<Move>]) {
    let Some(Place { turns, ply }) = find(main_line, moves) else { return };
    let line = line_at(main_line, &turns);
    let mut alternatives = take_variations(&mut line.plies[ply]).into_iter();
    line.plies.truncate(ply);
    if let Some(heir) = alternatives.next() {
        append(line, heir, alternatives);
    }
    if let (true, Some((&(ply, note), outer))) = (line.plies.is_empty(), turns.split_last()) {
        line_at(main_line, outer).plies[ply].notes.remove(note);
    }
}

/// Makes `moves` the start of the main line. Each line that they displace becomes a variation.
pub(super) fn promote(main_line: &mut Line, moves: &[Option<Move>]) {
    let Some(Place { mut turns, .. }) = find(main_line, moves) else { return };
    while let Some((ply, note)) = turns.pop() {
        let line = line_at(main_line, &turns);
        let Note::Variation(promoted) = line.plies[ply].notes.remove(note) else { continue };
        let others = take_variations(&mut line.plies[ply]);
        let displaced = line.plies.split_off(ply).into_iter().collect();
        append(line, promoted, [displaced].into_iter().chain(others));
    }
}

/// Continues `line` with `rest`, whose first move gets the `alternatives`.
fn append(line: &mut Line, mut rest: Line, alternatives: impl Iterator<Item = Line>) {
    rest.plies[0].notes.extend(alternatives.map(Note::Variation));
    rest.comments.into_iter().for_each(|comment| line.push_comment(comment));
    line.plies.append(&mut rest.plies);
}

/// Books put remarks in brackets too. Those have no moves, and stay.
fn take_variations(ply: &mut Ply) -> Vec<Line> {
    let mut variations = Vec::new();
    for note in mem::take(&mut ply.notes) {
        match note {
            Note::Variation(line) if !line.plies.is_empty() => variations.push(line),
            other => ply.notes.push(other),
        }
    }
    variations
}

/// The place of the last of `moves`.
fn find(main_line: &Line, moves: &[Option<Move>]) -> Option<Place> {
    let (known, Place { turns, ply: next }) = follow(main_line, moves);
    Some(Place { turns, ply: next.checked_sub(1).filter(|_| known == moves.len())? })
}

/// How many of `moves` are in `line` or its variations, and the place after the last of those. A move may stand
/// twice in one position, so every way is tried, and the first of the longest is taken.
fn follow(line: &Line, moves: &[Option<Move>]) -> (usize, Place) {
    let own = line.plies.iter().zip(moves).take_while(|(ply, mv)| ply.mv == **mv).count();
    let mut best = (own, Place { turns: Vec::new(), ply: own });
    for (ply, Ply { notes, .. }) in line.plies.iter().enumerate().take(own + 1) {
        for (note, written) in notes.iter().enumerate() {
            let Note::Variation(variation) = written else { continue };
            let (known, mut place) = follow(variation, &moves[ply..]);
            if ply + known > best.0 {
                place.turns.insert(0, (ply, note));
                best = (ply + known, place);
            }
        }
    }
    best
}

fn line_at<'a>(main_line: &'a mut Line, turns: &[(usize, usize)]) -> &'a mut Line {
    turns.iter().fold(main_line, |line, &(ply, note)| match &mut line.plies[ply].notes[note] {
        Note::Variation(variation) => variation,
        _ => unreachable!("a turn leads into a variation"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Notation;
    use crate::notation::pgn::{Reader, Record};

    fn read(text: &str) -> Record {
        Reader::new(format!("{text} *").as_bytes()).next().unwrap().unwrap()
    }

    fn edited(text: &str, path: &str, edit: impl Fn(&mut Line, &[Option<Move>])) -> String {
        let mut record = read(text);
        edit(&mut record.main_line, &read(path).main_line.plies.iter().map(|ply| ply.mv).collect::<Vec<_>>());
        let text = record.to_text(Notation::San).unwrap();
        text.trim().rsplit("\n\n").next().unwrap().trim_end_matches(['*', ' ']).replace('\n', " ")
    }

    #[test]
    fn new_moves_continue_a_line_or_branch_from_it() {
        for (text, path, may_grow, expected) in [
            ("1. e4", "e4 e5", true, "1. e4 e5"),
            ("1. e4", "e4 e5", false, "1. e4 (1. e4 e5)"),
            ("1. e4 (1. e4 e5)", "e4 e5 Nf3", false, "1. e4 (1. e4 e5 2. Nf3)"),
            ("1. e4 e5", "e4 c5 Nf3", true, "1. e4 e5 (1... c5 2. Nf3)"),
            ("1. e4 (1. d4 d5)", "d4 Nf6", true, "1. e4 (1. d4 d5 (1... Nf6))"),
            ("1. e4 (1. d4 (1. c4))", "c4", true, "1. e4 (1. d4 (1. c4))"),
        ] {
            assert_eq!(edited(text, path, |line, moves| add(line, moves, may_grow)), expected);
        }
    }

    #[test]
    fn deleting_a_move_keeps_its_alternatives() {
        for (text, path, expected) in [
            ("1. e4 e5 2. Nf3", "e4 e5", "1. e4"),
            ("1. e4 (1. d4 d5) (1. c4)", "d4", "1. e4 (1. c4)"),
            ("1. e4 (1. d4 d5) (1. c4) e5", "e4", "1. d4 (1. c4) 1... d5"),
            ("1. e4 (1. d4 (1. c4))", "d4", "1. e4 (1. c4)"),
            ("1. e4", "d4", "1. e4"),
        ] {
            assert_eq!(edited(text, path, delete), expected);
        }
    }

    #[test]
    fn promoting_loses_no_move_and_no_comment() {
        let text = "1. e4 {King} (1. c4) ({Or} 1. d4 d5 (1... Nf6 2. c4)) e5";
        assert_eq!(
            edited(text, "d4 Nf6", promote),
            "{Or} 1. d4 (1. e4 {King} 1... e5) (1. c4) 1... Nf6 (1... d5) 2. c4"
        );
    }
}
