"""What the entries about the roster do to a tournament."""

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.names import folded, team_key
from scorekeeper.tournament import entries
from scorekeeper.tournament.applying.conflicts import with_changes
from scorekeeper.tournament.applying.lookups import player_in
from scorekeeper.tournament.entries import Bye, Player
from scorekeeper.tournament.state import Event, Table


def apply_join(event: Event, entry: entries.Join) -> None:
    """Add a player to the roster."""
    if present := event.players.get(entry.number):
        # The same latecomer was added on two laptops, perhaps with more details on one.
        _set_player(event, entry.number, with_changes(present, Player(entry.player.name), entry.player))
        return
    _set_player(event, entry.number, entry.player)
    event.active[entry.number] = entry.since


def apply_amend(event: Event, entry: entries.Amend) -> None:
    """Change a player's name or details."""
    present = player_in(event, entry.number)
    player = with_changes(present, entry.was, entry.player)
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


def apply_remove(event: Event, entry: entries.Remove) -> None:
    """Take a player off the roster."""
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


def apply_withdraw(event: Event, entry: entries.Withdraw) -> None:
    """Pair a player no more."""
    division = player_in(event, entry.number).division
    event.active.pop(entry.number, None)
    if (entrants := event.play_offs.get(division)) and entry.number in entrants.players:
        entrants.retired.setdefault(entry.number, event.last_paired_in(division))
    event.left_out.discard(entry.number)
    # Byes that were given ahead lapse.
    for round_ in range(max([event.last_paired, *event.forfeits_kept_in.values()]) + 1, event.settings.rounds + 1):
        event.seats.pop((round_, entry.number), None)


def apply_rejoin(event: Event, entry: entries.Rejoin) -> None:
    """Pair a player again."""
    _refuse_if_disqualified(event, entry.number)
    take_in_if_left_out(event, entry.number, entry.since)
    event.active[entry.number] = entry.since
    division = event.players[entry.number].division
    # Once the bracket has gone on without a player, their match stays lost.
    if (entrants := event.play_offs.get(division)) and entrants.retired.get(entry.number, 0) >= event.last_paired_in(
        division
    ):
        entrants.retired.pop(entry.number, None)


def apply_check_in(event: Event, entry: entries.CheckIn) -> None:
    """Mark that a player has come."""
    _refuse_if_disqualified(event, entry.number)
    if entry.cancelled:
        event.checked_in.discard(entry.number)
    else:
        take_in_if_left_out(event, entry.number, entry.since)
        event.checked_in.add(entry.number)


def take_in_if_left_out(event: Event, number: int, since: int) -> None:
    """Let a player who was left out at the door play after all, from the round `since`."""
    if number in event.left_out:
        event.left_out.remove(number)
        event.checked_in.add(number)
        event.active[number] = since


def apply_leave_out(event: Event, entry: entries.LeaveOut) -> None:
    """Leave out a player who has not come."""
    player_in(event, entry.number)
    has_come = entry.number in event.checked_in or any(entry.number in table.players for table in event.tables)
    if entry.number in event.active and not has_come:
        apply_withdraw(event, entries.Withdraw(entry.number))
        event.left_out.add(entry.number)


def apply_disqualify(event: Event, entry: entries.Disqualify) -> None:
    """Disqualify a player."""
    apply_withdraw(event, entries.Withdraw(entry.number))
    if entry.cancelled:
        event.disqualified.pop(entry.number, None)
    else:
        event.disqualified[entry.number] = entry.reason


def _refuse_if_disqualified(event: Event, number: int) -> None:
    name = player_in(event, number).name
    if number in event.disqualified:
        raise Illegal(_("{name} is disqualified.", name=name), Remedy("cancel-disqualification", words=(name,)))


def apply_apart(event: Event, entry: entries.Apart) -> None:
    """Keep two players from meeting, or stop doing so."""
    for player in entry.players:
        player_in(event, player)
    if len(pair := frozenset(entry.players)) < 2:
        raise Illegal(_("Name two different players."))
    if entry.cancelled:
        event.apart.pop(pair, None)
    else:
        event.apart[pair] = entry.until_round
