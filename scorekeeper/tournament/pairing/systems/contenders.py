"""Contenders: in the last rounds, those who can still win a prize meet their rivals, and the rest play Swiss."""

from collections.abc import Sequence

from scorekeeper.errors import Illegal
from scorekeeper.language import N_, _
from scorekeeper.tournament.pairing import matching
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.faults import checked_draw, remarks_on_repeats
from scorekeeper.tournament.pairing.protocol import Choice, Draw, Outlook, PairingSystem, Reasons
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.pairing.stakes import clinched, stakes_of
from scorekeeper.tournament.pairing.systems.swiss import Swiss
from scorekeeper.tournament.state import Event

_LONGEST_RACE = 5
"""The most rounds left at which contenders can be told from the rest. Hardly anybody wins more in a row."""
_USUAL_RACE = 3
"""A Swiss event that was chosen for the director ends with so many rounds of contenders."""


class Contenders(PairingSystem):
    """Pairs by simulating the rest of the event."""

    name = "contenders"
    title = N_("contenders")
    needs_results = True

    def for_round(self, event: Event, division: str, round_: int) -> Choice:
        """The early rounds are Swiss. Raises Illegal at tables of three and four."""
        if event.settings.table_size > 2:
            raise Illegal(_("Contenders are paired at tables of two."))
        first = _earliest_round(event, division)
        if round_ >= first:
            return Choice(self)
        return Choice(Swiss(), [Remark("too-early-for-contenders", details={"round": first})])

    def pair(self, to_pair: RoundToPair) -> Draw:
        """Seat the contenders from the top down, and then the rest as Swiss does."""
        if len(to_pair.order) < 2:
            return checked_draw(to_pair, [to_pair.order] if to_pair.order else [], were_avoided=False)
        # Only this system needs numpy, which is slow to import.
        from scorekeeper.tournament.pairing.race.reasons import reasons_for
        from scorekeeper.tournament.pairing.race.tables import RaceTables

        seating = RaceTables(to_pair, first_contenders_round(to_pair.event, to_pair.division))
        stakes = stakes_of(to_pair) | dict.fromkeys([*clinched(to_pair), *seating.race.safe], 0)
        for player in seating.race.contenders:
            stakes[player] = 2 * to_pair.prizes + 2 - seating.race.aims.get(player, to_pair.prizes + 1)
        pairs = seating.pair(stakes)
        tables = to_pair.with_fixed_tables(matching.as_tables(pairs))
        for_a_prize = set(map(frozenset, seating.chosen))
        remarks = remarks_on_repeats(to_pair, tables, were_avoided=False, stakes=stakes, for_a_prize=for_a_prize)
        return Draw(tables, remarks, reasons=reasons_for(to_pair, seating.race, pairs))

    def reasons(self, to_pair: RoundToPair, games: Sequence[Sequence[int]]) -> Reasons:
        """What each contender plays for if the round has these games."""
        from scorekeeper.tournament.pairing.race.reasons import reasons_for
        from scorekeeper.tournament.pairing.race.tables import RaceTables

        position = to_pair.order.index
        pairs = [(min(game, key=position), max(game, key=position)) for game in games if len(game) == 2]
        pairs.sort(key=lambda pair: position(pair[0]))
        race = RaceTables(to_pair, first_contenders_round(to_pair.event, to_pair.division)).race_at(pairs)
        return reasons_for(to_pair, race, pairs)

    def outlook(self, event: Event, division: str, round_: int) -> Outlook:
        """Neighbours in rank will meet, once the early rounds of Swiss are over."""
        is_early = round_ < _earliest_round(event, division)
        return Swiss().outlook(event, division, round_) if is_early else Outlook("by-rank")


def _earliest_round(event: Event, division: str) -> int:
    return max(2, event.rounds_of(division) + 1 - _LONGEST_RACE)


def first_contenders_round(event: Event, division: str) -> int:
    """The round in which a Swiss event changes to contenders: for the last three rounds, but less than half of all."""
    rounds = event.rounds_of(division)
    return rounds + 1 - min(_USUAL_RACE, (rounds - 1) // 2)


def swiss_or_contenders(event: Event, division: str, round_: int, swiss_remark: Remark) -> Choice:
    """The system for a round of a Swiss event whose director has not insisted on Swiss."""
    first = first_contenders_round(event, division)
    if event.settings.table_size == 2 and round_ >= first:
        return Choice(Contenders(), [Remark("changes-to-contenders", details={"round": first})])
    return Choice(Swiss(), [swiss_remark])
