"""Entries from a pipe or a file. The first that is refused stops the rest."""

from collections.abc import Iterable
from pathlib import Path

from scorekeeper.cli import drawing
from scorekeeper.cli.recorder import answers
from scorekeeper.cli.recorder.recording import Opening, Recording
from scorekeeper.cli.terminal import say, say_columns, warn
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.files import lines_of, read_text
from scorekeeper.formats.typed.entries import Request
from scorekeeper.game.record import Game
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store.database import Database


def read_opening(db: Database, opening: Opening, lines: Iterable[tuple[int, str]]) -> Recording:
    """Takes from `lines` only what it needs."""
    if recording := opening.begin(db):
        return recording
    for number, line in lines:
        try:
            opening.read(line)
            if recording := opening.begin(db):
                return recording
        except ScorekeeperError as error:
            raise error.on_line(number) from None
    raise opening.incomplete()


def record_piped(recording: Recording, lines: Iterable[tuple[int, str]]) -> None:
    for message in answers.greeting(recording):
        warn(message)
    for number, line in lines:
        before = recording.state
        try:
            entry = recording.enter(line, number)
        except ScorekeeperError as error:
            resume = _(
                "The lines before it are stored. To go on, run: scorekeeper record --game {number}",
                number=recording.number,
            )
            raise ScorekeeperError(f"{error.on_line(number)}\n{resume}") from error
        if isinstance(entry, Request):
            if entry.keyword == "quit":
                break
            show_request(entry.keyword, recording.state)
        elif entry:
            say("\n".join(answers.answer(recording, before)))
    say(scoreline(recording.state.players, recording.state.totals))


def show_request(keyword: str, state: GameState) -> None:
    if keyword == "board":
        drawing.console().print(*drawing.board_lines(state, drawing.last_laid(state)), sep="\n")
    elif keyword == "sheet":
        say_columns(*drawing.sheet_rows(state))
    else:
        say("\n".join(answers.unseen_tiles(state) if keyword == "tiles" else answers.entry_help(state)))


def read_typed_file(db: Database, path: Path, rules: RuleSet | None, lexicon: str | None) -> Game:
    lines = enumerate(lines_of(read_text(path, rules.code_page if rules else "cp1252")), 1)
    recording = read_opening(db, Opening(rules, lexicon=lexicon, folder=path.parent), lines)
    for number, line in lines:
        try:
            if recording.enter(line, number) == Request("quit"):
                break
        except ScorekeeperError as error:
            raise error.on_line(number) from None
    return recording.game
