"""Which stored game a row of results is probably a correction of."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date
from difflib import SequenceMatcher
from itertools import permutations, product

from scorekeeper.club.duplicates.stored_games import Played, StoredGames

_DAYS_OFF = 3
"""Less than a week, so that the next club night is not taken for a corrected date."""
_POINTS_OFF = 10
_ALIKE_NAMES = 0.65
_RECENT_ROWS = 100

_Keys = Callable[[Played], Iterable[Hashable]]
"""What two games must have in common to be alike in some way."""


def resembling_games(rows: Sequence[Played], stored: StoredGames) -> dict[Played, Played]:
    """For rows that are no stored game, those left over that they resemble. The closest are paired first.

    Games with dates resemble each other if they agree in two of day, players and scores. Where a date is missing,
    the same players are no cause: that is also next week's game. An imported row that the file no longer has also
    resembles one that differs from it a little in several ways.
    """
    left_over, pairs = stored.left_over, _Pairs()
    dated = [row for row in rows if row.day]
    for keys in (_result, _on_its_day(_players_and_a_score), _on_its_day(_scores_and_a_player)):
        pairs.match(dated, left_over, keys)
    for keys in (_players, _scores):
        pairs.match(dated, left_over, _on_its_day(keys))
    pairs.match([row for row in rows if row.round], left_over, _in_its_round)
    latest = list({_players(game)[0]: game for game in left_over}.values())
    among_the_known = _among_those_taken(left_over, stored)
    for games, keys in (
        (among_the_known, _players_and_a_score),
        (latest, _players_and_a_score),
        (left_over, _scores_and_a_player),
        (among_the_known, _players),
    ):
        pairs.match([row for row in rows if not row.day], games, keys)
        pairs.match(dated, [game for game in games if not game.day], keys)
    pairs.match(dated, among_the_known, _players_and_a_score)
    imported = [game for game in left_over if game.game and game.game.imported and not game.game.turns]
    pairs.match_edited(dated, [game for game in imported if game.day])
    recent = dict.fromkeys([*among_the_known, *imported[-_RECENT_ROWS:]])
    pairs.match_edited([row for row in rows if not row.day], [game for game in recent if not game.day])
    return pairs.found


class _Pairs:
    def __init__(self) -> None:
        self.found: dict[Played, Played] = {}
        self._used: set[Played] = set()

    def match(self, rows: Iterable[Played], games: Iterable[Played], keys: _Keys) -> None:
        """Pair each row that is still single with the newest free game that shares a key with it."""
        single = [row for row in rows if row not in self.found]
        by_key = defaultdict(list)
        for game in games if single else ():
            for key in keys(game):
                by_key[key].append(game)
        for row in single if by_key else ():
            for key in keys(row):
                alike = by_key.get(key, [])
                while alike and alike[-1] in self._used:
                    alike.pop()
                if alike:
                    self.found[row] = alike[-1]
                    self._used.add(alike[-1])
                    break

    def match_edited(self, rows: Iterable[Played], games: Iterable[Played]) -> None:
        """Pair each row that is still single with the newest free game that a few keystrokes would turn into it."""
        single = [row for row in rows if row not in self.found]
        by_key = defaultdict(list)
        for game in games if single else ():
            for name, score in product(game.players, game.scores):
                by_key[name, score, _day_number(game)].append(game)
        for row in single if by_key else ():
            days = range(_day_number(row) - _DAYS_OFF, _day_number(row) + _DAYS_OFF + 1)
            near = [game for key in product(row.players, row.scores, days) for game in by_key.get(key, ())]
            edited = [game for game in near if game not in self._used and _is_edited(row, game)]
            if edited:
                self.found[row] = edited[-1]
                self._used.add(edited[-1])


def _day_number(game: Played) -> int:
    return date.fromisoformat(game.day).toordinal() if game.day else 0


def _is_edited(row: Played, game: Played) -> bool:
    """Whether each player has nearly the same name in both, and nearly the same score."""
    if len(row.names) != len(game.names):
        return False
    return any(all(map(_is_nearly, row.by_name, seats)) for seats in permutations(game.by_name))


def _is_nearly(one: tuple[str, int], other: tuple[str, int]) -> bool:
    (name, score), (other_name, other_score) = one, other
    digits = str(score), str(other_score)
    one_digit_differs = len(digits[0]) == len(digits[1]) and sum(map(str.__ne__, *digits)) == 1
    if not (abs(score - other_score) <= _POINTS_OFF or one_digit_differs):
        return False
    is_longer_form = name in other_name or other_name in name
    return is_longer_form or SequenceMatcher(None, name, other_name).ratio() >= _ALIKE_NAMES


def _among_those_taken(left_over: Sequence[Played], stored: StoredGames) -> list[Played]:
    """Imported results that were stored next to games of this file, and so probably came from an earlier copy of it."""
    taken = [each.game.number for each in stored.taken if each.game]
    numbers = range(min(taken) - 1, max(taken) + 2) if taken else range(0)
    return [each for each in left_over if each.game and each.game.imported and each.game.number in numbers]


def _result(game: Played) -> list[Hashable]:
    return [game.by_name]


def _players(game: Played) -> list[Hashable]:
    return [game.players]


def _scores(game: Played) -> list[Hashable]:
    return [tuple(sorted(game.scores))]


def _players_and_a_score(game: Played) -> list[Hashable]:
    """One player's score is unchanged, or the scores have changed places."""
    [players] = _players(game)
    return [(players, unchanged) for unchanged in [*_scores(game), *game.by_name]]


def _scores_and_a_player(game: Played) -> list[Hashable]:
    [scores] = _scores(game)
    return [(scores, unchanged) for unchanged in game.by_name]


def _in_its_round(game: Played) -> list[Hashable]:
    return [(game.round, key) for key in _players_and_a_score(game)] if game.round else []


def _on_its_day(keys: _Keys) -> _Keys:
    return lambda game: [(game.day, key) for key in keys(game)]
