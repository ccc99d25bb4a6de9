"""The results desk: one slip from the command line, or a stack of them from a pipe or at a prompt."""

from contextlib import suppress

from msgspec import Struct

from scorekeeper.cli.hints import explained
from scorekeeper.cli.questions import in_a_round
from scorekeeper.cli.terminal import at_keyboard, piped_lines, say, tell, warn
from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.club.results import UnlikelyScore
from scorekeeper.errors import Illegal, ScorekeeperError, on_line
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.language import _
from scorekeeper.names import printable

_MOST_LISTED = 30


class Desk(Struct, frozen=True):
    """Takes slips for one round, or with None for the one being played. With `force` no score is questioned."""

    club: Club
    round: int | None
    force: bool

    def enter(self, slip: str) -> None:
        """Store a slip, asking whatever has to be asked, and say what it did."""
        tell(in_a_round(lambda round_: self._enter(slip, round_), self.round))

    def _enter(self, slip: str, round_: int | None) -> list[Notice]:
        try:
            return self.club.results.enter(slip, round_, confirmed=self.force)
        except UnlikelyScore as question:
            remarks = _confirmed(question)
            return self.club.results.enter(slip, round_, confirmed=True) + remarks

    def say_tables_out(self) -> None:
        """Or that the round is complete."""
        out = self.club.results.tables_out(self.round)
        if not out.tables:
            warn(_("Round {round} is complete.", round=out.round))
            return
        listed = ", ".join(map(str, out.tables[:_MOST_LISTED])) + (", …" if out.tables[_MOST_LISTED:] else "")
        warn(_("Round {round}, tables still out: {tables}", round=out.round, tables=listed))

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

        names = WordCompleter([printable(player.name) for player in self.club.roster.listed()], ignore_case=True)
        session: PromptSession[str] = PromptSession(completer=names, complete_while_typing=False)
        say(
            _(
                "Type each slip as NAME SCORE NAME SCORE, or TABLE SCORE SCORE. "
                "To correct one, type it again. Enter alone leaves."
            )
        )
        self.say_tables_out()
        with suppress(EOFError, KeyboardInterrupt):
            while (slip := _without_comment(session.prompt("> "))) and meaning(slip) != "quit":
                try:
                    self.enter(slip)
                    self.say_tables_out()
                except ScorekeeperError as error:
                    warn(explained(error))


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def _confirmed(question: UnlikelyScore) -> list[Notice]:
    """What remains to be said once the score may be stored. A script is refused only an impossible one."""
    if at_keyboard():
        from scorekeeper.cli.asking import agrees

        if not agrees(_("{score} is an unlikely score. Is it right?", score=question.score), default=False):
            raise Illegal(_("Nothing was stored."))
        return []
    if question.impossible:
        raise question
    return [question.notice]
