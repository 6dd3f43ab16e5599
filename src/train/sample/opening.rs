//! Where sampled games start: in a book or at the standard position, with some Chess960 and some endings.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use fastrand::Rng;

use super::walk::walk;
use crate::board::{Color, Piece, Position, Role, Setup, Square};
use crate::engine::Book;
use crate::rules::Game;

/// Match openings are eight moves long, so stopping short of that keeps them out of the training.
const MOST_BOOK_PLIES: usize = 13;

/// The positions of an opening book, if any.
#[derive(Default)]
pub(crate) struct Openings(Vec<Position>);

impl Openings {
    pub(crate) fn from_book(path: &Path) -> io::Result<Self> {
        let book = Book::open(path)?;
        let (mut positions, mut seen) = (Vec::new(), HashSet::new());
        let mut latest = vec![Position::start()];
        for _ in 0..MOST_BOOK_PLIES {
            let mut next = Vec::new();
            for position in latest {
                let after = book.moves(&Game::new(position))?.into_iter().map(|(mv, _)| position.after(mv));
                next.extend(after.filter(|position| seen.insert(position.key())));
            }
            positions.extend_from_slice(&next);
            latest = next;
        }
        Ok(Self(positions))
    }

    pub(super) fn random(&self, random: &mut Rng) -> Position {
        loop {
            let (start, most_plies) = match random.u8(..100) {
                0..8 => (
                    Setup::with_back_ranks([
                        Setup::random_back_rank(random),
                        Setup::random_back_rank(random),
                    ])
                    .validate(),
                    6,
                ),
                8..20 => (ending(random).validate(), 6),
                20..85 if !self.0.is_empty() => (Ok(self.0[random.usize(..self.0.len())]), 2),
                _ => (Ok(Position::start()), 6),
            };
            if let Ok(start) = start {
                return walk(&start, random.u32(1..=most_plies), random);
            }
        }
    }
}

/// A few men a side, with material that is mostly level.
fn ending(random: &mut Rng) -> Setup {
    const PIECES: [Role; 6] = [Role::Knight, Role::Bishop, Role::Rook, Role::Rook, Role::Bishop, Role::Queen];
    let mut setup = Setup::empty();
    let (pieces, pawns) = (random.usize(..=2), random.u32(..=4));
    let shared = [PIECES[random.usize(..6)], PIECES[random.usize(..5)]];
    for color in Color::ALL {
        let mut men = vec![Role::King];
        men.extend(
            shared[..pieces]
                .iter()
                .map(|&role| if random.u8(..3) == 0 { PIECES[random.usize(..6)] } else { role }),
        );
        men.extend((random.u8(..8) == 0).then(|| PIECES[random.usize(..3)]));
        men.extend((0..pawns + random.u32(..=1)).map(|_| Role::Pawn));
        for role in men {
            let rank = if role == Role::Pawn { random.u8(1..7).min(random.u8(1..7)) } else { random.u8(..8) };
            let square = Square::at(random.u8(..8), rank).relative_to(color);
            setup.squares[square.index()].get_or_insert(Piece::new(color, role));
        }
    }
    setup
}
