"""A club's tenth year beside its first evening."""

import shutil
import statistics
from contextlib import closing
from datetime import date, timedelta
from functools import cache

from msgspec.structs import replace

from scorekeeper import Club
from scorekeeper.store import sent_slips, tournaments
from scorekeeper.store.database import Database
from scorekeeper.store.merging import add_tournament
from scorekeeper.tournament.entries import Close, Configure
from tests.benchmarks.events import played
from tests.benchmarks.measuring import once, scorekeeper, timed

PLAYERS, ROUNDS, EVENTS = 40, 5, 300


def evening(number):
    """A closed event of 100 games, this many weeks ago."""
    tournament = played(PLAYERS, ROUNDS, f"Evening {number}", number)
    first, *others = tournament.log
    settings = replace(first.settings, date=str(date.today() - timedelta(weeks=number)))
    return replace(tournament, log=(Configure(settings), *others, Close()))


@cache
def club_file(folder, past_events):
    """Past events, a round that is being played, one casual game, and ten results that wait."""
    with closing(Database(folder / f"club-{past_events}.db")) as db, db.writing():
        for number in range(past_events, 0, -1):
            add_tournament(db, evening(number))
    with Club(db.path) as club:
        club.tournaments.new("Tonight", "naspa", ROUNDS)
        club.roster.add(*(f"P{number}" for number in range(PLAYERS)))
        club.rounds.pair(tables=[("P0", "P1")])
        club.results.casual("P2 401 P3 355")
        for table in tournaments.load_event(club.db, club.tournament).tables[-10:]:
            sent_slips.add_sent_slip(club.db, club.tournament, 1, dict(zip(table.players, (400, 300 + table.number))))
    return db.path


def tenth_year(folder):
    new, old, scratch = club_file(folder, 0), club_file(folder, EVENTS), folder / "scratch.db"

    def measured(source, command):
        shutil.copy(source, scratch)
        return once(scorekeeper(scratch, *command.split()))

    ladders = ["standings --ladder", "standings --by rating", "standings --by events --best 8 --rules naspa"]
    for command in ("result P0 400 P1 350", *ladders, "result --casual P4 377 P5 412", "duplicates"):
        runs = [(measured(new, command), measured(old, command)) for _run in range(7)]
        (first, _mb), (tenth, megabytes) = (map(statistics.median, zip(*own)) for own in zip(*runs))
        print(f"{command}: {tenth:.2f} s, {tenth / first:.1f} times as long as in a new file, {megabytes:.0f} MB")
    times = []
    for _run in range(5):
        with Club(shutil.copy(old, scratch)) as club:
            times.append(timed(club.inbox.accept_all))
            assert not club.inbox.waiting()
    print(f"accept all, of ten results, in process: {statistics.median(times):.3f} s")
