"""The results desk: one slip from the command line, or a stack of them at a prompt."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from scorekeeper.cli import stored
from scorekeeper.cli.app import App
from scorekeeper.cli.hints import explained
from scorekeeper.cli.terminal import at_keyboard, piped_lines, say, warn
from scorekeeper.errors import Illegal, ScorekeeperError, Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import printable
from scorekeeper.tournament import results
from scorekeeper.tournament.entries import Result
from scorekeeper.tournament.event import Event

_MOST_LISTED = 30


class Desk(Struct, frozen=True):
    app: App
    round: int | None
    force: bool

    def enter(self, words: Sequence[str]) -> None:
        event = stored.current_event(self.app)
        players, scores = self._read(event, words)
        round_ = results.table_of(event, players, self.round).round
        # Asked before the file is locked, since the director may take a while to answer.
        self._question(event, scores)
        with stored.amending(self.app) as event:
            table = results.table_of(event, players, round_)
            stored.enter(self.app, event, [Result(round_, tuple(players), tuple(scores))])
        say(
            _(
                "Round {round}, table {table}: {scores}",
                round=round_,
                table=table.number,
                scores=scoreline(event.names(players), scores),
            )
        )
        if table.slip:
            say(_("This replaces {scores}.", scores=scoreline(event.names(table.slip), list(table.slip.values()))))
        if (game := table.recorded) and game.finished and [game.computed.get(p) for p in players] != scores:
            computed = scoreline(event.names(game.computed), list(game.computed.values()))
            warn(
                _(
                    "The slip stands, but the record gives {scores}. To accept that, run: scorekeeper accept {number}",
                    scores=computed,
                    number=game.game,
                )
            )

    def _read(self, event: Event, words: Sequence[str]) -> tuple[list[int], list[int]]:
        numbers = [whole_number(word.rstrip(",")) for word in words]
        if None not in numbers and len(numbers) > 2:
            number, *scores = (number or 0 for number in numbers)
            players = list(results.numbered_table(event, number, self.round).playing)
        else:
            # Of two numbers in a row, the first is the end of a name.
            ends = [
                n for n, number in enumerate(numbers) if number is not None and (numbers[n + 1 :] or [None])[0] is None
            ]
            names = [" ".join(words[start + 1 : end]) for start, end in zip([-1, *ends], ends)]
            if not (2 <= len(names) <= 4 and all(names) and ends[-1] == len(words) - 1):
                raise Unreadable(_("Write a result like this: Anna 412 Ben 377"))
            players, scores = results.named_players(event, names), [numbers[end] or 0 for end in ends]
        if len(scores) != len(players):
            raise Illegal(_("A result needs one score for each player."))
        return players, scores

    def _question(self, event: Event, scores: Sequence[int]) -> None:
        rules = event.tournament.rules
        if self.force or not (odd := results.impossible(rules, scores) or results.implausible(rules, scores)):
            return
        if at_keyboard():
            from scorekeeper.cli.recorder.asking import agrees

            if not agrees(_("{score} is an unlikely score. Is it right?", score=odd[0]), default=False):
                raise Illegal(_("Nothing was stored."))
        elif results.impossible(rules, scores):
            raise Illegal(
                _("{score} is too far from any real score.", score=odd[0]) + " " + _("If it is right, add --force.")
            )
        else:
            warn(_("{score} is an unlikely score. If it is wrong, enter the result again.", score=odd[0]))

    def say_tables_out(self) -> None:
        event = stored.current_event(self.app)
        round_ = results.paired_round(event, self.round or event.current_round)
        out = [str(table.number) for table in event.in_round(round_) if table.is_out]
        listed = ", ".join(out[:_MOST_LISTED] + ["…"] * (len(out) > _MOST_LISTED))
        warn(
            _("Round {round}, tables still out: {tables}", round=round_, tables=listed)
            if out
            else _("Round {round} is complete.", round=round_)
        )

    def take_stack(self) -> None:
        if not at_keyboard():
            for number, line in piped_lines():
                try:
                    if words := line.partition("#")[0].split():
                        self.enter(words)
                except ScorekeeperError as error:
                    raise error.on_line(number) from None
            self.say_tables_out()
            return
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter

        names = [printable(player.name) for player in stored.current_event(self.app).players]
        session: PromptSession[str] = PromptSession(
            completer=WordCompleter(names, ignore_case=True), complete_while_typing=False
        )
        say(
            _(
                "Type each slip as NAME SCORE NAME SCORE, or TABLE SCORE SCORE. "
                "To correct one, type it again. Enter alone leaves."
            )
        )
        self.say_tables_out()
        with suppress(EOFError, KeyboardInterrupt):
            while (words := session.prompt("> ").partition("#")[0].split()) and (
                len(words) > 1 or meaning(words[0]) != "quit"
            ):
                try:
                    self.enter(words)
                    self.say_tables_out()
                except ScorekeeperError as error:
                    warn(explained(error))
