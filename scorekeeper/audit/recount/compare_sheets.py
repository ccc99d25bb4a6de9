"""Settling the differences between the sheets of one game."""

from collections import defaultdict
from collections.abc import Iterator

from scorekeeper.audit.miscounts import explaining
from scorekeeper.audit.recount.doubts import only_probable, rests_on_a_guess
from scorekeeper.game.entries import Adjust, Copy, OnSheet, Unplaced
from scorekeeper.game.state import Finding, GameState, Turn
from scorekeeper.game.wording import KINDS, word_written
from scorekeeper.language import _


def copies_of(turn: Turn) -> tuple[Copy, ...]:
    """Return what each sheet has for a turn. A line that only follows from another turn's entry has none."""
    is_own_line = turn.kind not in ("lost-turn", "time-loss")
    return turn.entry.copies if isinstance(turn.entry, OnSheet) and is_own_line else ()


def is_for_leftovers(turn: Turn) -> bool:
    """Return whether a line gives or takes the value of leftover tiles."""
    return turn.kind in ("leftovers", "went-out")


def owner_of(state: GameState, copy: Copy) -> str | None:
    """Return the name of the player who kept a sheet, if that is known."""
    return None if copy.owner is None or copy.owner >= len(state.players) else state.players[copy.owner]


def sheet_name(state: GameState, copy: Copy) -> str:
    """Return the name of a sheet in messages: "Anna's sheet" if its owner is known, and otherwise by its title."""
    owner = owner_of(state, copy)
    return _("{name}'s sheet", name=owner) if owner else _("Sheet {title}", title=copy.sheet)


def turn_name(turn: Turn) -> str:
    """Return a play's main word, or else the kind of the turn."""
    if turn.words:
        return word_written(turn.words[0])
    return turn.entry.words[0] if isinstance(turn.entry, Unplaced) and turn.entry.words else _(KINDS[turn.kind])


def with_each_sheet(state: GameState, findings: list[Finding]) -> list[Finding]:
    """Return the findings, with one for each of several sheets in place of those on scores and totals."""
    differing = list(_disagreements(state))
    replaced = {("score", finding.turn) for finding in differing if finding.kind == "score"}
    replaced |= {("addition", turn.number) for turn in state.turns if copies_of(turn)}
    kept = [finding for finding in findings if (finding.kind, finding.turn) not in replaced]
    return [*kept, *differing, *_wrong_additions(state)]


def _disagreements(state: GameState) -> Iterator[Finding]:
    """Yield a finding for each turn that the sheets score differently, or that one of them lacks."""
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
    wrong = [copy for copy in copies if copy.score != turn.computed]
    if isinstance(turn.entry, Unplaced | Adjust):
        probable = True
        both = _(
            "{first} has {first_score} and {second} has {second_score}.",
            first=sheet_name(state, copies[0]),
            first_score=copies[0].score,
            second=sheet_name(state, copies[1]),
            second_score=copies[1].score,
        )
        sentences = [both, _("This cannot be checked, so {points} is taken.", points=turn.computed)]
    else:
        probable = rests_on_a_guess(state, turn)
        sentences = [sentence for copy in wrong for sentence in _wrong_on(state, turn, copy)]
        sentences += [_("{sheet} has it right.", sheet=sheet_name(state, copy)) for copy in copies if copy not in wrong]
        sentences += [only_probable()] * probable
    return Finding("score", " ".join(sentences), turn.number, turn.line, wrong[0].score, turn.computed, probable)


def _wrong_on(state: GameState, turn: Turn, copy: Copy) -> list[str]:
    """Return the sentence for one sheet's wrong score, and another for its likely cause if one is known."""
    what = _("the word {word}", word=turn_name(turn)) if turn.words else turn_name(turn)
    if owner := owner_of(state, copy):
        message = _("{name} wrote {written} for {what}, which scores {computed}.")
    else:
        message = _("{name} has {written} for {what}, which scores {computed}.")
    said = message.format(name=owner or sheet_name(state, copy), written=copy.score, what=what, computed=turn.computed)
    likely = explaining(state.rules, turn.words, turn.laid, copy.score or 0) if turn.words else []
    # The other sheet speaks against a blank.
    causes = [miscount.sentence(state.rules) for miscount in likely if miscount.cause != "blank-unmarked"]
    return [said, *causes[:1]]


def rows_of(state: GameState, turn: Turn) -> Iterator[tuple[str, Copy]]:
    """Yield what each sheet has for a turn, after the name of the sheet."""
    return ((sheet_name(state, copy), copy) for copy in copies_of(turn))


def score_on(copy: Copy, turn: Turn) -> int:
    """Return what a sheet adds for a turn. A row without a score counts as computed."""
    return 0 if copy.skipped else turn.computed if copy.score is None else copy.score


def _wrong_additions(state: GameState) -> Iterator[Finding]:
    """Yield a finding for each running total that is added wrongly on any sheet."""
    totals: dict[tuple[str, int], int] = defaultdict(int)
    for turn in state.turns:
        for sheet, copy in rows_of(state, turn):
            before, score = totals[sheet, turn.player], score_on(copy, turn)
            totals[sheet, turn.player] = before + score if copy.total is None else copy.total
            if copy.total is not None and copy.total != before + score:
                message = _(
                    "{sheet} has {total} as {name}'s total, but {before} and {score} make {added}.",
                    sheet=sheet,
                    name=state.players[turn.player],
                    total=copy.total,
                    before=before,
                    score=score,
                    added=before + score,
                )
                probable = copy.score is None and bool(state.guesses)
                yield Finding("addition", message, turn.number, None, copy.total, before + score, probable)
