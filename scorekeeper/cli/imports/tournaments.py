"""Storing a tournament from another laptop or another program."""

from collections.abc import Iterator

from msgspec.structs import replace

from scorekeeper.cli import stored
from scorekeeper.cli.app import App
from scorekeeper.language import _
from scorekeeper.store import index, logs, tournaments
from scorekeeper.store.merging import merge_tournament
from scorekeeper.tournament.entries import Tournament
from scorekeeper.tournament.event import Event, play_through
from scorekeeper.tournament.versions import result_count, same_event


def store_foreign(tournament: Tournament, app: App) -> Iterator[str]:
    """tsh and TOU files have no ids, so their results tell whether the event is here already."""
    event, tournament = play_through(tournament), replace(tournament, id=logs.id_from(tournament.log))
    older = next((other for other in stored.every_event(app.db) if same_event(other, event)), None)
    if older and not tournaments.number_of(app.db, tournament.id):
        tournament = replace(tournament, version_of=older.tournament.version_of or older.tournament.id)
        yield _(
            "This is another version of {name}. The ladder counts the one with more results.", name=older.settings.name
        )
    yield from store_tournament(tournament, app)


def store_tournament(tournament: Tournament, app: App) -> Iterator[str]:
    event, merged = play_through(tournament), merge_tournament(app.db, tournament)
    name = event.settings.name
    if merged.how == "known":
        yield _("The tournament {name} is here already.", name=name)
    elif merged.rival:
        yield _(
            "CONFLICT: the tournament {name} was changed on both laptops. The other version is kept as "
            "number {number}. To see it, run: scorekeeper tournament history --tournament {number}",
            name=name,
            number=merged.number,
        )
    elif merged.how == "extended":
        yield _("The tournament {name} has grown, and is extended.", name=name)
    else:
        yield _(
            "The tournament {name} is added (players: {players}, rounds: {rounds}).",
            name=name,
            players=len(event.players),
            rounds=event.last_paired,
        )
        number = index.current_tournament(app.db)
        if number and _stays_current(current := tournaments.load_event(app.db, number), event):
            yield _(
                "{other} is under way and stays current. To switch, run: scorekeeper tournament use {number}",
                other=current.settings.name,
                number=merged.number,
            )
        else:
            tournaments.make_current(app.db, merged.number)


def _stays_current(current: Event, new: Event) -> bool:
    return current.under_way and not (same_event(current, new) and result_count(new) > result_count(current))
