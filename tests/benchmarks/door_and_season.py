"""The commands of the door and the season, with 300 players in a file of 300 past events."""

import shutil
import statistics

from scorekeeper import Club
from scorekeeper.store import tournaments
from scorekeeper.store.merging import add_tournament
from tests.benchmarks.events import played
from tests.benchmarks.measuring import processor_seconds, scorekeeper
from tests.benchmarks.tenth_year import EVENTS, club_file

PLAYERS, ROUNDS, LISTED = 300, 15, 3000
ORDERS = ("wins", "share", "average", "rating", "events --best 8")


def door_and_season(folder):
    late, door, scratch, ratings = (folder / name for name in ("late.db", "door.db", "scratch.db", "ratings.csv"))
    rows = (f"P{number},{600 + number % 1500},N{number}\n" for number in range(LISTED))
    ratings.write_text("Name,Rating,ID\n" + "".join(rows), encoding="utf-8")
    with Club(shutil.copy(club_file(folder, EVENTS), late)) as club:
        large = played(PLAYERS, ROUNDS, "Large")
        tournaments.make_current(club.db, add_tournament(club.db, large))
        club.tournaments.change(rounds=ROUNDS + 3)
        club.members.import_(ratings)
    with Club(shutil.copy(late, door)) as club:
        club.tournaments.new("Next", like="Large", with_players=True)
        club.roster.check_in(*(f"P{number}" for number in range(PLAYERS - 20)))
    commands = {
        late: [
            "tournament new Next --like Large --with-players",
            "players add P2000",
            "players withdraw P1 P2 P3",
            "players disqualify P4",
            f"bye P5 P6 --absent --until-round {ROUNDS + 2}",
        ],
        door: [
            "players check-in P290 P291",
            "players check-in --close",
            "players remove P298 P299",
            f"members import {ratings}",
            *(f"standings --ladder --by {order}" for order in ORDERS),
            "prizes --ladder --by events",
        ],
    }
    for source, own in commands.items():
        for command in own:
            runs = [processor_seconds(scorekeeper(shutil.copy(source, scratch), *command.split())) for _run in range(3)]
            print(f"{command.replace(str(ratings), ratings.name)}: {statistics.median(runs):.2f} s of processor time")
