"""Lines such as `Anna: ENTRY`: the player whom a line names, and what to do if it is not their turn."""

from collections.abc import Sequence

from scorekeeper.errors import Choice, Illegal, Question, Remedy
from scorekeeper.formats.typed.keywords import ENTRIES, local, meaning
from scorekeeper.game.seats import players_before
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.names import find_name, folded, tidy


class OutOfTurn(Question, Illegal):
    """A line is a turn of `name`, but the players who are `skipped` come first.

    If they passed, it is answered by entering its `lines` in order: a pass for each, and then the line itself.
    """

    def __init__(self, name: str, skipped: Sequence[str], line: str) -> None:
        self.name, self.skipped = name, skipped
        passes = [f"{player}: {local('pass')}" for player in skipped]
        self.lines = [*passes, line]
        message = _("It is the turn of {due}, not of {name}.", due=skipped[0], name=name)
        super().__init__(
            message,
            Remedy("enter-missed-turns", words=tuple(passes)),
            choices=[Choice(_("Yes, it was a pass"), {"before": passes}, ", ".join(skipped))],
            question=f"{message} {_('Was it a pass?')}",
        )


def split_name(line: str, players: Sequence[str]) -> tuple[int | None, str]:
    """Return the seat that a line names, if any, and the rest of it. Raises Unreadable unless just one player fits."""
    text = tidy(line)
    for seat, name in enumerate(players):
        # A whole name is looked for first, because it may hold any sign.
        if text.startswith(f"{name}:"):
            return seat, text.removeprefix(f"{name}:").strip()
    start, colon, rest = text.partition(":")
    words = start.split()
    if not colon or not words or "#" in start:
        return None, line
    keyword = meaning(words[0])
    if keyword in ENTRIES:
        is_a_name = any(set(map(folded, words)) <= set(folded(name).split()) for name in players)
        if keyword == "note" or not is_a_name:
            return None, line
    return find_name(start, players), rest.strip()


def check_turn(state: GameState, player: int, line: str) -> None:
    """Check that the player may move now. Raises OutOfTurn if not, and Illegal if no passes would bring their turn."""
    state.refuse_if_departed(player)
    if state.starter_open or not state.takes_turns:
        return
    if skipped := players_before(state, player):
        raise OutOfTurn(state.players[player], [state.players[seat] for seat in skipped], line)
