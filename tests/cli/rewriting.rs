//! Generated files go through each command that rewrites games, and through each pair of them in turn. No word
//! of the user's may go, and none may double.
//!
//! `FERZ_FUZZ_CASES=500 cargo test --test cli rewriting` runs longer.

use fastrand::Rng;
use ferz::pgn::Reader;
use ferz::{Move, Notation, Position};
use tempfile::TempDir;

use crate::ferz;
use crate::long_jobs::folder_with;
use crate::nothing_lost::{text, write};

/// In each, `W` becomes a word that the file has only once.
const COMMENTS: [&str; 14] = [
    "{W}",
    "{W, ход W}",
    "{W\n%W\n\n[W]}",
    "; W\n",
    "\n%W W\n",
    "{[%eval W] W}",
    "{W [%eval 0.17,35] W [%clk 0:01:00]}",
    "{W[%eval -7.77]W}",
    "{[%ferz W] W}",
    "{[%eval W [%ferz W}",
    "{Ferz: W.}",
    "({W})",
    "$14 {W} {}",
    "{W (W) ; \"W\" 1-0}",
];
const TAGS: [&str; 8] = [
    "[White \"W, W\"]\n",
    "[Annotator \"W\"]\n",
    "[Annotator \"W \\\"W\\\" \\\\ W\"]\n",
    "[Round W]\n",
    "[BlackElo \"W\"]\n",
    "[W \"W\"]\n",
    "%W\n",
    "; W\n",
];
/// These cannot be written again as they are.
const AWKWARD: [&str; 3] = ["; W } W\n", "W", "{W"];

const COMMANDS: [(&str, &str); 6] = [
    ("explore in --depth 1 --jobs 1", ""),
    ("explore in --depth 1 --jobs 1 --grow 3", ""),
    ("play --two-players --resume in", "undo\nundo\nundo\n"),
    ("play --depth 1 --resume in", "undo\na3\nh6\n"),
    ("review in --depth 1 --jobs 1", ""),
    ("convert in", ""),
];

struct Author {
    random: Rng,
    words: usize,
}

impl Author {
    fn fill(&mut self, forms: &[&str]) -> String {
        let form = self.random.choice(forms).unwrap();
        let mut parts = form.split('W');
        let first = parts.next().unwrap().to_owned();
        let text = parts.fold(first, |text, part| {
            // The `W` of `White` is itself.
            self.words += usize::from(!part.starts_with("hite"));
            if part.starts_with("hite") {
                format!("{text}W{part}")
            } else {
                format!("{text}Zq{}qz{part}", self.words)
            }
        });
        text + " "
    }

    fn line(&mut self, mut position: Position, depth: u32) -> String {
        let mut text = String::new();
        for _ in 0..self.random.usize(1..5) {
            let moves: Vec<Move> = position.legal_moves().collect();
            let Some(&mv) = self.random.choice(&moves) else { break };
            text += &(position.write_move(mv, Notation::San).unwrap() + " ");
            while self.random.u8(..5) < 2 {
                text += &if self.random.u8(..60) == 0 { self.fill(&AWKWARD) } else { self.fill(&COMMENTS) };
            }
            if depth < 2 && self.random.u8(..4) == 0 {
                text += &format!("({}{}) ", self.fill(&["", "{W}"]), self.line(position, depth + 1));
            }
            position = position.play(mv).unwrap();
        }
        text
    }

    fn game(&mut self) -> String {
        let title = self.fill(&["", "", "W W\n", "%W\n", "{W}\n"]);
        let tags: String =
            (0..self.random.usize(..4)).map(|_| self.fill(&TAGS).trim_end().to_owned() + "\n").collect();
        let (event, moves) = (self.fill(&["[Event \"W\"]"]), self.line(Position::start(), 0));
        format!("{title}{event}\n{tags}\n1. {moves}* {}\n\n", self.fill(&["", "{W}", "; W"]))
    }
}

/// Returns whether the command succeeded. What it prints takes the file's place, if that is its result.
fn rewrite(folder: &TempDir, (command, typed): (&str, &str)) -> bool {
    let before = text(folder, "in");
    let output = ferz().current_dir(folder).args(command.split(' ')).write_stdin(typed).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command} crashed on {before}");
    if !output.status.success() {
        assert_eq!(text(folder, "in"), before, "{command}");
    } else if command.starts_with("review") || command.starts_with("convert") {
        write(folder, "in", output.stdout);
    }
    output.status.success()
}

#[test]
fn no_word_goes_and_none_doubles() {
    let cases: u64 = std::env::var("FERZ_FUZZ_CASES").map_or(72, |count| count.parse().unwrap());
    let mut successes = [0; COMMANDS.len()];
    for seed in 0..cases {
        let pair = [seed as usize % COMMANDS.len(), seed as usize / COMMANDS.len() % COMMANDS.len()];
        let mut author = Author { random: Rng::with_seed(seed), words: 0 };
        let games = if pair.iter().any(|&index| COMMANDS[index].0.starts_with("play")) { 1 } else { 2 };
        let original: String = (0..games).map(|_| author.game()).collect();
        let folder = folder_with(&original);
        for index in pair {
            successes[index] += u64::from(rewrite(&folder, COMMANDS[index]));
            let now = text(&folder, "in");
            let context = format!("seed {seed}, {}:\n{original}\n{now}", COMMANDS[index].0);
            (1..=author.words).for_each(|word| {
                assert_eq!(now.matches(&format!("Zq{word}qz")).count(), 1, "{word}, {context}")
            });
            // A review gives its own scores in their place, but never over the source.
            if !pair.contains(&4) {
                ["0.17,35", "-7.77"].iter().for_each(|score| {
                    assert_eq!(now.matches(score).count(), original.matches(score).count(), "{context}")
                });
            }
            assert!(now == original || Reader::new(now.as_bytes()).all(|game| game.is_ok()), "{context}");
        }
        // The others add moves or take them back.
        let (last, once) = (COMMANDS[pair[1]], text(&folder, "in"));
        if last.1.is_empty() && !last.0.contains("--grow") {
            rewrite(&folder, last);
            assert_eq!(text(&folder, "in"), once, "seed {seed}, {}:\n{original}", last.0);
        }
    }
    // A command that refused every file would lose nothing either.
    assert!(successes.iter().all(|&count| count >= cases / 6), "{successes:?}");
}
