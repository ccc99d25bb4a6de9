"""What the entries about tables and byes do to a tournament."""

from collections.abc import Sequence

from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.tournament import entries
from scorekeeper.tournament.applying.conflicts import changed_elsewhere, seat_text
from scorekeeper.tournament.applying.lookups import (
    already_seated,
    has_another_result,
    not_paired,
    one_division,
    player_in,
    table_with,
)
from scorekeeper.tournament.applying.outcomes import sign
from scorekeeper.tournament.applying.players import take_in_if_left_out
from scorekeeper.tournament.bracket import Entrants
from scorekeeper.tournament.entries import Bye
from scorekeeper.tournament.stages import mark_play_off, stage_kind_of
from scorekeeper.tournament.state import Event, SetAside, Table


def apply_pair(event: Event, entry: entries.Pair) -> None:
    """Add a table to a round."""
    division = one_division(event, entry.players)
    for index, player in enumerate(entry.players):
        if (entry.round, player) in event.seats or player in entry.players[:index]:
            if table := table_with(event, entry.round, entry.players, exactly=True):
                # Another program's file has the table of a final as an ordinary one.
                if stage_kind_of(entry) != "main":
                    table.stage_kind = stage_kind_of(entry)
                    mark_play_off(event, [table])
                return
            raise already_seated(event, entry.round, player)
    stage = stage_kind_of(entry)
    table = Table(entry.round, entry.table, division, entry.players, entry.starter_known, entry.at, stage, entry.board)
    _add_table(event, table)


def apply_play_off(event: Event, entry: entries.PlayOff) -> None:
    """Begin a play-off."""
    division = one_division(event, entry.seeds)
    if len(set(entry.seeds)) < len(entry.seeds):
        raise Illegal(_("Name each player once."))
    if present := event.play_offs.get(division):
        if present.start.terms != entry.terms:
            raise Illegal(_("The play-off has begun already."))
        return
    retired = {player: event.last_paired_in(division) for player in entry.seeds if player not in event.active}
    event.play_offs[division] = Entrants(entry, [], retired)
    mark_play_off(event, event.tables)


def apply_substitute(event: Event, entry: entries.Substitute) -> None:
    """Put another player into a bracket."""
    division = one_division(event, [entry.leaving, entry.coming])
    if (entrants := event.play_offs.get(division)) is None:
        raise Illegal(_("There is no play-off."))
    # The same change may have been made on two laptops. Made twice by one director, it would have another `leaving`.
    last = entrants.substitutes[-1:]
    if not any((each.stage, each.leaving, each.coming) == (entry.stage, entry.leaving, entry.coming) for each in last):
        entrants.substitutes.append(entry)
        if entry.coming not in event.active:
            entrants.retired.setdefault(entry.coming, event.last_paired_in(division))
        mark_play_off(event, event.tables)


def _add_table(event: Event, table: Table) -> None:
    if event.is_taken(table.round, table.division, table.number):
        table.number = event.free_table(table.round, table.division)
    event.table_numbers.setdefault(table.division, {}).setdefault(table.round, set()).add(table.number)
    event.tables.append(table)
    if event.play_offs:
        mark_play_off(event, [table])
    for player in table.players:
        event.seats[table.round, player] = table
        if event.left_out:
            take_in_if_left_out(event, player, table.round)
    if event.set_aside:
        _take_up_result(event, table)


def _remove_tables(event: Event, tables: Sequence[Table]) -> None:
    for table in tables:
        for player in table.players:
            del event.seats[table.round, player]
        rounds = event.table_numbers[table.division]
        rounds[table.round].remove(table.number)
        if not rounds[table.round]:
            del rounds[table.round]
    removed = set(map(id, tables))
    event.tables = [table for table in event.tables if id(table) not in removed]


def apply_seat(event: Event, entry: entries.Seat) -> None:
    """Change the seats of a round."""
    placed = [player for table in entry.tables for player in table.players] + [player for player, _kind in entry.byes]
    moving = {*entry.players, *placed}
    division = one_division(event, sorted(moving))
    if len(set(placed)) < len(placed):
        raise Illegal(_("Name each player once."))
    seats = [event.seats.get((entry.round, player)) for player in sorted(moving)]
    left = list({id(seat): seat for seat in seats if isinstance(seat, Table)}.values())
    are_plain = all(table.starter_known and not table.forfeited for table in left)
    if are_plain and {table.players for table in left} == {table.players for table in entry.tables}:
        return
    if entry.round > event.last_paired_in(division) and not any(seats):
        raise not_paired()
    for table in left:
        if table.slip:
            raise has_another_result(event, table)
        if stranded := [player for player in table.playing if player not in moving]:
            raise already_seated(event, entry.round, stranded[0])
    _remove_tables(event, left)
    for player in moving:
        event.seats.pop((entry.round, player), None)
    for player in (player for table in left for player in table.forfeited):
        event.seats[entry.round, player] = Bye(entry.round, player, "forfeit")
    boards = {table.number: table.board for table in left}
    for new in entry.tables:
        stage, board = stage_kind_of(new), boards.get(new.number)
        _add_table(
            event, Table(entry.round, new.number, division, new.players, new.starter_known, entry.at, stage, board)
        )
    for player, kind in entry.byes:
        event.seats[entry.round, player] = Bye(entry.round, player, kind, by_pairing=True)


def _take_up_result(event: Event, table: Table) -> None:
    """A slip that lost its table when the round was unpaired counts after all, if the same players meet again."""
    for aside in event.set_aside:
        result = aside.entry
        if isinstance(result, entries.Result) and result.round == table.round and {*result.players} == {*table.players}:
            sign(table, result)
            event.set_aside.remove(aside)
            return


def apply_bye(event: Event, entry: Bye) -> None:
    """Give a player a round without a table."""
    player_in(event, entry.number)
    seat = event.seats.get((entry.round, entry.number))
    contradicts = changed_elsewhere(event, entry) and seat_text(seat) != seat_text(entry)
    if isinstance(seat, Table) or contradicts:
        raise already_seated(event, entry.round, entry.number)
    event.seats[entry.round, entry.number] = entry


def apply_cancel_bye(event: Event, entry: entries.CancelBye) -> None:
    """Take a bye back."""
    player_in(event, entry.number)
    if isinstance(event.seats.get((entry.round, entry.number)), Bye):
        del event.seats[entry.round, entry.number]


def apply_unpair(event: Event, entry: entries.Unpair) -> None:
    """Take back the tables of a round."""
    if changed_elsewhere(event, entry):
        raise Illegal(_("Round {round} is paired already.", round=entry.round))
    tables = event.in_round(entry.round, entry.division)
    _remove_tables(event, tables)
    for table in tables:
        if table.slip and table.slip_entry:
            event.set_aside.append(SetAside(table.slip_entry, not_paired().message))
        for player in table.forfeited if entry.keeps_forfeits else ():
            event.seats[entry.round, player] = Bye(entry.round, player, "forfeit")
            event.forfeits_kept_in[table.division] = entry.round
    for bye in event.byes_in(entry.round, entry.division):
        if bye.by_pairing:
            del event.seats[entry.round, bye.number]
    for player, since in event.active.items():
        if entry.division in (None, event.players[player].division):
            event.active[player] = min(since, entry.round)
    for division in {table.division for table in tables} & event.play_offs.keys():
        entrants = event.play_offs[division]
        entrants.substitutes = [each for each in entrants.substitutes if each.round < entry.round]
        if entrants.start.round >= entry.round:
            del event.play_offs[division]
