"""What each entry does to a tournament.

Entries from several laptops meet here. The same thing done twice is done once, and different things are all done.
Only an entry that contradicts an earlier one is refused, and then it changes nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import folded, team_key
from scorekeeper.tournament import entries
from scorekeeper.tournament.bracket import Entrants
from scorekeeper.tournament.entries import Bye, Entry, Overwriting, Player, Settings
from scorekeeper.tournament.stages import mark_play_off, stage_kind_of
from scorekeeper.tournament.state import Event, SetAside, Table

Details = TypeVar("Details", Settings, Player)
_UNSET = object()


def apply(event: Event, entry: Entry) -> None:
    """Apply one entry to the event. Raises Illegal if the entry does not fit the event."""
    _STEPS[type(entry)](event, entry)


def as_seen(event: Event, entry: Entry) -> Entry:
    """The entry with a note of what it changes in this event, by which a merge tells a correction from a conflict."""
    match entry:
        case entries.Configure():
            return replace(entry, was=event.settings)
        case entries.Amend():
            return replace(entry, was=event.players.get(entry.number))
        case Overwriting():
            return replace(entry, seen=_in_its_place(event, entry))
    return entry


def _in_its_place(event: Event, entry: Overwriting) -> str:
    """What an entry would overwrite, as text to compare. Empty for nothing."""
    match entry:
        case entries.Result() | entries.Clear():
            return _seat_text(event.seats.get((entry.round, entry.players[0])))
        case entries.Forfeit() | entries.Bye():
            return _seat_text(event.seats.get((entry.round, entry.number)))
        case entries.Unpair():
            tables = event.in_round(entry.round, entry.division)
            return " ".join(sorted(str(sorted(table.players)) for table in tables))
        case entries.Penalty():
            alike = (entry.round, entry.number, entry.spread)
            return str(sum((other.round, other.number, other.spread) == alike for other in event.penalties))
        case entries.HighWord():
            return _high_word_text(event.high_words.get((entry.round, entry.number)))
        case entries.Award():
            return _award_text(event.awards.get((folded(entry.title), entry.division)))
    return ""


def _high_word_text(entry: entries.HighWord | None) -> str:
    return f"{entry.word} {entry.points}" if entry and entry.word else ""


def _award_text(entry: entries.Award | None) -> str:
    return " ".join(map(str, sorted(entry.players))) if entry else ""


def _seat_text(seat: Table | Bye | None) -> str:
    if isinstance(seat, Bye):
        return f"{seat.counts_as} {seat.spread}"
    if seat is None or not (seat.slip or seat.forfeited):
        return ""
    scores = seat.slip or {}
    return " ".join(
        "forfeit" if player in seat.forfeited else str(scores.get(player)) for player in sorted(seat.players)
    )


def _changed_elsewhere(event: Event, entry: Overwriting) -> bool:
    return entry.seen is not None and _in_its_place(event, entry) not in ("", entry.seen)


def _with_changes(present: Details, was: Details | None, wanted: Details) -> Details:
    """Apply what the writer changed to the details as they are now."""
    return replace(present, **_merged(asdict(present), asdict(was or present), asdict(wanted)))


def _merged(now: Any, before: Any, wanted: Any) -> Any:
    """Merge one changed value. Mappings go key by key, so that two laptops can each date a different round."""
    if wanted == before:
        return now
    if now in (before, wanted):
        return wanted
    if not isinstance(wanted, dict):
        raise Illegal(_("The same detail was changed otherwise before."))
    keys = now | wanted
    merged = {key: _merged(*(each.get(key, _UNSET) for each in (now, before, wanted))) for key in keys}
    return {key: value for key, value in merged.items() if value is not _UNSET}


def _configure(event: Event, entry: entries.Configure) -> None:
    event.settings = _with_changes(event.settings, entry.was, entry.settings)


def _join(event: Event, entry: entries.Join) -> None:
    if present := event.players.get(entry.number):
        # The same latecomer was added on two laptops, perhaps with more details on one.
        _set_player(event, entry.number, _with_changes(present, Player(entry.player.name), entry.player))
        return
    _set_player(event, entry.number, entry.player)
    event.active[entry.number] = entry.since


def _amend(event: Event, entry: entries.Amend) -> None:
    present = _player(event, entry.number)
    player = _with_changes(present, entry.was, entry.player)
    if player.division != present.division and _has_been_paired(event, entry.number):
        raise Illegal(_("{name} has been paired already, and cannot change division.", name=present.name))
    changes_team = present.team and team_key(present.team) != team_key(player.team or "")
    if event.settings.team_matches and changes_team and _has_played_for_a_team(event, entry.number):
        raise Illegal(_("{name} has been paired in a match already, and cannot change team.", name=present.name))
    _set_player(event, entry.number, player)


def _has_been_paired(event: Event, player: int) -> bool:
    is_in_a_bracket = any(player in entrants.players for entrants in event.play_offs.values())
    return is_in_a_bracket or any(player in table.players for table in event.tables)


def _has_played_for_a_team(event: Event, player: int) -> bool:
    seats = (seat for (_round, number), seat in event.seats.items() if number == player)
    return any(isinstance(seat, Table) or seat.counts_as == "bye" for seat in seats)


def _set_player(event: Event, number: int, player: Player) -> None:
    if event.numbers.get(folded(player.name), number) != number:
        raise on_roster_already(player.name)
    if number in event.players:
        del event.numbers[folded(event.players[number].name)]
    event.numbers[folded(player.name)] = number
    event.players[number] = player


def on_roster_already(name: str) -> Illegal:
    """The error for a second player of one name."""
    return Illegal(
        _("{name} is on the roster already. To tell namesakes apart, add a club: '{name} (Kiel)'.", name=name)
    )


def _remove(event: Event, entry: entries.Remove) -> None:
    if (player := event.players.get(entry.number)) is None:
        return
    seats = {key: seat for key, seat in event.seats.items() if key[1] == entry.number}
    if _has_been_paired(event, entry.number) or any(
        isinstance(seat, Bye) and seat.by_pairing for seat in seats.values()
    ):
        raise Illegal(_("{name} has been paired already, and can only withdraw.", name=player.name))
    for key in seats:
        del event.seats[key]
    event.penalties = [penalty for penalty in event.penalties if penalty.number != entry.number]
    event.apart = {pair: until for pair, until in event.apart.items() if entry.number not in pair}
    event.active.pop(entry.number, None)
    event.checked_in.discard(entry.number)
    event.left_out.discard(entry.number)
    event.disqualified.pop(entry.number, None)
    del event.players[entry.number], event.numbers[folded(player.name)]


def _withdraw(event: Event, entry: entries.Withdraw) -> None:
    division = _player(event, entry.number).division
    event.active.pop(entry.number, None)
    if (entrants := event.play_offs.get(division)) and entry.number in entrants.players:
        entrants.retired.setdefault(entry.number, event.last_paired_in(division))
    event.left_out.discard(entry.number)
    # Byes that were given ahead lapse.
    for round_ in range(max([event.last_paired, *event.forfeits_kept_in.values()]) + 1, event.settings.rounds + 1):
        event.seats.pop((round_, entry.number), None)


def _rejoin(event: Event, entry: entries.Rejoin) -> None:
    _refuse_if_disqualified(event, entry.number)
    _take_in_if_left_out(event, entry.number, entry.since)
    event.active[entry.number] = entry.since
    division = event.players[entry.number].division
    # Once the bracket has gone on without a player, their match stays lost.
    if (entrants := event.play_offs.get(division)) and entrants.retired.get(entry.number, 0) >= event.last_paired_in(
        division
    ):
        entrants.retired.pop(entry.number, None)


def _check_in(event: Event, entry: entries.CheckIn) -> None:
    _refuse_if_disqualified(event, entry.number)
    if entry.cancelled:
        event.checked_in.discard(entry.number)
    else:
        _take_in_if_left_out(event, entry.number, entry.since)
        event.checked_in.add(entry.number)


def _take_in_if_left_out(event: Event, number: int, since: int) -> None:
    if number in event.left_out:
        event.left_out.remove(number)
        event.checked_in.add(number)
        event.active[number] = since


def _leave_out(event: Event, entry: entries.LeaveOut) -> None:
    _player(event, entry.number)
    has_come = entry.number in event.checked_in or any(entry.number in table.players for table in event.tables)
    if entry.number in event.active and not has_come:
        _withdraw(event, entries.Withdraw(entry.number))
        event.left_out.add(entry.number)


def _disqualify(event: Event, entry: entries.Disqualify) -> None:
    _withdraw(event, entries.Withdraw(entry.number))
    if entry.cancelled:
        event.disqualified.pop(entry.number, None)
    else:
        event.disqualified[entry.number] = entry.reason


def _refuse_if_disqualified(event: Event, number: int) -> None:
    name = _player(event, number).name
    if number in event.disqualified:
        raise Illegal(_("{name} is disqualified.", name=name), Remedy("cancel-disqualification", words=(name,)))


def _apart(event: Event, entry: entries.Apart) -> None:
    for player in entry.players:
        _player(event, player)
    if len(pair := frozenset(entry.players)) < 2:
        raise Illegal(_("Name two different players."))
    if entry.cancelled:
        event.apart.pop(pair, None)
    else:
        event.apart[pair] = entry.until_round


def _pair(event: Event, entry: entries.Pair) -> None:
    division = one_division(event, entry.players)
    for index, player in enumerate(entry.players):
        if (entry.round, player) in event.seats or player in entry.players[:index]:
            if table := _table_with(event, entry.round, entry.players, exactly=True):
                # Another program's file has the table of a final as an ordinary one.
                if stage_kind_of(entry) != "main":
                    table.stage_kind = stage_kind_of(entry)
                    mark_play_off(event, [table])
                return
            raise _already_seated(event, entry.round, player)
    stage = stage_kind_of(entry)
    table = Table(entry.round, entry.table, division, entry.players, entry.starter_known, entry.at, stage, entry.board)
    _add_table(event, table)


def _play_off(event: Event, entry: entries.PlayOff) -> None:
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


def _substitute(event: Event, entry: entries.Substitute) -> None:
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


def one_division(event: Event, players: Sequence[int]) -> str:
    """The division of these players. Raises Illegal if they are in several, or one is not on the roster."""
    divisions = {_player(event, player).division for player in players}
    if len(divisions) > 1:
        raise Illegal(_("{names} are not in one division.", names=", ".join(event.names(players))))
    return divisions.pop()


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
            _take_in_if_left_out(event, player, table.round)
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


def _seat(event: Event, entry: entries.Seat) -> None:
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
        raise _not_paired()
    for table in left:
        if table.slip:
            raise _has_another_result(event, table)
        if stranded := [player for player in table.playing if player not in moving]:
            raise _already_seated(event, entry.round, stranded[0])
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
            _sign(table, result)
            event.set_aside.remove(aside)
            return


def _bye(event: Event, entry: Bye) -> None:
    _player(event, entry.number)
    seat = event.seats.get((entry.round, entry.number))
    contradicts = _changed_elsewhere(event, entry) and _seat_text(seat) != _seat_text(entry)
    if isinstance(seat, Table) or contradicts:
        raise _already_seated(event, entry.round, entry.number)
    event.seats[entry.round, entry.number] = entry


def _cancel_bye(event: Event, entry: entries.CancelBye) -> None:
    _player(event, entry.number)
    if isinstance(event.seats.get((entry.round, entry.number)), Bye):
        del event.seats[entry.round, entry.number]


def _unpair(event: Event, entry: entries.Unpair) -> None:
    if _changed_elsewhere(event, entry):
        raise Illegal(_("Round {round} is paired already.", round=entry.round))
    tables = event.in_round(entry.round, entry.division)
    _remove_tables(event, tables)
    for table in tables:
        if table.slip and table.slip_entry:
            event.set_aside.append(SetAside(table.slip_entry, _not_paired().message))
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


def _result(event: Event, entry: entries.Result) -> None:
    if len(set(entry.players)) != len(entry.scores) or len(entry.players) != len(entry.scores):
        raise Illegal(_("A result needs one score for each player."))
    if (table := _table_with(event, entry.round, entry.players)) is None:
        raise _not_paired()
    if _changed_elsewhere(event, entry) and table.slip != dict(zip(entry.players, entry.scores)):
        if table.slip or not table.forfeited.intersection(entry.players) <= table.unless_played.keys():
            raise _has_another_result(event, table)
        lift_forfeits(event, table, entry.players)
    _sign(table, entry)


def lift_forfeits(event: Event, table: Table, players: Iterable[int]) -> None:
    """Set aside the forfeits of these players that were entered without knowing that they had played."""
    for player in players:
        if player in table.forfeited and (forfeit := table.unless_played.get(player)):
            table.forfeited -= {player}
            event.set_aside.append(SetAside(forfeit, _("The game was played.")))


def _sign(table: Table, entry: entries.Result) -> None:
    table.slip, table.slip_entry = dict(zip(entry.players, entry.scores)), entry
    table.forfeited = frozenset(table.players).difference(entry.players)


def _forfeit(event: Event, entry: entries.Forfeit) -> None:
    if (table := _table_with(event, entry.round, [entry.number])) is None:
        raise _not_paired()
    if table.slip and entry.number in table.slip and _changed_elsewhere(event, entry):
        raise _has_another_result(event, table)
    if not entry.unless_played:
        table.unless_played.pop(entry.number, None)
    elif entry.number not in table.forfeited:
        table.unless_played[entry.number] = entry
    table.forfeited |= {entry.number}
    others = {player: score for player, score in (table.slip or {}).items() if player != entry.number}
    table.slip = others if len(others) > 1 else None


def _clear(event: Event, entry: entries.Clear) -> None:
    if (table := _table_with(event, entry.round, entry.players, exactly=True)) is None:
        raise _not_paired()
    if _changed_elsewhere(event, entry):
        raise _has_another_result(event, table)
    table.slip, table.slip_entry, table.forfeited = None, None, frozenset()
    for player in table.players:
        event.high_words.pop((entry.round, player), None)


def _penalty(event: Event, entry: entries.Penalty) -> None:
    _player(event, entry.number)
    # One more of the same than its writer saw is the same penalty, entered on two laptops.
    given_meanwhile = entry.seen is not None and int(_in_its_place(event, entry)) > int(entry.seen)
    if not given_meanwhile:
        event.penalties.append(entry)


def _high_word(event: Event, entry: entries.HighWord) -> None:
    _player(event, entry.number)
    if _changed_elsewhere(event, entry) and _in_its_place(event, entry) != _high_word_text(entry):
        raise Illegal(_("Another high word was entered before."))
    if entry.word:
        event.high_words[entry.round, entry.number] = entry
    else:
        event.high_words.pop((entry.round, entry.number), None)


def _award(event: Event, entry: entries.Award) -> None:
    for player in entry.players:
        _player(event, player)
    if _changed_elsewhere(event, entry) and _in_its_place(event, entry) != _award_text(entry):
        raise Illegal(_("The prize was given to somebody else before."))
    event.awards[folded(entry.title), entry.division] = entry


def _close(event: Event, entry: entries.Close) -> None:
    event.closed = entry.closed


def _choose(event: Event, entry: entries.Choose) -> None:
    event.chosen = entry.step


def _player(event: Event, number: int) -> Player:
    if number not in event.players:
        raise Illegal(_("The player is not on the roster."))
    return event.players[number]


def _table_with(event: Event, round_: int, players: Iterable[int], *, exactly: bool = False) -> Table | None:
    wanted = set(players)
    table = event.seats.get((round_, min(wanted)))
    if not isinstance(table, Table):
        return None
    return table if wanted == set(table.players) or (wanted < set(table.players) and not exactly) else None


def _not_paired() -> Illegal:
    return Illegal(_("These players are not paired."))


def _already_seated(event: Event, round_: int, player: int) -> Illegal:
    name = event.players[player].name
    return Illegal(_("{name} already has a table or a bye in round {round}.", name=name, round=round_))


def _has_another_result(event: Event, table: Table) -> Illegal:
    if table.slip is None:
        return Illegal(_("A forfeit was entered before."))
    scores = scoreline(event.names(table.slip), list(table.slip.values()))
    return Illegal(_("Another result was entered before: {scores}.", scores=scores))


_STEPS: dict[type[Entry], Callable[[Event, Any], None]] = {
    entries.Configure: _configure,
    entries.Join: _join,
    entries.Amend: _amend,
    entries.Remove: _remove,
    entries.Withdraw: _withdraw,
    entries.Rejoin: _rejoin,
    entries.CheckIn: _check_in,
    entries.LeaveOut: _leave_out,
    entries.Disqualify: _disqualify,
    entries.Apart: _apart,
    entries.Pair: _pair,
    entries.PlayOff: _play_off,
    entries.Substitute: _substitute,
    entries.Seat: _seat,
    entries.Bye: _bye,
    entries.CancelBye: _cancel_bye,
    entries.Unpair: _unpair,
    entries.Result: _result,
    entries.Forfeit: _forfeit,
    entries.Clear: _clear,
    entries.Penalty: _penalty,
    entries.HighWord: _high_word,
    entries.Award: _award,
    entries.Close: _close,
    entries.Choose: _choose,
    # Steps that are taken back are left out before any is played.
    entries.TakeBack: lambda event, entry: None,
}
