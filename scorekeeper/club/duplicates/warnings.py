"""Games that count on their own, but are probably a table's game or a stored result with slightly other scores.

Only somebody who was there can tell, so they are pointed out whenever the two come together.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.stored_games import Played, StoredGames
from scorekeeper.club.ladder.tournament_days import day_of
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Remedy, Unreadable
from scorekeeper.language import _
from scorekeeper.names import folded, name_key
from scorekeeper.store import games
from scorekeeper.store.summaries import Summary
from scorekeeper.tournament.state import Event, Table
from scorekeeper.tournament.versions import versions_that_count

_MISCOUNT = 20
"""How far a slip and a record of one game are commonly apart."""


class Double(NamedTuple):
    """A casual `game`, and what to say of it. `key` stays the same as long as the two results do."""

    key: Hashable
    game: Summary
    notice: Notice
    table: Table | None = None
    has_its_scores: bool = False
    """Whether it has just the scores of that table."""


def doubles(club: ClubFile, tournament: int | None) -> list[Double]:
    """All that the file has. A game can be attached only to a table of the `tournament` that commands act on."""
    if not games.has_casual_games(club.db):
        return []
    stored = StoredGames(club.db)
    casual = [(each, each.game) for each in stored.left_over if each.game]
    found = list(_beside_results(casual))
    acted_on = stored.ledger.events.get(tournament or 0)
    by_players = defaultdict(list)
    for played, game in casual:
        by_players[played.players].append((played, game))
    for event in versions_that_count(stored.ledger.events.values()):
        if event is acted_on and not event.closed:
            found += _beside_tables(stored, event, casual, is_acted_on=True)
            continue
        # A part of a name is enough only in the tournament that is being played.
        met = dict.fromkeys(tuple(sorted(map(name_key, event.names(table.playing)))) for table in event.tables)
        if theirs := [each for players in met for each in by_players.get(players, ())]:
            found += _beside_tables(stored, event, theirs, is_acted_on=False)
    return found


def _beside_results(casual: Sequence[tuple[Played, Summary]]) -> Iterator[Double]:
    """Records that have a bare result much like them."""
    bare = defaultdict(list)
    for result, game in casual:
        if not game.turns:
            bare[result.players].append((result, game))
    for record, game in casual:
        for result, other in bare.get(record.players, ()) if game.turns and not record.twin else ():
            may_be_one_day = None in (record.day, result.day) or record.day == result.day
            if may_be_one_day and _are_close(record, result):
                yield Double((game.number, other.number), other, _both_count(other, result, record))
                break


def _beside_tables(
    stored: StoredGames, event: Event, casual: Sequence[tuple[Played, Summary]], *, is_acted_on: bool
) -> Iterator[Double]:
    tables = defaultdict(list)
    for table in event.tables:
        if not stored.has_record(event, table):
            tables[frozenset(table.playing)].append(table)
    being_played = event.current_round

    @cache
    def player(name: str) -> int | None:
        try:
            return event.find(name) if is_acted_on else event.numbers.get(folded(name))
        except Unreadable:
            return None

    for played, game in casual:
        # A row of results has been compared with the tables by its import.
        is_a_row = game.imported and not game.turns
        players = [] if is_a_row else [number for name in played.names if (number := player(name)) is not None]
        for table in tables.get(frozenset(players), ()) if len(players) == len(played.names) else ():
            ours, theirs = Played(event.names(players), played.scores, played.day), _result_at(event, table)
            is_waiting = is_acted_on and table.round >= being_played and bool(game.turns or theirs)
            is_close = theirs and _are_close(ours, theirs) and _may_be_its_day(stored, event, table, played.day)
            if not (is_close or (is_waiting and _is_since_the_pairing(stored, game, table))):
                continue
            if game.turns and is_acted_on:
                notice = _off_its_table(game)
            elif theirs:
                notice = _both_count(game, played, theirs)
            key = game.number, event.tournament.family, table.round, theirs and theirs.by_name
            yield Double(key, game, notice, table, theirs is not None and theirs.by_name == ours.by_name)


def _result_at(event: Event, table: Table) -> Played | None:
    if not (scores := table.scores):
        return None
    return Played(event.names(scores), list(scores.values()), event.settings.date, table.round, seat=(event, table))


def _are_close(one: Played, other: Played) -> bool:
    gaps = [abs(ours - theirs) for (_name, ours), (_same, theirs) in zip(one.by_name, other.by_name)]
    return one.shares_a_score(other) or max(gaps) <= _MISCOUNT


def _may_be_its_day(stored: StoredGames, event: Event, table: Table, day: str | None) -> bool:
    paired, entered = day_of(table.paired_at), day_of(table.slip_entry.at if table.slip_entry else None)
    was_out_then = day and paired and entered and str(paired) <= day <= str(entered)
    return bool(was_out_then) or stored.may_be_of(event, day)


def _is_since_the_pairing(stored: StoredGames, game: Summary, table: Table) -> bool:
    """Whether a game was stored after its players were paired, and is not dated before that."""
    if table.paired_at is None or (game.started or table.paired_at)[:10] < table.paired_at[:10]:
        return False
    log = games.load_game(stored.db, game.number).log
    begun = log[0].at if log else game.started
    return begun is not None and datetime.fromisoformat(begun) >= datetime.fromisoformat(table.paired_at)


def _off_its_table(game: Summary) -> Notice:
    message = _("Game {number} was recorded between the same players, but not at their table.", number=game.number)
    return Notice("finding", message, Remedy("attach-game", game.number))


def _both_count(game: Summary, played: Played, other: Played) -> Notice:
    message = _("These may be one game, but both count. {one}. {other}.", one=other.in_words, other=played.in_words)
    return Notice("finding", message, Remedy("void-game", game.number))
