#!/usr/bin/env python3
"""Holds the reasons that `ferz review` gives, and the answers that its practice accepts, against Stockfish.

It takes games in which both players are rated under 1600, from the end of the file: the reasons were developed
on those at its start. Needs python-chess.
"""

import argparse
import json
import math
import re
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import chess
import chess.engine

RATING_LIMIT = 1600
WORTH = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9}
COUNTS = {"a": 1, "the": 1, "two": 2, "three": 3}
MATE = 100_000
# In centipawns: what a gain must be worth against the other move, and what a line may drift.
LEAST_GAP, MOST_DRIFT = 50, 100
WRONG_ANSWER, SURE_WIN = 150, 500
# A claim or an answer that fails is tried again, up to twice, with this many times the nodes. The last look decides.
CLOSER_LOOK = 7
ALLOWED_UNEXPLAINED, ALLOWED_FALSE, ALLOWED_SLOWDOWN = 0.05, 0.01, 1.25
# A piece is trapped, but at a price that the sentence leaves open.
TRAP = r"trapping the \w+\.$"
TIMED_GAMES = 5
Json = dict[str, Any]


@dataclass
class Claim:
    sentence: str
    # Where the line starts, and where material is counted from.
    board: chess.Board
    baseline: chess.Board
    line: list[chess.Move]
    # The move that the line is held against, and its position.
    rival: tuple[chess.Board, chess.Move]


class Referee:
    def __init__(self, engine: chess.engine.SimpleEngine, nodes: int) -> None:
        self.engine, self.nodes = engine, nodes

    def look(self, board: chess.Board, side: chess.Color, *moves: chess.Move) -> tuple[int, list[chess.Move]]:
        """The score for `side`, and the best line that starts with one of `moves`, or with any."""
        found = self.engine.analyse(board, chess.engine.Limit(nodes=self.nodes), root_moves=moves or None)
        return found["score"].pov(side).score(mate_score=MATE), found.get("pv", [])

    def closer(self) -> "Referee":
        return Referee(self.engine, self.nodes * CLOSER_LOOK)


def chosen_games(path: Path, count: int, is_development: bool) -> list[str]:
    games = re.split(r"\n\n(?=\[)", path.read_text(encoding="utf-8-sig"))
    ratings = [re.findall(r'Elo "(\d+)"', game) for game in games]
    weak = [game for game, both in zip(games, ratings, strict=True) if both and max(map(int, both)) < RATING_LIMIT]
    return weak[:count] if is_development else weak[-count:]


def review(ferz: str, games: list[str], nodes: int, *flags: str) -> tuple[str, float]:
    """The JSON, and the processor's seconds."""
    command = [ferz, "review", "-", "--json", "--lang", "en", "--jobs", "1", "--nodes", str(nodes), *flags]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    done = subprocess.run(command, input="\n\n".join(games), stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return done.stdout, resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def moves_of(game: Json) -> Iterator[tuple[chess.Board, Json]]:
    board = chess.Board(game["fen"])
    for move in game["moves"]:
        yield board.copy(), move
        board.push_uci(move["uci"])


def after(board: chess.Board, moves: list[chess.Move]) -> chess.Board:
    board = board.copy()
    for move in moves:
        board.push_uci(move.uci())
    return board


def balance(board: chess.Board, side: chess.Color) -> int:
    men = board.piece_map().values()
    return sum(WORTH.get(chess.piece_name(man.piece_type), 0) * (1 if man.color == side else -1) for man in men)


def claims(board: chess.Board, move: Json) -> Iterator[Claim]:
    """Each sentence on a mate or on material, as a reader gets it."""
    played, best = (chess.Move.from_uci(move[field]) for field in ("uci", "bestmove"))
    earlier = board.copy()
    last = earlier.pop() if earlier.move_stack else None
    is_recapture = last is not None and earlier.is_capture(last) and last.to_square == played.to_square
    for sentence in re.split(r"(?<=\.) (?=[A-Z])", move["explanation"]):
        if not re.search(r"^It .*(mate\b|loses (?!pawn cover)|wins \w|tak(es|ing) |trapping|promot)", sentence):
            continue
        is_capture, is_trap = "which takes" in sentence, re.search(TRAP, sentence)
        plies = 1 if is_capture else None
        if sentence.startswith("It misses"):
            line = (move["better"][0] if is_capture or is_trap else move["missed_win"])["pv"][:plies]
            yield Claim(sentence, board, board, list(map(chess.Move.from_uci, line)), (board, played))
        elif "stalemate" not in sentence:
            start, line = after(board, [played]), move["refutation"]["pv"][:plies]
            baseline = start if is_recapture else board
            yield Claim(sentence, start, baseline, list(map(chess.Move.from_uci, line)), (board, best))


def named_men(sentence: str) -> Counter[str]:
    found = re.search(r"(?:loses|wins|takes(?: back)?) (.*?)(?: for .*)?\.$", sentence)
    text = found[1] if found else " ".join(re.findall(r"(?:taking|trapping) (the) (?:hanging )?(\w+)|$", sentence)[0])
    men = re.findall(r"(a|the|two|three|\d) (pawn|knight|bishop|rook|queen)", text.replace("exchange", "rook"))
    return Counter({role: COUNTS.get(count) or int(count) for count, role in men})


def fault(claim: Claim, referee: Referee) -> str | None:
    board, line, side = claim.board, claim.line, claim.board.turn
    end = after(board, line)
    score, own_line = referee.look(board, side, line[0])
    if mate := re.search(r"\bmate(?: in (\d+))?\.$", claim.sentence):
        # From the line's end, so that the hash table leads Stockfish to a long mate.
        for plies in reversed(range(len(line)) if score < MATE - int(mate[1] or 1) else []):
            score = referee.look(after(board, line[:plies]), side)[0]
        return None if score >= MATE - int(mate[1] or 1) else "Stockfish finds no such mate"
    fallen = Counter(
        chess.piece_name(man.piece_type) for man in claim.baseline.piece_map().values() if man.color != side
    )
    fallen.subtract(chess.piece_name(man.piece_type) for man in end.piece_map().values() if man.color != side)
    is_trap = re.search(TRAP, claim.sentence)
    has_gained = is_trap or balance(end, side) > balance(claim.baseline, side)
    if not (named_men(claim.sentence) <= +fallen and has_gained):
        return "the line does not win that"
    if score - referee.look(claim.rival[0], side, claim.rival[1])[0] < LEAST_GAP:
        return "Stockfish finds the other move as good"
    is_forced = len(line) == 1 or balance(after(board, own_line), side) > balance(claim.baseline, side)
    if is_forced or score > MATE // 2 or referee.look(end, side)[0] <= score + MOST_DRIFT:
        return None
    return "Stockfish has a defence that keeps it"


def measure_causes(games: list[Json]) -> bool:
    mistakes = [move for game in games for move in game["moves"] if move["mark"] in ("?", "??")]
    kinds = Counter((move["causes"] or ["none"])[0] for move in mistakes)
    print(f"{len(mistakes)} mistakes in {len(games)} games, by the first cause named")
    for kind, count in kinds.most_common():
        print(f"  {kind:16}{count:5}{count / len(mistakes):7.1%}")
    return kinds["none"] < ALLOWED_UNEXPLAINED * len(mistakes)


def measure_claims(games: list[Json], referee: Referee) -> bool:
    moves = [(board, move) for game in games for board, move in moves_of(game) if move["explanation"]]
    made = [(board, move, claim) for board, move in moves for claim in claims(board, move)]
    failed = 0
    for board, move, claim in made:
        if why := fault(claim, referee) and fault(claim, referee.closer()) and fault(claim, referee.closer().closer()):
            failed += 1
            print(f"  {board.fen()}  {move['san']}  {claim.sentence} ({why})")
    print(f"claims of material or mate that fail: {failed} of {len(made)}, {failed / len(made):.2%}")
    return failed < ALLOWED_FALSE * len(made)


def is_wrong(board: chess.Board, move: chess.Move, referee: Referee) -> bool:
    best, line = referee.look(board, board.turn)
    score = best if line[0] == move else referee.look(board, board.turn, move)[0]
    return score < SURE_WIN and best - score >= WRONG_ANSWER


def measure_practice(games: list[Json], page: str, referee: Referee) -> bool:
    trees = [json.loads(data)["nodes"][1:] for data in re.findall('class="moves">(.*?)</script>', page)]
    mistakes = puzzles = accepted = wrong = 0
    for game, nodes in zip(games, trees, strict=True):
        for (board, move), node in zip(moves_of(game), nodes, strict=False):
            choices = node["verdict"].get("choices", [])
            mistakes, puzzles = mistakes + (move["mark"] in ("?", "??", "?#")), puzzles + bool(choices)
            answers = [board.parse_uci(choice["uci"]) for choice in choices if choice.get("isRight")]
            accepted += len(answers)
            best = referee.look(board, board.turn)[0] if answers else 0
            for answer in answers:
                is_doubtful = best - referee.look(board, board.turn, answer)[0] >= WRONG_ANSWER * 2 // 3
                looks = (referee.closer(), referee.closer().closer())
                if is_doubtful and all(is_wrong(board, answer, look) for look in looks):
                    wrong += 1
                    print(f"  {board.fen()}  {board.san(answer)}")
    print(f"{puzzles} of {mistakes} mistakes are puzzles")
    print(f"accepted answers that are 1.5 pawns worse: {wrong} of {accepted}, {wrong / accepted:.2%}")
    return wrong < ALLOWED_FALSE * accepted


def measure_time(ferz: str, other: str, games: list[str], nodes: int) -> bool:
    times = [math.inf, math.inf]
    for turn in range(4):
        times[turn % 2] = min(times[turn % 2], review([ferz, other][turn % 2], games, nodes)[1])
    print(f"a review of {len(games)} games: {times[0]:.1f} s, and {times[1]:.1f} s for the other build")
    return times[0] < ALLOWED_SLOWDOWN * times[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ferz", help="a release build of ferz")
    parser.add_argument("games", type=Path, help="games between people, with their ratings")
    parser.add_argument("--stockfish", default="stockfish", help="Stockfish 17.1")
    parser.add_argument("--count", type=int, default=200, help="how many games to take")
    parser.add_argument("--nodes", type=int, default=200_000, help="Ferz's, for each position")
    parser.add_argument("--referee-nodes", type=int, default=50_000, help="Stockfish's, for its first look")
    parser.add_argument("--development", action="store_true", help="take the games from the start instead")
    parser.add_argument("--keep", type=Path, help="a folder for the reviews, from which a later run goes on")
    parser.add_argument("--only", choices=["causes", "claims", "practice"], help="take one measurement")
    parser.add_argument("--time-against", metavar="FERZ", help="only time the first five games against this build")
    arguments = parser.parse_args()
    texts = chosen_games(arguments.games, arguments.count, arguments.development)
    if arguments.time_against:
        sys.exit(not measure_time(arguments.ferz, arguments.time_against, texts[:TIMED_GAMES], arguments.nodes))
    with tempfile.TemporaryDirectory() as scratch, chess.engine.SimpleEngine.popen_uci(arguments.stockfish) as engine:
        output, page = (Path(arguments.keep or scratch, name) for name in ("reviews.json", "reviews.html"))
        with_page = ["--html", str(page)] if arguments.only in (None, "practice") else []
        review(arguments.ferz, texts, arguments.nodes, "--resume", "--output", str(output), *with_page)
        games = [json.loads(line) for line in output.read_text(encoding="utf-8").splitlines()]
        referee = Referee(engine, arguments.referee_nodes)
        results = [
            arguments.only not in (None, "causes") or measure_causes(games),
            arguments.only not in (None, "claims") or measure_claims(games, referee),
            arguments.only not in (None, "practice") or measure_practice(games, page.read_text("utf-8"), referee),
        ]
    if not all(results):
        sys.exit("a target was missed")


if __name__ == "__main__":
    main()
