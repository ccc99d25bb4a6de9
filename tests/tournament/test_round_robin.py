from collections import Counter
from functools import cache
from itertools import chain, combinations, count
from random import Random

import pytest
from msgspec.structs import replace

from scorekeeper.tournament import roster
from scorekeeper.tournament.entries import Bye, Configure, Forfeit, Player
from scorekeeper.tournament.pairing import timetable
from scorekeeper.tournament.pairing.choice import chosen_system
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, play_round, plus


def played(event, rounds, system=None):
    for round_ in range(rounds):
        event = play_round(event, system, Random(round_))
    return event


def times_met(event):
    met = Counter(frozenset(table.players) for table in event.tables)
    return {pair: met[pair] for pair in map(frozenset, combinations(event.active, 2))}


def free_wins(event):
    return {row.player: sum(outcome.kind == "bye" for outcome in row.outcomes) for row in standings(event)}


def fewest_rounds(games, away=frozenset()):
    """By trying every way to fill every round."""

    def rounds_of(left, busy):
        possible = [game for game in left if not game & busy]
        if not possible:
            yield frozenset()
            return
        yield from ({possible[0], *rest} for rest in rounds_of(possible[1:], busy | possible[0]))
        yield from rounds_of(possible[1:], busy)

    @cache
    def fits(left, index, length):
        most = max(Counter(player for game in left for player in game).values(), default=0)
        if not left or most > length - index:
            return not left
        busy = {player for when, player in away if when == index}
        return any(fits(left - now, index + 1, length) for now in rounds_of(list(left), busy))

    return next(length for length in count() if fits(frozenset(map(frozenset, games)), 0, length))


@pytest.mark.parametrize("system", [None, "round-robin"])
@pytest.mark.parametrize("players", range(4, 11))
def test_after_any_withdrawal_the_rest_meet_in_the_planned_rounds(players, system):
    rounds = players - 1 + players % 2
    for before in range(1, rounds):
        begun = played(event_of(players, rounds), before, system)
        for leaver in {0, before, players - 1}:
            event = plus(begun, *roster.withdraw(begun, leaver))
            while 0 in times_met(event).values():
                event = played(event, 1, system)
            assert set(times_met(event).values()) == {1}
            # Whoever did not get the game with the leaver has a bye for it.
            assert len({len(row.outcomes) for row in standings(event) if row.player != leaver}) == 1


def test_a_latecomer_keeps_it_a_round_robin_and_the_missing_rounds_are_said():
    event = played(event_of(4, 3), 2)
    event = plus(event, *roster.join(event, [Player("Late")]))
    assert pair_round(event, PairingOptions()).remarks == [
        "System chosen: round robin (players: 5, rounds: 3).",
        "Not everybody can meet by round 3. That would take until round 6.",
    ]


def test_waiting_for_a_latecomers_games_wins_nothing():
    event = played(event_of(4, 6), 2)
    event = plus(event, *roster.join(event, [Player("Late")]))
    assert "no win for it" in pair_round(event, PairingOptions()).remarks[1]
    event = played(event, 4)
    assert set(times_met(event).values()) == {1} and set(free_wins(event).values()) == {0}


def test_a_bye_given_ahead_is_made_up_to_everybody():
    event = played(plus(event_of(6, 6), Bye(2, 3)), 6)
    assert set(times_met(event).values()) == set(free_wins(event).values()) == {1}


def test_a_forfeited_game_is_not_paired_again():
    event = event_of(6, 5)
    event = played(plus(event, *pair_round(event, PairingOptions()).entries, Forfeit(1, 0)), 4)
    assert set(times_met(event).values()) == {1} and len(event.tables) == 15


def test_rounds_that_a_withdrawal_leaves_over_are_played_by_record():
    event = played(event_of(5, 5), 1)
    [sat_out] = event.byes_in(1)
    event = played(plus(event, *roster.withdraw(event, sat_out.number)), 2)
    assert set(times_met(event).values()) == {1}
    assert [chosen_system(event, "A", 4).system.name, chosen_system(played(event, 1), "A", 5).system.name] == [
        "swiss",
        "king-of-the-hill",
    ]


def test_the_system_outlasts_changes_of_the_roster_and_the_rounds():
    swiss = played(event_of(9, 7), 2)
    assert chosen_system(plus(swiss, *roster.withdraw(swiss, 0)), "A", 3).system.name == "swiss"
    event = played(event_of(6, 5), 2)
    assert chosen_system(plus(event, Configure(replace(event.settings, rounds=4))), "A", 3).system.name == "round-robin"
    twice = plus(played(event_of(4, 6), 4), Bye(5, 0))
    assert chosen_system(twice, "A", 5).system.name == "round-robin"


@pytest.mark.parametrize("seed", range(100))
def test_a_timetable_is_as_short_as_any(seed):
    chance = Random(seed)
    players = range(chance.randint(3, 7))
    games = [(0, 1), *(game for game in combinations(players, 2) if game != (0, 1) and chance.random() < 0.7)]
    away = {(chance.randrange(5), chance.choice(players)) for _ in range(chance.randrange(5))}
    rounds = timetable.shortest(games, away, chance)
    assert sorted(chain(*rounds)) == games and len(rounds) == fewest_rounds(games, away)
    for index, own in enumerate(rounds):
        seats = [(index, player) for game in own for player in game]
        assert len(set(seats) - away) == len(seats)


def upset(event, round_, chance):
    """The event after some change to its roster, and any fixed tables."""
    someone = chance.choice(list(event.players))
    fresh = [tuple(pair) for pair, times in times_met(event).items() if not times]
    fresh = [pair for pair in fresh if not any((round_, player) in event.seats for player in pair)]
    kind = chance.choice(["late", "leave", "bye", "table"])
    if someone not in event.active:
        return plus(event, *roster.rejoin(event, someone)), []
    if kind == "late" and len(event.players) < 7:
        return plus(event, *roster.join(event, [Player(f"Late {round_}")])), []
    if kind == "leave" and len(event.active) > 3:
        return plus(event, *roster.withdraw(event, someone)), []
    if kind == "bye":
        return plus(event, Bye(round_ + chance.randrange(3), someone, chance.choice(["bye", "half", "absent"]))), []
    return event, fresh[:1]


@pytest.mark.parametrize("seed", range(80))
def test_whatever_happens_all_meet_once_before_any_twice_and_as_soon_as_can_be(seed):
    chance = Random(seed)
    event, system = event_of(chance.randint(4, 7), 20), chance.choice([None, "round-robin"])
    for round_ in range(1, 4):
        event, fixed = upset(event, round_, chance)
        before = times_met(event)
        event = play_round(event, system, chance, fixed=fixed)
        assert 0 not in before.values() or all(before[frozenset(t.players)] == 0 for t in event.in_round(round_))
    missing = [pair for pair, times in times_met(event).items() if not times]
    away = {(round_ - 4, player) for round_, player in event.seats if round_ > 3}
    games_before = len(event.tables)
    event = played(event, fewest_rounds(missing, away), system)
    assert 0 not in times_met(event).values() and len(event.tables) == games_before + len(missing)


def test_a_large_round_robin_survives_a_withdrawal():
    event = played(event_of(24, 23), 9)
    event = played(plus(event, *roster.withdraw(event, 5)), 14)
    assert set(times_met(event).values()) == {1} and max(free_wins(event).values()) == 1
