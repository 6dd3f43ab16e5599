//! One tag pair: `[Name "value"]`.

use crate::notation::letters::is_blank;

/// A word processor turns straight quotes into these.
const OPENING_QUOTES: [char; 4] = ['"', '“', '„', '«'];
const CLOSING_QUOTES: [char; 3] = ['”', '“', '»'];

/// A mail program may wrap a tag over this many lines.
const MAX_LINES: usize = 4;
/// How far past an escaped quote and its `]` a later end of the value is looked for.
const MAX_BYTES_PAST_END: usize = 1024;

pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    escaped_value: &'a str,
    /// The length of the whole pair.
    pub(super) length: usize,
}

impl<'a> Tag<'a> {
    /// The tag that `text` starts with.
    pub(super) fn leading(text: &'a str) -> Option<Self> {
        let inner = skip_spaces(text.strip_prefix('[')?);
        let (name, rest) = inner.split_at(inner.find(|c| !is_name_sign(c))?);
        let quoted = skip_spaces(rest);
        let value = quoted.strip_prefix(OPENING_QUOTES).filter(|_| !name.is_empty())?;
        let is_typeset = !quoted.starts_with('"');

        // Programs forget to escape quotes and backslashes, so only a quote before `]` ends the value,
        // and an escaped one does if no other will.
        let (mut found, mut escaped, mut lines) = (None::<Self>, false, 1);
        for (at, sign) in value.char_indices() {
            if sign == '[' && opens_tag(&value[at..]) {
                break;
            }
            if sign == '\n' {
                lines += 1;
                let next_line = value[at + 1..].trim_start_matches(is_space);
                if found.is_some() || lines > MAX_LINES || next_line.starts_with(['[', '\n']) {
                    break;
                }
            }
            if found.as_ref().is_some_and(|tag| at > tag.escaped_value.len() + MAX_BYTES_PAST_END) {
                break;
            }
            if (sign == '"' || is_typeset && CLOSING_QUOTES.contains(&sign))
                && let Some(after) = skip_spaces(&value[at + sign.len_utf8()..]).strip_prefix(']')
            {
                found = Some(Self { name, escaped_value: &value[..at], length: text.len() - after.len() });
                if !escaped {
                    break;
                }
            } else if sign == '"' && !escaped && found.is_some() {
                // This opens the value of the next tag on the line.
                break;
            }
            escaped = sign == '\\' && !escaped;
        }
        found
    }

    /// The same for a value with no quotes: `[Round 3]`. Only its place shows that this is a tag.
    pub(super) fn unquoted(text: &'a str) -> Option<Self> {
        let inner = text
            .strip_prefix('[')
            .filter(|inner| inner.starts_with(|sign: char| sign.is_ascii_uppercase()))?;
        let (pair, after) = inner.split_at(inner.find(['[', ']', '"', '\n'])?);
        let (name, value) = pair.split_once(is_space).filter(|(name, _)| name.chars().all(is_name_sign))?;
        after.starts_with(']').then(|| Self { name, escaped_value: value.trim(), length: pair.len() + 2 })
    }

    pub(super) fn value(&self) -> String {
        let (mut value, mut rest) = (String::with_capacity(self.escaped_value.len()), self.escaped_value);
        while let Some((before, after)) = rest.split_once('\\') {
            let (sign, after) =
                if after.starts_with(['"', '\\']) { after.split_at(1) } else { ("\\", after) };
            value.extend([before, sign]);
            rest = after;
        }
        value += rest;
        if value.contains('\n') {
            value.split('\n').map(str::trim).collect::<Vec<_>>().join(" ")
        } else {
            value
        }
    }
}

/// The length of the tag that `text` starts with. A faulty one reaches to the end of its line, or to a tag that
/// was written after it was cut.
pub(super) fn length(text: &str) -> usize {
    let ends = |&(at, sign): &(usize, char)| sign == '\n' || sign == '[' && opens_tag(&text[at..]);
    match Tag::leading(text).or_else(|| Tag::unquoted(text)) {
        Some(tag) => tag.length,
        None => text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at),
    }
}

/// Whether `text` starts like `[Event "Run`, as no value does whose quotes are escaped.
fn opens_tag(text: &str) -> bool {
    let rest = text[1..].trim_start_matches(|sign: char| sign.is_ascii_alphanumeric());
    text[1..].starts_with(|sign: char| sign.is_ascii_uppercase())
        && rest.strip_prefix(" \"").is_some_and(|value| !value.starts_with(']'))
}

pub(super) fn write(name: &str, value: &str, out: &mut String) {
    out.push('[');
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        out.push_str(name);
    } else {
        out.extend(name.chars().map(|c| if is_name_sign(c) { c } else { '_' }));
    }
    out.push_str(if name.is_empty() { "_ \"" } else { " \"" });
    for sign in value.chars() {
        match sign {
            '"' | '\\' => out.extend(['\\', sign]),
            '\n' | '\r' => out.push(' '),
            _ => out.push(sign),
        }
    }
    out.push_str("\"]\n");
}

fn is_name_sign(sign: char) -> bool {
    sign.is_alphanumeric() || matches!(sign, '_' | '+' | '#' | '=' | ':' | '-' | '.' | '/')
}

/// Passes over white space with at most one line break in it.
fn skip_spaces(text: &str) -> &str {
    if text.starts_with(|sign: char| sign.is_ascii_graphic()) {
        return text;
    }
    let rest = text.trim_start_matches(is_space);
    rest.strip_prefix('\n').map_or(rest, |next_line| next_line.trim_start_matches(is_space))
}

fn is_space(sign: char) -> bool {
    sign != '\n' && is_blank(sign)
}
