//! A game between a person and the engine, or between two people, in the words of `ferz play`.
//!
//! A [`Session`] takes typed lines and returns [`Event`]s. It reads and prints nothing itself.
//!
//! ```
//! use ferz::play::{Event, Opponent, Session, Settings};
//! use ferz::{Language, Position};
//!
//! let mut settings = Settings::default();
//! settings.opponent = Some(Opponent::Person);
//! let mut session = Session::new(Position::start(), &settings);
//! let (mut lines, mut said) = (["f3", "e5", "g4", "Qh4"].into_iter(), Vec::new());
//! while let Some(event) = session.next_event() {
//!     match event {
//!         Event::Prompt { .. } => session.enter(lines.next().unwrap_or("quit")),
//!         event => said.extend(event.text(Language::English)),
//!     }
//! }
//! assert_eq!(said.last().unwrap(), "Black wins by checkmate. 0-1");
//! ```

mod clock;
mod coach;
mod command;
mod computer;
mod event;
mod rule_topic;
mod save_file;
mod session;
mod state;
mod taken_back;
mod typed_move;

use crate::board::Color;
use crate::notation::Language;
use crate::review::Review;
use crate::search::Limits;
pub use clock::TimeControl;
pub use event::{Event, Notice, Question};
pub use save_file::SaveError;
pub use session::Session;
#[cfg(feature = "cli")]
pub(crate) use state::word_outcome;
#[cfg(feature = "cli")]
pub(crate) use typed_move::MoveReader;

/// How a game is played. What is left open comes from the saved game, if there is one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// By default Ferz, at Elo 1500.
    pub opponent: Option<Opponent>,
    /// The player's side, by default the side to move. Between two people, the side at the bottom.
    pub color: Option<Color>,
    /// The clock of a new game.
    pub clock: Option<TimeControl>,
    /// Tournament rules: no undo, and touch-move.
    pub strict: bool,
    /// Limits on Ferz's thinking. With none it takes a second, or what its clock allows.
    pub limits: Limits,
    /// The piece letters of the game's history, and of typed moves until one shows another language.
    pub language: Language,
    /// The language of all typed piece letters, if it is not to be found from them.
    pub typed_letters: Option<Language>,
    /// Whether a coach warns of blunders, gives hints in two steps, and offers a review. It asks
    /// [`Question`]s.
    pub coach: bool,
    /// The nodes that the coach searches in a position, whatever `opponent` and `limits` are. By default
    /// 200,000, as in `ferz review`.
    pub coach_nodes: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let (limits, language) = (Limits::default(), Language::English);
        Self {
            opponent: None,
            color: None,
            clock: None,
            strict: false,
            limits,
            language,
            typed_letters: None,
            coach: false,
            coach_nodes: Review::NODES,
        }
    }
}

/// Who the player meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    /// The engine, at this rating or at full strength.
    Ferz(Option<u32>),
    /// Another person, who types into the same session.
    Person,
}
