"""A division as tsh and TOU both store it: a row for each player, a cell for each round."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import ScorekeeperError, Unreadable
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament import entries
from scorekeeper.tournament.entries import ByeKind, Entry, Player, Settings, Tournament
from scorekeeper.tournament.event import Event, Table
from scorekeeper.tournament.outcomes import outcomes


class Cell(Struct, frozen=True):
    """`opponent` is a row, counted from 1. Without one, `score` is the spread of a bye."""

    opponent: int | None
    score: int | None
    started: bool | None = None
    table: int | None = None
    bye: ByeKind | None = None


class Row(Struct, frozen=True):
    line: int
    player: Player
    cells: Sequence[Cell | None]
    withdrawn: bool = False
    penalties: Sequence[int] = ()

    def cell(self, round_: int) -> Cell | None:
        return self.cells[round_ - 1] if round_ <= len(self.cells) else None

    def fault(self, message: str) -> Unreadable:
        """An error that names this row's line."""
        return Unreadable(message).on_line(self.line)


def games_of(rows: Sequence[Row]) -> Iterator[tuple[int, int, Row, Cell, int]]:
    """Each side of each game: the round, the row's number, the row, its cell, and the opponent's number."""
    for number, row in enumerate(rows, 1):
        for round_, cell in enumerate(row.cells, 1):
            if cell and cell.opponent is not None:
                yield round_, number, row, cell, cell.opponent


def check_rows(rows: Sequence[Row]) -> Iterator[Unreadable]:
    """Each line on which two opponents do not tell the same story."""
    for row in rows:
        if max(len(row.cells), len(row.penalties)) > limits.ROUNDS:
            yield row.fault(_("A tournament has at most {most} rounds.", most=limits.ROUNDS))
    for round_, number, row, cell, opponent in games_of(rows):
        fields = {"round": round_, "name": row.player.name}
        if not 0 < opponent <= len(rows) or opponent == number:
            yield row.fault(
                _("In round {round}, {name} meets player {number}, which cannot be.", number=opponent, **fields),
            )
            continue
        other, theirs = rows[opponent - 1], rows[opponent - 1].cell(round_)
        fields |= {"other": other.player.name, "line": other.line}
        if theirs is None or theirs.opponent != number:
            yield row.fault(_("In round {round}, {name} meets {other}, but line {line} says otherwise.", **fields))
        elif cell.score is None and theirs.score is not None:
            yield row.fault(_("In round {round}, {name} has no score, but {other} on line {line} has.", **fields))


def assemble(rules: RuleSet, settings: Settings, divisions: Mapping[str, Sequence[Row]]) -> Tournament:
    """Rows that `check_rows` has passed, as a log."""
    longest = max(len(row.cells) for rows in divisions.values() for row in rows)
    log: list[Entry] = [entries.Configure(replace(settings, rounds=max(longest, settings.rounds)))]
    names: set[str] = set()
    tables: dict[int, set[int]] = {}
    for rows in divisions.values():
        first = len(names)
        played = max((round_ for round_, _n, _row, cell, _o in games_of(rows) if cell.score is not None), default=0)
        for row in rows:
            # Other programs allow namesakes.
            spellings = (row.player.name + f" ({n})" * (n > 1) for n in count(1))
            name = next(name for name in spellings if folded(name) not in names)
            names.add(folded(name))
            log.append(entries.Join(replace(row.player, name=name), played + 1))
        log += _games(rows, first, tables)
        for number, row in enumerate(rows, first):
            log += [
                entries.Bye(r, number, c.bye, c.score, waits=c.score is None)
                for r, c in enumerate(row.cells, 1)
                if c and c.bye
            ]
            log += [entries.Penalty(r, number, spread) for r, spread in enumerate(row.penalties, 1) if spread]
            log += [entries.Withdraw(number)] * row.withdrawn
    return Tournament(rules, tuple(log))


def _games(rows: Sequence[Row], first: int, taken: dict[int, set[int]]) -> Iterator[Entry]:
    for round_, number, _row, cell, opponent in sorted(games_of(rows), key=lambda game: (game[0], not game[3].table)):
        theirs = rows[opponent - 1].cell(round_)
        if theirs and number < opponent:
            sides = [(first + number - 1, cell.score), (first + opponent - 1, theirs.score)]
            sides = sides[::-1] if theirs.started and not cell.started else sides
            used = taken.setdefault(round_, set())
            table = cell.table if cell.table and cell.table > 0 and cell.table not in used else max(used, default=0) + 1
            used.add(table)
            players, scores = tuple(side[0] for side in sides), tuple(s for _player, s in sides if s is not None)
            yield entries.Pair(round_, table, players, cell.started != theirs.started)
            if scores:
                yield entries.Result(round_, players, scores)


def cells_of(event: Event, division: str) -> dict[int, list[Cell]]:
    """By player number, in the order of the rows."""
    rows = {player: row for row, player in enumerate(event.division(division), 1)}
    own = [table for table in event.tables if table.division == division]
    if any(len(table.playing) > 2 for table in own):
        raise ScorekeeperError(_("This format holds only tables of two. Export a workbook or JSON."))
    known = {(o.round, o.player): o for o in outcomes(event, capped=False) if o.kind != "penalty"}

    def cell(round_: int, player: int) -> Cell:
        seat, outcome = event.seats.get((round_, player)), known.get((round_, player))
        if isinstance(seat, Table) and player in seat.playing and len(seat.playing) == 2:
            opponent = next(other for other in seat.playing if other != player)
            started = seat.playing[0] == player if seat.starter_known else None
            return Cell(rows[opponent], (seat.scores or {}).get(player), started, seat.number)
        if outcome and outcome.kind != "game" and outcome.kind != "penalty":
            return Cell(None, round(outcome.spread), bye=outcome.kind)
        return Cell(None, None, bye="bye") if seat else Cell(None, 0, bye="absent")

    last = max((table.round for table in own), default=0)
    return {player: [cell(round_, player) for round_ in range(1, last + 1)] for player in rows}


def not_carried(event: Event, lacks: ByeKind) -> list[int]:
    """The players with a bye of a kind that a format lacks, or with one in a round that is not paired yet."""
    rows = (row for division in event.divisions for row in cells_of(event, division).items())
    ahead = {player for round_, player in event.seats if round_ > event.last_paired}
    return [player for player, cells in rows if player in ahead or any(cell.bye == lacks for cell in cells)]
