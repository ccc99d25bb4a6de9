"""Entering a whole file. Its plays without squares are placed as a score sheet's are, with the help of later ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.club.recording.recording import Recording
from scorekeeper.errors import ScorekeeperError, Unreadable, on_line
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.entries import Request, play_in, split_line
from scorekeeper.formats.typed.naming import split_name
from scorekeeper.formats.typed.plays import read_words
from scorekeeper.formats.typed.questions import Ambiguous, WhichPlace
from scorekeeper.game.entries import Play, Unplaced
from scorekeeper.game.locating import Word
from scorekeeper.language import _
from scorekeeper.rules.alphabet import word_of

_CHANGES_THE_BOARD = ("undo", "fix", "insert", "delete", "replace", "challenge", "swap", "setup", "value", "quit")

Lines = Sequence[tuple[int, str]]


class _Call(NamedTuple):
    """The play on a line. It has no words if only its score was typed."""

    line: int
    player: int | None
    words: list[Word]
    score: int | None

    @property
    def lacks_a_square(self) -> bool:
        """Whether any word of the play lacks a square."""
        return any(word.start is None for word in self.words)


def enter_file(recording: Recording, lines: Lines) -> None:
    """Enter numbered lines, up to `quit`. Raises for the first that is refused, and names it."""
    placed: dict[int, Play | Unplaced] = {}
    for index, (number, line) in enumerate(lines):
        call = None if number in placed else _call(recording, number, line)
        if call and call.lacks_a_square:
            with on_line(number):
                placed |= _placed(recording, list(_calls_ahead(recording, lines[index:])))
        entry = placed.get(number)
        if entry is None or _looks_mistyped(recording, line, entry):
            answer = recording.enter(line, number)
            if answer == Request("quit"):
                break
            if isinstance(answer, Request) and answer.keyword == "photo":
                message = _("A play from a photo is stored only after somebody has checked it.")
                raise Unreadable(f"{message} {_('Write the play in its place.')}").on_line(number)
        else:
            recording.enter(entry, number)


def _call(recording: Recording, number: int, line: str) -> _Call | None:
    """Return the play on a line.

    Return None for any other entry, and for a line that will be refused when its turn comes.
    """
    with suppress(ScorekeeperError):
        player, text = play_in(line, recording.state.players)
        if score := whole_number(text):
            return _Call(number, player, [], score)
        if text:
            return _Call(number, player, *read_words(text, recording.state))
    return None


def _calls_ahead(recording: Recording, lines: Lines) -> Iterator[_Call]:
    """Return the plays up to the next entry that takes tiles off the board or changes them."""
    for number, line in lines:
        if call := _call(recording, number, line):
            yield call
            continue
        try:
            keyword, rest = split_line(split_name(line, recording.state.players)[1])
        except ScorekeeperError:
            return
        is_unreadable = keyword in (None, "play") and rest
        if is_unreadable or keyword in _CHANGES_THE_BOARD:
            return


def _placed(recording: Recording, calls: Sequence[_Call]) -> dict[int, Play | Unplaced]:
    """Return the entries for the plays that lack a square or a word, by line. Raises UnknownValue."""
    from scorekeeper.audit.rebuilding import Called, rebuild
    from scorekeeper.store.word_lists import find_lexicon

    rules = recording.state.rules
    # Any list of the language helps to find the squares, though it may not judge the words.
    guide = recording.lexicon or find_lexicon(recording.db, rules.words.language)
    called = [Called(call.words, call.score) for call in calls]
    placed: dict[int, Play | Unplaced] = {}
    for call, entry in zip(calls, rebuild(rules, called, guide, laid=recording.state.board)):
        if call.lacks_a_square and call.score is not None:
            entry = entry or Unplaced(tuple(word_of(word.tiles) for word in call.words))
        if entry and (call.lacks_a_square or not call.words):
            placed[call.line] = replace(entry, announced=call.score, player=call.player)
    return placed


def _looks_mistyped(recording: Recording, line: str, entry: Play | Unplaced) -> bool:
    """Return whether a line looks mistyped. It does not if the board has shown how its word is spelt."""
    if isinstance(entry, Play) and entry.assumed and entry.assumed.spellings:
        return False
    try:
        recording.read(line)
    except ScorekeeperError as error:
        return isinstance(error, Ambiguous) and not isinstance(error, WhichPlace)
    return False
