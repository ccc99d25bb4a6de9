"""The reports that need each game replayed: its moves, and its findings."""

from collections.abc import Iterable, Iterator

from scorekeeper.audit.findings import Audited, unlisted, words_revealed
from scorekeeper.game.state import Finding, Turn
from scorekeeper.game.wording import KINDS, detail, square_of
from scorekeeper.language import N_, _
from scorekeeper.reports.columns import columns_of
from scorekeeper.reports.result_reports import Cells, Report
from scorekeeper.tournament import results
from scorekeeper.tournament.state import Event

_FINDINGS = {
    "score": N_("wrong score"),
    "addition": N_("wrong total"),
    "rack": N_("rack fault"),
    "placement": N_("placement"),
    "word": N_("unlisted word"),
    "result": N_("slip and record differ"),
    "ruling": N_("ruling"),
    "spelling": N_("spelling"),
    "blank": N_("unmarked blank"),
    "skipped": N_("skipped turn"),
    "record": N_("record and board differ"),
}
_RULINGS = ("challenge", "withdrawn", "lost-turn", "overtime", "adjustment", "time-loss", "carried", "leave")


def moves_report(games: Iterable[Audited]) -> Report:
    """A row for each turn. The games are taken one at a time, as the rows are read."""
    columns = columns_of("game", "round", "turn", "player", "kind", "square", "words", "announced", "computed")
    columns |= columns_of("running_total", "word_check", "note")
    return Report(
        _("Moves"), columns, (row for game in games for row in _moves(game)), differ=("announced", "computed")
    )


def _moves(game: Audited) -> Iterator[Cells]:
    state, round_ = game.state, _round_of(game)
    kinds = {kind: _(label) for kind, label in KINDS.items()}
    in_the_list = _("in the list")
    checked = game.lexicon is not None and words_revealed(state)
    doubted = {finding.turn for finding in game.findings if finding.kind == "word"}

    def word_check(turn: Turn) -> str | None:
        if turn.withdrawn:
            return kinds["withdrawn"]
        if turn.as_written:
            return _("counts as written")
        if turn.number in doubted and game.lexicon is not None:
            return _("not in the list: {words}", words=", ".join(unlisted(state, turn, game.lexicon)))
        return in_the_list if checked and turn.words else None

    for turn in state.turns:
        notes = (*state.notes, *turn.notes) if turn.number == 1 else turn.notes
        yield (
            game.number,
            round_,
            turn.number,
            state.players[turn.player],
            kinds[turn.kind],
            square_of(state.rules, turn),
            detail(turn) or None,
            turn.announced,
            turn.computed,
            turn.total,
            word_check(turn),
            " ".join(notes) or None,
        )


def _round_of(game: Audited) -> int | None:
    seating = game.game.seating
    return seating.round if seating else None


def findings_report(rows: Iterable[Cells]) -> Report:
    """The report of rows from `game_findings` and `event_findings`."""
    columns = columns_of("game", "round", "turn", "player", "kind", "announced", "computed", "explanation")
    return Report(_("Findings"), columns, rows, differ=("announced", "computed"))


def game_findings(game: Audited) -> Iterator[Cells]:
    """Every discrepancy, and every ruling that changed the course of the game."""
    state, round_ = game.state, _round_of(game)
    rulings = [_ruling(turn) for turn in state.turns if turn.kind in _RULINGS]
    if state.set_up:
        rulings.append(Finding("ruling", _("Tiles set up on the board: {count}.", count=len(state.set_up))))
    after_the_last_turn = len(state.turns) + 1
    for finding in sorted([*game.findings, *rulings], key=lambda finding: finding.turn or after_the_last_turn):
        player = state.players[state.turns[finding.turn - 1].player] if finding.turn else None
        kind = _(_FINDINGS[finding.kind])
        yield game.number, round_, finding.turn, player, kind, finding.announced, finding.computed, finding.message


def _ruling(turn: Turn) -> Finding:
    what = _(KINDS[turn.kind])
    if details := detail(turn):
        what += f": {details}"
    return Finding("ruling", f"{what} ({turn.computed:+})", turn.number)


def event_findings(event: Event | None) -> list[Cells]:
    """A row for each of the director's penalties and forfeits."""
    rulings = results.rulings(event) if event else ()
    return [
        (None, round_, None, None, _(_FINDINGS["ruling"]), None, None, ruling.message) for round_, ruling in rulings
    ]
