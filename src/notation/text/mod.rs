//! From a stream of bytes in any common encoding to lines of text.

mod decoder;
mod encoding;
mod window;

pub(crate) use decoder::{LongLine, MAX_LINE_BYTES, NotText};
pub use encoding::Encoding;
pub(crate) use encoding::EncodingDoubt;
pub(crate) use window::{Gap, TextWindow};
