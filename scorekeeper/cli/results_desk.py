"""The results desk: one slip from the command line, or a stack of them from a pipe or at a prompt."""

from contextlib import suppress
from datetime import date

from msgspec import Struct

from scorekeeper.cli.hints import explained
from scorekeeper.cli.questions import answered
from scorekeeper.cli.terminal import piped_lines, say, tell, warn
from scorekeeper.club.club import Club
from scorekeeper.club.results import TablesOut
from scorekeeper.errors import ScorekeeperError, on_line
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.formats.typed.results import read_forfeit
from scorekeeper.language import _
from scorekeeper.names import printable

_MOST_LISTED = 30


class Desk(Struct, frozen=True):
    """The desk for the slips of one round, or for `casual` slips of one day. Round None is the one being played.

    With `force` no score, name or repeated result is questioned.
    With `corrects` a slip replaces the result of its numbered table, or a casual game of its day.
    """

    club: Club
    round: int | None
    force: bool
    casual: bool = False
    day: date | None = None
    corrects: bool = False
    division: str | None = None
    """The division whose table numbers are meant."""
    rules: str | None = None
    """The rule set of casual games."""

    def enter(self, slip: str) -> None:
        """Store a slip or a forfeit, asking whatever has to be asked, and say what it did."""
        results = self.club.results
        forced = {"confirmed": self.force, "new": self.force, "corrects": self.corrects}
        if self.casual:
            tell(answered(results.casual, slip=slip, day=self.day, rules=self.rules, **forced))
        elif (name := read_forfeit(slip)) is not None:
            tell(answered(results.forfeit, name=name, round_=self.round))
        else:
            tell(answered(results.enter, slip=slip, round_=self.round, division=self.division, **forced))

    def say_tables_out(self) -> None:
        """Print the tables that have no result yet, or that the round is complete. Casual games have no tables."""
        if self.casual:
            return
        for out in self.club.results.progress(self.round, division=self.division):
            warn(f"{out.division}: {_in_words(out)}" if out.division else _in_words(out))

    def take_piped(self) -> None:
        """Enter the slips of a pipe. The first slip that is refused stops the rest."""
        for number, line in piped_lines():
            if slip := _without_comment(line):
                with on_line(number):
                    self.enter(slip)
        self.say_tables_out()

    def take_typed(self) -> None:
        """Enter slips at a prompt, until the line is empty."""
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


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()
