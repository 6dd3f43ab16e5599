//! Reviews kept in a folder, one file a game, so that a second run and a run after a kill search nothing twice.

use std::env;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::engine::Engine;
use crate::files;
use crate::notation::Notation;
use crate::notation::pgn::{Ply, Reader, Record};
use crate::review::Review;
use crate::rules::IllegalMove;
use crate::search::{Control, Limits};

pub(crate) struct ReviewCache {
    folder: PathBuf,
    limits: Limits,
    /// All else that shapes a review.
    maker: String,
    fault: OnceLock<io::Error>,
}

impl ReviewCache {
    /// `settings` tell all that shapes a search besides `limits`, the tablebases included.
    pub(crate) fn new(folder: PathBuf, limits: Limits, settings: &str) -> io::Result<Self> {
        // The program holds the network, the search and the rules of review, whatever its version says.
        let program = crc32fast::hash(&fs::read(env::current_exe()?)?);
        Ok(Self { folder, limits, maker: format!("{program:08x} {settings}"), fault: OnceLock::new() })
    }

    /// The review that is written in `record`, or else the one that was kept, or else a new one.
    pub(crate) fn review(
        &self,
        engine: &mut Engine,
        record: &Record,
        progress: &dyn Fn(f64),
    ) -> Result<Review, IllegalMove> {
        if let Some(review) = Review::restore(record) {
            return Ok(review);
        }
        let bare = moves_only(record);
        let path = self.path(&bare)?;
        if let Some(review) = kept(&path, &bare) {
            return Ok(review.for_record(record));
        }
        let review = Review::with_progress(engine, &bare, &self.limits, &Control::new(), progress)?;
        let text = review.annotated().to_text(Notation::San)?;
        if let Err(error) =
            fs::create_dir_all(&self.folder).and_then(|()| files::replace(&path, text.as_bytes()))
        {
            self.fault.get_or_init(|| error);
        }
        Ok(review.for_record(record))
    }

    /// Why a review could not be kept, if one could not.
    pub(crate) fn fault(&self) -> Option<(&Path, &io::Error)> {
        self.fault.get().map(|error| (self.folder.as_path(), error))
    }

    fn path(&self, bare: &Record) -> Result<PathBuf, IllegalMove> {
        let job = format!("{} {:?} {}", self.maker, self.limits, bare.to_text(Notation::Uci)?);
        let end = bare.to_game()?.position().key();
        Ok(self.folder.join(format!("{end:016x}{:08x}.pgn", crc32fast::hash(job.as_bytes()))))
    }
}

/// All that a review depends on. Names and notes stay out of the folder.
fn moves_only(record: &Record) -> Record {
    let mut bare = Record::new(*record.start());
    bare.main_line = record.main_line.plies.iter().map(|ply| Ply { mv: ply.mv, notes: Vec::new() }).collect();
    bare.set_result(record.result());
    bare
}

fn kept(path: &Path, bare: &Record) -> Option<Review> {
    let written = Reader::new(File::open(path).ok()?).next()?.ok()?;
    Review::restore(&written).filter(|_| moves_only(&written) == *bare)
}
