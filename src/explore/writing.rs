//! From a tree back to games, with a score after every move.

use std::iter;

use super::minimax::Minimax;
use super::notes::{self, EVAL, VERSION, VERSION_TAG};
use super::tree::{Aside, PlaceId, Sheet, Tree};
use super::value::{DRAW, Value, before_move};
use crate::notation::pgn::{Line, Note, Ply, Record};

pub(super) struct Writing<'a> {
    tree: &'a Tree,
    /// By place.
    values: Vec<Option<Value>>,
}

impl<'a> Writing<'a> {
    pub(super) fn new(tree: &'a Tree) -> Self {
        Self { tree, values: place_values(tree) }
    }

    pub(super) fn game(&self, sheet: &Sheet) -> Record {
        let mut record = sheet.heading.clone();
        record.set_tag(VERSION_TAG, VERSION);
        record.main_line = self.line(self.tree.places[sheet.start].next);
        let comments = self.notes(sheet.start).into_iter().filter_map(|note| match note {
            Note::Comment(comment) => Some(comment),
            _ => None,
        });
        record.main_line.comments = comments.collect();
        record
    }

    fn line(&self, first: Option<PlaceId>) -> Line {
        let places = &self.tree.places;
        let plies = iter::successors(first, |&id| places[id].next)
            .map(|id| Ply { mv: places[id].mv, notes: self.notes(id) });
        Line {
            comments: first.map(|id| places[id].preface.clone()).unwrap_or_default(),
            plies: plies.collect(),
        }
    }

    fn notes(&self, id: PlaceId) -> Vec<Note> {
        let place = &self.tree.places[id];
        let note = |aside: &Aside| match aside {
            Aside::Note(note) => note.clone(),
            Aside::Variation(first) => Note::Variation(self.line(Some(*first))),
        };
        let mut notes: Vec<Note> = place.asides.iter().map(note).collect();

        let score = self.values[id].map(|value| notes::score_text(value, place.position.turn()));
        let eval = score.or_else(|| place.earlier_eval.clone()).map(|score| format!("{EVAL} {score}]"));
        let finding = self.tree.graph.nodes[place.node].current_finding();
        let finding = finding.and_then(|finding| notes::finding_text(&finding, &place.position));
        let commands: Vec<String> = eval.into_iter().chain(finding).collect();
        if !commands.is_empty() {
            let nags = notes.iter().take_while(|note| matches!(note, Note::Nag(_))).count();
            notes.insert(nags, Note::Comment(commands.join(" ")));
        }
        notes
    }
}

/// A place is worth what its node is, unless a third repetition in its own line says otherwise.
pub(super) fn place_values(tree: &Tree) -> Vec<Option<Value>> {
    let minimax = Minimax::of(&tree.graph);
    let mut values: Vec<_> = tree.places.iter().map(|place| minimax.values[place.node]).collect();
    let mut has_odd_child = vec![false; values.len()];
    for (id, place) in tree.places.iter().enumerate().rev() {
        if tree.is_threefold(id) {
            values[id] = Some(DRAW);
        } else if has_odd_child[id] && values[id].is_some() {
            let children = tree.children(id);
            let written = |mv| values[*children.iter().find(|&&child| tree.places[child].mv == Some(mv))?];
            let moves = minimax.moves(&tree.graph, place.node);
            values[id] = moves.map(|(mv, value)| written(mv).map_or(value, before_move)).max().or(values[id]);
        }
        if let Some(parent) = place.parent {
            has_odd_child[parent] |= values[id] != minimax.values[place.node];
        }
    }
    values
}
