"""Taking the players' details from a tournament's own workbook. They replace nothing that the tournament has."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from scorekeeper.formats.spreadsheets.tournament_workbooks import TournamentWorkbook
from scorekeeper.names import folded
from scorekeeper.tournament.classes import class_of
from scorekeeper.tournament.entries import Amend, Join, Player
from scorekeeper.tournament.state import Event

_DETAILS = ("rating", "club", "team", "board", "prize_class")

ByName = dict[str, tuple[int, Player]]
"""Players, each with their line, by folded name."""


def with_workbook_roster(in_results: Mapping[str, tuple[int, Player]], book: TournamentWorkbook) -> ByName:
    """Return the players of the results with their details, and then those who are waiting for their first game."""
    listed = dict(in_results)
    for line, player in book.players:
        key = folded(player.name)
        if key in in_results:
            line, named = in_results[key]
            player = replace(player, name=named.name, division=named.division or player.division)
        elif line not in book.waiting:
            continue
        listed[key] = line, player
    return listed


def missing_details(event: Event, book: TournamentWorkbook) -> list[Amend]:
    """Return the entries that fill in what the roster lacks. A detail that was cleared stays so."""
    versions: dict[int, list[Player]] = defaultdict(list)
    for entry in event.tournament.log:
        if isinstance(entry, Join | Amend):
            versions[entry.number].append(entry.player)
    entries = []
    for _line, listed in book.players:
        if (number := event.numbers.get(folded(listed.name))) is None:
            continue
        old = event.players[number]
        never_had = [key for key in _DETAILS if not any(getattr(each, key) for each in [old, *versions[number]])]
        new = replace(old, **{key: getattr(listed, key) for key in never_had})
        if new.rating != old.rating:
            new = replace(new, estimated_rating=listed.estimated_rating)
        if listed.prize_class == class_of(event, number):
            # A workbook of release 0.3.0 does not mark the classes that follow from the ratings.
            new = replace(new, prize_class=old.prize_class)
        if new != old:
            entries.append(Amend(number, new))
    return entries
