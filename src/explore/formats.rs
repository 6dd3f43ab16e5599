//! A summary as a table for people, and as JSON.

use serde::Serialize;
use thousands::Separable;

use super::Exploration;
use super::Work;
use super::summary::{Change, Root, ScoredLine, Summary, Verdict};
use crate::analysis::job::json_line;
use crate::analysis::json::{Moves, ScoreJson};
use crate::board::{Move, Position};
use crate::notation::{CastlingStyle, Notation, move_list};
use crate::search::Score;

#[derive(Serialize)]
struct RootJson {
    fen: String,
    eval: Option<ScoreJson>,
    bestmove: Option<String>,
    earlier_bestmove: Option<String>,
    lines: Vec<LineJson>,
    coverage: Vec<CoverageJson>,
    positions: usize,
    added: u64,
    searches: u64,
    nodes: u64,
}

#[derive(Serialize)]
struct LineJson {
    eval: ScoreJson,
    #[serde(flatten)]
    moves: Moves,
    #[serde(skip_serializing_if = "Option::is_none")]
    share: Option<f64>,
}

#[derive(Serialize)]
struct CoverageJson {
    moves: usize,
    share: f64,
}

impl Exploration {
    pub(crate) fn status(&self) -> String {
        status(self.tree.graph.nodes.len(), self.work)
    }
}

impl Summary {
    pub(crate) fn to_text(&self) -> String {
        let mut rows: Vec<String> = self.roots.iter().flat_map(root_rows).collect();
        rows.extend(self.changes.iter().map(change_row));
        if self.further_changes > 0 {
            rows.push(format!(
                "Further changes of the best move: {}",
                self.further_changes.separate_with_commas()
            ));
        }
        rows.push(status(self.positions, self.work));
        rows.join("\n") + "\n"
    }

    /// One line for each root.
    pub(crate) fn to_json(&self) -> String {
        let Work { searches, nodes, added, .. } = self.work;
        let rounded = |share: f32| (f64::from(share) * 1e4).round() / 1e4;
        let object = |Root { position, verdict, lines, coverage, .. }: &Root| {
            let style =
                if position.is_chess960() { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
            let line = |line: &ScoredLine| LineJson {
                eval: line.score.into(),
                moves: Moves::new(position, &line.moves, style),
                share: line.chance.map(rounded),
            };
            json_line(&RootJson {
                fen: position.fen(),
                eval: verdict.as_ref().map(|verdict| verdict.now.1.into()),
                bestmove: verdict.as_ref().map(|verdict| verdict.now.0.uci(style)),
                earlier_bestmove: verdict.as_ref().and_then(|verdict| Some(verdict.earlier?.0.uci(style))),
                lines: lines.iter().map(line).collect(),
                coverage: coverage
                    .iter()
                    .map(|&(moves, share)| CoverageJson { moves, share: rounded(share) })
                    .collect(),
                positions: self.positions,
                added,
                searches,
                nodes,
            })
        };
        self.roots.iter().map(object).collect()
    }
}

/// `Positions: 40 (5 added). Searches: 12 (1,200 nodes)`.
fn status(positions: usize, work: Work) -> String {
    let Work { searches, nodes, added, transpositions, waiting } = work;
    let [searches, nodes, added, transposing, to_do, all] =
        [searches, nodes, added, transpositions, waiting as u64, positions as u64]
            .map(|n| n.separate_with_commas());
    let joined =
        if transpositions > 0 { format!("; new moves that transpose: {transposing}") } else { String::new() };
    let rest = if waiting > 0 { format!(", {to_do} to do") } else { String::new() };
    format!("Positions: {all} ({added} added{joined}). Searches: {searches} ({nodes} nodes){rest}")
}

fn root_rows(Root { position, is_over, verdict, lines, coverage }: &Root) -> Vec<String> {
    let mut rows = vec![format!("Position: {}", position.fen())];
    let percent = |share: f32| format!("{:.0}%", 100.0 * share);
    if let Some(verdict) = verdict {
        let column = |text: String| if coverage.is_empty() { String::new() } else { format!("{text:>7}") };
        rows.push(format!("{:>7}{}  Line (scores are for White)", "Score", column("Games".into())));
        rows.extend(lines.iter().map(|ScoredLine { score, moves, chance }| {
            let games = column(chance.map(percent).unwrap_or_default());
            format!("{score:>7}{games}  {}", move_list::numbered(position, moves, Notation::San))
        }));
        rows.push(format!("Best move: {}", verdict_text(position, verdict)));
    } else {
        rows.push(if *is_over { "The game is over" } else { "Not all lines are scored yet" }.to_owned());
    }
    if !coverage.is_empty() {
        let shares: Vec<String> =
            coverage.iter().map(|&(moves, share)| format!("{} for {moves} moves", percent(share))).collect();
        rows.push(format!("Games that stay in the tree: {}", shares.join(", ")));
    }
    rows.push(String::new());
    rows
}

fn change_row(Change { position, line, verdict }: &Change) -> String {
    let place = match line {
        Some((start, moves)) => format!("After {}", move_list::numbered(start, moves, Notation::San)),
        None => format!("In {}", position.fen()),
    };
    format!("{place}: {}", verdict_text(position, verdict))
}

/// `e4 (+0.31), was d4 (+0.25)`.
fn verdict_text(position: &Position, verdict: &Verdict) -> String {
    let text = |(mv, score): (Move, Score)| format!("{} ({score})", move_list::san(position, mv));
    match verdict.earlier {
        Some(earlier) if earlier == verdict.now => format!("{}, as before", text(earlier)),
        Some(earlier) => format!("{}, was {}", text(verdict.now), text(earlier)),
        None => text(verdict.now),
    }
}
