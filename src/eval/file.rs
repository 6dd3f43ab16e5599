//! The network file. `docs/training.md` gives the layout.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use thiserror::Error;

use super::features::{Inputs, KingBuckets, Relations};
use super::network::{Network, Shape};

pub(crate) const MAGIC: [u8; 8] = *b"FERZNNUE";
/// Version 1 has no inputs but the pieces, and such networks are still written in it.
const VERSION: u32 = 2;

const _: () = assert!(cfg!(target_endian = "little"), "weights are copied from the file as they are");

/// Why a network file was refused.
///
/// ```
/// let error = ferz::Engine::new().load_network("Cargo.toml".as_ref()).unwrap_err();
/// assert_eq!(error.to_string(), "not a Ferz network");
/// ```
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file could not be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// It is some other kind of file.
    #[error("not a Ferz network")]
    Foreign,
    /// A later release wrote it.
    #[error("a network of format version {0}, and this Ferz reads up to version {VERSION}")]
    Version(u32),
    /// It has been cut short or changed.
    #[error("a damaged network: {0}")]
    Damaged(String),
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    width: u32,
    buckets: KingBuckets,
    /// CRC-32 of the buckets and the weights.
    checksum: u32,
    /// This and the next are reserved in version 1.
    relations: u32,
    relation_width: u32,
    reserved: u32,
}

impl Network {
    pub(crate) fn open(path: &Path) -> Result<Self, NetworkError> {
        Self::read(File::open(path)?)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Self::read(bytes)
    }

    fn read(mut input: impl Read) -> Result<Self, NetworkError> {
        let damaged = |reason: &str| NetworkError::Damaged(reason.to_owned());
        let mut header = Header::zeroed();
        if !fill(&mut input, bytemuck::bytes_of_mut(&mut header))? || header.magic != MAGIC {
            return Err(NetworkError::Foreign);
        }
        let relations = match header.version {
            1 => Relations::default(),
            VERSION => Relations::from_bits(header.relations).ok_or_else(|| damaged("unknown inputs"))?,
            other => return Err(NetworkError::Version(other)),
        };
        let inputs = Inputs { buckets: header.buckets, relations };
        let shape = Shape::new(header.width as usize, header.relation_width as usize, inputs);
        let mut network = Self::zeroed(shape.map_err(NetworkError::Damaged)?);
        for part in network.parts_mut() {
            if !fill(&mut input, part)? {
                return Err(damaged("the file is too short"));
            }
        }
        if fill(&mut input, &mut [0])? {
            return Err(damaged("the file is too long"));
        }
        if network.checksum() != header.checksum {
            return Err(damaged("the checksum does not match"));
        }
        Ok(network)
    }

    #[cfg(feature = "train")]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let relations = self.shape.inputs.relations.bits();
        let header = Header {
            magic: MAGIC,
            version: if relations == 0 { 1 } else { VERSION },
            width: self.shape.width as u32,
            buckets: self.shape.inputs.buckets,
            checksum: self.checksum(),
            relations,
            relation_width: self.shape.relation_width as u32,
            reserved: 0,
        };
        [bytemuck::bytes_of(&header), &self.parts().concat()].concat()
    }

    fn parts(&self) -> [&[u8]; 4] {
        let Self { piece_rows, relation_rows, first_weights, heads, .. } = self;
        [cast_slice(piece_rows), cast_slice(relation_rows), cast_slice(first_weights), cast_slice(heads)]
    }

    fn parts_mut(&mut self) -> [&mut [u8]; 4] {
        let Self { piece_rows, relation_rows, first_weights, heads, .. } = self;
        [
            cast_slice_mut(piece_rows),
            cast_slice_mut(relation_rows),
            cast_slice_mut(first_weights),
            cast_slice_mut(heads),
        ]
    }

    /// Tells one network from another.
    pub(crate) fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&self.shape.inputs.buckets.0);
        self.parts().iter().for_each(|part| hasher.update(part));
        hasher.finalize()
    }
}

/// Whether the input held enough bytes.
fn fill(input: &mut impl Read, bytes: &mut [u8]) -> io::Result<bool> {
    match input.read_exact(bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        outcome => outcome.map(|()| true),
    }
}
