//! The network file. `docs/training.md` gives the layout.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use thiserror::Error;

use super::features::{Inputs, KingBuckets, Relations};
use super::head::{BANK, Head};
use super::kernels::{pair_up, place_of};
use super::network::{Network, Shape};

pub(crate) const MAGIC: [u8; 8] = *b"FERZNNUE";
const VERSION: u32 = 3;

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
    /// Reserved before version 3.
    hidden_width: u32,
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
            2..=VERSION => Relations::from_bits(header.relations).ok_or_else(|| damaged("unknown inputs"))?,
            other => return Err(NetworkError::Version(other)),
        };
        let inputs = Inputs { buckets: header.buckets, relations };
        let hidden_width = if header.version < 3 { BANK } else { header.hidden_width as usize };
        let shape = Shape::new(header.width as usize, header.relation_width as usize, hidden_width, inputs);
        let mut network = Self::zeroed(shape.map_err(NetworkError::Damaged)?);
        for part in network.parts_mut() {
            if !fill(&mut input, part)? {
                return Err(damaged("the file is too short"));
            }
        }
        if fill(&mut input, &mut [0])? {
            return Err(damaged("the file is too long"));
        }
        network.checksum = network.find_checksum();
        if network.checksum != header.checksum {
            return Err(damaged("the checksum does not match"));
        }
        if header.version < 3 {
            network.reorder_as_version_3();
        }
        Ok(network)
    }

    /// Earlier versions multiply the first half of a row by the second, and let the two sides' products take turns.
    fn reorder_as_version_3(&mut self) {
        let shape = self.shape;
        self.piece_rows.chunks_mut(shape.blocks()).for_each(pair_up);
        self.relation_rows.chunks_mut(shape.relation_blocks().max(1)).for_each(pair_up);
        for groups in self.first_weights.chunks_mut(shape.first_weights()) {
            let earlier = groups.to_vec();
            for input in 0..shape.width {
                let place = input % 2 * shape.width / 2 + place_of(input / 2);
                for (weights, earlier) in groups[place / 4].iter_mut().zip(earlier[input / 4]) {
                    weights[place % 4] = earlier[input % 4];
                }
            }
        }
    }

    #[cfg(feature = "train")]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let header = Header {
            magic: MAGIC,
            version: VERSION,
            width: self.shape.width as u32,
            buckets: self.shape.inputs.buckets,
            checksum: self.find_checksum(),
            relations: self.shape.inputs.relations.bits(),
            relation_width: self.shape.relation_width as u32,
            hidden_width: (self.shape.banks * BANK) as u32,
        };
        [bytemuck::bytes_of(&header), &self.parts().concat()].concat()
    }

    /// The weights, in the file's order.
    fn parts(&self) -> Vec<&[u8]> {
        let Self { shape, piece_rows, relation_rows, first_weights, heads, .. } = self;
        let mut parts = vec![cast_slice(piece_rows), cast_slice(relation_rows), cast_slice(first_weights)];
        for Head { banks, second_biases, output_weights } in heads.iter() {
            parts.extend([
                cast_slice(&banks[..shape.banks]),
                cast_slice(second_biases),
                cast_slice(output_weights),
            ]);
        }
        parts
    }

    fn parts_mut(&mut self) -> Vec<&mut [u8]> {
        let Self { shape, piece_rows, relation_rows, first_weights, heads, .. } = self;
        let mut parts =
            vec![cast_slice_mut(piece_rows), cast_slice_mut(relation_rows), cast_slice_mut(first_weights)];
        for Head { banks, second_biases, output_weights } in heads.iter_mut() {
            let banks = cast_slice_mut(&mut banks[..shape.banks]);
            parts.extend([banks, cast_slice_mut(second_biases), cast_slice_mut(output_weights)]);
        }
        parts
    }

    fn find_checksum(&self) -> u32 {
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
