"""Reading the logs of database format 1 and JSON archive version 1, as plain JSON values.

There, players were counted in the order of joining, an undo pointed at an index, and a choice between two records
of a game was an entry in its log. Every laptop must upgrade the same log in the same way, or it could not be merged.
"""

from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256
from itertools import count, groupby
from typing import Any

import msgspec
from msgspec.structs import replace

from scorekeeper.game.record import Game
from scorekeeper.game.versions import preference_for
from scorekeeper.names import folded
from scorekeeper.tournament.entries import FIRST_STEP
from scorekeeper.tournament.roster import player_number

Json = dict[str, Any]


class UpgradedLog:
    """A tournament's `log` in today's form. Raises LookupError or TypeError if the old one is damaged."""

    def __init__(self, old: list[Json]) -> None:
        self.log: list[Json] = []
        self._roster: list[tuple[int, int]] = []
        """The index of each player's joining entry, and their new number, by old number."""
        self._names: dict[int, str] = {}
        self._holders: dict[int, list[int]] = defaultdict(list)
        """The new numbers of everybody who ever had an old number, by that old number."""
        self._known_as: dict[int, set[str]] = defaultdict(set)
        steps = _steps(old)
        for index, entry in enumerate(old):
            if entry["kind"] != "undo":
                self.log.append(self._upgraded(entry, index) | {"step": steps[index]})
                continue
            self._roster = [player for player in self._roster if player[0] != entry["target"]]
            take_back = {
                "kind": "take-back",
                "target": steps[entry["target"]],
                "at": entry.get("at"),
                "step": steps[index],
            }
            if self.log[-1] != take_back:
                self.log.append(take_back)

    def _upgraded(self, entry: Json, index: int) -> Json:
        entry = dict(entry)
        if entry["kind"] == "join":
            renamed = {number for number, names in self._known_as.items() if len(names) > 1}
            number = player_number(entry["player"]["name"], {*renamed, *(number for _index, number in self._roster)})
            self._holders[len(self._roster)].append(number)
            self._roster.append((index, number))
            entry["number"] = number
        elif "number" in entry:
            entry["number"] = self._roster[entry["number"]][1]
        if "players" in entry:
            entry["players"] = [self._roster[number][1] for number in entry["players"]]
        if "player" in entry:
            entry["player"] = entry["player"] | {"name": self._own_name(entry["number"], entry["player"]["name"])}
        if entry["kind"] == "unpair":
            entry["keeps_forfeits"] = False
        return entry

    def _own_name(self, number: int, name: str) -> str:
        """O'Neil and O’Neil could both be on a roster, and must stay two players."""
        self._known_as[number].add(folded(name))
        others = {self._names[other] for _index, other in self._roster if other != number}
        if folded(name) in {folded(other) for other in others if other.casefold() != name.casefold()}:
            name = next(numbered for n in count(2) if (numbered := f"{name} ({n})") not in others)
        self._names[number] = name
        return name

    def seating(self, old: Json, names: list[str]) -> Json:
        """A game's seating with the new numbers. Where an old one was used twice, its names tell whose it was."""
        numbers: list[int] = []
        for old_number, name in zip(old["players"], names):
            holders = self._holders[old_number] or [player_number(name, numbers)]
            namesakes = [number for number in holders if folded(name) in self._known_as[number]]
            numbers.append((namesakes or holders)[-1])
        return old | {"players": numbers}


def _steps(log: list[Json]) -> list[str]:
    """The step of each entry. The entries of one command shared their time."""
    steps: list[str] = []
    for position, (_time, group) in enumerate(groupby(log, key=lambda entry: entry.get("at"))):
        together = list(group)
        digest = sha256(msgspec.json.encode(together, order="sorted")).hexdigest()[:8]
        steps += [f"{position:013}-{digest}" if position else FIRST_STEP] * len(together)
    return steps


def upgraded_game(fields: Json, tournaments: Mapping[str, UpgradedLog]) -> Game:
    """A game from its old fields. `tournaments` are by id. Raises as UpgradedLog does, or ValidationError."""
    log, choice = _without_choices(fields.get("log", []))
    fields = fields | {"log": log}
    if (seating := fields.get("seating")) and seating["tournament"] in tournaments:
        fields["seating"] = tournaments[seating["tournament"]].seating(seating, fields["players"])
    game = msgspec.convert(fields, Game, str_keys=True)
    counted = game.version_of is None if choice is None else choice["counts"]
    if counted:
        return game
    declined = preference_for(game, counts=False)
    return replace(game, decisions=(replace(declined, step=f"{FIRST_STEP}-{declined.fingerprint}"),))


def _without_choices(log: list[Json]) -> tuple[list[Json], Json | None]:
    """A game's log without the director's choices, and the last of them that stood."""
    undone = {entry["target"] for entry in log if entry["kind"] == "undo"}
    choices = {index: entry for index, entry in enumerate(log) if entry["kind"] == "prefer"}
    kept: list[Json] = []
    new_indexes: dict[int, int] = {}
    for index, entry in enumerate(log):
        if index not in choices and entry.get("target") not in choices:
            new_indexes[index] = len(kept)
            kept.append(entry | {"target": new_indexes[entry["target"]]} if "target" in entry else entry)
    standing = [entry for index, entry in choices.items() if index not in undone]
    return kept, standing[-1] if standing else None
