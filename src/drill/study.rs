//! A puzzle as a chapter of a lichess study.

use crate::files::Seal;
use crate::notation::pgn::{Line, Note, Ply, Record};
use crate::notation::{Language, Notation};
use crate::phrases::DrillPhrase;
use crate::report::player::Mistake;

/// Holds the version of this format.
const VERSION_TAG: &str = "FerzDrill";
const SEAL: Seal = Seal("[", "]");

/// PGN with a chapter for each puzzle.
pub(crate) fn study(puzzles: &[Mistake], language: Language) -> String {
    let text = |puzzle| chapter(puzzle, language).to_text(Notation::San).expect("the moves are the search's");
    let mut text: String = puzzles.iter().map(text).collect();
    // The seal is one more tag of the first chapter.
    if let Some(tags_end) = text.find("]\n\n") {
        text.insert_str(tags_end + "]\n".len(), &SEAL.line(&text));
    }
    text
}

/// Whether `contents` are just as [`study`] wrote them.
pub(crate) fn is_study(contents: &[u8]) -> bool {
    SEAL.is_intact(contents)
}

/// The main line is the solution. The move of the game is a variation, with its refutation.
fn chapter(puzzle: &Mistake, language: Language) -> Record {
    let (reviewed, source) = (&puzzle.reviewed, &puzzle.source);
    let (side, played) = (reviewed.position.turn(), puzzle.played(language));
    let title = format!("{played} ({})", source.text(language));
    let mut record = Record::new(reviewed.position);
    let tags = [("Date", &source.date), ("White", &source.white), ("Black", &source.black)];
    for (name, value) in tags {
        value.iter().for_each(|value| record.set_tag(name, value));
    }
    record.set_tag("Event", &title);
    record.set_tag(VERSION_TAG, "1");
    record.set_tag("ChapterName", &title);
    record.set_tag("ChapterMode", "gamebook");
    record.set_tag("Orientation", &side.to_string().to_lowercase());

    let refutation = reviewed.refutation.iter().flat_map(|line| &line.moves);
    let mut mistake: Line = reviewed.played.iter().chain(refutation).copied().map(Ply::new).collect();
    let mark = reviewed.judgement.map(|judgement| Note::Nag(judgement.nag()));
    mistake.plies[0].notes.extend(mark.into_iter().chain(reviewed.explanation(language).map(Note::Comment)));

    // The student must find each move of the main line, so it goes on only where it is forcing.
    let forcing = reviewed.missed_win.as_ref().filter(|line| line.payoff.is_some());
    // lichess gives the student the side that moves last.
    let plies = forcing.map_or(1, |line| line.moves.len() - usize::from(line.moves.len().is_multiple_of(2)));
    record.main_line = puzzle.solution().moves[..plies].iter().copied().map(Ply::new).collect();
    record.main_line.comments.push(DrillPhrase::Task(side, &played).text(language));
    record.main_line.plies[0].notes.push(Note::Variation(mistake));
    record
}
