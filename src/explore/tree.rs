//! The games as they are written, with each place in them tied to its node in the graph.

use std::collections::HashMap;
use std::iter;

use super::graph::{Edge, Graph, NodeId};
use super::id::Id;
use super::value::Value;
use crate::board::{Move, Position};
use crate::notation::pgn::{MAX_GAME_BYTES, MAX_NESTING, MAX_PLIES, Note, Ply, Record};
use crate::rules::{Game, GameResult};

/// The most moves that a tree may have. Each takes about 200 bytes of memory.
pub(super) const MAX_MOVES: usize = 1_500_000;
/// The most text that a move takes, with its score and its finding.
const PLACE_BYTES: usize = 100;
/// A game grows no further, which leaves room for the user's own additions.
const FULL_BYTES: usize = MAX_GAME_BYTES / 4 * 3;
/// A line keeps one position in so many. The others are played out from it.
const ANCHOR_PLIES: u8 = 32;

pub(super) type PlaceId = Id;

/// The start of a game, or a move where it stands in one. A place comes after its parent in the tree's list.
pub(super) struct Place {
    sheet: Id,
    pub(super) parent: Option<PlaceId>,
    /// `None` at the start, and for a null move.
    pub(super) mv: Option<Move>,
    pub(super) node: NodeId,
    /// How many variations it is inside.
    nesting: u8,
    /// The plies since the game's start, or since the last of [`Tree::anchors`].
    past_anchor: u8,
    /// Whether its line brings its position about for the third time.
    pub(super) is_threefold: bool,
    /// The score that an earlier run gave it, which stays until there is a new one.
    pub(super) earlier_value: Option<Value>,
    pub(super) next: Option<PlaceId>,
    text: Option<Box<Text>>,
}

/// What is written around a move.
#[derive(Default)]
pub(super) struct Text {
    /// The comments before the move, if it opens a variation.
    pub(super) preface: Vec<String>,
    pub(super) asides: Vec<Aside>,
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
    deepest_nesting: u8,
}

#[derive(Default)]
pub(super) struct Tree {
    pub(super) graph: Graph,
    pub(super) sheets: Vec<Sheet>,
    pub(super) places: Vec<Place>,
    /// For each node, the place where its moves were first written, or else where it was first reached.
    homes: Vec<PlaceId>,
    anchors: HashMap<PlaceId, Box<Position>>,
}

impl Place {
    pub(super) fn preface(&self) -> &[String] {
        self.text.as_ref().map_or(&[], |text| &text.preface)
    }

    pub(super) fn asides(&self) -> &[Aside] {
        self.text.as_ref().map_or(&[], |text| &text.asides)
    }

    pub(super) fn text_mut(&mut self) -> &mut Text {
        self.text.get_or_insert_default()
    }

    /// The position here, given the one before.
    pub(super) fn play(&self, before: &Position) -> Position {
        match self.mv {
            Some(mv) => before.after(mv),
            None => Ply { mv: None, notes: Vec::new() }.play(before).expect("the tree's moves are legal"),
        }
    }
}

impl Text {
    pub(super) fn push(&mut self, aside: Aside) {
        // Most have just one, and a list would make room for four.
        self.asides.reserve_exact(usize::from(self.asides.is_empty()));
        self.asides.push(aside);
    }
}

impl Tree {
    /// Starts a game with the tags of `heading`, and returns its first place.
    pub(super) fn add_sheet(&mut self, heading: Record) -> PlaceId {
        let (position, start) = (*heading.start(), Id::new(self.places.len()));
        self.sheets.push(Sheet {
            bytes: heading.header_bytes() + 4 * PLACE_BYTES,
            heading,
            start,
            deepest_nesting: 0,
        });
        self.add_place(Id::new(self.sheets.len() - 1), None, None, &position, 0)
    }

    /// Writes a move after `parent`: as a variation on the move `rival`, or else as the next of its line.
    pub(super) fn add_move(
        &mut self,
        parent: PlaceId,
        rival: Option<PlaceId>,
        mv: Option<Move>,
        position: &Position,
    ) -> PlaceId {
        let Place { sheet, node: from, nesting, .. } = self.places[parent];
        let nesting = rival.map_or(nesting, |rival| self.places[rival].nesting.saturating_add(1));
        let id = self.add_place(sheet, Some(parent), mv, position, nesting);
        match rival {
            Some(rival) => self.places[rival].text_mut().push(Aside::Variation(id)),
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
        sheet: Id,
        parent: Option<PlaceId>,
        mv: Option<Move>,
        position: &Position,
        nesting: u8,
    ) -> PlaceId {
        let (id, node) = (Id::new(self.places.len()), self.graph.node_of(position));
        self.homes.resize(self.graph.nodes.len(), id);
        let past_anchor = parent.map_or(0, |parent| (self.places[parent].past_anchor + 1) % ANCHOR_PLIES);
        if past_anchor == 0 && parent.is_some() {
            self.anchors.insert(id, Box::new(*position));
        }
        let (is_threefold, earlier_value, next, text) = Default::default();
        self.places.push(Place {
            sheet,
            parent,
            mv,
            node,
            nesting,
            past_anchor,
            is_threefold,
            earlier_value,
            next,
            text,
        });
        let is_same = |&earlier: &PlaceId| self.graph.nodes[self.places[earlier].node].key == position.key();
        self.places[id].is_threefold = self.recent(id, position).filter(is_same).count() >= 3;
        let sheet = &mut self.sheets[sheet];
        sheet.bytes += PLACE_BYTES;
        sheet.deepest_nesting = sheet.deepest_nesting.max(nesting);
        id
    }

    pub(super) fn moves(&self) -> usize {
        self.places.len() - self.sheets.len()
    }

    /// Counts text of the user's that stands at `place`.
    pub(super) fn count_text(&mut self, place: PlaceId, bytes: usize) {
        self.sheets[self.places[place].sheet].bytes += bytes;
    }

    pub(super) fn position_at(&self, id: PlaceId) -> Position {
        let place = &self.places[id];
        match place.parent {
            None => *self.sheets[place.sheet].heading.start(),
            Some(_) if place.past_anchor == 0 => *self.anchors[&id],
            Some(parent) => place.play(&self.position_at(parent)),
        }
    }

    pub(super) fn position_of(&self, node: NodeId) -> Position {
        self.position_at(self.homes[node])
    }

    /// Adds a move of `node` after all that are written there, and returns the node that it leads to.
    pub(super) fn grow(&mut self, node: NodeId, mv: Move) -> NodeId {
        let home = self.with_room(self.homes[node]);
        let (Place { sheet, parent, mv: last_move, nesting, next, .. }, position) =
            (&self.places[home], self.position_at(home));
        let (is_over, next) = (self.sheets[*sheet].heading.result() != GameResult::Undecided, *next);
        // A move after the last of a finished game would seem to have been played.
        let home = match *parent {
            Some(parent) if is_over && *nesting == 0 && next.is_none() => {
                self.add_move(parent, Some(home), *last_move, &position)
            }
            _ => home,
        };
        let added = self.add_move(home, next, Some(mv), &position.after(mv));
        self.places[added].node
    }

    /// `place`, or if its game is as large as a game may be, the end of the same line in a further game.
    fn with_room(&mut self, place: PlaceId) -> PlaceId {
        let mut line: Vec<PlaceId> = self.ancestry(place).collect();
        let bytes = line.len() * PLACE_BYTES;
        let has_room = |sheet: &Sheet, bytes| {
            sheet.bytes + bytes < FULL_BYTES && usize::from(sheet.deepest_nesting) < MAX_NESTING
        };
        if has_room(&self.sheets[self.places[place].sheet], 0) {
            return place;
        }
        let start = self.position_at(line.pop().unwrap_or(place));
        let sequel = self.sheets.last().filter(|last| {
            has_room(last, bytes) && *last.heading.start() == start && last.heading.tags().next().is_none()
        });
        let start = sequel.map(|sheet| sheet.start).unwrap_or_else(|| self.add_sheet(Record::new(start)));
        line.into_iter().rev().fold(start, |parent, original| {
            let (mv, position) = (self.places[original].mv, self.position_at(original));
            let written = self.children(parent).into_iter().find(|&child| self.places[child].mv == mv);
            written.unwrap_or_else(|| self.add_move(parent, self.places[parent].next, mv, &position))
        })
    }

    /// Whether a line through `node` may take another move, even if all of it must be written again.
    pub(super) fn may_grow(&self, node: NodeId) -> bool {
        self.ancestry(self.homes[node]).nth(MAX_PLIES).is_none() && self.moves() + MAX_PLIES < MAX_MOVES
    }

    /// The next move of the line, and the first moves of the variations on it.
    pub(super) fn children(&self, place: PlaceId) -> Vec<PlaceId> {
        let mut children = Vec::from_iter(self.places[place].next);
        let mut seen = 0;
        while let Some(&child) = children.get(seen) {
            children.extend(self.places[child].asides().iter().filter_map(|aside| match aside {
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

    /// The same as far as a null move.
    fn real_ancestry(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> {
        iter::successors(Some(place), |&id| self.places[id].mv.and(self.places[id].parent))
    }

    /// `place`, which has `position`, and back from it all that can be repeated after it.
    fn recent(&self, place: PlaceId, position: &Position) -> impl Iterator<Item = PlaceId> {
        let reach = if position.fifty_moves_have_passed() { 0 } else { position.halfmove_clock() as usize };
        self.real_ancestry(place).take(reach + 1)
    }

    /// The position of `node`, with as much of its history as a search needs.
    pub(super) fn game_at(&self, node: NodeId) -> Game {
        self.game_along(self.recent(self.homes[node], &self.position_of(node)).collect())
    }

    /// The position of `node` after each side's last move, which is the history that the policy sees.
    pub(super) fn game_with_last_moves(&self, node: NodeId) -> Game {
        self.game_along(self.real_ancestry(self.homes[node]).take(3).collect())
    }

    /// Plays a `line` of places, which runs backwards.
    fn game_along(&self, mut line: Vec<PlaceId>) -> Game {
        let mut game = Game::new(self.position_at(line.pop().expect("a line has its own end")));
        for mv in line.iter().rev().filter_map(|&id| self.places[id].mv) {
            game.play(mv).expect("the tree's moves are legal");
        }
        game
    }

    /// The moves that lead from the start of a game to `node`, if they hold no null move.
    #[cfg(feature = "cli")]
    pub(super) fn line_to(&self, node: NodeId) -> Option<(Position, Vec<Move>)> {
        let mut line: Vec<PlaceId> = self.ancestry(self.homes[node]).collect();
        let start = self.position_at(line.pop()?);
        Some((start, line.iter().rev().map(|&id| self.places[id].mv).collect::<Option<_>>()?))
    }
}
