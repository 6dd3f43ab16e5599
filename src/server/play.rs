//! Games in play. A button or a move on the board enters the line that would be typed in the terminal.

use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::folder::{Folder, Shelf};
use super::profile::Profile;
use super::recent::Recent;
use super::remark::Remark;
use super::reply::{Fault, Reply};
use super::{locked, position};
use crate::board::{Color, Position, Setup};
use crate::engine::Engine;
use crate::notation::{Language, Notation};
use crate::phrases::Message;
use crate::play::{self, Event, Opponent, Session, Settings};
use crate::rules::GameResult;
use crate::search::Limits;
use crate::web::{About, Moves};

/// The most that Ferz thinks, whatever its clock allows, so that it does not go on for a tab that has closed.
const LONGEST_THOUGHT: Duration = Duration::from_millis(1500);
/// A limited level answers at once. This pause lets the player see their own move first.
const PAUSE: Duration = Duration::from_millis(350);
/// Ferz has no time for the pause with less than this on its clock.
const TIME_TROUBLE: Duration = Duration::from_secs(30);

/// Each holds two engines and a file's lock. Any other is resumed from its file.
#[derive(Default)]
pub(super) struct Games(Recent<Table, 4>);

#[derive(Deserialize)]
pub(super) struct NewGame {
    #[serde(flatten)]
    settings: GameSettings,
    fen: Option<String>,
}

/// The profile keeps those of the last game.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GameSettings {
    is_against_ferz: bool,
    /// With none, Ferz plays at full strength.
    elo: Option<u32>,
    /// The player's, from 0 for White. With none, it is drawn by lot.
    side: Option<usize>,
    clock: Option<String>,
    is_strict: bool,
    is_coached: bool,
    is_chess960: bool,
}

#[derive(Deserialize)]
pub(super) struct Turn {
    file: String,
    tab: String,
    /// With none, the page only looks.
    entry: Option<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    line: String,
    /// The position that the tab shows. The line counts only if the game still stands there.
    fen: String,
}

struct Table {
    session: Session,
    /// What has been said since the last line was entered.
    said: Vec<Event>,
    /// The tab that asked last.
    tab: String,
}

impl Games {
    pub(super) fn start(
        &self,
        NewGame { settings: game, fen }: NewGame,
        folder: &Folder,
        profile: &Profile,
        reply: &mut Reply,
    ) -> Result<(), Fault> {
        let side = game.side.and_then(|side| Color::ALL.get(side).copied());
        let elo = game.elo.map(|elo| elo.clamp(*Engine::ELOS.start(), *Engine::ELOS.end()));
        let settings = Settings {
            opponent: Some(if game.is_against_ferz { Opponent::Ferz(elo) } else { Opponent::Person }),
            color: side.or(fastrand::choice(Color::ALL)),
            clock: game.clock.as_deref().map(str::parse).transpose()?,
            strict: game.is_strict,
            coach: game.is_coached,
            ..settings(reply.language)
        };
        let start = match fen {
            Some(fen) => Position::from_fen(fen.trim())?,
            None if game.is_chess960 => {
                Setup::with_back_ranks([Setup::random_back_rank(&mut fastrand::Rng::new()); 2]).validate()?
            }
            None => Position::start(),
        };
        let (file, path) = folder.new_file(Shelf::Games)?;
        self.0.get_or_make(&file, || Session::create(&path, start, &settings).map(Table::new))?;
        // A game can be played even if the profile cannot be written.
        let _ = profile.change(|contents| contents.last_game = Some(game));
        reply.send(&json!({ "file": file }))
    }

    pub(super) fn play(&self, turn: &Turn, folder: &Folder, reply: &mut Reply) -> Result<(), Fault> {
        let table = self.0.get_or_make(&turn.file, || {
            let path = folder.path(Shelf::Games, &turn.file)?;
            let coach = Session::was_coached(&folder.read(Shelf::Games, &turn.file)?);
            let settings = Settings { coach, ..settings(reply.language) };
            Ok::<_, Fault>(Table::new(Session::resume(&path, None, &settings)?))
        })?;
        let mut table = locked(&table);
        table.tab.clone_from(&turn.tab);
        table.session.go_on();
        table.run_to_prompt(reply)?;
        let is_current = |entry: &&Entry| entry.fen == table.session.game().position().fen();
        let entry = turn.entry.as_ref().filter(is_current);
        if let Some(Entry { line, .. }) = entry {
            // While the coach waits for an answer, its objection stays in sight.
            let objection = usize::from(table.session.is_asking_to_take_back() && line == "why");
            let kept = table.said.iter().filter(|event| Remark::of(event, reply.language).is_some());
            table.said = kept.take(objection).cloned().collect();
            table.session.enter(line);
            table.run_to_prompt(reply)?;
        }
        let mut state = table.state(reply.language);
        state["wasStale"] = (turn.entry.is_some() && entry.is_none()).into();
        if table.session.has_nothing_left() {
            self.0.forget(&turn.file);
        }
        reply.send(&state)
    }

    /// The clocks stand until a tab looks at the game again. After a reload, the new page may have asked first.
    pub(super) fn leave(&self, turn: &Turn) -> Result<(), Fault> {
        let Some(table) = self.0.get(&turn.file) else { return Ok(()) };
        let mut table = locked(&table);
        if table.tab == turn.tab {
            table.session.pause();
        }
        Ok(())
    }
}

fn settings(language: Language) -> Settings {
    Settings { language, limits: Limits::time(LONGEST_THOUGHT), ..Settings::default() }
}

impl Table {
    fn new(session: Session) -> Self {
        Self { session, said: Vec::new(), tab: String::new() }
    }

    /// Lets Ferz and the coach act until a person must. The page sees the game before Ferz thinks.
    fn run_to_prompt(&mut self, reply: &mut Reply) -> Result<(), Fault> {
        loop {
            if self.session.is_about_to_think() {
                let mut state = self.state(reply.language);
                state["isThinking"] = true.into();
                reply.send(&state)?;
                let ferz = self.session.game().position().turn();
                if self.session.clocks().is_none_or(|left| left[ferz.index()] > TIME_TROUBLE) {
                    thread::sleep(PAUSE);
                }
            }
            match self.session.next_event() {
                Some(Event::Prompt { .. }) | None => return Ok(()),
                Some(event) => self.said.push(event),
            }
        }
    }

    fn state(&self, language: Language) -> Value {
        let Self { session, said, .. } = self;
        let (mut record, arbiter) = (session.record(), session.arbiter());
        play::word_outcome(&mut record, language);
        let position = arbiter.game().position();
        // A move that ends the game may yet be taken back, if the coach objects to it.
        let is_over = record.result() != GameResult::Undecided && !session.is_asking_to_take_back();
        json!({
            "about": About::of(1, &record),
            "moves": Moves::of_record(&record, language),
            "fen": position.fen(),
            "turn": position.turn().index(),
            "choices": position::choices(position, arbiter.allowed_moves().filter(|_| !is_over), language),
            "ferz": session.ferz().map(Color::index),
            "isAsked": session.is_asking_to_take_back(),
            "isStrict": arbiter.is_strict(),
            "isAdjusting": arbiter.is_adjusting(),
            "clocks": session.clocks().map(|left| left.map(|time| time.as_millis() as u64)),
            "isClockRunning": session.is_clock_running() && !is_over,
            "offer": arbiter.draw_offer().map(Color::index),
            "canClaim": !arbiter.game().claims().is_empty() && !arbiter.has_touched(),
            "outcome": is_over.then(|| match arbiter.outcome() {
                Some(outcome) => Message::Over(outcome).text(language),
                None => Message::AlreadyOver(record.result()).text(language),
            }),
            "unsavedPgn": session.is_unsaved().then(|| record.to_text(Notation::San).ok()),
            "said": said.iter().filter_map(|event| Remark::of(event, language)).collect::<Vec<_>>(),
        })
    }
}
