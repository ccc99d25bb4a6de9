"""What a new version of a tournament changes or lacks, in sentences."""

from collections.abc import Iterator

from scorekeeper.club.importing.keep_local_changes import LocalChanges
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import name_key
from scorekeeper.tournament import entries
from scorekeeper.tournament.entries import Bye, Player
from scorekeeper.tournament.history import in_words
from scorekeeper.tournament.outcomes import UNPLAYED
from scorekeeper.tournament.roster import player_line
from scorekeeper.tournament.state import Event, Table
from scorekeeper.tournament.versions import same_table


def roster_changes(changes: LocalChanges) -> Iterator[str]:
    """Yield a sentence for each player who is new, or has another name, division or rating."""
    before = {new: changes.stored.players.get(old) for old, new in changes.numbers.items()}
    for number, player in changes.event.players.items():
        if (old := before.get(number)) is None:
            yield _("{name} joins.", name=player.name)
        elif _as_listed(old) != _as_listed(player):
            yield _("Changed: {old} → {new}", old=player_line(old), new=player_line(player)) + "."


def _as_listed(player: Player) -> object:
    return name_key(player.name), player.division, player.rating


def losses(changes: LocalChanges) -> Iterator[str]:
    """Yield a sentence for each result, bye or entry of the stored version that the new one is left without."""
    stored, lacks = changes.stored, _("Round {round}: the new version lacks {what}.")
    for table in sorted(stored.tables, key=lambda table: (table.round, table.number)):
        if _is_table_lost(changes, table):
            yield lacks.format(round=table.round, what=_table_in_words(stored, table))
    for bye in stored.seats.values():
        if isinstance(bye, Bye) and _is_bye_lost(changes, bye):
            yield lacks.format(round=bye.round, what=f"{stored.players[bye.number].name}: {_(UNPLAYED[bye.counts_as])}")
    # Whatever changes seats and results has been told above, by its effect.
    others = {
        id(entry)
        for entry in changes.not_copied
        if isinstance(entry, entries.Penalty) or not isinstance(entry, entries.RoundEntry)
    }
    for entry, line in in_words(stored.tournament) if others else ():
        if id(entry) in others:
            yield _('The new version lacks "{entry}".', entry=line)


def _is_table_lost(changes: LocalChanges, table: Table) -> bool:
    if theirs := same_table(table, changes.numbers, changes.event):
        # A recorded game moves to the new version with its result.
        return (theirs.is_out and table.slip is not None) or bool(table.forfeited and not theirs.forfeited)
    seats = [changes.event.seats.get((table.round, changes.numbers.get(player, -1))) for player in table.players]
    # Other programs have a forfeit as two byes.
    is_there_as_byes = bool(table.forfeited) and all(isinstance(seat, Bye) for seat in seats)
    original = changes.origin.seats.get((table.round, table.players[0]))
    is_from_a_file = isinstance(original, Table) and set(original.players) == set(table.players)
    return not (is_there_as_byes or (is_from_a_file and table.is_out and table.recorded is None))


def _is_bye_lost(changes: LocalChanges, bye: Bye) -> bool:
    if bye == changes.origin.seats.get((bye.round, bye.number)):
        return False
    seat = changes.event.seats.get((bye.round, changes.numbers.get(bye.number, -1)))
    return not (isinstance(seat, Bye) and seat.counts_as == bye.counts_as and bye.spread in (None, seat.spread))


def _table_in_words(event: Event, table: Table) -> str:
    if scores := table.scores:
        return scoreline(event.names(scores), list(scores.values()))
    if table.forfeited:
        return f"{', '.join(event.names(table.forfeited))}: {_(UNPLAYED['forfeit'])}"
    return f"{_('Table')} {table.number}: {', '.join(event.names(table.players))}"
