//! Writing a move down. The readers of moves forgive much; here every sign counts.

use crate::board::{Move, Position};
use crate::notation::{BadMove, Language, Style, excerpt};
use crate::phrases::course::{Form, Reason};

pub(super) fn text(position: &Position, mv: Move, form: Form, language: Language) -> String {
    let language = if language == Language::Russian { language } else { Language::English };
    let style = if form == Form::Long { Style::Long(language) } else { Style::Short(language) };
    position.write_styled(mv, style).unwrap_or_default()
}

/// English letters are right in any language.
pub(super) fn judge(
    typed: &str,
    position: &Position,
    mv: Move,
    form: Form,
    language: Language,
) -> Result<(), Reason> {
    let right = [language, Language::English].map(|language| text(position, mv, form, language));
    if right.iter().any(|right| signs(right).eq(signs(typed))) {
        return Ok(());
    }
    let [right, _] = right;
    Err(match position.parse_move(typed) {
        Ok(named) if named == mv => Reason::WrittenAs(right),
        Ok(named) => Reason::NamesAnother(position.man(named.from()), named.destination()),
        Err(error) if error.0 == BadMove::Malformed => Reason::NoMove,
        Err(error) => Reason::BadMove(excerpt(typed.trim()), error.0),
    })
}

/// The signs that count, with one spelling for those that look alike or mean the same.
fn signs(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&sign| !sign.is_whitespace() && !"!?=".contains(sign)).map(|sign| match sign {
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'р' => 'p',
        'К' => 'K',
        'С' => 'C',
        '0' | 'О' => 'O',
        '–' | '—' | '−' => '-',
        ':' | '#' | 'X' | 'х' | 'Х' | '×' => 'x',
        _ => sign,
    })
}
