//! Moves that were taken back in a resumed game. What the user wrote about them stays in it.

use crate::board::{Move, Position};
use crate::notation::Notation;
use crate::notation::pgn::{Line, Note, Ply, Record};

/// The plies that followed the end of the main line, until another move is made there.
#[derive(Default)]
pub(super) struct TakenBack {
    plies: Vec<Ply>,
    /// How many plies of the main line, with these after it, came from a file that Ferz did not write.
    users_plies: usize,
}

impl TakenBack {
    pub(super) fn new(users_plies: usize) -> Self {
        Self { plies: Vec::new(), users_plies }
    }

    /// Takes all but the first `length` plies of `line`. Bare moves that were made here are just forgotten.
    pub(super) fn cut(&mut self, line: &mut Line, length: usize) {
        self.plies.splice(..0, line.plies.drain(length.min(line.plies.len())..));
        let noted = self.plies.iter().rposition(|ply| !ply.notes.is_empty()).map_or(0, |last| last + 1);
        self.plies.truncate(noted.max(self.users_plies.saturating_sub(line.plies.len())));
    }

    /// Adds `mv` to `line`: with its old notes if it is made again, or else with the old line as a variation.
    pub(super) fn push(&mut self, line: &mut Line, mv: Move) {
        if self.plies.first().is_some_and(|next| next.mv == Some(mv)) {
            return line.plies.push(self.plies.remove(0));
        }
        self.users_plies = self.users_plies.min(line.plies.len());
        let old = Some(std::mem::take(&mut self.plies)).filter(|plies| !plies.is_empty());
        let notes = old.map(|plies| Note::Variation(plies.into_iter().collect()));
        line.plies.push(Ply { mv: Some(mv), notes: notes.into_iter().collect() });
    }

    /// Writes them after `line`, which begins at `start`. A variation replaces a move, so it repeats the last one.
    pub(super) fn write_into(&self, line: &mut Line, start: &Position) {
        let plies = self.plies.iter().cloned();
        match line.plies.last_mut() {
            _ if self.plies.is_empty() => {}
            Some(last) => {
                let again = Ply { mv: last.mv, notes: Vec::new() };
                last.notes.push(Note::Variation([again].into_iter().chain(plies).collect()));
            }
            None => {
                let mut record = Record::new(*start);
                record.main_line = plies.collect();
                let text = record.movetext(Notation::San).expect("these moves were played from there");
                // A comment holds no braces.
                let words = text.trim_end().trim_end_matches('*').replace('{', "[ ").replace('}', " ]");
                line.comments.push(words.trim_end().to_owned());
            }
        }
    }
}
