"""Who qualifies for a final or a play-off, and whether a correction has changed that since it was paired."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, pairwise

from msgspec import Struct

from scorekeeper.tournament.bracket import Bracket
from scorekeeper.tournament.entries import Pair
from scorekeeper.tournament.event import in_force
from scorekeeper.tournament.stages import Final, finalists, finals, stage_kind_of
from scorekeeper.tournament.standings import Standing, ranks_before_the_play_off, standings
from scorekeeper.tournament.state import Event


class WrongFinal(Struct, frozen=True):
    """A round of finals whose players are not the best by the standings before it. Players are by number."""

    division: str
    round: int
    seated: list[int]
    """The finalists, table by table."""
    qualified: list[int]
    """The players who would be in the final now, best first."""
    has_begun: bool
    """Whether a table of the round has a result or a recorded game."""


def can_qualify(event: Event, row: Standing, round_: int, *, is_cup: bool = False) -> bool:
    """Whether a player may be in a final or a play-off from this round: they are there, and have had a round.

    A cup has no earlier rounds.
    """
    return (is_cup or bool(row.outcomes)) and row.player in event.active and event.active[row.player] <= round_


def right_seeds(event: Event, bracket: Bracket) -> list[int] | None:
    """The seeds that a play-off would get now, best first. It is None if those that it has are still right.

    The seeds of a cup stand once it has a result, whatever happens to the ratings.
    """
    start = bracket.start
    division = event.players[start.seeds[0]].division
    earlier = [table for table in event.tables if table.division == division and table.round < start.round]
    has_begun = any(game.has_begun for match in bracket.matches for game in match.games)
    if any(table.is_out for table in earlier) or (has_begun and not earlier):
        return None
    rows = [row for row in standings(event, start.round - 1) if row.division == division]
    seeded = set(start.seeds)
    rows = [row for row in rows if row.player in seeded or can_qualify(event, row, start.round, is_cup=not earlier)]
    ranks = ranks_before_the_play_off(event, bracket)
    ranks = {row.player: ranks[row.player] for row in rows}
    if _follows_the_standings([[seed] for seed in start.seeds], ranks):
        return None
    return sorted(ranks, key=ranks.__getitem__)[: len(start.seeds)]


def wrong_finals(event: Event) -> Iterator[WrongFinal]:
    """Return the rounds of finals that would now be paired otherwise.

    A final is right if its seats follow the standings, or if they did until the director changed them.
    """
    rounds = {(table.division, table.round) for final in finals(event.tables) for table in final.tables}
    for division, round_ in sorted(rounds):
        if any(table.is_out and table.division == division and table.round < round_ for table in event.tables):
            # A result was taken back. The standings say nothing until it is entered again.
            continue
        tables = event.in_round(round_, division)
        seated = finalists(tables)
        rows = [row for row in standings(event, round_ - 1) if row.division == division]
        ranks = {row.player: row.rank for row in rows if row.player in seated or can_qualify(event, row, round_)}
        seatings = [[final.players for final in finals(tables)], _as_paired(event, division, round_)]
        if not any(_follows_the_standings(_best_first(seating, ranks), ranks) for seating in seatings if seating):
            has_begun = any(table.scores or table.recorded for table in tables)
            yield WrongFinal(division, round_, seated, list(ranks)[: len(seated)], has_begun)


def _as_paired(event: Event, division: str, round_: int) -> list[tuple[int, ...]]:
    """The tables of the final as they were paired, before any change of seats."""
    own = {number for number, player in event.players.items() if player.division == division}
    entries = [
        entry
        for entry in in_force(event.tournament.log)
        if isinstance(entry, Pair) and stage_kind_of(entry) == Final.kind
        if entry.round == round_ and entry.players[0] in own
    ]
    return [entry.players for entry in entries if entry.step == entries[-1].step]


def _best_first(tables: Sequence[Collection[int]], ranks: Mapping[int, int]) -> list[Collection[int]]:
    return sorted(tables, key=lambda table: sorted(ranks[player] for player in table if player in ranks))


def _follows_the_standings(tables: Sequence[Collection[int]], ranks: Mapping[int, int]) -> bool:
    """Whether nobody ranks above a player at a higher table. Those who are not in the final come after all tables."""
    groups = [sorted(ranks[player] for player in table if player in ranks) for table in tables]
    groups.append(sorted(ranks[player] for player in ranks.keys() - chain.from_iterable(tables)))
    return all(upper[-1] <= lower[0] for upper, lower in pairwise(filter(None, groups)))
