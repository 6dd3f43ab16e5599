//! The shapes that a network can be trained in.

use crate::eval::features::KingBuckets;

/// Each layout splits the buckets of the one before, so a network can grow into the next and lose nothing.
#[rustfmt::skip]
pub(crate) const LAYOUTS: [KingBuckets; 5] = [
    KingBuckets([0; 32]),
    KingBuckets([0, 0, 1, 1,  2, 2, 2, 2,  3, 3, 3, 3,  3, 3, 3, 3,  3, 3, 3, 3,  3, 3, 3, 3,  3, 3, 3, 3,  3, 3, 3, 3]),
    KingBuckets([0, 1, 2, 3,  4, 4, 5, 5,  6, 6, 7, 7,  8, 8, 8, 8,  9, 9, 9, 9,  9, 9, 9, 9,  9, 9, 9, 9,  9, 9, 9, 9]),
    KingBuckets([0, 1, 2, 3,  4, 5, 6, 7,  8, 8, 9, 9,  10, 10, 11, 11,  12, 12, 13, 13,  14, 14, 15, 15,  14, 14, 15, 15,  14, 14, 15, 15]),
    KingBuckets([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31]),
];

/// The names of the sets of inputs, by `Relations::bits`.
pub(crate) const INPUTS: [&str; 4] = ["pieces", "threats", "pawn-pairs", "all"];
