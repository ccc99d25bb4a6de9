"""The word judge that players use by themselves. It keeps nothing on the screen for the next table to read."""

import asyncio
from collections.abc import Callable
from time import monotonic

from prompt_toolkit import PromptSession
from prompt_toolkit.history import DummyHistory
from rich.console import Console

from scorekeeper.cli.drawing import console, plain
from scorekeeper.club.club import Club
from scorekeeper.club.words import Verdict, check_letters, typed_words
from scorekeeper.errors import Unreadable
from scorekeeper.language import _
from scorekeeper.words.lexicon import Lexicon

SECONDS_SHOWN = 8
_DOUBLE_PRESS_SECONDS = 0.7

_TICK = ("          ##", "         ## ", "        ##  ", "##     ##   ", " ##   ##    ", "  ## ##     ", "   ###      ")
_CROSS = ("##      ##", " ##    ## ", "  ##  ##  ", "   ####   ", "  ##  ##  ", " ##    ## ", "##      ##")


def run_station(club: Club, lexicon: Lexicon, keep: Callable[[Verdict], None]) -> None:
    """Judge challenges until Ctrl-C is pressed. Each verdict is passed to `keep` once it is on the screen."""
    screen = console()
    session: PromptSession[str] = PromptSession(history=DummyHistory(), erase_when_done=True)

    def move_on() -> None:
        if session.app.is_running and not session.app.is_done:
            session.app.exit(result="")

    try:
        # The alternate screen has no scrollback.
        screen.set_alt_screen(True)
        while True:
            words = _ask_for_words(screen, session, lexicon)
            _heading(screen, lexicon)
            screen.print(plain("   ".join(map(lexicon.spelt, words)) + "\n", "bold"), justify="center")
            if _answer(session, _("Opponent, press Enter if these are right. If not, type x first:") + " "):
                continue
            verdict = club.words.judge(words, lexicon)
            _show(screen, verdict)
            keep(verdict)
            _answer(session, "", lambda: _later(SECONDS_SHOWN, move_on))
    except (EOFError, KeyboardInterrupt):
        screen.clear()
    finally:
        screen.set_alt_screen(False)


def _ask_for_words(screen: Console, session: PromptSession[str], lexicon: Lexicon) -> list[str]:
    """Ask the challenger until the words are in letters only."""
    refusal = ""
    while True:
        _heading(screen, lexicon)
        if refusal:
            screen.print(plain(refusal + "\n", "bold"))
        try:
            words = typed_words(session.prompt(_("Challenger, type all the words:") + " "))
            check_letters(words, lexicon)
        except Unreadable as error:
            refusal = str(error)
            continue
        if words:
            return words


def _answer(session: PromptSession[str], question: str, pre_run: Callable[[], None] | None = None) -> str:
    """Return what is typed. An Enter just after the one before is a double press, or a key that is held down."""
    while True:
        asked_at = monotonic()
        answer = session.prompt(question, pre_run=pre_run).strip()
        if answer or monotonic() - asked_at >= _DOUBLE_PRESS_SECONDS:
            return answer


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
