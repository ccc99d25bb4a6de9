"""Building a game from score sheets, and from the final board if there is one."""

from collections.abc import Container, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.rebuilding import Called, FinalBoard, rebuild
from scorekeeper.audit.recount.align_sheets import Joined, join, texts_of
from scorekeeper.audit.recount.board_typos import BoardTypos, Entries, faults
from scorekeeper.audit.recount.sheets import Sheet, Written
from scorekeeper.audit.search.beam_search import Watcher
from scorekeeper.errors import Remedy, Unreadable
from scorekeeper.game.entries import (
    Adjust,
    Allow,
    Assumed,
    AsWritten,
    Copy,
    Exchange,
    Move,
    Note,
    Pass,
    Play,
    Reason,
    TurnEntry,
    Unplaced,
)
from scorekeeper.game.placement import Squares, runs_made
from scorekeeper.game.record import Game, seat_players
from scorekeeper.game.scoring import ScoredWord, play_points, score_words
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.rules.alphabet import THROUGH, word_of
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.rules.umlauts import spelt_out

_BONUS_STEP = 5
"""Every known bonus for a failed challenge is a multiple of this."""


class Evidence(Struct, frozen=True):
    """What a recount works from. The sheets spell the names as `players` does.

    With a `record`, the first sheet holds the turns of that recorded game.
    """

    rules: RuleSet
    players: Sequence[str]
    sheets: Sequence[Sheet]
    board: FinalBoard | None = None
    record: GameState | None = None

    @property
    def has_record(self) -> bool:
        """Whether the first sheet is a recorded game."""
        return self.record is not None


class _Reading(Struct, frozen=True):
    """The turns in one order, with a clue and an entry for each that may be a play."""

    turns: list[Joined]
    called: Sequence[Called]
    entries: Entries
    faults: int


def transcribe(evidence: Evidence, lexicon: Container[str] | None, watcher: Watcher = lambda done, total: None) -> Game:
    """Return the likeliest game for the evidence.

    Raises Unreadable if there is too little evidence, Illegal if the players cannot be a game's, and UnknownValue if a
    tile has no value.
    """
    if len(evidence.players) == 1:
        message = _(
            "Only {name}'s turns are here. The other player's are needed too, on this sheet or on a second one."
        )
        raise Unreadable(message.format(name=evidence.players[0]))
    players = seat_players(evidence.players)
    _refuse_too_little(evidence)
    reading = _likeliest(evidence, lexicon, watcher)
    log = _log(evidence, reading)
    laid = {square for entry in log if isinstance(entry, Play | Unplaced) for square in entry.tiles}
    board = evidence.board or FinalBoard({})
    mistyped = {at for entry in log if isinstance(entry, Play) and entry.assumed for at in entry.assumed.mistyped}
    unexplained = tuple(sorted(board.tiles.keys() - laid - board.doubtful - mistyped))
    closing = AsWritten(whole=True, unexplained=unexplained, ending=_ending(evidence, reading))
    allowed = sorted(evidence.record.allowed | evidence.record.upheld) if evidence.record else []
    return Game(evidence.rules, players, (*map(Allow, allowed), *log, closing))


def _ending(evidence: Evidence, reading: _Reading) -> Reason | Literal["open"] | None:
    """Return how the recorded game ended. An open one stays open, unless the sheets go on beyond its last turn."""
    if evidence.record is None:
        return None
    sheets_go_on = bool(reading.turns) and reading.turns[-1].recorded is None
    return evidence.record.ended or (None if sheets_go_on else "open")


def _refuse_too_little(evidence: Evidence) -> None:
    if any(sheet.has_words for sheet in evidence.sheets):
        return
    if evidence.board is None:
        raise Unreadable(
            _("Scores alone cannot be checked. The words or the final board are needed."), Remedy("give-board")
        )
    if evidence.rules.plays.several_words:
        raise Unreadable(_("These rules allow several words in a turn, so the words are needed as well as the board."))


def _likeliest(evidence: Evidence, lexicon: Container[str] | None, watcher: Watcher) -> _Reading:
    """Return the reading with the fewest faults, among those with different starting players.

    The first player on each sheet is tried first. If faults remain, the other players are tried, unless the evidence
    has a record.
    """
    firsts = [sheet.turns[0].name for sheet in evidence.sheets[: 1 if evidence.has_record else None] if sheet.turns]
    orders = [_turns(evidence, evidence.players.index(name)) for name in dict.fromkeys(firsts)]
    readings = [_reading(evidence, turns, lexicon, watcher) for turns in orders]
    best = min(readings, key=lambda reading: (reading.faults, _doubts(reading)))
    for starter in range(len(evidence.players)):
        if evidence.has_record or not best.faults:
            break
        turns = _turns(evidence, starter)
        if turns not in orders and turns[0].seat == starter:
            orders.append(turns)
            best = min(best, _reading(evidence, turns, lexicon, watcher), key=lambda reading: reading.faults)
    return best


def _doubts(reading: _Reading) -> int:
    return sum(isinstance(entry, Play) and not entry.certain for entry in reading.entries)


def _reading(evidence: Evidence, turns: list[Joined], lexicon: Container[str] | None, watcher: Watcher) -> _Reading:
    rules, board = evidence.rules, evidence.board
    called = [_called(evidence, turn) for turn in turns if turn.kind in ("play", "unclear")]
    entries: Entries = rebuild(rules, called, lexicon, board, watcher)
    if board:
        typos = BoardTypos(rules, called, lexicon, board)
        # A record's scores are computed from its own words, so they are no evidence against the board.
        if not evidence.has_record:
            entries = typos.corrected(entries, lambda other: rebuild(rules, called, lexicon, other, watcher))
        entries = typos.doubted(entries)
        if board.is_photo:
            entries = typos.on_a_photo(entries)
    return _Reading(turns, called, entries, faults(rules, called, entries))


def _turns(evidence: Evidence, starter: int) -> list[Joined]:
    """Return the turns of all sheets in order, if this player began.

    With a board, a turn that every sheet has skipped can still be found, so an empty turn is inserted for it.
    """
    joined = join(evidence.players, evidence.sheets, starter)
    if evidence.board is None:
        return joined
    seats, nothing = len(evidence.players), (None,) * len(evidence.sheets)
    turns: list[Joined] = []
    to_move = None
    for turn in joined:
        if turn.kind in ("play", "no-play"):
            while to_move is not None and to_move != turn.seat:
                turns.append(Joined(to_move, nothing))
                to_move = (to_move + 1) % seats
            to_move = (turn.seat + 1) % seats
        turns.append(turn)
    return turns


def _own_first(evidence: Evidence, turn: Joined) -> list[tuple[Sheet, Written | None]]:
    """Return the sheets with their rows for a turn. The player's own sheet is first, because they know their turn best.

    A recorded game is not a player's sheet, so it is left out.
    """
    name = evidence.players[turn.seat]
    pairs = list(zip(evidence.sheets, turn.rows))[evidence.has_record :]
    pairs = [(sheet, row) for sheet, row in pairs if name in sheet.players]
    return sorted(pairs, key=lambda pair: (pair[1] is None, pair[0].owner != name))


def _called(evidence: Evidence, turn: Joined) -> Called:
    on_sheets = [row for _sheet, row in _own_first(evidence, turn) if row]
    scored = on_sheets or [row for row in turn.written if not _is_our_own_mistake(evidence, row)]
    scores = [score for row in scored if row.score for score in (row.score, row.score - row.added)]
    score, *other_scores = dict.fromkeys(scores) or [None]
    rows = [row for row in (*turn.written[: evidence.has_record], *on_sheets) if row.words]
    others = [row.words for row in rows if texts_of(row) != texts_of(rows[0])]
    return Called(
        rows[0].words if rows else (),
        score,
        [other for other in other_scores if other],
        others[0] if others else (),
        optional=turn.kind == "unclear",
    )


def _is_our_own_mistake(evidence: Evidence, row: Written) -> bool:
    """Return whether a row's score was only computed, and from squares that the board shows otherwise."""
    turn, board = row.recorded, evidence.board
    if turn is None or board is None or turn.announced is not None:
        return False
    return not all(board.may_hold(*on_square) for word in turn.words for on_square in zip(word.squares, word.tiles))


def _log(evidence: Evidence, reading: _Reading) -> list[Move]:
    rules, turns = evidence.rules, reading.turns
    plays = iter(zip(reading.called, reading.entries))
    log: list[Move] = []
    board: Squares = {}
    while turns:
        turn, *turns = turns
        clue, entry = next(plays) if turn.kind in ("play", "unclear") else (None, None)
        if entry:
            board |= entry.tiles
        if isinstance(entry, Play):
            made = score_words(rules, board, entry.tiles, runs_made(board, entry.tiles, entry.down))
            turn, turns = _split_off_bonus(rules, turn, turns, play_points(rules, made, len(entry.tiles)))
            entry = with_spellings(entry, turn.written, made)
        elif clue and not clue.optional:
            entry = entry or Unplaced(tuple(word_of(word.tiles) for word in clue.words))
        if entry or turn.written:
            log.append(replace(as_on_sheets(evidence, turn, entry or _without_play(evidence, turn)), player=turn.seat))
        if turn.recorded and turn.kind in ("play", "no-play"):
            log += map(Note, turn.recorded.notes)
    return log


def _without_play(evidence: Evidence, turn: Joined) -> Adjust | Exchange | Pass:
    if turn.kind == "no-play":
        exchanges = [row.exchange for row in turn.written if row.exchange]
        return max(exchanges, key=lambda exchange: (bool(exchange.tiles), exchange.count)) if exchanges else Pass()
    row = next((row for _sheet, row in _own_first(evidence, turn) if row), turn.written[0])
    if turn.recorded and turn.recorded.kind == "overtime":
        return Adjust(row.score or 0, row.text, "overtime")
    return Adjust(row.score or 0, row.text.strip("-–—"), "challenge" if turn.kind == "challenge" else "adjustment")


def _split_off_bonus(rules: RuleSet, turn: Joined, later: list[Joined], points: int) -> tuple[Joined, list[Joined]]:
    """Return the turn and those after it, where the 5 of `9+5` is a line of its own unless the play scores 14."""
    rows, bonuses = list(turn.rows), [None] * len(turn.rows)
    follows = bool(later) and later[0].seat == turn.seat and later[0].kind in ("challenge", "points")
    bonus_rows: list[Written | None] = list(later[0].rows if follows else bonuses)
    for index, row in enumerate(turn.rows):
        if row is None or row.score is None or not row.added or bonus_rows[index]:
            continue
        may_be_a_bonus = row.added % _BONUS_STEP == 0 and row.added != rules.bonus
        if may_be_a_bonus and abs(row.score - row.added - points) < abs(row.score - points):
            total = None if row.total is None else row.total - row.added
            rows[index] = replace(row, score=row.score - row.added, total=total, added=0)
            bonus_rows[index] = Written(row.name, "challenge", row.added, total=row.total, line=row.line)
    if not any(bonus_rows):
        return turn, later
    return Joined(turn.seat, tuple(rows)), [Joined(turn.seat, tuple(bonus_rows)), *later[follows:]]


def with_spellings(play: Play, rows: Sequence[Written], made: Sequence[ScoredWord]) -> Play:
    """Return the play, with a note of each written word that it does not make. AE for Ä is the same word."""
    assumed, texts = play.assumed or Assumed(), [word.text for word in made]
    noted = {word for written, _meant in assumed.spellings for word in written.split()}
    written = dict.fromkeys(word for row in rows for word in texts_of(row) if THROUGH not in word)
    known = set(map(spelt_out, texts))
    misspelt = [(word, _nearest(word, texts)) for word in written if spelt_out(word) not in known and word not in noted]
    return replace(play, assumed=replace(assumed, spellings=(*assumed.spellings, *misspelt))) if misspelt else play


def _nearest(word: str, texts: Sequence[str]) -> str:
    from difflib import get_close_matches

    return get_close_matches(word, texts, n=1, cutoff=0)[0]


def as_on_sheets(evidence: Evidence, turn: Joined, entry: TurnEntry) -> TurnEntry:
    """Return the entry with the score on the player's own sheet, and what each sheet has if there are several."""
    pairs = _own_first(evidence, turn)
    if len(evidence.sheets) - evidence.has_record > 1:
        entry = replace(entry, copies=tuple(_copies(evidence, pairs)))
    if not turn.written:
        return replace(entry, announced=0, certain=False) if isinstance(entry, Play) else entry
    rows = [row for _sheet, row in pairs if row]
    if not rows:
        return replace(entry, announced=turn.recorded.announced if turn.recorded else turn.written[0].score)
    score = next((row.score for row in rows if row.score is not None), None)
    return replace(entry, announced=score, total=rows[0].total, line=rows[0].line)


def _copies(evidence: Evidence, pairs: Sequence[tuple[Sheet, Written | None]]) -> Iterator[Copy]:
    owners = [sheet.owner for sheet in evidence.sheets[evidence.has_record :]]
    for sheet, row in pairs:
        owner = evidence.players.index(sheet.owner) if sheet.owner and owners.count(sheet.owner) == 1 else None
        yield Copy(sheet.title, owner, row.score, row.total) if row else Copy(sheet.title, owner, skipped=True)
