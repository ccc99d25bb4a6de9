"""A question with numbered choices, beside the board. It can be left with Ctrl-C."""

from prompt_toolkit import ANSI, prompt
from prompt_toolkit.application import get_app
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from rich.text import Text

from scorekeeper.cli import drawing
from scorekeeper.club.answering import OpenQuestion
from scorekeeper.errors import Choice
from scorekeeper.formats.typed.questions import Ambiguous, LineChoice
from scorekeeper.game.state import GameState
from scorekeeper.language import _

_PAGE = 7
"""The number of choices that are shown at once. Each takes up to two lines beside the board."""


def choose(asked: OpenQuestion, state: GameState, kept: list[str]) -> Choice | None:
    """Return the choice that is picked, or None. The board shows the choice whose number is typed.

    Any other text is added to `kept`, and the question stays.
    """
    question, console, keys = asked.question, drawing.console(), KeyBindings()
    # A choice that lays no tiles is drawn as a line without tiles.
    choices = [each if isinstance(each, LineChoice) else LineChoice(each.label, each.hint) for each in asked.choices]
    under = question.board if isinstance(question, Ambiguous) and question.board is not None else state.board

    def picked(text: str) -> int | None:
        return int(text) - 1 if text.isdecimal() and len(text) < 6 and 0 < int(text) <= len(choices) else None

    def screen() -> ANSI:
        current = picked(get_app().current_buffer.text.strip())
        first = (current or 0) // _PAGE * _PAGE
        page = list(enumerate(choices[first : first + _PAGE], first))
        tiles = {} if current is None else choices[current].tiles
        marks = {
            min(choice.tiles): str(index + 1) for index, choice in reversed(page) if choice.tiles and index < _PAGE
        }
        board = drawing.with_tiles(state, (under if current is None else choices[current].board or under) | tiles)
        panel = []
        for index, choice in page:
            style = "reverse" if index == current else ""
            panel.append(drawing.plain(f"{index + 1:>2}  {choice.label}", style))
            panel += [drawing.plain(f"      {choice.hint}", style)] * bool(choice.hint)
        panel += [Text("    …")] * (first + _PAGE < len(choices))
        with console.capture() as captured:
            console.print(drawing.beside(drawing.board_lines(board, tiles, marks), panel, console.width))
            console.print(drawing.plain(question.question, "bold"))
            if kept:
                console.print(drawing.plain(_("Kept for the next line: {text}", text=" | ".join(kept))))
            elif current is not None and choices[current].warning not in question.question:
                console.print(drawing.plain(choices[current].warning))
            console.print(_("Its number, or the arrow keys, then Enter. Enter alone goes back:"), end=" ")
        return ANSI(captured.get())

    @keys.add("up")
    @keys.add("down")
    def step(event: KeyPressEvent) -> None:
        current = picked(event.current_buffer.text)
        if current is None and event.current_buffer.text.strip():
            kept.append(event.current_buffer.text.strip())
        moved = 0 if current is None else (current + (1 if event.key_sequence[0].key == "down" else -1)) % len(choices)
        event.current_buffer.text = str(moved + 1)
        event.current_buffer.cursor_position = len(event.current_buffer.text)

    while True:
        console.clear()
        reply = prompt(screen, key_bindings=keys).strip()
        if not reply:
            return next((choice for choice in asked.choices if choice.is_default), None)
        if (index := picked(reply)) is not None:
            return asked.choices[index]
        kept.append(reply)
