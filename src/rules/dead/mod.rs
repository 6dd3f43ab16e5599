//! Whether any series of legal moves could mate: dead positions (FIDE 5.2.2), and the draws that a fallen
//! flag or a resignation may be (6.9, 5.1.2).
//!
//! The method is that of Miguel Ambrona's "A Practical Algorithm for Chess Unwinnability" (2022): a search of
//! every position that can arise, cut short wherever a static argument rules mate out. Only proofs count. What
//! cannot be proved within a budget is taken to be alive.

mod mating_net;
mod mobility;
mod open;

use std::collections::{HashSet, VecDeque};

use crate::board::{Color, Position};
use mobility::Mobility;

/// The most positions that a ruling looks at.
const BUDGET: usize = 200_000;

impl Position {
    /// Whether no series of legal moves leads to mate, which draws the game.
    ///
    /// `true` is a proof. A position that 200,000 positions do not settle is taken to be alive.
    ///
    /// ```
    /// let wall: ferz::Position = "8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/8/8 w - -".parse().unwrap();
    /// assert!(wall.is_dead() && !ferz::Position::start().is_dead());
    /// ```
    pub fn is_dead(&self) -> bool {
        self.is_proved_dead(|_| true)
    }

    /// Whether no series of legal moves lets `side` mate. As with [`Self::is_dead`], `true` is a proof.
    pub fn cannot_mate(&self, side: Color) -> bool {
        proves_no_mate(self, Color::ALL.map(|color| color == side), &|_| true)
    }

    /// [`Self::is_dead`], for as long as `may_go_on` accepts the number of positions seen. An ordinary position
    /// takes a few microseconds, and each further one under a microsecond.
    pub(crate) fn is_proved_dead(&self, may_go_on: impl Fn(usize) -> bool) -> bool {
        proves_no_mate(self, [true; 2], &may_go_on)
    }
}

/// For each colour, whether a mate by it has yet to be ruled out.
type Suspects = [bool; 2];

struct Node {
    position: Position,
    suspects: Suspects,
    /// Whether the kings are free to roam. `None` until the static argument has seen these pawns and this material.
    is_open: Option<bool>,
}

fn proves_no_mate(root: &Position, suspects: Suspects, may_go_on: &dyn Fn(usize) -> bool) -> bool {
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::new());
    let mut next = Some(Node { position: *root, suspects, is_open: None });
    while let Some(mut node) = next {
        node.narrow();
        if node.is_alive() || seen.len() > BUDGET || !may_go_on(seen.len()) {
            return false;
        }
        for mv in node.position.legal_moves().filter(|_| node.suspects != [false; 2]) {
            let position = node.position.after(mv);
            match seen.insert(position.key()) {
                // Captures and pawn moves come first: they lead to life soonest, where there is any.
                true if position.halfmove_clock() == 0 => {
                    queue.push_front(Node { position, is_open: None, ..node })
                }
                true => queue.push_back(Node { position, ..node }),
                false => {}
            }
        }
        next = queue.pop_front();
    }
    true
}

impl Node {
    /// Clears the sides that lack the material, or whose men can never close a mating net.
    fn narrow(&mut self) {
        if self.is_open.is_some() {
            return;
        }
        self.clear(|position, side| !position.has_mating_material(side));
        if self.suspects == [false; 2] || self.position.in_check() {
            return;
        }
        let mobility = Mobility::of(&self.position);
        let is_open = open::kings_are_free(&mobility);
        if Mobility::applies_to(&self.position) {
            self.clear(|_, side| !mating_net::may_close(&mobility, side));
            self.is_open = Some(is_open);
        } else if is_open {
            // Giving up needs no proof, so rough regions will do.
            self.is_open = Some(true);
        }
    }

    fn clear(&mut self, cannot_mate: impl Fn(&Position, Color) -> bool) {
        self.suspects =
            Color::ALL.map(|side| self.suspects[side.index()] && !cannot_mate(&self.position, side));
    }

    /// Whether a suspect has mated, or may be taken to be able to.
    fn is_alive(&self) -> bool {
        self.suspects[(!self.position.turn()).index()] && self.position.is_checkmate()
            || self.suspects != [false; 2]
                && self.is_open == Some(true)
                && open::both_sides_are_free(&self.position)
    }
}
