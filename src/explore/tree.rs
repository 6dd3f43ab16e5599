//! The games as they are written, with each place in them tied to its node in the graph.

use std::iter;

use super::graph::{Edge, Graph, NodeId};
use crate::board::{Move, Position};
use crate::notation::pgn::{MAX_GAME_BYTES, MAX_NESTING, MAX_PLIES, Note, Record};
use crate::rules::{Game, GameResult};

/// The most text that a move takes, with its score and its finding.
const PLACE_BYTES: usize = 100;
/// A game grows no further, which leaves room for the user's own additions.
const FULL_BYTES: usize = MAX_GAME_BYTES / 4 * 3;

pub(super) type PlaceId = usize;

/// The start of a game, or a move where it stands in one. A place comes after its parent in the tree's list.
pub(super) struct Place {
    sheet: usize,
    pub(super) parent: Option<PlaceId>,
    /// `None` at the start, and for a null move.
    pub(super) mv: Option<Move>,
    pub(super) position: Position,
    pub(super) node: NodeId,
    /// How many variations it is inside.
    nesting: usize,
    /// The comments before the move, if it opens a variation.
    pub(super) preface: Vec<String>,
    pub(super) asides: Vec<Aside>,
    /// The `[%eval]` that it came with, which stays until there is a new one.
    pub(super) earlier_eval: Option<String>,
    pub(super) next: Option<PlaceId>,
}

/// What follows a move, in the order written.
pub(super) enum Aside {
    Note(Note),
    Variation(PlaceId),
}

/// One game of the file.
pub(super) struct Sheet {
    /// Its tags and its result.
    pub(super) heading: Record,
    pub(super) start: PlaceId,
    /// An upper bound on the length of its text.
    pub(super) bytes: usize,
    deepest_nesting: usize,
}

#[derive(Default)]
pub(super) struct Tree {
    pub(super) graph: Graph,
    pub(super) sheets: Vec<Sheet>,
    pub(super) places: Vec<Place>,
    /// For each node, the place where its moves were first written, or else where it was first reached.
    homes: Vec<PlaceId>,
}

impl Tree {
    /// Starts a game with the tags of `heading`, and returns its first place.
    pub(super) fn add_sheet(&mut self, heading: Record) -> PlaceId {
        let (position, start) = (*heading.start(), self.places.len());
        let tag_bytes = heading.tags().map(|(name, value)| name.len() + 2 * value.len() + 6).sum::<usize>();
        self.sheets.push(Sheet { heading, start, bytes: tag_bytes + 4 * PLACE_BYTES, deepest_nesting: 0 });
        self.add_place(self.sheets.len() - 1, None, None, position, 0)
    }

    /// Writes a move after `parent`: as a variation on the move `rival`, or else as the next of its line.
    pub(super) fn add_move(
        &mut self,
        parent: PlaceId,
        rival: Option<PlaceId>,
        mv: Option<Move>,
        position: Position,
    ) -> PlaceId {
        let Place { sheet, node: from, nesting, .. } = self.places[parent];
        let nesting = rival.map_or(nesting, |rival| self.places[rival].nesting + 1);
        let id = self.add_place(sheet, Some(parent), mv, position, nesting);
        match rival {
            Some(rival) => self.places[rival].asides.push(Aside::Variation(id)),
            None => self.places[parent].next = Some(id),
        }
        if let Some(mv) = mv {
            if self.graph.nodes[from].edges.is_empty() {
                self.homes[from] = parent;
            }
            self.graph.link(from, Edge { mv, to: self.places[id].node });
        }
        id
    }

    fn add_place(
        &mut self,
        sheet: usize,
        parent: Option<PlaceId>,
        mv: Option<Move>,
        position: Position,
        nesting: usize,
    ) -> PlaceId {
        let (id, node) = (self.places.len(), self.graph.node_of(&position));
        self.homes.resize(self.graph.nodes.len(), id);
        let (preface, asides, earlier_eval, next) = Default::default();
        self.places.push(Place {
            sheet,
            parent,
            mv,
            position,
            node,
            nesting,
            preface,
            asides,
            earlier_eval,
            next,
        });
        let sheet = &mut self.sheets[sheet];
        sheet.bytes += PLACE_BYTES;
        sheet.deepest_nesting = sheet.deepest_nesting.max(nesting);
        id
    }

    /// Counts text of the user's that stands at `place`.
    pub(super) fn count_text(&mut self, place: PlaceId, bytes: usize) {
        self.sheets[self.places[place].sheet].bytes += bytes;
    }

    /// Adds a move of `node` after all that are written there, and returns the node that it leads to.
    pub(super) fn grow(&mut self, node: NodeId, mv: Move) -> NodeId {
        let home = self.with_room(self.homes[node]);
        let Place { sheet, parent, mv: last_move, position, nesting, next, .. } = self.places[home];
        let is_over = self.sheets[sheet].heading.result() != GameResult::Undecided;
        // A move after the last of a finished game would seem to have been played.
        let home = match parent {
            Some(parent) if is_over && nesting == 0 && next.is_none() => {
                self.add_move(parent, Some(home), last_move, position)
            }
            _ => home,
        };
        let added = self.add_move(home, next, Some(mv), position.after(mv));
        self.places[added].node
    }

    /// `place`, or if its game is as large as a game may be, the end of the same line in a further game.
    fn with_room(&mut self, place: PlaceId) -> PlaceId {
        let mut line: Vec<PlaceId> = self.ancestry(place).collect();
        let bytes = line.len() * PLACE_BYTES;
        let has_room =
            |sheet: &Sheet, bytes| sheet.bytes + bytes < FULL_BYTES && sheet.deepest_nesting < MAX_NESTING;
        if has_room(&self.sheets[self.places[place].sheet], 0) {
            return place;
        }
        let start = self.places[line.pop().unwrap_or(place)].position;
        let sequel = self.sheets.last().filter(|last| {
            has_room(last, bytes) && *last.heading.start() == start && last.heading.tags().next().is_none()
        });
        let start = sequel.map(|sheet| sheet.start).unwrap_or_else(|| self.add_sheet(Record::new(start)));
        line.into_iter().rev().fold(start, |parent, original| {
            let Place { mv, position, .. } = self.places[original];
            let written = self.children(parent).into_iter().find(|&child| self.places[child].mv == mv);
            written.unwrap_or_else(|| self.add_move(parent, self.places[parent].next, mv, position))
        })
    }

    /// Whether a line through `node` may take another move.
    pub(super) fn may_grow(&self, node: NodeId) -> bool {
        self.ancestry(self.homes[node]).nth(MAX_PLIES).is_none()
    }

    /// The next move of the line, and the first moves of the variations on it.
    pub(super) fn children(&self, place: PlaceId) -> Vec<PlaceId> {
        let mut children = Vec::from_iter(self.places[place].next);
        let mut seen = 0;
        while let Some(&child) = children.get(seen) {
            children.extend(self.places[child].asides.iter().filter_map(|aside| match aside {
                Aside::Variation(first) => Some(*first),
                Aside::Note(_) => None,
            }));
            seen += 1;
        }
        children
    }

    /// `place`, its parent, and so on to the start.
    fn ancestry(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> {
        iter::successors(Some(place), |&id| self.places[id].parent)
    }

    /// `place`, and back from it all that can be repeated after it.
    fn recent(&self, place: PlaceId) -> impl Iterator<Item = &Place> {
        let position = &self.places[place].position;
        let reach = if position.fifty_moves_have_passed() { 0 } else { position.halfmove_clock() as usize };
        let earlier = |place: &&Place| place.mv.and(place.parent).map(|parent| &self.places[parent]);
        iter::successors(Some(&self.places[place]), earlier).take(reach + 1)
    }

    /// Whether the line to `place` brings its position about for the third time.
    pub(super) fn is_threefold(&self, place: PlaceId) -> bool {
        let key = self.places[place].position.key();
        self.recent(place).filter(|earlier| earlier.position.key() == key).count() >= 3
    }

    /// The position of `node`, with as much of its history as a search needs.
    pub(super) fn game_at(&self, node: NodeId) -> Game {
        let mut line: Vec<&Place> = self.recent(self.homes[node]).collect();
        let mut game = Game::new(line.pop().expect("a line has its own end").position);
        for mv in line.iter().rev().filter_map(|place| place.mv) {
            game.play(mv).expect("the tree's moves are legal");
        }
        game
    }

    /// The moves that lead from the start of a game to `node`, if they hold no null move.
    pub(super) fn line_to(&self, node: NodeId) -> Option<(Position, Vec<Move>)> {
        let mut line: Vec<&Place> = self.ancestry(self.homes[node]).map(|id| &self.places[id]).collect();
        let start = line.pop()?.position;
        Some((start, line.iter().rev().map(|place| place.mv).collect::<Option<_>>()?))
    }
}
