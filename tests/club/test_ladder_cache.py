"""The ladder from the cached sums equals a plain count of the games."""

from collections import defaultdict
from datetime import date
from random import Random

import pytest

import scorekeeper

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


@pytest.mark.parametrize("seed", range(4))
def test_the_cached_sums_give_the_ladder_of_any_period(seed):
    chance, games = Random(seed), []
    with scorekeeper.Club("unused.db").rehearsal() as club:
        for month in range(1, 5):
            club.tournaments.new(f"Month {month}", "english", 2, date=date(2020, month, 1))
            club.roster.add(*chance.sample(NAMES, 4))
            for day in (1, 15):
                for table in club.rounds.pair("random", day=date(2020, month, day)).pairing.tables:
                    scores = {name: chance.randint(300, 500) for name in table.players}
                    club.results.enter(scores)
                    games.append((date(2020, month, day), scores))
        for _period in range(6):
            since, until = sorted(date(2020, chance.randint(1, 4), chance.choice([1, 10, 20])) for _end in range(2))
            expected = defaultdict(list)
            for day, scores in games:
                for name, score in scores.items() if since <= day <= until else ():
                    expected[name].append((day, 2 * score - sum(scores.values())))
            season = club.season(since=since, until=until)
            assert {row.name: (row.games, row.spread, row.attendance) for row in season.views} == {
                name: (len(own), sum(spread for _day, spread in own), len({day for day, _spread in own}))
                for name, own in expected.items()
            }
            assert all(sum(game.spread for game in row.outcomes) == row.spread for row in season.standings)
