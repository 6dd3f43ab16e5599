//! One game on the analysis board: its moves, its review, and the file that it is saved in.

use std::fs;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use super::folder::{Folder, Shelf};
use super::reply::Fault;
use super::variations;
use crate::board::Move;
use crate::files::{self, HeldFile};
use crate::notation::pgn::{MAX_NESTING, Record};
use crate::notation::{Language, Notation};
use crate::review::Review;
use crate::rules::GameResult;
use crate::web::{About, Moves};

pub(super) struct Sheet {
    /// Without the review's annotations.
    pub(super) record: Record,
    pub(super) review: Option<Review>,
    home: Option<Home>,
    is_saved: bool,
}

/// A file among the analyses, and what it held when it was last read or written.
pub(super) struct Home {
    pub(super) name: String,
    pub(super) contents: Vec<u8>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Change {
    Add,
    Delete,
    Promote,
}

impl Sheet {
    /// A game that `ferz review` has annotated comes with its review.
    pub(super) fn new(record: Record) -> Self {
        let review = Review::restore(&record);
        let record = review.as_ref().map_or(record, |review| review.record().clone());
        Self { record, review, home: None, is_saved: false }
    }

    /// Whether saving would give these very lines. Only then can it lose nothing of a file that holds them.
    pub(super) fn is_written_as(&self, contents: &[u8]) -> bool {
        // A review's tags may change places with those of the start position.
        fn sorted_lines(text: &[u8]) -> Vec<&[u8]> {
            let mut lines: Vec<_> = text.split(|&byte| byte == b'\n').collect();
            lines.sort_unstable();
            lines
        }
        let mut texts =
            [Language::English, Language::Russian].into_iter().flat_map(|language| self.pgn(language));
        texts.any(|text| sorted_lines(text.as_bytes()) == sorted_lines(contents))
    }

    pub(super) fn settle_in(&mut self, home: Home) {
        (self.home, self.is_saved) = (Some(home), true);
    }

    pub(super) fn file(&self) -> Option<String> {
        self.home.as_ref().map(|home| home.name.clone())
    }

    pub(super) fn json(&self, language: Language) -> Value {
        let moves = match &self.review {
            Some(review) => Moves::of_review(review, language),
            None => Moves::of_record(&self.record, language),
        };
        json!({ "about": About::of(1, &self.record), "moves": moves, "isSaved": self.is_saved })
    }

    /// `line` leads to the move that is changed. A result and a review last as long as the main line does.
    pub(super) fn change(&mut self, change: Change, line: &[Option<Move>]) -> Result<(), Fault> {
        let mut record = self.record.clone();
        let may_grow = self.review.is_none() && record.result() == GameResult::Undecided;
        match change {
            Change::Add => variations::add(&mut record.main_line, line, may_grow),
            Change::Delete => variations::delete(&mut record.main_line, line),
            Change::Promote => variations::promote(&mut record.main_line, line),
        }
        if variations::depth(&record.main_line) > MAX_NESTING {
            return Err(format!("variations may nest {MAX_NESTING} deep").into());
        }
        if !have_same_main_line(&record, &self.record) && record.result() != GameResult::Undecided {
            record.set_result(GameResult::Undecided);
            record.remove_tag("Termination");
        }
        self.is_saved &= record == self.record;
        self.record = record;
        self.review = self.review.take().and_then(|review| self.fitted(review));
        Ok(())
    }

    /// The main line may have changed while the review ran.
    pub(super) fn take_review(&mut self, review: Review) {
        if let Some(review) = self.fitted(review) {
            (self.record, self.review, self.is_saved) = (review.record().clone(), Some(review), false);
        }
    }

    fn fitted(&self, review: Review) -> Option<Review> {
        have_same_main_line(review.record(), &self.record).then(|| review.for_record(&self.record))
    }

    pub(super) fn pgn(&self, language: Language) -> Result<String, Fault> {
        let annotated = self.review.as_ref().map(|review| review.annotated_in(language));
        Ok(annotated.as_ref().unwrap_or(&self.record).to_text(Notation::San)?)
    }

    /// Saves to its own file, or to a new one if it has none or something else has changed that.
    pub(super) fn save(&mut self, folder: &Folder, language: Language) -> Result<PathBuf, Fault> {
        let contents = self.pgn(language)?.into_bytes();
        let own = self.home.as_ref().and_then(|home| {
            let path = folder.path(Shelf::Analyses, &home.name).ok()?;
            let file = HeldFile::open(&path).ok()?;
            (fs::read(&path).ok()? == home.contents).then(|| (home.name.clone(), path, file))
        });
        let (name, path) = match own {
            Some((name, path, mut file)) => file.replace(&contents).map(|()| (name, path))?,
            None => {
                let (name, path) = folder.new_file(Shelf::Analyses)?;
                files::replace(&path, &contents).map(|()| (name, path))?
            }
        };
        self.settle_in(Home { name, contents });
        Ok(path)
    }
}

fn have_same_main_line(one: &Record, other: &Record) -> bool {
    one.main_line.plies.iter().map(|ply| ply.mv).eq(other.main_line.plies.iter().map(|ply| ply.mv))
}
