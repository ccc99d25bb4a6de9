"""Entering one line at the keyboard, with whatever has to be asked first."""

from scorekeeper.cli.keyboard import ask
from scorekeeper.cli.questions import Cancelled, Reply, until_answered
from scorekeeper.cli.recorder.choosing import choose
from scorekeeper.cli.recorder.screen import Screen
from scorekeeper.cli.terminal import warn
from scorekeeper.club.answering import OpenQuestion, keywords_of
from scorekeeper.club.recording.answer import Answer
from scorekeeper.club.recording.misplaced_plays import relocations
from scorekeeper.errors import Choice, Question, ScorekeeperError, Typed, Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.entries import Request, split_line
from scorekeeper.formats.typed.loose_tiles import read_tiles
from scorekeeper.formats.typed.questions import Ambiguous, LineChoice
from scorekeeper.language import _

_MOST_RELOCATIONS = 4


class Questioning:
    """The questions about one line. Text that is typed at a question and does not answer it is added to `kept`."""

    def __init__(self, screen: Screen, kept: list[str]) -> None:
        self._screen, self._recording, self._kept = screen, screen.recording, kept
        self._results: list[Answer | Request] = []
        self._typed = ""

    def enter(self, line: str, place: LineChoice | None) -> list[Answer | Request]:
        """Enter a line and return all that it led to.

        `place` is the place that the recorder saw for it. Raises as `Recording.enter` does.
        """
        self._typed = line
        if place is None or place.warning:
            fix = self._fix_for(line, place)
            if fix is not None:
                self._enter(fix)
                place = None
        if place and place.with_blanks:
            question = _("Is there a blank in it?")
            no_blank = LineChoice(place.line, _("no blank: a miscount"), place.tiles)
            line = self._chosen(Ambiguous(question, [*place.with_blanks, no_blank]))
        elif place:
            line = place.line
        self._enter(line)
        return self._results

    def _fix_for(self, line: str, place: LineChoice | None) -> str | None:
        """Return the line that moves an earlier play, if that lets this one fit and the recorder agrees."""
        found = relocations(self._recording, line)[:_MOST_RELOCATIONS]
        if not found:
            return None
        best = found[0]
        question = _("This fits better if {word} in turn {turn} lies at {square}, and not at {old}.").format(
            word=best.word, turn=best.turn.number, square=best.square, old=best.old_square
        )
        choices = [
            LineChoice(relocation.fix, _("and then this play"), relocation.tiles, board=relocation.board)
            for relocation in found
        ]
        stay = LineChoice(place.line if place else line, _("move nothing"), place.tiles if place else {})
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
        enter = self._recording.enter
        result = until_answered(lambda given: enter(**given), {"entry": line}, keywords_of(enter), self._ask)
        if isinstance(result, Answer):
            self._results += result.earlier
        if result:
            self._results.append(result)

    def _ask(self, asked: OpenQuestion, refused: str) -> Reply:
        """Show a question beside the board, or under it if the answer has to be typed."""
        choice = asked.choices[0] if len(asked.choices) == 1 else None
        if not (choice and choice.typed):
            choice = self._picked(asked)
        if not choice.typed:
            return Reply(choice)
        if not refused:
            self._screen.print()
        while text := ask(asked.question.question, refused):
            if choice.typed.is_number and whole_number(text) is None:
                self._kept.append(text)
                warn(_("Kept for the next line: {text}", text=text))
            elif self._is_another_entry(text, choice.typed):
                return Reply(LineChoice(text))
            else:
                return Reply(choice, text)
        raise self._not_stored()

    def _is_another_entry(self, text: str, expected: Typed) -> bool:
        """Say whether a reply is an entry such as `undo`. With four tiles expected, UNDO is those tiles."""
        if expected.tiles is None or not split_line(text)[0]:
            return False
        try:
            return len(read_tiles(text, self._recording.state.rules.alphabet, start="")) != expected.tiles
        except Unreadable:
            return True

    def _chosen(self, question: Ambiguous) -> str:
        return self._picked(OpenQuestion(question, question.choices)).label

    def _picked(self, asked: OpenQuestion) -> Choice:
        choice = choose(asked, self._recording.state, self._kept)
        if choice is None:
            raise self._not_stored()
        return choice

    def _not_stored(self) -> Cancelled:
        return Cancelled(_("Not stored: {line}", line=self._typed))
