#!/usr/bin/env python3
"""Measures what `ferz review` teaches, and what that costs. Needs GNU time.

--puzzles holds the refutations of blunders against lichess's solutions and themes. The finders were developed
on the even rows of the puzzles rated under 2000, and are measured on the odd ones.
--games times `ferz report` on 1,000 reviewed games.
"""

import argparse
import csv
import itertools
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

NODES = 50_000
RATING_LIMIT = 2000
THEMES = ["fork", "pin", "skewer", "hangingPiece", "discoveredAttack", "trappedPiece", "backRankMate"]
WANTED_FIRST_MOVES, WANTED_PRECISION, WANTED_RECALL = 0.90, 0.80, 0.75
REPORTED_GAMES = 1000
ALLOWED_REPORT_SECONDS = 10.0
ALLOWED_GROWTH_MIB = 2.0


def run(command: list[str], text: str = "") -> tuple[str, float, float]:
    """The output, the processor's seconds and the peak memory in MiB."""
    timed = ["time", "-f", "%U %S %M", *command]
    done = subprocess.run(timed, input=text, capture_output=True, encoding="utf-8", check=True)
    user, system, kibibytes = map(float, done.stderr.splitlines()[-1].split())
    return done.stdout, user + system, kibibytes / 1024


def measure_themes(ferz: str, path: Path, first_row: int) -> bool:
    with path.open(encoding="utf-8-sig", newline="") as file:
        puzzles = [row for row in csv.DictReader(file) if int(row["Rating"]) < RATING_LIMIT][first_row::2]
    games = "".join(f'[FEN "{row["FEN"]}"]\n\n{row["Moves"].split()[0]} *\n\n' for row in puzzles)
    reviews = run([ferz, "review", "-", "--json", "--nodes", str(NODES)], games)[0].splitlines()
    named: Counter[str] = Counter()
    labelled: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    first_moves = unrefuted = 0
    for puzzle, review in zip(puzzles, reviews, strict=True):
        refutation = json.loads(review)["moves"][0]["refutation"]
        unrefuted += refutation is None
        refutation = refutation or {"pv": [], "themes": []}
        first_moves += refutation["pv"][:1] == puzzle["Moves"].split()[1:2]
        ours, theirs = set(refutation["themes"]), set(puzzle["Themes"].split())
        for counts, themes in [(named, ours), (labelled, theirs), (agreed, ours & theirs)]:
            counts.update(themes)
            counts["all seven"] += len(themes.intersection(THEMES))
    print(f"{len(puzzles)} puzzles: lichess's first move in {first_moves / len(puzzles):.1%}, {unrefuted} unrefuted")
    print(f"{'Theme':18}{'Labels':>7}{'Precision':>11}{'Recall':>8}")
    for theme in [*THEMES, "all seven", "mateIn1", "mateIn2", "mateIn3"]:
        precision, recall = agreed[theme] / max(named[theme], 1), agreed[theme] / max(labelled[theme], 1)
        print(f"{theme:18}{labelled[theme]:7}{precision:11.1%}{recall:8.1%}")
    return (
        first_moves >= WANTED_FIRST_MOVES * len(puzzles)
        and agreed["all seven"] >= WANTED_PRECISION * named["all seven"]
        and agreed["all seven"] >= WANTED_RECALL * labelled["all seven"]
    )


def first_games(ferz: str, path: Path, count: int) -> list[str]:
    """All are given one player, who has White in every other game."""
    parts = run([ferz, "convert", str(path)])[0].split("[Event ")[1 : count + 1]
    sides = itertools.cycle(["White", "Black"])
    return [
        "[Event " + game.replace(f'[{side} "', f'[{side} "Player"]\n[Formerly "', 1)
        for game, side in zip(parts, sides, strict=False)
    ]


def measure_report(ferz: str, games: list[str]) -> bool:
    """The reviews are shallow, which gives a report no less to read."""
    reviewed = run([ferz, "review", "-", "--nodes", "500"], "".join(games))[0].split("[Event ")[1:]
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        for count in len(games) // 10, len(games):
            text = "".join("[Event " + game for game in reviewed[:count])
            report, seconds, peak = run([ferz, "report", "-", "--json", "--jobs", "2", "--cache", folder], text)
            print(f"a report on {json.loads(report)['games']} games: {seconds:.2f} s, {peak:.1f} MiB")
            peaks.append(peak)
        has_searched = any(Path(folder).iterdir())
    return not has_searched and seconds <= ALLOWED_REPORT_SECONDS and peaks[1] - peaks[0] <= ALLOWED_GROWTH_MIB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ferz", help="a release build of ferz")
    parser.add_argument("--puzzles", type=Path, help="rows of the lichess puzzle database")
    parser.add_argument("--development", action="store_true", help="take the even rows instead")
    parser.add_argument("--games", type=Path, help="at least 1,000 games between people")
    arguments = parser.parse_args()
    results = []
    if arguments.puzzles:
        results.append(measure_themes(arguments.ferz, arguments.puzzles, 0 if arguments.development else 1))
    if arguments.games:
        games = first_games(arguments.ferz, arguments.games, REPORTED_GAMES)
        results.append(measure_report(arguments.ferz, games))
    if not results:
        parser.error("give --puzzles or --games")
    if not all(results):
        sys.exit("a target was missed")


if __name__ == "__main__":
    main()
