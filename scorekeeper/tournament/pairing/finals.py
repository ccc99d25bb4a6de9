"""A final: one more round, for the best of a division alone."""

from collections.abc import Sequence

from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.tournament.pairing.field import Field
from scorekeeper.tournament.pairing.large_tables.swaps import in_order
from scorekeeper.tournament.standings import Standing
from scorekeeper.tournament.state import Event

_ONE_TABLE = 4


def final_tables(
    event: Event, ranking: Sequence[Standing], finalists: int, round_: int
) -> tuple[list[tuple[int, ...]], list[str]]:
    """The tables in turn order, and what the director should be told. More than four sit by rank, the best together.

    Raises Illegal if the division has too few players, or one would be left without an opponent.
    """
    present = [row for row in ranking if row.outcomes and row.player in event.active]
    if not 2 <= finalists <= len(present):
        raise Illegal(_("A final needs at least two players, and at most {count} can play.", count=len(present)))
    order, size = [row.player for row in present[:finalists]], event.settings.table_size
    if finalists <= _ONE_TABLE:
        tables = [order]
    elif size > 2:
        tables = in_order(order, size)
    elif finalists % 2:
        raise Illegal(_("At tables of two, a final of more than four needs an even number of players."))
    else:
        tables = [order[index : index + 2] for index in range(0, finalists, 2)]
    last, remarks = present[finalists - 1], []
    if level := [row.name for row in present[finalists:] if row.rank == last.rank]:
        remark = _("Level with {name}, but not in the final: {names}.")
        remarks.append(remark.format(name=last.name, names=", ".join(level)))
    field = Field(event, ranking, round_)
    return [field.in_turn_order(table, 0) for table in tables], remarks
