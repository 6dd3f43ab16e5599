//! The options, each declared once with its range and its effect.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use vampirc_uci::{UciMessage, UciOptionConfig};

use super::output::remark;
use super::preferences::{FULL_SKILL, Preferences};
use super::session::Session;
use super::{input, logging};
use crate::engine::{Book, Engine};
use crate::eval::Network;
use crate::files::file_name;
use crate::notation::{CastlingStyle, excerpt};
use crate::search::HashFileError;
use crate::tablebase::{TablebaseSummary, Tablebases};

/// How UCI writes an empty text.
const EMPTY: &str = "<empty>";

type Outcome = Result<(), Box<dyn std::error::Error>>;
type Handler<T> = Box<dyn Fn(&mut Session, T) -> Outcome>;

pub(super) struct UciOption {
    name: &'static str,
    kind: Kind,
}

enum Kind {
    Check {
        default: bool,
        set: fn(&mut Session, bool),
    },
    Spin {
        default: i64,
        range: RangeInclusive<i64>,
        set: Handler<i64>,
    },
    /// Empty by default. The handler gets `None` for an empty text.
    Text(fn(&mut Session, Option<&str>) -> Outcome),
    Button(fn(&mut Session)),
}

pub(super) fn all() -> Vec<UciOption> {
    let (weakest, strongest) = (*Engine::ELOS.start() as usize, *Engine::ELOS.end() as usize);
    let options = [
        spin("Threads", 1, Engine::THREADS, |session, threads| Ok(session.engine.set_threads(threads)?)),
        spin("Hash", Engine::DEFAULT_HASH_SIZE, Engine::HASH_SIZES, |session, size| {
            Ok(session.engine.set_hash_size(size)?)
        }),
        button("Clear Hash", |session| session.engine.clear_hash()),
        text("HashFile", |session, file| {
            session.hash_file = file.map(input::path);
            Ok(())
        }),
        button("SaveHashToFile", |session| {
            with_hash_file(session, "saved to", |engine, path| engine.save_hash(path))
        }),
        button("LoadHashFromFile", |session| with_hash_file(session, "loaded from", Engine::load_hash)),
        // The GUI decides whether to send `go ponder`; the option only tells it that it may.
        check("Ponder", false, |_, _| {}),
        count("MultiPV", 1, 1..=500, |session, lines| session.engine.set_lines(lines)),
        count(
            "Move Overhead",
            Engine::DEFAULT_OVERHEAD.as_millis() as usize,
            0..=5000,
            |session, milliseconds| {
                session.engine.set_move_overhead(Duration::from_millis(milliseconds as u64));
            },
        ),
        check("UCI_Chess960", false, |session, on| {
            session.style.castling = if on { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
        }),
        check("UCI_ShowWDL", false, |session, on| session.style.shows_wdl = on),
        check("UCI_AnalyseMode", false, |session, on| session.preferences.analysing = on),
        check("UCI_LimitStrength", false, |session, on| session.preferences.limits_strength = on),
        count("UCI_Elo", Preferences::DEFAULT.elo as usize, weakest..=strongest, |session, elo| {
            session.preferences.elo = elo as u32
        }),
        count("Skill Level", FULL_SKILL as usize, 0..=FULL_SKILL as usize, |session, level| {
            session.preferences.skill = level as u32
        }),
        signed("Contempt", 0, Engine::CONTEMPTS, |session, centipawns| {
            session.preferences.contempt = centipawns
        }),
        check("OwnBook", false, |session, on| session.preferences.uses_book = on),
        text("BookFile", |session, file| {
            session.preferences.book = file.map(|file| Book::open(&input::path(file))).transpose()?;
            Ok(())
        }),
        count("BookDepth", Preferences::DEFAULT.book_depth as usize, 1..=255, |session, moves| {
            session.preferences.book_depth = moves as u32
        }),
        check("BookBestMove", false, |session, on| session.preferences.best_book_move = on),
        text("SyzygyPath", set_syzygy_path),
        count("SyzygyProbeDepth", Tablebases::NONE.least_depth as usize, 1..=100, |session, depth| {
            session.engine.tablebases.least_depth = depth as i32
        }),
        count("SyzygyProbeLimit", Tablebases::NONE.piece_limit as usize, 0..=7, |session, men| {
            session.engine.tablebases.piece_limit = men as u32
        }),
        check("Syzygy50MoveRule", true, |session, on| session.engine.tablebases.fifty_move_rule = on),
        text("EvalFile", |session, file| {
            let network = file.map(|file| Network::open(&input::path(file))).transpose()?;
            session.engine.set_network(network.map_or_else(Network::embedded, Into::into));
            Ok(())
        }),
        text("Debug Log File", |_, file| Ok(logging::copy_to(file.map(input::path).as_deref())?)),
    ];
    options.into_iter().chain(tunables()).collect()
}

#[cfg(not(feature = "tune"))]
fn tunables() -> [UciOption; 0] {
    []
}

#[cfg(feature = "tune")]
fn tunables() -> impl Iterator<Item = UciOption> {
    crate::search::params::TUNABLES.iter().map(|tunable| {
        signed(tunable.name, tunable.default, tunable.range.clone(), |_, value| tunable.set(value))
    })
}

/// A button shows nothing of itself, so success is told too.
fn with_hash_file(
    session: &mut Session,
    done: &str,
    act: fn(&mut Engine, &Path) -> Result<(), HashFileError>,
) {
    let Some(path) = &session.hash_file else { return remark("set HashFile first") };
    match act(&mut session.engine, path) {
        Ok(()) => remark(format_args!("the hash table was {done} {}", file_name(path))),
        Err(error) => remark(format_args!("the hash table was not {done} {}: {error}", file_name(path))),
    }
}

/// The folders are separated as in `PATH`.
fn set_syzygy_path(session: &mut Session, list: Option<&str>) -> Outcome {
    let folders = list.unwrap_or_default().split(if cfg!(windows) { ';' } else { ':' }).map(str::trim);
    let folders: Vec<_> = folders.filter(|folder| !folder.is_empty()).map(input::path).collect();
    let TablebaseSummary { wdl_tables, dtz_tables, most_pieces, warnings } =
        session.engine.set_tablebases(&folders);
    warnings.into_iter().for_each(remark);
    if !folders.is_empty() {
        remark(format_args!("found {wdl_tables} WDL and {dtz_tables} DTZ tables of up to {most_pieces} men"));
    }
    Ok(())
}

impl UciOption {
    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn declaration(&self) -> UciMessage {
        let name = self.name.to_owned();
        UciMessage::Option(match &self.kind {
            Kind::Check { default, .. } => UciOptionConfig::Check { name, default: Some(*default) },
            Kind::Spin { default, range, .. } => UciOptionConfig::Spin {
                name,
                default: Some(*default),
                min: Some(*range.start()),
                max: Some(*range.end()),
            },
            Kind::Text(_) => UciOptionConfig::String { name, default: Some(EMPTY.to_owned()) },
            Kind::Button(_) => UciOptionConfig::Button { name },
        })
    }

    /// A refused value leaves the option as it was.
    pub(super) fn set(&self, session: &mut Session, value: &str) -> Result<(), String> {
        let outcome = match &self.kind {
            Kind::Check { set, .. } => value
                .to_ascii_lowercase()
                .parse()
                .map(|on| set(session, on))
                .map_err(|_| "expected true or false".into()),
            Kind::Spin { range, set, .. } => match value.parse() {
                Ok(number) if range.contains(&number) => set(session, number),
                _ => Err(format!("expected a whole number from {} to {}", range.start(), range.end()).into()),
            },
            Kind::Text(set) => set(session, Some(value).filter(|value| !["", EMPTY].contains(value))),
            Kind::Button(press) => {
                press(session);
                Ok(())
            }
        };
        outcome.map_err(|reason| format!("{} was not set to '{}': {reason}", self.name, excerpt(value)))
    }
}

fn check(name: &'static str, default: bool, set: fn(&mut Session, bool)) -> UciOption {
    UciOption { name, kind: Kind::Check { default, set } }
}

fn spin(
    name: &'static str,
    default: usize,
    range: RangeInclusive<usize>,
    set: impl Fn(&mut Session, usize) -> Outcome + 'static,
) -> UciOption {
    let range = *range.start() as i64..=*range.end() as i64;
    UciOption {
        name,
        kind: Kind::Spin {
            default: default as i64,
            range,
            set: Box::new(move |session, value| set(session, value as usize)),
        },
    }
}

fn signed(
    name: &'static str,
    default: i32,
    range: RangeInclusive<i32>,
    set: impl Fn(&mut Session, i32) + 'static,
) -> UciOption {
    let set: Handler<i64> = Box::new(move |session, value| {
        set(session, value as i32);
        Ok(())
    });
    let range = (*range.start()).into()..=(*range.end()).into();
    UciOption { name, kind: Kind::Spin { default: default.into(), range, set } }
}

/// A number that is good throughout its range.
fn count(
    name: &'static str,
    default: usize,
    range: RangeInclusive<usize>,
    set: fn(&mut Session, usize),
) -> UciOption {
    spin(name, default, range, move |session, value| {
        set(session, value);
        Ok(())
    })
}

fn text(name: &'static str, set: fn(&mut Session, Option<&str>) -> Outcome) -> UciOption {
    UciOption { name, kind: Kind::Text(set) }
}

fn button(name: &'static str, press: fn(&mut Session)) -> UciOption {
    UciOption { name, kind: Kind::Button(press) }
}
