"""Who wins what: places, teams and classes, and the feats from the high game to the biggest upset."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from scorekeeper.language import N_, _
from scorekeeper.names import folded
from scorekeeper.tournament.classes import class_of
from scorekeeper.tournament.eligibility import is_eligible
from scorekeeper.tournament.entries import FeatKind, ListedPrize
from scorekeeper.tournament.outcomes import Outcome
from scorekeeper.tournament.standings import Standing, counts_place_points, exact, ranked, tally
from scorekeeper.tournament.state import Event
from scorekeeper.tournament.team_matches import games_by_board
from scorekeeper.tournament.teams import last_round_of

_FEAT_TITLES: dict[FeatKind, str] = {
    "high-game": N_("High game"),
    "high-play": N_("High play"),
    "full-racks": N_("Most full-rack plays"),
    "upset": N_("Biggest upset"),
}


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
    A prize by hand has no figure.
    """

    key: str
    title: str
    name: str
    figure: float | None
    detail: str = ""
    place: int | None = None
    prize_class: str | None = None
    opponents: tuple[str, ...] = ()
    """The players against whom a feat was achieved."""
    cents: int | None = None
    """The winner's share of the listed money. It is None if the prize has no amount."""
    item: str = ""
    winners: int = 1
    """The number of winners who share the listed prize."""
    passed_down: bool = False
    """Whether the winner ended lower than the prize's place, because somebody ahead took another prize."""


def all_prizes(
    event: Event | None, standings: Sequence[Standing], teams: Sequence[Standing], feats: Sequence[Feats]
) -> Iterator[tuple[str | None, Prize]]:
    """Return each prize with its division: places, teams, classes and feats. A ladder has no `event`, and only feats.

    The division is None on a ladder, and for teams that are ranked across divisions, which come last.
    """
    for division, group in groupby(standings, key=lambda row: row.division):
        rows, found = list(group), list[Prize]()
        if event and division:
            places = event.prize_places(division)
            eligible = [row for row in rows if is_eligible(event, row)]
            found += _place_prizes(event, eligible, places)
            found += _team_prizes(event, [team for team in teams if team.division == division], places)
            found += _class_prizes(event, eligible)
        undecided = {row.name for row in rows if row.is_open}
        found = [prize for prize in found if prize.name not in undecided]
        found += _board_prizes(event, division, rows) if event and division else []
        found += feat_prizes(event, rows, feats, {row.player for row in rows})
        yield from ((division, prize) for prize in found)
    if event:
        across_divisions = [team for team in teams if team.division is None]
        yield from ((None, prize) for prize in _team_prizes(event, across_divisions, event.settings.prizes))


def _place_prizes(event: Event, standings: Sequence[Standing], places: int) -> Iterator[Prize]:
    """The prizes for the first places of one division. Everyone who shares such a place is named."""
    for place, row in _in_the_prizes(standings, places):
        yield Prize("place", _("Place {place}", place=place), row.name, record_of(event, row), place=place)


def _team_prizes(event: Event, teams: Sequence[Standing], places: int) -> Iterator[Prize]:
    """The prizes for the first places of teams that are ranked together."""
    for place, row in _in_the_prizes([team for team in teams if team.games], places):
        yield team_prize(event, row, place)


def _board_prizes(event: Event, division: str, standings: Sequence[Standing]) -> Iterator[Prize]:
    """The best player of each board of the team matches, by wins and then spread in their games on that board."""
    if not event.settings.team_matches:
        return
    for board, games in games_by_board(event, division, last_round_of(standings)).items():
        rows = [tally(player, event.players[player].name, division, own) for player, own in games.items()]
        for row in ranked([row for row in rows if row.player not in event.disqualified], ("wins", "spread")):
            if row.rank == 1:
                title = _("Best on board {number}", number=board)
                yield Prize("board", title, row.name, row.wins, event.players[row.player].team or "")


def team_prize(event: Event, team: Standing, place: int) -> Prize:
    """Return the prize of a team, with the players who counted for it."""
    players = "; ".join(event.names(dict.fromkeys(outcome.player for outcome in team.outcomes)))
    return Prize("team", _("Teams: place {place}", place=place), team.name, record_of(event, team), players, place)


def title_of(prize: ListedPrize) -> str:
    """Return the name of a listed prize in the display language."""
    match prize.kind:
        case "place":
            return _("Place {place}", place=prize.place)
        case "team":
            return _("Teams: place {place}", place=prize.place)
        case "class":
            return _("Class {name}: place {place}", name=prize.prize_class, place=prize.place)
        case "by-hand":
            return prize.title
    feat = _(_FEAT_TITLES[prize.kind])
    return _("Class {name}: {feat}", name=prize.prize_class, feat=feat) if prize.prize_class else feat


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
                yield Prize("class", title, row.name, record_of(event, row), place=1, prize_class=name)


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


def record_of(event: Event, row: Standing) -> float:
    """Return the figure that a place is shown with: wins, or place points."""
    if row.match_points is not None:
        return row.match_points
    return exact(row.place_points if counts_place_points(event) else row.wins, 2)


def feat_prizes(
    event: Event | None, standings: Sequence[Standing], feats: Sequence[Feats], players: Container[int]
) -> Iterator[Prize]:
    """Yield the best feats of these `players`, whose opponents are in the standings too. All who tie are named."""
    names = {standing.player: standing.name for standing in standings}
    barred = event.disqualified if event else {}
    own_names = {name for player, name in names.items() if player in players and player not in barred}
    feats = [feat for feat in feats if feat.name in own_names]
    games = [game for standing in standings if standing.name in own_names for game in standing.games]
    ratings = {number: player.rating for number, player in event.players.items()} if event else {}
    plays = [_Claim(feat.best_points or 0, feat.name, feat.best_word or "") for feat in feats]
    yield from _best("high-game", _game_scores(games, names))
    yield from _best("high-play", [*plays, *(_high_words(event, games) if event else ())])
    yield from _best("full-racks", _full_racks(feats))
    yield from _best("upset", _upsets(games, names, ratings))


def _high_words(event: Event, games: Iterable[Outcome]) -> Iterator[_Claim]:
    """Yield the plays that the slips of these games name."""
    for game in games:
        if play := event.high_words.get((game.round, game.player)):
            yield _Claim(play.points, event.players[game.player].name, play.word)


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


def _best(key: FeatKind, claims: Iterable[_Claim]) -> list[Prize]:
    distinct = dict.fromkeys(claims)
    top = max((claim.figure for claim in distinct), default=0)
    if top <= 0:
        return []
    return [
        Prize(key, _(_FEAT_TITLES[key]), name, figure, word or ", ".join(opponents), opponents=opponents)
        for figure, name, word, opponents in distinct
        if figure == top
    ]
