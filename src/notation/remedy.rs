//! What a caller could say of its input to settle an error or a doubt. The program words these as its flags.

use std::fmt::Display;

use super::Language;

#[derive(Clone, Copy)]
pub(crate) enum Remedy {
    NameEncoding,
    /// One of these two.
    NameLanguage(Language, Language),
    NameVariant,
    ReadAsBook,
}

pub(crate) trait Remediable: Display {
    fn remedy(&self) -> Option<Remedy>;
}
