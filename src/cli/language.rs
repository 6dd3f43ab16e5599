//! `--lang`: the language of what Ferz says.

use crate::notation::Language;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct LanguageFlag {
    /// The language of the messages [default: from the locale]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<Code>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Code {
    #[value(alias = "english")]
    En,
    #[value(alias = "russian")]
    Ru,
}

impl LanguageFlag {
    pub(super) fn is_named(&self) -> bool {
        self.lang.is_some()
    }

    pub(super) fn get(&self) -> Language {
        match self.lang {
            Some(Code::Ru) => Language::Russian,
            None if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ru")) => {
                Language::Russian
            }
            Some(Code::En) | None => Language::English,
        }
    }
}
