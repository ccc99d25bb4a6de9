"""What a director watches during a round: results that wait, tables still out, and miscounts as they happen."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from scorekeeper.audit.findings import WRONG_NUMBERS, examine
from scorekeeper.club.finalists import notices_on_finals
from scorekeeper.club.game_decisions import slip_beside_record
from scorekeeper.club.hall.access_keys import TableScope, scope_of_table
from scorekeeper.club.hall.live_file import LiveFile
from scorekeeper.club.hall.sent_results import Waiting, waiting_results
from scorekeeper.club.notices import Notice
from scorekeeper.game.replay import replay
from scorekeeper.game.wording import described, scoreline
from scorekeeper.language import _, current_language
from scorekeeper.store import games
from scorekeeper.store.change_markers import game_versions
from scorekeeper.store.database import Database
from scorekeeper.tournament.state import Event, Table


class TableOut(Struct, frozen=True):
    """A table without a result. `progress` says how far its record has got, if it has one."""

    table: Table
    scope: TableScope
    names: list[str]
    progress: str | None


class Miscount(Struct, frozen=True):
    """A wrong number at a table, or a ruling. `recount` is the game whose computed totals could replace the slip."""

    table: Table
    message: str
    at: str = ""
    recount: int | None = None


class Overview(Struct, frozen=True):
    """What the director's page shows. The miscounts are those of the rounds being played, with the latest first."""

    event: Event
    waiting: list[Waiting]
    tables_out: list[TableOut]
    miscounts: list[Miscount]

    @property
    def has_rounds_left(self) -> bool:
        """Whether some division has a round to be paired."""
        event = self.event
        return not event.closed and any(event.last_paired_in(name) < event.rounds_of(name) for name in event.divisions)

    @property
    def rounds_paired(self) -> int:
        """The number of rounds that are paired, in all divisions together."""
        return rounds_paired(self.event)


def rounds_paired(event: Event) -> int:
    """Return the number of rounds that are paired in all divisions together.

    It changes whenever a division is paired.
    """
    return sum(map(event.last_paired_in, event.divisions))


class _Progress(Struct, frozen=True):
    progress: str
    miscounts: list[tuple[str, str]]
    """The time and the message of each miscount."""


def overview(live_file: LiveFile, tournament: int) -> Overview:
    """Return the overview of a tournament. Only the games that have changed since the last look are replayed."""
    event, db = live_file.event(tournament), live_file.club.db
    tables = tables_in_play(event)
    markers = game_versions(db, [table.recorded.game for table in tables if table.recorded])
    by_game = {
        number: live_file.cache.get(
            ("progress", number, current_language()), version, partial(_progress_of, db, number)
        )
        for number, version in markers.items()
    }
    out, miscounts = [], list[Miscount]()
    for table in tables:
        game = by_game[table.recorded.game] if table.recorded else None
        if table.is_out:
            progress = game.progress if game else None
            out.append(TableOut(table, scope_of_table(tournament, table), event.names(table.playing), progress))
        if game:
            miscounts += _miscounts(event, table, game)
    miscounts.sort(key=lambda miscount: (miscount.recount is not None, miscount.at), reverse=True)
    return Overview(event, waiting_results(live_file.club.at(tournament), event), out, miscounts)


def follow_ups(live_file: LiveFile) -> list[Notice]:
    """Return the notices on wrong finalists, and on games that phones have ended and that may be duplicates.

    They are worked out for the director's page, and only after a result has changed, so no entry waits for them.
    """
    ended, tournament = live_file.ended_games, live_file.tournament

    def find() -> list[Notice]:
        on_finals = notices_on_finals(live_file.event(tournament)) if tournament else []
        return on_finals + (live_file.club.duplicates.about(*ended) if ended else [])

    return live_file.cache.get(("follow-ups", current_language()), (live_file.markers.results, ended), find)


def tables_in_play(event: Event) -> list[Table]:
    """Return the tables with a game, from each division's current round on, in the order of round and number."""
    current = {division: event.current_round_in(division) for division in event.divisions}
    tables = [table for table in event.tables if table.round >= current.get(table.division, 0) and table.playing[1:]]
    return sorted(tables, key=lambda table: (table.round, table.number))


def _progress_of(db: Database, number: int) -> _Progress:
    game = games.load_game(db, number)
    state = replay(game)
    miscounts = []
    for finding in examine(state):
        if finding.kind in WRONG_NUMBERS and finding.turn:
            at = game.log[state.turns[finding.turn - 1].index].at or ""
            miscounts.append((at, f"{_('Turn')} {finding.turn}: {finding.message}"))
    # A table can enter these by itself, and they change its result at once.
    for turn in state.turns:
        if turn.kind in ("adjustment", "leave"):
            what = f"{state.players[turn.player]} {turn.computed:+}, {described(state.rules, turn)}"
            miscounts.append((game.log[turn.index].at or "", f"{_('Turn')} {turn.number}: {what}"))
    miscounts += [(game.log[-1].at or "", finding.message) for finding in state.findings if finding.kind == "ruling"]
    scores = scoreline(state.players, state.totals)
    return _Progress(_("{scores}. In the bag: {bag}.", scores=scores, bag=state.bag), miscounts)


def _miscounts(event: Event, table: Table, game: _Progress) -> Iterator[Miscount]:
    for at, message in game.miscounts:
        yield Miscount(table, message, at)
    for notice in slip_beside_record(event, table):
        yield Miscount(table, notice.message, recount=notice.remedy.number if notice.remedy else None)
