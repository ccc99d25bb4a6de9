"""The bracket of a play-off: who meets whom in each stage, who has won, and which places are still open.

The log holds only the seeds and the director's substitutes. Everything else here follows from the games.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct, field

from scorekeeper.tournament.entries import PlayOff, Substitute


class Entrants(Struct):
    """What the log says about one division's play-off, apart from its games."""

    start: PlayOff
    substitutes: list[Substitute] = field(default_factory=list)
    retired: dict[int, int] = field(default_factory=dict)
    """The players who have withdrawn, in the order in which they did, each with the last round that was paired then."""

    @property
    def players(self) -> list[int]:
        """The seeds, best first, and then the substitutes."""
        return list(dict.fromkeys([*self.start.seeds, *(each.coming for each in self.substitutes)]))

    def has_table(self, round_: int, players: Iterable[int]) -> bool:
        """Whether a table belongs to the play-off: it has begun by that round, and one of its players sits there."""
        if round_ < self.start.round:
            return False
        coming = [each.coming for each in self.substitutes]
        return any(player in self.start.seeds or player in coming for player in players)


class MatchGame(NamedTuple):
    """One table of a play-off, in turn order. `wins` and `spread` are by player, and empty while the table is out."""

    round: int
    table: int
    players: tuple[int, ...]
    wins: Mapping[int, float]
    spread: Mapping[int, int]
    has_begun: bool
    """Whether the table has scores or a recorded game."""


class Match(Struct):
    """Two players who play the best of some games. A side is None while its player is not known."""

    stage: int
    sides: list[int | None]
    is_skipped: bool = False
    """Whether a top seed has no opponent here, and goes on without a game."""
    for_third_place: bool = False
    games: list[MatchGame] = field(default_factory=list)
    winner: int | None = None

    @property
    def players(self) -> list[int]:
        """The players who are known."""
        return [player for player in self.sides if player is not None]

    @property
    def loser(self) -> int | None:
        """The player who lost the match. It is None until the match is decided, and for a skipped match."""
        return None if self.winner is None else next((each for each in self.players if each != self.winner), None)

    @property
    def finished_games(self) -> list[MatchGame]:
        """The games that have a result."""
        return [game for game in self.games if game.wins]

    def wins(self, player: int) -> float:
        """The games that a player has won in this match. A tie is half."""
        return sum(game.wins[player] for game in self.finished_games)

    def spread(self, player: int) -> int:
        """A player's spread in this match."""
        return sum(game.spread[player] for game in self.finished_games)


class Levels(NamedTuple):
    """The lowest and the highest level at which a player can still end. A higher level is a better place.

    Who loses in a stage ends at the level of that stage's number. The first three places have levels of their own.
    """

    lowest: int
    highest: int


def seed_order(size: int) -> list[int]:
    """The seeds, counted from 0, from the top of a bracket to its bottom. `size` is a power of two."""
    order = [0]
    while len(order) < size:
        last = 2 * len(order) - 1
        order = [each for seed in order for each in (seed, last - seed)]
    return order


class Bracket:
    """A play-off as its games have made it. Its stages are counted from 0, and the last one is the final."""

    def __init__(self, entrants: Entrants, games: Iterable[MatchGame]) -> None:
        self.entrants, self.start = entrants, entrants.start
        self.seeds = {player: seed for seed, player in enumerate(entrants.players, 1)}
        self._games = sorted(games, key=lambda game: game.round)
        self._by_players: dict[frozenset[int], list[MatchGame]] = defaultdict(list)
        for game in self._games:
            self._by_players[frozenset(game.players)].append(game)
        self.stage_count = (len(self.start.seeds) - 1).bit_length()
        self.stages: list[list[Match]] = []
        """The matches of each stage, from the top of the bracket down. A match for third place follows the final."""
        for stage in range(self.stage_count):
            matches = self._next_matches(stage) if stage else self._first_matches()
            self._substitute(stage, matches)
            for match in matches:
                self._play(match)
            self.stages.append(matches)

    def _first_matches(self) -> list[Match]:
        seeds = self.start.seeds
        sides = [seeds[seed] if seed < len(seeds) else None for seed in seed_order(2**self.stage_count)]
        return [Match(0, [one, other], is_skipped=other is None) for one, other in zip(sides[::2], sides[1::2])]

    def _next_matches(self, stage: int) -> list[Match]:
        before = self.stages[-1]
        matches = [Match(stage, [one.winner, other.winner]) for one, other in zip(before[::2], before[1::2])]
        if len(matches) == 1 and self.start.third_place and not any(match.is_skipped for match in before):
            matches.append(Match(stage, [match.loser for match in before], for_third_place=True))
        return matches

    def _substitute(self, stage: int, matches: Sequence[Match]) -> None:
        for each in self.entrants.substitutes:
            if each.stage == stage and any(each.leaving in match.sides for match in matches):
                swapped: dict[int | None, int] = {each.leaving: each.coming, each.coming: each.leaving}
                for match in matches:
                    match.sides = [swapped.get(player, player) for player in match.sides]

    def _play(self, match: Match) -> None:
        if match.is_skipped:
            match.winner = match.players[0]
        if len(match.players) < 2:
            return
        higher, lower = sorted(match.players, key=self.seeds.__getitem__)
        for game in self._by_players.get(frozenset(match.players), ()):
            match.games.append(game)
            lead, games_left = match.wins(higher) - match.wins(lower), self.games_left(match)
            if abs(lead) > games_left or not games_left:
                match.winner = higher if (lead, match.spread(higher) - match.spread(lower)) >= (0, 0) else lower
                return
        if retired := [player for player in self.entrants.retired if player in match.sides]:
            match.winner = lower if retired[0] == higher else higher

    def games_left(self, match: Match) -> int:
        """The most games that an undecided match can still take, with those that are being played."""
        return self.start.best_of - len(match.finished_games)

    @property
    def matches(self) -> Iterator[Match]:
        """All matches, stage by stage."""
        return (match for stage in self.stages for match in stage)

    @property
    def open_matches(self) -> list[Match]:
        """The undecided matches of the earliest stage that has any. There are none once the play-off is decided."""
        undecided = ([match for match in stage if match.winner is None] for stage in self.stages)
        return next(filter(None, undecided), [])

    @property
    def last_round(self) -> int:
        """The round of the last game, if every undecided match takes all its games."""
        last_paired = max([self.start.round - 1, *(game.round for game in self._games)])
        if not (matches := self.open_matches):
            return last_paired
        unpaired = max(self.start.best_of - len(match.games) for match in matches)
        return last_paired + max(0, unpaired) + self.start.best_of * (self.stage_count - 1 - matches[0].stage)

    def next_game(self, match: Match) -> tuple[int, ...]:
        """The turn order of a match's next game. The higher seed starts the first, and then the starts alternate."""
        if match.games:
            return match.games[-1].players[::-1]
        return tuple(sorted(match.players, key=self.seeds.__getitem__))

    def match_of(self, players: Iterable[int]) -> Match | None:
        """The match between exactly these players, if the bracket has one."""
        return self._matches_by_players.get(frozenset(players))

    @cached_property
    def _matches_by_players(self) -> dict[frozenset[int], Match]:
        return {frozenset(match.players): match for match in self.matches}

    @property
    def stray_games(self) -> list[MatchGame]:
        """The games that the bracket has no use for, because an earlier result was corrected after they were paired.

        A game that was played after its match was decided does no harm, and neither does a mere forfeit.
        """
        counted = {id(game) for match in self.matches for game in match.games}
        others = [game for game in self._games if id(game) not in counted]
        return [game for game in others if not game.wins or (game.has_begun and not self.match_of(game.players))]

    @cached_property
    def levels(self) -> dict[int, Levels]:
        """How far each player of the bracket has come, and how far they can still go."""
        found = {}
        for match in self.matches:
            lost, won = self.levels_after(match)
            best = won if match.for_third_place else self.stage_count + 1
            for player in match.players:
                level = won if player == match.winner else lost
                found[player] = Levels(level, best if match.winner is None else level)
        return found

    def levels_after(self, match: Match) -> tuple[int, int]:
        """The levels of a match's loser and of its winner, if they play no later match."""
        if match.for_third_place:
            return self.stage_count - 2, self.stage_count - 1
        if match.stage == self.stage_count - 1:
            return self.stage_count, self.stage_count + 1
        return match.stage, match.stage

    @cached_property
    def open_places(self) -> dict[int, tuple[int, int]]:
        """The best and the worst place of each player whose place still depends on a match."""
        counts = Counter(self.levels.values())
        unsettled = min((each.lowest for each in counts if each.lowest < each.highest), default=None)
        if unsettled is None:
            return {}
        highest = max(each.highest for each in counts if each.lowest < each.highest)
        # A substitute from outside may leave one more player at a level than the bracket has room for.
        spare = len(self.entrants.substitutes)
        places = {}
        for levels in counts:
            if levels.highest >= unsettled and levels.lowest <= highest:
                at_least_level = sum(count for other, count in counts.items() if other.highest >= levels.lowest)
                worst = min(at_least_level, self._room_from(levels.lowest) + spare)
                places[levels] = (self._room_from(levels.highest + 1) + 1, worst)
        return {player: places[levels] for player, levels in self.levels.items() if levels in places}

    def _room_from(self, level: int) -> int:
        """The number of players who end at a level or above it."""
        runner_up, has_third_place = self.stage_count, len(self.stages[-1]) > 1
        if level >= runner_up:
            return runner_up + 2 - level
        return 2 + has_third_place if level == runner_up - 1 else 1 << (runner_up - level)
