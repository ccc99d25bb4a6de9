"""Carrying what was entered here into the new version of a tournament that another program's file brings."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import asdict, replace

from scorekeeper.errors import Illegal
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import name_key
from scorekeeper.tournament import entries
from scorekeeper.tournament.apply import apply
from scorekeeper.tournament.entries import FIRST_STEP, Bye, Entry, Player, Settings, Tournament
from scorekeeper.tournament.event import play_through
from scorekeeper.tournament.outcomes import UNPLAYED
from scorekeeper.tournament.roster import player_line
from scorekeeper.tournament.state import Event, Table

Details = TypeVar("Details", Settings, Player)


class LocalChanges:
    """Whatever was entered into the `stored` version is kept, unless the file says otherwise in the same place.

    `entries` are for the log of the new version, and `event` is that version with them.
    `lost` has a sentence for each thing that it is left without.
    """

    def __init__(self, stored: Event, arriving: Tournament) -> None:
        self.stored, self.event = stored, play_through(arriving)
        self.entries: list[Entry] = []
        self.lost: list[str] = []
        first_step = tuple(entry for entry in stored.tournament.log if entry.step == FIRST_STEP)
        self._origin = play_through(replace(stored.tournament, log=first_step))
        """The stored version before anything was entered here."""
        self._numbers = _same_players(stored, self._origin, self.event)
        """By a player's number in the stored version, that in the new one."""
        self._carry_players()
        for table in sorted(stored.tables, key=lambda table: (table.round, table.number)):
            self._carry_table(table)
        for seat in stored.seats.values():
            if isinstance(seat, Bye) and seat != self._origin.seats.get((seat.round, seat.number)):
                self._carry_bye(seat)
        self._carry_penalties()
        self._carry_settings()
        self._carry_withdrawals()
        if stored.closed != self.event.closed:
            self._add(entries.Close(stored.closed))

    def roster_changes(self) -> Iterator[str]:
        """A sentence for each player who is new, or has another name, division or rating."""
        before = {new: self.stored.players.get(old) for old, new in self._numbers.items()}
        for number, player in self.event.players.items():
            if (old := before.get(number)) is None:
                yield _("{name} joins.", name=player.name)
            elif _listed(old) != _listed(player):
                yield _("Changed: {old} → {new}", old=player_line(old), new=player_line(player)) + "."

    def _add(self, entry: Entry) -> bool:
        """Whether the entry fits."""
        try:
            apply(self.event, entry)
        except Illegal:
            return False
        self.entries.append(entry)
        return True

    def _lose(self, round_: int, what: str) -> None:
        self.lost.append(_("Round {round}: the new version lacks {what}.", round=round_, what=what))

    def _carry_players(self) -> None:
        for number, player in self.stored.players.items():
            original = self._origin.players.get(number)
            if number in self._numbers:
                theirs = self.event.players[self._numbers[number]]
                # A player who joined here keeps the details that the file's format has no room for.
                merged = _with_changes(theirs, original or Player(""), player)
                if merged != theirs:
                    self._add(entries.Amend(self._numbers[number], merged))
            elif original is None:
                free = number if number not in self.event.players else max(self.event.players) + 1
                if self._add(entries.Join(free, player, self.stored.active.get(number, 1))):
                    self._numbers[number] = free
        for number in self._origin.players:
            if number in self._numbers and number not in self.stored.players:
                self._add(entries.Remove(self._numbers[number]))

    def _carry_table(self, table: Table) -> None:
        players = tuple(self._numbers[player] for player in table.players if player in self._numbers)
        original = self._origin.seats.get((table.round, table.players[0]))
        is_from_a_file = isinstance(original, Table) and _state(original) == _state(table)
        can_be_seated = len(players) == len(table.players) and table.round <= self.event.last_paired + 1
        if can_be_seated and not is_from_a_file:
            self._add(entries.Pair(table.round, table.number, players, table.starter_known))
        seats = [self.event.seats.get((table.round, player)) for player in players]
        theirs = seats[0] if can_be_seated else None
        if not (isinstance(theirs, Table) and set(theirs.players) == set(players)):
            # Other programs have a forfeit as two byes.
            is_there_as_byes = table.forfeited and all(isinstance(seat, Bye) for seat in seats)
            if not (is_there_as_byes or (is_from_a_file and table.is_out)):
                self._lose(table.round, self._in_words(table))
        elif theirs.is_out and not is_from_a_file:
            self._carry_result(table)
        elif (theirs.is_out and not table.is_out) or (table.forfeited and not theirs.forfeited):
            self._lose(table.round, self._in_words(table))

    def _carry_result(self, table: Table) -> None:
        for player in table.forfeited:
            self._add(entries.Forfeit(table.round, self._numbers[player]))
        if scores := table.scores:
            players = tuple(self._numbers[player] for player in scores)
            self._add(entries.Result(table.round, players, tuple(scores.values())))

    def _in_words(self, table: Table) -> str:
        if scores := table.scores:
            return scoreline(self.stored.names(scores), list(scores.values()))
        if table.forfeited:
            return f"{', '.join(self.stored.names(table.forfeited))}: {_(UNPLAYED['forfeit'])}"
        return f"{_('Table')} {table.number}: {', '.join(self.stored.names(table.players))}"

    def _carry_bye(self, bye: Bye) -> None:
        number = self._numbers.get(bye.number)
        seat = None if number is None else self.event.seats.get((bye.round, number))
        if isinstance(seat, Bye) and seat.counts_as == bye.counts_as and bye.spread in (None, seat.spread):
            return
        has_its_round = not bye.by_pairing or bye.round <= self.event.last_paired
        if number is not None and seat is None and has_its_round:
            self._add(replace(bye, number=number, at=None))
        else:
            self._lose(bye.round, f"{self.stored.players[bye.number].name}: {_(UNPLAYED[bye.counts_as])}")

    def _carry_penalties(self) -> None:
        original, ours, theirs = map(_penalty_totals, (self._origin, self.stored, self.event))
        for penalty in self.stored.penalties:
            place, number = (penalty.round, penalty.number), self._numbers.get(penalty.number)
            in_file = None if number is None else theirs[penalty.round, number]
            if penalty.step == FIRST_STEP or in_file == ours[place]:
                continue
            if number is not None and in_file == original[place]:
                self._add(replace(penalty, number=number, at=None, seen=None))
            else:
                name = self.stored.players[penalty.number].name
                self._lose(penalty.round, f"{name}: {_(UNPLAYED['penalty'])} {penalty.spread:+}")

    def _carry_settings(self) -> None:
        settings = _with_changes(self.event.settings, self._origin.settings, self.stored.settings)
        if self.event.last_paired > settings.rounds:
            settings = replace(settings, rounds=max(self.event.last_paired, self.stored.settings.rounds))
        if settings != self.event.settings:
            self._add(entries.Configure(settings))

    def _carry_withdrawals(self) -> None:
        for old, new in self._numbers.items():
            was_active = old in self._origin.active or old not in self._origin.players
            is_active = old in self.stored.active
            if was_active and not is_active and new in self.event.active:
                self._add(entries.Withdraw(new))
            elif is_active and not was_active and new not in self.event.active:
                self._add(entries.Rejoin(new, self.stored.active[old]))


def _same_players(stored: Event, origin: Event, arriving: Event) -> dict[int, int]:
    """By name, or where one is spelt otherwise by a game with the same scores in the same round."""
    free = {name_key(player.name): number for number, player in arriving.players.items()}
    numbers: dict[int, int] = {}
    for number, player in [*stored.players.items(), *origin.players.items()]:
        if number not in numbers and name_key(player.name) in free:
            numbers[number] = free.pop(name_key(player.name))
    unmatched = set(arriving.players).difference(numbers.values())
    by_game = {game: player for game, player in _sides(arriving) if player in unmatched}
    for game, number in _sides(stored):
        if number not in numbers and by_game.get(game) in unmatched:
            numbers[number] = by_game[game]
            unmatched.remove(by_game[game])
    return numbers


def _sides(event: Event) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each player of each game, after the round, their own score and all its scores."""
    for table in event.tables:
        scores = table.scores or {}
        for player, score in scores.items():
            yield (table.round, score, *sorted(scores.values())), player


def _with_changes(theirs: Details, original: Details, ours: Details) -> Details:
    """The file's details, with those that were changed here and not in the file."""
    in_file, before = asdict(theirs), asdict(original)
    return replace(theirs, **{key: value for key, value in asdict(ours).items() if in_file[key] == before[key]})


def _listed(player: Player) -> object:
    return name_key(player.name), player.division, player.rating


def _state(table: Table) -> object:
    return set(table.players), table.scores, table.forfeited


def _penalty_totals(event: Event) -> Counter[tuple[int, int]]:
    """By round and player."""
    totals: Counter[tuple[int, int]] = Counter()
    for penalty in event.penalties:
        totals[penalty.round, penalty.number] += penalty.spread
    return totals
