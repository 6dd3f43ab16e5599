//! The user's folder, with its games and analyses. The page can name a file in it, and nothing else.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::reply::{Fault, Reply};
use crate::notation::pgn::{Reader, Record};
use crate::web::About;

/// The page lists the newest files, and older ones stay in the folder.
const MOST_LISTED: usize = 200;

pub(super) struct Folder(PathBuf);

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Shelf {
    Games,
    Analyses,
}

const SHELVES: [Shelf; 2] = [Shelf::Games, Shelf::Analyses];

impl Folder {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        let folder = Self(path::absolute(path)?);
        SHELVES.iter().try_for_each(|&shelf| fs::create_dir_all(folder.shelf(shelf)))?;
        Ok(folder)
    }

    pub(super) fn root(&self) -> &Path {
        &self.0
    }

    fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.0.join(match shelf {
            Shelf::Games => "games",
            Shelf::Analyses => "analyses",
        })
    }

    /// Makes an empty file, named after the time in UTC, as in `2027-01-02-173000.pgn`.
    pub(super) fn new_file(&self, shelf: Shelf) -> io::Result<(String, PathBuf)> {
        let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH));
        let stem = now.to_string().replace('T', "-").replace([':', 'Z'], "");
        fs::create_dir_all(self.shelf(shelf))?;
        let (mut name, mut count) = (format!("{stem}.pgn"), 1);
        loop {
            let path = self.shelf(shelf).join(&name);
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => count += 1,
                made => return made.map(|_| (name, path)),
            }
            name = format!("{stem}-{count}.pgn");
        }
    }

    /// Only a plain PGN file on the shelf itself has a path. A link could lead out of the folder.
    pub(super) fn path(&self, shelf: Shelf, name: &str) -> Result<PathBuf, Fault> {
        let is_bare = Path::new(name).file_name() == Some(OsStr::new(name)) && name.ends_with(".pgn");
        let path = is_bare.then(|| self.shelf(shelf).join(name));
        path.filter(|path| path.symlink_metadata().is_ok_and(|file| file.is_file())).ok_or(Fault::Unknown)
    }

    /// The file's first game.
    pub(super) fn read(&self, shelf: Shelf, name: &str) -> Result<Record, Fault> {
        Ok(Reader::new(File::open(self.path(shelf, name)?)?).next().ok_or(Fault::Unknown)??)
    }

    /// Sends the newest first. A game that was left before its first move is not listed.
    pub(super) fn list(&self, reply: &mut Reply) -> Result<(), Fault> {
        let mut files = Vec::new();
        for shelf in SHELVES {
            let entries = fs::read_dir(self.shelf(shelf)).into_iter().flatten().flatten();
            files.extend(entries.filter_map(|entry| {
                let saved = entry.metadata().ok()?.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH);
                Some((Reverse(saved.ok()?), shelf, entry.file_name().into_string().ok()?))
            }));
        }
        files.sort_by_key(|&(saved, ..)| saved);
        let listed = files.into_iter().filter_map(|(Reverse(saved), shelf, file)| {
            let record = self.read(shelf, &file).ok()?;
            let (about, moves) = (About::of(1, &record), record.main_line.plies.len().div_ceil(2));
            let saved = saved.as_millis() as u64;
            (moves > 0 || shelf == Shelf::Analyses).then(
                || json!({ "shelf": shelf, "file": file, "about": about, "moves": moves, "saved": saved }),
            )
        });
        reply.send(&json!({ "files": listed.take(MOST_LISTED).collect::<Vec<Value>>() }))
    }
}
