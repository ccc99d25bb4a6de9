"""What the entries about results, penalties and prizes do to a tournament."""

from collections.abc import Iterable

from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.tournament import entries
from scorekeeper.tournament.applying.conflicts import award_text, changed_elsewhere, high_word_text, in_its_place
from scorekeeper.tournament.applying.lookups import has_another_result, not_paired, player_in, table_with
from scorekeeper.tournament.state import Event, SetAside, Table


def apply_result(event: Event, entry: entries.Result) -> None:
    """Enter or correct a slip."""
    if len(set(entry.players)) != len(entry.scores) or len(entry.players) != len(entry.scores):
        raise Illegal(_("A result needs one score for each player."))
    if (table := table_with(event, entry.round, entry.players)) is None:
        raise not_paired()
    if changed_elsewhere(event, entry) and table.slip != dict(zip(entry.players, entry.scores)):
        if table.slip or not table.forfeited.intersection(entry.players) <= table.unless_played.keys():
            raise has_another_result(event, table)
        lift_forfeits(event, table, entry.players)
    sign(table, entry)


def lift_forfeits(event: Event, table: Table, players: Iterable[int]) -> None:
    """Set aside the forfeits of these players that were entered without knowing that they had played."""
    for player in players:
        if player in table.forfeited and (forfeit := table.unless_played.get(player)):
            table.forfeited -= {player}
            event.set_aside.append(SetAside(forfeit, _("The game was played.")))


def sign(table: Table, entry: entries.Result) -> None:
    """Give a table its slip. Whoever has no score on it has forfeited."""
    table.slip, table.slip_entry = dict(zip(entry.players, entry.scores)), entry
    table.forfeited = frozenset(table.players).difference(entry.players)


def apply_forfeit(event: Event, entry: entries.Forfeit) -> None:
    """Note that a paired player did not play."""
    if (table := table_with(event, entry.round, [entry.number])) is None:
        raise not_paired()
    if table.slip and entry.number in table.slip and changed_elsewhere(event, entry):
        raise has_another_result(event, table)
    if not entry.unless_played:
        table.unless_played.pop(entry.number, None)
    elif entry.number not in table.forfeited:
        table.unless_played[entry.number] = entry
    table.forfeited |= {entry.number}
    others = {player: score for player, score in (table.slip or {}).items() if player != entry.number}
    table.slip = others if len(others) > 1 else None


def apply_clear(event: Event, entry: entries.Clear) -> None:
    """Take back a table's slip and forfeits."""
    if (table := table_with(event, entry.round, entry.players, exactly=True)) is None:
        raise not_paired()
    if changed_elsewhere(event, entry):
        raise has_another_result(event, table)
    table.slip, table.slip_entry, table.forfeited = None, None, frozenset()
    for player in table.players:
        event.high_words.pop((entry.round, player), None)


def apply_penalty(event: Event, entry: entries.Penalty) -> None:
    """Change a player's spread."""
    player_in(event, entry.number)
    # One more of the same than its writer saw is the same penalty, entered on two laptops.
    given_meanwhile = entry.seen is not None and int(in_its_place(event, entry)) > int(entry.seen)
    if not given_meanwhile:
        event.penalties.append(entry)


def apply_high_word(event: Event, entry: entries.HighWord) -> None:
    """Note a player's high word."""
    player_in(event, entry.number)
    if changed_elsewhere(event, entry) and in_its_place(event, entry) != high_word_text(entry):
        raise Illegal(_("Another high word was entered before."))
    if entry.word:
        event.high_words[entry.round, entry.number] = entry
    else:
        event.high_words.pop((entry.round, entry.number), None)


def apply_award(event: Event, entry: entries.Award) -> None:
    """Give a prize by hand, or take it back."""
    for player in entry.players:
        player_in(event, player)
    if changed_elsewhere(event, entry) and in_its_place(event, entry) != award_text(entry):
        raise Illegal(_("The prize was given to somebody else before."))
    event.awards[folded(entry.title), entry.division] = entry
