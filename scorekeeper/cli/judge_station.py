"""The word judge that players use by themselves. It keeps nothing on the screen for the next table to read."""

import asyncio
from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.history import DummyHistory
from rich.console import Console

from scorekeeper.cli.drawing import console, plain
from scorekeeper.club.club import Club
from scorekeeper.club.words import Verdict, typed_words
from scorekeeper.language import _
from scorekeeper.words.lexicon import Lexicon

SECONDS_SHOWN = 8

_TICK = ("          ##", "         ## ", "        ##  ", "##     ##   ", " ##   ##    ", "  ## ##     ", "   ###      ")
_CROSS = ("##      ##", " ##    ## ", "  ##  ##  ", "   ####   ", "  ##  ##  ", " ##    ## ", "##      ##")


def run_station(club: Club, lexicon: Lexicon, keep: Callable[[Verdict], None]) -> None:
    """Judge challenges until Ctrl-C is pressed. Each verdict is passed to `keep` once it is on the screen."""
    screen = console()
    session: PromptSession[str] = PromptSession(history=DummyHistory())

    def move_on() -> None:
        if session.app.is_running and not session.app.is_done:
            session.app.exit(result="")

    try:
        # The alternate screen has no scrollback.
        screen.set_alt_screen(True)
        while True:
            _heading(screen, lexicon)
            if not (words := typed_words(session.prompt(_("Challenger, type all the words:") + " "))):
                continue
            _heading(screen, lexicon)
            screen.print(plain("   ".join(map(lexicon.spelt, words)) + "\n", "bold"), justify="center")
            if session.prompt(_("Opponent, press Enter if these are right. If not, type x first:") + " ").strip():
                continue
            verdict = club.words.judge(words, lexicon)
            _show(screen, verdict)
            keep(verdict)
            session.prompt("", pre_run=lambda: _later(SECONDS_SHOWN, move_on))
    except (EOFError, KeyboardInterrupt):
        screen.clear()
    finally:
        screen.set_alt_screen(False)


def _later(seconds: float, action: Callable[[], None]) -> None:
    """Start a timer inside a prompt. Each prompt has its own event loop, so the timer ends with the prompt."""
    asyncio.get_running_loop().call_later(seconds, action)


def _heading(screen: Console, lexicon: Lexicon) -> None:
    screen.clear()
    screen.print(plain(_("Word judge: {lexicon}", lexicon=lexicon.label) + "\n", "bold"), justify="center")


def _show(screen: Console, verdict: Verdict) -> None:
    _heading(screen, verdict.lexicon)
    valid = verdict.valid
    sign = [row.replace("#", "██").replace(" ", "  ") for row in (_TICK if valid else _CROSS)]
    for row in ["", *sign, "", " ".join(_("VALID") if valid else _("NOT VALID")), ""]:
        screen.print(plain(row.center(screen.width - 1), f"bold white on {'green' if valid else 'red'}"))
    screen.print(plain("\n" + "   ".join(verdict.words)), justify="center")
