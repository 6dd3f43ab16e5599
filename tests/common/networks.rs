//! Small networks, built from the layouts in `docs/training.md` and not by the trainer, whose writers may move on.

pub const WIDTH: usize = 128;
pub const HEADS: usize = 8;

/// The same numbers from `-reach` to `reach` on every platform and with any version of any crate.
pub fn noise(count: usize, reach: i32) -> impl Iterator<Item = i32> {
    (0..count as u32).map(move |n| (crc32fast::hash(&n.to_le_bytes()) >> 8) as i32 % (2 * reach + 1) - reach)
}

pub fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A network of two king buckets. From version 2 it is twice as wide, and half of it sees threats and pawn pairs.
/// From version 3 it has two banks.
pub fn network(version: u32) -> Vec<u8> {
    let (width, relations, relation_width) = if version == 1 { (WIDTH, 0, 0) } else { (2 * WIDTH, 3, WIDTH) };
    let (banks, hidden_width) = if version < 3 { (1, 0) } else { (2, 32) };
    let first_layer = 2 * 768 * width + (7680 + 1488) * relation_width;
    let buckets: [u8; 32] = std::array::from_fn(|square| u8::from(square >= 8));
    let weights = |count: usize| -> Vec<u8> { noise(count, 60).map(|weight| weight as u8).collect() };
    let biases = |count: usize| -> Vec<u8> { noise(count, 2000).flat_map(i32::to_le_bytes).collect() };
    let output: Vec<u8> = noise(32, 100).flat_map(|weight| (weight as i16).to_le_bytes()).collect();
    let head = [[biases(16), weights(32 * 32)].concat().repeat(banks), biases(32), output].concat();
    let body = [weights(first_layer), weights(HEADS * width * 16 * banks), head.repeat(HEADS)].concat();
    let checksum = crc32fast::hash(&[&buckets, &body[..]].concat());
    let (start, end) =
        (words(&[version, width as u32]), words(&[checksum, relations, relation_width as u32, hidden_width]));
    [b"FERZNNUE", &start[..], &buckets, &end, &body].concat()
}
