#!/usr/bin/env python3
"""Grows repertoires of the same size in several ways, and counts the games between people that stay in each.

The people in the games did not know the repertoire. So beside the games that follow it with both colours, there
is the share that would stay against an owner who keeps to it: for each reply in turn, the share of the games that
came that far whose reply is in the tree, all multiplied.
"""

import argparse
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import chess
import chess.pgn

WANTED_GAIN = 2.0
Moves = list[chess.Move]
Tree = dict[str, set[chess.Move]]


def read_games(path: Path, under: int, plies: int) -> tuple[list[Moves], str]:
    """The openings of the games that the policy was not fitted to, and the text of all the others."""
    held_out, others = [], []
    with path.open() as file:
        for number, game in enumerate(iter(lambda: chess.pgn.read_game(file), None), 1):
            moves = list(game.mainline_moves())[:plies]
            if len(moves) < plies or any(int(game.headers[f"{side}Elo"]) >= under for side in ("White", "Black")):
                continue
            if number % 10 == 0:
                held_out.append(moves)
            else:
                others.append(f"{game}\n\n")
    return held_out, "".join(others)


def read_tree(path: Path) -> Tree:
    tree: Tree = {}
    with path.open() as file:
        nodes: list[chess.pgn.GameNode] = list(iter(lambda: chess.pgn.read_game(file), None))
    while nodes:
        node = nodes.pop()
        tree.setdefault(node.board().epd(), set()).update(child.move for child in node.variations)
        nodes.extend(node.variations)
    return tree


def plies_inside(tree: Tree, moves: Moves) -> int:
    board = chess.Board()
    for ply, move in enumerate(moves):
        if move not in tree.get(board.epd(), ()):
            return ply
        board.push(move)
    return len(moves)


def staying(tree: Tree, owner: chess.Color, games: list[Moves]) -> tuple[int, float]:
    """The games that follow the tree to their end, and the share that would against its owner."""
    lengths, plies = [plies_inside(tree, moves) for moves in games], len(games[0])
    reached = [sum(length >= ply for length in lengths) for ply in range(plies + 1)]
    replies = range(1 if owner == chess.WHITE else 0, plies, 2)
    return reached[plies], math.prod(reached[ply + 1] / max(reached[ply], 1) for ply in replies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ferz", help="a release build of ferz")
    parser.add_argument("games", type=Path, help="the rated games that the policy was fitted to")
    parser.add_argument("--under", type=int, default=1600, help="take the games of players rated below this")
    parser.add_argument("--grow", type=int, default=200, help="the size of each repertoire")
    parser.add_argument("--moves", type=int, default=4, help="for how many moves a game must stay")
    parser.add_argument("--nodes", type=int, default=100_000, help="for each search")
    arguments = parser.parse_args()
    games, others = read_games(arguments.games, arguments.under, 2 * arguments.moves)
    print(f"{len(games)} games. For White and for Black: those that stay, and the share that would stay")
    shares = []
    with tempfile.TemporaryDirectory() as folder:
        own, path = Path(folder, "own.pgn"), Path(folder, "tree.pgn")
        own.write_text(others)
        ways: dict[str, list[str]] = {
            "Every sound reply": ["--elo", "max"],
            "By the policy": [],
            "By other games": ["--games", str(own)],
        }
        for name, flags in ways.items():
            results = []
            for owner in chess.COLORS:
                path.unlink(missing_ok=True)
                size = f"--fen startpos --jobs 1 --grow {arguments.grow} --nodes {arguments.nodes}".split()
                command = [arguments.ferz, "explore", str(path), "--for", chess.COLOR_NAMES[owner], *size, *flags]
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
                results.append(staying(read_tree(path), owner, games))
            print(f"{name:20}" + "".join(f"{count:6} {share:6.1%}" for count, share in results), flush=True)
            shares.append(sum(share for _, share in results))
    if shares[1] < WANTED_GAIN * shares[0]:
        sys.exit(f"the policy should keep {WANTED_GAIN:g} times as many games")


if __name__ == "__main__":
    main()
