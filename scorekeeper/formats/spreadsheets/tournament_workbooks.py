"""What a workbook that we exported says about its tournament, besides the results."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.errors import Damaged, ScorekeeperError
from scorekeeper.formats.spreadsheets.own_workbooks import workbook_language
from scorekeeper.formats.spreadsheets.rosters import read_roster
from scorekeeper.formats.spreadsheets.spreadsheet import Spreadsheet
from scorekeeper.language import _, speaking
from scorekeeper.tournament.entries import Player


class TournamentWorkbook(Struct, frozen=True):
    """The roster of a tournament's workbook, and what its worksheets tell about the settings."""

    players: Sequence[tuple[int, Player]]
    """The players, each with their line."""
    waiting: frozenset[int]
    """The lines of the players who take part, but have had no game yet."""
    faults: Sequence[ScorekeeperError]
    """The faults of the rows that were left out. A note that somebody wrote there must not keep the results out."""
    has_team_matches: bool
    has_prize_list: bool


def read_tournament_workbook(standings: Spreadsheet | None) -> TournamentWorkbook | None:
    """Read our own worksheet Standings. Gives None for the ladder's, which has no divisions and no entry ratings."""
    if not (standings and standings.columns("division") and (language := workbook_language(standings.worksheets))):
        return None
    faults: Sequence[ScorekeeperError] = ()
    try:
        players = read_roster([standings])
    except Damaged as error:
        faults, lines = error.faults, {fault.line for fault in error.faults}
        players = read_roster([replace(standings, rows=[row for row in standings.rows if row.line not in lines])])
    columns = {text: column for column, text in enumerate(standings.header.cells)}
    with speaking(language):
        games, note = columns.get(_("Games")), columns.get(_("Note"))
        waiting = frozenset(row.line for row in standings.rows if row.written(games) == "0" and not row.written(note))
        # A class that is given to a player would no longer follow their rating, or the prize list's limits.
        by_rating = {row.line for row in standings.rows if row.written(columns.get(_("Class is by rating")))}
        players = [(line, replace(each, prize_class=None) if line in by_rating else each) for line, each in players]
        titles = standings.worksheets
        return TournamentWorkbook(players, waiting, faults, _("Matches") in titles, _("Prizes") in titles)
