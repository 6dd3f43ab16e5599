//! A position's result as a table for people.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use thousands::Separable;

use super::Task;
use crate::analysis::job::{Format, NOT_THIS_JOBS};
use crate::board::Move;
use crate::notation::{Language, Style, excerpt, move_list};
use crate::phrases::{StatusPhrase, TableWords};
use crate::search::{Line, Report};

#[derive(Clone, Copy)]
pub(crate) struct Table {
    pub(crate) notation: Style,
    pub(crate) language: Language,
}

impl Table {
    /// The language in which a file of results was begun.
    pub(crate) fn language_of(path: &Path) -> Option<Language> {
        let mut first = [0];
        path.is_file().then(|| File::open(path)?.read_exact(&mut first))?.ok()?;
        let is_its =
            |&language: &Language| StatusPhrase::Position.text(language).as_bytes().starts_with(&first);
        [Language::English, Language::Russian].into_iter().find(is_its)
    }

    pub(crate) fn words(self) -> &'static TableWords {
        TableWords::of(self.language)
    }

    /// `1,234`.
    pub(crate) fn number(self, number: u64) -> String {
        number.separate_with_commas().replace(',', self.words().separator)
    }

    pub(crate) fn says_solved(self, text: &str) -> Option<bool> {
        let &TableWords { solved, not_solved, .. } = self.words();
        let ends_with = |verdict| text.trim_end().ends_with(verdict);
        (ends_with(solved) || ends_with(not_solved)).then(|| ends_with(solved))
    }

    /// The heading, and a row for each line.
    pub(crate) fn rows(self, task: &Task, report: &Report) -> Vec<String> {
        let turn = StatusPhrase::ToMove { side: task.game.position().turn(), in_check: false };
        let heading = format!("{} ({})", self.words().heading, turn.text(self.language));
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
        let words = self.words();
        let mut lines = Vec::from_iter(limits.map(|limits| format!("{}{limits}", words.limits)));
        if let Some(best) = report.best_move() {
            lines.extend(self.rows(task, report));
            let nodes = (words.nodes)(&self.number(report.nodes));
            lines.push(format!("{}{} ({nodes})", words.best_move, self.move_text(task, best)));
        }
        lines.extend(task.game.outcome().map(|outcome| StatusPhrase::Outcome(outcome).text(self.language)));
        lines.extend(
            task.game.claims().into_iter().map(|claim| format!("{}{}", words.claim, (words.ground)(claim))),
        );
        let verdict = task
            .is_solved_by(report)
            .map_or("", |solved| if solved { words.solved } else { words.not_solved });
        format!("{}{}{verdict}\n\n", self.opening(task), lines.join("\n"))
    }
}

impl Format<Task, Report> for Table {
    fn opening(&self, task: &Task) -> String {
        let id = task.id.as_deref().map(|id| format!(" ({})", excerpt(id))).unwrap_or_default();
        let kind = StatusPhrase::Position.text(self.language);
        format!("{kind} {}{id}: {}\n", task.index, task.game.position().fen())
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
        let best = field(self.words().best_move).and_then(|rest| rest.split(' ').next());
        let best = best.map(|best| position.legal_moves().find(|&mv| self.move_text(task, mv) == best));
        if best == Some(None) {
            return Err("moves in another notation");
        }
        let score = text.lines().skip_while(|line| !line.starts_with(self.words().heading)).nth(1);
        let mate = score.and_then(|row| row.split_whitespace().nth(1)?.strip_prefix('#')?.parse().ok());
        task.check_verdict(self.says_solved(text), best.flatten(), mate)
            .map(|()| field(self.words().limits).map(str::to_owned))
    }

    fn is_cut_short(&self, _: &Task, part: &str) -> bool {
        let words = self.words();
        // A row starts with its depth, set to the right.
        let starts =
            [&[words.limits, words.heading, "  ", words.best_move, words.claim], words.endings].concat();
        // The cut may have split a letter.
        part.trim_end_matches(char::REPLACEMENT_CHARACTER)
            .lines()
            .skip(1)
            .all(|line| starts.iter().any(|start| line.starts_with(start) || start.starts_with(line)))
    }
}
