//! A review as annotated PGN.

use super::{Review, cut_short};
use crate::analysis::job::{Format, NOT_THIS_JOBS};
use crate::notation::items::Item;
use crate::notation::pgn::{Reader, Record};
use crate::notation::{Language, Notation};

/// Standard PGN starts with this many tags, none of which a review changes.
const ROSTER_TAGS: usize = 7;
const LIMITS_TAG: &str = "FerzLimits";

/// Its comments are in this language.
pub(crate) struct Pgn(pub(crate) Language);

impl Format<Item, Review> for Pgn {
    fn opening(&self, game: &Item) -> String {
        pgn(&game.record).split_inclusive('\n').take(ROSTER_TAGS).collect()
    }

    fn text(&self, _: &Item, review: &Review) -> String {
        pgn(&review.annotated_in(self.0))
    }

    fn text_with_limits(&self, _: &Item, review: &Review, limits: &str) -> String {
        let mut record = review.annotated_in(self.0);
        record.set_tag(LIMITS_TAG, limits);
        pgn(&record)
    }

    /// A game ends at the first blank line after its tags that is not inside a comment.
    fn is_whole(&self, lines: &str) -> bool {
        let movetext = lines.strip_suffix("\n\n").and_then(|game| game.split_once("\n\n"));
        movetext.is_some_and(|(_, movetext)| movetext.rfind('{') <= movetext.rfind('}'))
    }

    fn parse(&self, game: &Item, text: &str) -> Result<Option<String>, &'static str> {
        let written = Reader::new(text.as_bytes()).next().and_then(Result::ok).ok_or(NOT_THIS_JOBS)?;
        let moves = |record: &Record| record.main_line.plies.iter().map(|ply| ply.mv).collect::<Vec<_>>();
        if written.roster().ne(game.record.roster()) {
            Err(NOT_THIS_JOBS)
        } else if written.start() != game.record.start() || moves(&written) != moves(&game.record) {
            Err("another game")
        } else if !is_reviewed(text) {
            Err("a game that was never reviewed")
        } else {
            Ok(written.tag(LIMITS_TAG).map(str::to_owned))
        }
    }

    fn is_cut_short(&self, game: &Item, part: &str) -> bool {
        let has_all_tags = part.contains("\n\n");
        (is_reviewed(part) || !has_all_tags) && cut_short::is_start_of_review(part, &pgn(&game.record))
    }
}

fn is_reviewed(text: &str) -> bool {
    text.lines().take_while(|line| !line.is_empty()).any(|tag| tag.starts_with("[FerzReview "))
}

fn pgn(record: &Record) -> String {
    record.to_text(Notation::San).expect("the reader and the search give only legal moves")
}
