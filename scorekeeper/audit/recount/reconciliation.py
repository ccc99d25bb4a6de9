"""Reconciling each score sheet's totals with the recount, item by item."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.audit.recount.compare_sheets import is_for_leftovers, owner_of, rows_of, score_on, turn_name
from scorekeeper.audit.recount.doubts import rests_on_a_guess
from scorekeeper.game.entries import Adjust, Copy, Unplaced
from scorekeeper.game.state import GameState, Turn
from scorekeeper.language import _

ItemKind = Literal["score", "addition", "skipped", "leftovers"]
Verdict = Literal["confirmed", "corrected", "overturned"]


class Item(Struct, frozen=True):
    """One difference between a sheet and the recount. `points` are added to the sheet's total."""

    kind: ItemKind
    turn: int
    points: int
    label: str
    probable: bool

    @property
    def text(self) -> str:
        """The item as it is read out, as in `+8 KÄU (turn 12)`."""
        said = f"{self.points:+} {self.label}"
        if self.kind == "skipped":
            said = _("{item} (turn {turn}, not written down)", item=said, turn=self.turn)
        elif self.kind != "leftovers":
            said = _("{item} (turn {turn})", item=said, turn=self.turn)
        return _("probably {item}", item=said) if self.probable else said


class Account(Struct, frozen=True):
    """One player's total on one sheet. `written` and the points of the `items` add up to `recounted`."""

    name: str
    written: int
    items: Sequence[Item]
    recounted: int


class ReconciledSheet(Struct, frozen=True):
    """A sheet, with an account for each player who is on it.

    It is confirmed if it has no mistake, overturned if its mistakes give another winner, and otherwise corrected.
    Leftovers that nobody wrote down are no mistake. `probable` says that the verdict rests on probable items.
    """

    name: str
    owner: str | None
    players: Sequence[Account]
    verdict: Verdict
    probable: bool

    def account_of(self, name: str) -> Account | None:
        """Return a player's account, or None if the player is not on the sheet."""
        return next((account for account in self.players if account.name == name), None)


_Mistakes = dict[int, list[Item]]
"""A sheet's mistakes, by the seat of each player who is on it."""


def reconciled(state: GameState) -> list[ReconciledSheet]:
    """Return each sheet of a game with its differences from the recount. There is none if no score was written."""
    if not state.has_copies and state.announced[0] is None:
        return []
    owners: dict[str, str | None] = {}
    mistakes: dict[str, _Mistakes] = {}
    totals: dict[tuple[str, int], int] = {}
    unwritten: list[Turn] = []
    for turn in state.turns:
        rows = list(rows_of(state, turn)) if state.has_copies else _only_row(turn)
        if is_for_leftovers(turn) and all(copy.skipped for _sheet, copy in rows):
            unwritten.append(turn)
        for sheet, copy in rows:
            owners[sheet] = owner_of(state, copy)
            found = mistakes.setdefault(sheet, {}).setdefault(turn.player, [])
            added = totals.get((sheet, turn.player), 0) + score_on(copy, turn)
            totals[sheet, turn.player] = added if copy.total is None else copy.total
            if turn not in unwritten:
                found += _items(state, turn, copy, added)
    return [_sheet(state, sheet, owners[sheet], own, unwritten) for sheet, own in mistakes.items()]


def _only_row(turn: Turn) -> list[tuple[str, Copy]]:
    """Return what the one sheet of a game has for a turn."""
    is_skipped = is_for_leftovers(turn) and turn.announced is None and turn.written_total is None
    return [(_("As written"), Copy("", None, turn.announced, turn.written_total, is_skipped))]


def _items(state: GameState, turn: Turn, copy: Copy, added: int) -> Iterator[Item]:
    """Yield the mistakes in one row. `added` is what the row's running total should be, with the written score."""
    probable = isinstance(turn.entry, Unplaced | Adjust) or rests_on_a_guess(state, turn)
    if points := turn.computed - score_on(copy, turn):
        if is_for_leftovers(turn):
            yield Item("leftovers", turn.number, points, _("leftovers"), probable)
        else:
            yield Item("skipped" if copy.skipped else "score", turn.number, points, turn_name(turn), probable)
    if copy.total is not None and copy.total != added:
        yield Item("addition", turn.number, added - copy.total, _("addition"), probable and copy.score is None)


def _sheet(
    state: GameState, name: str, owner: str | None, mistakes: _Mistakes, unwritten: Sequence[Turn]
) -> ReconciledSheet:
    accounts = []
    for seat, items in sorted(mistakes.items()):
        leftovers = [
            Item("leftovers", turn.number, turn.computed, _("leftovers"), rests_on_a_guess(state, turn))
            for turn in unwritten
            if turn.player == seat
        ]
        written = state.totals[seat] - sum(item.points for item in (*items, *leftovers))
        accounts.append(Account(state.players[seat], written, [*items, *leftovers], state.totals[seat]))
    certain = {seat: [item for item in items if not item.probable] for seat, items in mistakes.items()}
    probable = {seat: [item for item in items if item.probable] for seat, items in mistakes.items()}
    verdict = _verdict(state, mistakes)
    depends_on_probable = _verdict(state, certain) != verdict or _verdict(state, probable) == "overturned"
    return ReconciledSheet(name, owner, accounts, verdict, depends_on_probable)


def _verdict(state: GameState, mistakes: _Mistakes) -> Verdict:
    if not any(mistakes.values()):
        return "confirmed"
    totals = [total - sum(item.points for item in mistakes.get(seat, ())) for seat, total in enumerate(state.totals)]
    has_another_winner = state.finished and state.leaders(totals) != state.leaders(state.totals)
    return "overturned" if has_another_winner else "corrected"
