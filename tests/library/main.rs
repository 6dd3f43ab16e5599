//! Tests through the library's public API.

mod analysis;
mod arbiter;
mod board;
mod book;
mod coach;
mod course;
mod dead;
mod explanations;
mod explore;
mod fen;
mod fuzz;
mod games;
mod illegal_moves;
mod layers;
mod move_words;
mod notation;
mod pgn;
mod rules;
#[cfg(feature = "serde")]
mod serialization;
mod sessions;
mod values;
