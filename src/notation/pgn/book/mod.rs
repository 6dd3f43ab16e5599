//! Games as books print them, with prose between the moves.

mod figurines;
mod heading;
mod pages;
mod play;
mod resignation;
mod runs;

pub(super) use pages::split;
pub(super) use play::read;
