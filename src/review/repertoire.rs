//! Where a game left a repertoire, and who left it.

use std::collections::BTreeMap;

use super::Review;
use crate::board::{Move, Position};
use crate::notation::pgn::{Note, Record};

/// The positions of some games and of all their variations, each with the moves that they give in it.
#[derive(Default)]
pub(crate) struct Repertoire(BTreeMap<u64, Vec<Move>>);

impl Repertoire {
    pub(crate) fn add(&mut self, record: &Record) {
        let mut lines = vec![(*record.start(), &record.main_line)];
        while let Some((mut position, line)) = lines.pop() {
            for ply in &line.plies {
                lines.extend(ply.notes.iter().filter_map(|note| match note {
                    Note::Variation(variation) => Some((position, variation)),
                    _ => None,
                }));
                let Some(mv) = ply.mv else { break };
                let moves = self.0.entry(position.key()).or_default();
                if !moves.contains(&mv) {
                    moves.push(mv);
                }
                position = position.after(mv);
            }
            self.0.entry(position.key()).or_default();
        }
    }

    /// Tells one repertoire from another.
    pub(crate) fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for (key, moves) in &self.0 {
            hasher.update(&key.to_le_bytes());
            moves.iter().for_each(|mv| hasher.update(&mv.bits().to_le_bytes()));
        }
        hasher.finalize()
    }

    fn moves(&self, position: &Position) -> Option<&Vec<Move>> {
        self.0.get(&position.key())
    }
}

/// How far a game followed a repertoire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    /// It has no position of the repertoire.
    Outside,
    /// It ended in one.
    Inside,
    /// This ply, from 0, is the first that leads out for good.
    Left(usize),
}

impl Review {
    /// Notes the move by which the game left `repertoire`. One that transposes back has not left it.
    pub(crate) fn compare_with(&mut self, repertoire: &Repertoire) {
        let end = self
            .moves
            .last()
            .map_or(Some(*self.record.start()), |last| last.played.map(|mv| last.position.after(mv)));
        let last_inside =
            self.moves.iter().rposition(|reviewed| repertoire.moves(&reviewed.position).is_some());
        self.course = Some(match last_inside {
            _ if end.is_some_and(|end| repertoire.moves(&end).is_some()) => Course::Inside,
            Some(ply) => {
                self.moves[ply].repertoire_moves = repertoire.moves(&self.moves[ply].position).cloned();
                Course::Left(ply)
            }
            None => Course::Outside,
        });
    }
}
