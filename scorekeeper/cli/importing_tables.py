"""Storing a roster or a table of results. Any row at fault stops them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from scorekeeper.cli import stored
from scorekeeper.cli.app import App
from scorekeeper.errors import Damaged, Illegal, Unreadable
from scorekeeper.formats.tables.results import Slip
from scorekeeper.game.entries import Signed
from scorekeeper.game.record import Game, seat_players
from scorekeeper.game.replay import replay
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import games, index, logs, tournaments
from scorekeeper.tournament import results, roster
from scorekeeper.tournament.entries import Entry, Player
from scorekeeper.tournament.event import Event, apply


def store_roster(players: Sequence[tuple[int, Player]], app: App) -> Iterator[str]:
    event, faults = stored.current_event(app), []
    entries = roster.join(event, [player for _line, player in players])
    for (line, _player), entry in zip(players, entries):
        try:
            apply(event, entry)
        except Illegal as error:
            faults.append((line, str(error)))
    if faults:
        raise Damaged(faults)
    stored.enter(app, event, entries)
    for _line, player in players:
        yield _("Added: {player}", player=roster.player_line(player))


def store_results(slips: Sequence[Slip], rules: RuleSet, app: App) -> Iterator[str]:
    current, known = app.tournament, index.tournament_names(app.db)
    numbers = {folded(name): number for number, name in [*known.items(), (current or 0, known.get(current or 0, ""))]}
    events: dict[int, tuple[Event, list[Entry]]] = {}
    seen: Counter[object] = Counter()
    faults, changes = [], []
    for slip in slips:
        number = None if slip.tournament == "" else numbers.get(folded(slip.tournament or "")) or current
        try:
            if wrong := results.impossible(rules, slip.scores or ()):
                raise Illegal(_("{score} is too far from any real score.", score=wrong[0]))
            if number and not (slip.game and slip.round is None):
                if number not in events:
                    events[number] = tournaments.load_event(app.db, number), []
                change = _at_table(slip, *events[number], seen)
            else:
                change = _casual(slip, rules, app, seen)
            changes += [change] if change else []
        except (Illegal, Unreadable) as error:
            faults.append((slip.line, str(error)))
    if faults:
        raise Damaged(faults)
    for event, entries in events.values():
        stored.enter(app, event, entries)
    yield from changes
    yield _("Rows read: {rows}. New or changed: {changed}.", rows=len(slips), changed=len(changes))


def _at_table(slip: Slip, event: Event, log: list[Entry], seen: Counter[object]) -> str | None:
    players = results.named_players(event, slip.names)
    round_ = slip.round or results.table_of(event, players).round
    entries = results.from_paper(event, players, slip.scores, round_)
    if seen[key := (event.tournament.id, round_, frozenset(players))] and entries:
        raise Illegal(_("An earlier row has another result for this table."))
    seen[key] += 1
    for entry in entries:
        apply(event, entry)
    log += entries
    line = scoreline(event.names(players), slip.scores or [None] * len(players))
    return f"{_('Round {round}', round=round_)}: {line}" if entries else None


def _casual(slip: Slip, rules: RuleSet, app: App, seen: Counter[object]) -> str | None:
    """A signed result for a stored game, or else a game that has nothing but its result."""
    if not slip.scores:
        return None
    names, line = seat_players(slip.names), scoreline(slip.names, slip.scores)
    scores = dict(zip(map(folded, names), slip.scores))
    game = games.load_game(app.db, slip.game) if slip.game and games.exists(app.db, slip.game) else None
    if game and slip.game and set(map(folded, game.players)) == scores.keys():
        signed, sheet = tuple(scores[folded(name)] for name in game.players), replay(game)
        if sheet.finished and tuple(sheet.official) == signed:
            return None
        games.extend_game(app.db, slip.game, game, Signed(signed))
        return f"{_('Game {number}', number=slip.game)}: {line}"
    if game:
        raise Illegal(_("Game {number} is between {players}.", number=slip.game, players=", ".join(game.players)))
    content = (slip.date, slip.round, *sorted(scores.items()))
    seen[content] += 1
    game = Game(
        rules,
        names,
        (Signed(tuple(slip.scores)),),
        logs.id_from(content, seen[content]),
        _started(slip.date),
        source="",
    )
    if games.number_of(app.db, game.id):
        return None
    return f"{_('Game {number}', number=games.add_game(app.db, game)[0])}: {line}"


def _started(text: str) -> str | None:
    """Only dates that can be read in one way."""
    for spelling in ("%Y-%m-%d", "%d.%m.%Y", "%d.%m.%y", "%Y/%m/%d"):
        with suppress(ValueError):
            return datetime.strptime(text.partition(" ")[0], spelling).date().isoformat()
    return None
