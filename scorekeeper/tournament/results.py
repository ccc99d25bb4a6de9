"""Results: which table a slip is for, whether it is believable, and what the director rules beside the games."""

from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.errors import Choice, Illegal, Question, Remedy, Unreadable
from scorekeeper.game.state import Finding
from scorekeeper.language import _
from scorekeeper.names import find_name
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament.entries import Bye, ByeKind, CancelBye, Configure, Entry, Forfeit, Pair, Result, Unpair
from scorekeeper.tournament.round_counts import without_finals
from scorekeeper.tournament.state import Event, Table


class WhichRound(Question):
    """Tables of several rounds fit. Make the call again with one of those rounds as `round_`."""

    def __init__(self, why: str, event: Event, tables: Sequence[Table]) -> None:
        players = {table.round: ", ".join(event.names(table.playing)) for table in tables}
        choices = [
            Choice(_("Round {round}", round=round_), {"round_": round_}, names, key=str(round_))
            for round_, names in players.items()
        ]
        message = " ".join([why, *(f"{choice.label}: {choice.hint}." for choice in choices)])
        super().__init__(message, Remedy("name-round"), choices=choices, question=f"{why} {_('Which round?')}")


class WhichTable(Question):
    """Several `divisions` have a table with the same number. Make the call again with one of them as `division`."""

    def __init__(self, number: int, divisions: Sequence[str]) -> None:
        self.divisions = divisions
        message = _(
            "Several divisions have a table {table}: {divisions}.", table=number, divisions=", ".join(divisions)
        )
        choices = [Choice(f"{_('Division')} {name}", {"division": name}, key=name) for name in divisions]
        question = f"{message} {_('Which division?')}"
        super().__init__(message, Remedy("name-division"), choices=choices, question=question)


def paired_round(event: Event, round_: int | None, division: str | None = None) -> int:
    """Return the round named, or else the last one paired, in one division or in any.

    Raises Illegal if it is not paired.
    """
    last = event.last_paired if division is None else event.last_paired_in(division)
    if not last:
        raise Illegal(_("No round has been paired yet."), Remedy("pair"))
    if round_ is not None and not 0 < round_ <= last:
        raise Illegal(_("There is no round {round}.", round=round_))
    return round_ or last


def rounds_meant(event: Event, round_: int | None, division: str) -> Sequence[int]:
    """Return the round named, or those that a division is playing. Raises as `paired_round` does."""
    last = paired_round(event, round_, division)
    return [last] if round_ else range(event.current_round_in(division), last + 1)


def _first_out(tables: Sequence[Table]) -> Table:
    return next((table for table in tables if table.is_out), tables[-1])


def numbered_table(event: Event, number: int, round_: int | None, division: str | None = None) -> Table:
    """Return the table of this number that has no result, or else the one whose result would be corrected.

    Raises Illegal if there is none, WhichTable if several divisions have one, and WhichRound if several rounds do.
    """
    paired_round(event, round_, division)
    divisions = [division] if division else [name for name in event.divisions if event.last_paired_in(name)]
    rounds = {name: [round_] if round_ else rounds_meant(event, None, name) for name in divisions}
    numbered = [table for table in event.tables if table.number == number and table.playing[1:]]
    found = [table for table in numbered if table.round in rounds.get(table.division, ())]
    if not found:
        first = min(own[0] for own in rounds.values())
        raise Illegal(_("Round {round} has no game at table {table}.", round=first, table=number))
    choices = [table for table in found if table.is_out] or found
    # Where divisions use the same numbers all day, a correction in one must not pass for a result in another.
    has_own_numbers = any(table.division in event.settings.first_tables for table in found)
    if len(rivals := {table.division for table in (found if has_own_numbers else choices)}) > 1:
        raise WhichTable(number, [name for name in divisions if name in rivals])
    if len(choices) > 1:
        raise WhichRound(_("Table {table} is in several rounds that are being played.", table=number), event, choices)
    return choices[0]


def table_of(event: Event, players: Sequence[int], round_: int | None = None) -> Table:
    """Return the table of these players that has no result, or else their latest table, whose result is then corrected.

    An older round has to be named: a wrong name must not overwrite a game of hours ago.
    """
    rounds = rounds_meant(event, round_, event.players[players[0]].division)
    seats = [event.seats.get((number, players[0])) for number in rounds]
    own = [seat for seat in seats if isinstance(seat, Table)]
    fitting = [table for table in own if set(table.playing) <= set(players) <= set(table.players)]
    if fitting and len(set(players)) == len(players):
        return _first_out(fitting)
    if own:
        names = ", ".join(event.names(own[0].players))
        why = _("In round {round}, table {table} is {names}.", round=own[0].round, table=own[0].number, names=names)
    else:
        why = _("{name} has no table in round {round}.", name=event.players[players[0]].name, round=rounds[0])
    raise Illegal(f"{_('These players are not paired.')} {why}", Remedy("name-round"))


def named_players(event: Event, names: Sequence[str]) -> list[int]:
    """Return the numbers of the named players.

    A part of a name that fits several players is enough if only one of them is at the other's table.
    """
    found: dict[int, int] = {}
    problem = None
    for index, name in enumerate(names):
        try:
            found[index] = event.find(name)
        except Unreadable as error:
            problem = problem or error
    if problem is None:
        return list(found.values())
    if (known := next(iter(found.values()), None)) is None:
        raise problem
    seat = event.seats.get((event.current_round_in(event.players[known].division), known))
    if not isinstance(seat, Table):
        raise problem
    others = [player for player in seat.players if player not in found.values()]
    try:
        return [
            found[p] if p in found else others[find_name(name, event.names(others))] for p, name in enumerate(names)
        ]
    except Unreadable:
        raise problem from None


def impossible(rules: RuleSet, scores: Sequence[int]) -> list[int]:
    """Return the scores that are far beyond any game ever played with these tiles."""
    return [score for score in scores if not -2 * rules.bag_size <= score < 15 * rules.bag_size]


def implausible(rules: RuleSet, scores: Sequence[int]) -> list[int]:
    """Return the scores that look as if they had a digit too many or too few."""
    return [score for score in scores if score > 8 * rules.bag_size or score < max(0, max(scores) - 50) / 6]


def unplayed(
    event: Event, number: int, round_: int | None, counts_as: ByeKind, spread: int | None = None
) -> list[Entry]:
    """Return a bye or a forfeit for a player who has no table in the round named, or in their division's next.

    Raises Illegal if the division has no such round.
    """
    division = event.players[number].division
    round_ = round_ or event.last_paired_in(division) + 1
    if event.settings.team_matches and counts_as in ("bye", "half"):
        raise Illegal(_("In team matches, only the pairing gives byes."), Remedy("enter-absence"))
    if division in event.play_offs and round_ >= event.play_offs[division].start.round:
        raise Illegal(_("A play-off has no byes, and only a game that is paired can be forfeited."))
    if round_ > event.rounds_of(division):
        raise Illegal(_("There is no round {round}.", round=round_))
    return [Bye(round_, number, counts_as, spread)]


def cancel_bye(event: Event, number: int, round_: int | None) -> list[Entry]:
    """Take back a player's bye in the round named, or their only one ahead, or else the one of the present round.

    Raises Illegal if there is none, or if there are several.
    """
    player = event.players[number]
    own = sorted(key[0] for key, seat in event.seats.items() if key[1] == number and isinstance(seat, Bye))
    if round_:
        rounds = [each for each in own if each == round_]
    else:
        last, current = event.last_paired_in(player.division), event.current_round_in(player.division)
        rounds = [each for each in own if each > last] or [each for each in own if each >= current]
    if len(rounds) == 1:
        return [CancelBye(rounds[0], number)]
    if not own:
        raise Illegal(_("{name} has no bye.", name=player.name))
    message = _("Rounds in which {name} has a bye: {rounds}.", name=player.name, rounds=", ".join(map(str, own)))
    raise Illegal(message, Remedy("name-round"))


def forfeit(event: Event, number: int, round_: int | None) -> list[Entry]:
    """Return the entries for a forfeit. A game that has a result is forfeited only if its round is named."""
    if round_ is None:
        seats = [event.seats.get((each, number)) for each in rounds_meant(event, None, event.players[number].division)]
        if not (out := [seat for seat in seats if isinstance(seat, Table) and seat.scores is None]):
            raise Illegal(_("{name} has no open game.", name=event.players[number].name), Remedy("name-round"))
        round_ = out[0].round
    if not isinstance(table := event.seats.get((round_, number)), Table):
        return unplayed(event, number, round_, "forfeit")
    # A director who forfeits a game that has a result, a record or a forfeit already has decided against playing it.
    is_news = not (table.scores or table.recorded or number in table.forfeited)
    return [Forfeit(round_, number, unless_played=is_news)]


def table_to_clear(event: Event, table_or_name: int | str, round_: int | None, division: str | None) -> Table:
    """Return the table of this number or player whose result can be taken back, in the round named or one in play.

    Raises Illegal if there is none, and WhichTable or WhichRound if several fit.
    """
    paired_round(event, round_, division)
    divisions = [division] if division else [name for name in event.divisions if event.last_paired_in(name)]
    rounds = {name: [round_] if round_ else rounds_meant(event, None, name) for name in divisions}
    tables = [table for table in event.tables if table.round in rounds.get(table.division, ())]
    if isinstance(table_or_name, int):
        tables = [table for table in tables if table.number == table_or_name]
    else:
        player = event.find(table_or_name)
        tables = [table for table in tables if player in table.players]
    found = [table for table in tables if table.slip or table.forfeited]
    if len(rivals := sorted({table.division for table in found})) > 1:
        raise WhichTable(found[0].number, rivals)
    if len(found) > 1:
        raise WhichRound(_("Several rounds that are being played have such a result."), event, found)
    if found:
        return found[0]
    if recorded := next((table.recorded for table in tables if table.recorded and table.scores), None):
        message = _("That result comes from the record of the game, and not from a slip.")
        raise Illegal(message, Remedy("void-game", recorded.game))
    raise Illegal(_("There is no such result to take back."), None if round_ else Remedy("name-round"))


def from_paper(
    event: Event, players: Sequence[int], scores: Sequence[int] | None, round_: int, stage: str | None = None
) -> list[Entry]:
    """Return the entries that a row of results adds. Players who have no seats in that round are seated.

    Raises Illegal if they sit elsewhere, or if the round cannot be played yet.
    """
    result = [Result(round_, tuple(players), tuple(scores))] if scores else []
    if round_ > event.settings.rounds and round_ > event.rounds:
        raise Illegal(_("There is no round {round}.", round=round_), Remedy("add-rounds", round_))
    if not any((round_, player) in event.seats for player in players):
        if round_ > event.last_paired + 1:
            raise Illegal(_("Round {round} has to be paired first.", round=event.last_paired + 1))
        number = event.free_table(round_, event.players[players[0]].division)
        return [Pair(round_, number, tuple(players), starter_known=False, stage=stage), *result]
    if round_ > event.last_paired_in(event.players[players[0]].division):
        raise Illegal(_("These players are not paired."), Remedy("name-round"))
    table = table_of(event, players, round_)
    return [] if scores and table.scores == dict(zip(players, scores)) else [*result]


def bye_from_paper(event: Event, player: int, spread: int | None, round_: int) -> list[Entry]:
    """Return the entries that a row against Bye adds.

    Its spread makes it a win, a tie or a loss. Without a spread it is the usual bye.
    Raises Illegal if there is no such round.
    """
    kind: ByeKind = "bye" if spread is None or spread > 0 else "forfeit" if spread < 0 else "half"
    seat = event.seats.get((round_, player))
    if isinstance(seat, Table) and player in seat.forfeited:
        seat = Bye(round_, player, "forfeit")
    elif isinstance(seat, Table) and seat.playing == (player,):
        seat = Bye(round_, player)
    if not isinstance(seat, Bye):
        # Results on paper may take a division beyond its own plan.
        if round_ > event.settings.rounds:
            raise Illegal(_("There is no round {round}.", round=round_))
        return [Bye(round_, player, kind, spread)]
    usual = {"bye": event.bye_spread, "forfeit": -event.bye_spread}.get(seat.counts_as, 0)
    is_the_same = seat.counts_as == kind and spread == (usual if seat.spread is None else seat.spread)
    if spread is None or is_the_same:
        return []
    return [Bye(round_, player, kind, spread, seat.by_pairing, seat.waits)]


def slips_by_player(event: Event) -> dict[tuple[int, int], list[Result]]:
    """Return every slip that was ever entered, by round and player."""
    slips: dict[tuple[int, int], list[Result]] = {}
    for entry in event.tournament.log:
        if isinstance(entry, Result):
            for player in entry.players:
                slips.setdefault((entry.round, player), []).append(entry)
    return slips


def superseded(table: Table, scores: Mapping[int, int], slips: Sequence[Result]) -> bool:
    """Return whether these scores were once the table's result, before a correction or a forfeit.

    `slips` are its own.
    """
    if table.recorded and table.recorded.finished and table.recorded.official == scores:
        return True
    if table.slip is None and not table.forfeited:
        return False
    return any(dict(zip(slip.players, slip.scores)) == scores for slip in slips)


def unpair(event: Event, division: str | None = None) -> list[Entry]:
    """Take back the last pairings of a division, or of all that are in that round. Forfeits stay.

    Raises Illegal if the round has a result, or if divisions could be unpaired in different rounds and none is named.
    """
    round_ = paired_round(event, None, division)
    last = {name: event.last_paired_in(name) for name in ([division] if division else event.divisions)}
    unplayed_rounds = {own for name, own in last.items() if own and not any(map(_has_begun, event.in_round(own, name)))}
    if len(unplayed_rounds) > 1:
        raise Illegal(_("The divisions are in different rounds, so this needs a division."), Remedy("name-division"))
    round_ = min(unplayed_rounds, default=round_)
    names = [name for name, own in last.items() if own == round_]
    tables = [table for name in names for table in event.in_round(round_, name)]
    try:
        refuse_if_begun(tables)
    except Illegal as error:
        raise Illegal(error.message, Remedy("name-division") if unplayed_rounds else None) from None
    is_whole_round = round_ == event.last_paired and len(tables) == len(event.in_round(round_))
    cleared = [Unpair(round_)] if is_whole_round else [Unpair(round_, division=name) for name in names]
    settings = without_finals(event, tables)
    return [*cleared] if settings == event.settings else [*cleared, Configure(settings)]


def _has_begun(table: Table) -> bool:
    return bool(table.scores or table.recorded)


def refuse_if_begun(tables: Sequence[Table]) -> None:
    """Check that these tables have not begun. Raises Illegal if one has a result or a recorded game."""
    for table in tables:
        if _has_begun(table):
            raise Illegal(
                _(
                    "Round {round} cannot be unpaired: table {table} has a result or a recorded game.",
                    round=table.round,
                    table=table.number,
                )
            )


def recount(table: Table) -> Result:
    """Return the result that replaces a slip with the recorded game's computed totals."""
    if not (table.recorded and table.recorded.finished):
        raise Illegal(_("The game is not finished, so there is no recount to accept."))
    return Result(table.round, table.playing, tuple(table.recorded.computed[player] for player in table.playing))


def rulings(event: Event) -> Iterator[tuple[int, Finding]]:
    """Yield what the director decided outside the games, each with its round."""
    for penalty in event.penalties:
        name = event.players[penalty.number].name
        message = _(
            "Spread of {name} changed by {spread}. {reason}", name=name, spread=penalty.spread, reason=penalty.reason
        )
        yield penalty.round, Finding("ruling", message.strip())
    for player, reason in event.disqualified.items():
        details = event.players[player]
        message = f"{_('{name} is disqualified.', name=details.name)} {reason}"
        yield event.last_paired_in(details.division), Finding("ruling", message.strip())
    for table in event.tables:
        for name in event.names(sorted(table.forfeited)):
            yield table.round, Finding("ruling", _("{name} forfeited at table {table}.", name=name, table=table.number))
