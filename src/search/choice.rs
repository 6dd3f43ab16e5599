//! Choosing among the results of several threads.

use std::cmp::Reverse;

use super::report::Bound;
use super::root::Finding;
use super::score::is_decisive;

/// The leading thread's finding comes first, and wins ties.
pub(super) fn most_trusted(findings: &[Finding]) -> Option<&Finding> {
    // Nothing outranks a proof, and the shortest is the most complete.
    let proof = |finding: &Finding| {
        (finding.bound == Bound::Exact && is_decisive(finding.score)).then_some(finding.score.abs())
    };
    // At one depth, a higher score shows a move that the other threads have reduced away.
    findings.iter().min_by_key(|finding| Reverse((proof(finding), finding.depth, finding.score)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::mate_at;

    fn chosen(results: &[(i32, i32)]) -> (i32, i32) {
        let finding = |&(depth, score)| Finding {
            moves: Vec::new(),
            score,
            bound: Bound::Exact,
            depth,
            selective_depth: 0,
        };
        let findings: Vec<Finding> = results.iter().map(finding).collect();
        most_trusted(&findings).map(|finding| (finding.depth, finding.score)).unwrap()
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
