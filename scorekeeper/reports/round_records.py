"""A player's record round by round, as the wall chart and the scorecard both print it."""

from functools import cache

from msgspec import Struct

from scorekeeper.language import _, as_text
from scorekeeper.reports.divisions import Division
from scorekeeper.tournament.outcomes import UNPLAYED, Outcome
from scorekeeper.tournament.standings import Standing, exact, place_points


class RoundRecord(Struct, gc=False):
    """What a round gave a player, and their `tally` and spread after it: place points, or else wins and losses."""

    result: str = ""
    scores: str = ""
    opponents: tuple[int, ...] = ()
    penalty: str = ""
    tally: str = ""
    spread: str = ""


class RecordWriter:
    """Puts records into the language's words, which are looked up once for thousands of games."""

    def __init__(self, division: Division) -> None:
        """Where the division's largest table has more than two seats, every game's result is a place at the table."""
        self._by_places = division.seats > 2
        self._counts_place_points = division.counts_place_points
        # One letter each for a win, a loss and a tie.
        self._marks = dict(zip((1, 0, 0.5), _("W L T").split()))
        self._figure, self._signed = cache(figure), cache(signed)

    def rounds(self, standing: Standing) -> dict[int, RoundRecord]:
        """By round, for each in which the player had a game, a bye or a penalty."""
        records: dict[int, RoundRecord] = {}
        wins = losses = points = spread = 0.0
        for outcome in standing.outcomes:
            record = records.setdefault(outcome.round, RoundRecord())
            self._note(record, outcome)
            wins, losses, spread = wins + outcome.wins, losses + outcome.losses, spread + outcome.spread
            if self._counts_place_points:
                points += place_points(outcome)
                record.tally = self._figure(points)
            else:
                record.tally = f"{self._figure(wins)}–{self._figure(losses)}"
            record.spread = self._signed(spread)
        return records

    def _note(self, record: RoundRecord, outcome: Outcome) -> None:
        if outcome.kind == "penalty":
            record.penalty = f"{record.penalty or _(UNPLAYED['penalty'])} {self._signed(outcome.spread)}"
        elif outcome.kind == "game":
            record.opponents, scores = zip(*outcome.against)
            record.scores = "–".join(map(str, [outcome.points, *scores]))
            if self._by_places:
                ahead = sum(outcome.won_against(opponent, score) == 0 for opponent, score in outcome.against)
                record.result = f"{1 + ahead}."
            else:
                record.result = self._marks[outcome.wins]
        else:
            record.result = _(UNPLAYED[outcome.kind])


def figure(number: float, digits: int = 2) -> str:
    """A number rounded, with the language's decimal mark."""
    return as_text(exact(number, digits))


def signed(spread: float) -> str:
    """Such as `+120`, `−8.5` or `±0`."""
    size = figure(abs(spread), 1)
    if size == "0":
        return "±0"
    return f"+{size}" if spread > 0 else f"−{size}"
