//! Writing a review into its game, and erasing an earlier one.
//!
//! Other programs join comments and break their lines, so a review's text is known by its form alone:
//! `[%eval -1.20] Ferz: blunder (??); Nf3 was best.` The sign in brackets says that the move's NAG is ours,
//! and a variation is ours if its only note is a last comment like `Ferz: +0.31`. Each sentence has its
//! own `Ferz:`, so that none of the author's is taken for ours.

use once_cell::sync::Lazy;
use regex_lite::Regex;

use super::{Judgement, Review, ReviewedMove};
use crate::board::{Color, Move};
use crate::notation::Language;
use crate::notation::pgn::{Line, Note, Ply, Record, tree_notes};
use crate::phrases::Remark;
use crate::search::Score;
use crate::tactics::{Explanation, Payoff};

/// Holds the version of the form above. Version 1 was English, and had no explanations and no `?#`.
pub(super) const VERSION_TAG: &str = "FerzReview";
pub(super) const VERSION: &str = "2";
pub(super) const START_TAG: &str = "FerzStartEval";
pub(super) const CHECKSUM_TAG: &str = "FerzChecksum";
const ACCURACY_TAGS: [&str; 2] = ["FerzWhiteAccuracy", "FerzBlackAccuracy"];
const LOSS_TAGS: [&str; 2] = ["FerzWhiteAverageLoss", "FerzBlackAverageLoss"];

/// How our sentences start. These are part of the format: a new wording adds to them, and none may go.
const VERDICTS: &str = "only move|inaccuracy|mistake|blunder|missed mate in \\d+|\
    единственный ход|неточность|ошибка|грубая ошибка|упущен мат в \\d+ [а-я]+";
const OTHER_OPENINGS: &str = "missed a draw claim by|можно было потребовать ничью|\
    It (allows|misses) (\\d+\\.+|a draw)|It is stalemate|The best reply is \\d+\\.+|\
    Этот ход (допускает|упускает) (\\d+\\.+|ничью)|Этот ход ставит пат|Лучший ответ — \\d+\\.+";

static OUR_TEXT: Lazy<Regex> = Lazy::new(|| {
    let opening = format!(r"({VERDICTS})( \((?<sign>[!?#]+)\))?;|{OTHER_OPENINGS}");
    // The dots of a move number end no sentence.
    let rest = r"( \d+\.+[^\s\xa0.]|[^.])*\.";
    pattern(&format!(r"(\[%(eval [-+#.,0-9]+|ferz (refutation|missed) \d+)\]|Ferz: ({opening}){rest})( )?"))
});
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

    /// Takes out what [`Self::annotated`] puts in.
    pub(crate) fn erase_from(record: &mut Record) {
        for tag in [VERSION_TAG, START_TAG, CHECKSUM_TAG].iter().chain(&ACCURACY_TAGS).chain(&LOSS_TAGS) {
            record.remove_tag(tag);
        }
        record.remove_tag("FerzLimits");
        // An explored game has a score after every move, and so in the variations of an earlier review too.
        record.remove_tag(tree_notes::VERSION_TAG);
        tree_notes::erase(&mut record.main_line);
        record.main_line.plies.iter_mut().for_each(|ply| erase(&mut ply.notes));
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
    notes.insert(nags, Note::Comment(comment(reviewed, mark, language)));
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

fn comment(reviewed: &ReviewedMove, mark: Option<Judgement>, language: Language) -> String {
    // The remark on a missed mate is its name, with the length.
    let name = reviewed.judgement.filter(|&judgement| judgement != Judgement::MissedMate).map(Remark::Mark);
    let mut clauses: Vec<_> =
        name.into_iter().chain(reviewed.remarks()).map(|said| said.text(language)).collect();
    if let Some((first, mark)) = clauses.first_mut().zip(mark) {
        *first += &format!(" ({})", mark.sign());
    }
    let verdict = (!clauses.is_empty()).then(|| clauses.join("; ") + ".");
    // Many programs take PGN for Latin-1, which has no ellipsis.
    let sentences = reviewed.sentences(language).map(|sentence| sentence.replace('…', "..."));
    let words = verdict.into_iter().chain(sentences).map(|sentence| format!("Ferz: {sentence}"));
    let commands = [command("refutation", &reviewed.refutation), command("missed", &reviewed.missed_win)];
    let parts = [format!("[%eval {}]", eval(reviewed.score))].into_iter().chain(words);
    parts.chain(commands.into_iter().flatten()).collect::<Vec<_>>().join(" ")
}

/// Says that there is an explanation, and after how many plies it has won material. 0 is for none.
fn command(name: &str, line: &Option<Explanation>) -> Option<String> {
    let line = line.as_ref()?;
    let plies = if matches!(line.payoff, Some(Payoff::Material(_))) { line.moves.len() } else { 0 };
    Some(format!("[%ferz {name} {plies}]"))
}

fn variation(moves: &[Move], score: Score) -> Note {
    let mut line: Line = moves.iter().copied().map(Ply::new).collect();
    line.push_comment(format!("Ferz: {score}"));
    Note::Variation(line)
}

fn erase(notes: &mut Vec<Note>) {
    let mut our_nags = Vec::new();
    notes.retain_mut(|note| match note {
        Note::Comment(comment) if OUR_TEXT.is_match(comment) => {
            our_nags.extend(our_mark(comment).map(|mark| Note::Nag(mark.nag())));
            *comment = OUR_TEXT.replace_all(comment, "").trim_end().to_owned();
            !comment.is_empty()
        }
        Note::Variation(line) => score_of_our_variation(line).is_none(),
        _ => true,
    });
    notes.retain(|note| !our_nags.contains(note));
}

fn our_mark(comment: &str) -> Option<Judgement> {
    let sign = OUR_TEXT.captures_iter(comment).find_map(|found| found.name("sign"))?;
    Judgement::ALL.into_iter().find(|judgement| judgement.sign() == sign.as_str())
}

/// The score that ends `line`, if the line is ours.
pub(super) fn score_of_our_variation(line: &Line) -> Option<&str> {
    let (last, others) = line.plies.split_last()?;
    let [Note::Comment(comment)] = &last.notes[..] else { return None };
    let is_bare = line.comments.is_empty() && others.iter().all(|ply| ply.notes.is_empty());
    END_OF_OUR_LINE.captures(comment).filter(|_| is_bare)?.get(1).map(|score| score.as_str())
}
