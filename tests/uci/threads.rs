//! More threads than cores.

use ferz::Game;

use crate::driver::Ferz;

#[test]
fn every_kind_of_end_gives_a_sound_move() {
    let mut ferz = Ferz::start();
    ferz.set("Threads", 16);
    for go in ["go movetime 20", "go wtime 30 btime 30", "go infinite ; stop", "go nodes 5000", "go depth 4"]
    {
        ferz.search(go).assert_sound(&Game::default());
    }
}

/// A search does not wait for its helpers, so whatever uses the table next has to.
#[test]
fn no_helper_writes_to_the_table_after_it_is_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hash");
    let mut ferz = Ferz::start();
    ferz.set("Hash", 1).set("Threads", 16).set("HashFile", file.display());
    for _ in 0..5 {
        ferz.search("go movetime 20 ; ucinewgame ; setoption name SaveHashToFile");
        ferz.until("was saved");
        assert!(std::fs::read(&file).unwrap()[32..][..1 << 20].iter().all(|&byte| byte == 0));
    }
}
