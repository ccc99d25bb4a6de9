"""Entries from a pipe. The first that is refused stops the rest."""

from collections.abc import Iterable

from scorekeeper.cli.recorder import answers
from scorekeeper.cli.terminal import say, say_columns, warn
from scorekeeper.club.recording import Recording
from scorekeeper.errors import Remedy, ScorekeeperError
from scorekeeper.formats.typed.entries import Request
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import scoreline


def record_piped(recording: Recording, lines: Iterable[tuple[int, str]]) -> None:
    """Each line is stored and answered before the next is read."""
    for message in answers.greeting(recording):
        warn(message)
    for number, line in lines:
        try:
            answer = recording.enter(line, number)
        except ScorekeeperError as error:
            stopped = ScorekeeperError(f"{error.message}\n", Remedy("resume-game", recording.number))
            raise stopped.on_line(number) from error
        if isinstance(answer, Request):
            if answer.keyword == "quit":
                break
            if answer.keyword == "lookup":
                say("\n".join(recording.lookup_in_words(answer.argument)))
            else:
                show_request(answer.keyword, recording.state)
        elif answer:
            say("\n".join(answers.answer_lines(answer)))
    say(scoreline(recording.state.players, recording.totals))


def show_request(keyword: str, state: GameState) -> None:
    """Print what `board`, `sheet`, `tiles` or `help` asks for."""
    from scorekeeper.cli import drawing

    if keyword == "board":
        drawing.console().print(*drawing.board_lines(state, drawing.last_laid(state)), sep="\n")
    elif keyword == "sheet":
        say_columns(*drawing.sheet_rows(state))
    else:
        say("\n".join(answers.unseen_tiles(state) if keyword == "tiles" else answers.entry_help(state)))
