//! `--moves` and `--searchmoves`: lists of moves as people type them.

use std::ffi::OsString;
use std::path::Path;

use crate::analysis::positions::TaskMoves;
use crate::notation::typed_moves::TypedMoves;
use crate::notation::{Epd, Language};

#[derive(clap::Args)]
pub(super) struct MoveFlags {
    /// Play these moves first, in any notation: "1. e4 e5 2. Nf3"
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
    /// Consider only these moves
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    searchmoves: Vec<String>,
}

impl MoveFlags {
    /// A FEN or a file that was typed after a list, and so was taken for its last move.
    pub(super) fn take_source(&mut self) -> Option<OsString> {
        let is_source = |word: &mut String| {
            matches!(word.as_str(), "-" | "startpos") || Epd::is_meant(word) || Path::new(word).is_file()
        };
        let mut lists = [&mut self.moves, &mut self.searchmoves].into_iter().filter(|list| list.len() > 1);
        lists.find_map(|list| list.pop_if(is_source)).map(OsString::from)
    }

    /// `--searchmoves` as a job records it after its limits, with no sign that would need an escape.
    pub(super) fn describe(&self) -> String {
        let moves = self.lists(None).candidates;
        let words: Vec<String> = moves
            .words()
            .map(|word| {
                word.replace(|sign: char| !sign.is_alphanumeric() && !('♔'..='♟').contains(&sign), "")
            })
            .collect();
        if words.is_empty() { String::new() } else { format!(", searchmoves {}", words.join(" ")) }
    }

    pub(super) fn lists(&self, language: Option<Language>) -> TaskMoves {
        TaskMoves {
            played: TypedMoves(self.moves.join(" ")),
            candidates: TypedMoves(self.searchmoves.join(" ")),
            language,
        }
    }
}
