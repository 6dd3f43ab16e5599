//! The file from which a run goes on after a kill. `docs/training.md` gives the layout.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use super::Trainer;
use super::model::Model;
use super::schedule::Schedule;
use crate::eval::features::{Inputs, KingBuckets, Relations};
use crate::eval::head::BANK;
use crate::eval::network::Shape;
use crate::train::TrainError;
use crate::train::files::{checksum, write_whole};

const MAGIC: [u8; 8] = *b"FERZCKPT";
const VERSION: u32 = 3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    width: u32,
    buckets: KingBuckets,
    schedule: Schedule,
    steps_done: u64,
    /// CRC-32 of all that follows the header.
    checksum: u32,
    /// Reserved before version 3.
    hidden_width: u32,
}

/// Follows the header from version 2 on.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Extension {
    relations: u32,
    relation_width: u32,
    shards_done: u32,
}

pub(crate) fn is_checkpoint(path: &Path) -> bool {
    let mut magic = [0; 8];
    File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok() && magic == MAGIC
}

impl Trainer {
    pub(super) fn save_checkpoint(&self, path: &Path) -> Result<(), TrainError> {
        let shape = self.model.network.shape;
        let extension = Extension {
            relations: shape.inputs.relations.bits(),
            relation_width: shape.relation_width as u32,
            shards_done: self.shards_done,
        };
        let body = [vec![bytemuck::bytes_of(&extension)], self.model.state()].concat();
        let header = Header {
            magic: MAGIC,
            version: VERSION,
            width: shape.width as u32,
            buckets: shape.inputs.buckets,
            schedule: self.schedule,
            steps_done: self.steps_done,
            checksum: checksum(&body),
            hidden_width: (shape.banks * BANK) as u32,
        };
        write_whole(path, &[vec![bytemuck::bytes_of(&header)], body].concat())
    }

    pub(crate) fn from_checkpoint(path: &Path) -> Result<Self, TrainError> {
        let refuse = |reason: &str| TrainError::file(path, reason);
        let damaged = || refuse("damaged: the length or the checksum does not match");
        let bytes = fs::read(path).map_err(|error| TrainError::file(path, error))?;
        let mut rest = &bytes[..];
        let header = take::<Header>(&mut rest).filter(|header| header.magic == MAGIC);
        let Header {
            version, width, buckets, schedule, steps_done, checksum: expected, hidden_width, ..
        } = header.ok_or_else(|| refuse("not a checkpoint"))?;
        if !(1..=VERSION).contains(&version) {
            return Err(refuse(&format!(
                "a checkpoint of version {version}, and this Ferz reads up to version {VERSION}"
            )));
        }
        if checksum(&[rest]) != expected || steps_done > schedule.steps {
            return Err(damaged());
        }
        let extension =
            if version == 1 { Extension::zeroed() } else { take(&mut rest).ok_or_else(damaged)? };
        let relations = Relations::from_bits(extension.relations).ok_or_else(damaged)?;
        let hidden_width = if version < 3 { BANK } else { hidden_width as usize };
        let shape = Shape::new(
            width as usize,
            extension.relation_width as usize,
            hidden_width,
            Inputs { buckets, relations },
        );
        let mut model = Model::random(shape.map_err(|_| damaged())?, 0);
        for part in model.state_mut() {
            part.copy_from_slice(rest.split_off(..part.len()).ok_or_else(damaged)?);
        }
        if !rest.is_empty() {
            return Err(damaged());
        }
        Ok(Self { steps_done, shards_done: extension.shards_done, ..Self::new(model, schedule) })
    }
}

fn take<T: Pod>(bytes: &mut &[u8]) -> Option<T> {
    bytes.split_off(..size_of::<T>()).map(bytemuck::pod_read_unaligned)
}
