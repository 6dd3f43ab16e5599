//! `ferz report` and `ferz drill`: what one player can learn from many games.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input::Games;
use super::keyboard::{Keyboard, Typed};
use super::language::LanguageFlag;
use super::messages::warn;
use super::progress::Bar;
use super::search_flags::{SearchFlags, warn_of_tablebase_fault};
use super::{Failure, input, review, terminal};
use crate::analysis::Batch;
use crate::drill::{self, Drill, Event};
use crate::files::{Output, file_name};
use crate::notation::Diagram;
use crate::phrases::DrillPhrase;
use crate::report::Gathering;
use crate::report::player::{Collection, Player, PlayerGame, ReviewCache};
use crate::tactics::Theme;
use crate::web::{ReportPage, is_ferz_page};

#[derive(clap::Args)]
#[command(after_help = review::DEFAULT_LIMIT)]
struct PlayerFlags {
    /// Games in any notation, reviewed or not; - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<OsString>,
    /// Whose games to take; repeat it for one person's several names [default: the name that occurs most]
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Keep new reviews in this folder, for later runs [default: ferz/reviews in the user's cache]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    input: input::Options,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(clap::Args)]
pub(super) struct ReportArguments {
    /// Write one JSON object, instead of text
    #[arg(long)]
    json: bool,
    /// Also write a page with charts, whose examples open on a board
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
    #[command(flatten)]
    flags: PlayerFlags,
}

#[derive(clap::Args)]
pub(super) struct DrillArguments {
    /// Take only the mistakes that allowed or missed this
    #[arg(long, value_parser = PossibleValuesParser::new(Theme::ALL.map(Theme::name)).try_map(Theme::named))]
    theme: Option<Theme>,
    /// Write the puzzles to this file as PGN for a lichess study, instead of asking them
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl PlayerFlags {
    /// Hands `each` the review of every game of the player's.
    fn review(&self, mut each: impl FnMut(PlayerGame)) -> Result<(Games<'_>, Player, Batch), Failure> {
        let (mut games, mut collection) = (Games::open(&self.files, &self.input)?, Collection::new()?);
        while let Some(item) = games.next_among(|_| true) {
            let (file, index) = games.place(&item);
            collection
                .add(file, index, &item.record)
                .map_err(|error| Failure::Input(format!("{file}: {error}")))?;
        }
        let player = collection.player(&self.player).map_err(|error| Failure::Input(error.to_string()))?;
        let folder = self.cache.clone().or_else(|| Some(dirs::cache_dir()?.join("ferz").join("reviews")));
        let folder =
            folder.ok_or_else(|| Failure::Usage("this user has no cache folder; give --cache".into()))?;
        let mut batch = review::batch(&self.search)?;
        let cache = ReviewCache::new(folder, review::limits(&self.search), &self.search.settings())?;
        collection.review(&player, &mut batch, &cache, &Bar::of_total("games", player.games), &mut each)?;
        if let Some((folder, error)) = cache.fault() {
            warn(&file_name(folder), format_args!("the reviews could not be kept: {error}"));
        }
        warn_of_tablebase_fault(&mut batch);
        Ok((games, player, batch))
    }
}

pub(super) fn report(ReportArguments { json, html, flags }: &ReportArguments) -> Result<(), Failure> {
    if html.as_deref().is_some_and(|path| path == "-") {
        return Err(Failure::Usage("--html needs a file of its own".to_owned()));
    }
    let page = html.as_deref().map(|path| Output::claim(path, &flags.files, is_ferz_page)).transpose()?;
    let (mut gathering, language) = (Gathering::default(), flags.language.get());
    let mut page = page.map(|file| (file, ReportPage::new(language)));
    let (games, player, mut batch) = flags.review(|game| {
        gathering.add(&game);
        page.iter_mut().for_each(|(_, page)| page.add(&game));
    })?;
    let report = gathering.finish(&player.names);
    if let Some((file, page)) = page {
        file.write(page.finish(&report, &games.unread, &mut batch, &review::limits(&flags.search)))?;
    }
    terminal::print(&if *json { report.to_json(language).to_string() } else { report.to_text(language) })?;
    games.finish()
}

pub(super) fn drill(DrillArguments { theme, export, flags }: &DrillArguments) -> Result<(), Failure> {
    if export.is_none() && flags.files.iter().any(|file| file == "-") {
        return Err(Failure::Usage("the moves are typed on standard input, so the games need a file".into()));
    }
    let (mut puzzles, language) = (Vec::new(), flags.language.get());
    let study =
        export.as_deref().map(|path| Output::claim(path, &flags.files, drill::is_study)).transpose()?;
    let (games, _, mut batch) = flags.review(|game| puzzles.extend(drill::puzzles(&game, *theme)))?;
    if let Some((study, path)) = study.zip(export.as_deref()) {
        let puzzles = drill::clear_puzzles(puzzles, &mut batch, &review::limits(&flags.search));
        study.write(drill::study(&puzzles, language))?;
        terminal::say(&DrillPhrase::Exported(puzzles.len(), &file_name(path)).text(language))?;
        return games.finish();
    }
    let mut drill = Drill::new(puzzles, &mut batch.engines()[0], review::limits(&flags.search), language);
    let mut keyboard = Keyboard::new()?;
    while let Some(event) = drill.next_event() {
        match event {
            Event::Board(position, last_move) => {
                let (viewer, look) = (position.turn(), terminal::look());
                writeln!(io::stdout(), "\n{}", Diagram { position: &position, viewer, last_move, look })?;
            }
            Event::Say(text) => terminal::say(&text)?,
            Event::Prompt => match keyboard.ask("> ", None)? {
                Typed::Line(line) => drill.enter(&line),
                Typed::End | Typed::TimeIsUp => drill.enter("quit"),
            },
        }
    }
    games.finish()
}
