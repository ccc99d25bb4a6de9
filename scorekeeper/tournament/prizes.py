"""Who wins what: places, teams and classes, and the feats from the high game to the biggest upset."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.tournament.classes import class_of
from scorekeeper.tournament.eligibility import is_eligible
from scorekeeper.tournament.outcomes import Outcome
from scorekeeper.tournament.standings import Standing, counts_place_points, exact
from scorekeeper.tournament.state import Event


class _Claim(NamedTuple):
    """A feat that might win a prize, with the word that was played or the opponents."""

    figure: int
    name: str
    word: str = ""
    opponents: tuple[str, ...] = ()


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
    opponents: tuple[str, ...] = ()
    """The players against whom a feat was achieved."""


def all_prizes(
    event: Event | None, standings: Sequence[Standing], teams: Sequence[Standing], feats: Sequence[Feats]
) -> Iterator[tuple[str | None, Prize]]:
    """Return each prize with its division: places, teams, classes and feats. A ladder has no `event`, and only feats.

    The division is None on a ladder, and for teams that are ranked across divisions, which come last.
    """
    ratings = {number: player.rating for number, player in event.players.items()} if event else {}
    for division, group in groupby(standings, key=lambda row: row.division):
        rows, found = list(group), list[Prize]()
        if event and division:
            places = event.prize_places(division)
            eligible = [row for row in rows if is_eligible(event, row)]
            found += _place_prizes(event, eligible, places)
            found += _team_prizes(event, [team for team in teams if team.division == division], places)
            found += _class_prizes(event, eligible)
        barred = event.disqualified if event else {}
        names = {row.name for row in rows if row.player not in barred}
        found += feat_prizes(rows, [feat for feat in feats if feat.name in names], ratings, barred)
        yield from ((division, prize) for prize in found)
    if event:
        across_divisions = [team for team in teams if team.division is None]
        yield from ((None, prize) for prize in _team_prizes(event, across_divisions, event.settings.prizes))


def _place_prizes(event: Event, standings: Sequence[Standing], places: int) -> Iterator[Prize]:
    """The prizes for the first places of one division. Everyone who shares such a place is named."""
    for place, row in _in_the_prizes(standings, places):
        yield Prize("place", _("Place {place}", place=place), row.name, _record(event, row), place=place)


def _team_prizes(event: Event, teams: Sequence[Standing], places: int) -> Iterator[Prize]:
    """The prizes for the first places of teams that are ranked together."""
    for place, row in _in_the_prizes([team for team in teams if team.games], places):
        players = "; ".join(event.names(dict.fromkeys(outcome.player for outcome in row.outcomes)))
        title = _("Teams: place {place}", place=place)
        yield Prize("team", title, row.name, _record(event, row), players, place)


def _class_prizes(event: Event, standings: Sequence[Standing]) -> Iterator[Prize]:
    """The prizes for the best of each class in one division, whether or not they also win a place."""
    classes: dict[str, list[tuple[str, Standing]]] = defaultdict(list)
    for row in standings:
        if name := class_of(event, row.player):
            classes[folded(name)].append((name, row))
    for key in sorted(classes):
        name, best = classes[key][0]
        title = _("Best in class {name}", name=name)
        for _spelling, row in classes[key]:
            if row.rank == best.rank:
                yield Prize("class", title, row.name, _record(event, row), place=1, prize_class=name)


def passed_over(event: Event, standings: Sequence[Standing]) -> list[Standing]:
    """The players who would win a place or a class prize by their rank, but are not eligible for it."""
    found = []
    for division, group in groupby(standings, key=lambda row: row.division or ""):
        rows = list(group)
        eligible = [row for row in rows if is_eligible(event, row)]
        eligible_players = {row.player for row in eligible}
        for row in rows:
            if eligible and row.wins and row.is_ranked and row.player not in eligible_players:
                ahead = [other for other in eligible if other.rank < row.rank]
                own_class = folded(class_of(event, row.player) or "")
                classes_ahead = {folded(class_of(event, other.player) or "") for other in ahead}
                if len(ahead) < event.prize_places(division) or (own_class and own_class not in classes_ahead):
                    found.append(row)
    return found


def _in_the_prizes(standings: Sequence[Standing], places: int) -> Iterator[tuple[int, Standing]]:
    """The rows that win a place, each with that place. Places are counted among these rows alone."""
    place = 1
    for _rank, group in groupby(standings, key=lambda row: row.rank):
        if place > places:
            return
        level = list(group)
        yield from ((place, row) for row in level)
        place += len(level)


def _record(event: Event, row: Standing) -> float:
    return exact(row.place_points if counts_place_points(event) else row.wins, 2)


def feat_prizes(
    standings: Sequence[Standing],
    feats: Sequence[Feats],
    ratings: Mapping[int, int | None],
    barred: Container[int] = (),
) -> Iterator[Prize]:
    """The feats among these players, of whom the `barred` win none. Everyone who ties for a prize is named."""
    names = {standing.player: standing.name for standing in standings}
    games = [game for standing in standings if standing.player not in barred for game in standing.games]
    yield from _best("high-game", _("High game"), _game_scores(games, names))
    plays = [_Claim(feat.best_points or 0, feat.name, feat.best_word or "") for feat in feats]
    yield from _best("high-play", _("High play"), plays)
    yield from _best("full-racks", _("Most full-rack plays"), _full_racks(feats))
    yield from _best("upset", _("Biggest upset"), _upsets(games, names, ratings))


def _game_scores(games: Iterable[Outcome], names: Mapping[int, str]) -> Iterator[_Claim]:
    for game in games:
        opponents = tuple(names[opponent] for opponent, _score in game.against)
        yield _Claim(game.points, names[game.player], opponents=opponents)


def _full_racks(feats: Iterable[Feats]) -> list[_Claim]:
    counts: Counter[str] = Counter()
    for feat in feats:
        counts[feat.name] += feat.full_racks
    return [_Claim(count, name) for name, count in counts.items()]


def _upsets(games: Iterable[Outcome], names: Mapping[int, str], ratings: Mapping[int, int | None]) -> Iterator[_Claim]:
    """Yield each win between two rated players, with how much higher the loser's rating is."""
    for game in games:
        beaten = [opponent for opponent, score in game.against if game.won_against(opponent, score) == 1]
        for opponent in beaten:
            own, theirs = ratings.get(game.player), ratings.get(opponent)
            if own and theirs:
                yield _Claim(theirs - own, names[game.player], opponents=(names[opponent],))


def _best(key: str, title: str, claims: Iterable[_Claim]) -> list[Prize]:
    distinct = dict.fromkeys(claims)
    top = max((claim.figure for claim in distinct), default=0)
    if top <= 0:
        return []
    return [
        Prize(key, title, name, figure, word or ", ".join(opponents), opponents=opponents)
        for figure, name, word, opponents in distinct
        if figure == top
    ]
