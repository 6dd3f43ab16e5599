//! The words of reports and drills.

mod english;
mod openings;
mod russian;

use crate::board::{Color, Role};
use crate::notation::Language;
use crate::tactics::{Subject, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub(crate) const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];
}

/// A kind of mistake that a player can work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    Allowed(Theme),
    Missed(Theme),
    /// By no tactic that has a name.
    LostMaterial,
    MissedMaterial,
    /// Mistakes that a weakness explains.
    Strategy(Subject),
    /// Mistakes with no known cause.
    Play(Phase),
    TimeTrouble,
    WonPositions,
}

#[derive(Clone, Copy)]
pub(crate) enum ReportPhrase<'a> {
    /// With the player's name, if the games have any.
    Title(Option<&'a str>),
    /// The heads of the columns of games, wins, draws, losses, score and accuracy.
    Column(usize),
    Color,
    AllGames,
    Side(Color),
    Openings,
    /// An opening's name, and the player's side in it.
    OpeningAs(&'a str, Color),
    MoreOpenings(usize),
    Worst,
    /// What the marks mean.
    Key,
    Phases,
    Phase(Phase),
    PhaseNote,
    Trend,
    Undated {
        undated: u32,
        games: u32,
    },
    /// How many of the games have clock times.
    Timed {
        timed: u32,
        games: u32,
    },
    LostOnTime(u32),
    Themes,
    Theme(Theme),
    Made,
    Missed,
    WonPositions {
        reached: u32,
        not_won: u32,
    },
    TimeTrouble {
        moves: u32,
        mistakes: u32,
        percent: f64,
        percent_otherwise: f64,
    },
    Lessons,
    NoLessons,
    Topic(Topic),
    /// How many mistakes there were, and how many games' worth of chances they gave up.
    Cost(u32, f64),
    Advice(Topic),
    /// A file's name, and a game's place in it.
    Game(&'a str, u64),
}

#[derive(Clone, Copy)]
pub(crate) enum DrillPhrase<'a> {
    Help,
    NoPuzzles,
    /// Its number, how many there are, and its game.
    Puzzle(usize, usize, &'a str),
    /// Who is to move, and what was played in the game.
    Task(Color, &'a str),
    TryAgain,
    Hint(Role),
    Line(&'a str),
    BestLine(&'a str),
    InTheGame(&'a str),
    Solved {
        solved: usize,
        tried: usize,
    },
    Exported(usize, &'a str),
}

impl ReportPhrase<'_> {
    pub(crate) fn text(self, language: Language) -> String {
        if language == Language::Russian { russian::report(self) } else { english::report(self) }
    }
}

impl DrillPhrase<'_> {
    pub(crate) fn text(self, language: Language) -> String {
        if language == Language::Russian { russian::drill(self) } else { english::drill(self) }
    }
}

/// A lichess study holds no more chapters.
const MOST_CHAPTERS: usize = 64;
