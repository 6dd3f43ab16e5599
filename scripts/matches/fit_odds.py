#!/usr/bin/env python3
"""Fits the weights of `src/search/tree/log_odds.rs` to samples from games of Ferz against itself, and prints them."""

import argparse
import os
import random
import re
from collections import defaultdict
from pathlib import Path

import chess
import chess.engine
import numpy as np
from numpy.typing import NDArray

LOGIT = 1024
UNIT = 256
MOST_PLIES = 120
FEATURE = re.compile(r"(\w+)=(-?\d+)")


def play(ferz: str, openings: list[str], nodes: int, log: Path) -> None:
    with log.open("a") as errors:
        environment = os.environ | {"RUST_LOG": "samples=trace"}
        with chess.engine.SimpleEngine.popen_uci(ferz, stderr=errors, env=environment) as engine:
            for opening in openings:
                board = chess.Board(" ".join(opening.split()[:4]))
                while not board.is_game_over(claim_draw=True) and len(board.move_stack) < MOST_PLIES:
                    board.push(
                        engine.play(board, chess.engine.Limit(nodes=nodes), game=opening).move or chess.Move.null()
                    )


def read_samples(log: Path) -> dict[tuple[str, ...], list[tuple[str, ...]]]:
    """For each kind of sample, known by its names: the result, then the features' values."""
    samples = defaultdict(list)
    with log.open() as lines:
        for line in lines:
            if "succeeded=" in line:
                names, values = zip(*FEATURE.findall(line), strict=True)
                samples[names].append(values)
    return samples


def regress(
    features: NDArray[np.float64], results: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The most likely weights and their standard errors, by Newton's method."""
    weights = np.zeros(features.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-features @ weights))
        covariance = np.linalg.inv((features.T * (chances * (1 - chances))) @ features)
        weights += covariance @ features.T @ (results - chances)
    return weights, np.sqrt(np.diag(covariance))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ferz", help="a build with --features tune")
    parser.add_argument("--openings", type=Path, required=True, help="an EPD file")
    parser.add_argument("--log", type=Path, required=True, help="the samples are added to this file")
    parser.add_argument("--games", type=int, default=12, help="(default: %(default)s)")
    parser.add_argument("--nodes", type=int, default=50_000, help="for each move (default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.games:
        openings = random.sample(arguments.openings.read_text().splitlines(), arguments.games)
        play(arguments.ferz, openings, arguments.nodes, arguments.log)
    for names, rows in read_samples(arguments.log).items():
        table = np.array(rows, dtype=np.float64)
        weights, errors = regress(table[:, 1:] / UNIT, table[:, 0])
        print(f"{len(rows):,} samples, {table[:, 0].mean():.1%} succeeded")
        for name, weight, error in zip(names[1:], weights * LOGIT, errors * LOGIT, strict=True):
            print(f"    {name} = {weight:.0f} ±{2 * error:.0f}")


if __name__ == "__main__":
    main()
