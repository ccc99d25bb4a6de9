"""A tournament as it stands: its log played through, with the recorded games put at their tables."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, field

from scorekeeper.errors import Illegal
from scorekeeper.game.record import not_undone
from scorekeeper.language import _
from scorekeeper.names import find_name, folded
from scorekeeper.tournament import entries
from scorekeeper.tournament.entries import Bye, Entry, Penalty, Player, Settings, Tournament


class Recorded(Struct, frozen=True):
    """The totals of a game that was recorded at a table, by player number."""

    game: int
    round: int
    finished: bool
    official: dict[int, int]
    computed: dict[int, int]


class Table(Struct):
    round: int
    number: int
    division: str
    players: tuple[int, ...]
    starter_known: bool
    forfeited: frozenset[int] = frozenset()
    slip: dict[int, int] | None = None
    recorded: Recorded | None = None

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(player for player in self.players if player not in self.forfeited)

    @property
    def official(self) -> dict[int, int]:
        """The scores that count, so far, of everybody who has one. The slip beats the record."""
        return (self.recorded.official if self.recorded else {}) | (self.slip or {})

    @property
    def scores(self) -> dict[int, int] | None:
        """The result: the official scores of those who played, once there is a slip or a finished game."""
        if self.recorded is None:
            return self.slip
        if self.slip or (self.recorded.finished and len(self.playing) > 1):
            return {player: self.official[player] for player in self.slip or self.playing}
        return None

    @property
    def is_out(self) -> bool:
        return self.scores is None and len(self.players) - len(self.forfeited) > 1


class Event(Struct):
    tournament: Tournament
    settings: Settings
    players: list[Player] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    active: dict[int, int] = field(default_factory=dict)
    """Those who have not withdrawn, each with the first round that they are to be paired in."""
    tables: list[Table] = field(default_factory=list)
    seats: dict[tuple[int, int], Table | Bye] = field(default_factory=dict)
    """By round and player."""
    penalties: list[Penalty] = field(default_factory=list)

    @property
    def bye_spread(self) -> int:
        return self.tournament.rules.bye_spread if self.settings.bye_spread is None else self.settings.bye_spread

    @property
    def divisions(self) -> list[str]:
        return sorted({player.division for player in self.players})

    @property
    def last_paired(self) -> int:
        return max((table.round for table in self.tables), default=0)

    @property
    def current_round(self) -> int:
        """The earliest round with a table still out, or else the last one paired."""
        return min((table.round for table in self.tables if table.is_out), default=self.last_paired)

    @property
    def rounds_begun(self) -> int:
        return max([self.current_round, *(table.round for table in self.tables if table.scores)])

    @property
    def under_way(self) -> bool:
        return self.last_paired < self.settings.rounds or any(table.is_out for table in self.tables)

    def division(self, name: str) -> list[int]:
        return [number for number, player in enumerate(self.players) if player.division == name]

    def in_round(self, round_: int) -> list[Table]:
        return sorted((table for table in self.tables if table.round == round_), key=lambda table: table.number)

    def byes_in(self, round_: int) -> list[Bye]:
        return [seat for seat in self.seats.values() if isinstance(seat, Bye) and seat.round == round_]

    def names(self, numbers: Iterable[int]) -> list[str]:
        return [self.players[number].name for number in numbers]

    def find(self, name: str) -> int:
        number = self.numbers.get(folded(name))
        return find_name(name, [player.name for player in self.players]) if number is None else number

    def spread_cap(self, division: str, round_: int) -> int | None:
        caps = self.settings.division_caps.get(division, self.settings.spread_caps)
        return (caps[min(round_, len(caps)) - 1] or None) if caps else None


def play_through(tournament: Tournament, games: Sequence[Recorded] = ()) -> Event:
    first = tournament.log[0]
    if not isinstance(first, entries.Configure):
        raise _inconsistent()
    event = Event(tournament, first.settings)
    for index in not_undone(tournament.log):
        apply(event, tournament.log[index])
    for game in games:
        table = event.seats.get((game.round, next(iter(game.official))))
        if isinstance(table, Table) and set(table.playing) <= game.official.keys() <= set(table.players):
            table.recorded = table.recorded if table.recorded and table.recorded.finished else game
    return event


def apply(event: Event, entry: Entry) -> None:
    if getattr(entry, "number", -1) >= len(event.players):
        raise _inconsistent()
    match entry:
        case entries.Result():
            table = _table(event, entry.round, entry.players[0])
            if not set(entry.players) <= set(table.players) or len(set(entry.players)) != len(entry.scores):
                raise _inconsistent()
            table.slip = dict(zip(entry.players, entry.scores))
            table.forfeited = frozenset(table.players) - set(entry.players)
        case entries.Pair():
            _pair(event, entry)
        case entries.Join():
            event.active[len(event.players)] = entry.since
            _name(event, len(event.players), entry.player)
            event.players.append(entry.player)
        case entries.Amend():
            del event.numbers[folded(event.players[entry.number].name)]
            _name(event, entry.number, entry.player)
            event.players[entry.number] = entry.player
        case entries.Withdraw():
            event.active.pop(entry.number, None)
            # Byes that were given ahead lapse.
            for round_ in range(event.last_paired + 1, event.settings.rounds + 1):
                event.seats.pop((round_, entry.number), None)
        case entries.Rejoin():
            event.active[entry.number] = entry.since
        case entries.Bye():
            if isinstance(event.seats.get((entry.round, entry.number)), Table):
                raise _already_seated(event, entry.round, entry.number)
            event.seats[entry.round, entry.number] = entry
        case entries.Forfeit():
            table = _table(event, entry.round, entry.number)
            table.forfeited |= {entry.number}
            rest = {player: score for player, score in (table.slip or {}).items() if player != entry.number}
            table.slip = rest if len(rest) > 1 else None
        case entries.Penalty():
            event.penalties.append(entry)
        case entries.Unpair():
            _unpair(event, entry.round)
        case entries.Configure():
            event.settings = entry.settings


def _name(event: Event, number: int, player: Player) -> None:
    if event.numbers.setdefault(folded(player.name), number) != number:
        message = _(
            "{name} is on the roster already. To tell namesakes apart, add a club: '{name} (Kiel)'.", name=player.name
        )
        raise Illegal(message)


def _pair(event: Event, entry: entries.Pair) -> None:
    if max(entry.players) >= len(event.players):
        raise _inconsistent()
    table = Table(
        entry.round, entry.table, event.players[entry.players[0]].division, entry.players, entry.starter_known
    )
    for player in entry.players:
        if (entry.round, player) in event.seats:
            raise _already_seated(event, entry.round, player)
        if event.players[player].division != table.division:
            raise Illegal(_("{names} are not in one division.", names=", ".join(event.names(entry.players))))
        event.seats[entry.round, player] = table
    event.tables.append(table)


def _unpair(event: Event, round_: int) -> None:
    event.tables = [table for table in event.tables if table.round != round_]
    event.seats = {
        key: seat
        for key, seat in event.seats.items()
        if seat.round != round_ or (isinstance(seat, Bye) and not seat.by_pairing)
    }
    event.active = {player: min(since, round_) for player, since in event.active.items()}


def _table(event: Event, round_: int, player: int) -> Table:
    table = event.seats.get((round_, player))
    if not isinstance(table, Table):
        raise _inconsistent()
    return table


def _already_seated(event: Event, round_: int, player: int) -> Illegal:
    return Illegal(
        _("{name} already has a table or a bye in round {round}.", name=event.players[player].name, round=round_)
    )


def _inconsistent() -> Illegal:
    return Illegal(_("The tournament's log names a player or a table that is not there."))
