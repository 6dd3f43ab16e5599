//! What a stored network means never changes: each version gives the scores that its first release gave.

use crate::driver::Ferz;
use crate::networks::network;

/// Both sides to move, both wings and buckets for each king, and most heads.
const POSITIONS: [&str; 6] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/5Q1p/PPP1BPPP/2KR3R b kq - 0 1",
    "2r5/pq3ppk/1p2pn1p/3pN3/3P4/1QP1P2P/P4PP1/2R3K1 w - - 0 1",
    "1k3r2/1pp4p/p2p2p1/4p3/4P3/P2PK3/1PP5/5R2 b - - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "8/8/1k6/4n3/8/8/5KP1/8 b - - 0 1",
];

fn scores(version: u32) -> [i32; 6] {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, network(version)).unwrap();
    let mut ferz = Ferz::start();
    assert_eq!(ferz.set("EvalFile", file.path().display()).ask(""), "");
    POSITIONS.map(|fen| {
        // A debug build holds the search's sums, updated move by move, against fresh ones.
        ferz.search(&format!("position fen {fen} ; go nodes 2000"));
        let said = ferz.ask("eval");
        said.split_once('(').unwrap().1.split_once(" network units").unwrap().0.parse().unwrap()
    })
}

#[test]
fn version_1_keeps_its_scores() {
    assert_eq!(scores(1), [-488, -1999, 1598, -117, 75, -808]);
}

#[test]
fn version_2_keeps_its_scores() {
    assert_eq!(scores(2), [136, -1225, -3072, 445, -1245, -404]);
}

#[test]
fn version_3_keeps_its_scores() {
    assert_eq!(scores(3), [-407, 1058, 427, -1027, -322, -278]);
}
