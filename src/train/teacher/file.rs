//! Reading a teacher's file.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use bytemuck::Pod;

use super::{ARCHITECTURES, ByteRows, HEADS, Head, ROWS, Teacher};
use crate::eval::kernels::{pair_up, place_of};
use crate::eval::simd::{LANES, Weights, Words};
use crate::memory::Buffer;
use crate::train::TrainError;

const VERSION: u32 = 0x7af3_2f20;
const PACKED_MARK: [u8; 17] = *b"COMPRESSED_LEB128";

impl Teacher {
    pub(crate) fn open(path: &Path) -> Result<Self, TrainError> {
        let read = std::fs::File::open(path).and_then(|file| Self::read(&mut io::BufReader::new(file)));
        read.map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => TrainError::file(path, "too short for a teacher network"),
            _ => TrainError::file(path, error),
        })
    }

    fn read(input: &mut impl Read) -> io::Result<Self> {
        let signature: [u32; 2] = read(input)?;
        let Some(architecture) = ARCHITECTURES.into_iter().find(|known| signature == [VERSION, known.hash])
        else {
            return Err(io::Error::other("not a network of the kind that Stockfish 15.1 or 17.1 exports"));
        };
        let (width, is_packed) = (architecture.width, architecture.is_packed);
        let description_length: u32 = read(input)?;
        io::copy(&mut input.take(description_length.into()), &mut io::sink())?;
        let _layer_hash: u32 = read(input)?;

        let mut biases = vec![[0; LANES]; width / LANES];
        Numbers::start(input, is_packed)?.fill(biases.as_flattened_mut())?;
        arrange(&mut biases);
        let mut weights = Numbers::start(input, is_packed)?;
        let rows = ByteRows::collect(ROWS, width, |row| {
            weights.fill(row.as_flattened_mut())?;
            arrange(row);
            Ok(())
        })?;
        let mut material = Buffer::<[i32; HEADS]>::try_zeroed(ROWS)?;
        Numbers::start(input, is_packed)?.fill(material.as_flattened_mut())?;

        let mut first_weights = Buffer::<Weights>::try_zeroed(HEADS * width / 4)?;
        let mut heads = Buffer::<Head>::try_zeroed(HEADS)?;
        for (head, first_weights) in heads.iter_mut().zip(first_weights.chunks_mut(width / 4)) {
            head.read(input, first_weights)?;
        }
        if input.read(&mut [0])? != 0 {
            return Err(io::Error::other("too long for a teacher network"));
        }
        Ok(Self { architecture, biases, rows, material, first_weights, heads })
    }
}

/// Orders a row so that the activations come out as the file numbers them. The teacher's makers have put those that
/// are active together side by side.
fn arrange(row: &mut [Words]) {
    for factors in row.as_flattened_mut().chunks_mut(2 * LANES) {
        let given = factors.to_vec();
        factors.iter_mut().enumerate().for_each(|(product, factor)| *factor = given[place_of(product)]);
    }
    pair_up(row);
}

fn read<T: Pod>(input: &mut impl Read) -> io::Result<T> {
    let mut value = T::zeroed();
    input.read_exact(bytemuck::bytes_of_mut(&mut value))?;
    Ok(value)
}

/// One block of the first layer's numbers.
struct Numbers<'a, R> {
    input: &'a mut R,
    is_packed: bool,
}

impl<'a, R: Read> Numbers<'a, R> {
    fn start(input: &'a mut R, is_packed: bool) -> io::Result<Self> {
        if is_packed {
            if read::<[u8; 17]>(input)? != PACKED_MARK {
                return Err(io::Error::other("damaged: a block of packed weights is missing"));
            }
            let _byte_count: u32 = read(input)?;
        }
        Ok(Self { input, is_packed })
    }

    fn next<T: Pod + TryFrom<i64>>(&mut self) -> io::Result<T> {
        if !self.is_packed {
            return read(self.input);
        }
        let number = leb128::read::signed(self.input).map_err(|error| match error {
            leb128::read::Error::IoError(error) => error,
            overflow => io::Error::other(overflow),
        })?;
        T::try_from(number).map_err(|_| io::Error::other("damaged: a weight is out of range"))
    }

    fn fill<T: Pod + TryFrom<i64>>(&mut self, numbers: &mut [T]) -> io::Result<()> {
        numbers.iter_mut().try_for_each(|number| self.next().map(|next| *number = next))
    }
}

impl Head {
    /// The file lists each output's weights in a row; the kernels want them in groups of four inputs.
    fn read(&mut self, input: &mut impl Read, first_weights: &mut [Weights]) -> io::Result<()> {
        let _layer_hash: u32 = read(input)?;
        self.first_biases = read(input)?;
        for output in 0..16 {
            for group in first_weights.iter_mut() {
                group[output] = read(input)?;
            }
        }
        self.second_biases = read(input)?;
        for output in 0..32 {
            for (group, weights) in read::<[[i8; 4]; 8]>(input)?.into_iter().enumerate() {
                self.second_weights[group][output / 16][output % 16] = weights;
            }
        }
        (self.output_bias, self.output_weights) = (read(input)?, read(input)?);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_numbers_keep_their_sign_and_must_fit() {
        let block =
            [&PACKED_MARK[..], &[9, 0, 0, 0, 0x3f, 0x40, 0xc0, 0x00, 0xff, 0x7e, 0x80, 0x80, 0x02]].concat();
        let mut input = &block[..];
        let mut numbers = Numbers::start(&mut input, true).unwrap();
        assert_eq!([(); 4].map(|()| numbers.next::<i16>().unwrap()), [63, -64, 64, -129]);
        assert!(numbers.next::<i16>().unwrap_err().to_string().contains("out of range"));
        assert_eq!(numbers.next::<i16>().unwrap_err().kind(), ErrorKind::UnexpectedEof);
    }
}
