#!/usr/bin/env python3
"""Tunes the search's numbers by SPSA, and prints them. Run the same command again to continue.

Each pair of games sets every number a step above its estimate for one side and a step below for the other, at
random, and moves all estimates towards the winner. The engine must be built with the feature `tune`.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from tournament import Player, adjudication, games_parser, pace_of

# With so few games, only large steps show through the noise. A step is this share of a number's range.
STEP = 0.25
# What is assumed: the Elo that one step from the best value costs, how many steps off the defaults are,
# and the spread of one pair's result in Elo.
STEP_COST, DEFAULT_ERROR, PAIR_NOISE = 2.0, 0.6, 200.0
ELO_PER_POINT = 347.0


@dataclass
class Tunable:
    name: str
    default: int
    least: int
    most: int
    estimate: float

    def step(self) -> float:
        return max(0.5, STEP * (self.most - self.least))

    def moved(self, steps: float) -> float:
        return min(self.most, max(self.least, self.estimate + steps * self.step()))


class Tuner:
    """Its state is a log with a line for each pair: the signs of the first side's steps, and its lead in points."""

    def __init__(self, tunables: list[Tunable], log: Path) -> None:
        self.tunables, self.log, self.pairs = tunables, log, 0
        for line in log.read_text().splitlines() if log.exists() else []:
            self.learn(**json.loads(line))

    def learn(self, signs: dict[str, int], lead: float) -> None:
        """A Kalman filter's update, whose gain falls as evidence gathers."""
        self.pairs += 1
        slope = 4 * STEP_COST
        variance = 1 / (DEFAULT_ERROR**-2 + self.pairs * (slope / PAIR_NOISE) ** 2)
        for tunable in self.tunables:
            pull = signs.get(tunable.name, 0) * lead * ELO_PER_POINT
            tunable.estimate = tunable.moved(variance * slope / PAIR_NOISE**2 * pull)

    def record(self, signs: dict[str, int], lead: float) -> None:
        with self.log.open("a") as log:
            print(json.dumps({"signs": signs, "lead": lead}), file=log)
        self.learn(signs, lead)

    def options(self, signs: dict[str, int], side: int) -> tuple[str, ...]:
        """Rounding at random keeps the mean of a small whole number."""
        values = {each.name: each.moved(side * signs[each.name]) for each in self.tunables}
        return tuple(f"{name}={int((value + random.random()) // 1)}" for name, value in values.items())


def read_tunables(ferz: Path, skipped: str) -> list[Tunable]:
    listing = subprocess.run([ferz, "spsa"], check=False, capture_output=True, text=True)
    if listing.returncode:
        sys.exit(f"{ferz} was built without the feature tune")
    rows = [line.split(", ") for line in listing.stdout.splitlines()]
    return [
        Tunable(name, int(default), int(least), int(most), int(default))
        for name, _, default, least, most, *_ in rows
        if not re.search(skipped, name)
    ]


def play_pair(arguments: argparse.Namespace, players: list[Player], opening: int) -> float:
    """The first player's points, less the one that a level pair gives."""
    command = [str(arguments.fastchess), *players[0].arguments("plus"), *players[1].arguments("minus")]
    # A pause of the machine should not decide a game.
    command += ["-each", pace_of(arguments), "timemargin=1000", "-rounds", "1", "-repeat"]
    command += adjudication(arguments.brief)
    command += ["-openings", f"file={arguments.openings}", "format=epd", f"start={opening}"]
    done = subprocess.run([*command, "-config", f"outname={os.devnull}"], check=False, capture_output=True, text=True)
    points = re.search(r"Games: 2,.* Points: ([\d.]+)", done.stdout)
    if not points:
        sys.exit(f"fastchess did not play:\n{done.stdout}{done.stderr}")
    return float(points[1]) - 1


def main() -> None:
    parser = games_parser(__doc__)
    parser.add_argument("ferz", type=Player.parse, help="PROGRAM[,OPTION=VALUE]...")
    parser.add_argument("--output", type=Path, required=True, help="the log of results")
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--skip", default="^decided_", help="names to leave alone (default: %(default)s)")
    arguments = parser.parse_args()

    ferz: Player = arguments.ferz
    # With no clock, nothing would hold the time manager's numbers in place.
    skipped = arguments.skip + ("|^time_" if arguments.nodes else "")
    tuner, lock = Tuner(read_tunables(ferz.program, skipped), arguments.output), Lock()
    openings = len(arguments.openings.read_text().splitlines())

    def try_steps(pair: int) -> None:
        signs = {tunable.name: random.choice((-1, 1)) for tunable in tuner.tunables}
        players = [Player(ferz.program, ferz.options + tuner.options(signs, side)) for side in (1, -1)]
        lead = play_pair(arguments, players, pair % openings + 1)
        with lock:
            tuner.record(signs, lead)

    with ThreadPoolExecutor(arguments.jobs) as pool:
        list(pool.map(try_steps, range(tuner.pairs, arguments.games // 2)))
    print(f"After {2 * tuner.pairs} games:")
    for each in tuner.tunables:
        steps = (each.estimate - each.default) / each.step()
        print(f"{each.name} = {round(each.estimate)} (was {each.default}; {steps:+.2f} steps)")


if __name__ == "__main__":
    main()
