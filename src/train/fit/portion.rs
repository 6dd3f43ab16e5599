//! The part of a shard that one turn of a long run learns from.
//!
//! Random draws would miss some records and repeat others, and a network learns less from that.

use std::ops::Range;

/// A shard's records are dealt into hands, like cards. A portion is some of the hands.
pub(crate) struct Portion {
    hands: u64,
    chosen: Vec<u64>,
}

impl Portion {
    /// Past the last of the `hands`, the `numbers` go round again.
    pub(crate) fn new(hands: u64, numbers: Range<u64>) -> Self {
        let stride = scattering_stride(hands);
        Self { hands, chosen: numbers.map(|number| number * stride % hands).collect() }
    }

    pub(super) fn whole() -> Self {
        Self::new(1, 0..1)
    }

    /// Its length in a shard of that many records. The last round of the deal is filled from the first.
    pub(super) fn length(&self, records: usize) -> u64 {
        (records as u64).div_ceil(self.hands) * self.chosen.len() as u64
    }

    #[inline]
    pub(super) fn get<'a, T>(&self, records: &'a [T], index: u64) -> &'a T {
        let (round, hand) = (index as usize / self.chosen.len(), index as usize % self.chosen.len());
        &records[(round * self.hands as usize + self.chosen[hand] as usize) % records.len()]
    }
}

/// Steps of this size visit each of `length` places in a ring once, and never two neighbours close together.
pub(super) fn scattering_stride(length: u64) -> u64 {
    let golden_section = (length as f64 * 0.381_966_011_250_105) as u64;
    (golden_section..).find(|&stride| coprime(stride, length)).unwrap_or(1)
}

fn coprime(a: u64, b: u64) -> bool {
    if b == 0 { a == 1 } else { coprime(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often each of some records is in the portions of twelve hands that lie between the `bounds`.
    fn visits(count: usize, bounds: &[u64]) -> Vec<u32> {
        let (records, mut visits): (Vec<usize>, _) = ((0..count).collect(), vec![0; count]);
        for pair in bounds.windows(2) {
            let portion = Portion::new(12, pair[0]..pair[1]);
            (0..portion.length(count)).for_each(|index| visits[*portion.get(&records, index)] += 1);
        }
        visits
    }

    #[test]
    fn turns_that_go_round_the_hands_visit_all_records_equally() {
        assert_eq!(visits(60, &[7, 11, 15, 19]), [1; 60]);
        assert_eq!(visits(60, &[100, 101, 117, 124]), [2; 60]);
    }

    #[test]
    fn no_record_is_lost_where_the_deal_does_not_come_out_even() {
        assert_eq!(visits(22, &[0, 5, 12]), [[2; 2].as_slice(), &[1; 20]].concat());
        assert_eq!(visits(3, &[0, 5, 12]), [4; 3]);
        assert!(visits(0, &[0, 5, 12]).is_empty());
    }
}
