//! One thread's use of the teacher. It is fastest when each position resembles an earlier one.

use arrayvec::ArrayVec;

use super::{HEADS, ROWS_PER_KING_SQUARE, Teacher};
use crate::board::{Bitboard, Color, Piece, Position, Square};
use crate::cpu::{Backend, compiled_for, dispatch};
use crate::eval::kernels::{self, TILE};
use crate::eval::simd::{Bytes, Simd, Words};
use crate::memory::Buffer;

/// Each side, with its king on each square.
const VIEWS: usize = 2 * 64;

/// What was last seen in one view.
#[derive(Clone, Copy, Default)]
struct View {
    /// The squares of each piece.
    pieces: [Bitboard; 12],
    material: [i32; HEADS],
}

pub(crate) struct TeacherEvaluator<'a> {
    teacher: &'a Teacher,
    views: Vec<View>,
    /// The first layer's sums for each view.
    sums: Buffer<Words>,
    activations: Buffer<Bytes>,
}

impl<'a> TeacherEvaluator<'a> {
    pub(crate) fn new(teacher: &'a Teacher) -> Self {
        let blocks = teacher.biases.len();
        let mut sums = Buffer::zeroed(VIEWS * blocks);
        sums.chunks_mut(blocks).for_each(|sums| sums.copy_from_slice(&teacher.biases));
        Self {
            teacher,
            views: vec![View::default(); VIEWS],
            sums,
            activations: Buffer::zeroed(2 * blocks / TILE),
        }
    }

    /// The score for the side to move, on Ferz's scale.
    pub(crate) fn label(&mut self, position: &Position) -> i32 {
        self.evaluate(position) * self.teacher.architecture.percent / 100
    }

    /// The score for the side to move, in the teacher's own units.
    pub(crate) fn evaluate(&mut self, position: &Position) -> i32 {
        dispatch!(Backend::best(), |simd| compiled_for!(simd, self.evaluate_with(simd, position)))
    }

    #[inline(always)]
    fn evaluate_with(&mut self, simd: impl Simd, position: &Position) -> i32 {
        let ours = self.update_view(simd, position, position.turn());
        let theirs = self.update_view(simd, position, !position.turn());
        let (blocks, groups) = (self.teacher.biases.len(), self.teacher.architecture.width / 4);
        for (view, activations) in [ours, theirs].into_iter().zip(self.activations.chunks_mut(blocks / TILE))
        {
            kernels::activate_all(simd, &self.sums[view * blocks..][..blocks], activations);
        }
        let head = (position.occupied().count() as usize - 1) / 4;
        let material = |view: usize| i64::from(self.views[view].material[head]);
        let first_weights = &self.teacher.first_weights[head * groups..][..groups];
        let positional = self.teacher.heads[head].score(simd, &self.activations, first_weights);
        (((material(ours) - material(theirs)) / 2 + positional) / 16) as i32
    }

    #[inline(always)]
    fn update_view(&mut self, simd: impl Simd, position: &Position, side: Color) -> usize {
        let (king, blocks) = (position.king(side), self.teacher.biases.len());
        let index = side.index() * 64 + king.index();
        let view = &mut self.views[index];
        let (mut added, mut removed) = (ArrayVec::<u16, 32>::new(), ArrayVec::<u16, 32>::new());
        for (piece, before) in Piece::ALL.into_iter().zip(&mut view.pieces) {
            let now = position.pieces(piece.color(), piece.role());
            for square in now ^ std::mem::replace(before, now) {
                let rows = if now.contains(square) { &mut added } else { &mut removed };
                rows.push(row(side, king, piece, square));
            }
        }
        self.teacher.rows.accumulate(simd, &mut self.sums[index * blocks..][..blocks], &added, &removed);
        for (rows, sign) in [(&added, 1), (&removed, -1)] {
            for &row in rows {
                for (sum, share) in view.material.iter_mut().zip(self.teacher.material[usize::from(row)]) {
                    *sum = sum.wrapping_add(share.wrapping_mul(sign));
                }
            }
        }
        index
    }
}

/// The board is mirrored to put the king on the e- to h-files; king squares count down from h8.
#[inline(always)]
fn row(side: Color, king: Square, piece: Piece, square: Square) -> u16 {
    let mirror = if king.file() < 4 { 7 } else { 0 };
    let king = Square::from_index(king.relative_to(side).index() ^ mirror);
    let king_square = usize::from((7 - king.rank()) * 4 + 7 - king.file());
    let plane = (piece.index() ^ side.index()).min(10);
    (king_square * ROWS_PER_KING_SQUARE + plane * 64 + (square.relative_to(side).index() ^ mirror)) as u16
}
