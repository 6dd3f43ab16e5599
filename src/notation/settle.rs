//! Settling the language of a game or a list of moves: by its letters, then by which reading is legal.

use std::fmt;

use super::letters::Letter;
use super::{Language, MoveText};
#[cfg(feature = "cli")]
use super::{Remediable, Remedy};

/// A language that has this many more of the letters than any other needs no more proof.
const CLEAR_LEAD: u32 = 3;

/// The languages that have most of the letters in `moves`, the likeliest first. Of those that mean the
/// same by them, one stands for all. A misprinted letter is outvoted, and so gets the blame.
///
/// Each move comes with its text. `earlier` is a language that the same file has used.
pub(crate) fn candidates<'a>(
    moves: impl Iterator<Item = (&'a MoveText, &'a str)> + Clone,
    earlier: Option<Language>,
) -> Vec<Language> {
    let mut votes = [0; Language::ALL.len()];
    let mut letters: Vec<Letter> = Vec::new();
    for letter in moves.clone().flat_map(|(written, _)| written.letters()) {
        for &language in Language::ALL {
            votes[language as usize] += u32::from(letter.role(language).is_some());
        }
        let most = votes.into_iter().max().unwrap_or(0);
        if votes.iter().filter(|&&count| count + CLEAR_LEAD > most).count() == 1 {
            break;
        }
        if !letters.contains(&letter) {
            letters.push(letter);
        }
    }

    let most = votes.into_iter().max().unwrap_or(0);
    let mut languages: Vec<Language> =
        Language::ALL.iter().copied().filter(|&language| votes[language as usize] == most).collect();
    if languages.len() == 1 {
        return languages;
    }
    let has_russian_signs = moves.into_iter().any(|(_, word)| word.contains([':', 'а', 'с', 'е', 'х', 'Х']));
    languages.sort_by_key(|&language| match language {
        Language::Russian if has_russian_signs => 0,
        Language::English if letters.iter().all(|letter| letter.is_native_to(language)) => 1,
        _ if Some(language) == earlier => 2,
        _ if letters.iter().all(|letter| letter.is_native_to(language)) => 3,
        _ => 4,
    });
    let agree = |one, other| letters.iter().all(|letter| letter.role(one) == letter.role(other));
    let mut distinct: Vec<Language> = Vec::new();
    for language in languages {
        if !distinct.iter().any(|&kept| agree(kept, language)) {
            distinct.push(language);
        }
    }
    distinct
}

/// The letters could be in another language than the one `taken`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LanguageDoubt {
    pub(crate) taken: Language,
    pub(crate) rival: Language,
}

impl fmt::Display for LanguageDoubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { taken, rival } = self;
        write!(f, "the piece letters are read as {taken}, but could be {rival}, with other moves")
    }
}

#[cfg(feature = "cli")]
impl Remediable for LanguageDoubt {
    fn remedy(&self) -> Option<Remedy> {
        Some(Remedy::NameLanguage(self.taken, self.rival))
    }
}

/// A text that can be read in any language.
pub(crate) trait Readings {
    type Reading;
    type Error;

    fn read_in(&self, language: Language) -> Result<Self::Reading, Self::Error>;

    fn agree(one: &Self::Reading, other: &Self::Reading) -> bool;

    /// How far a reading came before it failed.
    fn reach(error: &Self::Error) -> usize;

    /// The reading in the first of `candidates` that is legal throughout. If none is, the one that gets
    /// furthest is what the writer meant. English is the standard, so only `earlier` casts doubt on it.
    fn settle(
        &self,
        candidates: &[Language],
        earlier: Option<Language>,
    ) -> Result<Settled<Self::Reading>, Self::Error> {
        let mut others = candidates.iter().copied();
        let mut language = others.next().unwrap_or(Language::English);
        let mut outcome = self.read_in(language);
        while let Err(furthest) = &outcome
            && let Some(next) = others.next()
        {
            match self.read_in(next) {
                Err(error) if Self::reach(&error) <= Self::reach(furthest) => {}
                better => (language, outcome) = (next, better),
            }
        }
        let reading = outcome?;
        // An `R` that is legal only as a king's may well be a slip in an English game.
        let is_mended = candidates.first() == Some(&Language::English)
            && !matches!(language, Language::English | Language::Russian);
        let rival = others
            .filter(|&rival| language != Language::English || Some(rival) == earlier)
            .find(|&rival| self.read_in(rival).is_ok_and(|other| !Self::agree(&reading, &other)))
            .or(is_mended.then_some(Language::English));
        Ok(Settled { reading, language, doubt: rival.map(|rival| LanguageDoubt { taken: language, rival }) })
    }
}

pub(crate) struct Settled<T> {
    pub(crate) reading: T,
    pub(crate) language: Language,
    pub(crate) doubt: Option<LanguageDoubt>,
}
