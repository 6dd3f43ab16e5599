//! The web pages: a fixed head with the viewer, and then one line of data for each game.
//!
//! No game depends on what follows it, so a page can grow while a long review runs, and opens at any time.

mod game;
#[cfg(feature = "cli")]
mod ownership;
#[cfg(feature = "cli")]
mod pages;
#[cfg(feature = "cli")]
mod report;
mod step;
mod tree;
mod verdict;

use once_cell::sync::Lazy;
use serde::Serialize;

use crate::analysis::job::json_line;
use crate::engine::Engine;
use crate::files::Seal;
use crate::notation::Language;
use crate::review::Review;
use crate::search::{Control, Limits};
pub(crate) use game::{About, Moves};
#[cfg(feature = "cli")]
pub(crate) use ownership::is_ferz_page;
#[cfg(feature = "cli")]
pub(crate) use pages::{Page, tree_page};
#[cfg(feature = "cli")]
pub(crate) use report::ReportPage;
#[cfg(feature = "cli")]
pub(crate) use step::{Evaluation, Step};
#[cfg(feature = "cli")]
pub(crate) use verdict::choice;

/// It follows the viewer, which is all of a page but its lines of data.
const SEAL: Seal = Seal("<meta name=\"checksum\" content='", "'>");
/// The limits that puzzles take their share of, where those of the review are unknown.
const PUZZLE_NODES: u64 = 100_000;

/// The scripts that `ferz board` shares. They start nothing by themselves.
macro_rules! viewer_script {
    ($words:literal) => {
        concat!(
            "\"use strict\";\n",
            include_str!($words),
            include_str!("assets/elements.js"),
            include_str!("assets/game.js"),
            include_str!("assets/marks.js"),
            include_str!("assets/board.js"),
            include_str!("assets/graph.js"),
            include_str!("assets/moves.js"),
            include_str!("assets/verdict.js"),
            include_str!("assets/panels.js"),
            include_str!("assets/practice.js"),
            include_str!("assets/viewer.js"),
        )
    };
}

macro_rules! head {
    ($code:literal, $words:literal) => {
        concat!(
            "<!doctype html>\n<html lang=\"",
            $code,
            "\">\n",
            include_str!("assets/layout.html"),
            include_str!("assets/viewer.html"),
            "<main id=\"report\" hidden></main>\n<footer id=\"credit\"></footer>\n",
            include_str!("assets/pieces.svg"),
            "<style>\n",
            include_str!("assets/style.css"),
            "</style>\n<script>\n",
            viewer_script!($words),
            include_str!("assets/address.js"),
            include_str!("assets/controls.js"),
            "</script>\n",
        )
    };
}

/// The viewer, and its seal.
fn head(language: Language) -> &'static str {
    static HEADS: Lazy<[String; 2]> =
        Lazy::new(|| [Language::English, Language::Russian].map(|language| SEAL.after(viewer(language))));
    &HEADS[usize::from(language == Language::Russian)]
}

fn viewer(language: Language) -> &'static str {
    if language == Language::Russian {
        head!("ru", "assets/russian.js")
    } else {
        head!("en", "assets/english.js")
    }
}

#[cfg(feature = "cli")]
pub(crate) const VIEWER_MARKUP: &str =
    concat!(include_str!("assets/viewer.html"), include_str!("assets/pieces.svg"));
#[cfg(feature = "cli")]
pub(crate) const VIEWER_STYLE: &str = include_str!("assets/style.css");

#[cfg(feature = "cli")]
pub(crate) fn viewer_script(language: Language) -> &'static str {
    if language == Language::Russian {
        viewer_script!("assets/russian.js")
    } else {
        viewer_script!("assets/english.js")
    }
}

impl Review {
    /// One page that shows all of `reviews`, and needs no other file and no network.
    ///
    /// It holds no engine, so every move in the place of each mistake is searched here, for about half a second a
    /// mistake.
    pub fn to_html(reviews: &[Self]) -> String {
        let language = Language::English;
        let mut engine = Engine::new();
        let game = |(index, mut review): (u64, Self)| {
            review.try_every_move(&mut engine, &Limits::nodes(PUZZLE_NODES), &Control::new());
            game_line(&About::of(index, review.record()), &Moves::of_review(&review, language))
        };
        head(language).to_owned() + &(1..).zip(reviews.iter().cloned()).map(game).collect::<String>()
    }
}

fn game_line(about: &About, moves: &impl Serialize) -> String {
    element("game", about) + &element("moves", moves) + "\n"
}

/// JSON in an element that no name or comment can end.
fn element(class: &str, data: &impl Serialize) -> String {
    format!("{}{}</script>", start_tag(class), json_line(data).trim_end().replace('<', "\\u003c"))
}

fn start_tag(class: &str) -> String {
    format!(r#"<script type="application/json" class="{class}">"#)
}
