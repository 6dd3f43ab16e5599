//! From a tree back to games, with a score after every move.

use std::iter;

use super::id::Id;
use super::minimax::Minimax;
use super::notes::{self, VERSION};
use super::tree::{Aside, PlaceId, Sheet, Tree};
use super::value::{DRAW, Value, before_move};
use crate::board::Position;
use crate::notation::pgn::tree_notes::VERSION_TAG;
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

    /// The games, one at a time.
    pub(super) fn games(self) -> impl Iterator<Item = Record> {
        self.tree.sheets.iter().map(move |sheet| self.game(sheet))
    }

    fn game(&self, sheet: &Sheet) -> Record {
        let (mut record, start) = (sheet.heading.clone(), sheet.heading.start());
        record.set_tag(VERSION_TAG, VERSION);
        record.main_line = self.line(self.tree.places[sheet.start].next, *start);
        let comments = self.notes(sheet.start, start, start).into_iter().filter_map(|note| match note {
            Note::Comment(comment) => Some(comment),
            _ => None,
        });
        record.main_line.comments = comments.collect();
        record
    }

    fn line(&self, first: Option<PlaceId>, mut position: Position) -> Line {
        let places = &self.tree.places;
        let plies = iter::successors(first, |&id| places[id].next).map(|id| {
            let before = position;
            position = places[id].play(&before);
            Ply { mv: places[id].mv, notes: self.notes(id, &before, &position) }
        });
        Line {
            comments: first.map(|id| places[id].preface().to_vec()).unwrap_or_default(),
            plies: plies.collect(),
        }
    }

    fn notes(&self, id: PlaceId, before: &Position, position: &Position) -> Vec<Note> {
        let place = &self.tree.places[id];
        let note = |aside: &Aside| match aside {
            Aside::Note(note) => note.clone(),
            Aside::Variation(first) => Note::Variation(self.line(Some(*first), *before)),
        };
        let mut notes: Vec<Note> = place.asides().iter().map(note).collect();
        let (value, finding) =
            (self.values[id].or(place.earlier_value), self.tree.graph.nodes[place.node].searched());
        if let Some(comment) = notes::comment(value, finding, position) {
            let nags = notes.iter().take_while(|note| matches!(note, Note::Nag(_))).count();
            notes.insert(nags, Note::Comment(comment));
        }
        notes
    }
}

/// A place is worth what its node is, unless a third repetition in its own line says otherwise.
fn place_values(tree: &Tree) -> Vec<Option<Value>> {
    let minimax = Minimax::of(&tree.graph);
    let mut values: Vec<_> = tree.places.iter().map(|place| minimax.values[place.node]).collect();
    let mut has_odd_child = vec![false; values.len()];
    for id in Id::all(values.len()).rev() {
        let place = &tree.places[id];
        if place.is_threefold {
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
