"""Storing a tournament from another laptop or another program."""

from collections.abc import Iterator

from msgspec.structs import replace

from scorekeeper.club.club import Club
from scorekeeper.club.ledger import Ledger
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Remedy
from scorekeeper.language import _
from scorekeeper.store import glances, logs, tournaments
from scorekeeper.store.merging import merge_tournament
from scorekeeper.tournament.entries import Tournament
from scorekeeper.tournament.event import Event, play_through
from scorekeeper.tournament.versions import result_count, same_event


def store_foreign(tournament: Tournament, club: Club) -> Iterator[Notice]:
    """tsh and TOU files have no ids, so their results tell whether the event is here already."""
    event, tournament = play_through(tournament), replace(tournament, id=logs.id_from(tournament.log))
    older = next((other for other in Ledger(club.db).events.values() if same_event(other, event)), None)
    if older and not tournaments.number_of(club.db, tournament.id):
        tournament = replace(tournament, version_of=older.tournament.version_of or older.tournament.id)
        yield Notice(
            "stored",
            _(
                "This is another version of {name}. The ladder counts the one with more results.",
                name=older.settings.name,
            ),
        )
    yield from store_tournament(tournament, club)


def store_tournament(tournament: Tournament, club: Club) -> Iterator[Notice]:
    event, merged = play_through(tournament), merge_tournament(club.db, tournament)
    name = event.settings.name
    if merged.how == "known":
        yield Notice("known", _("The tournament {name} is here already.", name=name))
    elif merged.rival:
        message = _(
            "CONFLICT: the tournament {name} was changed on both laptops. The other version is kept as number {number}."
        )
        yield Notice(
            "conflict",
            message.format(name=name, number=merged.number),
            Remedy("show-tournament-history", merged.number),
        )
    elif merged.how == "extended":
        yield Notice("stored", _("The tournament {name} has grown, and is extended.", name=name))
    else:
        yield Notice(
            "stored",
            _(
                "The tournament {name} is added (players: {players}, rounds: {rounds}).",
                name=name,
                players=len(event.players),
                rounds=event.last_paired,
            ),
        )
        number = glances.current_tournament(club.db)
        if number and _stays_current(current := tournaments.load_event(club.db, number), event):
            message = _("{other} is under way and stays current.", other=current.settings.name)
            yield Notice("not-current", message, Remedy("use-tournament", merged.number))
        else:
            tournaments.make_current(club.db, merged.number)


def _stays_current(current: Event, new: Event) -> bool:
    return current.under_way and not (same_event(current, new) and result_count(new) > result_count(current))
