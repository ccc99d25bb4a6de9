"""A player's record round by round, as the wall chart and the scorecard both print it."""

from functools import cache

from msgspec import Struct

from scorekeeper.language import _, as_text
from scorekeeper.reports.divisions import Division
from scorekeeper.tournament.outcomes import UNPLAYED, Outcome
from scorekeeper.tournament.scorecards import place_at_table, running_totals
from scorekeeper.tournament.standings import Standing, exact


class RoundRecord(Struct, gc=False):
    """What a round gave a player, and their `tally` and spread after it: place points, or else wins and losses."""

    result: str = ""
    scores: str = ""
    opponents: tuple[int, ...] = ()
    penalty: str = ""
    tally: str = ""
    spread: str = ""


class RecordWriter:
    """The writer of records in the language's words, which it looks up once for thousands of games."""

    def __init__(self, division: Division) -> None:
        """Prepare for one division. If it has a table of three or four, every result is a place at the table."""
        self._by_places = division.seats > 2
        self._counts_place_points = division.counts_place_points
        # One letter each for a win, a loss and a tie.
        self._marks = dict(zip((1, 0, 0.5), _("W L T").split()))
        self._figure, self._signed = cache(figure), cache(signed)

    def rounds(self, standing: Standing) -> dict[int, RoundRecord]:
        """The player's record for each round in which they had a game, a bye or a penalty."""
        records: dict[int, RoundRecord] = {}
        for total in running_totals(standing):
            record = records.setdefault(total.outcome.round, RoundRecord())
            self._note(record, total.outcome)
            if self._counts_place_points:
                record.tally = self._figure(total.place_points)
            else:
                record.tally = f"{self._figure(total.wins)}–{self._figure(total.losses)}"
            record.spread = self._signed(total.spread)
        return records

    def _note(self, record: RoundRecord, outcome: Outcome) -> None:
        if outcome.kind == "penalty":
            record.penalty = f"{record.penalty or _(UNPLAYED['penalty'])} {self._signed(outcome.spread)}"
        elif outcome.kind == "game":
            record.opponents, scores = zip(*outcome.against)
            record.scores = "–".join(map(str, [outcome.points, *scores]))
            if self._by_places:
                record.result = f"{place_at_table(outcome)}."
            else:
                record.result = self._marks[outcome.wins]
        else:
            record.result = _(UNPLAYED[outcome.kind])


def figure(number: float, digits: int = 2) -> str:
    """A number rounded, with the language's decimal mark."""
    return as_text(exact(number, digits))


def signed(spread: float) -> str:
    """A spread with its sign, such as `+120`, `−8.5` or `±0`."""
    size = figure(abs(spread), 1)
    if size == "0":
        return "±0"
    return f"+{size}" if spread > 0 else f"−{size}"
