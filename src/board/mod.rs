//! Squares, pieces, positions and legal moves. Knows nothing of search, network or text.

pub(crate) mod attacks;
mod bitboard;
mod castling;
mod interop;
mod legality;
mod magic_numbers;
mod make_move;
mod move_buffer;
mod movegen;
mod moves;
mod perft;
mod piece;
mod position;
mod see;
#[cfg(feature = "serde")]
mod serialization;
mod setup;
mod sliders;
mod square;
pub(crate) mod zobrist;

pub(crate) use bitboard::Bitboard;
pub(crate) use castling::CastlingRights;
pub use castling::CastlingSide;
pub(crate) use make_move::Change;
pub(crate) use move_buffer::{MOVE_SLOTS, MoveBuffer};
pub(crate) use movegen::Wanted;
pub use moves::Move;
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use setup::PositionError;
pub(crate) use setup::Setup;
pub use square::Square;
