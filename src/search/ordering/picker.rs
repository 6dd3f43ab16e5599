//! The move picker: staged move generation, so that an early cutoff saves generating the rest.

use arrayvec::ArrayVec;

use super::history::Histories;
use super::scoring::Queue;
use crate::board::{Move, Position};
use crate::cpu::{Cpu, out_of_line};
use crate::search::params;
use crate::search::tree::stack::Stack;

/// A picker's moves. They live outside it, one set for each ply, to keep the call stack small.
#[derive(Default)]
pub(crate) struct Lists {
    queue: Queue,
    bad_noisy: ArrayVec<Move, 32>,
}

/// What a picker needs to know of its node.
pub(crate) struct PickerNode<'a> {
    pub(crate) position: &'a Position,
    pub(crate) histories: &'a Histories,
    pub(crate) stack: &'a Stack,
    pub(crate) ply: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    Noisy,
    Quiet,
    BadNoisy,
}

pub(crate) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    wants_quiet: bool,
    /// Whether bad captures, which lose material by SEE, wait until the end.
    defers_bad_noisy: bool,
    bad_noisy_given: usize,
    order_score: i32,
}

impl Picker {
    #[inline(always)]
    pub(crate) fn all_moves(table_move: Option<Move>) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            wants_quiet: true,
            defers_bad_noisy: true,
            bad_noisy_given: 0,
            order_score: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn noisy_moves(table_move: Option<Move>) -> Self {
        Self {
            wants_quiet: false,
            defers_bad_noisy: false,
            ..Self::all_moves(table_move.filter(|mv| mv.is_noisy()))
        }
    }

    #[inline(always)]
    pub(crate) fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// The score by which the last quiet move was ordered.
    #[inline(always)]
    pub(crate) fn order_score(&self) -> i32 {
        self.order_score
    }

    /// `lists` are not touched until the table's move has been searched, so that search may use them.
    /// `foresee` is told of each move as soon as it is next in line.
    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        cpu: impl Cpu,
        lists: &mut Lists,
        PickerNode { position, histories, stack, ply }: PickerNode,
        foresee: &impl Fn(Move),
    ) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.table_move
                && position.is_legal(mv)
            {
                foresee(mv);
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::Noisy;
            if self.wants_quiet {
                histories.quiet_tables(position, stack, ply).prefetch(position.turn());
            }
            lists.bad_noisy.clear();
            out_of_line!(cpu, lists.queue.fill_with_noisy(position, histories));
            if let Some(mv) = lists.queue.peek() {
                foresee(mv);
            }
        }
        if self.stage == Stage::Noisy {
            while let Some((mv, score)) = self.pop_new(&mut lists.queue, foresee) {
                // The higher its score, the more material a capture may lose and still count as good.
                let waits = self.defers_bad_noisy
                    && !position.see_at_least(mv, -score * params::order_bad_capture() / 1024);
                if !waits || lists.bad_noisy.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiet;
            if self.wants_quiet {
                out_of_line!(
                    cpu,
                    lists.queue.fill_with_quiet(position, &histories.quiet_tables(position, stack, ply))
                );
                if let Some(mv) = lists.queue.peek() {
                    foresee(mv);
                }
            }
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiet
                && let Some((mv, order_score)) = self.pop_new(&mut lists.queue, foresee)
            {
                self.order_score = order_score;
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
        }
        self.bad_noisy_given += 1;
        lists.bad_noisy.get(self.bad_noisy_given - 1).copied()
    }

    #[inline(always)]
    fn pop_new(&self, queue: &mut Queue, foresee: &impl Fn(Move)) -> Option<(Move, i32)> {
        loop {
            let (mv, score) = queue.pop_best()?;
            if let Some(next) = queue.peek() {
                foresee(next);
            }
            if Some(mv) != self.table_move {
                return Some((mv, score));
            }
        }
    }
}
