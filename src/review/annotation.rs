//! Writing a review into its game, and erasing an earlier one.
//!
//! Other programs join comments and break their lines, and people write into them. So each remark has a mark,
//! `[%ferz remark 12 9f3a61c0 4]`: the number of its words, their checksum, and the move's NAG if that is ours.
//! Words that do not match their mark are the author's. A variation is ours if its only note is a last comment
//! like `Ferz: +0.31`.

use std::ops::Range;

use once_cell::sync::Lazy;
use regex_lite::Regex;

use super::{Judgement, Review, ReviewedMove, stored};
use crate::board::{Color, Move};
use crate::notation::pgn::{Line, Note, Ply, Record, tree_notes};
use crate::notation::{CastlingStyle, Language};
use crate::phrases::Remark;
use crate::search::Score;
use crate::tactics::{Explanation, Payoff};

/// Holds the version of the form above.
pub(super) const VERSION_TAG: &str = "FerzReview";
pub(super) const VERSION: &str = "3";
pub(super) const START_TAG: &str = "FerzStartEval";
pub(super) const CHECKSUM_TAG: &str = "FerzChecksum";
/// A game that lacks them gets them for good.
pub(super) const OPENING_TAGS: [&str; 2] = ["ECO", "Opening"];
const ACCURACY_TAGS: [&str; 2] = ["FerzWhiteAccuracy", "FerzBlackAccuracy"];
pub(super) const LOSS_TAGS: [&str; 2] = ["FerzWhiteAverageLoss", "FerzBlackAverageLoss"];
/// The first word of a remark.
const SIGNATURE: &str = "Ferz:";
/// No remark is longer.
const MOST_WORDS: usize = 500;

static OUR_COMMAND: Lazy<Regex> =
    Lazy::new(|| pattern(r"\[%(eval [-+#.,0-9]+|ferz (refutation|missed|praise|remark)( [0-9a-f]+)+)\]( )?"));
static MARK: Lazy<Regex> = Lazy::new(|| pattern(r"\[%ferz remark (\d+) ([0-9a-f]+) (\d+)\]"));
static WORD: Lazy<Regex> = Lazy::new(|| Regex::new(r"([^\s\xa0]+)[\s\xa0]*").expect("the pattern is sound"));
static END_OF_OUR_LINE: Lazy<Regex> = Lazy::new(|| pattern(r"^Ferz: ([-+#.0-9]+)$"));

/// A space in `text` stands for any gap, a line break or a no-break space included.
pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(&text.replace(' ', r"[\s\xa0]+")).expect("the pattern is sound")
}

impl Review {
    /// The game with the review written into it. Its own notes stay; those of an earlier review, and any
    /// `[%eval]` in the main line, give way.
    pub fn annotated(&self) -> Record {
        self.annotated_in(Language::English)
    }

    /// Like [`Self::annotated`], with the comments in `language`.
    pub fn annotated_in(&self, language: Language) -> Record {
        let mut record = self.record.clone();
        let opening = self.opening.map(|opening| [opening.eco, opening.name]);
        for (tag, value) in OPENING_TAGS.into_iter().zip(opening.into_iter().flatten()) {
            if record.tag(tag).is_none_or(|own| ["", "?"].contains(&own)) {
                record.set_tag(tag, value);
            }
        }
        record.set_tag(VERSION_TAG, VERSION);
        record.set_tag(START_TAG, &eval(self.start_score));
        record.set_tag(CHECKSUM_TAG, &self.checksum());
        for side in Color::ALL {
            if let Some(performance) = self.performance(side) {
                record.set_tag(ACCURACY_TAGS[side.index()], &format!("{:.1}", performance.accuracy));
                record.set_tag(LOSS_TAGS[side.index()], &performance.average_loss.to_string());
            }
        }
        for (ply, reviewed) in record.main_line.plies.iter_mut().zip(&self.moves) {
            annotate(&mut ply.notes, reviewed, language);
        }
        record
    }

    /// Takes out what [`Self::annotated`] puts in, but for the opening's tags.
    pub(crate) fn erase_from(record: &mut Record) {
        let may_be_unmarked = record.tag(VERSION_TAG) != Some(VERSION);
        for tag in [VERSION_TAG, START_TAG, CHECKSUM_TAG].iter().chain(&ACCURACY_TAGS).chain(&LOSS_TAGS) {
            record.remove_tag(tag);
        }
        record.remove_tag("FerzLimits");
        // An explored game has a score after every move, and so in the variations of an earlier review too.
        record.remove_tag(tree_notes::VERSION_TAG);
        tree_notes::erase(&mut record.main_line);
        record.main_line.plies.iter_mut().for_each(|ply| erase(&mut ply.notes, may_be_unmarked));
    }

    /// Covers what `restore` brings back.
    pub(super) fn checksum(&self) -> String {
        let mut hasher = crc32fast::Hasher::new();
        let mut add = |moves: &[Move], score: Score| {
            moves.iter().for_each(|mv| hasher.update(mv.uci(CastlingStyle::Chess960).as_bytes()));
            hasher.update(eval(score).as_bytes());
        };
        add(&[], self.start_score);
        for reviewed in &self.moves {
            add(reviewed.played.as_slice(), reviewed.score);
            reviewed.better.iter().take(1).for_each(|better| add(&better.moves, better.score));
            reviewed.refutation.iter().for_each(|refutation| add(&refutation.moves, reviewed.score));
            reviewed.missed_win.iter().for_each(|_| add(&[], reviewed.score));
            reviewed.praise().iter().for_each(|_| add(&[], reviewed.score));
        }
        format!("{:08x}", hasher.finalize())
    }
}

impl ReviewedMove {
    fn praise(&self) -> Option<Judgement> {
        self.judgement.filter(|judgement| judgement.is_praise())
    }
}

fn annotate(notes: &mut Vec<Note>, reviewed: &ReviewedMove, language: Language) {
    // A move takes one mark, and the author's comes first.
    let is_marked = notes.iter().any(|note| matches!(note, Note::Nag(1..=6 | 9)));
    let mark = reviewed.judgement.filter(|_| !is_marked);
    if let Some(mark) = mark {
        notes.insert(0, Note::Nag(mark.nag()));
    }
    let nags = notes.iter().take_while(|note| matches!(note, Note::Nag(_))).count();
    let parts = [
        Some(format!("[%eval {}]", eval(reviewed.score))),
        remark(reviewed, mark, language),
        command("refutation", &reviewed.refutation),
        command("missed", &reviewed.missed_win),
        reviewed.praise().map(|praise| format!("[%ferz praise {}]", praise.nag())),
    ];
    notes.insert(nags, Note::Comment(parts.into_iter().flatten().collect::<Vec<_>>().join(" ")));
    notes.extend(reviewed.better.iter().map(|better| variation(&better.moves, better.score)));
    // A variation replaces a move, so the refutation starts by repeating it.
    if let Some(refutation) = reviewed.refutation.as_ref().filter(|line| !line.moves.is_empty()) {
        notes.push(variation(&[reviewed.played.as_slice(), &refutation.moves].concat(), reviewed.score));
    }
}

/// A score as `[%eval]` has it.
pub(super) fn eval(score: Score) -> String {
    score.to_string().trim_start_matches('+').to_owned()
}

/// The words on a move, and their mark.
fn remark(reviewed: &ReviewedMove, mark: Option<Judgement>, language: Language) -> Option<String> {
    // The remark on a missed mate is its name, with the length.
    let name = reviewed.judgement.filter(|&judgement| judgement != Judgement::MissedMate).map(Remark::Mark);
    let remarks = name.or(reviewed.is_book.then_some(Remark::Book)).into_iter().chain(reviewed.remarks());
    let mut clauses: Vec<_> = remarks.map(|said| said.text(language)).collect();
    if let Some((first, mark)) = clauses.first_mut().zip(mark) {
        *first += &format!(" ({})", mark.sign());
    }
    let verdict = (!clauses.is_empty()).then(|| clauses.join("; ") + ".");
    let sentences =
        verdict.into_iter().chain(reviewed.explanation(language)).reduce(|all, next| all + " " + &next)?;
    // Many programs take PGN for Latin-1, which has no ellipsis.
    let text = format!("{SIGNATURE} {}", sentences.replace('…', "..."));
    let words: Vec<&str> = text.split_whitespace().collect();
    let nag = mark.map_or(0, Judgement::nag);
    Some(format!("{text} [%ferz remark {} {} {nag}]", words.len(), checksum(&words)))
}

fn checksum(words: &[&str]) -> String {
    format!("{:08x}", crc32fast::hash(words.join(" ").as_bytes()))
}

/// Says that there is an explanation, and after how many plies it has won material. 0 is for none.
fn command(name: &str, line: &Option<Explanation>) -> Option<String> {
    let line = line.as_ref()?;
    let plies = if matches!(line.payoff, Some(Payoff::Material(_))) { line.moves.len() } else { 0 };
    Some(format!("[%ferz {name} {plies}]"))
}

fn variation(moves: &[Move], score: Score) -> Note {
    let mut line: Line = moves.iter().copied().map(Ply::new).collect();
    line.push_comment(format!("{SIGNATURE} {score}"));
    Note::Variation(line)
}

fn erase(notes: &mut Vec<Note>, may_be_unmarked: bool) {
    let mut our_nags = Vec::new();
    notes.retain_mut(|note| match note {
        Note::Comment(comment) => {
            let (mark, length) =
                (MARK.captures(comment).map(|mark| [1, 2, 3].map(|at| mark[at].to_owned())), comment.len());
            if let Some([count, sum, nag]) = mark {
                our_nags.extend(nag.parse().map(Note::Nag));
                let place = count.parse().ok().and_then(|count| place_of_remark(comment, count, &sum));
                comment.replace_range(place.unwrap_or_default(), "");
            } else if may_be_unmarked {
                our_nags.extend(stored::erase_unmarked_remarks(comment).map(|mark| Note::Nag(mark.nag())));
            }
            *comment = OUR_COMMAND.replace_all(comment, "").into_owned();
            let was_ours = comment.len() < length;
            if was_ours {
                comment.truncate(comment.trim_end().len());
            }
            !(was_ours && comment.is_empty())
        }
        Note::Variation(line) => score_of_our_variation(line).is_none(),
        Note::Nag(_) => true,
    });
    notes.retain(|note| !our_nags.contains(note));
}

/// Where `comment` has so many words with this checksum.
fn place_of_remark(comment: &str, count: usize, sum: &str) -> Option<Range<usize>> {
    let (places, words): (Vec<Range<usize>>, Vec<&str>) = WORD
        .captures_iter(comment)
        .filter_map(|found| Some((found.get(0)?.range(), found.get(1)?.as_str())))
        .unzip();
    let mut runs = words.windows(count.clamp(1, MOST_WORDS));
    let first = runs.position(|run| run[0] == SIGNATURE && checksum(run) == sum)?;
    Some(places[first].start..places.get(first + count.checked_sub(1)?)?.end)
}

/// The score that ends `line`, if the line is ours.
pub(super) fn score_of_our_variation(line: &Line) -> Option<&str> {
    let (last, others) = line.plies.split_last()?;
    let [Note::Comment(comment)] = &last.notes[..] else { return None };
    let is_bare = line.comments.is_empty() && others.iter().all(|ply| ply.notes.is_empty());
    END_OF_OUR_LINE.captures(comment).filter(|_| is_bare)?.get(1).map(|score| score.as_str())
}
