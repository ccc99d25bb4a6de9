"""The side prizes: high game, high play, most full-rack plays and biggest upset."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from scorekeeper.language import _
from scorekeeper.tournament.standings import Standing


class Feats(Struct, frozen=True):
    """A player's best in one recorded game."""

    name: str
    best_word: str | None
    best_points: int | None
    full_racks: int


class Prize(Struct, frozen=True):
    key: str
    title: str
    name: str
    figure: int
    detail: str = ""


def prizes(rows: Sequence[Standing], feats: Sequence[Feats], ratings: Mapping[int, int | None]) -> Iterator[Prize]:
    """Everyone who ties for a prize is named."""
    names = {row.player: row.name for row in rows}
    games = [game for row in rows for game in row.games]
    yield from _best(
        "high-game",
        _("High game"),
        ((g.points, names[g.player], ", ".join(names[p] for p, _s in g.against)) for g in games),
    )
    yield from _best("high-play", _("High play"), ((f.best_points or 0, f.name, f.best_word or "") for f in feats))
    full_racks: Counter[str] = Counter()
    for feat in feats:
        full_racks[feat.name] += feat.full_racks
    yield from _best("full-racks", _("Most full-rack plays"), ((count, name, "") for name, count in full_racks.items()))
    upsets = (
        (theirs - own, names[game.player], names[opponent])
        for game in games
        for opponent, score in game.against
        if game.points > score and (own := ratings.get(game.player)) and (theirs := ratings.get(opponent))
    )
    yield from _best("upset", _("Biggest upset"), upsets)


def _best(key: str, title: str, claims: Iterable[tuple[int, str, str]]) -> list[Prize]:
    every = dict.fromkeys(claims)
    top = max((figure for figure, _name, _detail in every), default=0)
    return [Prize(key, title, name, figure, detail) for figure, name, detail in every if figure == top > 0]
