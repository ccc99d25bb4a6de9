"""Unfinished events of every shape, and their ends as the real standings give them."""

from copy import deepcopy
from itertools import combinations
from typing import get_args

from msgspec.structs import replace

from scorekeeper.tournament.apply import apply
from scorekeeper.tournament.entries import Amend, Away, Bye, Forfeit, Pair, Penalty, Result, TieBreak, Withdraw
from scorekeeper.tournament.odds.games_left import Remainder
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.standings import standings
from tests.tournament.events import event_of, plus

# Few enough that records are often level all the way down the tie-breaks.
SCORES = (300, 310, 320, 400)


def remainder_of(event):
    return Remainder(event, standings(event))


def with_entries(event, *entries):
    """Quicker than `plus`, and leaves the log as it is."""
    tables = {id(table): replace(table) for table in event.tables}
    seats = {seat: tables.get(id(taken), taken) for seat, taken in event.seats.items()}
    event = replace(event, tables=list(tables.values()), seats=seats, table_numbers=deepcopy(event.table_numbers))
    for entry in entries:
        apply(event, entry)
    return event


def won_by(table, margin):
    """The result in which a table's first player is ahead by this margin."""
    return Result(table.round, table.players, (5000 + margin, 5000))


def places(event):
    """For each player, the first and the last of the places that their rank covers."""
    rows = standings(event)
    return {row.player: (row.rank, sum(other.rank <= row.rank for other in rows)) for row in rows}


def pairings(players):
    """Every way to seat these players in twos. One who is left over has the bye."""
    if len(players) < 2:
        yield [tuple(players)] * len(players)
    elif len(players) % 2:
        for alone in players:
            yield from ([(alone,), *rest] for rest in pairings([other for other in players if other != alone]))
    else:
        for other in players[1:]:
            yield from ([(players[0], other), *rest] for rest in pairings([p for p in players[1:] if p != other]))


def seated(round_, tables):
    return [Pair(round_, n, t) if len(t) > 1 else Bye(round_, t[0], by_pairing=True) for n, t in enumerate(tables, 1)]


def with_results(event, chance, share=1, scores=SCORES):
    out = [table for table in event.tables if table.is_out and chance.random() < share]
    return plus(event, *(Result(t.round, t.playing, tuple(chance.choices(scores, k=len(t.playing)))) for t in out))


def plain_event(chance, players, played, rounds, **settings):
    event = event_of(players, rounds, **settings)
    for _round in range(played):
        event = plus(event, *pair_round(event, PairingOptions("random", seed=chance.randrange(99))).entries)
        event = with_results(event, chance, scores=range(380, 420, 3))
    return event


def eventful(chance, rounds_left):
    """Any tie-breaks, caps, kinds of bye, penalties, forfeits and leavers, and perhaps a round half played."""
    played = chance.randint(1, 3)
    event = event_of(
        chance.randint(4, 9),
        played + rounds_left,
        table_size=chance.choice([2, 2, 2, 3, 4]),
        tie_breaks=tuple(chance.sample(get_args(TieBreak), chance.randint(1, 6))),
        spread_caps=chance.choice([(), (15,), (10, 50, 20)]),
        bye_spread=chance.choice([0, 10, 50]),
        prizes=chance.randint(1, 4),
        cap_includes_penalties=chance.random() < 0.5,
        byes_tie=chance.random() < 0.2,
        byes_score=chance.random() < 0.2,
        zero_byes=chance.choice([None, "half", "absent"]),
    )
    rounds = event.settings.rounds
    for round_ in range(1, played + 1 + (rounds_left and chance.random() < 0.6)):
        event = plus(event, *pair_round(event, PairingOptions("random", seed=round_)).entries)
        if chance.random() < 0.3:
            event = plus(event, Forfeit(round_, event.in_round(round_)[0].players[0]))
        event = with_results(event, chance, 1 if round_ <= played else 0.3)
    one, other, leaver = chance.choice(list(combinations(event.players, 3)))
    entries = [
        Penalty(chance.randint(1, event.last_paired), player, chance.choice([-20, 10])) for player in (one, other)
    ]
    entries.append(Bye(rounds, one, chance.choice(["bye", "half", "forfeit", "absent"]), waits=chance.random() < 0.5))
    entries += [Withdraw(leaver), Amend(leaver, replace(event.players[leaver], away=Away(event.last_paired + 1, -30)))]
    return plus(event, *(entry for entry in entries if chance.random() < 0.5))
