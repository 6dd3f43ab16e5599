#!/usr/bin/env python3
"""Holds `ferz convert` and `ferz status` against python-chess and pgn-extract.

With --data it also reads the sample games and public PGN files in that folder.
"""

import argparse
import io
import json
import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn

LANGUAGES = ["german", "french", "spanish", "italian", "portuguese", "dutch", "polish"]
FORMS = ["long", "figurine", "russian", "russian-long", *LANGUAGES]
STATES = {
    "checkmate",
    "stalemate",
    "insufficient-material",
    "dead-position",
    "fivefold",
    "seventy-five-moves",
    "threefold",
    "fifty-moves",
    "ongoing",
}
# Random play from the first position seldom ends in a draw, so most games start near one.
ENDINGS = [
    "7k/8/5KQ1/8/8/8/8/8 w - - 0 1",
    "4k3/8/2n5/3pP3/3B4/8/8/4K3 w - d6 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 90 60",
    "4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1",
    "k7/p7/P7/8/8/7p/7P/6BK w - - 135 90",
    "8/2b5/3k4/8/2BK4/8/1b6/8 w - - 80 70",
    "k7/2P5/1K6/8/8/8/7p/8 w - - 0 1",
]

Tree = tuple[str, str, list[int], list["Tree"]]


def expect(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        sys.exit(f"{what}:\n  found  {found}\n  wanted {wanted}")


def run(command: list[str], text: str = "", status: int = 0) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    expect(done.returncode, status, f"exit status of {command}: {done.stderr}")
    return done


def read_games(text: str) -> Iterator[chess.pgn.Game]:
    stream = io.StringIO(text)
    while game := chess.pgn.read_game(stream):
        expect(game.errors, [], "errors of python-chess")
        yield game


def tree(node: chess.pgn.GameNode) -> Tree:
    """All that a game's movetext holds."""
    move = node.move.uci() if node.move is not None else ""
    before = node.starting_comments if isinstance(node, chess.pgn.ChildNode) else []
    comments = " ".join([*before, "|", *node.comments])
    return move, " ".join(comments.split()), sorted(node.nags), [tree(child) for child in node.variations]


def random_game(rng: random.Random) -> chess.Board:
    kind = rng.randrange(10)
    if kind == 0:
        board = chess.Board.from_chess960_pos(rng.randrange(960))
    else:
        board = chess.Board(chess.STARTING_FEN if kind == 1 else rng.choice(ENDINGS))
    urge_to_repeat = rng.choice([0.0, 0.5, 0.95])
    for _ in range(rng.randrange(80 if kind < 2 else 30)):
        moves = list(board.legal_moves)
        if not moves:
            break
        move = rng.choice(moves)
        if len(board.move_stack) >= 2 and rng.random() < urge_to_repeat:
            back = chess.Move(board.move_stack[-2].to_square, board.move_stack[-2].from_square)
            move = back if back in moves else move
        board.push(move)
    return board


def finds_mate(root: chess.Board) -> bool:
    """Whether any of the first positions that can arise is a mate."""
    seen, boards = {root.epd()}, [root.copy(stack=False)]
    while boards and len(seen) < 300:
        board = boards.pop()
        if board.is_checkmate():
            return True
        for move in [] if board.is_insufficient_material() else board.legal_moves:
            child = board.copy(stack=False)
            child.push(move)
            if child.epd() not in seen:
                seen.add(child.epd())
                boards.append(child)
    return False


def verdict(index: int, board: chess.Board, is_called_dead: bool) -> dict[str, object]:
    # python-chess knows no dead positions, so it can only try to refute one.
    is_dead = is_called_dead and not finds_mate(board)
    draws = {
        "stalemate": board.is_stalemate(),
        "insufficient-material": board.is_insufficient_material(),
        "dead-position": is_dead,
        "fivefold": board.is_fivefold_repetition(),
        "seventy-five-moves": board.is_seventyfive_moves(),
    }
    claims = {"threefold": board.is_repetition(3), "fifty-moves": board.is_fifty_moves()}
    states = {"checkmate": board.is_checkmate(), **draws, **claims, "ongoing": True}
    return {
        "index": index,
        "fen": board.fen(),
        "state": next(name for name, holds in states.items() if holds),
        "result": "1/2-1/2" if is_dead else board.result(),
        "claimable": [name for name, holds in claims.items() if holds and not (board.is_game_over() or is_dead)],
    }


def check_status(ferz: str, count: int) -> None:
    rng = random.Random(1)
    boards = [random_game(rng) for _ in range(count)]
    games = (f'[FEN "{b.root().fen()}"]\n{" ".join(m.uci() for m in b.move_stack)} *\n\n' for b in boards)
    lines = run([ferz, "status", "-", "--json"], "".join(games)).stdout.splitlines()
    found = [json.loads(line) for line in lines]
    for index, (ours, board) in enumerate(zip(found, boards, strict=True), start=1):
        wanted = verdict(index, board, ours["state"] == "dead-position")
        expect(ours, wanted, f"status of {board.root().fen()} {board.move_stack}")
    seen = Counter(one["state"] for one in found)
    expect(set(seen), STATES, "states that the random games reached")
    print(f"status agrees with python-chess on {count} games: {dict(seen.most_common())}")


def annotate(node: chess.pgn.GameNode, board: chess.Board, rng: random.Random, plies: int) -> None:
    """Grows a random line from `node`, with comments, NAGs and variations."""
    for _ in range(plies):
        moves = list(board.legal_moves)
        if not moves:
            return
        main, *others = rng.sample(moves, min(len(moves), 2 if rng.random() < 0.1 else 1))
        parent, node = node, node.add_variation(main, nags=[rng.randrange(1, 20)] * (rng.random() < 0.1))
        if rng.random() < 0.1:
            node.comments = [rng.choice(["[%clk 0:01:00]", "лучше (1. e4); см. [5]", "déjà vu"])]
        for other in others:
            branch = parent.add_variation(other)
            branch.starting_comments = ["or"] * rng.randrange(2)
            after = board.copy(stack=False)
            after.push(other)
            annotate(branch, after, rng, plies // 8)
        board.push(main)


def check_pgn(ferz: str, original: str, what: str) -> None:
    """Every form leads back to the same PGN, which python-chess and pgn-extract read as the original."""
    written = run([ferz, "convert", "-"], original).stdout
    for form in FORMS:
        converted = run([ferz, "convert", "-", "--to", form], original).stdout
        # A very short game may be legal in several languages.
        back = [ferz, "convert", "-", *(["--from", form] if form in LANGUAGES else [])]
        expect(run(back, converted).stdout, written, f"{what} by way of {form}")

    games = list(read_games(original))
    for ours, theirs in zip(read_games(written), games, strict=True):
        expect(tree(ours), tree(theirs), f"moves of {what}")
        expect({name: ours.headers.get(name) for name in theirs.headers}, dict(theirs.headers), what)
    moves = [" ".join(move.uci() for move in game.mainline_moves()) for game in games]
    expect(run([ferz, "convert", "-", "--to", "uci"], original).stdout.splitlines(), moves, what)
    ends = [game.end().board().fen() for game in games]
    expect(run([ferz, "convert", "-", "--to", "fen"], original).stdout.splitlines(), ends, what)
    check_pgn_extract(written, what)


def check_pgn_extract(written: str, what: str) -> None:
    program = shutil.which("pgn-extract", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    done = run([program or "pgn-extract", "-s", "--quiet", "--allownullmoves"], written)
    expect(done.stderr, "", f"complaints of pgn-extract about {what}")
    expect(done.stdout.count("[Event "), written.count("[Event "), f"games that pgn-extract kept of {what}")


def check_random_pgn(ferz: str, count: int) -> None:
    rng = random.Random(2)
    texts = []
    for index in range(count):
        board = chess.Board() if index % 4 else chess.Board.from_chess960_pos(rng.randrange(960))
        game = chess.pgn.Game.from_board(board)
        annotate(game, board, rng, rng.randrange(1, 120))
        game.headers["Result"] = board.result()
        texts.append(f"{game}\n\n")
    check_pgn(ferz, "".join(texts), "random games")
    print(f"{count} annotated games survive every form")


def check_data(ferz: str, data: Path) -> None:
    samples = data / "cases/games"
    for row in (samples / "expected.tsv").read_text().splitlines():
        name, moves = row.split("\t")
        expect(run([ferz, "convert", str(samples / name), "--to", "uci"]).stdout, moves + "\n", name)
        check_pgn_extract(run([ferz, "convert", str(samples / name)]).stdout, name)

    book = run([ferz, "convert", str(data / "cases/book-prose.txt"), "--from", "book"]).stdout
    end = next(read_games(book)).end()
    expect((end.ply(), end.board().is_checkmate()), (13, True), "the book's game")
    check_pgn_extract(book, "the book's game")

    files = sorted((data / "pgn/public").glob("*.pgn"))
    expect(bool(files), True, "public PGN files exist")
    for path in files:
        text = path.read_text(encoding="utf-8-sig")
        if "Antichess" in text:
            refusal = run([ferz, "convert", str(path)], status=1)
            expect((refusal.stdout, "variant is not supported" in refusal.stderr), ("", True), path.name)
        else:
            check_pgn(ferz, text, path.name)
    print(f"the sample games and {len(files)} public files agree")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ferz", help="the ferz binary")
    parser.add_argument("--data", type=Path, help="a folder with cases/ and pgn/public/")
    parser.add_argument("--games", type=int, default=10_000, help="random games for the status check")
    arguments = parser.parse_args()
    sys.setrecursionlimit(10_000)
    if arguments.data:
        check_data(arguments.ferz, arguments.data)
    check_random_pgn(arguments.ferz, arguments.games // 100)
    check_status(arguments.ferz, arguments.games)


if __name__ == "__main__":
    main()
