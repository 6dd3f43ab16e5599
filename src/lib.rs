//! Ferz is a UCI chess engine, and this is its library: the rules, the notations and the search.
//!
//! ```
//! use ferz::{Engine, Game, Limits, Notation, Score};
//!
//! let mut game = Game::default();
//! for text in ["f3", "e5", "g4"] {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! let report = Engine::new().search(&game, &Limits::depth(4));
//! let best = report.best_move().unwrap();
//! assert_eq!(game.position().write_move(best, Notation::San).unwrap(), "Qh4#");
//! assert_eq!(report.score(), Score::Mate(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Read a FEN; list, read and write moves | [`Position`] |
//! | Keep the moves so far, and know of mates and draws | [`Game`] |
//! | Conduct a game, with offers, claims and touch-move | [`Arbiter`] |
//! | Search | [`Engine`], [`Limits`] |
//! | Read and write files of games | [`pgn`] |
//! | Search many positions side by side, or review games | [`analysis`] |
//! | Score and grow a tree of variations | [`analysis::Exploration`] |
//! | Run a long batch that resumes after a kill | [`analysis::job`] |
//! | Let a person play, with clocks and a saved game | [`play`] |
//! | Teach the rules, with exercises that are judged | [`course`] |
//!
//! # Features
//!
//! The default feature `cli` builds the program `ferz`. With `default-features = false` its crates are left
//! out, and all of this library stays.
//!
//! The feature `serde` gives the value types `Serialize` and `Deserialize`, in forms that later releases
//! keep reading. A position or a game is checked as it is read, and a move when it is played.
//!
//! | Type | As JSON |
//! |---|---|
//! | [`Position`], [`Square`], [`GameResult`] | Their text: a FEN, `"e4"`, `"1-0"` |
//! | [`Move`] | `{"from": "a7", "to": "b8", "kind": "capture", "promotion": "queen"}`. The other kinds are `quiet`, `en-passant` and `castling` |
//! | [`Game`] | `{"start": FEN, "moves": ["e2e4"]}` |
//! | [`Score`] | `{"cp": 31}` or `{"mate": -3}` |
//! | [`Color`], [`Role`], [`Piece`], [`CastlingSide`], [`State`], [`Claim`], [`Outcome`], [`Bound`], [`analysis::Judgement`] | The variant's name: `"black-queen"`, `{"checkmate": {"winner": "white"}}` |
//! | [`Limits`], [`Clock`], [`Report`], [`Line`] | Their fields. Those of `Limits` may be left out |

pub mod analysis;
mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod course;
mod cpu;
#[cfg(feature = "cli")]
mod drill;
mod engine;
mod eval;
mod explore;
mod files;
mod memory;
mod notation;
mod phrases;
pub mod play;
#[cfg(feature = "cli")]
mod report;
mod review;
mod rules;
mod search;
#[cfg(feature = "cli")]
mod server;
mod tablebase;
mod tactics;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;
#[cfg(feature = "cli")]
mod uci;
mod web;

pub use board::{CastlingSide, Color, Move, Piece, Position, PositionError, Role, Square};
pub use engine::{Engine, SettingError};
pub use eval::NetworkError;
pub use notation::{CastlingStyle, FenError, FenRepair, Language, MoveError, Notation, UciMoveError, pgn};
pub use rules::{Arbiter, Claim, Duty, Game, GameResult, IllegalMove, Outcome, Refusal, State};
pub use search::{Bound, Clock, Control, Event, HashFileError, Limits, Line, Report, Score};
pub use tablebase::TablebaseSummary;
