"""The rows of the Results table that are no games. With them, importing the table gives the same standings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.formats.spreadsheets.rulings import Ruling
from scorekeeper.tournament.entries import Bye
from scorekeeper.tournament.outcomes import left_alone, unplayed, unplayed_outcomes
from scorekeeper.tournament.state import Event, Table


class RulingRow(NamedTuple):
    """A ruling on the first of the `players`. For a forfeit at a `table`, the others are their opponents."""

    round: int
    players: Sequence[int]
    ruling: Ruling
    table: int | None = None
    winner: int | None = None


def ruling_rows(event: Event) -> Iterator[RulingRow]:
    """Give a tournament's forfeits, byes, penalties, withdrawals and disqualifications, and its play-offs' seeds."""
    for entrants in event.play_offs.values():
        start = entrants.start
        for seed, player in enumerate(start.seeds, 1):
            ruling = Ruling("seed", number=seed, best_of=start.best_of, third_place=start.third_place)
            yield RulingRow(start.round, [player], ruling)
        for each in entrants.substitutes:
            yield RulingRow(each.round, [each.coming, each.leaving], Ruling("substitute", number=each.stage + 1))
    for table in event.tables:
        for player in table.players:
            if player in table.forfeited:
                players = [player, *(other for other in table.players if other != player)]
                yield RulingRow(table.round, players, Ruling("forfeit"), table.number, left_alone(table))
    # The outcomes add the rounds of those who are away, and the seats add byes that do not count yet.
    byes = {(each.round, each.player): each for each in unplayed_outcomes(event, capped=False)}
    for key, seat in event.seats.items():
        if isinstance(seat, Bye):
            byes[key] = unplayed(event, seat.round, seat.number, seat.counts_as, seat.spread, capped=False)
    for key, outcome in byes.items():
        if outcome.bye and not isinstance(event.seats.get(key), Table):
            yield RulingRow(outcome.round, [outcome.player], Ruling(outcome.bye, round(outcome.spread)))
    for penalty in event.penalties:
        yield RulingRow(penalty.round, [penalty.number], Ruling("penalty", penalty.spread, penalty.reason))
    # Of two opponents in a bracket, the one who withdrew first has lost.
    retired = [player for entrants in event.play_offs.values() for player in entrants.retired]
    for player in dict.fromkeys([*retired, *event.players]):
        if player in event.active or player in event.left_out:
            continue
        if round_ := event.last_paired_in(event.players[player].division):
            reason = event.disqualified.get(player)
            ruling = Ruling("withdrawn") if reason is None else Ruling("disqualified", reason=reason)
            yield RulingRow(round_, [player], ruling)
