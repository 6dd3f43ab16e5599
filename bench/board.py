#!/usr/bin/env python3
"""How soon `ferz board` shows a move and the first line of analysis in Chromium, with and without a review running.

Each time runs from the release of the mouse button to the end of the frame that shows the result.
"""

import argparse
import random
import statistics
import sys
from pathlib import Path

import chess.pgn
from playwright.sync_api import Page

sys.path.append(str(Path(__file__).parent.parent / "scripts/checks"))
from board_page import browsing, centre, paste, serving

LEAST_PLIES = 120
# The first that is shown of each thing. The page hides the old lines before it draws the move.
STOPWATCH = """(to) => {
    const isShown = {
        move: () => byId(`square-${to}`).ariaLabel !== before && !document.querySelector("#board .selected"),
        line: () => byId("lines")?.className === "",
    };
    const before = byId(`square-${to}`).ariaLabel.replace(/, marked$/, "");
    const released = new Promise((tell) => addEventListener("pointerup", tell, { once: true, capture: true }));
    const frame = () => new Promise(requestAnimationFrame);
    const painted = () => new Promise((done) => setTimeout(() => done(performance.now())));
    window.times = released.then(async ({ timeStamp }) => {
        const times = {};
        for (const name of byId("lines") ? ["move", "line"] : ["move"]) {
            do await frame();
            while (!isShown[name]());
            times[name] = (await painted()) - timeStamp;
        }
        return times;
    });
}"""


def timed_move(page: Page, move: chess.Move) -> dict[str, float]:
    origin, target = move.uci()[:2], move.uci()[2:4]
    page.wait_for_selector(f"#square-{origin}.movable")
    page.mouse.click(*centre(page, origin))
    page.wait_for_selector(f"#square-{target}[aria-label$=marked]")
    page.evaluate(STOPWATCH, target)
    page.mouse.click(*centre(page, target))
    times: dict[str, float] = page.evaluate("times")
    return times


def open_game(page: Page, game: chess.pgn.Game) -> None:
    page.click("#to-analyse")
    paste(page, str(game))
    page.wait_for_selector(f"#ply-{LEAST_PLIES}")


def keep_reviewing(page: Page, game: chess.pgn.Game) -> None:
    if not page.locator("#progress").count():
        page.goto(page.url.partition("#")[0])
        open_game(page, game)
        page.click("#review")


def time_analysis(page: Page, game: chess.pgn.Game, moves: int, is_reviewing: bool) -> list[dict[str, float]]:
    """Leaves the game by a random move, at every other ply."""
    open_game(page, game)
    samples, choose = [], random.Random(1).choice
    for node in list(game.mainline())[: 2 * moves : 2]:
        if is_reviewing:
            keep_reviewing(page, game)
        page.click(f"#ply-{node.ply()}")
        page.wait_for_selector("#lines:not(.waiting)")
        board = node.board()
        move = choose([move for move in board.legal_moves if not move.promotion])
        board.push(move)
        if not board.is_game_over():
            samples.append(timed_move(page, move))
    return samples


def time_play(page: Page, game: chess.pgn.Game, moves: int, reviewer: Page | None) -> list[dict[str, float]]:
    page.goto(page.url.partition("#")[0] + "#play")
    page.check("[name=opponent][value=person]")
    page.check("[name=manner][value=friendly]")
    page.click("#start")
    samples = []
    for move in list(game.mainline_moves())[:moves]:
        if reviewer:
            keep_reviewing(reviewer, game)
        samples.append(timed_move(page, move))
    return samples


def report(title: str, samples: list[dict[str, float]]) -> None:
    for name in samples[0]:
        times = sorted(sample[name] for sample in samples)
        figures = f"median {statistics.median(times):4.0f} ms, 90% {times[len(times) * 9 // 10]:4.0f}"
        print(f"{title + ': ' + name:38} {figures}, most {times[-1]:4.0f} ({len(times)} moves)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ferz", type=Path, help="the ferz binary")
    parser.add_argument("games", type=Path, help=f"a PGN file; its first game of {LEAST_PLIES} plies is used")
    parser.add_argument("--moves", type=int, default=30, help="how many moves to time in each case")
    arguments = parser.parse_args()
    with arguments.games.open(encoding="utf-8") as file:
        games = iter(lambda: chess.pgn.read_game(file), None)
        game = next(game for game in games if game and game.end().ply() >= LEAST_PLIES)
    with browsing() as (context, folder), serving(arguments.ferz, folder) as server:
        page = context.new_page()
        page.goto(server.address)
        report("Play", time_play(page, game, arguments.moves, None))
        report("Analyse", time_analysis(page, game, arguments.moves, False))
        report("Analyse, during its review", time_analysis(page, game, arguments.moves, True))
        page.uncheck("#engine-on")
        other = context.new_page()
        other.goto(server.address)
        report("Play, during a review", time_play(other, game, arguments.moves, page))


if __name__ == "__main__":
    main()
