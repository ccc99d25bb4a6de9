"""Changes to the roster, as entries for the log."""

from collections.abc import Container, Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import TypeGuard

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Choice, Illegal, Question, Remedy
from scorekeeper.language import _
from scorekeeper.names import folded, tidy
from scorekeeper.tournament.applying.players import on_roster_already
from scorekeeper.tournament.entries import (
    Amend,
    Apart,
    Bye,
    CancelBye,
    Disqualify,
    Entry,
    Forfeit,
    Join,
    Player,
    Rejoin,
    Withdraw,
)
from scorekeeper.tournament.state import Event


class WhichDivision(Question):
    """A new player has no division, and there are several. Name one of the `divisions`, or a new one."""

    def __init__(self, name: str, divisions: Sequence[str]) -> None:
        self.divisions = divisions
        message = _("{name} needs a division. There are: {divisions}.", name=name, divisions=", ".join(divisions))
        super().__init__(message, Remedy("name-division"), question=f"{message} {_('Which division?')}")
        self._labels = {division: f"{_('Division')} {division}" for division in divisions}

    @property
    def choices(self) -> Sequence[Choice]:
        """One choice for each division. If the question has a line, the answer is for that row of the file alone."""
        return [
            Choice(label, {"division": name} if self.line is None else {"divisions": {self.line: name}}, key=name)
            for name, label in self._labels.items()
        ]


def player_number(name: str, taken: Container[int]) -> int:
    """Return a player's number, which comes from the name.

    So two laptops give one latecomer the same number, and two people different ones.
    """
    candidates = (int(sha256(f"{attempt} {folded(name)}".encode()).hexdigest()[:12], 16) for attempt in count())
    return next(number for number in candidates if number not in taken)


def first_open_round(event: Event, division: str) -> int:
    """Return the round after the last that a division has tables in."""
    return 1 + event.last_paired_in(division)


def only_division(name: str, divisions: Iterable[str]) -> str:
    """Return the division for a new player of this name who was given none.

    Raises WhichDivision if there is a choice.
    """
    known = sorted(set(divisions))
    if len(known) > 1:
        raise WhichDivision(name, known)
    return known[0] if known else "A"


def player_line(player: Player) -> str:
    """Return the name, with the details that are known in brackets."""
    details = [str(detail) for detail in (player.division, player.rating, player.club) if detail]
    return f"{player.name} ({', '.join(details)})"


def described(player: Player) -> str:
    """Return the name with every detail that a roster has."""
    labelled = {
        _("Team"): player.team,
        _("Board"): _("reserve") if player.board == limits.BOARDS else player.board,
        _("Class"): player.prize_class,
        _("Table"): player.fixed_table,
        _("Member number"): player.member_id,
    }
    return ", ".join([player_line(player), *(f"{label}: {value}" for label, value in labelled.items() if value)])


def status_of(event: Event, number: int) -> str | None:
    """Return the word for why a player is not being paired, or None if they are."""
    if number in event.active:
        return None
    if number in event.disqualified:
        return _("disqualified")
    return _("not here") if number in event.left_out else _("withdrawn")


def with_status(event: Event, number: int, name: str) -> str:
    """Return a name as it is to be shown, with the player's status in brackets if they are not being paired."""
    return f"{name} ({status})" if (status := status_of(event, number)) else name


def named_players(event: Event, names: Sequence[str]) -> list[int]:
    """Return the players who are meant by these names, each once. Raises Unreadable unless each fits just one.

    A shell splits a name that lacks quotes, so words that together are one player's whole name mean that player.
    """
    whole = event.numbers.get(folded(tidy(" ".join(names))))
    return list(dict.fromkeys(map(event.find, names))) if whole is None else [whole]


def join(event: Event, players: Sequence[Player]) -> list[Entry]:
    """Return the entries that add players.

    A division is spelt as it was the first time. Raises Illegal for a name that is taken.
    """
    spelt: dict[str, str] = {}
    for division in [*event.divisions, *(player.division for player in players)]:
        spelt.setdefault(folded(division), division)
    first_rounds = {division: first_open_round(event, division) for division in spelt.values()}
    # A number that has gone by another name stays that person's, even if their joining was undone.
    taken = {*event.players, *(entry.number for entry in event.tournament.log if _renames(entry))}
    names, joining = set(event.numbers), list[Entry]()
    for player in players:
        if folded(player.name) in names:
            raise on_roster_already(player.name)
        number, division = player_number(player.name, taken), spelt[folded(player.division)]
        names.add(folded(player.name))
        taken.add(number)
        joining.append(Join(number, replace(player, division=division), first_rounds[division]))
    return joining


def _renames(entry: Entry) -> TypeGuard[Amend]:
    return isinstance(entry, Amend) and (entry.was is None or entry.was.name != entry.player.name)


def amend(event: Event, number: int, player: Player) -> list[Entry]:
    """Return the entries that change a player.

    In another division the player begins with its next round. Raises Illegal if they have had a round already.
    """
    spelt = {folded(name): name for name in event.divisions}
    player = replace(player, division=spelt.get(folded(player.division), player.division))
    if player.division == event.players[number].division:
        return [Amend(number, player)]
    if any(isinstance(seat, Bye) and seat.number == number and seat.by_pairing for seat in event.seats.values()):
        raise Illegal(_("{name} has been paired already, and cannot change division.", name=player.name))
    if number not in event.active:
        return [Amend(number, player)]
    return [Amend(number, player), Rejoin(number, first_open_round(event, player.division))]


def withdraw(event: Event, number: int) -> list[Entry]:
    """Return the entries that withdraw a player and forfeit their open games.

    Raises Illegal if they have withdrawn already.
    """
    if number not in event.active and number not in event.left_out:
        raise Illegal(_("{name} has withdrawn already.", name=event.players[number].name))
    open_tables = [table for table in event.tables if table.is_out and number in table.playing]
    forfeits = [Forfeit(table.round, number, unless_played=table.recorded is None) for table in open_tables]
    # A withdrawal by itself ends the byes beyond the hall's last round. This division may be further back.
    division = event.players[number].division
    last = max(event.last_paired_in(division), event.forfeits_kept_in.get(division, 0))
    ahead = [event.seats.get((round_, number)) for round_ in range(last + 1, event.last_paired + 1)]
    lapsed = [CancelBye(bye.round, number) for bye in ahead if isinstance(bye, Bye) and not bye.by_pairing]
    return [Withdraw(number), *forfeits, *lapsed]


def disqualify(event: Event, number: int, reason: str = "", *, cancel: bool = False) -> list[Entry]:
    """Return the entries that withdraw a player and take away their rank and prizes, or with `cancel` give those back.

    Raises Illegal if that is so already.
    """
    name = event.players[number].name
    if cancel:
        if number not in event.disqualified:
            raise Illegal(_("{name} is not disqualified.", name=name))
        return [Disqualify(number, cancelled=True)]
    if number in event.disqualified:
        raise Illegal(_("{name} is disqualified.", name=name))
    return [*(withdraw(event, number) if number in event.active else []), Disqualify(number, tidy(reason))]


def rejoin(event: Event, number: int) -> list[Entry]:
    """Return the entries that pair a player again from their division's next round.

    Raises Illegal unless they have withdrawn.
    """
    if number in event.active:
        raise Illegal(_("{name} has not withdrawn.", name=event.players[number].name))
    # A no-show's byes ended with the withdrawal, and do not come back.
    byes = [seat for (_round, player), seat in event.seats.items() if player == number and number in event.no_shows]
    lapsed = [CancelBye(bye.round, number) for bye in byes if isinstance(bye, Bye) and bye.counts_as in ("bye", "half")]
    return [*lapsed, Rejoin(number, first_open_round(event, event.players[number].division))]


def keep_apart(event: Event, one: int, other: int, until_round: int | None, *, cancel: bool = False) -> list[Entry]:
    """Return the entry that keeps two players apart, or cancels that. Raises Illegal if there is nothing to cancel."""
    if cancel and frozenset((one, other)) not in event.apart:
        names = event.names([one, other])
        raise Illegal(_("{one} and {other} are not kept apart.", one=names[0], other=names[1]))
    return [Apart((one, other), until_round, cancel)]
