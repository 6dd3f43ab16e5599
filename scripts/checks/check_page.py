#!/usr/bin/env python3
"""Uses the pages of `ferz review` and `ferz report` in Chromium. Needs python-chess, Playwright and chromium."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import chess
from playwright.sync_api import Page, expect, sync_playwright

MOVES = ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"]
MARKUP = "</script><img src=x onerror=alert(1)> &amp; <!--"
PROMOTION = "7k/P7/6K1/8/8/8/7p/8 w - - 0 1"
CASTLING = "q7/8/8/8/8/8/7R/k3K2R w K - 0 1"
MANY_VARIATIONS = "(1. Nf3 Nf6 (1... d5 2. d4) 2. g3 g6)" * 70
GAMES = f"""[White "A"] [Black "B"] [Date "2024.01.05"]
1. e4 {{[%clk 0:05:00]}} e5 {{[%clk 0:04:58]}} 2. Bc4!? $14 {{An old try. [%cal Gc4f7] [%csl Rf7]}}
(2. Nf3 Nc6 (2... d6 $142 $200 {{Philidor}}) 3. Bb5) Nc6 {{[%clk 0:00:09]}} 3. Qh5 Nf6 4. Qxf7#

[White "{MARKUP}"] [Black "{"W" * 200}"] [Event "{MARKUP}"] [FEN "4k3/P7/8/8/8/8/8/4K2R b K - 0 40"]
40... Kd7 {{{MARKUP} [%clk 0:01:00]}} 41. O-O -- 42. a8=Q *

[White "B"] [Date "2024.02.07"] [FEN "{PROMOTION}"] 1. Kf5 1/2-1/2

[White "Faulty"] 1. e5 *

[White "Castling"] [FEN "{CASTLING}"] 1. Ra2+ *

[White "Tree"] 1. e4 {MANY_VARIATIONS} *

[White "No moves"] *

[White "Faulty too"] 1. e4 <img> *
"""
TREE_ROOT = ["f3", "e5", "g4"]
TREE = "1. f3 e5 2. g4 {[%root]} Ba3 (2... d5) (2... Qh4#) 3. bxa3 *"
DESKTOP, PHONE, LANDSCAPE = (1280, 800), (375, 667), (667, 375)
PLACEMENT = """[...document.querySelectorAll('#board .piece')].map(
    (man) => man.dataset.square + man.getAttribute('href').at(-1) + man.classList[1]).sort()"""
# The visible text whose contrast with what lies behind it is below WCAG's level AA.
FAINT_TEXT = r"""() => {
    const light = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((part) => part / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
        .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
    const behind = (element) => {
        const colour = getComputedStyle(element).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
    };
    return [...document.querySelectorAll("body :not(:disabled)")].filter((element) => {
        if (!element.checkVisibility() || ![...element.childNodes].some((child) => child.data?.trim())) return false;
        const style = getComputedStyle(element);
        const shape = element.closest(".badge")?.firstChild ?? element.closest(".board")?.querySelector(".dark");
        const ink = light(element.ownerSVGElement ? style.fill : style.color);
        const ground = light(shape ? getComputedStyle(shape).fill : behind(element));
        return Math.max(ink / ground, ground / ink) < 4.5;
    }).map((element) => element.textContent);
}"""
WORD_KEYS = """(function keys(words) {
    return Object.entries(words).map(([key, value]) => [key, typeof value === "object" ? keys(value) : typeof value]);
})(WORDS)"""


def require(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"the page fails: {what}")


def expect_board(page: Page, moves: list[str], fen: str = chess.STARTING_FEN) -> None:
    board = chess.Board(fen)
    for move in moves:
        board.push_san(move)
    men = [
        chess.square_name(square) + piece.symbol().lower() + chess.COLOR_NAMES[piece.color]
        for square, piece in board.piece_map().items()
    ]
    require(page.evaluate(PLACEMENT) == sorted(men), f"the board after {moves}")


def point_in(page: Page, selector: str, across: float, down: float = 0.5) -> tuple[float, float]:
    box = page.locator(selector).bounding_box()
    assert box is not None
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def square_point(page: Page, name: str) -> tuple[float, float]:
    square = chess.parse_square(name)
    if page.locator("#near-player .black").count():
        square = 63 - square
    return point_in(page, "#board", (square % 8 + 0.5) / 8, (7.5 - square // 8) / 8)


def tap(page: Page, *squares: str) -> None:
    for square in squares:
        page.touchscreen.tap(*square_point(page, square))


def swipe(page: Page, start: tuple[float, float], end: tuple[float, float]) -> None:
    session = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (one + (other - one) * step / 8 for one, other in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def resize(page: Page, size: tuple[int, int]) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    require(page.evaluate("document.documentElement.scrollWidth") <= size[0], f"a width of {size[0]}")


def check_contrast(page: Page) -> None:
    red = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    for is_dark in (True, False):
        page.emulate_media(color_scheme="dark" if is_dark else "light")
        require((page.evaluate(red) < 128) == is_dark, "dark mode")
        require(not (faint := page.evaluate(FAINT_TEXT)), f"the contrast of {faint}")


def check_stepping(page: Page) -> None:
    expect_board(page, [])
    for key, plies in [("ArrowLeft", 0), ("ArrowRight", 1), ("End", 7), ("ArrowRight", 7), ("Home", 0)]:
        page.keyboard.press(key)
        expect_board(page, MOVES[:plies])
    for selector, plies in [("#forward", 1), ("#ply-4", 4), ("#back", 3)]:
        page.click(selector)
        expect_board(page, MOVES[:plies])
    for selector, across, plies in [("#board", 0.8, 4), ("#board", 0.2, 3), ("#graph", 6 / 7, 6)]:
        page.mouse.click(*point_in(page, selector, across))
        expect_board(page, MOVES[:plies])


def check_blunder(page: Page) -> None:
    expect(page.locator("#moves [aria-current]")).to_contain_text("Nf6??")
    expect(page.locator("#verdict .explanation")).to_contain_text("4.Qxf7#")
    expect(page.locator("#subtitle")).to_contain_text("Bishop's Opening")
    expect(page.locator("#board .arrow")).to_be_visible()
    check_contrast(page)
    page.click(".refutation button")
    expect_board(page, MOVES)
    page.keyboard.press("Escape")
    better = page.locator(".line button").first.inner_text().split()[-1]
    for way_back in ("#back", "#leave"):
        page.locator(".line button").first.click()
        expect_board(page, [*MOVES[:5], better])
        expect(page.locator("#verdict h2")).to_contain_text(f"3... {better}")
        expect(page.locator("#verdict .explanation, #verdict .refutation")).to_have_count(0)
        page.click(way_back)
        expect_board(page, MOVES[:6])


def check_authors_notes(page: Page) -> None:
    page.click("#ply-3")
    expect(page.locator("#verdict h2")).to_contain_text(re.compile("Bc4!\\?.* ⩲"))
    expect(page.locator("#verdict .comment")).to_have_text("An old try.")
    expect(page.locator("#board path.drawn.G, #board circle.drawn.R")).to_have_count(2)
    expect(page.locator(".clock")).to_have_text(["4:58", "5:00"])
    for key, moves in [("ArrowDown", ["Nf3"]), ("ArrowRight", ["Nf3", "Nc6"]), ("ArrowDown", ["Nf3", "d6"])]:
        page.keyboard.press(key)
        expect_board(page, ["e4", "e5", *moves])
    expect(page.locator("#verdict .comment")).to_have_text("Philidor")
    expect(page.locator("#verdict h2 span").first).to_have_text("2... ⌓ d6")
    expect(page.locator(".way-back")).to_contain_text("Instead of 2... Nc6")
    page.click("#leave")
    expect_board(page, ["e4", "e5", "Nf3", "Nc6"])
    page.click(".variation >> text=Bb5")
    expect_board(page, ["e4", "e5", "Nf3", "Nc6", "Bb5"])
    page.click("#leave")
    expect_board(page, MOVES[:3])


def check_place(page: Page) -> None:
    page.dispatch_event("body", "keydown", {"key": "\N{CYRILLIC SMALL LETTER A}", "code": "KeyF"})
    page.select_option("#picker", index=1)
    expect(page.locator("#title")).to_contain_text(MARKUP)
    for move in (page.go_back, page.reload):
        move()
        expect(page.locator("#near-player b")).to_have_text("B")
        expect(page.locator("#picker")).to_have_value(re.compile("^1\\. A"))
        expect_board(page, MOVES[:3])
    page.keyboard.press("f")
    expect(page.locator("#board [data-square=h1]")).to_have_attribute("x", "700")


def check_practice(page: Page) -> None:
    page.click("#practise-black")
    expect_board(page, MOVES[:5])
    expect(page.locator("#board .arrow, #verdict .line")).to_have_count(0)
    for square in ("a7", "a4", "a7", "a6"):
        page.mouse.click(*square_point(page, square))
    expect(page.locator(".reply")).to_contain_text("Wrong. It allows 4.Qxf7#")
    page.click(".refutation button")
    expect_board(page, [*MOVES[:5], "a6", "Qxf7#"])
    tap(page, "h7", "h6")
    expect_board(page, [*MOVES[:5], "h6"])
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("first try: 0 of 1")
    for typed, moves in [("Qd1", []), ("nf6", ["Nf6"]), ("g7-g6", ["g6"])]:
        page.fill("#typed-move", typed)
        page.keyboard.press("Enter")
        expect_board(page, [*MOVES[:5], *moves])
    expect(page.locator("#verdict")).to_contain_text(re.compile("Right.*first try: 0 of 1"))
    page.select_option("#picker", index=2)
    page.click("#practise-white")
    # Either piece mates, whichever the review chose.
    for square, move, is_right in [("a5", "a8=N", False), ("a8", "a8=Q", True), ("a7", "a8=R", True)]:
        page.reload()
        tap(page, "a7", "a8", square)
        expect_board(page, [move], PROMOTION)
        expect(page.locator(".reply.good")).to_have_count(int(is_right))
    page.select_option("#picker", index=3)
    page.click("#practise-white")
    swipe(page, square_point(page, "e1"), square_point(page, "g1"))
    expect(page.locator("#verdict")).to_contain_text("first try: 1 of 1")
    expect_board(page, ["O-O"], CASTLING)


def check_other_games(page: Page) -> None:
    page.select_option("#picker", index=1)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#verdict .comment")).to_have_text(MARKUP)
    expect(page.locator("#verdict h2")).to_contain_text("40... Kd7")
    page.click("#unread summary")
    expect(page.locator("#unread li")).to_contain_text(["game 4", "game 8"])
    expect(page.locator("img")).to_have_count(0)
    page.click("#unread summary")
    for size in ((320, 568), LANDSCAPE, (768, 1024), DESKTOP):
        resize(page, size)
    page.keyboard.press("End")
    require(page.evaluate(PLACEMENT) == ["a8qwhite", "d7kblack", "f1rwhite", "g1kwhite"], "castling and promotion")
    page.select_option("#picker", index=4)
    expect(page.locator(".variation .variation")).to_have_count(0)
    for key in ("ArrowRight", "ArrowUp", "ArrowRight", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect_board(page, ["Nf3", "d5", "d4"])
    expect(page.locator(".variation .variation [aria-current]")).to_be_in_viewport()
    page.select_option("#picker", index=5)
    expect_board(page, [])


def check_phone(page: Page) -> None:
    page.select_option("#picker", index=0)
    for size in (LANDSCAPE, PHONE):
        resize(page, size)
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        page.tap("#ply-7")
        expect_board(page, MOVES)
        expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    page.tap("#ply-6")
    expect(page.locator("#verdict .explanation")).to_be_in_viewport(ratio=1)
    reason, buttons = (point_in(page, selector, 0, down)[1] for selector, down in [(".explanation", 0), ("nav", 1)])
    require(reason >= buttons, "the board covers the reason")
    page.evaluate("scrollTo(0, 0)")
    x, y = point_in(page, "#graph", 0.3)
    swipe(page, (x, y), point_in(page, "#graph", 4 / 7))
    require(point_in(page, "#graph", 0.3) == (x, y), "the graph moves under the finger")
    expect(page.locator("#moves [aria-current]")).to_contain_text("Nc6")
    x, y = point_in(page, "#graph", 0.1)
    swipe(page, (x, y), (x + 3, y - 80))
    expect_board(page, MOVES[:4])
    resize(page, DESKTOP)


def check_report(page: Page) -> None:
    expect(page.locator("#title")).to_have_text("Report for B")
    expect(page.locator("#colors .stack").first.locator("span")).to_have_text(["1", "1"])
    expect(page.locator("#trend .accuracy circle")).to_have_count(2)
    expect(page.locator("#unread li")).to_have_count(2)
    page.click("#themes summary >> text=Mates in 1")
    expect(page.locator("#themes .example")).to_have_count(2)
    check_contrast(page)
    resize(page, (320, 568))
    page.click("#themes .example >> text=Nf6??")
    expect_board(page, MOVES[:6])
    expect(page.locator("#verdict .refutation")).to_contain_text("Qxf7#")
    page.go_back()
    expect(page.locator("#themes .example").first).to_be_in_viewport()
    resize(page, DESKTOP)
    page.locator("#lessons .example", has_text="Kf5??").first.locator(".action").click()
    tap(page, "a7", "a8", "a5")
    expect(page.locator(".reply")).to_contain_text("a8=N Wrong.")
    page.click("#answer")
    page.click("#next-puzzle")
    expect(page.locator("#verdict")).to_contain_text(re.compile("Play a better move.*first try: 0 of 1"))
    page.click("#to-report")
    expect(page.locator("#lessons .example", has_text="Kf5??").first).not_to_contain_text("a8")
    expect(page.locator("#colors")).to_contain_text("?# missed mates")
    page.click("#openings summary >> text=Bishop's Opening")
    page.click("#openings .games a")
    page.keyboard.press("End")
    expect_board(page, MOVES)


def check_tree(page: Page) -> None:
    """The file has the worst answers to 2.g4 first."""
    expect_board(page, TREE_ROOT)
    expect(page.locator("#near-player .black")).to_be_visible()
    expect(page.locator(".continuations button")).to_contain_text(["Qh4# ★", "d5", "Ba3"])
    for key in ("ArrowRight", "ArrowLeft", "End"):
        page.keyboard.press(key)
        expect_board(page, TREE_ROOT if key == "ArrowLeft" else [*TREE_ROOT, "Qh4#"])


def check_russian(page: Page) -> None:
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    latin = set(re.findall("[A-Za-z]{4,}", page.locator("body").inner_text()))
    require(latin == {"Ferz"}, f"English in the Russian page: {latin}")
    resize(page, (320, 568))


def write_page(ferz: str, path: Path, *arguments: str) -> str:
    source = path.with_name("1.pgn")
    source.write_text(GAMES, encoding="utf-8")
    command = [ferz, *arguments, source.name, "--nodes", "5000", "--html", path.name]
    run = subprocess.run(command, cwd=path.parent, capture_output=True, check=False)
    require(run.returncode == 1 and path.exists(), f"{command}: {run.stderr!r}")
    return path.as_uri()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ferz", type=Path, help="the ferz binary")
    ferz = str(parser.parse_args().ferz.resolve())
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "review.html")
        review = write_page(ferz, path, "review", "--lang", "en")
        report = write_page(ferz, path.with_stem("report"), "report", "--lang", "en", "--cache", "cache")
        russian = write_page(ferz, path.with_stem("russian"), "report", "--lang", "ru", "--cache", "cache")
        path.with_name("tree.pgn").write_text(TREE, encoding="utf-8")
        explore = [ferz, "explore", "tree.pgn", "--for", "black", "--nodes", "5000", "--html", "tree.html"]
        subprocess.run([*explore, "--lang", "en"], cwd=folder, capture_output=True, check=True)
        tree = path.with_stem("tree").as_uri()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(offline=True, color_scheme="light", has_touch=True)
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: faults.extend({request.url} - {review, report, russian, tree}))
        resize(page, DESKTOP)
        page.goto(review)
        for check in (check_stepping, check_blunder, check_authors_notes, check_place, check_practice):
            check(page)
        check_other_games(page)
        check_phone(page)
        # A review that was killed inside its last game leaves a page with the others.
        path.write_bytes(path.read_bytes().rpartition(b'"nodes"')[0])
        page.reload()
        expect(page.locator("#picker option")).to_have_count(5)
        page.goto(tree)
        check_tree(page)
        page.goto(report)
        check_report(page)
        english_keys = page.evaluate(WORD_KEYS)
        page.goto(russian)
        require(page.evaluate(WORD_KEYS) == english_keys, "the two languages have different words")
        check_russian(page)
        page.click("#lessons .example a")
        check_russian(page)
        require(not faults, f"errors or requests: {faults}")
    print("the pages work")


if __name__ == "__main__":
    main()
