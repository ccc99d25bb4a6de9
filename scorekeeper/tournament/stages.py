"""The stages of a division: the main stage, in which everybody plays, and the finals or the play-off after it.

The log marks each table of a final, and the start of a play-off. Other code asks this module for the stages.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import ClassVar

from scorekeeper.language import N_, _
from scorekeeper.tournament.bracket import Bracket, Match
from scorekeeper.tournament.entries import NewTable, Pair
from scorekeeper.tournament.state import Event, StageKind, Table


class Stage:
    """The tables that make up one part of an event."""

    kind: ClassVar[StageKind]

    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables = tables

    @classmethod
    def entry(cls, round_: int, table: int, players: tuple[int, ...], board: int | None = None) -> Pair:
        """The entry for the log that seats these players at a table of this kind of stage."""
        return Pair(round_, table, players, final=cls.kind == "final", board=board)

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

    @property
    def players(self) -> tuple[int, ...]:
        """The finalists."""
        return self.tables[-1].players

    @property
    def last_round(self) -> int:
        """The round of the final's last game."""
        return max(self.rounds)


class PlayOffStage(Stage):
    """The games of a bracket. `Event.bracket` has its matches."""

    kind = "play-off"


def mark_play_off(event: Event, tables: Sequence[Table]) -> None:
    """Mark those of these tables that belong to a play-off."""
    for entrants in event.play_offs.values():
        for table in tables:
            if entrants.has_table(table.round, table.players):
                table.stage_kind = PlayOffStage.kind


def play_off_stage(tables: Iterable[Table]) -> PlayOffStage:
    """The play-off among these tables."""
    return PlayOffStage([table for table in tables if table.stage_kind == PlayOffStage.kind])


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


def stage_title(event: Event, tables: Sequence[Table]) -> str | None:
    """The title that these tables of one round share. It is None if one of them is in the main stage."""
    if main_stage(tables).tables:
        return None
    titles = {_("The final")} if finals(tables) else set()
    for division in {table.division for table in play_off_stage(tables).tables}:
        own = [table for table in tables if table.division == division]
        if bracket := event.bracket(division):
            titles.add(_round_title(bracket, own))
    return _("Play-off") if len(titles) > 1 else next(iter(titles), None)


def _round_title(bracket: Bracket, tables: Sequence[Table]) -> str:
    matches = [match for table in tables if (match := bracket.match_of(table.players))]
    if not matches:
        return _("Play-off")
    match = min(matches, key=lambda match: match.for_third_place)
    title, game = match_title(bracket, match), 1 + sum(game.round < tables[0].round for game in match.games)
    return _("{stage}, game {number}", stage=title, number=game) if bracket.start.best_of > 1 else title


_LAST_STAGES = (N_("The final"), N_("Semifinal"), N_("Quarterfinal"))


def match_title(bracket: Bracket, match: Match) -> str:
    """The name of a match's stage, such as Semifinal."""
    if match.for_third_place:
        return _("For third place")
    stages_after = bracket.stage_count - 1 - match.stage
    if stages_after < len(_LAST_STAGES):
        return _(_LAST_STAGES[stages_after])
    return _("Last {count}", count=2 ** (stages_after + 1))
