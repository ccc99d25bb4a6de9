"""The entries that change no score and take no turn: notes, allowed words, holds and overdraws."""

from collections.abc import Iterator

from msgspec.structs import replace

from scorekeeper.game.entries import Allow, Hold, Note, Overdraw
from scorekeeper.game.state import GameState, Turn
from scorekeeper.language import _, ngettext


def note(state: GameState, entry: Note) -> None:
    """Add a note to the last turn, or to the game if it has no turn yet."""
    _add_note(state, state.turns[-1] if state.turns else None, entry.text)


def allow(state: GameState, entry: Allow) -> None:
    """Accept a word for the rest of the game."""
    state.allowed |= {entry.word}


def hold(state: GameState, entry: Hold) -> None:
    """Note a hold on its play. This is never refused, so that a hold cannot block a correction."""
    plays = [turn for turn in state.turns if turn.kind == "play"]
    # A merge may have put the hold behind later plays.
    with_the_word = [turn for turn in plays if any(word.text == entry.word for word in turn.words)]
    if not plays:
        return
    play = (with_the_word or plays)[-1]
    holder = state.seat_after(play.player) if entry.player in (None, play.player) else entry.player
    _add_note(state, play, _("{name} held this play.", name=state.players[holder or 0]))


def overdraw(state: GameState, entry: Overdraw) -> None:
    """Note an overdraw on the player's last turn, or on the game if the player has had no turn."""
    own = [turn for turn in state.turns if turn.player == entry.player and turn.kind in ("play", "exchange")]
    _add_note(state, own[-1] if own else None, overdraw_text(state.players[entry.player], entry.count))


def overdraw_text(name: str, count: int) -> str:
    """Return the sentence that says who drew how many tiles too many."""
    return ngettext("{name} drew {count} tile too many.", "{name} drew {count} tiles too many.", count, name=name)


def overdraw_procedure(state: GameState, entry: Overdraw) -> Iterator[str]:
    """Yield what the players must do about an overdraw, as far as the rule set says."""
    rules, name = state.rules, state.players[entry.player]
    if rules.words.tournament:
        yield _("Stop the clock, and call the director.")
    if rules.overdraws.more_seen is None:
        yield _("This rule set names no procedure for an overdraw. The director decides which tiles go back.")
        return
    yield _(
        "{opponent} picks {seen} tiles of {name} at random, turns them over, and chooses {count} to go back in the bag."
        " {name} keeps the others.",
        opponent=state.players[state.seat_after(entry.player)],
        name=name,
        seen=entry.count + rules.overdraws.more_seen,
        count=entry.count,
    )
    yield _("If the new tiles are not yet mixed with the old ones, the pick is from the new ones only.")


def _add_note(state: GameState, turn: Turn | None, text: str) -> None:
    if turn:
        state.amend(replace(turn, notes=(*turn.notes, text)))
    else:
        state.notes += (text,)
