//! What a job needs to know about the text of its results.

use serde::Serialize;
#[cfg(feature = "cli")]
use serde_json::Value;

pub(crate) const NOT_THIS_JOBS: &str = "something other than this job's results";

/// How the result `R` of a task `T` is written, and recognised again in an earlier run's file.
pub trait Format<T, R> {
    /// What stands once, before all results.
    fn head(&self) -> &'static str {
        ""
    }

    /// How the result starts, whatever the search finds.
    fn opening(&self, task: &T) -> String;

    /// The whole result, which ends with a line break.
    fn text(&self, task: &T, result: &R) -> String;

    /// The same, with a note of the search limits that it was made with, if the format has a place for one.
    fn text_with_limits(&self, task: &T, result: &R, _limits: &str) -> String {
        self.text(task, result)
    }

    /// Reads a whole result back. It gives the limits that it notes, or says why it is not that of `task`.
    fn parse(&self, task: &T, text: &str) -> Result<Option<String>, &'static str> {
        if !text.starts_with(&self.opening(task)) {
            return Err(NOT_THIS_JOBS);
        }
        self.objection(task, text).map_or(Ok(None), Err)
    }

    /// Whether these whole lines are all of a result.
    fn is_whole(&self, _lines: &str) -> bool {
        true
    }

    /// Why a whole result is not that of `task`, where its opening leaves a doubt. [`Self::parse`] asks this
    /// unless a format has its own.
    fn objection(&self, _task: &T, _text: &str) -> Option<&'static str> {
        None
    }

    /// Whether `part`, which has the opening of `task` and ends the file, is a result that was cut short.
    /// Only then is it dropped.
    fn is_cut_short(&self, _task: &T, _part: &str) -> bool {
        true
    }

    /// What stands after the last result. A job that resumes writes it anew.
    fn tail(&self) -> String {
        String::new()
    }

    /// How a tail starts, unless it is empty. No result may start so.
    fn tail_opening(&self) -> Option<String> {
        None
    }

    /// Whether all of a file was written in this format, by any job of any release, so that it may be
    /// written over.
    fn is_replaceable(&self, _contents: &[u8]) -> bool {
        false
    }
}

/// Parses a result that is a JSON object, which must have the fields of `heading`.
#[cfg(feature = "cli")]
pub(crate) fn parse_json(text: &str, heading: &impl Serialize) -> Result<Value, &'static str> {
    serde_json::from_str(text).ok().filter(|stored| has_fields(stored, heading)).ok_or(NOT_THIS_JOBS)
}

#[cfg(feature = "cli")]
pub(crate) fn has_fields(stored: &Value, fields: &impl Serialize) -> bool {
    let wanted = serde_json::to_value(fields).expect("every key is text");
    wanted
        .as_object()
        .is_some_and(|fields| fields.iter().all(|(name, value)| stored.get(name) == Some(value)))
}

/// The limits that a JSON result notes.
#[cfg(feature = "cli")]
pub(crate) fn limits_in(stored: &Value) -> Option<String> {
    stored["limits"].as_str().map(str::to_owned)
}

pub(crate) fn json_line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("every key is text") + "\n"
}

/// The opening of any JSON object that starts with these fields and has more.
#[cfg(feature = "cli")]
pub(crate) fn json_opening(first_fields: &impl Serialize) -> String {
    json_line(first_fields).replace("}\n", ",")
}
