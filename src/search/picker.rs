//! Handing out a node's moves in stages, so that an early cutoff saves generating the rest.

use arrayvec::ArrayVec;

use super::history::Histories;
use super::ordering::Queue;
use super::params;
use super::stack::Stack;
use crate::board::{Move, Position};

/// A picker's moves. They live outside it, one set for each ply, to keep the call stack small.
#[derive(Default)]
pub(super) struct Lists {
    queue: Queue,
    losing: ArrayVec<Move, 32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    Noisy,
    Quiet,
    Losing,
}

pub(super) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    wants_quiet: bool,
    /// Whether captures that lose material wait until the end.
    defers_losing: bool,
    losing_given: usize,
    rank: i32,
}

impl Picker {
    #[inline(always)]
    pub(super) fn all_moves(table_move: Option<Move>) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            wants_quiet: true,
            defers_losing: true,
            losing_given: 0,
            rank: 0,
        }
    }

    #[inline(always)]
    pub(super) fn noisy_moves(table_move: Option<Move>) -> Self {
        Self {
            wants_quiet: false,
            defers_losing: false,
            ..Self::all_moves(table_move.filter(|mv| mv.is_noisy()))
        }
    }

    #[inline(always)]
    pub(super) fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// The score by which the last quiet move was ordered.
    #[inline(always)]
    pub(super) fn rank(&self) -> i32 {
        self.rank
    }

    /// `lists` are not touched until the table's move has been searched, so that search may use them.
    #[inline(always)]
    pub(super) fn next(
        &mut self,
        lists: &mut Lists,
        position: &Position,
        histories: &Histories,
        stack: &Stack,
        ply: usize,
    ) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.table_move
                && position.is_legal(mv)
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::Noisy;
            if self.wants_quiet {
                histories.quiet_tables(position, stack, ply).prefetch(position.turn());
            }
            lists.losing.clear();
            lists.queue.fill_with_noisy(position, histories);
        }
        if self.stage == Stage::Noisy {
            while let Some((mv, score)) = self.pop_new(&mut lists.queue) {
                // A capture that has done well may give up more.
                let waits =
                    self.defers_losing && !position.exchange_wins(mv, -score * params::order_losing() / 1024);
                if !waits || lists.losing.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiet;
            if self.wants_quiet {
                lists.queue.fill_with_quiet(position, &histories.quiet_tables(position, stack, ply));
            }
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiet
                && let Some((mv, rank)) = self.pop_new(&mut lists.queue)
            {
                self.rank = rank;
                return Some(mv);
            }
            self.stage = Stage::Losing;
        }
        self.losing_given += 1;
        lists.losing.get(self.losing_given - 1).copied()
    }

    #[inline(always)]
    fn pop_new(&self, queue: &mut Queue) -> Option<(Move, i32)> {
        loop {
            let (mv, score) = queue.pop_best()?;
            if Some(mv) != self.table_move {
                return Some((mv, score));
            }
        }
    }
}
