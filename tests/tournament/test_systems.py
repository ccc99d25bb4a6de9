"""The pairing systems behind their protocol, and how the odds follow each of them."""

import re
from pathlib import Path
from random import Random
from typing import get_args

import pytest

import scorekeeper
from scorekeeper.tournament.entries import Forfeit, Pair, Result, System
from scorekeeper.tournament.odds.forecast import forecast
from scorekeeper.tournament.odds.future_pairings import seatings
from scorekeeper.tournament.pairing.choice import SYSTEMS
from scorekeeper.tournament.pairing.remarks import Remark, RemarkKind
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.pairing.wording import SENTENCES
from scorekeeper.tournament.stages import finalists, finals, main_stage, stage_title
from scorekeeper.tournament.standings import standings, walkovers
from tests.tournament.events import event_of, play_round, plus, with_round
from tests.tournament.futures import remainder_of

PACKAGE = Path(scorekeeper.__file__).parent


def sources_with(pattern, *folders):
    paths = [path for folder in folders for path in (PACKAGE / folder).rglob("*.py")]
    return {path.relative_to(PACKAGE).as_posix() for path in paths if re.search(pattern, path.read_text("utf-8"))}


def test_every_name_has_a_system_and_every_remark_a_sentence():
    assert set(SYSTEMS) == set(get_args(System))
    assert set(SENTENCES) == set(get_args(RemarkKind))


def test_only_a_systems_own_module_has_its_name():
    for name in get_args(System):
        found = sources_with(f'"{name}"', "tournament", "reports") - {"tournament/entries.py"}
        assert len(found) == 1 and found.pop().startswith("tournament/pairing/systems/"), name


def test_only_the_stages_read_the_mark_of_a_final():
    found = sources_with(
        r"(table|entry|new)\.(final|stage_kind)\b(?! = )", "tournament", "reports", "formats", "cli", "web"
    )
    assert found == {"tournament/stages.py"}


def test_games_between_the_same_finalists_are_one_final():
    event = with_round(event_of(4, 3), {0: 400, 1: 300}, {2: 400, 3: 350})
    event = plus(event, Pair(2, 1, (0, 2), final=True), Pair(2, 2, (3, 1), final=True), Result(2, (3, 1), (1, 2)))
    event = plus(event, Pair(3, 1, (2, 0), final=True))
    found = [(set(final.players), final.rounds, final.is_out) for final in finals(event.tables)]
    assert found == [({1, 3}, {2}, False), ({0, 2}, {2, 3}, True)]
    assert (main_stage(event.tables).rounds, sorted(finalists(event.tables))) == ({1}, [0, 1, 2, 3])
    assert [stage_title(event, event.in_round(round_)) for round_ in (1, 2, 4)] == [None, "The final", None]


def test_a_reason_is_a_value_as_well_as_a_sentence():
    event = with_round(event_of(4, 2, prizes=1), {0: 450, 1: 300}, {2: 400, 3: 300})
    reason = pair_round(event, PairingOptions("contenders")).reasons[0]
    assert (reason.division, reason.table, reason.remarks) == ("A", 1, [Remark("challenger", (0, 2), {"place": 1})])


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        (None, ["by-wins"] * 4 + ["by-rank"] * 3),
        ("swiss", ["by-wins"] * 7),
        ("contenders", ["by-wins"] * 2 + ["by-rank"] * 5),
        ("king-of-the-hill", ["by-rank"] * 7),
        ("random", ["by-lot"] * 7),
        ("round-robin", ["by-lot"] * 7),
        ("groups-of-four", ["by-wins"] * 4 + ["by-rank"] * 3),
    ],
)
def test_each_later_round_is_simulated_as_its_system_pairs(system, expected):
    assert seatings(remainder_of(play_round(event_of(20, 8, system=system), None, Random(0)))) == expected


def first_places(system):
    """Eight equal players, in the first of three rounds. P0 has won it by 10, and the other tables are still out."""
    event = event_of(8, 3, system=system, tie_breaks=("wins",), prizes=1)
    event = plus(event, *(Pair(1, n + 1, (2 * n, 2 * n + 1)) for n in range(4)), Result(1, (0, 1), (410, 400)))
    found = forecast(event, standings(event))
    return {row.player: prospect.chances[0] for row, prospect in zip(found.ranking, found.places)}


def test_under_king_of_the_hill_one_loss_ends_the_chance_of_first_place():
    # The unbeaten meet each other, so just one of eight wins all three games. P0 needs two more wins, and P1 cannot.
    # Only tied games, about one in 250, make a difference to that.
    chances = first_places("king-of-the-hill")
    assert chances[0] == pytest.approx(0.25, abs=0.006) and chances[1] < 0.001


def test_under_swiss_the_winners_meet_more_often_than_by_lot():
    # The more often the unbeaten meet, the likelier it is that one stays unbeaten and a player with a loss is behind.
    assert first_places("swiss")[1] < 0.8 * first_places("random")[1]


def test_a_forfeit_in_a_final_does_not_count_head_to_head():
    event = with_round(event_of(4, 2), {0: 400, 1: 300}, {2: 400, 3: 300})
    event = plus(event, Pair(2, 1, (0, 2), final=True), Pair(2, 2, (1, 3)), Forfeit(2, 0), Forfeit(2, 1))
    assert walkovers(event.tables) == [(3, 1)]


def test_by_lot_a_player_with_one_loss_can_still_share_first_place():
    assert first_places("random")[1] > 0.01
