#!/usr/bin/env python3
"""Fetches the data that the manual's commands read from ../shared. docs/data.md describes it.

A folder that exists is left alone, and one that fails leaves nothing behind. It needs git, and curl and zstd
for `people`.
"""

import argparse
import csv
import io
import itertools
import random
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import TextIO

import chess
import chess.pgn

LICHESS = "https://database.lichess.org"
GAMES = 13_328
PUZZLES = 6_219
GAME_TAGS = ["WhiteElo", "BlackElo", "Result", "TimeControl", "Termination", "ECO"]


def from_github(repository: str, *patterns: str) -> dict[str, bytes]:
    """The files whose paths match a pattern, by their names. Only those are downloaded."""
    with tempfile.TemporaryDirectory() as clone:

        def git(*arguments: str) -> bytes:
            return subprocess.run(["git", "-C", clone, *arguments], stdout=subprocess.PIPE, check=True).stdout

        git("clone", "--quiet", "--bare", "--depth=1", "--filter=blob:none", f"https://github.com/{repository}", ".")
        paths = git("ls-tree", "-r", "--name-only", "HEAD").decode().splitlines()
        files: dict[str, bytes] = {}
        for pattern in patterns:
            matches = [path for path in paths if fnmatch(path, pattern)]
            if not matches:
                raise FileNotFoundError(f"{repository} has no {pattern}")
            files |= {Path(path).name: git("show", f"HEAD:{path}") for path in matches}
        return files


@contextmanager
def from_lichess(path: str) -> Iterator[TextIO]:
    """A compressed file of gigabytes as a stream, of which only the start is downloaded."""
    quiet = subprocess.DEVNULL
    with (
        subprocess.Popen(
            ["curl", "--fail", "--silent", "--location", f"{LICHESS}/{path}"], stdout=subprocess.PIPE
        ) as curl,
        subprocess.Popen(["zstd", "--decompress"], stdin=curl.stdout, stdout=subprocess.PIPE, stderr=quiet) as zstd,
    ):
        assert zstd.stdout
        try:
            yield io.TextIOWrapper(zstd.stdout, encoding="utf-8")
        finally:
            curl.kill()
            zstd.kill()


def unzipped(archive: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(archive)) as file:
        return file.read(file.namelist()[0]).decode()


def lines(texts: list[str]) -> bytes:
    return "".join(f"{text}\n" for text in texts).encode()


def games_in(stream: TextIO) -> Iterator[chess.pgn.Game]:
    return iter(lambda: chess.pgn.read_game(stream), None)


def openings() -> dict[str, bytes]:
    books = from_github("official-stockfish/books", "8moves_v3.pgn.zip", "UHO_4060_v4.epd.zip")
    balanced = games_in(io.StringIO(unzipped(books["8moves_v3.pgn.zip"])))
    return {
        "balanced.epd": lines([game.end().board().fen() for game in balanced]),
        "unbalanced.epd": unzipped(books["UHO_4060_v4.epd.zip"]).encode(),
        "chess960.epd": lines([chess.Board.from_chess960_pos(number).fen() for number in range(960)]),
    }


def mates() -> dict[str, bytes]:
    problems = from_github("vondele/matetrack", "mates2000.epd")["mates2000.epd"].decode().splitlines()
    return {"mates500.epd": lines(problems[::4]), **from_github("robertnurnberg/matetools", "KRPvKR1000pv.epd")}


def dead() -> dict[str, bytes]:
    text = from_github("miguel-ambrona/D3-Chess", "tests/test-vector.txt")["test-vector.txt"].decode()
    positions = [line for line in text.splitlines() if line and not line.startswith("#")]
    return {"positions.txt": lines(positions[::2]), "held-out.txt": lines(positions[1::2])}


def perft() -> dict[str, bytes]:
    files = from_github("AndyGrant/Ethereal", "src/perft/standard.epd", "src/perft/fischer.epd")
    return {"standard.epd": files["standard.epd"], "chess960.epd": files["fischer.epd"]}


def pgn() -> dict[str, bytes]:
    files = from_github("niklasf/python-chess", "data/pgn/*.pgn")
    return {f"public/{name}": games for name, games in files.items() if "-zh-" not in name}


def people() -> dict[str, bytes]:
    with from_lichess("standard/lichess_db_standard_rated_2019-01.pgn.zst") as stream:
        games = list(map(without_names, itertools.islice(filter(is_blitz_or_rapid, games_in(stream)), GAMES)))
    random.Random(1).shuffle(games)
    with from_lichess("lichess_db_puzzle.csv.zst") as stream:
        puzzles = list(itertools.islice(csv.DictReader(stream), PUZZLES))
    if (len(games), len(puzzles)) != (GAMES, PUZZLES):
        raise OSError(f"{LICHESS} gave only {len(games)} games and {len(puzzles)} puzzles")
    table = io.StringIO()
    writer = csv.DictWriter(table, ["FEN", "Moves", "Rating", "Themes"], extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(puzzles)
    return {"games.pgn": lines([f"{game}\n" for game in games]), "puzzles.csv": table.getvalue().encode()}


def is_blitz_or_rapid(game: chess.pgn.Game) -> bool:
    return any(speed in game.headers["Event"] for speed in ("Blitz", "Rapid"))


def without_names(game: chess.pgn.Game) -> str:
    game.headers = chess.pgn.Headers({tag: game.headers[tag] for tag in GAME_TAGS if tag in game.headers})
    return str(game)


FOLDERS: dict[str, Callable[[], dict[str, bytes]]] = {
    "openings": openings,
    "mates": mates,
    "suites": lambda: from_github("fsmosca/STS-Rating", "STS1-STS15_LAN_v3.epd"),
    "dead": dead,
    "perft": perft,
    "syzygy": lambda: from_github("niklasf/python-chess", "data/syzygy/regular/*.rtb[wz]"),
    "pgn": pgn,
    "people": people,
}


def store(files: dict[str, bytes], folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, folder.name)
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        draft.rename(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", metavar="FOLDER", help=f"any of {', '.join(FOLDERS)} [default: all]")
    parser.add_argument("--into", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    arguments = parser.parse_args()
    if unknown := set(arguments.folders) - set(FOLDERS):
        parser.error(f"there is no folder {', '.join(sorted(unknown))}")
    failed = []
    for name in arguments.folders or FOLDERS:
        folder = arguments.into / name
        try:
            if folder.exists():
                print(f"{folder} is there already")
            else:
                store(FOLDERS[name](), folder)
                print(f"{folder} is fetched")
        except (OSError, subprocess.CalledProcessError, zipfile.BadZipFile) as error:
            print(f"{name}: {error}", file=sys.stderr)
            failed.append(name)
    sys.exit(f"not fetched: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
