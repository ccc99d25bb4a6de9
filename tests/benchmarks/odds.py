"""The speed of `odds`, and of pairing by contenders."""

import os
import shutil
import statistics
from contextlib import closing
from random import Random

from scorekeeper.store import tournaments
from scorekeeper.store.database import Database
from tests.benchmarks.measuring import once, scorekeeper
from tests.tournament.events import event_of, play_round

# Players, rounds played and rounds left.
EVENTS = [(26, 12, 4), (300, 12, 4), (300, 1, 30)]


def measured(command):
    """Seconds, the processor's seconds, and megabytes."""
    before = os.times()
    seconds, megabytes = once(command)
    after = os.times()
    return (
        seconds,
        after.children_user + after.children_system - before.children_user - before.children_system,
        megabytes,
    )


def odds(folder):
    for players, played, left in EVENTS:
        chance = Random(0)
        event = event_of([round(chance.gauss(1500, 220)) for _player in range(players)], played + left)
        for _round in range(played):
            event = play_round(event, "swiss", chance)
        source, scratch = folder / f"odds-{players}-{left}.db", folder / "scratch.db"
        with closing(Database(source)) as db:
            tournaments.make_current(db, tournaments.add_tournament(db, event.tournament))
        for command in ("odds", "pair --system contenders"):
            figures = []
            for _time in range(3):
                shutil.copy(source, scratch)
                figures.append(measured(scorekeeper(scratch, *command.split())))
            seconds, processor, megabytes = map(statistics.median, zip(*figures))
            work = f"{command}, {players} players, {left} rounds left"
            print(f"{work}: {seconds:.1f} s, {processor:.1f} s of processor time, {megabytes:.0f} MB", flush=True)
