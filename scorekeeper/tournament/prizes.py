"""Who wins what: places, teams and classes, and the feats from the high game to the biggest upset."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.tournament.classes import class_of
from scorekeeper.tournament.outcomes import Outcome
from scorekeeper.tournament.standings import Standing, counts_place_points, exact
from scorekeeper.tournament.state import Event

_Claim = tuple[int, str, str]
"""The figure, name and detail of a prize that somebody might win."""


class Feats(Struct, frozen=True):
    """A player's best play and number of full-rack plays in one recorded game."""

    name: str
    best_word: str | None
    best_points: int | None
    full_racks: int


class Prize(Struct, frozen=True):
    """One winner of a prize. `key` is the same in every language.

    A feat has no `place`, and its `detail` is the word or the opponent. The `figure` of any other prize is the
    winner's wins or place points, and a team's `detail` is the players who counted for it.
    """

    key: str
    title: str
    name: str
    figure: float
    detail: str = ""
    place: int | None = None
    prize_class: str | None = None


def all_prizes(
    event: Event | None, standings: Sequence[Standing], teams: Sequence[Standing], feats: Sequence[Feats]
) -> Iterator[tuple[str | None, Prize]]:
    """Each prize with its division: places, teams, classes and feats. A ladder has no `event`, and only feats.

    The division is None on a ladder, and for teams that are ranked across divisions, which come last.
    """
    ratings = {number: player.rating for number, player in event.players.items()} if event else {}
    for division, group in groupby(standings, key=lambda row: row.division):
        rows, found = list(group), list[Prize]()
        if event and division:
            places = event.prize_places(division)
            found += _place_prizes(event, rows, places)
            found += _team_prizes(event, [team for team in teams if team.division == division], places)
            found += _class_prizes(event, rows)
        names = {row.name for row in rows}
        found += feat_prizes(rows, [feat for feat in feats if feat.name in names], ratings)
        yield from ((division, prize) for prize in found)
    if event:
        across_divisions = [team for team in teams if team.division is None]
        yield from ((None, prize) for prize in _team_prizes(event, across_divisions, event.settings.prizes))


def _place_prizes(event: Event, standings: Sequence[Standing], places: int) -> Iterator[Prize]:
    """The prizes for the first places of one division. Everyone who shares such a place is named."""
    for row in _in_the_prizes(standings, places):
        yield Prize("place", _("Place {place}", place=row.rank), row.name, _record(event, row), place=row.rank)


def _team_prizes(event: Event, teams: Sequence[Standing], places: int) -> Iterator[Prize]:
    """The prizes for the first places of teams that are ranked together."""
    for row in _in_the_prizes(teams, places):
        players = "; ".join(event.names(dict.fromkeys(outcome.player for outcome in row.outcomes)))
        title = _("Teams: place {place}", place=row.rank)
        yield Prize("team", title, row.name, _record(event, row), players, row.rank)


def _class_prizes(event: Event, standings: Sequence[Standing]) -> Iterator[Prize]:
    """The prizes for the best of each class in one division, whether or not they also win a place."""
    classes: dict[str, list[tuple[str, Standing]]] = defaultdict(list)
    for row in standings:
        if row.outcomes and (name := class_of(event, row.player)):
            classes[folded(name)].append((name, row))
    for key in sorted(classes):
        name, best = classes[key][0]
        title = _("Best in class {name}", name=name)
        for _spelling, row in classes[key]:
            if row.rank == best.rank:
                yield Prize("class", title, row.name, _record(event, row), place=1, prize_class=name)


def _in_the_prizes(standings: Sequence[Standing], places: int) -> list[Standing]:
    """The rows that win a place. Before the first round everybody shares first place, and nobody has won it."""
    return [row for row in standings if row.rank <= places and row.outcomes]


def _record(event: Event, row: Standing) -> float:
    return exact(row.place_points if counts_place_points(event) else row.wins, 2)


def feat_prizes(
    standings: Sequence[Standing], feats: Sequence[Feats], ratings: Mapping[int, int | None]
) -> Iterator[Prize]:
    """The feats among these players. Everyone who ties for a prize is named."""
    names = {standing.player: standing.name for standing in standings}
    games = [game for standing in standings for game in standing.games]
    yield from _best("high-game", _("High game"), _game_scores(games, names))
    plays = [(feat.best_points or 0, feat.name, feat.best_word or "") for feat in feats]
    yield from _best("high-play", _("High play"), plays)
    yield from _best("full-racks", _("Most full-rack plays"), _full_racks(feats))
    yield from _best("upset", _("Biggest upset"), _upsets(games, names, ratings))


def _game_scores(games: Iterable[Outcome], names: Mapping[int, str]) -> Iterator[_Claim]:
    for game in games:
        opponents = ", ".join(names[opponent] for opponent, _score in game.against)
        yield game.points, names[game.player], opponents


def _full_racks(feats: Iterable[Feats]) -> list[_Claim]:
    counts: Counter[str] = Counter()
    for feat in feats:
        counts[feat.name] += feat.full_racks
    return [(count, name, "") for name, count in counts.items()]


def _upsets(games: Iterable[Outcome], names: Mapping[int, str], ratings: Mapping[int, int | None]) -> Iterator[_Claim]:
    """Each win between two rated players, with how much higher the loser's rating is."""
    for game in games:
        beaten = [opponent for opponent, score in game.against if game.won_against(opponent, score) == 1]
        for opponent in beaten:
            own, theirs = ratings.get(game.player), ratings.get(opponent)
            if own and theirs:
                yield theirs - own, names[game.player], names[opponent]


def _best(key: str, title: str, claims: Iterable[_Claim]) -> list[Prize]:
    distinct = dict.fromkeys(claims)
    top = max((figure for figure, _name, _detail in distinct), default=0)
    if top <= 0:
        return []
    return [Prize(key, title, name, figure, detail) for figure, name, detail in distinct if figure == top]
