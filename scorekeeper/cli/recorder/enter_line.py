"""Entering one line at the keyboard, with whatever has to be asked first."""

from scorekeeper.cli.keyboard import ask
from scorekeeper.cli.recorder.choosing import choose
from scorekeeper.cli.recorder.screen import Screen
from scorekeeper.cli.terminal import warn
from scorekeeper.club.recording.answer import Answer
from scorekeeper.club.recording.misplaced_plays import movings
from scorekeeper.errors import Illegal, Question, ScorekeeperError, Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.entries import Request, split_line
from scorekeeper.formats.typed.naming import OutOfTurn
from scorekeeper.formats.typed.questions import Ambiguous, Choice
from scorekeeper.game.endings import LeftoversNeeded
from scorekeeper.game.scoring import UnknownValue
from scorekeeper.game.wording import square_of
from scorekeeper.language import _, ngettext

_MOST_MOVINGS = 4


class Questioning:
    """Text that is typed at a question and does not answer it is added to `kept`."""

    def __init__(self, screen: Screen, kept: list[str]) -> None:
        self._screen, self._recording, self._kept = screen, screen.recording, kept
        self._results: list[Answer | Request] = []
        self._typed = ""

    def enter(self, line: str, place: Choice | None) -> list[Answer | Request]:
        """All that the line led to. `place` is the one that the recorder saw for it. Raises as `Recording.enter`."""
        self._typed = line
        if place is None or place.warning:
            fix = self._fix_for(line, place)
            if fix is not None:
                self._enter(fix)
                place = None
        if place and place.with_blanks:
            question = _("Is there a blank in it?")
            no_blank = Choice(place.line, _("no blank: a miscount"), place.tiles)
            line = self._chosen(Ambiguous(question, [*place.with_blanks, no_blank]))
        elif place:
            line = place.line
        self._enter(line)
        return self._results

    def _fix_for(self, line: str, place: Choice | None) -> str | None:
        """The line that moves an earlier play, if that lets this one fit and the recorder agrees."""
        found = movings(self._recording, line)[:_MOST_MOVINGS]
        if not found:
            return None
        state, best = self._recording.state, found[0]
        question = _("This fits better if {word} in turn {turn} lies at {square}, and not at {old}.").format(
            word=best.word, turn=best.turn.number, square=best.square, old=square_of(state.rules, best.turn)
        )
        choices = [Choice(moving.fix, _("and then this play"), moving.tiles, board=moving.board) for moving in found]
        stay = Choice(place.line if place else line, _("move nothing"), place.tiles if place else {})
        if place or self._is_legal(line):
            # The recorder saw where the earlier word lies, and players do miscount.
            question = f"{place.warning} {question}" if place else question
            choices.insert(0, stay)
        else:
            choices.append(stay)
        chosen = self._chosen(Ambiguous(question, choices))
        return None if chosen == stay.line else chosen

    def _is_legal(self, line: str) -> bool:
        try:
            self._recording.preview(line)
        except ScorekeeperError as error:
            return isinstance(error, Question)
        return True

    def _enter(self, line: str) -> None:
        while True:
            try:
                if result := self._recording.enter(line):
                    self._results.append(result)
                return
            except Ambiguous as question:
                line = self._chosen(question)
            except OutOfTurn as question:
                passes = Choice(" | ".join(question.lines))
                self._chosen(Ambiguous(f"{question.question} {_('Was it a pass?')}", [passes]))
                for skipped in question.lines[:-1]:
                    self._enter(skipped)
            except UnknownValue as unknown:
                self._ask_value(unknown.letter)
            except LeftoversNeeded as needed:
                line = self._ask_leftovers(needed.name, line)

    def _chosen(self, question: Ambiguous) -> str:
        chosen = choose(question, self._recording.state, self._kept)
        if chosen is None:
            raise self._not_stored()
        return chosen

    def _ask_value(self, letter: str) -> None:
        """Asks until the answer can be stored, so that a typo does not drop the entry that is waiting."""
        self._screen.print()
        while reply := ask(_("What number is printed on the tile {letter}?", letter=letter)):
            if whole_number(reply) is None:
                self._kept.append(reply)
                warn(_("Kept for the next line: {text}", text=reply))
            elif self._stored(f"value {letter} {reply}"):
                return
        raise self._not_stored()

    def _ask_leftovers(self, name: str, line: str) -> str:
        """Gives the line to go on with: the one that is waiting, or another entry that was typed for an answer."""
        state = self._recording.state
        count = state.rack_sizes[state.players.index(name)]
        question = ngettext(
            "{name} has {count} tile left. Which?", "{name} has {count} tiles left. Which?", count, name=name
        )
        if not state.count_known:
            question = _("Which tiles has {name} left (- for none)?", name=name)
        by_the_director = bool(split_line(line)[1])
        may_be_fewer = by_the_director or not state.count_known
        reply = ""
        self._screen.print()
        while reply := ask(question, reply):
            typed = self._tiles_in(name, reply)
            if typed != count and split_line(reply)[0]:
                return reply
            if typed is None or typed >= count or may_be_fewer:
                if self._stored(f"left {name} {reply}"):
                    return line
            else:
                short = _("That is {typed} of {count}.", typed=typed, count=count)
                warn(f"{short} {_('For a lost tile or a closing hall, type: end anyway REASON')}")
        raise self._not_stored()

    def _tiles_in(self, name: str, reply: str) -> int | None:
        try:
            return len(getattr(self._recording.read(f"left {name} {reply}"), "tiles", ()))
        except (Illegal, Unreadable):
            return None

    def _stored(self, line: str) -> bool:
        try:
            self._recording.enter(line)
        except (Illegal, Unreadable) as error:
            warn(str(error))
            return False
        return True

    def _not_stored(self) -> ScorekeeperError:
        return ScorekeeperError(_("Not stored: {line}", line=self._typed))
