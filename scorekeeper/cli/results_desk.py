"""The results desk: one slip from the command line, or a stack of them from a pipe or at a prompt."""

from contextlib import suppress
from datetime import date
from functools import partial

from msgspec import Struct

from scorekeeper.cli.hints import explained
from scorekeeper.cli.questions import answer_to, at_a_table
from scorekeeper.cli.terminal import at_keyboard, piped_lines, say, tell, warn
from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.club.questions import OldResult, UnlikelyScore
from scorekeeper.club.results import NotPaired, TablesOut
from scorekeeper.errors import Illegal, ScorekeeperError, on_line
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.formats.typed.results import read_forfeit
from scorekeeper.language import _
from scorekeeper.names import printable

_MOST_LISTED = 30


class Desk(Struct, frozen=True):
    """Takes slips for one round, or with None for the one being played, or `casual` ones for a day.

    With `force` no score, name or repeated result is questioned.
    With `corrects` a casual slip replaces a game of its day.
    """

    club: Club
    round: int | None
    force: bool
    casual: bool = False
    day: date | None = None
    corrects: bool = False
    division: str | None = None
    """The one whose table numbers are meant."""

    def enter(self, slip: str) -> None:
        """Store a slip or a forfeit, asking whatever has to be asked, and say what it did."""
        tell(self._enter_casual(slip) if self.casual else self._enter_at_table(slip))

    def _enter_at_table(self, slip: str) -> list[Notice]:
        if (name := read_forfeit(slip)) is not None:
            return self.club.results.forfeit(name, self.round)
        try:
            return at_a_table(partial(self._enter, slip), self.round, self.division)
        except NotPaired as question:
            _agree_to_seat(question)
            return self._enter(slip, question.round, self.division, seat=True)
        except OldResult as question:
            asked = _("Type 1 if this corrects it, 2 if it is a casual game, or Enter to leave it out:")
            if answer_to(question, asked, ["1", "2"]) == "1":
                return self._enter(slip, question.round, self.division)
            return self._enter_casual(slip)

    def _enter_casual(self, slip: str) -> list[Notice]:
        from scorekeeper.club.questions import PerhapsCorrected, PerhapsKnown

        confirmed, new, remarks = self.force, self.force, list[Notice]()
        corrects = self.corrects
        while True:
            try:
                notices = self.club.results.casual(slip, self.day, confirmed=confirmed, new=new, corrects=corrects)
                return notices + remarks
            except UnlikelyScore as question:
                confirmed, remarks = True, _confirmed(question)
            except PerhapsCorrected as question:
                asked = _("Type 1 if it corrects what is stored, 2 if it is new, or Enter to leave it out:")
                if answer_to(question, asked, ["1", "2"]) == "1":
                    corrects = True
                else:
                    new = True
            except PerhapsKnown as question:
                if not at_keyboard():
                    raise
                _insist(f"{question} {_('Store it as typed?')}")
                new = True

    def _enter(self, slip: str, round_: int | None, division: str | None, *, seat: bool = False) -> list[Notice]:
        enter = partial(self.club.results.enter, slip, round_, division=division, seat=seat)
        try:
            return enter(confirmed=self.force)
        except UnlikelyScore as question:
            remarks = _confirmed(question)
            return enter(confirmed=True) + remarks

    def say_tables_out(self) -> None:
        """Or that the round is complete. Casual games have no tables."""
        if self.casual:
            return
        for out in self.club.results.progress(self.round, division=self.division):
            warn(f"{out.division}: {_in_words(out)}" if out.division else _in_words(out))

    def take_piped(self) -> None:
        """The first slip that is refused stops the rest."""
        for number, line in piped_lines():
            if slip := _without_comment(line):
                with on_line(number):
                    self.enter(slip)
        self.say_tables_out()

    def take_typed(self) -> None:
        """Until an empty line."""
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter

        if self.casual:
            known = [row.name for row in self.club.standings(ladder=True)]
            how = _("Type each slip as NAME SCORE NAME SCORE. Enter alone leaves.")
        else:
            known = [player.name for player in self.club.roster.listed()]
            how = _(
                "Type each slip as NAME SCORE NAME SCORE, or TABLE SCORE SCORE, or forfeit NAME. "
                "To correct one, type it again. Enter alone leaves."
            )
        names = WordCompleter(list(map(printable, known)), ignore_case=True)
        session: PromptSession[str] = PromptSession(completer=names, complete_while_typing=False)
        say(how)
        self.say_tables_out()
        with suppress(EOFError, KeyboardInterrupt):
            while (slip := _without_comment(session.prompt("> "))) and meaning(slip) != "quit":
                try:
                    self.enter(slip)
                    self.say_tables_out()
                except ScorekeeperError as error:
                    warn(explained(error))


def _in_words(out: TablesOut) -> str:
    if not out.tables:
        return _("Round {round} is complete.", round=out.round)
    listed = ", ".join(map(str, out.tables[:_MOST_LISTED])) + (", …" if out.tables[_MOST_LISTED:] else "")
    return _("Round {round}, tables still out: {tables}", round=out.round, tables=listed)


def _agree_to_seat(question: NotPaired) -> None:
    """Raises Illegal unless the answer is yes. A script is told the command that seats the players."""
    if at_keyboard():
        warn(question.message)
        _insist(
            _(
                "Did they play each other? Round {round} would be: {change}.",
                round=question.round,
                change=question.change,
            )
        )
        return
    # Double quotes are the ones that every shell knows.
    names = " ".join(name if name.isalnum() else f'"{name}"' for name in question.names)
    hint = _("If they did play each other, first run: scorekeeper seat {names} --round {round}")
    raise Illegal(f"{explained(question)} {hint.format(names=names, round=question.round)}")


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def _insist(question: str) -> None:
    """Raises Illegal unless the answer is yes."""
    from scorekeeper.cli.keyboard import agrees

    if not agrees(question, default=False):
        raise Illegal(_("Nothing was stored."))


def _confirmed(question: UnlikelyScore) -> list[Notice]:
    """What remains to be said once the score may be stored. A script is refused only an impossible one."""
    if at_keyboard():
        _insist(_("{score} is an unlikely score. Is it right?", score=question.score))
        return []
    if question.impossible:
        raise question
    return [question.notice]
