"""Two copies of one tournament, as when another program's file is imported again after more rounds."""

from collections import Counter
from collections.abc import Iterable

from scorekeeper.tournament.event import Event

_ENOUGH_IN_COMMON = 0.8


def _results(event: Event) -> Counter[tuple[int, ...]]:
    """Without names, which each format spells in its own way."""
    return Counter((table.round, *sorted(scores.values())) for table in event.tables if (scores := table.scores))


def result_count(event: Event) -> int:
    return _results(event).total()


def same_event(one: Event, other: Event) -> bool:
    """Whether most results of the shorter are in the longer. A few may have been corrected."""
    ours, theirs = _results(one), _results(other)
    return (ours & theirs).total() >= max(1, _ENOUGH_IN_COMMON * min(ours.total(), theirs.total()))


def counting(events: Iterable[Event]) -> list[Event]:
    """Of each tournament's versions, the earliest of those with most results."""
    versions: dict[str, list[Event]] = {}
    for event in events:
        versions.setdefault(event.tournament.version_of or event.tournament.id, []).append(event)
    return [max(own, key=result_count) if own[1:] else own[0] for own in versions.values()]
