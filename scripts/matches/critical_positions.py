#!/usr/bin/env python3
"""Prints openings for brief games: positions of all phases in which one side was about as likely to win as not."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import chess.pgn
from scored_games import scored_positions

PAWNS = (0.7, 1.3)
# A lead that has stood for longer without a capture or pawn move may be a fortress.
MOST_IDLE_PLIES = 11


def critical_positions(path: Path) -> Iterator[str]:
    with path.open() as file:
        while game := chess.pgn.read_game(file):
            for board, pawns in scored_positions(game):
                if PAWNS[0] <= abs(pawns) <= PAWNS[1] and board.halfmove_clock <= MOST_IDLE_PLIES:
                    yield board.fen()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", type=Path, help="PGN files with comments such as {+0.31/14}")
    fens = sorted({fen for path in parser.parse_args().games for fen in critical_positions(path)})
    random.Random(1).shuffle(fens)
    print(*fens, sep="\n")


if __name__ == "__main__":
    main()
