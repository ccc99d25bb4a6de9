"""A game's log in words."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scorekeeper.game import entries
from scorekeeper.game.decisions import Attach, Decision, Prefer
from scorekeeper.game.entries import Entry
from scorekeeper.game.record import Game
from scorekeeper.game.remarks import overdraw_text
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState
from scorekeeper.game.versions import is_about
from scorekeeper.game.wording import described, scoreline, words_on_squares
from scorekeeper.language import _


def corrections(game: Game) -> Iterator[tuple[str | None, str]]:
    """Return the time and the effect of every correction, hold, overdraw and decision."""
    for index, entry in enumerate(game.log):
        if isinstance(entry, entries.Correction | entries.Signed | entries.Value | entries.Hold | entries.Overdraw):
            yield entry.at, entry_text(game, index)
    for decision in game.decisions:
        yield decision.at, _decision_text(game, decision)


def _decision_text(game: Game, decision: Decision) -> str:
    match decision:
        case Attach():
            return _("It is the record of a table in round {round}.", round=decision.seating.round)
        case Prefer() if is_about(decision, game) == decision.counts:
            return _("This record counts.")
    return _("This record is set aside.")


def entry_text(game: Game, index: int) -> str:
    """Return what the entry at an index of the log did, at the time when it was made."""
    match entry := game.log[index]:
        case entries.Undo():
            return _("Taken back: {what}", what=entry_text(game, entry.target)) if entry.target < index else ""
        case entries.Fix():
            changed = (entry.target, *entry.placed)
            pairs = zip(_turn_texts(game, changed, index), _turn_texts(game, changed, index + 1))
            texts = [_("Changed: {old} → {new}", old=old, new=new) for old, new in pairs]
            return "; ".join(texts)
        case entries.Delete():
            return _("Deleted: {what}", what=_turn_text(game, entry.target, index))
        case entries.Insert():
            return _("Inserted: {what}", what=_turn_text(game, index, index + 1))
        case entries.OnSheet():
            return _turn_text(game, index, index + 1)
    return _other_text(game, entry)


def _turn_text(game: Game, index: int, log_length: int) -> str:
    """Return the turn that an entry made, as it stood when the log had this length."""
    return _turn_texts(game, [index], log_length)[0]


def _turn_texts(game: Game, indexes: Sequence[int], log_length: int) -> list[str]:
    state = replay(replace(game, log=game.log[:log_length]))
    return [_turn_in(state, index) for index in indexes]


def _turn_in(state: GameState, index: int) -> str:
    for turn in state.turns:
        if turn.index == index:
            announced = "" if turn.announced in (None, turn.computed) else f" ({_('Announced')} {turn.announced})"
            # The square of the first word alone would not show that another word has moved.
            words = words_on_squares(state.rules, turn)
            what = ", ".join(words) if len(words) > 1 else described(state.rules, turn)
            what += f" {turn.computed:+}{announced}"
            return f"{turn.number}. {state.players[turn.player]}: {what}"
    return ""


def _other_text(game: Game, entry: Entry) -> str:
    match entry:
        case entries.Value():
            return _("{letter} is worth {value}.", letter=entry.letter, value=entry.value)
        case entries.Setup():
            return _("Tiles set up on the board: {count}.", count=len(entry.tiles))
        case entries.Rack():
            return _("Rack: {tiles}", tiles="".join(entry.tiles))
        case entries.Left():
            return _("Leftovers of {name}: {tiles}", name=game.players[entry.player], tiles="".join(entry.tiles) or "-")
        case entries.Swap():
            square = game.rules.board.name(entry.square)
            return _("The blank on {square} is swapped, and must be played now.", square=square)
        case entries.Allow():
            return _("{word} is allowed in this game.", word=entry.word)
        case entries.Hold():
            return _("Hold on {word}.", word=entry.word) if entry.word else _("Hold on the last play.")
        case entries.Overdraw():
            return overdraw_text(game.players[entry.player], entry.count)
        case entries.Note():
            return _("Note: {text}", text=entry.text)
        case entries.Signed() if entry.scores:
            return _("Signed: {scores}.", scores=scoreline(game.players, entry.scores))
        case entries.Signed():
            return _("The recount is accepted.")
    return _("The game ends.")
