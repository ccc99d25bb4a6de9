"""A change of seats in a round that is paired: some players sit together, and those displaced take their seats."""

from collections.abc import Sequence

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.tournament.applying.lookups import one_division
from scorekeeper.tournament.entries import Bye, ByeKind, Entry, NewTable, Seat
from scorekeeper.tournament.results import WhichRound, rounds_meant
from scorekeeper.tournament.stages import finals
from scorekeeper.tournament.state import Event, Table
from scorekeeper.tournament.stray_games import in_place_of_strays
from scorekeeper.tournament.substitutes import substitution
from scorekeeper.tournament.team_matches import team_matches

_LARGEST_TABLE = 4


def change_seats(event: Event, players: Sequence[int], round_: int | None = None) -> list[Entry]:
    """The entries that seat these players together. In a play-off they change the bracket. Raises as `seat` does."""
    bracket = event.bracket(one_division(event, players)) if len(set(players)) == len(players) > 1 else None
    if bracket and (round_ is None or round_ >= bracket.start.round):
        match = bracket.match_of(players)
        if not match:
            return substitution(event, bracket, players)
        if not (match.games or in_place_of_strays(event, bracket, match)):
            raise Illegal(_("These players are opponents in the bracket already."), Remedy("pair"))
    return [seat(event, players, round_)]


def seat(event: Event, players: Sequence[int], round_: int | None = None) -> Seat:
    """The entry that seats these players together, in the round named or in the one that they are playing.

    The first of its tables is theirs. Raises Illegal if one of them has a result or a recorded game there, and
    WhichRound if they could change seats in several rounds.
    """
    if not 2 <= len(players) <= _LARGEST_TABLE:
        raise Illegal(_("A game needs two to four players."))
    if len(set(players)) < len(players):
        raise Illegal(_("Name each player once."))
    division = one_division(event, players)
    rounds = rounds_meant(event, round_, division)
    if bracket := event.bracket(division, rounds[-1]):
        if not (match := bracket.match_of(players)):
            raise Illegal(_("A play-off is paired from its bracket alone."), Remedy("replace-finalist"))
        if not match.games and (entry := in_place_of_strays(event, bracket, match)):
            return entry
    possible = [each for each in rounds if not _obstacle(event, players, each)]
    if not possible:
        has_a_slip = any(isinstance(own := event.seats.get((rounds[-1], each)), Table) and own.slip for each in players)
        remedy = Remedy("name-round") if round_ is None else Remedy("clear-and-seat", round_) if has_a_slip else None
        raise Illegal(_obstacle(event, players, rounds[-1]), remedy)
    if len(possible) > 1:
        choices = [Table(each, 0, division, tuple(players), starter_known=False) for each in possible]
        raise WhichRound(_("These players could be seated in several rounds."), event, choices)
    _refuse_unless_opponents(event, division, possible[0], players)
    return _Change(event, division, possible[0], players).entry()


def _refuse_unless_opponents(event: Event, division: str, round_: int, players: Sequence[int]) -> None:
    """Check that a change of seats stays within one team match. Raises Illegal if it does not, or adds a board."""
    matches = team_matches(event, division, round_)
    for match in matches:
        has_one_each = all(len(set(team.players).intersection(players)) == 1 for team in match.teams)
        has_a_board = any(player in board.players for board in match.boards for player in players)
        if len(players) == len(match.teams) == 2 and has_one_each and has_a_board:
            return
    if matches:
        raise Illegal(_("Name one player from each team of a match. At least one of them must have a board."))


def _obstacle(event: Event, players: Sequence[int], round_: int) -> str:
    """The reason why these players cannot change seats in a round. It is empty if they can."""
    for player, name in zip(players, event.names(players)):
        own = event.seats.get((round_, player))
        if isinstance(own, Table) and (own.scores or own.recorded):
            message = _("In round {round}, {name} is at table {table}, which has a result or a recorded game.")
            return message.format(round=round_, name=name, table=own.number)
        is_at_a_table = isinstance(own, Table) and player in own.playing
        if player not in event.active and not is_at_a_table:
            is_left_out = player in event.left_out
            return (_("{name} is not checked in.") if is_left_out else _("{name} has withdrawn already.")).format(
                name=name
            )
    return ""


class _Change:
    """The tables that the named players leave or stay at, while their seats are handed round."""

    def __init__(self, event: Event, division: str, round_: int, named: Sequence[int]) -> None:
        self._event, self._division, self._round, self._named = event, division, round_, named
        self._largest = 2 if event.settings.table_size == 2 else _LARGEST_TABLE
        seats = [event.seats.get((round_, player)) for player in named]
        self._old = {own.number: own for own in seats if isinstance(own, Table)}
        self._seated = {number: list(table.playing) for number, table in self._old.items()}
        """The players of each table as they are now, by its number."""
        self._rests = sum(isinstance(own, Bye) and own.by_pairing and own.counts_as == "absent" for own in seats)
        if event.settings.team_matches:
            # A player who is displaced becomes a reserve, unless they take over a board that has no opponent.
            self._rests = not any(isinstance(own, Bye) and own.counts_as == "bye" for own in seats)
        self._is_final = bool(finals(event.in_round(round_, division)))

    def entry(self) -> Seat:
        moving = dict.fromkeys([*self._named, *(player for table in self._seated.values() for player in table)])
        theirs = max(self._old, key=self._claim) if self._old else self._spare_number()
        unseated = self._gather_at(theirs)
        for number, players in list(self._seated.items()):
            if len(players) < 2:
                unseated += self._seated.pop(number)
        byes = self._place(unseated, theirs)
        numbers = [theirs, *(number for number in self._seated if number != theirs)]
        return Seat(self._round, tuple(moving), tuple(map(self._new_table, numbers)), byes)

    def _claim(self, number: int) -> tuple[int, ...]:
        """How well a table suits the named players. At best, nobody leaves a fixed table and few have to move."""
        players = self._seated[number]
        fixed = [player for player in players if self._event.players[player].fixed_table == number]
        stay_put = sum(1 if player in self._named else -1 for player in fixed)
        return stay_put, sum(player in self._named for player in players), len(players) == len(self._named)

    def _gather_at(self, number: int) -> list[int]:
        """Bring the named players to this table, and give those who are left without a seat by that."""
        table = self._seated.setdefault(number, [])
        coming = [player for player in self._named if player not in table]
        others = [player for player in table if player not in self._named]
        if not coming:
            if others:
                raise Illegal(_("These players sit together already."))
            table[:] = self._named
            return []
        displaced, unseated = self._displaced(table, coming, others), []
        for player in coming:
            left = next((own for own in self._seated.values() if player in own), None)
            if not displaced:
                table.append(player)
                if left is not None:
                    left.remove(player)
                continue
            other = displaced.pop(0)
            table[table.index(other)] = player
            if left is None:
                unseated.append(other)
            else:
                left[left.index(player)] = other
        for other in displaced:
            table.remove(other)
        return unseated + displaced

    def _displaced(self, table: Sequence[int], coming: Sequence[int], others: list[int]) -> list[int]:
        """The players who give up their seats: all others if the named fill a table, or else as few as possible."""
        with_a_table = sum(any(player in own for own in self._seated.values()) for player in coming)
        room = sum(self._largest - len(own) for own in self._seated.values() if own is not table)
        is_whole_table = len(self._named) >= min(3, self._event.settings.table_size, len(table))
        if is_whole_table and (self._largest == 2 or len(others) <= len(coming) + room):
            return others
        count = max(with_a_table, len(table) + len(coming) - self._largest)
        return others[max(0, len(others) - count) :]

    def _place(self, unseated: list[int], theirs: int) -> tuple[tuple[int, ByeKind], ...]:
        """Seat the players left over at the other changed tables, or together. Return the bye, if one remains."""
        for number, players in self._seated.items():
            while number != theirs and unseated and len(players) < self._largest:
                players.append(unseated.pop())
        while len(unseated) > 1:
            self._seated[self._spare_number()] = unseated[: self._largest]
            del unseated[: self._largest]
        kind: ByeKind = "absent" if self._rests else "bye"
        return () if self._is_final else tuple((player, kind) for player in unseated)

    def _spare_number(self) -> int:
        """A number for a new table: a named player's fixed table, or a table that was emptied, or the next number."""
        event = self._event
        fixed = [number for player in self._named if (number := event.players[player].fixed_table)]
        free = [number for number in fixed if not event.is_taken(self._round, self._division, number)]
        after = max([event.free_table(self._round, self._division), *(number + 1 for number in self._seated)])
        return next(number for number in [*free, *self._old, after] if number not in self._seated)

    def _new_table(self, number: int) -> NewTable:
        players, old = tuple(self._seated[number]), self._old.get(number)
        starter_known = old is None or old.starter_known or set(players) == set(old.playing)
        return NewTable(number, players, starter_known, self._is_final)
