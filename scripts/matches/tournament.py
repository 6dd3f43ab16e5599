"""Games through fastchess that can be stopped and continued: what the match scripts share."""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

# While one side leads by between these centipawns, a small error is likeliest to change the result.
CRITICAL_LEADS = (45, 165)


def adjudication(is_brief: bool) -> list[str]:
    """Ends a game once both engines agree on the result. A brief game ends as soon as its lead is not critical."""
    drawn, won = CRITICAL_LEADS if is_brief else (8, 400)
    first_move, drawn_moves, won_moves = (1, 1, 1) if is_brief else (32, 6, 3)
    resign = ["-resign", f"movecount={won_moves}", f"score={won}", "twosided=true"]
    return [*resign, "-draw", f"movenumber={first_move}", f"movecount={drawn_moves}", f"score={drawn}"]


@dataclass(frozen=True)
class Player:
    """An engine, written `PROGRAM[,OPTION=VALUE]...`."""

    program: Path
    options: tuple[str, ...] = ()

    @staticmethod
    def parse(text: str) -> "Player":
        program, *options = text.split(",")
        if not all("=" in option for option in options):
            raise argparse.ArgumentTypeError(f"expected PROGRAM[,OPTION=VALUE]..., not {text!r}")
        return Player(executable(program), tuple(options))

    def arguments(self, name: str) -> list[str]:
        options = [f"option.{option}" for option in self.options]
        return ["-engine", f"cmd={self.program}", f"name={name}", *options]

    def frozen_at(self, copy: Path) -> "Player":
        """The same player from a copy of its program, which a later build cannot change."""
        shutil.copy2(self.program, copy)
        return replace(self, program=copy)


def executable(text: str) -> Path:
    found = shutil.which(text) or shutil.which(text, path="/usr/games")
    if not found:
        raise argparse.ArgumentTypeError(f"{text} is not a program")
    return Path(found).absolute()


def games_parser(description: str | None) -> argparse.ArgumentParser:
    """The flags that say how games are played."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fastchess", type=executable, required=True, help="the match runner")
    parser.add_argument("--openings", type=Path, required=True, help="an EPD file; each is played from both sides")
    pace = parser.add_mutually_exclusive_group()
    pace.add_argument("--tc", default="2+0.02", help="the time control (default: %(default)s)")
    pace.add_argument("--nodes", type=int, help="nodes a move and no clock, which bears a loaded machine")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="games at once (default: the cores)")
    parser.add_argument("--brief", action="store_true", help="end games once the lead is small or large")
    return parser


def pace_of(arguments: argparse.Namespace) -> str:
    return f"nodes={arguments.nodes}" if arguments.nodes else f"tc={arguments.tc}"


def match_parser(description: str | None) -> argparse.ArgumentParser:
    parser = games_parser(description)
    parser.add_argument("engine", type=Player.parse, help="PROGRAM[,OPTION=VALUE]...; results are for this one")
    parser.add_argument("opponent", type=Player.parse, help="in the same form")
    parser.add_argument("--output", type=Path, required=True, help="the folder for the games and the state")
    parser.add_argument("--seed", type=int, default=1, help="decides the order of the openings")
    parser.add_argument("--chess960", action="store_true")
    parser.add_argument("--adjudicate", action="store_true", help="end games once both engines agree on the result")
    parser.add_argument(
        "--strict", action="store_true", help="check mate lines too, and fail on a warning about the engine"
    )
    return parser


def run_match(arguments: argparse.Namespace, games: int, extra: list[str]) -> int:
    """Plays the match that `match_parser` describes, or the rest of it."""
    folder: Path = arguments.output.absolute()
    settings = ["-each", pace_of(arguments), *extra]
    settings += ["-openings", f"file={arguments.openings.absolute()}", "format=epd", "order=random"]
    settings += ["-srand", str(arguments.seed), "-rounds", str((games + 1) // 2), "-repeat"]
    if arguments.chess960:
        settings += ["-variant", "fischerandom"]
    if arguments.adjudicate or arguments.brief:
        settings += adjudication(arguments.brief)
    if arguments.strict:
        settings += ["-check-mate-pvs"]
    status = play(arguments.fastchess, folder, [arguments.engine, arguments.opponent], settings, arguments.jobs)
    # fastchess's own -strict would also stop at the opponent's faults, and some engines have one in every game.
    warnings = [line for line in (folder / "log.txt").read_text().splitlines() if line.startswith("[")]
    ours, theirs = f"1-{arguments.engine.program.name}", f"2-{arguments.opponent.program.name}"
    blamed = [line for line in warnings if ours in line or theirs not in line]
    print(f"{len(warnings) - len(blamed)} warnings about the opponent alone, {len(blamed)} others", *blamed, sep="\n")
    return status or int(arguments.strict and bool(blamed))


def play(fastchess: Path, folder: Path, players: list[Player], settings: list[str], jobs: int) -> int:
    """Leaves `games.pgn` and `log.txt` in the folder. If it holds an unfinished match, that one goes on."""
    folder.mkdir(parents=True, exist_ok=True)
    state, request = folder / "state.json", folder / "request.json"
    wanted = [*(word for player in players for word in player.arguments("")), *settings]
    if state.exists():
        if not request.exists() or json.loads(request.read_text()) != wanted:
            sys.exit(f"{folder} holds a match with other settings")
        command = ["-config", f"file={state}", f"outname={state}"]
    else:
        request.write_text(json.dumps(wanted))
        command = ["-config", f"outname={state}", "-autosaveinterval", "2", "-ratinginterval", "50", *settings]
        command += ["-pgnout", "file=games.pgn", "nodes=true", "timeleft=true", "-log", "file=log.txt", "level=warn"]
        for number, player in enumerate(players, 1):
            name = f"{number}-{player.program.name}"
            command += player.frozen_at(folder / name).arguments(name)
    # In a session of its own, Ctrl-C does not reach the engines, whose deaths would count as lost games.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with subprocess.Popen([fastchess, *command, "-concurrency", str(jobs)], cwd=folder, start_new_session=True) as run:
        try:
            return run.wait()
        except KeyboardInterrupt:
            run.send_signal(signal.SIGINT)
            sys.exit("stopped; the same command continues the match")
