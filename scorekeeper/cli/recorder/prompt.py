"""The recorder's prompt: the board, the answer to the last entry, and a preview of the one being typed."""

from collections.abc import Sequence

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.shortcuts import CompleteStyle

from scorekeeper.cli.hints import explained
from scorekeeper.cli.questions import Cancelled
from scorekeeper.cli.recorder import answers
from scorekeeper.cli.recorder.enter_line import Questioning
from scorekeeper.cli.recorder.key_bindings import Words, place_keys
from scorekeeper.cli.recorder.photo_offer import offer_photo
from scorekeeper.cli.recorder.piped import show_request
from scorekeeper.cli.recorder.preview import Preview
from scorekeeper.cli.recorder.screen import Screen
from scorekeeper.cli.terminal import say
from scorekeeper.club.recording.answer import Answer
from scorekeeper.club.recording.recording import Recording
from scorekeeper.errors import Behind, ScorekeeperError
from scorekeeper.formats.typed.entries import Request, split_line
from scorekeeper.formats.typed.naming import split_name
from scorekeeper.formats.typed.questions import LineChoice
from scorekeeper.language import _
from scorekeeper.names import printable

_ROWS_BELOW = 3
"""The number of rows under the board: the line being typed, and the two lines of its preview."""


class Prompt:
    """The prompt that records a game at the keyboard."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self.screen = recording, Screen(recording)
        self.preview = Preview(recording)
        self.retype: list[str] = []
        """What was typed and not taken. It is waiting in the next line."""
        self.offered: list[str] = []
        """The readings of the photo that was just given. The first is waiting in the next line."""

    def run(self) -> None:
        """Take entries until the recorder types `quit`, or presses Ctrl-C or Ctrl-D."""
        session: PromptSession[str] = PromptSession(
            lambda: ANSI(self.above(session.default_buffer.text, get_app().output.get_size().rows)),
            completer=Words(self.recording),
            complete_style=CompleteStyle.READLINE_LIKE,
            key_bindings=place_keys(lambda: self.preview, lambda: self.offered),
            bottom_toolbar=lambda: self.below(session.default_buffer.text),
            erase_when_done=True,
        )
        self.screen.tell(answers.greeting(self.recording))
        try:
            while self.take(session.prompt(default="\n".join(self.retype))):
                pass
        except (EOFError, KeyboardInterrupt):
            pass
        self.screen.print()
        number, state = self.recording.number, self.recording.state
        if state.finished:
            say(_("Game {number} is stored. For a spreadsheet, run: scorekeeper export games.xlsx", number=number))
        else:
            say(_("Every entry is stored. To go on, run: scorekeeper record --game {number}", number=number))

    def above(self, line: str, rows: int) -> str:
        """Return the screen up to the line, with the line's tiles on the board."""
        shown = self.preview.text_for(line)
        drawn = self.screen.drawn(max(1, rows - _ROWS_BELOW), shown.board, shown.tiles)
        return drawn + printable(self.recording.to_move or "") + "> "

    def below(self, line: str) -> str:
        """Return the two lines of the preview."""
        shown = self.preview.text_for(line)
        return f"{printable(shown.what)}\n{printable(shown.advice)}" if shown.advice else printable(shown.what)

    def take(self, text: str) -> bool:
        """Enter what was typed, and return False to leave.

        Pasted lines are taken in order, up to a photo or the first refusal.
        """
        lines, self.retype, self.offered = text.splitlines() or [""], [], []
        seen, line = self.preview.place(text), ""
        try:
            for index, line in enumerate(lines):
                try:
                    request = self._enter(line, None if index else seen)
                except ScorekeeperError:
                    self.retype += lines[index:] if lines[index + 1 :] else []
                    raise
                if request == Request("quit"):
                    return False
                if request and request.keyword == "photo":
                    self.retype += [*self.offered[:1], *lines[index + 1 :]]
                    break
        except Behind as error:
            self.recording.reload()
            again = _("This is the position now. Type your entry again if it is still needed.")
            self.screen.tell([answers.WARNING + str(error), again])
        except ScorekeeperError as error:
            self.screen.tell([answers.WARNING + explained(error), *self._still_to_move(line, error)])
        except KeyboardInterrupt:
            self.recording.reload()
            self.screen.tell([])
        self.preview = Preview(self.recording)
        return True

    def _still_to_move(self, line: str, error: ScorekeeperError) -> list[str]:
        """Return the line that says that a refused turn is not stored, and whose turn it still is."""
        name = self.recording.to_move
        if name is None or not _is_a_turn(line, self.recording.state.players):
            return []
        still = _("It is still the turn of {name}.", name=name)
        # A question that was left unanswered has said the rest already.
        said = still if isinstance(error, Cancelled) else f"{_('This turn is NOT stored.')} {still}"
        return [answers.WARNING + said]

    def _enter(self, line: str, place: LineChoice | None) -> Request | None:
        """Store a line, after asking whatever it leaves open."""
        results = Questioning(self.screen, self.retype).enter(line, place)
        stored = [result for result in results if isinstance(result, Answer)]
        request = next((result for result in results if isinstance(result, Request)), None)
        if request is None:
            if stored:
                self.screen.tell(message for answer in stored for message in answers.answer_lines(answer))
        elif request.keyword in ("board", "tiles"):
            self.screen.tell(answers.unseen_tiles(self.recording.state) if request.keyword == "tiles" else [])
        elif request.keyword == "lookup":
            self.screen.tell(self.recording.lookup_in_words(request.argument))
        elif request.keyword == "photo":
            self.offered = offer_photo(self.screen, request)
        elif request.keyword != "quit":
            self.screen.tell([])
            self.screen.behind_a_listing = True
            show_request(request.keyword, self.recording.state)
        return request


def _is_a_turn(line: str, players: Sequence[str]) -> bool:
    """Return whether a line is meant as a play, a pass or an exchange. One that cannot be read may be a play."""
    try:
        return split_line(split_name(line, players)[1])[0] in (None, "play", "pass", "exchange")
    except ScorekeeperError:
        return True
