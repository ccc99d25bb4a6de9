"""Dividing a tournament's rounds among TOU files.

In TOU a missed round is a forfeit. So the rounds that only the best players play go into files of their own.
"""

from itertools import dropwhile, groupby
from typing import NamedTuple

from scorekeeper.formats.tou.latin import in_latin_letters
from scorekeeper.tournament.entries import Pair
from scorekeeper.tournament.event import in_force
from scorekeeper.tournament.stages import main_stage
from scorekeeper.tournament.state import Event


class FinalFile(NamedTuple):
    """A further file of a tournament: its title, its day if the tournament has one, and each division's rounds."""

    title: str
    day: str | None
    rounds: dict[str, list[int]]


def final_files(event: Event) -> list[FinalFile]:
    """List the files that a tournament's finals need, in the order of play."""
    stages = {name: _final_rounds(event, name) for name in event.divisions}
    files = []
    for index in range(max(map(len, stages.values()), default=0)):
        rounds = {name: own[index] for name, own in stages.items() if index < len(own)}
        title = f"{in_latin_letters(event.settings.name)} Final" + (f" {index + 1}" if index else "")
        files.append(FinalFile(title, event.round_date(min(own[0] for own in rounds.values())), rounds))
    return files


def is_final_of(imported: Event, stored: Event) -> bool:
    """Whether an imported tournament is only the file that holds the final of a stored one."""
    name, day = imported.settings.name, imported.settings.date
    return " Final" in name and any(file.title == name and file.day in (None, day) for file in final_files(stored))


def main_rounds(event: Event, division: str) -> list[int]:
    """Give the rounds that are for all of a division's players."""
    finals = _players_by_final_round(event, division)
    return [round_ for round_ in range(1, event.last_paired_in(division) + 1) if round_ not in finals]


def _final_rounds(event: Event, division: str) -> list[list[int]]:
    """Give the rounds of each further file. A new file begins where the players change, as after a semifinal."""
    players = _players_by_final_round(event, division)
    return [list(rounds) for _players, rounds in groupby(sorted(players), key=players.__getitem__)]


def _players_by_final_round(event: Event, division: str) -> dict[int, set[int]]:
    """Find the rounds of finals and play-offs, and those that a table of results called Semifinal or the like."""
    pairs = (entry for entry in in_force(event.tournament.log) if isinstance(entry, Pair))
    named = {(pair.round, frozenset(pair.players)) for pair in pairs if pair.stage}
    tables = [table for table in event.tables if table.division == division]
    ordinary = {t.round for t in main_stage(tables).tables if (t.round, frozenset(t.players)) not in named}
    players: dict[int, set[int]] = {}
    for table in tables:
        if table.round not in ordinary:
            players.setdefault(table.round, set()).update(table.players)
    if ordinary or not players:
        return players
    # With no ordinary round, as in a cup, the first stage takes their place.
    later = dropwhile(lambda round_: players[round_] == players[min(players)], sorted(players))
    return {round_: players[round_] for round_ in later}
