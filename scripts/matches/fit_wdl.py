#!/usr/bin/env python3
"""Fits the chance of winning to the scores in Ferz's own games, and prints the constants for `search/wdl.rs`.

The games must come from the present source, since its constants turn their centipawns back into the search's
units. The model: P(win) = 1 / (1 + exp((even - score) / spread)), both being linear in the material.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn
import numpy as np
from numpy.typing import NDArray
from scored_games import scored_positions

SOURCE = Path(__file__).resolve().parents[2] / "src/search/wdl.rs"
PAWNS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
FULL_MATERIAL = 78
LARGEST_PAWNS = 4.0
POINTS_FOR_WHITE = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}

Floats = NDArray[np.float64]


def samples(path: Path, player: str) -> Iterator[tuple[float, float, int]]:
    """For each of the player's moves: its score in pawns, the share of material left, and the result."""
    with path.open() as file:
        while game := chess.pgn.read_game(file):
            result = POINTS_FOR_WHITE.get(game.headers["Result"])
            for board, pawns in scored_positions(game):
                is_ours = re.search(player, game.headers["White" if board.turn else "Black"])
                if result is not None and is_ours and abs(pawns) <= LARGEST_PAWNS:
                    material = sum(PAWNS.get(piece.piece_type, 0) for piece in board.piece_map().values())
                    yield pawns, min(material / FULL_MATERIAL, 1), result if board.turn else -result


def chances(constants: Floats, score: Floats, material: Floats) -> Floats:
    """Rows of loss, draw and win."""
    even, spread = (bare + (full - bare) * material for bare, full in constants.reshape(2, 2))
    loss, win = (1 / (1 + np.exp((even - sign * score) / spread)) for sign in (-1, 1))
    return np.array([loss, 1 - win - loss, win])


def fit(start: Floats, score: Floats, material: Floats, result: NDArray[np.int64]) -> Floats:
    """The most likely constants, by a search along each axis with a shrinking step."""

    def likelihood(constants: Floats) -> float:
        return float(np.log(np.choose(result + 1, chances(constants, score, material)).clip(1e-9)).sum())

    best = start
    for step in (32, 8, 2, 1):
        moves = np.vstack([np.zeros(4), np.eye(4), -np.eye(4)]) * step
        while (better := max((c for c in best + moves if c.min() > 0), key=likelihood)).tolist() != best.tolist():
            best = better
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", type=Path, help="PGN files with comments such as {+0.31/14}")
    parser.add_argument("--player", default="ferz", help="a pattern for Ferz's names (default: %(default)s)")
    arguments = parser.parse_args()

    present = np.array(re.findall(r": \[f64; 2\] = \[([\d.]+), ([\d.]+)\]", SOURCE.read_text()), dtype=float).ravel()
    pawns, material, outcome = np.array([row for path in arguments.games for row in samples(path, arguments.player)]).T
    score = pawns * (present[0] + (present[1] - present[0]) * material)
    best = fit(present, score, material, outcome.astype(np.int64))

    print(f"const EVEN_CHANCE: [f64; 2] = {best[:2].tolist()};\nconst SPREAD: [f64; 2] = {best[2:].tolist()};")
    print(f"\n{len(score)} moves. On the new scale:\ncentipawns  moves  wins  predicted")
    centipawns = 100 * score / (best[0] + (best[1] - best[0]) * material)
    predicted = chances(best, score, material)[2]
    for centre in range(0, 250, 25):
        if (near := abs(centipawns - centre) <= 12.5).any():
            print(f"{centre:10} {near.sum():6} {(outcome[near] == 1).mean():5.0%} {predicted[near].mean():10.0%}")


if __name__ == "__main__":
    main()
