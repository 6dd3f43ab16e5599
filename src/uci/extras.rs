//! Commands beyond the protocol, for people who type at the engine.

use super::output::send;
use crate::board::{Color, Position, Square};
use crate::cpu::Backend;
use crate::engine::Engine;
use crate::notation::CastlingStyle;
use crate::search::Control;

/// Returns `None` if it was stopped.
pub(super) fn perft(
    position: &Position,
    depth: u8,
    castling: CastlingStyle,
    control: &Control,
) -> Option<()> {
    let mut total = u64::from(depth == 0);
    for mv in position.legal_moves().filter(|_| depth > 0) {
        let count = count_until_stopped(&position.after(mv), depth - 1, control)?;
        send(format_args!("{}: {count}", mv.uci(castling)));
        total += count;
    }
    send(format_args!("\nNodes searched: {total}"));
    Some(())
}

fn count_until_stopped(position: &Position, depth: u8, control: &Control) -> Option<u64> {
    const QUICK_DEPTH: u8 = 4;
    if control.is_stopped() {
        None
    } else if depth <= QUICK_DEPTH {
        Some(position.perft(depth))
    } else {
        position.legal_moves().map(|mv| count_until_stopped(&position.after(mv), depth - 1, control)).sum()
    }
}

pub(super) fn display(position: &Position) {
    for rank in (0..8).rev() {
        let letter = |file: u8| position.piece_at(Square::at(file, rank)).map_or('.', |piece| piece.letter());
        send(format_args!(
            "{} {}",
            rank + 1,
            (0..8).flat_map(|file| [' ', letter(file)]).collect::<String>()
        ));
    }
    send(format_args!("   a b c d e f g h\n\nFen: {}\nKey: {:016X}", position.fen(), position.key()));
}

pub(super) fn evaluate(engine: &Engine, position: &Position) {
    let (units, centipawns) = engine.evaluate(position);
    let sign = if position.turn() == Color::White { 1 } else { -1 };
    let pawns = f64::from(sign * centipawns) / 100.0;
    send(format_args!(
        "Evaluation: {pawns:+.2} for White ({:+} network units, {} back end)",
        sign * units,
        Backend::best().name()
    ));
}

pub(super) fn help() {
    send(
        "Ferz speaks UCI, and is meant to be loaded into a chess GUI. By hand, try:
  position startpos moves e2e4 e7e5   set up a position; also 'position fen FEN'
  go movetime 1000                    search; also 'depth N', 'nodes N', or 'infinite' until 'stop'
  uci                                 list the options, for 'setoption name NAME value VALUE'
  d                                   show the board
  eval                                show the static evaluation
  go perft N                          count move sequences
  bench                               measure the speed
  quit
'ferz --help' lists the commands for the terminal.",
    );
}
