"""Whole events at every table size, with whatever happens in a hall mixed in."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

import scorekeeper
from scorekeeper.club.tournament_log import amend
from scorekeeper.errors import Illegal
from scorekeeper.tournament.entries import Amend, Bye
from scorekeeper.tournament.state import Table


def hall_of(event):
    tables = sorted((table.round, table.division, table.number, table.players) for table in event.tables)
    byes = {key: seat.counts_as for key, seat in event.seats.items() if isinstance(seat, Bye)}
    return tables, byes, results_of(event), event.settings, event.apart, event.players, set(event.active)


def results_of(event):
    return {(table.round, table.players): table.scores for table in event.tables if table.scores}


def assert_sound(event):
    seated = Counter((table.round, player) for table in event.tables for player in table.players)
    assert seated == Counter(key for key, seat in event.seats.items() if isinstance(seat, Table))
    apart = event.settings.first_tables
    numbers = [(table.round, table.division in apart and table.division, table.number) for table in event.tables]
    assert len(numbers) == len(set(numbers)) and not event.set_aside
    for table in event.tables:
        assert 2 <= len(table.players) <= 4 and table.round <= event.rounds_of(table.division)
        assert {event.players[player].division for player in table.players} == {table.division}


def seat(club, chance, names):
    before = club.tournaments.event()
    club.rounds.seat(*names, round_=chance.choice([None, None, 1, 2]))
    after = club.tournaments.event()
    round_ = after.tournament.log[-1].round
    assert set(names) <= set(after.names(after.seats[round_, after.find(names[0])].players))
    assert results_of(after) == results_of(before)
    newly_seated = {(round_, after.find(name)) for name in names}
    assert after.seats.keys() == before.seats.keys() | newly_seated


def incident(club, chance):
    """One command, which may be refused."""
    event = club.tournaments.event()
    division = chance.choice(event.divisions)
    own = [player.name for player in event.players.values() if player.division == division]
    names = chance.sample(own, chance.randint(2, event.settings.table_size))
    player = event.players[number := event.find(names[0])]
    changed = replace(player, team=chance.choice("XY"), fixed_table=chance.choice([None, 1, 3, 20]))
    actions = [
        *[lambda: seat(club, chance, names)] * 5,
        lambda: club.results.enter({name: chance.randint(300, 400) for name in names}, seat=True),
        lambda: chance.choice([club.results.bye, club.results.cancel_bye, club.results.forfeit])(names[0]),
        lambda: chance.choice([club.roster.withdraw, club.roster.rejoin])(names[0]),
        lambda: club.roster.add(f"Late {len(event.players)}", division=division),
        lambda: club.rounds.keep_apart(*names[:2], chance.choice([None, 2])),
        lambda: club.rounds.unpair(division=chance.choice([None, division])),
        lambda: amend(club, lambda _event: [Amend(number, changed)]),
    ]
    chance.choice(actions)()


def enter_some_slips(club, chance):
    event = club.tournaments.event()
    for table in event.tables:
        if table.is_out and chance.random() < 0.8:
            club.results.enter({name: chance.randint(300, 400) for name in event.names(table.playing)}, table.round)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("size", [2, 3, 4])
def test_an_event_with_incidents_stays_sound_and_comes_to_an_end(size, seed):
    chance = Random(f"{size} {seed}")
    with scorekeeper.Club("unused.db").rehearsal() as club:
        club.tournaments.new("Open", "english", 3, table_size=size)
        for division in "AB":
            club.roster.add(*(f"{division}{n:02}" for n in range(chance.randint(7, 11))), division=division)
        system = chance.choice(["round-robin", "king-of-the-hill", "groups-of-four" if size == 2 else "random"])
        club.tournaments.change(division="B", rounds=4, system=system, first_table=chance.choice([0, 1, 11]))
        for _turn in range(30):
            with suppress(Illegal):
                club.rounds.pair(division=chance.choice([None, "A", "B"]))
            for _incident in range(3):
                before = club.tournaments.event()
                with suppress(Illegal, scorekeeper.errors.Question):
                    incident(club, chance)
                assert_sound(after := club.tournaments.event())
                if after.tournament.log != before.tournament.log:
                    club.tournaments.undo()
                    assert hall_of(club.tournaments.event()) == hall_of(before)
                    club.tournaments.redo()
                    assert hall_of(club.tournaments.event()) == hall_of(after)
            enter_some_slips(club, chance)
            if not club.tournaments.event().under_way:
                break
        event = club.tournaments.event()
        assert (event.under_way, event.last_paired_in("A"), event.last_paired_in("B")) == (False, 3, 4)
        for row in club.standings():
            seats = [seat for (_round, player), seat in event.seats.items() if player == event.find(row.name)]
            counted = [seat for seat in seats if isinstance(seat, Table) or seat.counts_as != "absent"]
            assert row.wins + row.losses == pytest.approx(len(counted), abs=0.001)
        leaders = [row.name for row in club.standings() if row.division == "A" and row.wins + row.losses]
        finalists = [name for name in leaders if event.find(name) in event.active][:size]
        [final] = club.rounds.pair(final=size, division="A").pairing.tables
        assert sorted(final.players) == sorted(finalists)
        assert_sound(club.tournaments.event())
