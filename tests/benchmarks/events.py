"""Benchmarks on large tournaments."""

import shutil
import statistics
from contextlib import closing
from random import Random

from msgspec.structs import replace

from scorekeeper.store import tournaments
from scorekeeper.store.database import Database
from scorekeeper.store.merging import add_tournament
from scorekeeper.tournament.entries import Close, Configure, Pair, Result
from tests.benchmarks.measuring import in_turns, once, scorekeeper
from tests.tournament.events import event_of

ROUNDS = 31


def played(players, rounds, name="Open", seed=0):
    """A tournament with so many rounds played. It is paired by lot, since pairing is not what is measured."""
    chance, order, entries = Random(seed), list(range(players)), []
    for round_ in range(1, rounds + 1):
        chance.shuffle(order)
        for table, pair in enumerate(zip(order[::2], order[1::2]), 1):
            scores = chance.randint(300, 500), chance.randint(300, 500)
            entries += [Pair(round_, table, pair), Result(round_, pair, scores)]
    event = event_of([chance.randint(600, 2100) for _player in order], rounds)
    joined = event.tournament.log[1:]
    return replace(event.tournament, log=(Configure(replace(event.settings, name=name)), *joined, *entries))


def played_event(path, players):
    """A file with one finished tournament."""
    with closing(Database(path)) as db:
        tournaments.make_current(db, tournaments.add_tournament(db, played(players, ROUNDS)))
    return path


def event_commands(folder):
    """The last round of a large event, in the file of a club that has had a hundred evenings."""
    before, during, scratch = folder / "before.db", folder / "during.db", folder / "scratch.db"
    with closing(Database(before)) as db:
        for evening in range(100):
            add_tournament(db, played(24, 5, f"Evening {evening}", evening).plus(Close()))
        tournaments.make_current(db, tournaments.add_tournament(db, played(300, ROUNDS - 1)))
    once(scorekeeper(before, "tournament", "set", "--rounds", ROUNDS))
    shutil.copy(before, during)
    once(scorekeeper(during, "pair", "--table", "P0,P1", "--table", "P2,P3"))
    commands = ["pairings", "result P0 400 P1 350", "seat P0 P3", "forfeit P0", "unpair", "tournament undo"]
    commands += ["players apart P0 P9", "players add Newcomer", "standings", "prizes", "tournament list"]
    for source, command in [(before, "pair"), (before, "bye P0"), *((during, command) for command in commands)]:
        times = []
        for _time in range(5):
            shutil.copy(source, scratch)
            times.append(once(scorekeeper(scratch, *command.split()))[0])
        print(f"{command}, 300 players, {ROUNDS} rounds, 100 past events: {statistics.median(times):.2f} s")


def event_export(folder):
    files = [played_event(folder / f"event-{players}.db", players) for players in (300, 3_000)]
    (few, _mb), (many, _mb) = in_turns([scorekeeper(db, "export", folder / "event.t") for db in files], 5)
    print(f"event.t, 300 players, {ROUNDS} rounds: {few:.2f} s; ten times the players: {many / few:.1f} times as long")
    # TOU names hold no digits, so thousands of these numbered players cannot be told apart.
    [(seconds, _mb)] = in_turns([scorekeeper(files[0], "export", folder / "event.tou")], 5)
    print(f"event.tou, 300 players, {ROUNDS} rounds: {seconds:.2f} s")
