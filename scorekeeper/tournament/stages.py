"""The stages of a division: the main stage, in which everybody plays, and the finals that may follow it.

The log marks each table of a final. This module alone reads that mark, and all other code asks for the stages.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import ClassVar

from scorekeeper.language import N_
from scorekeeper.tournament.entries import NewTable, Pair
from scorekeeper.tournament.state import StageKind, Table


class Stage:
    """The tables that make up one part of an event."""

    kind: ClassVar[StageKind]
    title: ClassVar[str | None] = None
    """The heading of the stage's rounds, not yet translated. With None, each round is headed by its number."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables = tables

    @classmethod
    def entry(cls, round_: int, table: int, players: tuple[int, ...]) -> Pair:
        """The entry for the log that seats these players at a table of this kind of stage."""
        return Pair(round_, table, players, final=cls.kind == "final")

    @property
    def rounds(self) -> set[int]:
        """The rounds in which the stage has a table."""
        return {table.round for table in self.tables}

    @property
    def is_out(self) -> bool:
        """Whether a result of the stage is still to come."""
        return any(table.is_out for table in self.tables)


class MainStage(Stage):
    """The rounds for everybody. Their results add up to the standings, and a player who is left over has a bye."""

    kind = "main"


class Final(Stage):
    """One or more games between the same players. They decide those players' places, whatever went before."""

    kind = "final"
    title = N_("The final")

    @property
    def players(self) -> tuple[int, ...]:
        """The finalists."""
        return self.tables[-1].players

    @property
    def last_round(self) -> int:
        """The round of the final's last game."""
        return max(self.rounds)


def stage_kind_of(entry: Pair | NewTable) -> StageKind:
    """The kind of stage that a table in the log belongs to."""
    return "final" if entry.final else "main"


def main_stage(tables: Iterable[Table]) -> MainStage:
    """The main stage among these tables."""
    return MainStage([table for table in tables if table.stage_kind == MainStage.kind])


def finals(tables: Iterable[Table]) -> list[Final]:
    """The finals among these tables, in the order in which they end."""
    by_players = defaultdict(list)
    for table in tables:
        if table.stage_kind == Final.kind:
            by_players[frozenset(table.players)].append(table)
    return sorted(map(Final, by_players.values()), key=lambda final: final.last_round)


def finalists(tables: Iterable[Table]) -> list[int]:
    """Everybody who is in a final among these tables."""
    return list(dict.fromkeys(player for final in finals(tables) for player in final.players))


def stage_title(tables: Sequence[Table]) -> str | None:
    """The untranslated title that all these tables share. It is None if one of them is in the main stage."""
    return None if main_stage(tables).tables else next((final.title for final in finals(tables)), None)
