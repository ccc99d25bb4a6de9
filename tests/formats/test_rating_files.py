"""What goes to WESPA and NASPA, and how names fare on the way."""

from datetime import date
from pathlib import Path
from random import Random

import pytest

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats import tou, tsh
from scorekeeper.formats.tou.names import tou_names
from scorekeeper.rules.loading import preset
from scorekeeper.tournament.entries import Amend, Bye, Forfeit, Pair, Penalty, Player
from scorekeeper.tournament.event import play_through
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, plus, with_round


def written(event):
    told = []
    return tou.write_tou(event, date(2026, 1, 2), told.append), "\n".join(told)


def read(text):
    return play_through(tou.read_tou(text, "x", preset("wespa")))


def named(event, *names):
    return plus(event, *(Amend(number, Player(name)) for number, name in enumerate(names)))


@pytest.mark.parametrize("players", [120, 1010])
def test_a_large_field_splits_on_spaces_even_with_long_names_and_low_scores(players):
    letters = str.maketrans("0123456789", "abcdefghij")
    event = named(event_of(players), *(f"Maximiliana Long{number:04}".translate(letters) for number in range(players)))
    chance, order, expected = Random(0), list(range(players)), [[] for _player in range(players)]
    for _round in range(3):
        chance.shuffle(order)
        tables = [{one: chance.choice([0, 2, 95, 400]) for one in pair} for pair in zip(order[::2], order[1::2])]
        event = with_round(event, *tables)
        for table in tables:
            (first, own), (second, other) = table.items()
            result = (own > other) + (own >= other)
            expected[first] += [str(1000 * result + own), f"+{second + 1}"]
            expected[second] += [str(1000 * (2 - result) + other), str(first + 1)]
    text, told = written(event)
    assert [line.split()[2:] for line in text.split("\r\n")[3:-2]] == expected and not told
    assert [(row.name, row.wins, row.spread) for row in standings(read(text))] == [
        (row.name, row.wins, row.spread) for row in standings(event)
    ]


def test_a_low_score_in_columns_is_read_beside_an_opponent_from_100_up():
    rows = [f"{'Name ' + 'x' * (row % 9):<20} 2001 {row:>3}" for row in range(2, 100)]
    event = read("\n".join(["*A", f"{'Ann':<20} 2 95 +100", *rows, f"{'Bob':<20}   80   1"]))
    assert [table.scores for table in event.tables] == [{0: 95, 99: 80}]


def test_an_n_header_and_the_order_of_sections_come_back():
    sections = "*Open\r\n0\r\nAnn 2400 +2\r\nBob 300 1\r\n*Novice\r\n0\r\nCy 2400 +2\r\nDi 300 1\r\n"
    event = read("*N31.03.2006 Spring\r\n" + sections)
    assert (event.settings.name, event.settings.date) == ("Spring", "2006-03-31")
    assert [row.division for row in standings(event)] == ["Open", "Open", "Novice", "Novice"]
    headers = [line for line in written(event)[0].split("\r\n") if line.startswith("*")]
    assert headers == ["*N31.03.2006 Spring", "*Open", "*Novice", "*** END OF FILE ***"]


@pytest.mark.parametrize(
    ("names", "in_the_file"),
    [
        (["Ann Able (2)", "Lee, Bo [Kiel]", "Cy 3rd - Ito"], ["Ann Able", "Bo Lee", "Cy rd Ito"]),
        (["Ann Able", "Ann Able (2)", "Able, Ann (Kiel)"], ["Ann Able", "Ann Able II", "Ann Able Kiel"]),
        (["Player 1", "Player 14", "7"], ["Player I", "Player XIV", "VII"]),
        (["Doe, Jane:AA000123", "*Bo @34", "Alexandra Oberhausener"], ["Jane Doe", "Bo", "Alexandra Oberhausen"]),
    ],
)
def test_tou_names_have_no_digits_or_brackets_and_each_change_is_told(names, in_the_file):
    text, told = written(plus(with_round(named(event_of(3), *names), {0: 400, 1: 300}), Bye(1, 2)))
    assert [player.name for player in read(text).players.values()] == in_the_file
    for name, short in zip(names, in_the_file):
        assert (f"{name} → {short}" in told) == (name != short)


@pytest.mark.parametrize("names", [["Lee, Ann", "Ann Lee"], ["Ann II", "Ann 2", "Ann"], ["???"]])
def test_names_that_tou_cannot_tell_apart_are_refused(names):
    with pytest.raises(ScorekeeperError, match="Rename"):
        tou_names(dict(enumerate(names)))


def test_tsh_names_that_would_break_a_line_are_changed_and_told():
    names = {"Team 2": "Team (2)", "A": "A.", "#1; Bo": "1, Bo", "Ann 1.5": "Ann (1.5)", "Club 7 Red": "Club 7 Red"}
    told = []
    text = tsh.write_t(named(event_of(5), *names), "A", tell=told.append)
    event = play_through(tsh.read_t(text, "a", preset("naspa")))
    assert event.names(event.players) == list(names.values())
    assert told[0].endswith(": Team 2 → Team (2); A → A.; #1; Bo → 1, Bo; Ann 1.5 → Ann (1.5)")


def test_whatever_tou_cannot_hold_is_told():
    event = named(event_of(3, spread_caps=(80,), tie_breaks=("points",)), "Ann", "Bob", "Cy")
    told = written(plus(with_round(event, {0: 400, 1: 300}), Bye(1, 2), Penalty(1, 1, -10), Bye(3, 0)))[1]
    for loss in ("missed round of: Ann", "forfeits of: Cy", "penalties of: Bob", "spread cap", "tie-breaks"):
        assert loss in told


def test_a_forfeit_in_a_round_that_is_paired_ahead_stays_a_forfeit():
    event = plus(event_of(2), Pair(1, 1, (0, 1)), Pair(2, 1, (0, 1)), Forfeit(2, 1))
    assert [line.split(";")[1] for line in tsh.write_t(event, "A").splitlines()] == [" 00 50", " 00 -50"]


def test_only_the_file_for_tsh_has_those_who_are_still_to_play(club):
    club.open_event("Ann", "Bob", "Absentee")
    assert "nothing to rate" in club("export", "e.tou", code=2).err
    club("bye", "Absentee", "--round", 1, "--absent")
    club("pair")
    club("result", "Ann", 400, "Bob", 300)
    club("players", "add", "Latecomer")
    club("players", "add", "Loner", "--division", "Juniors")
    club("bye", "Latecomer", "--round", 2)
    for arguments, has_them in ((["e.tou"], False), (["n.t", "--naspa"], False), (["a.t"], True)):
        club("export", *arguments)
        text = Path(arguments[0]).read_text(encoding="utf-8")
        assert {name in text for name in ("Absentee", "Latecomer", "Loner", "Juniors")} == {has_them}
