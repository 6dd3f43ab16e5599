//! The remarks in stored reviews of versions 1 and 2, which have no marks and are known by their words.

use once_cell::sync::Lazy;
use regex_lite::Regex;

use super::Judgement;
use super::annotation::pattern;

/// How their sentences start, each after a `Ferz:` of its own.
const VERDICTS: &str = "only move|inaccuracy|mistake|blunder|missed mate in \\d+|\
    единственный ход|неточность|ошибка|грубая ошибка|упущен мат в \\d+ [а-я]+";
const OTHER_OPENINGS: &str = "missed a draw claim by|можно было потребовать ничью|\
    It (allows|misses) (\\d+\\.+|a draw)|It is stalemate|The best reply is \\d+\\.+|\
    Этот ход (допускает|упускает) (\\d+\\.+|ничью)|Этот ход ставит пат|Лучший ответ — \\d+\\.+";

static SENTENCE: Lazy<Regex> = Lazy::new(|| {
    let opening = format!(r"({VERDICTS})( \((?<sign>[!?#]+)\))?;|{OTHER_OPENINGS}");
    // The dots of a move number end no sentence.
    let rest = r"( \d+\.+[^\s\xa0.]|[^.])*\.";
    pattern(&format!(r"Ferz: ({opening}){rest}( )?"))
});

/// Returns the move's mark, if a sign in brackets says that it was Ferz's.
pub(super) fn erase_unmarked_remarks(comment: &mut String) -> Option<Judgement> {
    let sign = SENTENCE.captures_iter(comment).find_map(|found| found.name("sign"));
    let mark = Judgement::ALL.into_iter().find(|mark| Some(mark.sign()) == sign.map(|sign| sign.as_str()));
    *comment = SENTENCE.replace_all(comment, "").into_owned();
    mark
}
