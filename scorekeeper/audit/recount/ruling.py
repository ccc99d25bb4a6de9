"""The ruling that ends a recount, in sentences that a director can read out."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from scorekeeper.audit.findings import (
    WRONG_NUMBERS,
    Audited,
    results_on_sheets,
    winner_changes,
    winner_may_change,
    winner_rests_on_a_guess,
)
from scorekeeper.audit.recount.compare_sheets import is_for_leftovers
from scorekeeper.audit.recount.doubts import doubts_the_board, is_from_a_photo
from scorekeeper.audit.recount.reconciliation import ReconciledSheet, reconciled
from scorekeeper.audit.search.conclusions import MOST_MISCOUNTS
from scorekeeper.game.entries import Adjust, AsWritten, TilePoints, Unplaced
from scorekeeper.game.state import Finding, GameState
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _, ngettext


class Ruling(Struct, frozen=True):
    """The ruling on a game.

    `totals` are labelled sets of totals: first those of the `sheets`, and last the recounted ones.
    """

    totals: Sequence[tuple[str, Sequence[int | None]]]
    leftovers: str
    winner: str
    unchecked: Sequence[str]
    sheets: Sequence[ReconciledSheet] = ()
    verdicts: Sequence[str] = ()

    def lines(self, players: Sequence[str]) -> list[str]:
        """Return all the sentences of the ruling, in the order in which they are read out."""
        lines = []
        for index, (label, scores) in enumerate(self.totals):
            lines.append(f"{label}: {scoreline(players, scores)}.")
            if index < len(self.sheets):
                lines += _accounts(self.sheets[index])
        return [*lines, *filter(None, [self.leftovers]), *self.verdicts, self.winner, *self.unchecked]


def ruling_on(game: Audited) -> Ruling:
    """Return the ruling that follows from a game and its findings."""
    state = game.state
    sheets = reconciled(state)
    totals = [(sheet.name, _written_totals(state, sheet)) for sheet in sheets]
    # A record works out its own leftovers, so those on the sheets are checked but are on none of its lines.
    if any(is_for_leftovers(turn) and not isinstance(turn.entry, TilePoints) for turn in state.turns):
        totals = [(_("{sheet}, before leftovers", sheet=label), scores) for label, scores in totals]
    if state.signed and list(state.signed) != list(state.announced):
        totals.append((_("Signed"), state.signed))
    totals.append((_("Recounted"), state.totals))
    unchecked = list(_unchecked(game))
    winner = _winner(game, has_gaps=bool(unchecked))
    verdicts = [*map(_verdict, sheets), *_different_winners(state)] if state.has_copies else []
    return Ruling(totals, _leftovers(state), winner, unchecked or [_("Every turn was checked.")], sheets, verdicts)


def _written_totals(state: GameState, sheet: ReconciledSheet) -> Sequence[int | None]:
    return [account.written if (account := sheet.account_of(name)) else None for name in state.players]


def _accounts(sheet: ReconciledSheet) -> Iterator[str]:
    """Yield a sentence for each total of a sheet that the recount changes, with each item that changes it."""
    for account in sheet.players:
        if account.items:
            yield "  " + _(
                "{name}: {written}, then {items}. That makes {recounted}.",
                name=account.name,
                written=account.written,
                items=", ".join(item.text for item in account.items),
                recounted=account.recounted,
            )


def _verdict(sheet: ReconciledSheet) -> str:
    if sheet.verdict == "confirmed":
        message = _("{sheet} is confirmed.")
    elif sheet.verdict == "corrected":
        message = _("{sheet} is probably to be corrected.") if sheet.probable else _("{sheet} is corrected.")
    elif sheet.probable:
        message = _("{sheet} is probably overturned: its mistakes would change who wins.")
    else:
        message = _("{sheet} is overturned: its mistakes change who wins.")
    return message.format(sheet=sheet.name)


def _different_winners(state: GameState) -> list[str]:
    """Return one line that says whom each sheet has as the winner, if the sheets do not agree on that."""
    winners = {sheet: tuple(state.leaders(totals)) for sheet, totals in results_on_sheets(state).items()}
    if not state.finished or len(set(winners.values())) < 2:
        return []
    sentences = [_("The sheets disagree on the winner.")]
    for sheet, seats in winners.items():
        message = _("{sheet} shows a tie.") if seats[1:] else _("{sheet} shows that {name} wins.")
        sentences.append(message.format(sheet=sheet, name=state.players[seats[0]]))
    return [" ".join(sentences)]


def _change_of_winner(state: GameState) -> str:
    """Return the sentence that the winner changes. It names the sheet if the other one has the right winner."""
    results = results_on_sheets(state)
    wrong = [sheet for sheet, totals in results.items() if state.leaders(totals) != state.leaders(state.totals)]
    if len(wrong) == 1 < len(results):
        return _("Compared with {sheet}, THE WINNER CHANGES.", sheet=wrong[0])
    return _("THE WINNER CHANGES.")


def on_turn(finding: Finding) -> str:
    """Return a finding's message, with its turn in front if it has one."""
    if finding.turn is None:
        return finding.message
    return _("Turn {turn}: {message}", turn=finding.turn, message=finding.message)


def _leftovers(state: GameState) -> str:
    lines = [turn for turn in state.turns if is_for_leftovers(turn)]
    if not lines:
        return ""
    each = [f"{state.players[turn.player]} {turn.computed:+} ({''.join(turn.tiles)})" for turn in lines]
    return _("The recounted totals include the leftover tiles: {leftovers}.", leftovers=", ".join(each))


def _winner(game: Audited, *, has_gaps: bool) -> str:
    state = game.state
    best = state.leaders(state.totals)
    names = ", ".join(state.players[seat] for seat in best)
    others = [seat for seat in state.seated if seat != best[0]]
    lead = min((state.totals[best[0]] - state.totals[seat] for seat in others), default=0)
    if not state.finished:
        return _("The game is not finished, so nobody has won yet.")
    if not others:
        result = _("{name} wins ({reason}).", name=names, reason=_("everybody else left"))
    elif best[1:]:
        result = _("The recount is a tie between {names}.", names=names)
    else:
        result = ngettext("{name} wins by {count} point.", "{name} wins by {count} points.", lead, name=names)
    if winner_changes(state) and not _lacks_leftovers(state):
        return f"{result} {_change_of_winner(state)}"
    if winner_may_change(state):
        return f"{result} {_('That would change the winner, but it is not certain.')}"
    if winner_rests_on_a_guess(state):
        return f"{result} {_('That is not certain: it depends on a correction that is only probable.')}"
    return f"{result} {_('That holds as far as the game could be checked.')}" if has_gaps else result


def waits_for_leftovers(state: GameState) -> bool:
    """Return whether only the leftover tiles are missing for a change of the winner to be certain."""
    return _lacks_leftovers(state) and winner_changes(state)


def _lacks_leftovers(state: GameState) -> bool:
    counts = state.finished and state.rules.ending.leftovers != "none"
    return counts and not state.leftovers_counted and state.stopped != "time"


def _unchecked(game: Audited) -> Iterator[str]:
    state = game.state
    unplaced = [turn.number for turn in state.turns if turn.kind == "play" and isinstance(turn.entry, Unplaced)]
    given = [turn.number for turn in state.turns if isinstance(turn.entry, Adjust) and turn.computed]
    doubted = [finding for finding in game.findings if finding.probable and finding.turn]
    probable = [finding.turn for finding in doubted if finding.kind in WRONG_NUMBERS]
    assumed = [finding.turn for finding in doubted if finding.kind in ("blank", "spelling")]
    if unplaced:
        yield _("Turns that could not be checked, and count as written: {turns}.", turns=_listed(unplaced))
    if given:
        yield _("Turns whose points are taken as given: {turns}.", turns=_listed(given))
    if probable:
        yield _("Turns whose correction is only probable: {turns}.", turns=_listed(probable))
    if len(probable) > MOST_MISCOUNTS:
        yield _("So many scores differ that the game may have had other rules or other tiles.")
    if assumed:
        yield _("Turns in which a blank or a spelling is assumed: {turns}.", turns=_listed(assumed))
    if mistyped := [turn.number for turn in state.guesses if doubts_the_board(turn)]:
        if any(map(is_from_a_photo, state.guesses)):
            yield _("Turns in which the photo may be misread: {turns}.", turns=_listed(mistyped))
        else:
            yield _("Turns in which the board file may be mistyped: {turns}.", turns=_listed(mistyped))
    if any(isinstance(entry, AsWritten) and entry.unexplained for entry in game.game.log):
        yield _("Some tiles on the board belong to no turn.")
    if _lacks_leftovers(state):
        yield _("The leftover tiles are not known, so they count only as far as they were written down.")


def _listed(turns: Sequence[int | None]) -> str:
    return ", ".join(map(str, dict.fromkeys(turns)))
