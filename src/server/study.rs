//! What is open on the analysis board: the games of one paste or file. They stay here, so a reload finds them.

use std::fs;

use serde::Deserialize;
use serde_json::json;

use super::folder::{Folder, Shelf};
use super::position::read_line;
use super::recent::Recent;
use super::reply::{Fault, Reply};
use super::sheet::{Change, Home, Sheet};
use super::{locked, words};
use crate::board::{Color, Piece, Position, Setup, Square};
use crate::files::file_name;
use crate::notation::items::{Contents, ItemReader, Known};
use crate::notation::pgn::{Dialect, Record};
use crate::notation::{Language, Variant};
use crate::play;
use crate::web::About;

/// The page lists them all.
const MOST_GAMES: u64 = 20_000;
/// Any more are only counted.
const MOST_WARNINGS: usize = 100;

#[derive(Default)]
pub(super) struct Studies(Recent<Study, 32>);

#[derive(Default)]
struct Study {
    sheets: Vec<Sheet>,
    /// The games that could not be read, and what is doubtful in the others.
    warnings: Vec<String>,
}

/// A game of a study, and for some questions a position in it.
#[derive(Deserialize)]
pub(super) struct Place {
    study: String,
    game: usize,
    #[serde(default)]
    line: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Edit {
    #[serde(flatten)]
    place: Place,
    change: Change,
}

/// With no file, a new board.
#[derive(Deserialize)]
pub(super) struct Opening {
    file: Option<SavedFile>,
}

#[derive(Deserialize)]
struct SavedFile {
    shelf: Shelf,
    file: String,
}

#[derive(Deserialize)]
pub(super) struct Arrangement {
    /// Each man's square and FEN letter.
    men: Vec<(String, char)>,
    turn: usize,
}

impl Study {
    fn of(record: Record) -> Self {
        Self { sheets: vec![Sheet::new(record)], ..Self::default() }
    }

    /// Reads positions or games in any notation and encoding. It fails only if there is nothing to show.
    fn read(bytes: &[u8], dialect: Dialect, language: Language) -> Result<Self, Fault> {
        let mut reader = ItemReader::new(bytes, Contents::Games(dialect), Known::default())?;
        let (mut study, mut first_error) = (Self::default(), None);
        while let Some(item) = reader.next_among(|_| true) {
            if reader.items_seen() > MOST_GAMES {
                return Err(words::too_many_games(MOST_GAMES, language).into());
            }
            study.warnings.extend(reader.warnings().iter().map(|doubt| words::advised(doubt, language)));
            match item {
                Ok(item) => study.sheets.push(Sheet::new(item.record)),
                Err(problem) => {
                    let message = words::advised(&problem, language);
                    first_error.get_or_insert_with(|| message.clone());
                    study.warnings.push(message);
                }
            }
        }
        if study.sheets.is_empty() {
            return Err(first_error.map_or_else(|| words::no_game(language).into(), Fault::from));
        }
        Ok(study)
    }
}

impl Studies {
    pub(super) fn read(&self, bytes: &[u8], dialect: Dialect, reply: &mut Reply) -> Result<(), Fault> {
        self.add(Study::read(bytes, dialect, reply.language)?, reply)
    }

    pub(super) fn set_up(
        &self,
        Arrangement { men, turn }: &Arrangement,
        reply: &mut Reply,
    ) -> Result<(), Fault> {
        let mut setup = Setup { turn: *Color::ALL.get(*turn).ok_or(Fault::Unknown)?, ..Setup::empty() };
        for (name, letter) in men {
            setup.squares[Square::from_name(name).ok_or(Fault::Unknown)?.index()] =
                Piece::from_letter(*letter);
        }
        setup.castling = Position::start().castling_rights();
        let position = setup.validate().map_err(|error| words::no_position(error, reply.language))?;
        let (position, _) = Position::read_fen(&position.fen(), Some(Variant::Standard))?;
        self.add(Study::of(Record::new(position)), reply)
    }

    /// A file that has not changed opens as the study that it was, with any review that has been made since.
    pub(super) fn open(&self, opening: &Opening, folder: &Folder, reply: &mut Reply) -> Result<(), Fault> {
        let Some(SavedFile { shelf, file }) = &opening.file else {
            return self.add(Study::of(Record::new(Position::start())), reply);
        };
        let contents = fs::read(folder.path(*shelf, file)?)?;
        let name = format!("{file}-{}-{:08x}", *shelf as u8, crc32fast::hash(&contents));
        self.0.get_or_make(&name, || {
            let mut study = Study::read(&contents, Dialect::Any, reply.language)?;
            match (shelf, &mut study.sheets[..]) {
                (Shelf::Games, [sheet]) => play::word_outcome(&mut sheet.record, reply.language),
                (Shelf::Analyses, [sheet]) if sheet.is_written_as(&contents) => {
                    sheet.settle_in(Home { name: file.clone(), contents });
                }
                _ => {}
            }
            Ok::<_, Fault>(study)
        })?;
        reply.send(&json!({ "study": name }))
    }

    fn add(&self, study: Study, reply: &mut Reply) -> Result<(), Fault> {
        let name = format!("{:012x}", fastrand::u64(..1 << 48));
        self.0.get_or_make(&name, || Ok::<_, Fault>(study))?;
        reply.send(&json!({ "study": name }))
    }

    pub(super) fn list_games(&self, place: &Place, reply: &mut Reply) -> Result<(), Fault> {
        let study = self.0.get(&place.study).ok_or(Fault::Unknown)?;
        let Study { sheets, warnings } = &*locked(&study);
        let games: Vec<About> =
            (1..).zip(sheets).map(|(index, sheet)| About::of(index, &sheet.record)).collect();
        let (told, untold) = warnings.split_at(warnings.len().min(MOST_WARNINGS));
        reply.send(&json!({ "games": games, "warnings": told, "moreWarnings": untold.len() }))
    }

    pub(super) fn with_sheet<T>(
        &self,
        place: &Place,
        work: impl FnOnce(&mut Sheet) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let study = self.0.get(&place.study).ok_or(Fault::Unknown)?;
        work(locked(&study).sheets.get_mut(place.game).ok_or(Fault::Unknown)?)
    }

    /// The moves that lead to `place`, which need not be among the game's.
    pub(super) fn line_to(&self, place: &Place, language: Language) -> Result<Record, Fault> {
        read_line(&self.with_sheet(place, |sheet| Ok(*sheet.record.start()))?, &place.line, language)
    }

    pub(super) fn show(&self, place: &Place, reply: &mut Reply) -> Result<(), Fault> {
        reply.send(&self.with_sheet(place, |sheet| Ok(sheet.json(reply.language)))?)
    }

    pub(super) fn edit(&self, Edit { place, change }: &Edit, reply: &mut Reply) -> Result<(), Fault> {
        let line: Vec<_> =
            self.line_to(place, reply.language)?.main_line.plies.iter().map(|ply| ply.mv).collect();
        self.with_sheet(place, |sheet| sheet.change(*change, &line))?;
        self.show(place, reply)
    }

    pub(super) fn save(&self, place: &Place, folder: &Folder, reply: &mut Reply) -> Result<(), Fault> {
        let path = self.with_sheet(place, |sheet| sheet.save(folder, reply.language))?;
        reply.send(&json!({ "path": file_name(&path) }))
    }

    /// Sends the FEN of the position, and the whole game as PGN.
    pub(super) fn export(&self, place: &Place, reply: &mut Reply) -> Result<(), Fault> {
        let fen = self.line_to(place, reply.language)?.to_game()?.position().fen();
        let (pgn, file) = self.with_sheet(place, |sheet| Ok((sheet.pgn(reply.language)?, sheet.file())))?;
        reply.send(&json!({ "fen": fen, "pgn": pgn, "file": file }))
    }
}
