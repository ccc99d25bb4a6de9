"""Casual games that players start from their own phones, while there is no tournament."""

from collections.abc import Sequence

from scorekeeper.club.hall.live_file import LiveFile
from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.rules.loading import preset
from scorekeeper.store import games
from scorekeeper.store.summaries import Summary


def _refuse_during_a_tournament(live_file: LiveFile) -> None:
    if live_file.tournament is not None:
        raise Illegal(_("A tournament is under way. Scan the code on your table's slip."))


def start_casual(live_file: LiveFile, rules: str, players: Sequence[str], request: str | None = None) -> int:
    """Begin a game under a preset, once for each `request`, and return its number. `rules` never names a file.

    Raises Illegal during a tournament, and as `Games.record` does.
    """

    def start() -> int:
        _refuse_during_a_tournament(live_file)
        return live_file.club.games.record(preset(rules), *players).number or 0

    number = live_file.once(request, start, int)
    live_file.changed()
    return number


def casual_games(live_file: LiveFile) -> list[Summary]:
    """Return the casual games that were recorded here and count, with the latest first.

    Raises Illegal during a tournament.
    """
    _refuse_during_a_tournament(live_file)
    stored = games.summaries(live_file.club.db)
    return [game for game in reversed(stored) if game.counts and game.tournament is None and not game.imported]
