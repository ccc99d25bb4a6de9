"""Every game in a file as one row of names and scores, whether it was recorded or came on a slip."""

from collections.abc import Hashable, Iterator, Sequence

from msgspec import Struct

from scorekeeper.tournament.state import Event


class Meeting(Struct, frozen=True, gc=False):
    """`scores` is None while the game is open. `game` is its number, if it was recorded."""

    names: Sequence[str]
    scores: Sequence[int] | None
    game: int | None = None
    date: str | None = None
    tournament: str | None = None
    round: int | None = None
    table: int | None = None
    division: str | None = None
    key: Hashable = None
    """The same for one game before and after a merge, whichever of its records counts."""
    departed: tuple[int, ...] = ()
    """The seats of those who left during the game."""
    day: str | None = None
    """When it was played, if that is known. The `date` of an imported game may be only that of its import."""


def meetings_of(event: Event) -> Iterator[Meeting]:
    """A tournament's tables, round by round, less those that a forfeit left without a game."""
    days = {round_: event.round_date(round_) for round_ in {table.round for table in event.tables}}
    for table in sorted(event.tables, key=lambda table: (table.round, table.number)):
        if len(playing := table.playing) > 1:
            scores, day = table.scores, days[table.round]
            yield Meeting(
                event.names(playing),
                [scores[player] for player in playing] if scores else None,
                table.recorded.game if table.recorded else None,
                day,
                event.settings.name,
                table.round,
                table.number,
                table.division,
                (event.tournament.family, table.round, frozenset(table.players)),
                tuple(seat for seat, player in enumerate(playing) if player in table.departed),
                day,
            )
