"""The commands of the prize list, with 300 players in a file of 300 past events. The times are processor time."""

import shutil
import statistics
from contextlib import closing

from scorekeeper import Club
from scorekeeper.store import tournaments
from scorekeeper.store.database import Database
from scorekeeper.store.merging import add_tournament
from tests.benchmarks.events import played
from tests.benchmarks.measuring import processor_seconds, scorekeeper
from tests.benchmarks.tenth_year import EVENTS, club_file

PLAYERS, ROUNDS = 300, 7


def prizes(folder):
    source, scratch = shutil.copy(club_file(folder, EVENTS), folder / "prizes.db"), folder / "scratch.db"
    rows = [f"{place},,,{1000 // place}" for place in range(1, 21)] + [",,High play,20", ",,Fair play,20"]
    rows += [f"{place},U{limit},,{100 // place}" for limit in (1800, 1500, 1200) for place in (1, 2, 3)]
    for name, own in (("first.csv", rows), ("second.csv", rows[:-1])):
        (folder / name).write_text("\n".join(["Place,Class,Prize,Amount", *own]))
    with closing(Database(source)) as db, db.writing():
        tournaments.make_current(db, add_tournament(db, played(PLAYERS, ROUNDS, "Weekend", 0)))
    with Club(source) as club:
        assert club.files.import_(folder / "first.csv")[0].error is None
        event = club.tournaments.event()
    one, other = event.names(event.tables[-1].players)
    commands = {
        "import prizes.csv": ["import", folder / "second.csv"],
        "prizes": ["prizes"],
        "prizes --award": ["prizes", "--award", "Fair play", one],
        "result with a high word": ["result", f"{one} 400 {other} 350 high {one} QUIZ 98"],
        "export --prizes": ["export", folder / "page.html", "--prizes"],
        "export --envelopes": ["export", folder / "page.html", "--envelopes"],
    }
    for name, command in commands.items():
        times = [processor_seconds(scorekeeper(shutil.copy(source, scratch), *command)) for _run in range(5)]
        print(f"{name}: {statistics.median(times):.2f} s")
