"""Storing a prize list in the tournament, in place of the last one."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.notices import Notice
from scorekeeper.club.tournament_log import amending, enter
from scorekeeper.errors import Damaged, Illegal
from scorekeeper.formats.spreadsheets.prize_lists import PrizeRow, as_prize_list
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.reports.prize_reports import list_in_words, money
from scorekeeper.tournament.classes import members_of_class
from scorekeeper.tournament.entries import Configure, PrizeList
from scorekeeper.tournament.payout import payout
from scorekeeper.tournament.standings import tally
from scorekeeper.tournament.state import Event
from scorekeeper.tournament.teams import team_standings


def store_prize_list(rows: Sequence[PrizeRow], club: ClubFile) -> list[Notice]:
    """Store the list, and say how it was read. Raises Damaged for the rows of a division that the roster lacks."""
    prize_list = as_prize_list(rows)
    with amending(club) as event:
        _refuse_unknown_divisions(event, rows)
        if prize_list == event.settings.prize_list:
            return [Notice("known", _("The tournament has this prize list already."))]
        settings = replace(event.settings, prize_list=prize_list)
        notices = [Notice("stored", line) for line in list_in_words(prize_list)]
        notices.append(Notice("stored", _("The prize list is stored. Prizes: {count}.", count=len(rows))))
        if event.settings.prize_list:
            notices.append(Notice("replaced", _("It replaces the last prize list.")))
        enter(club, event, [Configure(settings)])
    event = replace(event, settings=settings)
    return [*notices, *_on_the_total(event, prize_list), *_on_empty_classes(event, prize_list)]


def _refuse_unknown_divisions(event: Event, rows: Sequence[PrizeRow]) -> None:
    """Raise Damaged if a row names a division that nobody is in. Before there is a roster, any name is accepted."""
    known = set(map(folded, event.divisions))
    message = _("Nobody is in division {division}. The divisions are: {divisions}.")
    faults = {
        row.line: Illegal(message.format(division=row.prize.division, divisions=", ".join(event.divisions)))
        for row in rows
        if known and row.prize.division and folded(row.prize.division) not in known
    }
    if faults:
        raise Damaged([error.on_line(line) for line, error in faults.items()])


def _on_the_total(event: Event, prize_list: PrizeList) -> Iterator[Notice]:
    """Yield the total. It is more than the sum of the rows if rows without a division hold for several."""
    # The total does not depend on the results, so empty records save the time of ranking.
    rows = [
        tally(number, player.name, division, [])
        for division in event.divisions
        for number, player in event.players.items()
        if player.division == division
    ]
    found = payout(event, rows, team_standings(event, rows), [])
    total = found.cents_paid + found.cents_unawarded
    if total > sum(prize.cents or 0 for prize in prize_list.prizes):
        yield Notice("finding", _("Rows without a division hold for each division."))
    if total:
        yield Notice("stored", f"{_('Total')}: {money(total, prize_list.currency)}")


def _on_empty_classes(event: Event, prize_list: PrizeList) -> Iterator[Notice]:
    empty = []
    for prize in prize_list.prizes:
        if prize.prize_class and prize.place in (1, None) and event.players:
            members = members_of_class(event, prize, event.players)
            divisions = {folded(event.players[member].division) for member in members}
            if not members or (prize.division and folded(prize.division) not in divisions):
                empty.append(prize.prize_class)
    if empty:
        yield Notice("finding", _("Nobody is in these classes yet: {names}.", names="; ".join(dict.fromkeys(empty))))
