"""Storing a roster. Any row at fault stops them all."""

from collections.abc import Iterator

from scorekeeper.club.amending import current_event, enter
from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Damaged, Illegal
from scorekeeper.formats.spreadsheets.rosters import read_roster
from scorekeeper.formats.spreadsheets.spreadsheet import Spreadsheet
from scorekeeper.language import _
from scorekeeper.names import read_name
from scorekeeper.tournament import roster
from scorekeeper.tournament.applying import apply


def store_roster(spreadsheet: Spreadsheet, division: str | None, club: Club) -> Iterator[Notice]:
    """`division` is for the rows that name none. Raises Damaged, with every row at fault."""
    event, faults = current_event(club), []
    players = read_roster(spreadsheet, read_name(division or roster.only_division("", event.divisions)))
    entries = []
    for line, player in players:
        try:
            entries += roster.join(event, [player])
            apply(event, entries[-1])
        except Illegal as error:
            faults.append(error.on_line(line))
    if faults:
        raise Damaged(faults)
    enter(club, event, entries)
    for player in list(event.players.values())[-len(players) :]:
        yield Notice("stored", _("Added: {player}", player=roster.player_line(player)))
    if spreadsheet.ignored:
        yield Notice("not-used", _("Columns that were not used: {columns}", columns=", ".join(spreadsheet.ignored)))
