//! How games end. The search and everything that judges a game get their draws from here.

mod arbiter;
mod dead;
mod diagnosis;
mod game;
mod illegal;
mod intent;
mod material;
mod outcome;
mod repetition;
mod reversible;
mod state;
mod touch;

pub use arbiter::{Arbiter, Refusal};
pub use game::{Game, IllegalMove};
pub(crate) use illegal::{Illegal, Man, square_list};
pub(crate) use intent::Intent;
pub use outcome::{Claim, GameResult, Outcome};
pub(crate) use repetition::KeyHistory;
pub use state::State;
pub use touch::Duty;
