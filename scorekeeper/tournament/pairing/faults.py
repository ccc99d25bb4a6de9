"""The remarks on what a round has that a director would not want: repeats, second byes, and team-mates who meet."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import combinations

from scorekeeper.tournament import due_rounds
from scorekeeper.tournament.pairing.division import RoundToPair
from scorekeeper.tournament.pairing.large_tables import swaps
from scorekeeper.tournament.pairing.protocol import Draw
from scorekeeper.tournament.pairing.remarks import Remark
from scorekeeper.tournament.pairing.stakes import Stakes
from scorekeeper.tournament.stages import main_stage


def checked_draw(to_pair: RoundToPair, tables: Sequence[Sequence[int]], *, were_avoided: bool) -> Draw:
    """The draw of the fixed tables and these, with the remarks on its repeats."""
    seated = to_pair.with_fixed_tables(tables)
    return Draw(seated, remarks_on_repeats(to_pair, seated, were_avoided=were_avoided))


def remarks_on_repeats(
    to_pair: RoundToPair,
    tables: Sequence[Sequence[int]],
    *,
    were_avoided: bool,
    stakes: Stakes | None = None,
    for_a_prize: Collection[frozenset[int]] = (),
) -> list[Remark]:
    """A remark on each second bye, and on each two players who meet again.

    `were_avoided` says that the system looked for the fewest repeats. `for_a_prize` are tables that it wanted anyway.
    """

    @cache
    def must_repeat() -> bool:
        # Tables of two are matched exactly. Larger tables need a proof.
        return to_pair.table_size == 2 or swaps.must_repeat(to_pair.order, to_pair.table_size, to_pair.field)

    field, fixed, remarks = to_pair.field, set(map(frozenset, to_pair.fixed)), []
    repeats_for_a_prize = []
    for table in tables:
        asked_for = frozenset(table) in fixed
        if len(table) == 1 and field.byes[table[0]] and not asked_for:
            remarks.append(_remark_on_another_bye(to_pair, table[0], stakes or {}))
        for one, other in combinations(table, 2):
            if not field.met[one][other]:
                continue
            if frozenset(table) in for_a_prize:
                repeats_for_a_prize.append((one, other))
            elif were_avoided and not asked_for and must_repeat():
                remarks.append(Remark("unavoidable-repeat", (one, other)))
            else:
                remarks.append(Remark("repeat", (one, other)))
    if repeats_for_a_prize:
        remarks.append(Remark("repeat-for-a-prize", tables=repeats_for_a_prize))
    return remarks


def _remark_on_another_bye(to_pair: RoundToPair, player: int, stakes: Stakes) -> Remark:
    byes = to_pair.field.byes
    with_fewer = [other for other in to_pair.order if byes[other] < byes[player]]
    is_for_the_prizes = any(stakes.get(other, 0) > stakes.get(player, 0) for other in with_fewer)
    return Remark("bye-for-the-prizes" if is_for_the_prizes else "unavoidable-bye", [player])


def remarks_on_a_missed_round(to_pair: RoundToPair) -> list[Remark]:
    """A remark on the players whom an import or a merge left without a seat. They get no bye for it afterwards."""
    event, before = to_pair.event, to_pair.round - 1
    if not main_stage(event.in_round(before, to_pair.division)).tables:
        return []
    missed = [player for player in to_pair.order if due_rounds.is_free(event, player, before)]
    return [Remark("missed-round", missed, {"round": before})] if missed else []


def remarks_on_those_not_kept_apart(to_pair: RoundToPair, tables: Sequence[Sequence[int]]) -> list[Remark]:
    """The remarks on players who meet although they should not, unless the director has seated them."""
    field, fixed = to_pair.field, set(map(frozenset, to_pair.fixed))
    pairs = [pair for table in tables if frozenset(table) not in fixed for pair in combinations(table, 2)]
    remarks = [Remark("not-kept-apart", pair) for pair in pairs if pair[1] in field.apart[pair[0]]]
    if team_mates := [pair for pair in pairs if field.are_team_mates(*pair)]:
        remarks.append(Remark("team-mates-meet", tables=team_mates))
    if club_mates := [pair for pair in pairs if field.are_mates(*pair) and not field.are_team_mates(*pair)]:
        remarks.append(Remark("club-mates-meet", tables=club_mates))
    return remarks
