"""What is called certain, and what is called enough for a prize, against the real standings of every end."""

from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.tournament.entries import Bye, Configure, Result
from scorekeeper.tournament.odds.needs import Needs
from scorekeeper.tournament.odds.proofs import Proofs
from scorekeeper.tournament.odds.wording import in_words
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from tests.tournament.events import event_of, plus, with_round
from tests.tournament.futures import (
    eventful,
    pairings,
    places,
    plain_event,
    remainder_of,
    seated,
    with_entries,
    with_results,
    won_by,
)


def proved(event):
    remainder = remainder_of(event)
    everybody = range(len(remainder.players))
    return dict(zip(remainder.players, Proofs(remainder).reaches(everybody, len(everybody))))


def ends(event, margins):
    """Every end: each pairing of each open round, and each of these margins at each table."""
    if out := [table for table in event.tables if table.is_out]:
        for chosen in product(margins, repeat=len(out)):
            yield from ends(with_entries(event, *map(won_by, out, chosen)), margins)
    elif event.last_paired < event.settings.rounds:
        for tables in pairings(list(event.active)):
            yield from ends(with_entries(event, *seated(event.last_paired + 1, tables)), margins)
    else:
        yield event


def by_brute_force(event, margins):
    found = [places(end) for end in ends(event, margins)]
    return {n: (min(end[n][0] for end in found), max(end[n][1] for end in found)) for n in event.players}


@pytest.mark.parametrize("seed", range(12))
def test_in_a_paired_last_round_with_a_cap_every_place_is_exact(seed):
    chance = Random(seed)
    event = plain_event(chance, chance.randint(4, 7), 3, 4, spread_caps=(4, 4, 4, 3), bye_spread=2)
    event = plus(event, *seated(4, chance.choice(list(pairings(list(event.players))))))
    assert proved(event) == by_brute_force(event, range(-3, 4))


@pytest.mark.parametrize("seed", range(6))
def test_in_a_paired_last_round_without_a_cap_every_place_is_exact(seed):
    chance = Random(seed)
    event = plain_event(chance, chance.randint(4, 6), 3, 4)
    event = plus(event, *seated(4, chance.choice(list(pairings(list(event.players))))))
    assert proved(event) == by_brute_force(event, (-3000, -1000, -1, 0, 1, 1000, 3000))


@pytest.mark.parametrize("cap", [(), (3, 3, 3, 3, 2)])
@pytest.mark.parametrize(("players", "rounds_left", "seed"), [(4, 2, 0), (4, 2, 1), (5, 1, 2), (5, 1, 3), (6, 1, 4)])
def test_in_open_rounds_no_proof_is_false_and_a_place_in_the_top_half_is_exact(players, rounds_left, seed, cap):
    event = plain_event(Random(seed), players, 5, 5 + rounds_left, spread_caps=cap)
    real = by_brute_force(event, (-2, -1, 0, 1, 2) if cap else (-3000, -1, 0, 1, 3000))
    for player, (best, worst) in proved(event).items():
        assert best <= real[player][0] and real[player][1] <= worst
        assert worst == real[player][1] or real[player][1] > players // 2


def test_two_chasers_who_meet_cannot_both_pass():
    # P0 has two wins and a bye to end on. P1 and P2 have two wins and more spread, and meet.
    event = with_round(event_of(6, 3), {0: 401, 3: 400}, {1: 500, 4: 400}, {2: 500, 5: 400})
    event = with_round(event, {0: 401, 4: 400}, {1: 500, 5: 400}, {2: 500, 3: 400})
    event = plus(event, Bye(3, 0))
    assert proved(event)[0] == (1, 3)
    assert proved(plus(event, *seated(3, [(1, 2), (3, 4), (5,)])))[0] == (1, 2)


def needs_of(event):
    remainder = remainder_of(event)
    everybody = range(len(remainder.players))
    reaches = Proofs(remainder).reaches(everybody, remainder.prizes)
    return remainder, list(Needs(remainder, everybody, remainder.prizes, None).of_all(reaches))


def sentences(event):
    remainder, needs = needs_of(event)
    return [in_words(need, event.names(remainder.players)) for need in needs]


def is_met(need, remainder, margin_of):
    """The need as its sentence reads."""
    cap = remainder.rounds[0].cap or 10**6
    own = margin_of.get(need.player)

    def holds(condition):
        theirs, points = max(-cap, min(cap, margin_of[condition.rival])), condition.points
        match condition.kind:
            case "loses":
                return theirs <= -points
            case "wins-by-less":
                return theirs < points
            case "together":
                return theirs < 0 and min(own, cap) - theirs >= points
            case "outscored":
                return theirs <= 0 or min(own, cap) - theirs >= points

    return (not need.opponents or own >= need.margin) and all(map(holds, need.conditions))


def play_out(event, chance, tries):
    """Ends near the edge of each need. Gives how many met one."""
    remainder, needs = needs_of(event)
    out, met = [table for table in event.tables if table.is_out], 0
    for need in needs:
        edges = [0, 1, need.margin, 900, *(condition.points for condition in need.conditions)]
        near = [
            sign * (edge + step) for edge in edges for step in (-1, 0, 1, -need.margin, need.margin) for sign in (1, -1)
        ]
        for _try in range(tries):
            slips = [
                {player: 5000 + chance.choice(near) * bool(seat) for seat, player in enumerate(t.playing)} for t in out
            ]
            margin_of = {
                remainder.index_of[player]: score - max(other for rival, other in slip.items() if rival != player)
                for slip in slips
                for player, score in slip.items()
            }
            if is_met(need, remainder, margin_of):
                round_ = remainder.rounds[0].number
                end = with_entries(event, *(Result(round_, tuple(slip), tuple(slip.values())) for slip in slips))
                assert places(end)[remainder.players[need.player]][1] <= need.place, need
                met += 1
    return met


@pytest.mark.parametrize("cap", [(), (30,)])
def test_every_need_is_enough(cap):
    met, kinds = 0, set()
    for seed in range(25):
        chance = Random(seed)
        event = plain_event(chance, chance.randint(4, 9), 3, 4, spread_caps=cap)
        event = with_results(
            plus(event, *pair_round(event, PairingOptions("random")).entries), chance, 0.2, range(390, 410)
        )
        if any(table.is_out for table in event.tables):
            met += play_out(event, chance, 60)
            kinds.update(condition.kind for need in needs_of(event)[1] for condition in need.conditions)
    assert met > 1000 and kinds == {"loses", "wins-by-less", "together", "outscored"}


@given(st.integers(0, 10**6))
def test_every_need_is_enough_under_any_settings(seed):
    event = eventful(chance := Random(seed), 1)
    if event.last_paired < event.settings.rounds:
        event = plus(event, *pair_round(event, PairingOptions("random")).entries)
    if any(table.is_out for table in event.tables):
        play_out(event, chance, 30)


def test_what_each_contender_needs_in_words():
    # P0 is 2-0 +160, P1 is 1-1 +35, P2 is 1-1 -40 and P3 is 0-2 -155.
    event = with_round(event_of(4, 3, prizes=2), {0: 460, 1: 400}, {2: 460, 3: 400})
    event = with_round(event, {0: 500, 2: 400}, {1: 495, 3: 400})
    # At one table, 35 + 63 beats 160 - 63. P2 can draw level with the loser, and has to be watched.
    assert sentences(plus(event, *seated(3, [(0, 1), (2, 3)])))[:2] == [
        "P0 wins the event with a win or a tie against P1.",
        "P1 wins the event by beating P0 by 63 or more, if any win by P2 is at most 74 larger than P1's.",
    ]
    # At two tables, the margins have to make up 125 and one more.
    apart = plus(event, *seated(3, [(0, 3), (1, 2)]))
    need = "P1 wins the event by beating P2, if P0 loses and the margins of the two games add up to 126 or more"
    assert f"{need}." in sentences(apart)
    capped = plus(apart, Configure(replace(apart.settings, spread_caps=(150,))))
    assert f"{need}, where no margin counts for more than 150." in sentences(capped)
    alone = plus(event, *seated(3, [(0, 1), (2, 3)]), Result(3, (2, 3), (400, 410)))
    assert sentences(alone)[:2] == [
        "P0 wins the event even with a loss to P1 by up to 62.",
        "P1 wins the event by beating P0 by 63 or more.",
    ]


def test_a_need_at_a_table_of_four():
    event = with_round(event_of(4, 2, table_size=4, prizes=1), {0: 400, 1: 390, 2: 380, 3: 370})
    assert sentences(plus(event, *seated(2, [(0, 1, 2, 3)]))) == ["P0 wins the event by winning the table outright."]
