"""What stands above and below the line that is being typed."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from scorekeeper.cli import drawing
from scorekeeper.cli.recorder.answers import WARNING
from scorekeeper.club.recording.recording import Recording
from scorekeeper.game.placement import Squares
from scorekeeper.language import _


class Screen:
    """The position, and under it the answer to the last entry."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self.console = recording, drawing.console()
        self.messages: Sequence[str] = []
        self.doubtful: frozenset[int] = frozenset()
        self.behind_a_listing = False
        """Whether `sheet` or `help` is on the screen. The board then stays away until there is a play to show on it."""
        self._drawn: tuple[object, str] = (None, "")

    def tell(self, messages: Iterable[str], doubtful: frozenset[int] = frozenset()) -> None:
        """Begin a new screen with these messages, and with a photo's doubtful squares marked."""
        self.doubtful = doubtful
        self.messages, self.behind_a_listing, self._drawn = list(messages), False, (None, "")
        self.console.clear()

    def drawn(self, rows: int, board: Squares | None = None, tiles: Squares | None = None) -> str:
        """Return the screen as text with escape codes.

        `tiles` are shown as new on `board`. If the rows are too few, the first lines are left out.
        """
        if self.behind_a_listing and not tiles:
            return ""
        # The terminal asks several times for each key.
        wanted = (rows, self.console.width, board, tiles)
        if self._drawn[0] != wanted:
            self._drawn = wanted, "".join(self._lines(board, tiles)[-rows:])
        return self._drawn[1]

    def print(self, tiles: Squares | None = None) -> None:
        """Print the screen before a question or on leaving, because the prompt erases its own drawing."""
        self.console.clear()
        self.console.file.write("".join(self._lines(None, tiles)))
        self.console.file.flush()

    def _lines(self, board: Squares | None, tiles: Squares | None) -> list[str]:
        state, title = self.recording.state, _("Game {number}", number=self.recording.number)
        if tiles:
            state = drawing.with_tiles(state, (state.board if board is None else board) | tiles)
        new = tiles or drawing.last_laid(state)
        position = drawing.position(state, title, self.console.width, new, self.doubtful)
        with self.console.capture() as captured:
            self.console.print(position, no_wrap=True)
            for message in self.messages:
                self.console.print(_styled(message))
        return captured.get().splitlines(keepends=True)


def _styled(message: str) -> Text:
    return drawing.plain(message, "bold red" if message.startswith(WARNING) else "")
