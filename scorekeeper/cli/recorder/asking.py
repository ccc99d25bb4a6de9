"""The questions that the prompt puts to the recorder. Each can be left with Ctrl-C."""

from prompt_toolkit import ANSI, prompt
from prompt_toolkit.application import get_app
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from rich.text import Text

from scorekeeper.cli import drawing
from scorekeeper.cli.asking import ask_until
from scorekeeper.cli.terminal import say
from scorekeeper.club.recording import players_in
from scorekeeper.club.rule_files import named_rules, presets_in_order
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet

_PAGE = 9


def ask_rules() -> RuleSet:
    """By its number in a list, its name or its file."""
    presets = presets_in_order()
    for number, rules in enumerate(presets, 1):
        say(f"{number:>2} {rules.name:<17} {_(rules.title)}")
    names = {str(number): rules.name for number, rules in enumerate(presets, 1)}
    return ask_until(_("Rules (number, name or file):"), lambda reply: named_rules(names.get(reply, reply)))


def ask_players() -> tuple[str, ...]:
    """In turn order."""
    return ask_until(_("Players in turn order, with commas:"), players_in)


def choose(question: Ambiguous, state: GameState) -> str | None:
    """The line that was picked. The board shows the choice whose number is typed, and numbers the others."""
    choices, console, keys = question.choices, drawing.console(), KeyBindings()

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
        board = drawing.with_tiles(state, (state.board if question.board is None else question.board) | tiles)
        panel = [drawing.plain(f"{n + 1:>2}  {c.line}  {c.hint}", "reverse" if n == current else "") for n, c in page]
        panel += [Text("    …")] * (first + _PAGE < len(choices))
        with console.capture() as captured:
            console.print(drawing.beside(drawing.board_lines(board, tiles, marks), panel, console.width))
            console.print(drawing.plain(question.question, "bold"))
            console.print(_("Its number, or the arrow keys, then Enter. Enter alone goes back:"), end=" ")
        return ANSI(captured.get())

    @keys.add("up")
    @keys.add("down")
    def step(event: KeyPressEvent) -> None:
        current = picked(event.current_buffer.text)
        moved = 0 if current is None else (current + (1 if event.key_sequence[0].key == "down" else -1)) % len(choices)
        event.current_buffer.text = str(moved + 1)
        event.current_buffer.cursor_position = len(event.current_buffer.text)

    console.clear()
    index = picked(prompt(screen, key_bindings=keys).strip())
    return None if index is None else choices[index].line
