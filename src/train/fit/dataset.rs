//! Many shards as one shuffled stream of records.

use std::fmt;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::portion::{Portion, scattering_stride};
use crate::board::zobrist;
use crate::cpu::prefetch;
use crate::train::TrainError;
use crate::train::record::Record;
use crate::train::shard::{self, Shard};

pub(crate) struct Dataset {
    shards: Vec<Arc<Shard>>,
    portion: Portion,
    /// The length of the portions before each shard's.
    starts: Vec<u64>,
    length: u64,
    /// Keeps the records of one game apart.
    stride: u64,
}

impl Dataset {
    /// Opens shards, and all the shards in directories.
    pub(crate) fn open(paths: &[PathBuf]) -> Result<Self, TrainError> {
        let files = paths.iter().map(|path| shards_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
        let shards = files.par_iter().map(|path| Shard::open(path).map(Arc::new));
        Self::new(shards.collect::<Result<_, _>>()?, Portion::whole())
    }

    pub(crate) fn new(shards: Vec<Arc<Shard>>, portion: Portion) -> Result<Self, TrainError> {
        let (mut starts, mut length) = (Vec::new(), 0);
        for shard in &shards {
            starts.push(length);
            length += portion.length(shard.training().len());
        }
        if length == 0 {
            return Err(TrainError::Settings("the data holds no training records".to_owned()));
        }
        Ok(Self { shards, portion, starts, length, stride: scattering_stride(length) })
    }

    /// Any part of the stream that is this long holds each record of the portions once.
    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    /// Fills `records` with a part of the endless stream that `seed` starts.
    pub(super) fn draw(&self, seed: u64, part: Range<u64>, records: &mut Vec<Record>) {
        let offset = u128::from(zobrist::random(seed)) + u128::from(part.start) * u128::from(self.stride);
        let mut index = (offset % u128::from(self.length)) as u64;
        let mut places = part.map(|_| {
            index += self.stride;
            index -= if index >= self.length { self.length } else { 0 };
            let shard = self.starts.partition_point(|&start| start <= index) - 1;
            self.portion.get(self.shards[shard].training(), index - self.starts[shard])
        });
        records.clear();
        // Every record is a cache miss. Asking for several at once overlaps the waits.
        loop {
            let next: arrayvec::ArrayVec<&Record, 32> =
                places.by_ref().take(32).inspect(|&record| prefetch(record)).collect();
            if next.is_empty() {
                break;
            }
            records.extend(next);
        }
    }

    pub(super) fn held_out(&self) -> impl IndexedParallelIterator<Item = &[Record]> {
        self.shards.par_iter().map(|shard| shard.held_out())
    }
}

impl fmt::Display for Dataset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games: u64 = self.shards.iter().map(|shard| u64::from(shard.games())).sum();
        let held_out: usize = self.held_out().map(<[Record]>::len).sum();
        write!(f, "{} positions to train on and {held_out} held out, from {games} games", self.length)
    }
}

fn shards_at(path: &Path) -> Result<Vec<PathBuf>, TrainError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|error| TrainError::file(path, error))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == shard::EXTENSION));
    files.sort();
    if files.is_empty() {
        return Err(TrainError::file(path, format!("no .{} files here", shard::EXTENSION)));
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::train::record::Source;

    #[test]
    fn the_turns_of_one_pass_draw_each_record_of_each_shard_once() {
        let folder = tempfile::tempdir().unwrap();
        let shards = [0..30, 30..42].map(|scores| {
            let path = folder.path().join(scores.start.to_string());
            let records: Vec<Record> =
                scores.map(|score| Record::new(&Position::start(), score, Source::Teacher)).collect();
            Shard::write(&path, 1, &[], &records).unwrap();
            Arc::new(Shard::open(&path).unwrap())
        });
        let (mut scores, mut records) = (Vec::new(), Vec::new());
        for (hands, first) in [(3..5, 0), (5..8, 1000), (8..9, 77)] {
            let data = Dataset::new(shards.to_vec(), Portion::new(6, hands)).unwrap();
            data.draw(1, first..first + data.length(), &mut records);
            scores.extend(records.iter().map(Record::score));
        }
        scores.sort_unstable();
        assert_eq!(scores, Vec::from_iter(0..42));
    }
}
