//! Best thread selection: choosing among the results of several threads.

use std::cmp::Reverse;

use super::root::RootLine;
use crate::search::report::Bound;
use crate::search::score::is_decisive;

/// The main thread's line comes first, and wins ties.
pub(crate) fn most_trusted(lines: &[RootLine]) -> Option<&RootLine> {
    // Nothing outranks a proof, and the shortest is the most complete.
    let proof =
        |line: &RootLine| (line.bound == Bound::Exact && is_decisive(line.score)).then_some(line.score.abs());
    // At one depth, a higher score shows a move that the other threads have reduced away.
    lines.iter().min_by_key(|line| Reverse((proof(line), line.depth, line.score)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::mate_at;

    fn chosen(results: &[(i32, i32)]) -> (i32, i32) {
        let line = |&(depth, score)| RootLine::exact(Vec::new(), score, depth);
        let lines: Vec<RootLine> = results.iter().map(line).collect();
        most_trusted(&lines).map(|line| (line.depth, line.score)).unwrap()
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
