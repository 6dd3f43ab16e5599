//! A position's result as a table for people.

use thousands::Separable;

use super::Task;
use crate::analysis::job::{Format, NOT_THIS_JOBS};
use crate::board::Move;
use crate::notation::{Style, excerpt, move_list};
use crate::search::{Line, Report};

const LIMITS: &str = "Limits: ";
const HEADING: &str = "Depth   Score   Win  Draw  Loss  Line";
const BEST_MOVE: &str = "Best move: ";
const CLAIM: &str = "A draw can be claimed by ";
const SOLVED: &str = "; solved";
const NOT_SOLVED: &str = "; not solved";

#[derive(Clone, Copy)]
pub(crate) struct Table {
    pub(crate) notation: Style,
}

impl Table {
    pub(crate) fn says_solved(text: &str) -> Option<bool> {
        let ends_with = |verdict| text.trim_end().ends_with(verdict);
        (ends_with(SOLVED) || ends_with(NOT_SOLVED)).then(|| ends_with(SOLVED))
    }

    /// The heading, and a row for each line.
    pub(crate) fn rows(self, task: &Task, report: &Report) -> Vec<String> {
        let heading = format!("{HEADING} ({} to move)", task.game.position().turn());
        [heading].into_iter().chain(report.lines.iter().map(|line| self.row(task, line))).collect()
    }

    fn row(self, task: &Task, line: &Line) -> String {
        let [win, draw, loss] = line.wdl.map(|thousandths| f64::from(thousandths) / 10.0);
        let moves = match self.notation {
            Style::Uci => move_list::uci_list(&line.moves, task.castling_style).join(" "),
            notation => move_list::numbered(task.game.position(), &line.moves, notation),
        };
        format!("{:5} {:>7} {win:4.0}% {draw:4.0}% {loss:4.0}%  {moves}", line.depth, line.score)
    }

    fn move_text(self, task: &Task, mv: Move) -> String {
        match self.notation {
            Style::Uci => mv.uci(task.castling_style),
            notation => task.game.position().write_styled(mv, notation).unwrap_or_default(),
        }
    }

    fn block(self, task: &Task, report: &Report, limits: Option<&str>) -> String {
        let mut lines = Vec::from_iter(limits.map(|limits| format!("{LIMITS}{limits}")));
        if let Some(best) = report.best_move() {
            lines.extend(self.rows(task, report));
            lines.push(format!(
                "{BEST_MOVE}{} ({} nodes)",
                self.move_text(task, best),
                report.nodes.separate_with_commas()
            ));
        }
        lines.extend(task.game.outcome().map(|outcome| outcome.to_string()));
        lines.extend(task.game.claims().iter().map(|claim| format!("{CLAIM}{claim}")));
        let verdict = task.is_solved_by(report).map_or("", |solved| if solved { SOLVED } else { NOT_SOLVED });
        format!("{}{}{verdict}\n\n", self.opening(task), lines.join("\n"))
    }
}

impl Format<Task, Report> for Table {
    fn opening(&self, task: &Task) -> String {
        let id = task.id.as_deref().map(|id| format!(" ({})", excerpt(id))).unwrap_or_default();
        format!("Position {}{id}: {}\n", task.index, task.game.position().fen())
    }

    fn text(&self, task: &Task, report: &Report) -> String {
        self.block(task, report, None)
    }

    fn text_with_limits(&self, task: &Task, report: &Report, limits: &str) -> String {
        self.block(task, report, Some(limits))
    }

    fn is_whole(&self, lines: &str) -> bool {
        lines.ends_with("\n\n")
    }

    fn parse(&self, task: &Task, text: &str) -> Result<Option<String>, &'static str> {
        let (position, body) =
            (task.game.position(), text.strip_prefix(&self.opening(task)).ok_or(NOT_THIS_JOBS)?);
        let field = |label: &str| body.lines().find_map(|line| line.strip_prefix(label));
        let best = field(BEST_MOVE).and_then(|rest| rest.split(' ').next());
        let best = best.map(|best| position.legal_moves().find(|&mv| self.move_text(task, mv) == best));
        if best == Some(None) {
            return Err("moves in another notation");
        }
        let score = text.lines().skip_while(|line| !line.starts_with(HEADING)).nth(1);
        let mate = score.and_then(|row| row.split_whitespace().nth(1)?.strip_prefix('#')?.parse().ok());
        task.check_verdict(Self::says_solved(text), best.flatten(), mate)
            .map(|()| field(LIMITS).map(str::to_owned))
    }

    fn is_cut_short(&self, _: &Task, part: &str) -> bool {
        // A row starts with its depth, set to the right.
        let starts =
            [LIMITS, HEADING, "  ", BEST_MOVE, "White wins by ", "Black wins by ", "Draw by ", CLAIM];
        part.lines()
            .skip(1)
            .all(|line| starts.iter().any(|start| line.starts_with(start) || start.starts_with(line)))
    }
}
