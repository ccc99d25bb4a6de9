"""Merging another laptop's export."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from scorekeeper.club.club import Club
from scorekeeper.club.importing.games import store_game
from scorekeeper.club.importing.options import Storing
from scorekeeper.club.importing.tournaments import store_tournament
from scorekeeper.club.ledger import Ledger
from scorekeeper.club.notices import Notice, Progress, counted
from scorekeeper.formats.archive import OpenArchive, open_archive
from scorekeeper.game.replay import replay
from scorekeeper.language import _
from scorekeeper.store import games
from scorekeeper.store.summaries import Summary, summarise


def read_archive(path: Path, progress: Progress) -> Storing:
    """Every game is replayed before the database is locked. Only its summary is kept until it is stored."""
    archive = open_archive(path)
    watched = counted(archive.games(), archive.game_count, _("Reading"), progress)
    return partial(_store, archive, [summarise(game, replay(game)) for game in watched], progress)


def _store(archive: OpenArchive, summaries: Sequence[Summary], progress: Progress, club: Club) -> Iterator[Notice]:
    for tournament in archive.tournaments:
        yield from store_tournament(tournament, club)
    seated = set()
    for game, summary in counted(zip(archive.games(), summaries), len(summaries), _("Storing"), progress):
        yield from store_game(game, summary, club)
        if game.seating:
            seated.add(games.number_of(club.db, game.id))
    for meeting in Ledger(club.db).meetings if seated else ():
        if meeting.game in seated and meeting.round is None:
            message = _("Game {number} fits no table of its round, so it is no tournament result.", number=meeting.game)
            yield Notice("not-counted", message)
