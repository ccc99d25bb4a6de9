"""Benchmarks on large tournaments."""

from contextlib import closing
from random import Random

from scorekeeper.store import tournaments
from scorekeeper.store.database import Database
from scorekeeper.tournament.entries import Pair, Result
from tests.benchmarks.measuring import in_turns, scorekeeper
from tests.tournament.events import event_of

ROUNDS = 31


def played_event(path, players):
    """A file with one finished tournament. It is paired by lot, since pairing is not what is measured."""
    chance, order, entries = Random(0), list(range(players)), []
    for round_ in range(1, ROUNDS + 1):
        chance.shuffle(order)
        for table, pair in enumerate(zip(order[::2], order[1::2]), 1):
            scores = chance.randint(300, 500), chance.randint(300, 500)
            entries += [Pair(round_, table, pair), Result(round_, pair, scores)]
    tournament = event_of(players, ROUNDS).tournament.plus(*entries)
    with closing(Database(path)) as db:
        tournaments.make_current(db, tournaments.add_tournament(db, tournament))
    return path


def event_export(folder):
    files = [played_event(folder / f"event-{players}.db", players) for players in (300, 3_000)]
    for name in ("event.t", "event.tou"):
        (few, _mb), (many, _mb) = in_turns([scorekeeper(db, "export", folder / name) for db in files], 5)
        print(
            f"{name}, 300 players, {ROUNDS} rounds: {few:.2f} s; ten times the players: {many / few:.1f} times as long"
        )
