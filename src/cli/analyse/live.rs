//! Watching the search of a single position.

use std::io::{self, Write};

use console::Term;

use crate::analysis::positions::{Table, Task};
use crate::cli::terminal::look;
use crate::notation::Diagram;
use crate::search::{Bound, Event, Report};

pub(super) fn show_board(task: &Task) -> io::Result<()> {
    let (position, last_move) = (task.game.position(), task.game.moves().last().copied());
    let diagram = Diagram { position, viewer: position.turn(), last_move, look: look() };
    writeln!(io::stdout(), "\n{diagram}")
}

/// The table so far, redrawn in place on standard error and gone when dropped.
pub(super) struct View<'a> {
    table: Table,
    task: &'a Task,
    terminal: Term,
    drawn_rows: usize,
}

impl<'a> View<'a> {
    pub(super) fn open(table: Table, task: &'a Task) -> Option<Self> {
        let terminal = Term::buffered_stderr();
        (terminal.is_term() && !console::is_dumb()).then(|| Self { table, task, terminal, drawn_rows: 0 })
    }

    pub(super) fn show(&mut self, event: Event) {
        if let Event::Progress(report) = event
            && report.lines.iter().all(|line| line.bound == Bound::Exact)
        {
            let mut rows = self.table.rows(self.task, report);
            rows.truncate(usize::from(self.terminal.size().0).saturating_sub(2));
            rows.push(status(self.table, report));
            // A terminal that has gone is no reason to end the search.
            let _ = self.draw(&rows);
        }
    }

    fn draw(&mut self, rows: &[String]) -> io::Result<()> {
        // The terminal may have echoed ^C on the cursor's line.
        self.terminal.clear_line()?;
        self.terminal.clear_last_lines(std::mem::replace(&mut self.drawn_rows, rows.len()))?;
        // A row that wrapped could not be cleared.
        let width = usize::from(self.terminal.size().1).saturating_sub(1);
        rows.iter().try_for_each(|row| self.terminal.write_line(whole_words(row, width)))?;
        self.terminal.flush()
    }
}

impl Drop for View<'_> {
    fn drop(&mut self) {
        let _ = self.draw(&[]);
    }
}

fn status(table: Table, report: &Report) -> String {
    let (nodes, speed) = (table.number(report.nodes), table.number(report.nodes_per_second()));
    (table.words().progress)(report.time.as_secs_f64(), &nodes, &speed)
}

fn whole_words(row: &str, width: usize) -> &str {
    match row.char_indices().nth(width) {
        Some((end, _)) => &row[..row[..end].rfind(' ').unwrap_or(end)],
        None => row,
    }
}
