"""A tournament's log in words, and taking its last step back."""

from collections.abc import Iterator

from msgspec.structs import asdict

from scorekeeper.errors import Illegal
from scorekeeper.game.entries import Undo
from scorekeeper.game.record import not_undone
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.tournament import entries
from scorekeeper.tournament.entries import Entry, Settings, Tournament
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.outcomes import UNPLAYED
from scorekeeper.tournament.results import refuse_if_begun
from scorekeeper.tournament.roster import player_line


def undo_last(event: Event) -> list[Entry]:
    """The entries of one command share their time, and are taken back together."""
    log = event.tournament.log
    indexes = not_undone(log)
    last = [index for index in indexes if log[index].at == log[indexes[-1]].at]
    if 0 in last:
        raise Illegal(_("There is nothing to undo."))
    paired = {(entry.round, entry.table) for index in last if isinstance(entry := log[index], entries.Pair)}
    refuse_if_begun([table for table in event.tables if (table.round, table.number) in paired and table.recorded])
    return [Undo(index) for index in last]


def settings_text(settings: Settings) -> str:
    """Named as the options of `tournament set` are."""
    shown = {key: value for key, value in asdict(settings).items() if value not in (None, (), {})}
    spelt = {key: ",".join(map(str, value)) if isinstance(value, tuple) else value for key, value in shown.items()}
    return "; ".join(f"{key.replace('_', '-').replace('caps', 'cap')} {value}" for key, value in spelt.items())


def in_words(tournament: Tournament) -> Iterator[str]:
    """A line for each entry."""
    names: dict[int, str] = {}
    lines: list[str] = []
    joined: list[int] = []
    for index, entry in enumerate(tournament.log):
        if isinstance(entry, entries.Join):
            names[len(joined)] = entry.player.name
            joined.append(index)
        if isinstance(entry, Undo):
            joined = [other for other in joined if other != entry.target]
            lines.append(_("Taken back: {what}", what=lines[entry.target] if entry.target < index else ""))
        else:
            lines.append(
                (f"{_('Round {round}', round=entry.round)}: " if hasattr(entry, "round") else "") + _text(entry, names)
            )
        if isinstance(entry, entries.Amend):
            names[entry.number] = entry.player.name
        yield lines[-1]


def _text(entry: Entry, names: dict[int, str]) -> str:
    name = names.get(getattr(entry, "number", -1), "")
    players = [names.get(player, "") for player in getattr(entry, "players", ())]
    match entry:
        case entries.Configure():
            return settings_text(entry.settings)
        case entries.Join():
            return _("{name} joins.", name=entry.player.name)
        case entries.Amend():
            return _("Changed: {old} → {new}", old=name, new=player_line(entry.player))
        case entries.Withdraw():
            return _("{name} withdraws.", name=name)
        case entries.Rejoin():
            return _("{name} joins.", name=name)
        case entries.Pair():
            return f"{_('Table')} {entry.table}: {', '.join(players)}"
        case entries.Result():
            return scoreline(players, entry.scores)
        case entries.Bye() | entries.Forfeit():
            return f"{name}: {_(UNPLAYED[getattr(entry, 'counts_as', 'forfeit')])}"
        case entries.Penalty():
            return f"{name}: {_(UNPLAYED['penalty'])} {entry.spread:+} {entry.reason}".rstrip()
    return _("The pairings are taken back.")
