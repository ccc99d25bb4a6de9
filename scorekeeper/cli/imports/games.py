"""Storing a game from another laptop, a log or a score sheet."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from scorekeeper.audit.findings import WRONG_NUMBERS, Audited
from scorekeeper.cli import stored
from scorekeeper.cli.app import App
from scorekeeper.cli.reporting import finding_line
from scorekeeper.formats.gcg.writing import OWN_ID
from scorekeeper.game.entries import OnSheet
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.store import games, logs
from scorekeeper.store.merging import merge_game


def written_game(read: Audited, source: str) -> Callable[[App], Iterator[str]]:
    """Its id comes from its content, so that the same game under another file name is still the same."""
    moves = [replace(entry, line=None) if isinstance(entry, OnSheet) else entry for entry in read.game.log]
    game = replace(read.game, source=source, id=logs.id_from(read.game.rules.name, read.game.players, moves))
    wrong = [finding_line(f, source, by_line=True) for f in read.findings if f.kind in WRONG_NUMBERS]
    return partial(_store_written, game, games.digest(game, read.state), wrong)


def _store_written(game: Game, digest: games.Digest, wrong: Sequence[str], app: App) -> Iterator[str]:
    owner, _space, own_id = dict(game.pragmas).get("id", "").partition(" ")
    number = games.number_of(app.db, own_id) if owner == OWN_ID else None
    if number and _plays(replay(games.load_game(app.db, number))) == _plays(replay(game)):
        yield _("Game {number} is here already.", number=number)
        return
    yield from store_game(game, digest, app)
    yield from wrong


def _plays(state: GameState) -> list[object]:
    return [turn.laid for turn in state.turns if turn.laid]


def store_game(game: Game, digest: games.Digest, app: App) -> Iterator[str]:
    merged = merge_game(app.db, game, digest)
    if merged.how == "known":
        yield _("Game {number} is here already.", number=merged.number)
    elif merged.how == "extended":
        yield _("Game {number} has grown, and is extended.", number=merged.number)
    else:
        yield _("Game {number} is added: {players}.", number=merged.number, players=", ".join(game.players))
    if merged.how == "added" and game.source and not digest.finished:
        yield _("It has no ending, so it stays open and does not count yet.")
    if merged.rival:
        yield _(
            "CONFLICT: games {rival} and {number} are two records of one game. Both are kept, and {rival} counts. "
            "To change that, run: scorekeeper prefer {number}",
            rival=merged.rival,
            number=merged.number,
        )


def unseated(ids: Sequence[str], app: App) -> Iterator[str]:
    """Says which of these tournament games fit no table, because their round was paired again meanwhile."""
    at_tables = stored.games_at_tables(stored.every_event(app.db))
    numbers = {games.number_of(app.db, game_id) for game_id in ids}
    for game in games.summaries(app.db):
        if game.number in numbers and game.counts and game.number not in at_tables:
            yield _("Game {number} fits no table of its round, so it is no tournament result.", number=game.number)
