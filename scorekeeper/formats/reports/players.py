"""Paper on which players look for their own names: a round's pairings by surname, and the scorecards."""

from collections.abc import Iterator

from msgspec import Struct

from scorekeeper.formats.reports.divisions import Division
from scorekeeper.formats.reports.lists import Cells, Report, instead_of_a_game
from scorekeeper.formats.reports.records import RecordWriter, RoundRecord
from scorekeeper.formats.reports.surnames import by_surname
from scorekeeper.language import _
from scorekeeper.tournament.entries import Bye
from scorekeeper.tournament.hall import Event, Table
from scorekeeper.tournament.outcomes import UNPLAYED, left_alone


def pairings_by_surname(event: Event, round_: int) -> Report:
    """A row for each player who has a table, a bye or a forfeit in the round."""
    seats = {player: seat for (seat_round, player), seat in event.seats.items() if seat_round == round_}
    numbers = {event.players[player].name: player for player in seats}
    rows: list[Cells] = []
    for listed in by_surname(numbers):
        player = numbers[listed.name]
        name = listed.surname_first if player in event.active else f"{listed.surname_first} ({_('withdrawn')})"
        rows.append([name, event.players[player].division, *_seat_cells(event, player, seats[player])])
    return Report(_("Pairings"), [_("Name"), _("Division"), _("Table"), _("Starts"), _("Opponent")], rows)


def _seat_cells(event: Event, player: int, seat: Table | Bye) -> Cells:
    if isinstance(seat, Bye):
        return None, None, instead_of_a_game(seat)
    if player in seat.forfeited:
        return None, None, _(UNPLAYED["forfeit"])
    if left_alone(seat) is not None:
        return None, None, instead_of_a_game(seat)
    return seat.number, _start_mark(seat, player), _opponents(event, seat, player)


def _start_mark(table: Table, player: int) -> str:
    return "*" if table.starter_known and table.playing[:1] == (player,) else ""


def _opponents(event: Event, table: Table, player: int) -> str:
    return "; ".join([event.players[other].name for other in table.playing if other != player])


class Scorecard(Struct, frozen=True):
    """One player's card. `details` has their rank, rating and club.

    A line has the round, table, opponents, result, scores, wins and losses or place points, and spread. What is
    not known yet is empty, to be filled in with a pen.
    """

    name: str
    details: str
    lines: list[list[str]]


def scorecards(division: Division) -> Iterator[Scorecard]:
    """A card for each player, by surname, with a line for every round that the division is to play."""
    event, writer, to_come = division.event, RecordWriter(division), RoundRecord()
    standings = {standing.name: standing for standing in division.season.standings}
    rounds = range(1, division.rounds + 1)
    for listed in by_surname(standings):
        standing = standings[listed.name]
        player, records = standing.player, writer.rounds(standing)
        lines = []
        for round_ in rounds:
            seat, table, opponents = event.seats.get((round_, player)), "", ""
            if isinstance(seat, Table) and player not in seat.forfeited:
                table, opponents = f"{seat.number}{_start_mark(seat, player)}", _opponents(event, seat, player)
            record = records.get(round_, to_come)
            if record.penalty:
                opponents += f" ({record.penalty})"
            so_far = record.tally, record.spread
            lines.append([str(round_), table, opponents, record.result, record.scores, *so_far])
        rating, club = event.players[player].rating, event.players[player].club
        details = [records and f"{_('Rank')} {standing.rank}", rating and f"{_('Rating')} {rating}", club]
        yield Scorecard(division.marked_name(player), " · ".join(str(each) for each in details if each), lines)
