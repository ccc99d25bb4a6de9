"""Cups of 300 players and leagues of 64 teams, in a file of 300 past events. The times are processor time."""

import shutil
import statistics
from random import Random

from scorekeeper import Club
from scorekeeper.club.tournament_log import enter
from scorekeeper.tournament.entries import Join, Player, Result
from tests.benchmarks.measuring import processor_seconds, scorekeeper
from tests.benchmarks.tenth_year import EVENTS, club_file


def event_file(folder, players, rounds_played, **settings):
    """A file whose current event has played so many rounds. With team matches, each team has four players."""
    chance, path = Random(0), shutil.copy(club_file(folder, EVENTS), folder / "matches.db")
    with Club(path) as club:
        club.tournaments.new("Weekend", "naspa", 7, **settings)
        roster = [Player(f"P{n}", rating=chance.randint(600, 2100), team=f"Team {n // 4}") for n in range(players)]
        enter(club, club.tournaments.event(), [Join(number, player) for number, player in enumerate(roster)])
        for _round in range(rounds_played):
            event = club.rounds.pair().event
            out = [table for table in event.tables if table.is_out]
            enter(club, event, [Result(t.round, t.players, tuple(chance.sample(range(300, 500), 2))) for t in out])
    return path


def time_commands(folder, source, *commands):
    for command in commands:
        arguments = [folder / word if "." in word else word for word in command.split()]
        runs = (scorekeeper(shutil.copy(source, folder / "scratch.db"), *arguments) for _run in range(3))
        print(f"{command}: {statistics.median(map(processor_seconds, runs)):.2f} s")


def play_offs(folder):
    time_commands(folder, event_file(folder, 300, 5, system="random"), "pair --play-off 16")
    cup = event_file(folder, 300, 3, system="knock-out")
    time_commands(folder, cup, "pair", "bracket", "standings", "export page.html --bracket", "odds")


def team_matches(folder):
    league = event_file(folder, 4 * 64, 5, team_matches=True)
    time_commands(folder, league, "pair", "matches", "standings --teams", "export page.html --match-cards", "prizes")
