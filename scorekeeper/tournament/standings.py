"""The one ranking that display, pairing and export all use."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence, Set
from functools import partial
from itertools import groupby

from msgspec import Struct

from scorekeeper.tournament.bracket import Bracket
from scorekeeper.tournament.entries import TieBreak
from scorekeeper.tournament.outcomes import Outcome, outcomes
from scorekeeper.tournament.stages import Final, finals, main_stage
from scorekeeper.tournament.state import Event, Table

Walkover = tuple[int, int]
"""A player who was there, and an opponent who forfeited."""


class GameTotals(Struct, array_like=True):
    """The sums over the games that a player really played, without byes, forfeits and penalties."""

    games: int = 0
    wins: float = 0
    spread: float = 0
    points: int = 0
    place_points: float = 0

    def add(self, other: "GameTotals") -> None:
        """Add the sums of further games to these."""
        self.games += other.games
        self.wins += other.wins
        self.spread += other.spread
        self.points += other.points
        self.place_points += other.place_points


class Standing(Struct):
    """A player's record. `player` is their number, and `rank` is shared by equal records."""

    player: int
    name: str
    division: str | None
    outcomes: Sequence[Outcome]
    wins: float
    losses: float
    spread: float
    points: int
    place_points: float
    played: GameTotals
    rank: int = 1
    match_points: int | None = None
    """A team's points from its matches, where teams play matches."""
    is_open: bool = False
    """Whether the player's place depends on a match of a play-off that is not decided."""
    is_ranked: bool = True
    """False for a player who is listed after the others. Their `rank` then serves only for sorting."""

    @property
    def shown_rank(self) -> int | None:
        """The player's rank as reports give it. It is None if the player is not ranked."""
        return self.rank if self.is_ranked else None

    @property
    def games(self) -> list[Outcome]:
        """The outcomes of the games that were really played."""
        return [outcome for outcome in self.outcomes if outcome.kind == "game"]

    @property
    def win_share(self) -> float | None:
        """The share of the played games that were won, from 0 to 1. None before the first."""
        return exact(self.played.wins / self.played.games, 4) if self.played.games else None

    @property
    def average(self) -> float | None:
        """The player's average score in a game. It is None before their first game."""
        return exact(self.played.points / self.played.games, 1) if self.played.games else None


def exact(number: float, digits: int = 6) -> float:
    """Round a number, and drop the fraction of a whole one, so that equal records compare equal."""
    rounded = round(number, digits)
    return int(rounded) if rounded == int(rounded) else rounded


def place_points(outcome: Outcome) -> float:
    """4, 3, 2 and 1 at a table of four, shared on a tie.

    At a smaller table they also run evenly from 4 to 1, so that a seat is worth the same on average at any table.
    A bye counts as a first place, a half bye as that average, and a round that was missed as nothing.
    """
    return 1 + 3 * outcome.wins if outcome.kind in ("game", "bye", "half") else 0


def counts_place_points(event: Event) -> bool:
    """Whether records are told in place points, as they are where wins would be fractions."""
    if event.settings.table_size > 2 or "place-points" in event.settings.tie_breaks:
        return True
    return any(len(table.players) > 2 for table in main_stage(event.tables).tables)


def standings(event: Event, after_round: int | None = None) -> list[Standing]:
    """The standings, division by division. Those who played a final or a play-off come first, by its result."""
    own = _by_player(outcomes(event, after_round))
    tables = [table for table in event.tables if after_round is None or table.round <= after_round]
    rows: list[Standing] = []
    for division in event.divisions:
        tallies = _tallies(event, division, own)
        played = [table for table in tables if table.division == division]
        if bracket := event.bracket(division, after_round):
            rows += _after_the_play_off(tallies, _ranks_before(event, bracket, tallies, played), bracket)
        else:
            rows += _in_order(event, tallies, played)
    return with_unranked_last(rows, event.disqualified) if event.disqualified else rows


def with_unranked_last(rows: Sequence[Standing], unranked: Container[int]) -> list[Standing]:
    """Move these players to the end of their divisions, without a rank. Those whom they were ahead of move up."""
    moved = []
    for _division, group in groupby(rows, key=lambda row: row.division):
        own = list(group)
        for row in own:
            row.is_ranked = row.player not in unranked
        own.sort(key=lambda row: not row.is_ranked)
        moved += numbered([list(equals) for _key, equals in groupby(own, key=lambda row: (row.is_ranked, row.rank))])
    return moved


def _tallies(event: Event, division: str, own: Mapping[int, list[Outcome]]) -> list[Standing]:
    # Those who share a rank are listed by rating, which also seeds the first round.
    numbers = sorted(event.division(division), key=lambda number: -(event.players[number].rating or 0))
    return [tally(number, event.players[number].name, division, own[number]) for number in numbers]


def _in_order(event: Event, rows: list[Standing], tables: Sequence[Table]) -> list[Standing]:
    """One division's rows, ranked by the tie-breaks and by the finals among its tables."""
    order, forfeits = event.settings.tie_breaks, walkovers(tables)
    if played := finals(tables):
        before = ranked([_without_finals(row, played) for row in rows], order, forfeits)
        return _after_finals(rows, {row.player: row.rank for row in before}, played)
    return ranked(rows, order, forfeits)


def ranks_before_the_play_off(event: Event, bracket: Bracket) -> dict[int, int]:
    """The rank of each player of a play-off's division without the play-off's games. In a cup it goes by rating."""
    division = event.players[bracket.start.seeds[0]].division
    tables = [table for table in event.tables if table.division == division]
    return _ranks_before(event, bracket, _tallies(event, division, _by_player(outcomes(event))), tables)


def _ranks_before(event: Event, bracket: Bracket, rows: Sequence[Standing], tables: Sequence[Table]) -> dict[int, int]:
    first = bracket.start.round
    if not any(table.round < first for table in tables):
        ratings = {row.player: -(event.players[row.player].rating or 0) for row in rows}
        in_order = sorted(ratings.values())
        return {player: 1 + bisect_left(in_order, rating) for player, rating in ratings.items()}
    earlier = [tally(row.player, row.name, row.division, [o for o in row.outcomes if o.round < first]) for row in rows]
    return {row.player: row.rank for row in _in_order(event, earlier, [each for each in tables if each.round < first])}


def _after_the_play_off(rows: list[Standing], ranks_before: Mapping[int, int], bracket: Bracket) -> list[Standing]:
    """Rank the players by how far they went. Players who went equally far keep their earlier order."""

    def key(row: Standing) -> tuple[int, ...]:
        lowest, highest = bracket.levels.get(row.player, (-1, -1))
        return -highest, -lowest, ranks_before[row.player]

    for row in rows:
        row.is_open = row.player in bracket.open_places
    in_order = sorted(rows, key=lambda row: (key(row), bracket.seeds.get(row.player, 0)))
    return numbered(list(equals) for _key, equals in groupby(in_order, key=key))


def _without_finals(row: Standing, played: Sequence[Final]) -> Standing:
    rounds = {round_ for final in played if row.player in final.players for round_ in final.rounds}
    return tally(row.player, row.name, row.division, [each for each in row.outcomes if each.round not in rounds])


def _after_finals(rows: list[Standing], ranks_before: Mapping[int, int], played: Sequence[Final]) -> list[Standing]:
    """A later final ranks above an earlier one, and of two in one round the one with the best-placed player.

    Several games between the same players are one final. Where it leaves players level, their earlier order holds.
    """
    keys: dict[int, tuple[float, ...]] = {row.player: (0, ranks_before[row.player]) for row in rows}
    by_player = {row.player: row for row in rows}
    for final in played:
        seed = min((ranks_before[player], player) for player in final.players)
        for player in final.players:
            games = [each for each in by_player[player].outcomes if each.round in final.rounds]
            forfeits = sum(each.kind == "forfeit" for each in games)
            wins, spread = exact(sum(each.wins for each in games)), exact(sum(each.spread for each in games))
            keys[player] = (-final.last_round, *seed, -wins, forfeits, -spread, ranks_before[player])

    def key(row: Standing) -> tuple[float, ...]:
        return keys[row.player]

    return numbered(list(equals) for _key, equals in groupby(sorted(rows, key=key), key=key))


def head_to_head(row: Standing) -> dict[int, list[tuple[int, int]]]:
    """The player's score and the opponent's in every game between the two, by opponent."""
    met = defaultdict(list)
    for outcome in row.outcomes:
        for opponent, score in outcome.against:
            met[opponent].append((outcome.points, score))
    return met


def wins_against(row: Standing, opponent: int) -> list[float]:
    """What each game against one opponent was worth: 1, a half or 0."""
    return [
        game.won_against(other, score) for game in row.outcomes for other, score in game.against if other == opponent
    ]


def walkovers(tables: Iterable[Table]) -> list[Walkover]:
    """The forfeits at these tables that count head-to-head."""
    forfeited = [table for table in main_stage(tables).tables if table.forfeited]
    return [(winner, loser) for table in forfeited for winner in table.playing for loser in table.forfeited]


def _by_player(found: Iterable[Outcome]) -> dict[int, list[Outcome]]:
    own = defaultdict(list)
    for outcome in found:
        own[outcome.player].append(outcome)
    return own


def tally(player: int, name: str, division: str | None, own: list[Outcome]) -> Standing:
    """The record that these outcomes add up to, not yet ranked."""
    wins, losses = exact(sum(o.wins for o in own)), exact(sum(o.losses for o in own))
    spread, points = exact(sum(o.spread for o in own)), sum(o.points for o in own)
    played = game_totals([outcome for outcome in own if outcome.kind == "game"])
    return Standing(
        player, name, division, own, wins, losses, spread, points, exact(sum(map(place_points, own))), played
    )


def game_totals(games: Sequence[Outcome]) -> GameTotals:
    """Add up the outcomes of games."""
    wins, spread = sum(game.wins for game in games), sum(game.spread for game in games)
    return GameTotals(len(games), wins, spread, sum(game.points for game in games), sum(map(place_points, games)))


def ranked(rows: list[Standing], order: Sequence[TieBreak], walkovers: Sequence[Walkover] = ()) -> list[Standing]:
    """The rows in order, with their ranks set.

    Each tie-break in turn splits the groups of players whom the ones before it left level.
    """
    wins = {row.player: row.wins for row in rows}
    groups = [rows]
    for tie_break in order:
        split: list[list[Standing]] = []
        for group in groups:
            level = {row.player for row in group}
            merit = partial(_merit, tie_break, level, wins, walkovers)
            split += [list(equals) for _key, equals in groupby(sorted(group, key=merit, reverse=True), key=merit)]
        groups = split
    return numbered(groups)


def numbered(groups: Iterable[list[Standing]]) -> list[Standing]:
    """Give each group of equal rows the next rank, and return all rows in order."""
    rows: list[Standing] = []
    for equals in groups:
        for row in equals:
            row.rank = len(rows) + 1
        rows += equals
    return rows


def _merit(
    tie_break: TieBreak, level: Set[int], wins: Mapping[int, float], walkovers: Sequence[Walkover], row: Standing
) -> tuple[float, ...]:
    match tie_break:
        case "wins":
            return row.wins, -row.losses
        case "place-points":
            return (row.place_points,)
        case "spread":
            return (row.spread,)
        case "points":
            return (row.points,)
        case "head-to-head":
            results = [
                win for opponent in head_to_head(row) if opponent in level for win in wins_against(row, opponent)
            ]
            results += [
                winner == row.player
                for winner, loser in walkovers
                if row.player in (winner, loser) and {winner, loser} <= level
            ]
            return (sum(result - 0.5 for result in results),)
        case "opponents-wins":
            means = [sum(wins[opponent] for opponent, _score in game.against) / len(game.against) for game in row.games]
            return (exact(sum(means), 4),)
