"""Games in which the match runner has noted the engines' scores, in comments such as {+0.31/14}."""

import re
from collections.abc import Iterator

import chess
import chess.pgn


def scored_positions(game: chess.pgn.Game) -> Iterator[tuple[chess.Board, float]]:
    """Each position that has a score, in pawns for the side to move. The board is used again for the next."""
    board = game.board()
    for node in game.mainline():
        if score := re.match(r"([+-]?\d+\.\d+)/", " ".join(node.comments)):
            yield board, float(score[1])
        board.push(node.move)
