"""What the line that is being typed would do, and which of its places the recorder has picked."""

from msgspec import Struct

from scorekeeper.cli.hints import explained
from scorekeeper.club.recording.recording import Recording
from scorekeeper.entry_usage import USAGE
from scorekeeper.errors import Question, ScorekeeperError
from scorekeeper.formats.typed.entries import split_line
from scorekeeper.formats.typed.keywords import local
from scorekeeper.formats.typed.naming import split_name
from scorekeeper.formats.typed.placing import Pointing
from scorekeeper.formats.typed.questions import LineChoice, WhichPlace
from scorekeeper.game.placement import Squares
from scorekeeper.game.wording import outcome, working
from scorekeeper.language import _
from scorekeeper.rules.alphabet import word_of


class PreviewText(Struct, frozen=True):
    """Two lines for the foot of the screen, and the tiles to show on the board."""

    what: str
    advice: str = ""
    tiles: Squares | None = None
    board: Squares | None = None


class Preview:
    """The preview of one line at the prompt. Under tournament rules it tells nothing about whether words are good."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._line: str | None = None
        self._text = PreviewText("")
        self._places: WhichPlace | None = None
        self._pointing = Pointing()
        self._shown = 0

    def text_for(self, line: str) -> PreviewText:
        """Return what the line would do."""
        # Of several lines that are waiting, only the first can be shown.
        line = line.partition("\n")[0]
        if line != self._line:
            # Typing goes on with the last word, and what was picked before it stays.
            self._line, self._pointing = line, Pointing(self._pointing.settled)
            self._look()
        return self._at_place() if self._places else self._text

    def place(self, line: str) -> LineChoice | None:
        """Return the place that is shown for a play without squares."""
        self.text_for(line)
        return self._places.choices[self._shown] if self._places else None

    def step(self, by: int) -> None:
        """Show the next place of the word, or the one before."""
        if self._places:
            self._shown = (self._shown + by) % len(self._places.choices)
            picked = self._places.choices[self._shown].words[: self._word(self._places) + 1]
            self._pointing = Pointing(picked, self._pointing.word)

    def has_several_words(self, line: str) -> bool:
        """Return whether more than one of the line's words lacks a square."""
        self.text_for(line)
        return self._places is not None and len(self._places.free) > 1

    def next_word(self) -> None:
        """Turn to the next word that lacks a square, or from the last to the first."""
        if places := self._places:
            following = places.free[(places.free.index(self._word(places)) + 1) % len(places.free)]
            self._pointing = Pointing(places.choices[self._shown].words[: following + 1], following)
            self._look()

    def _word(self, places: WhichPlace) -> int:
        return places.free[-1] if self._pointing.word is None else self._pointing.word

    def _look(self) -> None:
        self._places = None
        try:
            self._text = self._of_entry(self._line or "")
        except WhichPlace as places:
            self._places, self._shown = places, self._picked_before(places)
        except Question as question:
            labels = [choice.label for choice in question.choices if not choice.typed]
            self._text = PreviewText(question.question, " | ".join(labels))
        except ScorekeeperError as error:
            self._text = PreviewText(explained(error))

    def _picked_before(self, places: WhichPlace) -> int:
        """Return the index of the place that was picked before, so that it stays picked while the score is typed."""
        word = self._word(places)
        picked = self._pointing.settled[word : word + 1]
        shown = (index for index, choice in enumerate(places.choices) if choice.words[word : word + 1] == picked)
        return next(shown, 0)

    def _of_entry(self, line: str) -> PreviewText:
        state = self.recording.state
        keyword, rest = split_line(split_name(line, state.players)[1])
        if not keyword and not rest:
            finished = f"{outcome(state)} {local('quit')} · {local('undo')}"
            return PreviewText(finished if state.finished else _("Type a play, or: help"))
        usage = PreviewText(_(USAGE[keyword]) if keyword in USAGE else "")
        if keyword not in (None, "play", "fix", "insert"):
            return usage
        try:
            turn = self.recording.preview(line, self._pointing)
        except WhichPlace:
            raise
        except ScorekeeperError:
            if keyword in ("fix", "insert"):
                return usage
            raise
        if turn is None:
            return usage
        if turn.as_written:
            return PreviewText(f"{turn.computed:+}  {_('This cannot be checked yet, and counts as written.')}")
        return PreviewText(f"{turn.computed:+}  {'; '.join(working(state.rules, turn))}", tiles=turn.laid)

    def _at_place(self) -> PreviewText:
        places = self._places
        assert places is not None
        choice = places.choices[self._shown]
        word = choice.words[self._word(places)]
        square = self.recording.state.rules.board.name(word.squares.start, word.step)
        what = f"{square}  {choice.hint}" if len(choice.words) == 1 else choice.hint
        keys = [_("Enter takes it")]
        if len(places.choices) > 1:
            keys.append(_("↓ ↑ place {shown} of {count}", shown=self._shown + 1, count=len(places.choices)))
        if len(places.free) > 1:
            keys[-1] += f" ({square} {word_of(word.tiles)})"
            keys.append(_("Tab: other word"))
        if choice.warning:
            return PreviewText(f"{what}  {' · '.join(keys[1:])}", f"! {choice.warning}", choice.tiles, places.board)
        return PreviewText(what, " · ".join(keys), choice.tiles, places.board)
