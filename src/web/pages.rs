//! The pages of `review --html` and `explore --html`.

use serde::Serialize;

use super::ownership::{self, is_ferz_page};
use super::{About, Moves, element, game_line, head, start_tag};
use crate::analysis::input::Unread;
use crate::analysis::job::{Format, NOT_THIS_JOBS, has_fields, limits_in};
use crate::board::Color;
use crate::notation::Language;
use crate::notation::items::Item;
use crate::notation::pgn::Record;
use crate::review::Review;

const UNREAD: &str = "unread";

/// A page of games as they are written, with the score of each `[%eval]` in any variation. It is
/// shown from the side of a `repertoire`.
pub(crate) fn tree_page(records: &[Record], repertoire: Option<Color>, language: Language) -> String {
    let side = repertoire.unwrap_or(Color::White);
    let game =
        |(index, record)| game_line(&About::of(index, record), &Moves::of_tree(record, side, language));
    head(language).to_owned() + &(1..).zip(records).map(game).collect::<String>()
}

/// The page of a review that is being written.
pub(crate) struct Page {
    pub(crate) language: Language,
    /// It is listed after the last game.
    pub(crate) unread: Unread,
}

impl Format<Item, Review> for Page {
    fn head(&self) -> &'static str {
        head(self.language)
    }

    fn is_replaceable(&self, contents: &[u8]) -> bool {
        is_ferz_page(contents)
    }

    fn parse(&self, item: &Item, text: &str) -> Result<Option<String>, &'static str> {
        match ownership::elements(text).as_deref() {
            Some([about, moves]) if has_fields(about, &About::of(item.index, &item.record)) => {
                Ok(limits_in(moves))
            }
            _ => Err(NOT_THIS_JOBS),
        }
    }

    fn text_with_limits(&self, item: &Item, review: &Review, limits: &str) -> String {
        #[derive(Serialize)]
        struct Limited<'a> {
            limits: &'a str,
            #[serde(flatten)]
            moves: Moves,
        }
        game_line(
            &About::of(item.index, &item.record),
            &Limited { limits, moves: Moves::of_review(review, self.language) },
        )
    }

    fn opening(&self, item: &Item) -> String {
        element("game", &About::of(item.index, &item.record)) + &start_tag("moves") + "{"
    }

    fn text(&self, item: &Item, review: &Review) -> String {
        game_line(&About::of(item.index, &item.record), &Moves::of_review(review, self.language))
    }

    fn tail_opening(&self) -> Option<String> {
        Some(start_tag(UNREAD))
    }

    fn tail(&self) -> String {
        unread_line(&self.unread)
    }
}

/// The last line of a page, or nothing if all was read.
pub(super) fn unread_line(unread: &Unread) -> String {
    let list = unread.list();
    if list.count == 0 { String::new() } else { element(UNREAD, &*list) + "\n" }
}
