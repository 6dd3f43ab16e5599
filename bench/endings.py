#!/usr/bin/env python3
"""How many mates several engines announce in endings, and how deep their nodes take them.

The endings are random wins with three or four men, or else come from games. A mate is too short if it comes before
the tablebases allow a capture or a pawn move (DTZ), or if its line does not end in mate. The engines do not get the
tables.
"""

import argparse
import random
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import chess
import chess.pgn
import chess.syzygy
from pipe import Engine, number_after

# A win that needs more may fall to the fifty-move rule.
MOST_PLIES_TO_PROGRESS = 90
MOST_MEN_FROM_GAMES = 10


@dataclass
class Result:
    fen: str
    depth: int
    mate: int | None
    is_too_short: bool


def won_endings(tables: Path, dice: random.Random) -> Iterator[tuple[chess.Board, int]]:
    """Each with the plies that the side to move needs at the least. One in five has three men."""
    with chess.syzygy.open_tablebase(str(tables)) as tablebase:
        while True:
            men = ["K", "k", *dice.choices("QRBNPqrbnp", k=1 if dice.random() < 0.2 else 2)]
            board = chess.Board(None)
            squares = dice.sample(chess.SQUARES, len(men))
            board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, men), strict=True)))
            if board.is_valid() and 0 < (plies := tablebase.probe_dtz(board)) <= MOST_PLIES_TO_PROGRESS:
                yield board, plies


def played_endings(games: Path) -> Iterator[tuple[chess.Board, int]]:
    """The first ending of each game that has one. Nothing is known of how long a mate takes."""
    with games.open() as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for move in game.mainline_moves():
                board.push(move)
                if len(board.piece_map()) <= MOST_MEN_FROM_GAMES and not board.is_game_over():
                    yield chess.Board(board.fen()), 0
                    break


def search(engine: Engine, board: chess.Board, least_plies: int, nodes: int) -> Result:
    info = engine.search(board.fen(), f"nodes {nodes}")
    mate = number_after(info, "mate") if "mate" in info else None
    end = board.copy()
    for move in info[info.index("pv") + 1 :]:
        end.push_uci(move)
    plies = None if mate is None else max(2 * mate - 1, -2 * mate)
    is_too_short = plies is not None and (
        plies < least_plies or (len(end.move_stack) >= plies and not end.is_checkmate())
    )
    return Result(board.fen(), number_after(info, "depth"), mate, is_too_short)


def summary(results: list[Result]) -> str:
    depths = sorted(each.depth for each in results)
    return (
        f"{sum(each.mate is not None for each in results)} of {len(results)} mates,"
        f" {sum(each.is_too_short for each in results)} too short;"
        f" depth {statistics.median_low(depths)} at the median, {depths[len(depths) // 10]} at the lowest tenth"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="+", metavar="PROGRAM[,OPTION=VALUE]")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--syzygy", type=Path, help="a folder with the tables of up to four men")
    source.add_argument("--games", type=Path, help="a PGN file")
    parser.add_argument("--positions", type=int, default=200, help="(default: %(default)s)")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="(default: %(default)s)")
    parser.add_argument("--worst", type=int, default=5, help="list so many of the shallowest (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    dice = random.Random(arguments.seed)
    found = played_endings(arguments.games) if arguments.games else won_endings(arguments.syzygy, dice)
    endings = list(islice(found, arguments.positions))
    for engine in map(Engine, arguments.engines):
        results = [search(engine, board, plies, arguments.nodes) for board, plies in endings]
        print(f"{engine.name}: {summary(results)}", flush=True)
        for each in sorted(results, key=lambda each: each.depth)[: arguments.worst]:
            print(f"  depth {each.depth}, mate {each.mate}: {each.fen}")
        engine.quit()


if __name__ == "__main__":
    main()
