"""Findings, totals and a game's history, as lines of text."""

from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import replace

from scorekeeper.audit.findings import Audited, winner_changes
from scorekeeper.game import entries
from scorekeeper.game.entries import Entry
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import Finding, GameState, leaders
from scorekeeper.game.wording import described, scoreline
from scorekeeper.language import _


def finding_line(finding: Finding, source: str, *, by_line: bool) -> str:
    if by_line and finding.line:
        return _("{source}, line {line}: {message}", source=source, line=finding.line, message=finding.message)
    if finding.turn:
        return _("{source}, turn {turn}: {message}", source=source, turn=finding.turn, message=finding.message)
    return f"{source}: {finding.message}"


def totals_line(state: GameState) -> str:
    """Each set of totals that there is, and whether the recount has another winner."""
    announced, parts = state.announced, []
    if announced[0] is not None:
        parts.append(_("Announced: {scores}.", scores=scoreline(state.players, announced)))
    if state.turns or not state.signed:
        parts.append(_("Computed: {scores}.", scores=scoreline(state.players, state.totals)))
    if state.signed and list(state.signed) != list(announced):
        parts.append(_("Signed: {scores}.", scores=scoreline(state.players, state.signed)))
    if winner_changes(state):
        names = [state.players[seat] for seat in leaders(state.totals)]
        parts.append(
            _("THE WINNER CHANGES: the recount is a tie.")
            if names[1:]
            else _("THE WINNER CHANGES to {name}.", name=names[0])
        )
    elif state.turns and (announced[0] is not None or state.signed):
        parts.append(_("The winner does not change."))
    return " ".join(parts)


def audit_lines(game: Audited, source: str, *, by_line: bool) -> list[str]:
    findings = [finding_line(finding, source, by_line=by_line) for finding in game.findings]
    return [*findings, f"{source}: {totals_line(game.state)}"]


def clock_time(moment: str | None) -> str:
    return f"{datetime.fromisoformat(moment):%Y-%m-%d %H:%M:%S}" if moment else ""


def history(game: Game) -> Iterator[tuple[str, str]]:
    """Every correction, with its time."""
    for index, entry in enumerate(game.log):
        if isinstance(entry, entries.Correction | entries.Signed | entries.Prefer | entries.Value):
            yield clock_time(entry.at), entry_text(game, index)


def entry_text(game: Game, index: int) -> str:
    """What the entry at a place in the log did, at the time when it was made."""
    entry = game.log[index]
    if isinstance(entry, entries.Undo):
        return _("Taken back: {what}", what=entry_text(game, entry.target)) if entry.target < index else ""
    if not isinstance(entry, entries.OnSheet | entries.Correction):
        return _other_text(game, entry)
    before, after = (replay(replace(game, log=game.log[:end])) for end in (index, index + 1))
    if isinstance(entry, entries.Fix):
        old, new = _line_text(before, entry.target), _line_text(after, entry.target)
        return _("Changed: {old} → {new}", old=old, new=new)
    if isinstance(entry, entries.Delete):
        return _("Deleted: {what}", what=_line_text(before, entry.target))
    return (
        _("Inserted: {what}", what=_line_text(after, index))
        if isinstance(entry, entries.Insert)
        else _line_text(after, index)
    )


def _line_text(state: GameState, index: int) -> str:
    for turn in state.turns:
        if turn.index == index:
            announced = "" if turn.announced in (None, turn.computed) else f" ({_('Announced')} {turn.announced})"
            what = f"{described(state.rules, turn)} {turn.computed:+}{announced}"
            return f"{turn.number}. {state.players[turn.player]}: {what}"
    return ""


def _other_text(game: Game, entry: Entry) -> str:
    match entry:
        case entries.Value():
            return _("{letter} is worth {value}.", letter=entry.letter, value=entry.value)
        case entries.Rack():
            return _("Rack: {tiles}", tiles="".join(entry.tiles))
        case entries.Left():
            return _("Leftovers of {name}: {tiles}", name=game.players[entry.player], tiles="".join(entry.tiles) or "-")
        case entries.Swap():
            return _(
                "The blank on {square} is swapped, and must be played now.", square=game.rules.board.name(entry.square)
            )
        case entries.Allow():
            return _("{word} is allowed in this game.", word=entry.word)
        case entries.Note():
            return _("Note: {text}", text=entry.text)
        case entries.Signed() if entry.scores:
            return _("Signed: {scores}.", scores=scoreline(game.players, entry.scores))
        case entries.Signed():
            return _("The recount is accepted.")
        case entries.Prefer():
            return _("This record counts.") if entry.counts else _("This record is set aside.")
    return _("The game ends.")
