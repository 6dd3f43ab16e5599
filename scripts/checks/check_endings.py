#!/usr/bin/env python3
"""Has Ferz, without tablebases, play won endings against a defender that has them.

The positions are random, or come from a file of known mates. Within the tables Ferz defends, as it puts off a loss
for as long as they allow. Stockfish does not. Beyond them, name a defender that searches well.
"""

import argparse
import random
import re
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chess
import chess.syzygy
from chess.engine import Limit, SimpleEngine

# White's men, then Black's.
ENDINGS = ["KQk", "KRk", "KBBk", "KBNk", "KQkr", "KRkp", "KPkp"]
# Some wins take more than fifty moves, or nearly all of them.
MOST_PLIES_TO_PROGRESS = 70
TABLE_MEN = 4


def won_positions(men: str, tables: chess.syzygy.Tablebase, dice: random.Random) -> Iterator[chess.Board]:
    """White is to move and wins, but not by a capture within a few moves."""
    while True:
        board = chess.Board(None)
        board.set_piece_map(
            dict(zip(dice.sample(chess.SQUARES, len(men)), map(chess.Piece.from_symbol, men), strict=True))
        )
        if board.is_valid() and (1 if "P" in men else 10) <= tables.probe_dtz(board) <= MOST_PLIES_TO_PROGRESS:
            yield board


def known_wins(file: Path, dice: random.Random) -> Iterator[chess.Board]:
    """The side to move mates, and has time to do so within the fifty moves."""
    problems = re.findall(r"^(.*?) bm #(\d+);", file.read_text(), re.MULTILINE)
    for fen, moves in dice.sample(problems, len(problems)):
        if 2 * int(moves) <= MOST_PLIES_TO_PROGRESS:
            yield chess.Board(fen)


def is_converted(
    board: chess.Board, attacker: SimpleEngine, defender: SimpleEngine, table_defender: SimpleEngine, limit: Limit
) -> bool:
    winner, game = board.turn, board.fen()
    while not board.is_game_over() and not board.is_fifty_moves() and not board.is_repetition():
        if board.turn == winner:
            move = attacker.play(board, limit, game=game).move
        elif len(board.piece_map()) <= TABLE_MEN:
            move = table_defender.play(board, Limit(depth=4)).move
        else:
            move = defender.play(board, limit).move
        board.push(move or chess.Move.null())
    return board.is_checkmate() and board.turn != winner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ferz")
    parser.add_argument("--syzygy", required=True, help=f"a folder with the tables of up to {TABLE_MEN} men")
    parser.add_argument("--endings", nargs="*", default=ENDINGS, help="(default: %(default)s)")
    parser.add_argument("--positions", type=Path, help="EPD lines with 'bm #N', to play as well")
    parser.add_argument("--defender", help="beyond the tables (default: Ferz)")
    parser.add_argument("--games", type=int, default=20, help="for each ending (default: %(default)s)")
    parser.add_argument("--nodes", type=int, default=50_000, help="for each move (default: %(default)s)")
    arguments = parser.parse_args()

    tables = chess.syzygy.open_tablebase(arguments.syzygy)
    sources = {men: won_positions(men, tables, random.Random(1)) for men in arguments.endings}
    if arguments.positions:
        sources[arguments.positions.name] = known_wins(arguments.positions, random.Random(1))
    failures, limit = [], Limit(nodes=arguments.nodes)
    with (
        SimpleEngine.popen_uci(arguments.ferz) as attacker,
        SimpleEngine.popen_uci(arguments.defender or arguments.ferz) as defender,
        SimpleEngine.popen_uci(arguments.ferz) as table_defender,
    ):
        for engine in (defender, table_defender):
            engine.configure({"SyzygyPath": arguments.syzygy})
        for name, source in sources.items():
            starts = list(islice(source, arguments.games))
            players = attacker, defender, table_defender
            drawn = [start.fen() for start in starts if not is_converted(start.copy(), *players, limit)]
            print(f"{name}: {len(starts) - len(drawn)} of {len(starts)} won", flush=True)
            failures += drawn
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
