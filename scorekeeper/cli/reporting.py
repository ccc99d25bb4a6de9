"""Findings and totals, as lines of text."""

from scorekeeper.audit.findings import Audited, winner_changes, winner_may_change
from scorekeeper.errors import located
from scorekeeper.game.state import Finding, GameState
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _


def finding_line(finding: Finding, source: str, *, by_line: bool) -> str:
    """Return a finding with its place.

    With `by_line` the place is its line in the file, if it has one. Otherwise it is its turn.
    """
    line = finding.line if by_line else None
    if finding.turn and not line:
        return _("{source}, turn {turn}: {message}", source=source, turn=finding.turn, message=finding.message)
    return located(finding.message, source, line)


def totals_line(state: GameState) -> str:
    """Return a line with each set of totals that there is, and whether the recount has another winner."""
    announced, parts = state.announced, []
    if announced[0] is not None:
        parts.append(_("Announced: {scores}.", scores=scoreline(state.players, announced)))
    if state.turns or not state.signed:
        parts.append(_("Computed: {scores}.", scores=scoreline(state.players, state.totals)))
    if state.signed and list(state.signed) != list(announced):
        parts.append(_("Signed: {scores}.", scores=scoreline(state.players, state.signed)))
    if winner_changes(state):
        names = [state.players[seat] for seat in state.leaders(state.totals)]
        parts.append(
            _("THE WINNER CHANGES: the recount is a tie.")
            if names[1:]
            else _("THE WINNER CHANGES to {name}.", name=names[0])
        )
    elif winner_may_change(state):
        parts.append(_("The winner may change, but that is not certain."))
    elif any(not guess.laid for guess in state.guesses):
        parts.append(_("The winner does not change, as far as the game could be checked."))
    elif state.turns and (announced[0] is not None or state.signed):
        parts.append(_("The winner does not change."))
    return " ".join(parts)


def audit_lines(game: Audited, source: str, *, by_line: bool) -> list[str]:
    """Return a line for each finding, and one for the totals and the rules that gave them."""
    findings = [finding_line(finding, source, by_line=by_line) for finding in game.findings]
    return [*findings, f"{source}: {totals_line(game.state)} {_('Rules: {rules}.', rules=game.state.rules.name)}"]


def note_lines(state: GameState) -> list[str]:
    """Return a line for each note of a game, after the number of its turn."""
    lines = [_("Note: {text}", text=note) for note in state.notes]
    for turn in state.turns:
        lines += [f"{turn.number}. {_('Note: {text}', text=note)}" for note in turn.notes]
    return lines
