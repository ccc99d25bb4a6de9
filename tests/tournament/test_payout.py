"""The sum paid is the sum listed, and nobody takes two place or class prizes."""

from collections import Counter
from contextlib import suppress
from random import Random

import numpy as np
import pytest

import scorekeeper
from scorekeeper.tournament.entries import ListedPrize
from scorekeeper.tournament.odds.class_prizes import class_prize_counts
from scorekeeper.tournament.prize_sharing import Contest, share_out


def contest(members, *amounts, name=None):
    kind = "class" if name else "place"
    prizes = [
        ListedPrize(kind, place, cents, "" if cents else "Cup", prize_class=name)
        for place, cents in enumerate(amounts, 1)
    ]
    return Contest(prizes, members)


def paid(ranks, *contests):
    return {share.player: share.cents for share in share_out(ranks, contests)[0]}


def test_the_odd_cent_is_paid_too():
    assert paid([[0, 1, 2]], contest({0, 1, 2}, 10_000)) == {0: 3334, 1: 3333, 2: 3333}


def test_a_class_prize_passes_down_from_a_share_that_is_larger():
    # (60 + 30) / 2 is more than 40.
    assert paid([[0, 1], [2]], contest({0, 1, 2}, 60, 30), contest({1, 2}, 40, name="B")) == {0: 45, 1: 45, 2: 40}


def test_a_player_leaves_a_share_for_a_larger_class_prize():
    assert paid([[0, 1], [2]], contest({0, 1, 2}, 60, 30), contest({1, 2}, 50, name="B")) == {0: 60, 1: 50, 2: 30}


def test_a_cup_is_not_given_up_for_money():
    assert paid([[0], [1]], contest({0, 1}, None), contest({0, 1}, 50, name="B")) == {0: None, 1: 50}


def test_of_equal_amounts_the_place_is_taken():
    assert paid([[0], [1], [2]], contest({0, 1, 2}, 50), contest({0, 2}, 50, name="B")) == {0: 50, 2: 50}


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_share_out_as_the_prizes_do(seed):
    chance = Random(seed)
    contests = [contest(range(9), *(chance.choice([None, 10, 20, 30]) for _prize in range(3)))]
    for name in "BC":
        contests.append(contest(chance.sample(range(9), 4), *chance.choices([None, 10, 20, 25], k=2), name=name))
    orders = [chance.sample(range(9), 9) for _finish in range(20)]
    shares = [share for order in orders for share in share_out([[player] for player in order], contests)[0]]
    expected = Counter(share.player for share in shares if share.prizes[0].kind == "class")
    assert class_prize_counts(np.array(orders), contests).tolist() == [expected[player] for player in range(9)]


def random_list(chance):
    """Rows that each name their division or are given once, so that the sum listed is the sum of the column."""
    rows = [",,,,High game", ",,,,High play", ",,,,Fair play", "A,,,,Biggest upset", "A,1,,x,", "Z,1,,,"]
    for division in "AB":
        rows += [f"{division},{place},,," for place in range(1, chance.randint(2, 6))]
        for name in ("U1500", "U1300", "Junior"):
            rows += [f"{division},{place},{name},," for place in range(1, chance.randint(1, 3))]
    cents = [chance.randint(1, 9999) for _row in rows]
    lines = [f"{row},{each // 100}.{each % 100:02}" for row, each in zip(rows, cents)]
    return "\n".join(["Division,Place,Class,Team,Prize,Amount", *lines]), sum(cents)


def play_a_round(club, chance):
    # A play-off that has just begun has its tables already.
    with suppress(scorekeeper.ScorekeeperError):
        club.rounds.pair()
    event = club.tournaments.event()
    for table in event.tables:
        if table.is_out:
            one, other = event.names(table.players)
            if chance.random() < 0.1:
                club.results.forfeit(one)
            else:
                club.results.enter(f"{one} {chance.choice([300, 350, 400])} {other} 350 high {one} QUIZ 60")


@pytest.mark.parametrize("seed", range(25))
def test_every_cent_is_paid_or_said_to_have_no_winner(seed, tmp_path):
    chance = Random(seed)
    text, listed = random_list(chance)
    (tmp_path / "prizes.csv").write_text(text)
    with scorekeeper.Club("unused.db").rehearsal() as club:
        club.tournaments.new(
            "Open", "naspa", 3, system="random", tie_breaks=chance.choice([["wins"], ["wins", "spread"]])
        )
        assert club.files.import_("prizes.csv")[0].error is None
        names = [f"{division}{letter}" for division in "AB" for letter in "abcdefgh"[: chance.randint(4, 8)]]
        for name in names:
            club.roster.add(name, division=name[0])
            team = chance.choice(["North", "South"]) + name[0] * (seed % 2)
            club.roster.change(
                name, rating=chance.randint(1100, 1700), team=team, prize_class=chance.choice(["Junior", None])
            )
        play_a_round(club, chance)
        for _step in range(10):
            name = chance.choice(names)
            actions = [
                *[lambda: play_a_round(club, chance)] * 4,
                *[
                    lambda name=name: club.rounds.pair(
                        play_off=chance.randint(2, 5),
                        best_of=chance.choice([1, 3]),
                        third_place=chance.random() < 0.5,
                        division=name[0],
                    )
                ]
                * 2,
                lambda name=name: club.roster.withdraw(name),
                lambda name=name: club.roster.disqualify(name),
                lambda name=name: club.prizes.award("Fair play", name, chance.choice(names)),
                lambda name=name: club.rounds.pair(final=2, division=name[0]),
            ]
            with suppress(scorekeeper.ScorekeeperError):
                chance.choice(actions)()
            payout, event = club.prizes.payout(), club.tournaments.event()
            assert payout.cents_paid + payout.cents_unawarded == listed
            ranked = [prize.name for _division, prize in payout.won if prize.key in ("place", "class")]
            assert len(ranked) == len(set(ranked))
            have_played = {row.name for row in club.standings() if row.games} - set(event.names(event.disqualified))
            assert {prize.name for _division, prize in payout.won if prize.key != "team"} <= have_played
        assert payout.cents_paid
