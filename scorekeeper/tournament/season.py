"""The season's table: what an event is worth to each player, and the orders in which the ladder can be ranked."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from scorekeeper.language import N_, _
from scorekeeper.tournament.club_entries import LadderOrder, RankedBy
from scorekeeper.tournament.prizes import Prize
from scorekeeper.tournament.standings import Standing, exact, standings, with_unranked_last
from scorekeeper.tournament.state import Event

SeasonPoints = list[tuple[str, float]]
"""The name of each player of one event, with what the event is worth to them."""

MEASURES: dict[RankedBy, str] = {
    "wins": N_("Wins"),
    "share": N_("Wins, %"),
    "average": N_("Average"),
    "rating": N_("Rating"),
    "events": N_("Season points"),
}
"""The heading of the figure by which each order ranks, not yet translated."""

_PRIZE_PLACES = 3
_IN_WORDS: dict[RankedBy, str] = {
    "wins": N_("by wins"),
    "share": N_("by share of wins"),
    "average": N_("by average score"),
    "rating": N_("by rating"),
    "events": N_("by season points"),
}


def season_points(event: Event) -> SeasonPoints | None:
    """Return the share of their division that each player finished ahead of, from 100 to 0.

    Equal ranks share their points. Only players with a game count. The result is None until the event is over.
    """
    if event.under_way:
        return None
    points = []
    for _division, group in groupby(standings(event), key=lambda row: row.division):
        rows = [row for row in group if row.played.games]
        behind = len(rows)
        for _rank, level in groupby(rows, key=lambda row: row.rank):
            equals = list(level)
            behind -= len(equals)
            share = (behind + (len(equals) - 1) / 2) / max(1, len(rows) - 1)
            points += [(row.name, 100 * share if row.is_ranked else 0) for row in equals]
    return points


def best_sums(events: Iterable[Mapping[str, float]], best: int | None) -> dict[str, float]:
    """Return each player's sum over their `best` events, or over all. Each event has its points by player."""
    own = defaultdict(list)
    for event in events:
        for player, points in event.items():
            own[player].append(points)
    return {player: sum(sorted(points, reverse=True)[:best]) for player, points in own.items()}


def played_figures(rows: Sequence[Standing], by: RankedBy) -> dict[int, float]:
    """Return each player's share of wins in percent, their average, or else their wins, by player number."""
    if by == "share":
        return {row.player: 100 * row.played.wins / row.played.games for row in rows}
    if by == "average":
        return {row.player: row.played.points / row.played.games for row in rows}
    return {row.player: row.wins for row in rows}


def in_order(rows: Sequence[Standing], figures: Mapping[int, float], order: LadderOrder) -> list[Standing]:
    """Rank rows by their figures. The rows arrive ranked by wins, and equal figures stay in that order.

    A player who has no figure, or too few games, is listed after the others without a rank.
    """
    if order.by != "wins":

        def figure(row: Standing) -> tuple[bool, float]:
            return row.player in figures, exact(figures.get(row.player, 0))

        rows = sorted(rows, key=figure, reverse=True)
        for rank, (_figure, equals) in enumerate(groupby(rows, key=figure), 1):
            for row in equals:
                row.rank = rank
    unranked = {row.player for row in rows if row.player not in figures or row.played.games < order.least_games}
    return with_unranked_last(rows, unranked)


def season_places(rows: Sequence[Standing], figures: Mapping[int, float]) -> list[Prize]:
    """Return the prizes for the first places of the ladder. Everyone who shares such a place is named."""
    prizes = []
    for row in rows:
        if row.is_ranked and row.rank <= _PRIZE_PLACES:
            title = _("Champion") if row.rank == 1 else _("Place {place}", place=row.rank)
            prizes.append(Prize("place", title, row.name, exact(figures[row.player], 1), place=row.rank))
    return prizes


def order_in_words(order: LadderOrder) -> str:
    """Return an order as it stands after the ladder's title."""
    parts = [_(_IN_WORDS[order.by])]
    if order.best:
        parts.append(_("best events that count: {count}", count=order.best))
    if order.least_games:
        parts.append(_("games needed: {count}", count=order.least_games))
    return " · ".join([*parts, *([order.rules] if order.rules else [])])
