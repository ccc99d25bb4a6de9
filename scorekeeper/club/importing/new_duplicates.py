"""What an import has changed about the games that the file holds twice."""

from collections.abc import Hashable

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.beside_tables import recorded_off_their_tables
from scorekeeper.club.duplicates.duplicates import notices_on_doubts, notices_on_repeated, pair_key
from scorekeeper.club.ladder.ledger import Ledger
from scorekeeper.club.notices import Notice
from scorekeeper.tournament.state import Event, Table


class KnownDuplicates:
    """The duplicates that a file has at one moment, to be compared with those of a later moment."""

    def __init__(self, club: ClubFile) -> None:
        ledger = Ledger(club.db)
        self._doubts = {pair_key(doubt.one, doubt.other): doubt for doubt in ledger.counted.doubts}
        self._repeated = {
            frozenset((one.key, other.key)): (one, other)
            for one, *others in ledger.counted.repeated
            for other in others
            if not ledger.counted.is_answered(one, other)
        }
        self._off_their_tables: dict[Hashable, Notice] = {}
        if club.tournament and not (event := ledger.event(club.tournament)).closed:
            for table, game, notice in recorded_off_their_tables(club.db, event, _being_played(event)):
                self._off_their_tables[game, table.round, tuple((table.scores or {}).items())] = notice

    def notices_since(self, earlier: "KnownDuplicates") -> list[Notice]:
        """Return notices on the duplicates that are new since an earlier moment."""
        off_their_tables = [
            each for key, each in self._off_their_tables.items() if key not in earlier._off_their_tables
        ]
        repeated = [pair for key, pair in self._repeated.items() if key not in earlier._repeated]
        doubts = [doubt for key, doubt in self._doubts.items() if key not in earlier._doubts]
        return [*dict.fromkeys(off_their_tables), *notices_on_repeated(repeated), *notices_on_doubts(doubts)]


def _being_played(event: Event) -> list[Table]:
    current_round = event.current_round
    return [table for table in event.tables if table.round >= current_round]
