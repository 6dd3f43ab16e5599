"""A running `ferz board`, and its page in Chromium. The check and the timing script share this."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, expect, sync_playwright

HANG_GUARD_MILLISECONDS = 180_000


@dataclass
class Server:
    process: subprocess.Popen[str]
    address: str


@contextmanager
def serving(ferz: Path, folder: Path) -> Iterator[Server]:
    """The server is killed at the end, with no chance to save."""
    command = [str(ferz.resolve()), "board", "--no-open", "--lang", "en", "--folder", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        assert process.stdout is not None
        try:
            yield Server(process, process.stdout.readline().strip())
        finally:
            process.kill()


@contextmanager
def browsing() -> Iterator[tuple[BrowserContext, Path]]:
    """A browser with a touch screen, and an empty folder for the server."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        context = browser.new_context(viewport={"width": 1280, "height": 800}, has_touch=True)
        context.set_default_timeout(HANG_GUARD_MILLISECONDS)
        expect.set_options(timeout=HANG_GUARD_MILLISECONDS)
        yield context, Path(folder)


def centre(page: Page, square: str) -> tuple[float, float]:
    box = page.locator(f"#square-{square}").bounding_box()
    assert box is not None
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_move(page: Page, move: str) -> None:
    """Waits until the man may be lifted, and then clicks the move's two squares."""
    page.wait_for_selector(f"#square-{move[:2]}.movable")
    for square in (move[:2], move[2:]):
        page.mouse.click(*centre(page, square))


def paste(page: Page, text: str) -> None:
    page.click("#open")
    page.fill("#text", text)
    page.click("#read")
