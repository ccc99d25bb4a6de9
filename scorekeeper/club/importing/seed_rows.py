"""The rows of our own Results table that hold a play-off's seeds and substitutes."""

from collections.abc import Sequence

from scorekeeper.errors import Illegal
from scorekeeper.formats.spreadsheets.rulings import Ruling
from scorekeeper.language import _
from scorekeeper.tournament.entries import Entry, PlayOff, Substitute
from scorekeeper.tournament.state import Event

BracketRow = tuple[int, Ruling, Sequence[int]]
"""The round of a row, what it says, and its players."""


def bracket_entries(event: Event, rows: Sequence[BracketRow]) -> list[Entry] | None:
    """Give the entries for one division's rows: none if the tournament agrees, and None if the rows are out of date.

    Raises Illegal if a seed is missing or is there twice.
    """
    seeds = sorted((row for row in rows if row[1].kind == "seed"), key=lambda row: row[1].number)
    if len(seeds) < 2 or [ruling.number for _round, ruling, _players in seeds] != list(range(1, len(seeds) + 1)):
        raise Illegal(_("The seeds of a play-off must be numbered from 1, each once."))
    round_, first, _players = seeds[0]
    start = PlayOff(round_, tuple(players[0] for _round, _ruling, players in seeds), first.best_of, first.third_place)
    division = event.players[start.seeds[0]].division
    if entrants := event.play_offs.get(division):
        return [] if entrants.start.terms == start.terms else None
    if any(isinstance(entry, PlayOff) and entry.terms == start.terms for entry in event.tournament.log):
        return None
    substitutes = [
        Substitute(own_round, ruling.number - 1, players[1], players[0])
        for own_round, ruling, players in rows
        if ruling.kind == "substitute"
    ]
    return [start, *substitutes]
