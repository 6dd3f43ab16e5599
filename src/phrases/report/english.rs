//! Reports and drills in English.

use super::{DrillPhrase, MOST_CHAPTERS, Phase, ReportPhrase, Topic};
use crate::phrases::english::{counted, name};
use crate::tactics::{Subject, Theme};

const DRILL_HELP: &str = "Type a better move, or hint, show (the answer), skip or quit.";

pub(super) fn report(phrase: ReportPhrase) -> String {
    match phrase {
        ReportPhrase::Title(Some(player)) => format!("Report for {player}"),
        ReportPhrase::Title(None) => "Report for both sides, as the games name no players".into(),
        ReportPhrase::Column(index) => ["Games", "Won", "Drawn", "Lost", "Score", "Accuracy"][index].into(),
        ReportPhrase::Color => "Colour".into(),
        ReportPhrase::AllGames => "All games".into(),
        ReportPhrase::Side(side) => side.to_string(),
        ReportPhrase::Openings => "Opening".into(),
        ReportPhrase::OpeningAs(name, side) => format!("{side}: {name}"),
        ReportPhrase::MoreOpenings(count) => format!("And {count} more, which --json lists."),
        ReportPhrase::Worst => "Your worst opening".into(),
        ReportPhrase::Key => "?! inaccuracies, ? mistakes, ?? blunders, ?# missed mates.".into(),
        ReportPhrase::Undated { undated, games } => {
            format!("Left out of the trend, with no date: {undated} of {}.", counted(games, "game"))
        }
        ReportPhrase::Timed { timed, games } => format!("Games with clock times: {timed} of {games}."),
        ReportPhrase::LostOnTime(games) => format!("Lost on time: {}.", counted(games, "game")),
        ReportPhrase::Phases => "Phase".into(),
        ReportPhrase::Phase(phase) => ["Opening", "Middlegame", "Endgame"][phase as usize].into(),
        ReportPhrase::PhaseNote => "A game's result counts in the phase in which it ended.".into(),
        ReportPhrase::Trend => "Date".into(),
        ReportPhrase::Themes => "Mistakes by theme".into(),
        ReportPhrase::Theme(theme) => themes(theme).into(),
        ReportPhrase::Made => "Allowed".into(),
        ReportPhrase::Missed => "Missed".into(),
        ReportPhrase::WonPositions { reached, not_won } => {
            format!("Won positions not won: {not_won} of {reached}.")
        }
        ReportPhrase::TimeTrouble { moves: 0, .. } => "In these, no move was made in time trouble.".into(),
        ReportPhrase::TimeTrouble { moves, mistakes, percent, percent_otherwise } => format!(
            "Time trouble: {} in {} ({percent:.1}%), against {percent_otherwise:.1}% with time in hand.",
            counted(mistakes, "mistake"),
            counted(moves, "move")
        ),
        ReportPhrase::Lessons => "What to work on".into(),
        ReportPhrase::NoLessons => "These games hold no mistakes to learn from.".into(),
        ReportPhrase::Topic(found) => topic(found),
        ReportPhrase::Cost(mistakes, games) => {
            format!("{}, costing about {games:.1} points", counted(mistakes, "mistake"))
        }
        ReportPhrase::Advice(topic) => advice(topic).into(),
        ReportPhrase::Game(file, index) => format!("{file}, game {index}"),
    }
}

fn themes(theme: Theme) -> &'static str {
    match theme {
        Theme::HangingPiece => "Hanging pieces",
        Theme::Fork => "Forks",
        Theme::Pin => "Pins",
        Theme::Skewer => "Skewers",
        Theme::DiscoveredAttack => "Discovered attacks",
        Theme::TrappedPiece => "Trapped pieces",
        Theme::Promotion => "Promotions",
        Theme::BackRankMate => "Back-rank mates",
        Theme::SmotheredMate => "Smothered mates",
        Theme::MateIn1 => "Mates in 1",
        Theme::MateIn2 => "Mates in 2",
        Theme::MateIn3 => "Mates in 3",
        Theme::MateIn4 => "Mates in 4",
        Theme::MateIn5 => "Mates in 5 or more",
        Theme::Mate => "Mates",
    }
}

fn topic(topic: Topic) -> String {
    match topic {
        Topic::Allowed(Theme::HangingPiece) => "Pieces that you leave hanging".into(),
        Topic::Allowed(Theme::TrappedPiece) => "Pieces of yours that get trapped".into(),
        Topic::Allowed(theme) => format!("{} that you allow", themes(theme)),
        Topic::Missed(theme) => format!("{} that you miss", themes(theme)),
        Topic::LostMaterial => "Moves that lose material".into(),
        Topic::MissedMaterial => "Material that you could win".into(),
        Topic::Strategy(Subject::KingSafety) => "The safety of the kings".into(),
        Topic::Strategy(Subject::PassedPawns) => "Passed pawns".into(),
        Topic::Strategy(Subject::PawnStructure) => "Weak pawns and the centre".into(),
        Topic::Strategy(Subject::PieceActivity) => "The activity of the pieces".into(),
        Topic::Strategy(Subject::KingActivity) => "The king in the endgame".into(),
        Topic::Strategy(Subject::Trades) => "What to trade".into(),
        Topic::Play(Phase::Opening) => "Opening mistakes with no plain cause".into(),
        Topic::Play(Phase::Middlegame) => "Middlegame mistakes with no plain cause".into(),
        Topic::Play(Phase::Endgame) => "Endgame mistakes with no plain cause".into(),
        Topic::TimeTrouble => "Time trouble".into(),
        Topic::WonPositions => "Winning won positions".into(),
    }
}

fn advice(topic: Topic) -> &'static str {
    match topic {
        Topic::Allowed(Theme::HangingPiece) => {
            "Before each move, see which of your pieces it leaves undefended."
        }
        Topic::Allowed(Theme::Fork) => {
            "Look for squares from which one enemy piece would attack two of yours."
        }
        Topic::Allowed(Theme::Pin) => "A piece that shields your king defends little and cannot run away.",
        Topic::Allowed(Theme::Skewer) => "Keep your king and queen off the lines of your other pieces.",
        Topic::Allowed(Theme::DiscoveredAttack) => "See what stands behind each enemy piece, aiming at you.",
        Topic::Allowed(Theme::TrappedPiece) => "Before a piece goes in, see that it has a way out.",
        Topic::Allowed(Theme::Promotion) => "Count the moves that a passed pawn needs, and who can stop it.",
        Topic::Allowed(Theme::BackRankMate) => {
            "Give your king a flight square before your rooks leave its rank."
        }
        Topic::Allowed(_) => "Before each move, go through every check that your opponent would have.",
        Topic::Missed(Theme::HangingPiece) => "After each enemy move, see what it has left undefended.",
        Topic::Missed(Theme::Fork) => "Look for moves that attack two pieces at once, checks above all.",
        Topic::Missed(Theme::Pin) => "Attack a pinned piece again, and take what it only seems to defend.",
        Topic::Missed(Theme::Skewer) => "When two enemy pieces share a line, try attacking the greater.",
        Topic::Missed(Theme::DiscoveredAttack) => {
            "See what your pieces would attack if the one in front moved."
        }
        Topic::Missed(Theme::TrappedPiece) => "When an enemy piece is short of squares, try attacking it.",
        Topic::Missed(Theme::Promotion) => "See whether a sacrifice would clear your passed pawn's way.",
        Topic::Missed(_) => "When the enemy king is short of squares, go through all your checks first.",
        Topic::LostMaterial => "Count the attackers and the defenders, and follow each exchange to its end.",
        Topic::MissedMaterial => {
            "Go through your checks, captures and threats before you choose a quiet move."
        }
        Topic::Strategy(Subject::KingSafety) => {
            "Count the pieces that can reach each king, and the pawns that shelter it."
        }
        Topic::Strategy(Subject::PassedPawns) => {
            "Before a pawn moves or is traded, see who gets a passed pawn."
        }
        Topic::Strategy(Subject::PawnStructure) => {
            "Picture both sides' pawns as they will stand after each capture."
        }
        Topic::Strategy(Subject::PieceActivity) => {
            "See which pieces, of either side, can be chased, pinned or shut in, and where one can get in."
        }
        Topic::Strategy(Subject::KingActivity) => {
            "With few pieces left, the king that reaches the pawns first often wins."
        }
        Topic::Strategy(Subject::Trades) => {
            "Before you make or decline a trade, ask whom the pieces that remain will suit."
        }
        Topic::Play(_) => "Play through the best line and the refutation, and compare where they end.",
        Topic::TimeTrouble => "Spend less time on moves that decide little, and keep a reserve for the end.",
        Topic::WonPositions => "When far ahead, put your king's safety first, and trade pieces.",
    }
}

pub(super) fn drill(phrase: DrillPhrase) -> String {
    match phrase {
        DrillPhrase::Help => DRILL_HELP.into(),
        DrillPhrase::NoPuzzles => "These games hold no such mistakes to practise.".into(),
        DrillPhrase::Puzzle(number, total, game) => format!("Puzzle {number} of {total}: {game}"),
        DrillPhrase::Task(side, played) => format!("{side} played {played}. Find a better move."),
        DrillPhrase::TryAgain => "Try again.".into(),
        DrillPhrase::Hint(role) => format!("Move a {}.", name(role)),
        DrillPhrase::Line(moves) => format!("Refutation: {moves}"),
        DrillPhrase::BestLine(moves) => format!("Best: {moves}"),
        DrillPhrase::InTheGame(played) => format!("In the game: {played}"),
        DrillPhrase::Solved { solved, tried } => format!("Solved at the first try: {solved} of {tried}."),
        DrillPhrase::Exported(count, file) if count > MOST_CHAPTERS => {
            format!("Wrote {count} puzzles to {file}. A study holds {MOST_CHAPTERS}; --theme takes fewer.")
        }
        DrillPhrase::Exported(count, file) => format!("Wrote {} to {file}.", counted(count as u64, "puzzle")),
    }
}
