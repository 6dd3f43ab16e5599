#!/usr/bin/env python3
"""Holds `ferz status` against positions that are labelled with who could still mate.

Each line is `WB`, `W-`, `-B` or `--`, and a FEN: the format of the test positions of miguel-ambrona/D3-Chess.
"""

import argparse
import json
import resource
import subprocess
import sys
from pathlib import Path
from typing import Any

LEAST_SHARE = 0.9


def read(path: Path) -> list[tuple[str, str]]:
    """The labels, and the FENs with any missing fields filled in."""
    lines = (line.split() for line in path.read_text().splitlines() if not line.startswith("#"))
    return [(words[0], " ".join([*words[1:], "-", "-"][:4])) for words in lines if words]


def status(ferz: str, fens: list[str], *flags: str) -> tuple[list[dict[str, Any]], float]:
    """The verdicts, and the processor's milliseconds for each."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [ferz, "status", "-", "--json", *flags]
    output = subprocess.run(command, input="\n".join(fens), stdout=subprocess.PIPE, text=True, check=True).stdout
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return [json.loads(line) for line in output.splitlines()], 1000 * seconds / len(fens)


def holds(what: str, fens: list[str], truths: list[bool], claims: list[bool]) -> bool:
    rows = list(zip(fens, truths, claims, strict=True))
    found = sum(truth and claim for _, truth, claim in rows)
    wrong = [fen for fen, truth, claim in rows if claim and not truth]
    print(f"{what}: {found} of {sum(truths)} found, {len(wrong)} of {truths.count(False)} others called so", *wrong)
    return not wrong and found >= LEAST_SHARE * sum(truths) > 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ferz")
    parser.add_argument("positions", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth position")
    arguments = parser.parse_args()
    cases = read(arguments.positions)[:: arguments.every]
    labels, fens = [label for label, _ in cases], [fen for _, fen in cases]

    verdicts, dead_time = status(arguments.ferz, fens)
    drawn = [verdict["state"] in {"stalemate", "insufficient-material", "dead-position"} for verdict in verdicts]
    passed = [holds("Dead", fens, [label == "--" for label in labels], drawn)]
    verdicts, sides_time = status(arguments.ferz, fens, "--sides")
    for place, side in enumerate(["white", "black"]):
        claims = [side in verdict["cannot_mate"] for verdict in verdicts]
        passed.append(holds(f"{side.title()} cannot mate", fens, [label[place] == "-" for label in labels], claims))
    print(f"{dead_time:.1f} ms a position, and {sides_time:.1f} ms with each side judged as well")
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
