"""Several versions of one tournament, as when another program's file is imported again, corrected or grown."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import name_key
from scorekeeper.tournament.entries import FIRST_STEP, Choose, Join
from scorekeeper.tournament.outcomes import outcomes
from scorekeeper.tournament.state import Event, Table

T = TypeVar("T")
Claim = tuple[str, bool, int, bool, str]
"""Among the versions of one tournament, the one with the greatest claim counts."""

_SHARE_OF_GAMES = 0.8
_SHARE_OF_NAMED_SCORES = 0.5


def is_foreign(event: Event) -> bool:
    """Whether a tournament began as another program's file."""
    return any(entry.step == FIRST_STEP and isinstance(entry, Join) for entry in event.tournament.log)


def result_count(event: Event) -> int:
    """Count the tables that have a result."""
    return sum(table.scores is not None for table in event.tables)


def games_in(event: Event) -> Counter[tuple[int, ...]]:
    """Return each game as its round and its scores. Names are left out, since they are often cut or corrected."""
    return Counter((table.round, *sorted(scores.values())) for table in event.tables if (scores := table.scores))


def named_scores(event: Event) -> dict[tuple[int, str], int]:
    """Return each player's score, by round and `name_key`."""
    keys = {number: name_key(player.name) for number, player in event.players.items()}
    return {
        (table.round, keys[player]): score for table in event.tables for player, score in (table.scores or {}).items()
    }


def same_event(one: Event, other: Event) -> bool:
    """Whether most results of the shorter are in the longer. Scores or names may have been corrected."""
    dates = {one.settings.date, other.settings.date} - {None}
    games = games_in(one), games_in(other)
    if len(dates) > 1:
        # A corrected date leaves every game as it was.
        return games[0] == games[1] and games[0].total() > 1
    scores = Counter(named_scores(one).items()), Counter(named_scores(other).items())
    return _share_in_common(*games) >= _SHARE_OF_GAMES or _share_in_common(*scores) >= _SHARE_OF_NAMED_SCORES


def _share_in_common(one: Counter[T], other: Counter[T]) -> float:
    return (one & other).total() / max(1, min(one.total(), other.total()))


def contradictions(stored: Event, other: Event) -> list[str]:
    """A sentence for each result of the stored version that the other has differently."""
    theirs, sentences = named_scores(other), []
    their_games, rounds_played = games_in(other), {round_ for round_, _name in theirs}
    for table in stored.tables:
        if not (scores := table.scores) or table.round not in rounds_played:
            continue
        names = stored.names(scores)
        new = [theirs.get((table.round, name_key(name))) for name in names]
        # Where a name is spelt otherwise, only the scores can be compared.
        respelt = None in new and (table.round, *sorted(scores.values())) in their_games
        if new != list(scores.values()) and not respelt and any(score is not None for score in new):
            change = _("Changed: {old} → {new}", old=scoreline(names, list(scores.values())), new=scoreline(names, new))
            sentences.append(f"{_('Round {round}', round=table.round)}: {change}.")
    return sentences


def says_the_same(one: Event, other: Event) -> bool:
    """Whether two versions have the same players and rounds, the same tables and results, and the same records."""

    def content(event: Event) -> object:
        keys = {number: name_key(player.name) for number, player in event.players.items()}
        tables = {
            (table.round, *sorted(keys[player] for player in table.playing)) for table in event.tables if table.is_out
        }
        records = {
            (each.round, keys[each.player], each.wins, each.spread) for each in outcomes(event) if each.kind != "absent"
        }
        ratings = {keys[number]: player.rating for number, player in event.players.items()}
        return ratings, event.settings.rounds, tables, records, named_scores(event)

    return content(one) == content(other)


def versions_that_count(events: Iterable[Event]) -> list[Event]:
    """Return one version of each tournament: the one that was last chosen, or else the one with most results."""
    families: dict[str, list[Event]] = {}
    for event in events:
        families.setdefault(event.tournament.family, []).append(event)
    return [max(versions, key=claim) if versions[1:] else versions[0] for versions in families.values()]


def claim(event: Event) -> Claim:
    """Return a version's claim to count."""
    choice_is_undone = not event.chosen and any(isinstance(entry, Choose) for entry in event.tournament.log)
    return (
        event.chosen,
        not choice_is_undone,
        result_count(event),
        event.tournament.version_of is None,
        event.tournament.id,
    )


def same_players(old: Event, new: Event, origin: Event | None = None) -> dict[int, int]:
    """Map the players' numbers in one version to those in another, by name or else by a game with the same scores.

    `origin` is the old version before anything was entered into it, whose names are tried too.
    """
    free = {name_key(player.name): number for number, player in new.players.items()}
    numbers: dict[int, int] = {}
    for number, player in [*old.players.items(), *(origin.players.items() if origin else ())]:
        if number not in numbers and name_key(player.name) in free:
            numbers[number] = free.pop(name_key(player.name))
    unmatched = set(new.players).difference(numbers.values())
    by_game = {game: player for game, player in _sides(new) if player in unmatched}
    for game, number in _sides(old):
        if number not in numbers and by_game.get(game) in unmatched:
            numbers[number] = by_game[game]
            unmatched.remove(by_game[game])
    return numbers


def _sides(event: Event) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield each player of each game, after the round, their own score and all the game's scores."""
    for table in event.tables:
        scores = table.scores or {}
        for player, score in scores.items():
            yield (table.round, score, *sorted(scores.values())), player


def same_table(table: Table, numbers: Mapping[int, int], new: Event) -> Table | None:
    """Return the table of another version at which the same players meet in the same round, if it has one."""
    players = {numbers.get(player) for player in table.players}
    seat = new.seats.get((table.round, numbers.get(table.players[0], -1)))
    return seat if isinstance(seat, Table) and set(seat.players) == players else None
