"""The tournament's pairings."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from msgspec import Struct

from scorekeeper.club.amending import amend, current_event, enter
from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Illegal
from scorekeeper.formats.views import PairingView, pairing_view
from scorekeeper.language import _
from scorekeeper.names import as_list, find_name
from scorekeeper.tournament import results
from scorekeeper.tournament.hall import Event

if TYPE_CHECKING:
    from scorekeeper.tournament.pairing.rounds import System


class PairedRound(Struct, frozen=True):
    """A round of a tournament. `notices` say which system was chosen, and what could not be avoided."""

    event: Event
    round: int
    notices: Sequence[Notice] = ()

    @property
    def pairing(self) -> PairingView:
        """Its tables and byes."""
        return pairing_view(self.event, self.round)


class Rounds:
    """Pairing rounds, and taking them back."""

    def __init__(self, club: Club) -> None:
        self._club = club

    def pair(
        self,
        system: "System | None" = None,
        *,
        tables: Sequence[Sequence[str]] = (),
        byes: Sequence[str] = (),
        after_round: int | None = None,
        seed: int = 0,
        no_repeats: bool = False,
    ) -> PairedRound:
        """Pair the next round. `tables` and `byes` name players whose seats are fixed, whatever the system.

        `system` is "swiss", "round-robin", "king-of-the-hill", "random" or "manual". With None, one is chosen.
        Raises Illegal if the round cannot be paired yet, and Behind if the tournament changed meanwhile.
        """
        from scorekeeper.tournament.pairing.rounds import System, Wishes, pair_round

        if system is not None:
            system = get_args(System)[find_name(system, get_args(System))]
        if any(not 2 <= len(table) <= 4 for table in tables):
            raise Illegal(_("A game needs two to four players."))
        # A large field takes seconds, and recorders must not wait, so the file is not held.
        club = self._club.at(self._club.tournament)
        event = current_event(club)
        fixed = [[event.find(name) for name in table] for table in tables] + [
            [event.find(name)] for name in as_list(byes)
        ]
        pairing = pair_round(event, Wishes(system, after_round, fixed, seed, no_repeats))
        enter(club, event, pairing.entries)
        return PairedRound(current_event(club), pairing.round, [Notice("pairing", text) for text in pairing.remarks])

    def paired(self, round_: int | None = None) -> PairedRound:
        """The round named, or the last one paired. Raises Illegal if it has not been paired."""
        event = current_event(self._club)
        return PairedRound(event, results.paired_round(event, round_))

    def unpair(self) -> list[Notice]:
        """Take back the last round's pairings. Raises Illegal if it has a result."""
        return amend(self._club, results.unpair)
