"""Who gets a bye, who does not, and in which round."""

from random import Random

import pytest
from msgspec.structs import replace

from scorekeeper.errors import Illegal
from scorekeeper.tournament import roster
from scorekeeper.tournament.entries import Bye, Forfeit, Join, Pair, Player, Result, Unpair, Withdraw
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, paired, play_round, plus, with_round


def played(event, rounds):
    for round_ in range(rounds):
        event = play_round(event, "swiss", Random(round_))
    return event


def joined(event, division, *names):
    return plus(event, *roster.join(event, [Player(name, division) for name in names]))


def swiss(event):
    return pair_round(event, PairingOptions("swiss"))


def only_the_leaders_lack_a_bye(rounds, **settings):
    """0 has three wins, 1 and 2 have two, and 3 and 4 one."""
    event = plus(with_round(event_of(5, rounds, **settings), {0: 410, 2: 400}, {1: 500, 3: 300}), Bye(1, 4))
    event = plus(with_round(event, {0: 410, 4: 400}, {2: 410, 1: 400}), Bye(2, 3))
    return plus(with_round(event, {0: 410, 3: 400}, {1: 500, 4: 300}), Bye(3, 2))


@pytest.mark.parametrize("settings", [{}, {"prizes": 1}, {"tie_breaks": ("points",)}])
@pytest.mark.parametrize("rounds", [4, 5])
def test_the_title_game_is_played_at_the_cost_of_a_second_bye(rounds, settings):
    event = only_the_leaders_lack_a_bye(rounds, **settings)
    assert {0, 1} in map(set, paired(event, "king-of-the-hill"))
    assert "so that the prizes are decided by games" in " ".join(
        pair_round(event, PairingOptions("king-of-the-hill")).remarks
    )


def test_swiss_keeps_the_bye_from_contenders_only_at_the_end():
    def three_remain(rounds):
        """0 and 1 have three wins. 2 has only a bye, and has met neither."""
        event = plus(with_round(event_of(6, rounds, prizes=1), {0: 400, 3: 300}, {1: 400, 4: 300}), Bye(1, 2))
        event = with_round(event, {0: 400, 4: 300}, {1: 400, 5: 300}, {3: 400, 2: 300})
        event = with_round(event, {0: 400, 5: 300}, {1: 400, 3: 300}, {4: 400, 2: 300})
        return plus(event, Withdraw(3), Withdraw(4), Withdraw(5))

    assert (2,) in paired(three_remain(4), "swiss")
    assert swiss(three_remain(4)).remarks == ["P2 has another bye, so that the prizes are decided by games."]
    assert (2,) not in paired(three_remain(9), "swiss")


@pytest.mark.parametrize("seed", range(60))
def test_first_meets_second_in_a_last_round_unless_first_cannot_be_caught(seed):
    chance = Random(seed)
    rounds = chance.randint(2, 8)
    event = event_of(chance.choice([3, 5, 7, 9]), rounds, prizes=chance.randint(1, 4))
    for _round in range(rounds - 1):
        event = play_round(event, chance.choice(["swiss", "king-of-the-hill"]), chance)
    first, second, *_rest = standings(event)
    title_game = {first.player, second.player} in map(set, paired(event, "king-of-the-hill"))
    assert title_game or first.wins > second.wins + 1


def test_every_table_that_holds_the_pairing_up_is_listed():
    event = joined(event_of(4), "B", "Ann", "Bob", "Cy", "Di")
    for _round in range(2):
        event = plus(event, *pair_round(event, PairingOptions("random")).entries)
    event = plus(event, Result(1, event.in_round(1)[0].players, (400, 300)))
    with pytest.raises(Illegal) as refused:
        swiss(event)
    assert refused.value.message == "Round 1 still has tables out: 2, 3, 4. Round 2 still has tables out: 1, 2, 3, 4."
    assert refused.value.remedy[:2] == ("pair-after-round", 0)


def test_somebody_alone_in_a_division_is_left_out_and_can_still_be_moved():
    event = joined(played(event_of(4), 2), "B", "Eva")
    assert (swiss(event).round, swiss(event).remarks) == (3, ["Eva is alone in division B, and is not paired."])
    event, eva = played(event, 1), event.find("Eva")
    event = plus(event, *roster.amend(event, eva, replace(event.players[eva], division="A")))
    assert swiss(event).round == 4 and not any(player == eva for _round, player in event.seats)


def test_two_who_are_each_alone_cannot_be_paired():
    with pytest.raises(Illegal, match="Eva is alone"):
        swiss(joined(event_of(1), "B", "Eva"))


def test_a_new_division_begins_with_the_round_of_the_hall():
    event = played(event_of(4), 2)
    assert swiss(joined(event, "B", "Ann", "Bob", "Cy")).round == 3
    in_play = joined(plus(event, *swiss(event).entries), "B", "Ann", "Bob")
    assert [(entry.round, entry.table) for entry in swiss(in_play).entries] == [(3, 3)]


def test_a_division_that_has_two_players_again_does_not_go_back():
    event = played(joined(event_of(4), "B", "Ann", "Bob"), 1)
    bob = event.find("Bob")
    event = played(plus(event, *roster.withdraw(event, bob)), 2)
    assert swiss(plus(event, *roster.rejoin(event, bob))).round == 4


def test_a_division_that_is_merely_slower_makes_up_its_round():
    event = played(joined(event_of(2), "B", "Ann", "Bob"), 1)
    event = with_round(event, {0: 400, 1: 300})
    assert [entry.round for entry in swiss(event).entries] == [2]


def test_rounds_missed_in_imported_results_give_no_byes():
    event = with_round(with_round(event_of(5), {0: 400, 1: 300}, {2: 400, 3: 300}), {0: 400, 2: 300}, {1: 400, 3: 300})
    assert swiss(event).round == 3
    assert swiss(event).remarks == ["No table and no bye in round 2, which counts as nothing for them: P4."]


def test_a_latecomer_from_another_laptop_gets_no_byes_for_the_past():
    assert swiss(plus(played(event_of(4), 3), Join(9, Player("Late"), 1))).round == 4


def test_a_round_that_is_paired_in_part_is_completed():
    assert [set(table) for table in paired(plus(event_of(4), Pair(1, 1, (0, 1))), "swiss")] == [{2, 3}]


@pytest.mark.parametrize("seed", range(60))
def test_no_change_of_the_roster_takes_the_pairing_back_to_a_finished_round(seed):
    chance = Random(seed)
    event, system = event_of(6, 8), chance.choice(["swiss", "random", "king-of-the-hill"])
    for round_ in range(1, 9):
        if chance.random() < 0.3:
            event = plus(event, *pair_round(event, PairingOptions(system)).entries)
            event = plus(event, Forfeit(round_, event.in_round(round_)[-1].players[0]))
            event = plus(joined(event, chance.choice("AB"), f"Later {round_}"), Unpair(round_))
        if chance.random() < 0.5:
            event = joined(event, chance.choice("ABC"), f"Late {round_}")
        someone = chance.choice(list(event.players)[4:])
        event = plus(event, *(roster.withdraw if someone in event.active else roster.rejoin)(event, someone))
        pairing = pair_round(event, PairingOptions(system))
        assert {entry.round for entry in pairing.entries} == {round_}
        for bye in (entry for entry in pairing.entries if isinstance(entry, Bye)):
            own = event.players[bye.number].division
            assert sum(event.players[player].division == own for player in event.active) > 1
        event = play_round(event, system, chance)
