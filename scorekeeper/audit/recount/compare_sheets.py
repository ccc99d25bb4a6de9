"""Settling the differences between the sheets of one game."""

from collections import defaultdict
from collections.abc import Iterator

from scorekeeper.audit.recount.doubts import only_probable, rests_on_a_guess
from scorekeeper.audit.recount.wrong_scores import wrongly_added
from scorekeeper.game.entries import Adjust, Copy, OnSheet, Unplaced
from scorekeeper.game.state import Finding, GameState, Turn
from scorekeeper.language import _


def copies_of(turn: Turn) -> tuple[Copy, ...]:
    """What each sheet has for a turn. A line that only follows from another turn's entry has none."""
    is_own_line = turn.kind not in ("lost-turn", "time-loss")
    return turn.entry.copies if isinstance(turn.entry, OnSheet) and is_own_line else ()


def is_for_leftovers(turn: Turn) -> bool:
    """Whether a line gives or takes the value of leftover tiles."""
    return turn.kind in ("leftovers", "went-out")


def sheet_name(state: GameState, copy: Copy) -> str:
    """The name of a sheet in messages: "Anna's sheet" if its owner is known, and otherwise its title."""
    if copy.owner is None or copy.owner >= len(state.players):
        return copy.sheet
    return _("{name}'s sheet", name=state.players[copy.owner])


def with_each_sheet(state: GameState, findings: list[Finding]) -> list[Finding]:
    """The findings, with those on written scores and totals replaced by one for each sheet, if there are several."""
    differing = list(_disagreements(state))
    replaced = {("score", finding.turn) for finding in differing if finding.kind == "score"}
    replaced |= {("addition", turn.number) for turn in state.turns if copies_of(turn)}
    kept = [finding for finding in findings if (finding.kind, finding.turn) not in replaced]
    return [*kept, *differing, *added_up(state)[1]]


def _disagreements(state: GameState) -> Iterator[Finding]:
    """A finding for each turn that the sheets score differently, or that one of them lacks."""
    for turn in state.turns:
        copies = sorted(copies_of(turn), key=lambda copy: (copy.owner or 0, copy.sheet))
        scored = [copy for copy in copies if copy.score is not None]
        if len({copy.score for copy in scored}) > 1:
            yield _settled(state, turn, scored)
        for copy in copies:
            if copy.skipped and turn.computed:
                message = _("{sheet} lacks this turn, which gives {name} {points}.")
                sheet, name = sheet_name(state, copy), state.players[turn.player]
                yield Finding("skipped", message.format(sheet=sheet, name=name, points=turn.computed), turn.number)


def _settled(state: GameState, turn: Turn, copies: list[Copy]) -> Finding:
    first, second = copies[:2]
    sentences = [
        _(
            "{first} has {first_score} and {second} has {second_score}.",
            first=sheet_name(state, first),
            first_score=first.score,
            second=sheet_name(state, second),
            second_score=second.score,
        )
    ]
    wrong = [copy for copy in copies if copy.score != turn.computed]
    if isinstance(turn.entry, Unplaced | Adjust):
        probable = True
        sentences.append(_("This cannot be checked, so {points} is taken.", points=turn.computed))
    else:
        probable = rests_on_a_guess(state, turn)
        sentences.append(_("The board gives {points}.", points=turn.computed))
        one_is_wrong = _("{sheet} is wrong.", sheet=sheet_name(state, wrong[0]))
        sentences.append(one_is_wrong if len(wrong) == 1 else _("Both sheets are wrong."))
        sentences += [only_probable()] * probable
    return Finding("score", " ".join(sentences), turn.number, turn.line, wrong[0].score, turn.computed, probable)


def added_up(state: GameState) -> tuple[dict[str, list[int | None]], list[Finding]]:
    """The final totals of each sheet by its name, and a finding for each running total that is added wrongly.

    Leftovers that no sheet has are left out. Any other line that no sheet has counts as computed. The total is None for
    a player who is not on the sheet.
    """
    totals: dict[str, dict[int, int]] = defaultdict(dict)
    unwritten = [0] * len(state.players)
    findings = []
    for turn in state.turns:
        if not copies_of(turn) and not is_for_leftovers(turn):
            unwritten[turn.player] += turn.computed
        for copy in copies_of(turn):
            sheet = sheet_name(state, copy)
            before = totals[sheet].get(turn.player, 0)
            score = 0 if copy.skipped else turn.computed if copy.score is None else copy.score
            totals[sheet][turn.player] = before + score if copy.total is None else copy.total
            if copy.total is not None and copy.total != before + score:
                message = f"{sheet}: {wrongly_added(state.players[turn.player], copy.total, before, score)}"
                probable = copy.score is None and bool(state.guesses)
                findings.append(Finding("addition", message, turn.number, None, copy.total, before + score, probable))
    by_seat = {
        sheet: [own[seat] + more if seat in own else None for seat, more in enumerate(unwritten)]
        for sheet, own in totals.items()
    }
    return by_seat, findings
