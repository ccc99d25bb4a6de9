"""The next round of a tournament: which round it is, who is free, and which results are still needed."""

from collections.abc import Sequence
from itertools import chain

from msgspec import Struct

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.tournament.entries import Bye, Entry, Pair
from scorekeeper.tournament.hall import Event, Table
from scorekeeper.tournament.pairing import due
from scorekeeper.tournament.pairing.division import Division
from scorekeeper.tournament.pairing.division import Wishes as Wishes
from scorekeeper.tournament.pairing.systems import System as System
from scorekeeper.tournament.standings import standings


class Pairing(Struct):
    """A round's tables and byes as entries for the log, and what the director should be told about them."""

    round: int
    entries: list[Entry]
    remarks: list[str]


def pair_round(event: Event, wishes: Wishes) -> Pairing:
    """The next round, paired division by division. Nothing is stored.

    Raises Illegal if there are too few players or no round left, if the wishes cannot be met, or if the system needs
    results that are still out.
    """
    due_rounds = due.due_rounds(event)
    if not due_rounds:
        raise Illegal(
            " ".join([_("Pairing needs at least two players."), *_on_the_lonely(event)]), Remedy("add-players")
        )
    round_ = min(due_rounds.values())
    if round_ > event.settings.rounds:
        raise Illegal(_("Every round is paired."), Remedy("add-rounds", round_))
    if wishes.after_round is not None and wishes.after_round > event.last_paired:
        raise Illegal(_("There is no round {round}.", round=wishes.after_round))
    playing = {name for name, due_round in due_rounds.items() if due_round == round_}
    free = _left_to_pair(event, round_, wishes.fixed)
    everybody = standings(event, wishes.after_round)
    divisions = []
    for name in event.divisions:
        own = [standing for standing in everybody if standing.division == name]
        order = [standing.player for standing in own if standing.player in free and name in playing]
        if order or any(event.players[table[0]].division == name for table in wishes.fixed):
            divisions.append(Division(event, name, own, order, round_, wishes))
    _refuse_if_out([table for division in divisions for table in division.awaited()])
    pairing = Pairing(round_, [], _on_the_lonely(event, list(chain.from_iterable(wishes.fixed))))
    table_number = max((table.number for table in event.in_round(round_)), default=0)
    for division in divisions:
        for players in division.pair():
            if len(players) == 1:
                pairing.entries.append(Bye(round_, players[0], by_pairing=True))
            else:
                table_number += 1
                pairing.entries.append(Pair(round_, table_number, players))
        pairing.entries += [Bye(round_, player, "absent", by_pairing=True) for player in division.resting]
        label = f"{division.name}: " if len(event.divisions) > 1 else ""
        pairing.remarks += [label + remark for remark in division.remarks]
    return pairing


def _on_the_lonely(event: Event, fixed: Sequence[int] = ()) -> list[str]:
    """A remark on each player who is left out for want of an opponent, unless the director has seated them."""
    remarks = []
    for division in event.divisions if len(event.divisions) > 1 else ():
        players = due.present(event, division)
        if len(players) == 1 and players[0] not in fixed:
            remark = _("{name} is alone in division {division}, and is not paired.")
            remarks.append(remark.format(name=event.players[players[0]].name, division=division))
    return remarks


def _refuse_if_out(awaited: Sequence[Table]) -> None:
    """Raises Illegal with all of these tables, round by round."""
    rounds = sorted({table.round for table in awaited})
    sentences = []
    for round_ in rounds:
        numbers = ", ".join(map(str, sorted(table.number for table in awaited if table.round == round_)))
        sentences.append(_("Round {round} still has tables out: {tables}.", round=round_, tables=numbers))
    if rounds:
        raise Illegal(" ".join(sentences), Remedy("pair-after-round", rounds[0] - 1))


def _left_to_pair(event: Event, round_: int, fixed: Sequence[Sequence[int]]) -> set[int]:
    """Those who are to play in the round, and have neither a table nor a bye in it, nor are at a fixed table."""
    free = {player for player in event.active if due.is_free(event, player, round_)}
    for player in chain.from_iterable(fixed):
        if player not in free:
            raise Illegal(
                _("{name} is not free to be seated in round {round}.", name=event.players[player].name, round=round_)
            )
        free.remove(player)
    return free
