"""The next round of a tournament: which round it is, who is free, and which results are still needed."""

from collections.abc import Sequence
from itertools import chain

from msgspec import Struct, field

from scorekeeper.errors import Illegal, Remedy
from scorekeeper.language import _
from scorekeeper.tournament import due_rounds
from scorekeeper.tournament.entries import Bye, CancelBye, Configure, Entry, Pair
from scorekeeper.tournament.entries import System as System
from scorekeeper.tournament.pairing.division import DivisionPairer
from scorekeeper.tournament.pairing.division import PairingOptions as PairingOptions
from scorekeeper.tournament.pairing.finals import final_tables
from scorekeeper.tournament.pairing.numbering import Numbering
from scorekeeper.tournament.round_counts import with_rounds
from scorekeeper.tournament.standings import standings
from scorekeeper.tournament.state import Event, Table


class Reason(Struct, frozen=True):
    """Why a table on which a prize depends was chosen, as a sentence."""

    division: str
    table: int
    message: str


class Pairing(Struct):
    """A round's tables and byes as entries for the log, and what the director should be told about them."""

    round: int
    entries: list[Entry]
    remarks: list[str]
    divisions: Sequence[str] = ()
    """Those that were paired."""
    systems: dict[str, System] = field(default_factory=dict)
    """What each was paired by. A final has none."""
    reasons: list[Reason] = field(default_factory=list)


def pair_round(event: Event, options: PairingOptions) -> Pairing:
    """The next round of the divisions that are ready for it. Of those, the ones furthest back. Nothing is stored.

    Raises Illegal if there are too few players or no round left, if the options cannot be met, or if the system needs
    results that are still out and no other division is ready.
    """
    due_now = due_rounds.due_rounds(event, options.division)
    if not due_now:
        raise Illegal(
            " ".join([_("Pairing needs at least two players."), *_remarks_on_lone_players(event)]),
            Remedy("add-players"),
        )
    if options.after_round is not None and options.after_round > event.last_paired:
        raise Illegal(_("There is no round {round}.", round=options.after_round))
    if options.final is not None:
        return _pair_final(event, options, options.final, list(due_now))
    round_, divisions, remarks = _ready(event, options, _with_rounds_left(event, due_now))
    if options.division is None:
        remarks += _remarks_on_lone_players(event, list(chain.from_iterable(options.fixed)))
    pairing = Pairing(round_, [], remarks, [division.name for division in divisions])
    numbering = Numbering(event, round_)
    for division in divisions:
        found = division.pair()
        games = [players for players in found if len(players) > 1]
        numbers = numbering.number(division.name, games, division.remarks)
        pairing.entries += [Pair(round_, number, players) for number, players in zip(numbers, games)]
        pairing.entries += [Bye(round_, players[0], by_pairing=True) for players in found if len(players) == 1]
        pairing.entries += [Bye(round_, player, "absent", by_pairing=True) for player in division.resting]
        pairing.systems[division.name] = division.system
        for number, players in zip(numbers, games):
            if reason := division.reasons.get(frozenset(players)):
                pairing.reasons.append(Reason(division.name, number, reason))
                division.remarks.append(_("Table {table}: {reason}", table=number, reason=reason))
        pairing.remarks += _labelled(event, division.name, division.remarks)
    return pairing


def _labelled(event: Event, division: str, remarks: Sequence[str]) -> list[str]:
    label = f"{division}: " if len(event.divisions) > 1 else ""
    return [label + remark for remark in remarks]


def _with_rounds_left(event: Event, due_now: dict[str, int]) -> dict[str, int]:
    """Raises Illegal if no division has."""
    if left := {name: round_ for name, round_ in due_now.items() if round_ <= event.rounds_of(name)}:
        return left
    if len(due_now) == 1 < len(event.divisions):
        raise Illegal(_("Every round is paired."), Remedy("add-division-rounds", *due_now.values()))
    raise Illegal(_("Every round is paired."), Remedy("add-rounds", max(due_now.values())))


def _ready(
    event: Event, options: PairingOptions, due_now: dict[str, int]
) -> tuple[int, list[DivisionPairer], list[str]]:
    """The round to pair, the divisions that play it, and a remark on each of the others."""
    everybody = standings(event, options.after_round)
    seated = set(chain.from_iterable(options.fixed))
    named = {event.players[player].division for player in seated}

    def in_round(name: str, round_: int) -> DivisionPairer:
        own = [standing for standing in everybody if standing.division == name]
        free = [row.player for row in own if due_rounds.is_free(event, row.player, round_) and name in due_now]
        return DivisionPairer(event, name, own, [player for player in free if player not in seated], round_, options)

    candidates = [in_round(name, round_) for name, round_ in due_now.items()]
    awaited = {division.name: division.awaited() for division in candidates}
    ready = [division for division in candidates if not awaited[division.name]]
    in_play = {table.division for table in event.tables if table.is_out}
    idle = [division for division in ready if division.name not in in_play]
    # A division is paired ahead of its results only if none has finished its round, and none has to wait.
    _refuse_if_out([table for name, tables in awaited.items() for table in tables if name in named or not idle])
    round_ = min(each.round for each in [each for each in ready if each.name in named] or idle or ready)
    _refuse_unless_free(event, round_, options, due_now)
    playing = [division for division in ready if division.round == round_]
    # Somebody who is alone in a division can be given a bye by hand.
    playing += [in_round(name, round_) for name in event.divisions if name in named and name not in due_now]
    remarks = []
    for division in candidates:
        if division not in playing:
            later = _("Round {round} is not paired yet.", round=division.round)
            remarks += _labelled(event, division.name, _still_out(awaited[division.name]) or [later])
    return round_, playing, remarks


def _pair_final(event: Event, options: PairingOptions, finalists: int, divisions: Sequence[str]) -> Pairing:
    """A final ends its division, whether that adds a round or saves some."""
    if options.system or options.fixed or options.after_round is not None:
        raise Illegal(_("A final is paired from the standings alone."))
    rounds = {name: due_rounds.last_seated_in(event, name) + 1 for name in divisions}
    if len(set(rounds.values())) > 1:
        raise Illegal(_("The divisions are in different rounds, so this needs a division."), Remedy("name-division"))
    if (round_ := rounds[divisions[0]]) == 1:
        raise Illegal(_("No round has been paired yet."), Remedy("pair"))
    if out := [table for table in event.tables if table.division in divisions and table.is_out]:
        raise Illegal(" ".join(_still_out(out)), Remedy("name-division") if len(divisions) > 1 else None)
    settings = with_rounds(event, dict.fromkeys(divisions, round_))
    pairing = Pairing(round_, [] if settings == event.settings else [Configure(settings)], [], divisions)
    everybody, numbering = standings(event), Numbering(event, round_)
    for name in divisions:
        games, remarks = final_tables(event, [row for row in everybody if row.division == name], finalists, round_)
        if round_ < event.rounds_of(name):
            remarks.append(_("The final is the last round, though {count} were planned.", count=event.rounds_of(name)))
        # Byes that were given ahead were for rounds that everybody plays.
        byes = [bye for later in range(round_, event.rounds_of(name) + 1) for bye in event.byes_in(later, name)]
        pairing.entries += [CancelBye(bye.round, bye.number) for bye in byes]
        numbers = numbering.number(name, games, remarks)
        pairing.entries += [Pair(round_, number, players, final=True) for number, players in zip(numbers, games)]
        pairing.remarks += _labelled(event, name, remarks)
    return pairing


def _remarks_on_lone_players(event: Event, fixed: Sequence[int] = ()) -> list[str]:
    """A remark on each player who is left out for want of an opponent, unless the director has seated them."""
    remarks = []
    for division in event.divisions if len(event.divisions) > 1 else ():
        players = due_rounds.present(event, division)
        if len(players) == 1 and players[0] not in fixed:
            remark = _("{name} is alone in division {division}, and is not paired.")
            remarks.append(remark.format(name=event.players[players[0]].name, division=division))
    return remarks


def _still_out(tables: Sequence[Table]) -> list[str]:
    """A sentence for each round that these tables are in."""
    sentences = []
    for round_ in sorted({table.round for table in tables}):
        numbers = ", ".join(map(str, sorted(table.number for table in tables if table.round == round_)))
        sentences.append(_("Round {round} still has tables out: {tables}.", round=round_, tables=numbers))
    return sentences


def _refuse_if_out(awaited: Sequence[Table]) -> None:
    """Raises Illegal with all of these tables, round by round."""
    if awaited:
        first = min(table.round for table in awaited)
        raise Illegal(" ".join(_still_out(awaited)), Remedy("pair-after-round", first - 1))


def _refuse_unless_free(event: Event, round_: int, options: PairingOptions, due_now: dict[str, int]) -> None:
    """Raises Illegal if a player at a fixed table is there twice, or is not to be paired in this round."""
    seated = list(chain.from_iterable(options.fixed))
    for index, player in enumerate(seated):
        division = event.players[player].division
        is_due = due_now.get(division, round_) == round_ <= event.rounds_of(division)
        is_free = due_rounds.is_free(event, player, round_) and player not in seated[:index]
        if not (is_due and is_free and options.division in (None, division)):
            raise Illegal(
                _("{name} is not free to be seated in round {round}.", name=event.players[player].name, round=round_)
            )
