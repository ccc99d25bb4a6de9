"""The recorder's prompt: the board, the answer to the last entry, and a preview of the one being typed."""

from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle

from scorekeeper.cli import drawing
from scorekeeper.cli.asking import ask_until
from scorekeeper.cli.recorder import answers, asking
from scorekeeper.cli.recorder.piped import show_request
from scorekeeper.cli.terminal import say
from scorekeeper.club.recording import Recording
from scorekeeper.errors import Behind, ScorekeeperError
from scorekeeper.formats.typed.entries import USAGE, Request, split_line
from scorekeeper.formats.typed.keywords import ENTRIES, local
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.game.endings import LeftoversNeeded
from scorekeeper.game.scoring import UnknownValue
from scorekeeper.game.wording import outcome, working
from scorekeeper.language import _
from scorekeeper.names import folded, printable


class Prompt:
    """Records a game at the keyboard."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self.console = recording, drawing.console()
        self.retype = ""

    def run(self) -> None:
        """Until `quit`, Ctrl-C or Ctrl-D."""
        session: PromptSession[str] = PromptSession(
            completer=_Words(self.recording),
            complete_style=CompleteStyle.READLINE_LIKE,
            bottom_toolbar=lambda: printable(self.preview(session.default_buffer.text)),
        )
        self.draw(answers.greeting(self.recording))
        try:
            while self.take(session.prompt(self._label(), default=self.retype)):
                pass
        except (EOFError, KeyboardInterrupt):
            pass
        number, state = self.recording.number, self.recording.state
        if state.finished:
            say(_("Game {number} is stored. For a spreadsheet, run: scorekeeper export games.xlsx", number=number))
        else:
            say(_("Every entry is stored. To go on, run: scorekeeper record --game {number}", number=number))

    def draw(self, messages: Iterable[str]) -> None:
        """The whole screen, with these messages below the board."""
        title = _("Game {number}", number=self.recording.number)
        position = drawing.position(self.recording.state, title, self.console.width)
        with self.console:
            self.console.clear()
            self.console.print(position, no_wrap=True)
            for message in messages:
                self.console.print(drawing.plain(message, "bold red" if message.startswith(answers.WARNING) else ""))

    def preview(self, line: str) -> str:
        """It tells nothing about whether words are good, so it is safe at a tournament table."""
        state = self.recording.state
        try:
            keyword, rest = split_line(line)
            if keyword not in (None, "play"):
                return _(USAGE[keyword]) if keyword in USAGE else ""
            if not rest:
                return (
                    f"{outcome(state)} {local('quit')} · {local('undo')}"
                    if state.finished
                    else _("Type a play, or: help")
                )
            if (turn := self.recording.preview(line)) is None:
                return ""
            return f"{turn.computed:+}  {'; '.join(working(state.rules, turn))}"
        except Ambiguous as question:
            return question.question
        except ScorekeeperError as error:
            return str(error)

    def _label(self) -> str:
        return printable(self.recording.to_move or "") + "> "

    def take(self, text: str) -> bool:
        """False to leave. Several pasted lines are taken in order, up to the first that is refused."""
        lines, self.retype = text.splitlines(), ""
        for index, line in enumerate(lines):
            try:
                request = self._enter(line)
            except Behind as error:
                self.recording.reload()
                self.draw(
                    [
                        answers.WARNING + str(error),
                        _("This is the position now. Type your entry again if it is still needed."),
                    ]
                )
                break
            except ScorekeeperError as error:
                self.draw([answers.WARNING + str(error)])
                self.retype = "\n".join(lines[index:]) if lines[index + 1 :] else ""
                break
            except KeyboardInterrupt:
                self.recording.reload()
                self.draw([])
                break
            if request == "quit":
                return False
        return True

    def _enter(self, line: str) -> str | None:
        """Store a line, after asking whatever it leaves open. Returns the keyword of a request."""
        while True:
            before = self.recording.state
            try:
                answer = self.recording.enter(line)
                break
            except Ambiguous as question:
                if not (line := asking.choose(question, before) or ""):
                    raise ScorekeeperError(_("Nothing was stored.")) from None
            except UnknownValue as unknown:
                self._supply(
                    f"value {unknown.letter}", _("What number is printed on the tile {letter}?", letter=unknown.letter)
                )
            except LeftoversNeeded as needed:
                self._supply(f"left {needed.name}", _("Which tiles has {name} left (- for none)?", name=needed.name))
        if not isinstance(answer, Request):
            self.draw(answers.answer_lines(answer) if answer else [])
            return None
        if answer.keyword in ("board", "tiles"):
            self.draw(answers.unseen_tiles(before) if answer.keyword == "tiles" else [])
        elif answer.keyword != "quit":
            self.console.clear()
            show_request(answer.keyword, before)
        return answer.keyword

    def _supply(self, start: str, question: str) -> None:
        """Asks until the answer can be stored, so that a typo does not drop the entry that is waiting."""
        if ask_until(question, lambda reply: self.recording.enter(f"{start} {reply}") if reply else None) is None:
            raise ScorekeeperError(_("Nothing was stored."))


class _Words(Completer):
    """Keywords at the start of a line, and after them the players' names and the words of the last play."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        state = self.recording.state
        before, _space, word = document.text_before_cursor.rpartition(" ")
        if before:
            made = [made.text for made in state.last_play.turn.words] if state.last_play else []
            options = [*state.players, *made, *map(local, ("valid", "invalid", "anyway"))]
        else:
            options = [*map(local, ENTRIES)]
            if not any(option.startswith(folded(word)) for option in options):
                options = [other for keyword, others in ENTRIES.items() for other in (keyword, *others[:2])]
        for option in options:
            if folded(option).startswith(folded(word)):
                yield Completion(printable(option) + " ", -len(word))
