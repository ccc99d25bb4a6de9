"""Storing a game from another laptop, a log or a score sheet."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from scorekeeper.audit.findings import WRONG_NUMBERS, Audited
from scorekeeper.club.club import Club
from scorekeeper.club.importing.options import Storing
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Remedy, located
from scorekeeper.formats.gcg.writing import OWN_ID
from scorekeeper.game.entries import OnSheet
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.store import games, logs
from scorekeeper.store.database import now
from scorekeeper.store.merging import merge_game
from scorekeeper.store.summaries import Summary, summarise


def written_game(read: Audited, source: str) -> Storing:
    """Its id comes from its content, so that the same game under another file name is still the same."""
    moves = [replace(entry, line=None) if isinstance(entry, OnSheet) else entry for entry in read.game.log]
    game = replace(
        read.game, source=source, started=now(), id=logs.id_from(read.game.rules.name, read.game.players, moves)
    )
    wrong = [Notice("finding", located(f.message, source, f.line)) for f in read.findings if f.kind in WRONG_NUMBERS]
    return partial(_store_written, game, summarise(game, read.state), wrong)


def _store_written(game: Game, summary: Summary, wrong: Sequence[Notice], club: Club) -> Iterator[Notice]:
    owner, _space, own_id = dict(game.pragmas).get("id", "").partition(" ")
    number = games.number_of(club.db, own_id) if owner == OWN_ID else None
    if number and _plays(replay(games.load_game(club.db, number))) == _plays(replay(game)):
        yield Notice("known", _("Game {number} is here already.", number=number))
        return
    yield from store_game(game, summary, club)
    yield from wrong


def _plays(state: GameState) -> list[object]:
    return [turn.laid for turn in state.turns if turn.laid]


def store_game(game: Game, summary: Summary, club: Club) -> Iterator[Notice]:
    merged = merge_game(club.db, game, summary)
    if merged.how == "known":
        yield Notice("known", _("Game {number} is here already.", number=merged.number))
    elif merged.how == "extended":
        yield Notice("stored", _("Game {number} has grown, and is extended.", number=merged.number))
    else:
        yield Notice(
            "stored", _("Game {number} is added: {players}.", number=merged.number, players=", ".join(game.players))
        )
    if merged.how == "added" and game.source and not summary.finished:
        yield Notice("not-counted", _("It has no ending, so it stays open and does not count yet."))
    if merged.rival:
        message = _(
            "CONFLICT: games {rival} and {number} are two records of one game. Both are kept, and {rival} counts."
        )
        yield Notice(
            "conflict", message.format(rival=merged.rival, number=merged.number), Remedy("prefer-game", merged.number)
        )
