//! What is remembered of the user: the exercises solved, the page's language and the last game's settings.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::play::GameSettings;
use super::reply::Fault;
use super::{FirstLanguage, locked};
use crate::files::{HeldFile, file_name};
use crate::notation::Language;

const VERSION: u32 = 1;

pub(super) struct Profile {
    path: PathBuf,
    language: Mutex<Language>,
    /// This server's changes wait for each other. The file's lock keeps out those of another.
    changing: Mutex<()>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Contents {
    version: u32,
    pub(super) solved: BTreeSet<String>,
    language: Option<String>,
    pub(super) last_game: Option<GameSettings>,
}

#[derive(Deserialize)]
pub(super) struct LanguageChoice {
    code: String,
}

pub(super) fn language_of(code: &str) -> Language {
    if code == "ru" { Language::Russian } else { Language::English }
}

pub(super) fn code_of(language: Language) -> &'static str {
    if language == Language::Russian { "ru" } else { "en" }
}

impl Profile {
    pub(super) fn new(folder: &Path, first: FirstLanguage) -> Self {
        let path = folder.join("profile.json");
        let language = match first {
            FirstLanguage::Named(language) => language,
            FirstLanguage::OfLocale(language) => {
                read(&path).ok().and_then(|kept| kept.language).map_or(language, |code| language_of(&code))
            }
        };
        Self { path, language: language.into(), changing: Mutex::default() }
    }

    pub(super) fn language(&self) -> Language {
        *locked(&self.language)
    }

    pub(super) fn choose_language(&self, choice: &LanguageChoice) {
        let language = language_of(&choice.code);
        *locked(&self.language) = language;
        // The language holds for this run even so, and the course tells of a profile that cannot be written.
        let _ = self.change(|contents| contents.language = Some(code_of(language).into()));
    }

    pub(super) fn read(&self) -> Result<Contents, Fault> {
        read(&self.path).map_err(|error| self.fault(&error))
    }

    /// A file that cannot be read is left as it is.
    pub(super) fn change(&self, change: impl FnOnce(&mut Contents)) -> Result<(), Fault> {
        let _turn = locked(&self.changing);
        let changed = HeldFile::open(&self.path).and_then(|mut file| {
            let mut contents = read(&self.path)?;
            change(&mut contents);
            file.replace(&serde_json::to_vec_pretty(&contents)?)
        });
        changed.map_err(|error| self.fault(&error))
    }

    fn fault(&self, error: &io::Error) -> Fault {
        format!("{}: {error}", file_name(&self.path)).into()
    }
}

fn read(path: &Path) -> io::Result<Contents> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
    }
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(Contents { version: VERSION, ..Contents::default() });
        }
        text => text?,
    };
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str::<Head>(text)?.version {
        VERSION => Ok(serde_json::from_str(text)?),
        other => {
            Err(io::Error::other(format!("it is of version {other}, and this Ferz reads version {VERSION}")))
        }
    }
}
