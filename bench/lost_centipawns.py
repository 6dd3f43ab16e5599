#!/usr/bin/env python3
"""Compares searches by the centipawns that their moves lose.

The positions come from games between engines, where a shallow search disagrees with the move that was played. A far
deeper search by the judge scores each move that some engine chose. All searches are logged in the folder, so a run
can be stopped and continued, and a further engine costs only its own searches and its new moves.
"""

import argparse
import json
import math
import os
import random
import shutil
import statistics
import threading
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess.pgn
from pipe import Engine, number_after

MOST_LOST = 60
SHALLOW_NODES = 4000
# Beyond this, the game is decided whichever move is played.
WIDEST_LEAD = 200
JUDGE_RATIO = 10


class Searches:
    """Moves and scores, each searched for only once."""

    def __init__(self, log: Path) -> None:
        lines = log.read_text().splitlines(keepends=True) if log.exists() else []
        whole = [line for line in lines if line.endswith("\n")]
        self.known = {key: (move, score) for key, move, score in map(json.loads, whole)}
        self.log = log.open("a", buffering=1)
        self.log.truncate(sum(map(len, whole)))
        self.own = threading.local()
        self.builds: dict[str, int] = {}

    def result(self, description: str, fen: str, limits: str) -> tuple[str, int]:
        program, _, options = description.partition(",")
        if program not in self.builds:
            self.builds[program] = zlib.crc32(Path(shutil.which(program) or program).read_bytes())
        key = f"{self.builds[program]:08x} {options} {fen} {limits}"
        if key not in self.known:
            engines = vars(self.own)
            if description not in engines:
                engines[description] = Engine(description)
            engines[description].ask("ucinewgame\nisready", "readyok")
            lines = engines[description].ask(f"position fen {fen}\ngo {limits}", "bestmove")
            self.known[key] = lines[-1].split()[1], centipawns(lines)
            self.log.write(json.dumps([key, *self.known[key]]) + "\n")
        return self.known[key]


def centipawns(lines: list[str]) -> int:
    scored = [line.split() for line in lines if " score " in line]
    words = ([words for words in scored if not {"lowerbound", "upperbound"} & set(words)] or scored)[-1]
    return number_after(words, "cp") if "cp" in words else 1000 if number_after(words, "mate") > 0 else -1000


def played_moves(games: Path) -> Iterator[tuple[str, str]]:
    """A few positions from each game, so that they are little alike."""
    chance = random.Random(1)
    with games.open() as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for move in game.mainline_moves():
                if chance.random() < 0.3 and board.halfmove_clock < 20 and not board.is_repetition(2):
                    yield board.fen(), move.uci()
                board.push(move)


def disputed(games: Path, count: int, search: Callable[[str], tuple[str, int]]) -> list[str]:
    fens: dict[str, None] = {}
    for fen, played in played_moves(games):
        move, score = search(fen)
        if move != played and abs(score) < WIDEST_LEAD:
            fens[fen] = None
        if len(fens) == count:
            break
    return list(fens)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "engines", nargs="+", metavar="PROGRAM[,OPTION=VALUE][@NODES]", help="the first is the baseline"
    )
    parser.add_argument("--judge", required=True, metavar="PROGRAM[,OPTION=VALUE]")
    parser.add_argument("--games", type=Path, required=True, help="a PGN file of games between strong engines")
    parser.add_argument("--output", type=Path, required=True, help="the folder for the log")
    parser.add_argument("--positions", type=int, default=10_000, help="(default: %(default)s)")
    parser.add_argument("--nodes", type=int, default=200_000, help="(default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="searches at once (default: the cores)")
    arguments = parser.parse_args()

    arguments.output.mkdir(parents=True, exist_ok=True)
    searches, judge = Searches(arguments.output / "searches.jsonl"), arguments.judge
    fens = disputed(
        arguments.games, arguments.positions, lambda fen: searches.result(judge, fen, f"nodes {SHALLOW_NODES}")
    )

    def losses(fen: str) -> list[int]:
        engines = [engine.partition("@") for engine in arguments.engines]
        moves = [searches.result(engine, fen, f"nodes {nodes or arguments.nodes}")[0] for engine, _, nodes in engines]
        if len(set(moves)) == 1:
            return [0] * len(moves)
        limit = f"nodes {JUDGE_RATIO * arguments.nodes}"
        scores = [searches.result(judge, fen, f"{limit} searchmoves {move}")[1] for move in moves]
        return [min(max(scores) - score, MOST_LOST) for score in scores]

    with ThreadPoolExecutor(arguments.jobs) as pool:
        table = list(pool.map(losses, fens))
    print(f"Centipawns saved against {arguments.engines[0]}, for each of {len(fens)} positions:")
    for column, engine in enumerate(arguments.engines[1:], 1):
        saved = [row[0] - row[column] for row in table]
        interval = 1.96 * statistics.stdev(saved) / math.sqrt(len(saved))
        print(f"{statistics.mean(saved):+.3f} ±{interval:.3f}  {engine}")


if __name__ == "__main__":
    main()
