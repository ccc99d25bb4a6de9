"""What an entry overwrites, by which a merge tells a correction from a conflict."""

from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.tournament import entries
from scorekeeper.tournament.entries import Bye, Entry, Overwriting, Player, Settings
from scorekeeper.tournament.state import Event, Table

Details = TypeVar("Details", Settings, Player)
_UNSET = object()


def as_seen(event: Event, entry: Entry) -> Entry:
    """The entry with a note of what it changes in this event, by which a merge tells a correction from a conflict."""
    match entry:
        case entries.Configure():
            return replace(entry, was=event.settings)
        case entries.Amend():
            return replace(entry, was=event.players.get(entry.number))
        case Overwriting():
            return replace(entry, seen=in_its_place(event, entry))
    return entry


def in_its_place(event: Event, entry: Overwriting) -> str:
    """What an entry would overwrite, as text to compare. Empty for nothing."""
    match entry:
        case entries.Result() | entries.Clear():
            return seat_text(event.seats.get((entry.round, entry.players[0])))
        case entries.Forfeit() | entries.Bye():
            return seat_text(event.seats.get((entry.round, entry.number)))
        case entries.Unpair():
            tables = event.in_round(entry.round, entry.division)
            return " ".join(sorted(str(sorted(table.players)) for table in tables))
        case entries.Penalty():
            alike = (entry.round, entry.number, entry.spread)
            return str(sum((other.round, other.number, other.spread) == alike for other in event.penalties))
        case entries.HighWord():
            return high_word_text(event.high_words.get((entry.round, entry.number)))
        case entries.Award():
            return award_text(event.awards.get((folded(entry.title), entry.division)))
    return ""


def high_word_text(entry: entries.HighWord | None) -> str:
    """Return a high word as text to compare."""
    return f"{entry.word} {entry.points}" if entry and entry.word else ""


def award_text(entry: entries.Award | None) -> str:
    """Return an award as text to compare."""
    return " ".join(map(str, sorted(entry.players))) if entry else ""


def seat_text(seat: Table | Bye | None) -> str:
    """Return a bye or a table's result as text to compare. It is empty if there is neither."""
    if isinstance(seat, Bye):
        return f"{seat.counts_as} {seat.spread}"
    if seat is None or not (seat.slip or seat.forfeited):
        return ""
    scores = seat.slip or {}
    return " ".join(
        "forfeit" if player in seat.forfeited else str(scores.get(player)) for player in sorted(seat.players)
    )


def changed_elsewhere(event: Event, entry: Overwriting) -> bool:
    """Whether another laptop has put something else where the entry's writer looked."""
    return entry.seen is not None and in_its_place(event, entry) not in ("", entry.seen)


def with_changes(present: Details, was: Details | None, wanted: Details) -> Details:
    """Apply what the writer changed to the details as they are now."""
    return replace(present, **_merged(asdict(present), asdict(was or present), asdict(wanted)))


def _merged(now: Any, before: Any, wanted: Any) -> Any:
    """Merge one changed value. Mappings go key by key, so that two laptops can each date a different round."""
    if wanted == before:
        return now
    if now in (before, wanted):
        return wanted
    if not isinstance(wanted, dict):
        raise Illegal(_("The same detail was changed otherwise before."))
    keys = now | wanted
    merged = {key: _merged(*(each.get(key, _UNSET) for each in (now, before, wanted))) for key in keys}
    return {key: value for key, value in merged.items() if value is not _UNSET}
