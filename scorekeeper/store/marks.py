"""Keys by which to find, among thousands of records, the few that may be of the same game as a given one."""

from collections.abc import Hashable, Iterable, Sequence
from hashlib import sha256

import msgspec

from scorekeeper.game.record import Game
from scorekeeper.names import folded
from scorekeeper.tournament.members import name_words

FEW_PLAYS = 2
"""The most plays that two different games can have in common by chance."""


def play_keys(names: Iterable[str], plays: Sequence[str]) -> list[Hashable]:
    """Return keys of which two records share one, even if a play or the spelling of a name was corrected."""
    if not plays:
        return []
    players, opening = tuple(sorted(map(folded, names))), tuple(plays[: FEW_PLAYS + 1])
    # A correction hardly ever changes both the first play and the last.
    keys: list[Hashable] = [("first", players, plays[0]), ("last", players, plays[-1])]
    return keys + [(opening, word) for name in players for word in sorted(name_words(name))]


def files_of(game: Game) -> list[str]:
    """Return the name of the file that a game was read from, and the id that the file gave it, if it has them."""
    return [name for name in (game.source, dict(game.pragmas).get("id")) if name]


def marks_of(game: Game, plays: Sequence[str]) -> list[str]:
    """Return the hashes that are stored for a record: of its family, its table, its plays and its file."""
    keys: list[object] = [game.family, *play_keys(game.players, plays)]
    if game.seating:
        keys.append((game.seating.tournament, game.seating.round, sorted(game.seating.players)))
    telling = plays if len(plays) > FEW_PLAYS else sorted(map(folded, game.players))
    keys += [(file, telling) for file in files_of(game)]
    return [sha256(msgspec.json.encode(key)).hexdigest()[:16] for key in keys]
