#!/usr/bin/env python3
"""Uses `ferz board` in Chromium, by mouse, touch and keys, and holds each screen to WCAG 2.2 AA with axe-core.

Needs python-chess, Playwright, chromium, and `npm ci` in scripts/javascript.
"""

import argparse
import re
import sys
from pathlib import Path

import chess.pgn
from board_page import browsing, centre, click_move, paste, serving
from playwright.sync_api import Page, expect

AXE = Path(__file__).parent.parent / "javascript/node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
# In a narrow window the board stays at the top, and covers what scrolls behind it.
IS_UNDER_THE_BOARD = """(selector) => {
    const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
    return top >= byId("steps").getBoundingClientRect().bottom && bottom <= innerHeight;
}"""
DESKTOP, PHONE = (1280, 800), (320, 640)
MARKUP = "</script><img src=x onerror=alert(1)> &amp;"
# Black's third move allows mate in one, whatever the network.
GAMES = f"""[White "{MARKUP}"] [Black "Б"]
1. e4 {{{MARKUP}}} e5 2. Сc4 Кc6 3. Фh5 Кf6 4. Ф:f7X 1-0

[White "Faulty"] 1. e5 *

[White "Third"] 1. d4 *
"""


def require(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"the board fails: {what}")


def audit(page: Page) -> None:
    """The screen as it stands: wide and light, and then narrow and dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    for (width, height), is_dark in ((PHONE, True), (DESKTOP, False)):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme="dark" if is_dark else "light")
        page.evaluate("scrollTo(0, 0)")
        require(page.evaluate("document.documentElement.scrollWidth") <= width, f"{page.url} is wider than {width}")
        violations = page.evaluate(VIOLATIONS)
        require(not violations, f"{page.url} at {width}: {violations}")


def expect_man(page: Page, square: str, name: str) -> None:
    expect(page.locator(f"#square-{square}")).to_have_attribute("aria-label", f"{square}, {name}")


def drag_move(page: Page, move: str) -> None:
    page.wait_for_selector(f"#square-{move[:2]}.movable")
    page.mouse.move(*centre(page, move[:2]))
    page.mouse.down()
    page.mouse.move(*centre(page, move[2:]), steps=3)
    page.mouse.up()


def type_move(page: Page, text: str) -> None:
    page.fill("#typed", text)
    page.press("#typed", "Enter")


def start_game(page: Page, fen: str = "", **options: str) -> None:
    page.goto(page.url.partition("#")[0] + "#play")
    for name, value in ({"start": "fen" if fen else "usual", "clock": "none", "side": "0"} | options).items():
        page.check(f"[name={name}][value='{value}']")
    if fen:
        page.fill("[name=fen]", fen)
    page.click("#start")
    page.wait_for_selector("#turn")


def saved_moves(path: Path) -> list[str]:
    with path.open(encoding="utf-8") as file:
        game = chess.pgn.read_game(file)
    assert game is not None and not game.errors
    return [move.uci() for move in game.mainline_moves()]


def file_of(page: Page, folder: Path) -> Path:
    return folder / "games" / page.url.partition("file=")[2].partition("&")[0]


def check_lesson(page: Page) -> None:
    """The lesson on the rook, with a wrong answer first. "Show me" names each next answer."""
    page.click(".door[href='#learn']")
    page.wait_for_selector("#lessons")
    audit(page)
    page.click("a[href='#learn?lesson=rook']")
    page.click("#square-e3")
    expect(page.locator("#feedback .wrong")).to_contain_text("rook")
    audit(page)
    while not page.locator("#lesson-done").count():
        if page.locator("#next").count():
            page.keyboard.press("Enter")
        page.click("#hint")
        squares = re.findall(r"\b[a-h][1-8]\b", page.locator("#feedback .hint").inner_text())
        for square in squares:
            page.touchscreen.tap(*centre(page, square))
        page.wait_for_selector("#feedback .right")
    audit(page)
    page.goto(page.url.partition("#")[0] + "#learn?lesson=karpov")
    page.wait_for_selector("#remark")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#remark b")).to_contain_text("1. ")
    audit(page)


def check_game_between_people(page: Page, folder: Path) -> None:
    """A whole game by every means, under touch-move, and then its review."""
    start_game(page, opponent="person", manner="strict", clock="30+0")
    path = file_of(page, folder)
    page.click("#square-f2")
    expect(page.locator("#talk")).to_contain_text("f2")
    drag_move(page, "e2e4")
    expect(page.locator("#talk .warning")).to_contain_text("f2")
    drag_move(page, "f2f3")
    expect(page.locator("#turn")).to_have_text("Black to move")
    audit(page)
    page.focus("#square-e7")
    for key in ("Enter", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#turn")).to_have_text("White to move")
    page.reload()
    expect_man(page, "e5", "black pawn")

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    type_move(other_tab, "pawn to g4")
    expect_man(page, "g4", "white pawn")
    other_tab.close()

    click_move(page, "d8h4")
    expect(page.locator("#result")).to_contain_text("Black wins by checkmate")
    expect(page.locator("#moves .blunder")).to_contain_text("g4??")
    require(saved_moves(path) == ["f2f3", "e7e5", "g2g4", "d8h4"], "the saved game")


def check_coach(page: Page, folder: Path) -> tuple[str, Path]:
    """Leaves a game against Ferz unfinished, and returns its place in the address and its file."""
    start_game(page, "r5k1/1P3ppp/8/8/8/8/5PPP/1R4K1 w - - 0 1", opponent="ferz", manner="coached")
    page.click("#command-hint")
    expect(page.locator("#talk")).to_contain_text("Look at your pawn on b7")
    drag_move(page, "b1a1")
    expect(page.locator("#talk .warning")).to_contain_text("mate")
    audit(page)
    page.click("#command-yes")
    expect_man(page, "b1", "white rook")
    click_move(page, "b7a8")
    page.click("[aria-label='Promote to white knight']")
    # Whether the coach minds the slower win is up to the network.
    page.wait_for_selector("#ply-2, #command-no")
    if page.locator("#command-no").count():
        page.click("#command-no")
    page.wait_for_selector("#ply-2")
    return page.url.partition("#")[2], file_of(page, folder)


def check_analysis(page: Page, folder: Path) -> None:
    page.click("#to-analyse")
    paste(page, "1. e5")
    expect(page.locator("#fault")).to_contain_text("line 1")
    audit(page)
    page.click("#cancel")
    paste(page, GAMES)
    expect(page.locator("#alert")).to_contain_text("game 2")
    expect(page.locator("#title")).to_have_text(f"{MARKUP} – Б")
    expect(page.locator("#picker option")).to_have_count(2)
    page.click("#close-alert")
    page.click("#ply-6")
    expect(page.locator("#line-0-0")).to_have_text("4. Qxf7#")
    expect(page.locator("#board .live:not(.second)")).to_have_count(1)

    page.keyboard.press("ArrowLeft")
    click_move(page, "g7g6")
    type_move(page, "Qf3")
    expect(page.locator("#moves .variation")).to_contain_text("Qf3")
    drag_move(page, "c6c4")
    expect(page.locator("#told")).to_contain_text("knight")

    page.click("#ply-7")
    page.click("#delete")
    expect(page.locator("#ply-6")).to_have_attribute("aria-current", "true")
    click_move(page, "h5f7")
    expect(page.locator("#ply-7")).to_have_text("Qxf7#")

    page.click("#review")
    expect(page.locator("#ply-6")).to_contain_text("Nf6??")
    page.click("#ply-6")
    audit(page)
    page.click("#practise-black")
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    type_move(page, "a6")
    expect(page.locator("#verdict .reply")).to_contain_text("Qxf7#")
    page.wait_for_function(IS_UNDER_THE_BOARD, arg="#verdict .reply")
    page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
    page.click("#retry")
    click_move(page, "g7g6")
    page.wait_for_selector("#verdict .reply.good")
    page.click("#leave")

    page.click("#save")
    expect(page.locator("#told")).to_contain_text("Saved in")
    [text] = [path.read_text(encoding="utf-8") for path in (folder / "analyses").iterdir()]
    require("(3... g6 4. Qf3)" in " ".join(text.split()) and "[%eval" in text, f"the saved analysis: {text}")
    page.click("#export")
    expect(page.locator("#pgn")).to_have_value(text)
    with page.expect_download() as download:
        page.click("#download")
    require(download.value.path().read_text(encoding="utf-8") == text, "the downloaded game")
    audit(page)
    page.reload()
    expect(page.locator("#moves .variation")).to_contain_text("Qf3")


def check_setting_up(page: Page) -> None:
    page.click("#open")
    page.click("#to-set-up")
    page.click("#clear")
    page.click("#square-g6")
    page.click("#finish")
    expect(page.locator("#fault")).to_have_text("Black has no king.")
    audit(page)
    for letter, square in (("k", "g8"), ("R", "a1")):
        page.click(f"#tray-{letter}")
        page.click(f"#square-{square}")
    page.click("#finish")
    page.click("#line-0-0:text('1. Ra8#')")
    expect(page.locator("#lines")).to_contain_text("White wins by checkmate")


def check_russian(page: Page) -> None:
    page.click("#language")
    expect(page.locator("#to-learn")).to_have_text("Уроки")
    for place, selector in (("learn?lesson=castling", "#prompt"), ("analyse", "#line-0-0"), ("play", "#start")):
        page.goto(page.url.partition("#")[0] + f"#{place}")
        page.wait_for_selector(selector)
        latin = set(re.findall("[A-Za-z]{4,}", page.locator("body").inner_text()))
        require(latin == {"Ferz", "English"}, f"English in the Russian page: {latin}")
        audit(page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ferz", type=Path, help="the ferz binary")
    ferz = parser.parse_args().ferz
    with browsing() as (context, folder):
        page = context.new_page()
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        # Chromium logs the refusal of the faulty paste, and of the position with no king.
        page.on("console", lambda message: None if "status of 400" in message.text else faults.append(message.text))
        with serving(ferz, folder) as server:
            page.on("request", lambda request: None if "//127.0.0.1:" in request.url else faults.append(request.url))
            page.goto(server.address)
            page.wait_for_selector(".door")
            audit(page)
            check_lesson(page)
            check_game_between_people(page, folder)
            check_analysis(page, folder)
            check_setting_up(page)
            place, path = check_coach(page, folder)
            require(not faults, f"errors or requests: {faults}")

        page.click("#command-hint")
        expect(page.locator("#alert")).to_contain_text("Ferz is not answering")
        require(saved_moves(path)[0] == "b7a8n" and len(saved_moves(path)) == 2, "the game after a kill")

        with serving(ferz, folder) as server:
            page.goto(server.address + "#learn")
            expect(page.locator(".lesson.done b")).to_have_count(1)
            page.click("#to-play")
            page.click(f".files a[href='#{place}']")
            expect_man(page, "a8", "white knight")
            check_russian(page)
    print("the board works")


if __name__ == "__main__":
    main()
