"""The wall chart: a row for each player of a division, with each round's game and the record after it."""

from collections.abc import Mapping
from math import ceil

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.reports.divisions import Division
from scorekeeper.reports.round_records import RecordWriter, RoundRecord

# By the players at a table. So many fit across A4 and Letter in type of 10 points.
_ROUNDS_ON_A_PAGE = {2: 8, 3: 6, 4: 5}

Box = tuple[str, str, str]
"""The lines for one round: the game, the opponents' numbers, and the record so far."""


class ChartRow(Struct, frozen=True):
    """`number` is what the opponents' rows call the player. `boxes` has one for each round."""

    number: int
    name: str
    record: str
    boxes: list[Box]


class WallChart(Struct, frozen=True):
    """`pages` has the rounds that go side by side on each page. `seats` is the size of the largest table."""

    division: Division
    rows: list[ChartRow]
    pages: list[range]
    seats: int

    @property
    def legend(self) -> str:
        """The sentence that tells how to read a box."""
        if self.seats > 2:
            game = _("place at the table and scores; opponents' numbers")
        else:
            game = _("win (W), loss (L) or tie (T) and scores; opponent's number")
        if self.division.counts_place_points:
            return _("In each round: {game}; place points and spread so far.", game=game)
        return _("In each round: {game}; wins–losses and spread so far.", game=game)


def wall_chart(division: Division) -> WallChart:
    """The division's chart, in rank order."""
    standings, seats = division.season.standings, division.seats
    writer = RecordWriter(division)
    records = [writer.rounds(standing) for standing in standings]
    last = max([1, *(max(own, default=0) for own in records)])
    # Somebody who has moved to another division has no row here.
    called = {number: player.name for number, player in division.event.players.items()}
    called |= {standing.player: str(number) for number, standing in enumerate(standings, 1)}
    versus = _("v {opponents}")
    rows = []
    for number, (standing, own) in enumerate(zip(standings, records), 1):
        boxes = [_box(own.get(round_), called, versus) for round_ in range(1, last + 1)]
        rank = f"{_('Rank')} {standing.rank} · " if standing.is_ranked else ""
        record = rank + _so_far(own[max(own)]) if own else ""
        rows.append(ChartRow(number, division.marked_name(standing.player), record, boxes))
    return WallChart(division, rows, _pages(last, _ROUNDS_ON_A_PAGE[seats]), seats)


def _box(record: RoundRecord | None, called: Mapping[int, str], versus: str) -> Box:
    if record is None:
        return "", "", ""
    opponents = ", ".join([called[opponent] for opponent in record.opponents])
    against = versus.format(opponents=opponents) if opponents else ""
    return (
        f"{record.result} {record.scores}".strip(),
        f"{against} {record.penalty}".strip(),
        _so_far(record),
    )


def _so_far(record: RoundRecord) -> str:
    return f"{record.tally} {record.spread}"


def _pages(rounds: int, most: int) -> list[range]:
    """The rounds on each page. Pages are few and evenly filled, so that no round is alone on the last."""
    on_each = ceil(rounds / ceil(rounds / most))
    return [range(first, min(first + on_each, rounds + 1)) for first in range(1, rounds + 1, on_each)]
