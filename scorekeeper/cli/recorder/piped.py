"""Entries from a pipe. The first that is refused stops the rest."""

from collections.abc import Iterable

from scorekeeper.cli.hints import with_hint
from scorekeeper.cli.recorder import answers
from scorekeeper.cli.recorder.photos import photographed
from scorekeeper.cli.reporting import note_lines
from scorekeeper.cli.terminal import say, say_columns, warn
from scorekeeper.club.recording.recording import Recording
from scorekeeper.errors import Illegal, Remedy, ScorekeeperError
from scorekeeper.formats.typed.entries import Request
from scorekeeper.formats.typed.questions import Ambiguous, LineChoice
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _


def record_piped(recording: Recording, lines: Iterable[tuple[int, str]]) -> None:
    """Record the lines of a pipe. Each line is stored and answered before the next is read."""
    for message in answers.greeting(recording):
        warn(message)
    for number, line in lines:
        try:
            answer = recording.enter(line, number)
            if isinstance(answer, Request) and answer.keyword == "photo":
                _check_photo(recording, answer.argument)
                continue
        except ScorekeeperError as error:
            stopped = ScorekeeperError(
                f"{with_hint(error.message, error.remedy)}\n", Remedy("resume-game", recording.number)
            )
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


def _check_photo(recording: Recording, file: str) -> None:
    """Compare a photo with the record. Nobody can confirm a play in a pipe, so any difference stops it."""
    from scorekeeper.cli.drawing import doubtful_line

    seen = photographed(recording, file)
    said = [with_hint(notice.message, notice.remedy) for notice in seen.notices]
    said += [f"{line}." for line in doubtful_line(recording.state.rules, seen.doubtful)]
    if seen.lines:
        question = _("A play from a photo is stored only after somebody has checked it.")
        raise Ambiguous(" ".join([*said, question]), [LineChoice(line) for line in seen.lines])
    if any(notice.kind == "conflict" for notice in seen.notices):
        raise Illegal(" ".join(said))
    say("\n".join(said))


def show_request(keyword: str, state: GameState) -> None:
    """Print what `board`, `sheet`, `tiles` or `help` asks for."""
    from scorekeeper.cli import drawing

    if keyword == "board":
        drawing.console().print(*drawing.board_lines(state, drawing.last_laid(state)), sep="\n")
    elif keyword == "sheet":
        say_columns(*drawing.sheet_rows(state))
        for line in note_lines(state):
            say(line)
    else:
        say("\n".join(answers.unseen_tiles(state) if keyword == "tiles" else answers.entry_help(state)))
