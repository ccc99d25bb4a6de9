"""The board and the score sheet in the terminal. Every mark reads without colour too."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest

from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from scorekeeper.game.entries import Unplaced
from scorekeeper.game.placement import Squares
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import described
from scorekeeper.language import _, ngettext
from scorekeeper.names import printable
from scorekeeper.reports.game_layout import TILE_COLOUR, Square, board_rows
from scorekeeper.rules.alphabet import BLANK
from scorekeeper.rules.board import MULTIPLIERS
from scorekeeper.rules.ruleset import RuleSet

_NEW_TILE = "bold #000000 on #ffffff"
_DOUBTFUL = "bold #ffffff on #b00020"
_TILE = f"bold #000000 on {TILE_COLOUR}"


def plain(text: str, style: str = "") -> Text:
    """Return text for the screen, in which nothing is read as markup."""
    return Text(printable(text), style)


def board_lines(
    state: GameState, new: Collection[int] = (), marks: Mapping[int, str] = {}, doubtful: Collection[int] = ()
) -> list[Text]:
    """Draw the board. New tiles are in brackets, doubtful squares in parentheses, and blanks in small letters."""
    lines = [Text("   " + "".join(f"{label:>2} " for label in state.rules.board.labels[1]), "bold")]
    for label, squares in board_rows(state):
        line = Text()
        line.append(f"{label:>2} ", "bold")
        for square in squares:
            if square.number in marks and not square.tile:
                line.append(f"({marks[square.number]})", "bold reverse")
            elif square.number in doubtful:
                tile = square.tile.replace("·", "")[:2]
                line.append(f"({tile}" if tile[1:] else f"({tile or ' '})", _DOUBTFUL)
            else:
                line.append(
                    *_square(square, new=square.number in new, centre=square.number == state.rules.board.centre)
                )
        lines.append(line)
    return lines


def _square(square: Square, *, new: bool, centre: bool) -> tuple[str, str]:
    if tile := square.tile.replace("·", "")[:2]:
        if len(tile) > 1:
            return tile + ("*" if new else " "), _NEW_TILE if new else _TILE
        return (f"[{tile}]", _NEW_TILE) if new else (f" {tile} ", _TILE)
    mark = "*" + square.premium[-1:] if centre else square.premium or "·"
    return f"{mark:>2} ", f"#000000 on {square.colour}" if square.colour else "dim"


def scan_lines(rules: RuleSet, tiles: Squares, doubtful: frozenset[int], asked: int | None = None) -> list[Text]:
    """Draw the position on a photo, and say what to look at. If a square is `asked` about, only that one is marked."""
    state = GameState(rules, (), [], [], 0, {}, tiles)
    lines = board_lines(state, doubtful=doubtful if asked is None else [asked])
    count = ngettext("{count} tile, read as {rules}.", "{count} tiles, read as {rules}.", len(tiles), rules=rules.name)
    blanks = " " + _("? is a blank.") if BLANK in tiles.values() else ""
    return [*lines, plain(count + blanks), *map(plain, doubtful_line(rules, doubtful))]


def doubtful_line(rules: RuleSet, doubtful: frozenset[int]) -> list[str]:
    """Return a line that names the squares to look at, if there are any."""
    squares = ", ".join(map(rules.board.name, sorted(doubtful)))
    return [_("Doubtful, so look at the board: {squares}", squares=squares)] if doubtful else []


def with_tiles(state: GameState, board: Squares) -> GameState:
    """Return the same game with another board, to draw a choice on."""
    return replace(state, board=board)


def last_laid(state: GameState) -> Collection[int]:
    """Return the squares of the last turn's tiles, if it was a play that stands."""
    turn = next((turn for turn in reversed(state.turns) if turn.kind in ("play", "pass", "exchange")), None)
    return turn.laid.keys() if turn and not turn.withdrawn else ()


def legend(state: GameState) -> str:
    """Return the legend for the marks on the premium squares."""
    kinds = sorted(MULTIPLIERS[kind] for kind in set(state.rules.board.kinds.values()) - {"."})
    letters = " ".join(" ²³⁴"[letter - 1] for letter, _word in kinds if letter > 1)
    words = " ".join(f"×{word}" for _letter, word in kinds if word > 1)
    return _("{letters} letter, {words} word", letters=letters, words=words)


def side_panel(state: GameState, title: str, width: int) -> list[Text]:
    """Draw the totals, the bag and the latest turns, as tall as a 15×15 board."""
    lines = [plain(title, "bold"), Text()]
    for seat, name in enumerate(state.players):
        moves = seat == state.to_move and state.takes_turns
        mark = ">" if moves else "×" if seat in state.departed else " "
        lines.append(_spread_out(f"{mark} {name}", state.totals[seat], width, "bold" if moves else ""))
    bag = _("In the bag, at most") if state.missing else _("Tiles in the bag")
    lines += [_spread_out("  " + bag, state.bag, width), Text()]
    for turn in state.turns[-(10 - len(state.players)) :]:
        lines.append(_spread_out(f"{turn.number:>2} {described(state.rules, turn)}", turn.computed, width))
    return [*lines, *[Text()] * (15 - len(lines)), plain(legend(state), "dim")]


def _spread_out(label: str, figure: int, width: int, style: str = "") -> Text:
    line = plain(label, style)
    line.truncate(width - 5, overflow="ellipsis", pad=True)
    return line.append(f"{figure:>5}")


def panel_width(state: GameState, columns: int) -> int:
    """Return the width that is left beside the board, or the whole width if the panel has to go below the board."""
    beside = columns - 3 * state.rules.board.size - 6
    return min(beside, 44) if beside >= 20 else min(columns - 1, 44)


def beside(board: Sequence[Text], panel: Sequence[Text], columns: int) -> Text:
    """Put the panel to the right of the board, or below it on a narrow screen."""
    room = columns - len(board[0]) - 3
    if room < 20:
        return Text("\n").join([*board, *filter(None, panel)])
    for line in panel:
        line.truncate(room, overflow="ellipsis")
    blank = Text(" " * len(board[0]))
    return Text("\n").join(Text.assemble(left or blank, "  ", right or "") for left, right in zip_longest(board, panel))


def position(state: GameState, title: str, columns: int, new: Collection[int], doubtful: Collection[int] = ()) -> Text:
    """Draw the board with its new tiles marked, and the panel beside it."""
    panel = side_panel(state, f"{title} · {state.rules.name}", panel_width(state, columns))
    return beside(board_lines(state, new, doubtful=doubtful), panel, columns)


def console() -> Console:
    """Return a console that reads nothing in a text as markup."""
    return Console(highlight=False, markup=False, emoji=False)


def sheet_rows(state: GameState) -> tuple[list[str], list[list[object]]]:
    """Return the columns and rows of the score sheet. An announced score is shown where it differs."""
    differs = any(turn.announced not in (None, turn.computed) for turn in state.turns)
    rows: list[list[object]] = []
    for turn in state.turns:
        announced = [None if turn.announced == turn.computed else turn.announced] * differs
        is_certain = getattr(turn.entry, "certain", not isinstance(turn.entry, Unplaced))
        text = described(state.rules, turn) + ("" if is_certain else " (?)")
        rows.append([turn.number, state.players[turn.player], text, turn.computed, turn.total, *announced])
    return [_("Turn"), _("Player"), _("Words"), _("Score"), _("Total"), *[_("Announced")] * differs], rows
