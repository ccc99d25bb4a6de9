"""The side prizes: high game, high play, most full-rack plays and biggest upset."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.tournament.outcomes import Outcome
from scorekeeper.tournament.standings import Standing

_Claim = tuple[int, str, str]
"""The figure, name and detail of a prize that somebody might win."""


class Feats(Struct, frozen=True):
    """A player's best in one recorded game."""

    name: str
    best_word: str | None
    best_points: int | None
    full_racks: int


class Prize(Struct, frozen=True):
    """One winner of a side prize. `key` is the same in every language. `detail` is the word or the opponent."""

    key: str
    title: str
    name: str
    figure: int
    detail: str = ""


def prizes(standings: Sequence[Standing], feats: Sequence[Feats], ratings: Mapping[int, int | None]) -> Iterator[Prize]:
    """The side prizes among these players. Everyone who ties for a prize is named."""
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
