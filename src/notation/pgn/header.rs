//! The tags that mean something to the rules: `FEN`, `SetUp`, `Variant` and `Result`.

use super::lexer::{Kind, Token};
use super::problem::{Cause, Fault};
use super::record::Record;
use super::results;
use super::tag::{self, Tag};
use crate::board::Position;
use crate::notation::Variant;

/// FICS calls a game wild if it starts from another position.
const STANDARD_NAMES: [&str; 12] = [
    "standard",
    "chess",
    "normal",
    "classical",
    "wild0",
    "wild1",
    "wild2",
    "wild3",
    "wild4",
    "wild5",
    "wild8",
    "wild8a",
];
/// These stand above games of both variants.
const VAGUE_NAMES: [&str; 2] = ["", "fromposition"];
const CHESS960_NAMES: [&str; 9] = [
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "dfrc",
    "freestyle",
    "wildfr",
];

/// The Seven Tag Roster, with the value of each where nothing is known.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

fn is_among(variant: &str, names: &[&str]) -> bool {
    let name: String = variant.chars().filter(|c| c.is_alphanumeric()).collect();
    names.contains(&name.to_lowercase().as_str())
}

pub(super) fn names_chess960(variant: &str) -> bool {
    is_among(variant, &CHESS960_NAMES)
}

/// A record with the tags among `tokens`, and the start that they give. `variant` holds where no tag names
/// one.
pub(super) fn read(
    text: &str,
    tokens: &[Token],
    mut variant: Option<Variant>,
    warnings: &mut Vec<Fault>,
) -> Result<Record, Fault> {
    if let [.., last, Token { kind: Kind::Cut, .. }] = tokens {
        return Err(last.fault(text, Cause::CutInTags));
    }
    let mut record = Record::new(Position::start());
    // Other variants have FENs of their own, so the variant's name is the better complaint, and comes first.
    let mut fens = Vec::new();
    for token in tokens.iter().filter(|token| matches!(token.kind, Kind::Tag)) {
        let tag = Tag::leading(token.text(text)).or_else(|| Tag::unquoted(token.text(text)));
        let tag = tag.ok_or_else(|| token.fault(text, Cause::Tag))?;
        let value = tag.value();
        if tag.name.eq_ignore_ascii_case("Variant") {
            if names_chess960(&value) {
                variant = Some(Variant::Chess960);
            } else if is_among(&value, &STANDARD_NAMES) {
                variant = Some(Variant::Standard);
            } else if !is_among(&value, &VAGUE_NAMES) {
                return Err(token.fault(text, Cause::Variant));
            }
        } else if tag.name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty() {
            fens.push((token, record.tags.len()));
        }
        record.tags.push((tag.name.to_owned(), value));
    }
    for (index, &(token, tag)) in fens.iter().enumerate() {
        // An EPD's semicolon is often pasted with it.
        let fen = record.tags[tag].1.trim_end().trim_end_matches(';');
        let (start, doubts) = Position::read_fen(fen, variant).map_err(|error| token.fault(text, error))?;
        if index == 0 {
            record.start = start;
            warnings.extend(doubts.into_iter().map(|doubt| token.fault(text, Cause::Start(doubt))));
        } else if start != record.start {
            return Err(token.fault(text, Cause::SecondFen));
        }
    }
    Ok(record)
}

/// Makes a result of a last word such as `0-0` or `+/-`, where the `Result` tag shows that it is a forfeit,
/// or where it can be nothing else.
pub(super) fn mark_forfeit(text: &str, tokens: &mut [Token], record: &Record) {
    let last = tokens.iter_mut().rfind(|token| !matches!(token.kind, Kind::Comment));
    if let Some(last) = last.filter(|last| !matches!(last.kind, Kind::Result(_)))
        && let Some(result) = results::forfeit(last.text(text))
        && (matches!(last.kind, Kind::Word)
            || record.tag("Result").and_then(results::forfeit) == Some(result))
    {
        last.kind = Kind::Result(result);
    }
}

impl Record {
    /// The values of the Seven Tag Roster, as standard PGN has them.
    pub(crate) fn roster(&self) -> impl Iterator<Item = &str> {
        let unknown = |name, value| if name == "Result" { self.result.as_str() } else { value };
        ROSTER.into_iter().map(move |(name, value)| self.tag(name).unwrap_or(unknown(name, value)))
    }
}

/// Writes the record's escape lines and tags, and those that its start needs. With `roster`, the Seven Tag Roster comes
/// first and is complete.
pub(super) fn write(record: &Record, roster: bool, out: &mut String) {
    record.escape_lines.iter().for_each(|line| out.extend([line, "\n"]));
    let mut tags: Vec<(&str, &str)> = record.tags().collect();
    let fen = fen_to_write(record);
    if let Some(fen) = &fen {
        if record.start.is_chess960() && !record.tag("Variant").is_some_and(names_chess960) {
            set(&mut tags, "Variant", "Chess960");
        }
        set(&mut tags, "SetUp", "1");
        set(&mut tags, "FEN", fen);
    }
    for ((name, _), value) in ROSTER.into_iter().zip(record.roster()).filter(|_| roster) {
        if let Some(at) = tags.iter().position(|tag| tag.0.eq_ignore_ascii_case(name)) {
            tags.remove(at);
        }
        tag::write(name, value, out);
    }
    for (name, value) in tags {
        tag::write(name, value, out);
    }
}

/// The `FEN` tag as it was written, if other programs will read it as the record's start.
fn fen_to_write(record: &Record) -> Option<String> {
    let Some(written) = record.tag("FEN") else {
        return (record.start != Position::start()).then(|| record.start.fen());
    };
    let is_sound = written.split(' ').count() == 6
        && Position::from_fen_with_repairs(written)
            .is_ok_and(|(start, repairs)| start == record.start && repairs.is_empty());
    Some(if is_sound { written.to_owned() } else { record.start.fen() })
}

fn set<'a>(tags: &mut Vec<(&'a str, &'a str)>, name: &'a str, value: &'a str) {
    match tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
        Some(tag) => *tag = (name, value),
        None => tags.push((name, value)),
    }
}
