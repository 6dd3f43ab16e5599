#!/usr/bin/env python3
"""Holds `ferz analyse`, `review` and `drill` against python-chess, pgn-extract, GNU parallel and a terminal.

With --data it also reviews the sample games and public PGN files in that folder.
"""

import argparse
import io
import json
import math
import os
import pty
import random
import re
import select
import shlex
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import chess
import chess.pgn

LIMIT = ["--nodes", "1000"]
PATIENCE_SECONDS = 60


def expect(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        sys.exit(f"{what}:\n  found  {found!r}\n  wanted {wanted!r}")


def run(command: list[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    expect(done.returncode, 0, f"{command}: {done.stderr}")
    return done.stdout


def pgn_extract(text: str) -> str:
    program = shutil.which("pgn-extract", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    return run([program or "pgn-extract", "-s", "--quiet", "--allownullmoves"], text)


def read_games(text: str) -> list[chess.pgn.Game]:
    stream = io.StringIO(text)
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    expect([game.errors for game in games if game and game.errors], [], "python-chess's complaints")
    return [game for game in games if game]


def random_game(rng: random.Random) -> chess.pgn.Game:
    """From the start, a Chess960 start or with Black to move; with an author's notes."""
    board = rng.choice([chess.Board(), chess.Board.from_chess960_pos(rng.randrange(960))])
    if rng.random() < 0.3:
        board.turn = chess.BLACK
    game = chess.pgn.Game.from_board(board)
    node: chess.pgn.GameNode = game
    while len(board.move_stack) < 30 and not board.is_game_over():
        played, other = rng.choices(list(board.legal_moves), k=2)
        child = node.add_variation(played, comment=rng.choice(["", "", "Ход. A move.", "[%clk 0:01:00]"]))
        child.nags.update(rng.choice([[], [], [], [3], [14]]))
        if rng.random() < 0.1:
            node.add_variation(other, comment="The author's line")
        board.push(played)
        node = child
    return game


def words(node: chess.pgn.GameNode) -> list[str]:
    return " ".join(node.comments).split()


def outline(game: chess.pgn.Game) -> list[object]:
    """The moves with their notes, however a program breaks the lines and joins the comments."""
    return [
        (node.move, node.nags, words(node), [list(map(str, v.mainline_moves())) for v in node.variations[1:]])
        for node in game.mainline()
    ]


def check_refutation(board: chess.Board, move: dict[str, Any], name: str) -> None:
    refutation = move["refutation"]
    expect(bool(refutation) or move["mark"] not in ("?", "??"), True, f"{name}: a refutation of {move['san']}")
    if refutation:
        for uci, san in zip(refutation["pv"], refutation["san"], strict=True):
            expect(board.san_and_push(board.parse_uci(uci)), san, f"{name}: {refutation}")
        if {"mateIn1", "backRankMate", "smotheredMate"}.intersection(refutation["themes"]):
            expect(board.is_checkmate(), True, f"{name}: {refutation}")


def check_accuracy(game: chess.pgn.Game, summary: dict[str, Any], name: str) -> None:
    """Works it out again from the scores, by the manual."""
    moves = summary["moves"]

    def white_chances(score: dict[str, int], mover: str) -> float:
        mate = score.get("mate") or (1 if mover == "white" else -1)
        centipawns = max(-1000, min(1000, score.get("cp", 1000 * mate)))
        return 100 / (1 + math.exp(-0.00368208 * centipawns))

    chances = [white_chances(summary["eval"], ""), *(white_chances(move["eval"], move["color"]) for move in moves)]
    size = max(2, min(8, len(moves) // 10))
    windows = [chances[:size]] * (size - 2) + [chances[first : first + size] for first in range(len(chances))]
    for side, sign in ("white", 1), ("black", -1):
        plies = [ply for ply, move in enumerate(moves) if move["color"] == side and move["bestmove"]]
        plies = [ply for ply in plies if moves[ply]["san"] != "--"]
        if plies:
            falls = [max(0, sign * (chances[ply] - chances[ply + 1])) for ply in plies]
            values = [max(0, min(100, 103.1668 * math.exp(-0.04354 * fall) - 2.1669)) for fall in falls]
            weights = [max(0.5, min(12, statistics.pstdev(windows[ply]))) for ply in plies]
            wanted = (statistics.fmean(values, weights) + statistics.harmonic_mean([max(1, v) for v in values])) / 2
            found = float(game.headers[f"Ferz{side.title()}Accuracy"])
            expect(abs(found - wanted) < 0.06, True, f"{name}: {side}'s accuracy of {found}, against {wanted}")


def check_export(ferz: str, source: str, folder: Path) -> None:
    """A review that python-chess has rewritten needs no new search, and its mistakes give the chapters."""
    reviewed = "\n\n".join(map(str, read_games(run([ferz, "review", "-", *LIMIT], source))))
    summaries = [json.loads(line) for line in run([ferz, "review", "-", *LIMIT, "--json"], source).splitlines()]
    mistakes = [move for summary in summaries for move in summary["moves"] if move["mark"] in ("?", "??", "?#")]
    run([ferz, "drill", "-", "--export", str(folder / "study.pgn"), "--cache", str(folder / "cache")], reviewed)
    expect((folder / "cache").exists(), False, "new reviews")
    study = (folder / "study.pgn").read_text(encoding="utf-8")
    chapters = read_games(study)
    expect(pgn_extract(study).count("[FEN "), len(chapters), "the chapters that pgn-extract reads")
    found = [[node.san() for node in chapter.variations] for chapter in chapters]
    # Mistakes with no clear answer are left out, and the rest keep their order.
    remaining = ([move["better"][0]["san"][0], move["san"]] for move in mistakes)
    expect(all(moves in remaining for moves in found) and 2 * len(found) >= len(mistakes), True, f"chapters {found}")
    expect(all(chapter.end().turn() != chapter.turn() for chapter in chapters), True, "the student's last move")


def check_review(ferz: str, source: str, name: str) -> None:
    review = [ferz, "review", "-", *LIMIT, "--lang", "en"]
    text = run(review, source)
    games = read_games(text)
    summaries = [json.loads(line) for line in run([*review, "--json"], source).splitlines()]
    for original, game, summary in zip(read_games(source), games, summaries, strict=True):
        expect({**game.headers, **original.headers}, dict(game.headers), f"{name}: tags")
        for before, node, move in zip(original.mainline(), game.mainline(), summary["moves"], strict=True):
            score = node.eval()
            value = score and (score.white().mate() if score.is_mate() else score.white().score())
            # python-chess cuts off pawns times 100, so it may read one centipawn less.
            is_same = isinstance(value, int) and abs(value - next(iter(move["eval"].values()))) <= 1
            expect((node.san(), is_same), (move["san"], True), f"{name}: {words(node)}")
            kept = re.sub(r"\[%eval [^]]*\]", "", " ".join(words(before))).split()
            expect(set(kept) <= set(words(node)) and before.nags <= node.nags, True, f"{name}: {kept}")
            lines = len(move["better"]) + bool(move["refutation"] and move["refutation"]["pv"])
            expect(len(node.parent.variations), len(before.parent.variations) + lines, name)
            check_refutation(node.board(), move, name)
        check_accuracy(game, summary, name)
    rewritten = {"itself": text, "python-chess": "\n\n".join(map(str, games)), "pgn-extract": pgn_extract(text)}
    rewritten["pgn-extract, in Russian"] = pgn_extract(run([ferz, "review", "-", *LIMIT, "--lang", "ru"], source))
    for program, copy in rewritten.items():
        again = read_games(run(review, copy))
        expect(list(map(outline, again)), list(map(outline, games)), f"{name}: a second review after {program}")


def check_shards(ferz: str, positions: Path) -> None:
    """The manual's recipe for GNU parallel gives what one run gives."""
    analyse = [ferz, "analyse", str(positions), "--json", *LIMIT]
    part = positions.with_name("part")
    flags = f" --jobs 1 --shard {{}}/3 --resume --output {shlex.quote(str(part))}{{}}"
    run(["parallel", shlex.join(analyse) + flags, ":::", "1", "2", "3"])
    parts = "".join(Path(f"{part}{shard}").read_text() for shard in "123")
    merged = run(["sort", "-t:", "-k2,2n"], parts)
    merged, whole = (re.sub(r'"time_ms":\d+|"limits":"[^"]*",', "", text) for text in (merged, run(analyse)))
    expect(merged, whole, "the merged shards")


def interrupted_on_a_terminal(command: list[str], awaited: str) -> tuple[str, int]:
    """What the terminal shows if Ctrl-C is typed once `awaited` has appeared, and the exit status."""
    child, terminal = pty.fork()
    if child == 0:
        # A shell starts a background job with SIGINT ignored, and Ferz would leave it so.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.execve(command[0], command, {**os.environ, "TERM": "xterm", "NO_COLOR": "1", "LC_ALL": "C"})
    shown, is_interrupted = "", False
    try:
        while select.select([terminal], [], [], PATIENCE_SECONDS)[0] and (more := os.read(terminal, 65536)):
            shown += more.decode(errors="replace")
            if not is_interrupted and re.search(awaited, shown):
                is_interrupted = os.write(terminal, b"\x03") == 1
    except OSError:
        pass  # This is how Linux says that the program has ended.
    os.close(terminal)
    expect(is_interrupted, True, f"{awaited!r} in {shown!r}")
    return shown, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def check_terminal(ferz: str, positions: Path) -> None:
    shown, status = interrupted_on_a_terminal([ferz, "analyse", "--infinite"], r"(?s)\n +5 .*Ctrl-C stops")
    in_order = r"(?s) 8  r  n  b .*Depth +Score +Win +Draw +Loss.*Ctrl-C stops.*Position 1.*Best move: "
    expect((bool(re.search(in_order, shown)), status), (True, 0), f"Ctrl-C in {shown!r}")
    total = len(positions.read_text().splitlines())
    batch = [ferz, "analyse", str(positions), "--time", "300ms", "--jobs", "1"]
    interrupted_on_a_terminal(batch, rf"\d+/{total} positions, \w+ left")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ferz", help="the ferz binary")
    parser.add_argument("--data", type=Path, help="a folder with cases/games/ and pgn/public/")
    arguments = parser.parse_args()
    ferz = str(Path(arguments.ferz).resolve())
    rng = random.Random(6)
    games = [random_game(rng) for _ in range(8)]
    check_review(ferz, "\n\n".join(map(str, games)), "random games")
    with tempfile.TemporaryDirectory() as folder:
        positions = Path(folder, "positions")
        positions.write_text("".join(f"{node.board().fen()}\n" for game in games for node in game.mainline()))
        check_export(ferz, "\n\n".join(map(str, games)), Path(folder))
        check_shards(ferz, positions)
        check_terminal(ferz, positions)
    if arguments.data:
        for path in sorted([*arguments.data.glob("cases/games/*"), *arguments.data.glob("pgn/public/*")]):
            if path.suffix != ".tsv" and "antichess" not in path.name:
                source = run([ferz, "convert", str(path)])
                expect(run([ferz, "review", str(path), *LIMIT]), run([ferz, "review", "-", *LIMIT], source), path.name)
                check_review(ferz, source, path.name)
    print("reviews, shards and the terminal are as they should be")


if __name__ == "__main__":
    main()
