"""The keys of the recorder's prompt: Tab completes, and the arrows go through places, readings or earlier lines."""

from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from scorekeeper.cli.recorder.preview import Preview
from scorekeeper.club.recording.recording import Recording
from scorekeeper.formats.typed.keywords import ENTRIES, local
from scorekeeper.names import folded, printable


def place_keys(preview: Callable[[], Preview], offered: Callable[[], Sequence[str]]) -> KeyBindings:
    """Return the key bindings.

    `preview` gives the preview of the line being typed, and `offered` the readings of a photo.
    """
    keys = KeyBindings()
    recalled = ""

    @keys.add("up")
    @keys.add("down")
    def step(event: KeyPressEvent) -> None:
        nonlocal recalled
        buffer, down = event.current_buffer, event.key_sequence[0].key == "down"
        if buffer.text in (readings := offered()):
            following = readings.index(buffer.text) + (1 if down else -1)
            buffer.document = Document(readings[following % len(readings)])
            return
        # A line that has just come back from the history must not trap the arrows.
        if buffer.text != recalled and preview().place(buffer.text):
            preview().step(1 if down else -1)
            return
        if down:
            buffer.auto_down()
        else:
            buffer.auto_up()
        recalled = buffer.text

    @keys.add("tab", filter=Condition(lambda: preview().has_several_words(get_app().current_buffer.text)))
    def next_word(_event: KeyPressEvent) -> None:
        preview().next_word()

    return keys


class Words(Completer):
    """A completer for keywords at the start of a line, and after them for names and the last play's words."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        """Yield the completions that begin like the word before the cursor."""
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
