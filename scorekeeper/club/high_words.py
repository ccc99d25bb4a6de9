"""The high words of a slip, as entries for its table."""

from collections.abc import Mapping, Sequence

from scorekeeper.errors import Illegal
from scorekeeper.formats.typed.results import TypedPlay
from scorekeeper.language import _
from scorekeeper.names import find_name
from scorekeeper.tournament.entries import HighWord
from scorekeeper.tournament.state import Event


def high_word_entries(
    event: Event, round_: int, scores: Mapping[int, int], plays: Sequence[TypedPlay]
) -> list[HighWord]:
    """Return the entries that make these plays the high words of a table. With no plays, the earlier ones stay.

    Raises Unreadable for a name that is not at the table, and Illegal for a play that is worth more than its game.
    """
    players = list(scores)
    wanted = {player: HighWord(round_, player) for player in players if plays}
    for play in sorted(plays, key=lambda play: play.points):
        player = players[find_name(play.name, event.names(players))]
        if play.points > scores[player]:
            message = _("{word} cannot have {points} points, since {name} scored {score} in the whole game.")
            name = event.players[player].name
            raise Illegal(message.format(word=play.word, points=play.points, name=name, score=scores[player]))
        wanted[player] = HighWord(round_, player, play.word, play.points)
    entries = []
    for player, entry in wanted.items():
        old = event.high_words.get((round_, player), HighWord(round_, player))
        if (old.word, old.points) != (entry.word, entry.points):
            entries.append(entry)
    return entries
