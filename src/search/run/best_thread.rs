//! Best thread selection: choosing among the results of several threads.

use std::cmp::Reverse;

use super::root::RootLine;
use crate::search::report::Bound;
use crate::search::score::is_decisive;

/// The main thread's line comes first, and wins ties.
pub(crate) fn most_trusted(found_lines: &[RootLine]) -> Option<&RootLine> {
    // Nothing outranks a proof, and the shortest is the most complete.
    let proof = |found: &RootLine| {
        (found.bound == Bound::Exact && is_decisive(found.score)).then_some(found.score.abs())
    };
    // At one depth, a higher score shows a move that the other threads have reduced away.
    found_lines.iter().min_by_key(|found| Reverse((proof(found), found.depth, found.score)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::mate_at;

    fn chosen(results: &[(i32, i32)]) -> (i32, i32) {
        let found = |&(depth, score)| RootLine {
            moves: Vec::new(),
            score,
            bound: Bound::Exact,
            depth,
            selective_depth: 0,
        };
        let found_lines: Vec<RootLine> = results.iter().map(found).collect();
        most_trusted(&found_lines).map(|found| (found.depth, found.score)).unwrap()
    }

    #[test]
    fn depth_comes_before_score() {
        assert_eq!(chosen(&[(11, 90), (12, 10), (12, 30)]), (12, 30));
    }

    #[test]
    fn the_shortest_mate_comes_before_depth_for_either_side() {
        assert_eq!(chosen(&[(20, 900), (14, mate_at(9)), (12, mate_at(7))]), (12, mate_at(7)));
        assert_eq!(chosen(&[(20, -900), (14, -mate_at(8)), (12, -mate_at(6))]), (12, -mate_at(6)));
    }
}
