"""The score sheet and the position: everything that a replay works out."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from scorekeeper.game.entries import Move, OnSheet, Play, Tiles
from scorekeeper.game.placement import Squares
from scorekeeper.game.scoring import ScoredWord
from scorekeeper.rules.alphabet import BLANK
from scorekeeper.rules.ruleset import RuleSet

TurnKind = Literal[
    "play", "pass", "exchange", "challenge", "withdrawn", "lost-turn", "overtime", "adjustment", "time-loss",
    "leftovers", "went-out",
]  # fmt: skip
FindingKind = Literal["score", "addition", "rack", "placement", "word", "result", "ruling"]
Stop = Literal["went-out", "stalled", "time"]
Reason = Stop | Literal["idle", "agreed", "anyway", "signed"]


class Turn(Struct, gc=False):
    """One line of the sheet. `total` is the player's computed total after it."""

    number: int
    player: int
    kind: TurnKind
    computed: int
    total: int
    entry: Move
    index: int
    announced: int | None = None
    line: int | None = None
    rack: Tiles | None = None
    words: Sequence[ScoredWord] = ()
    tiles: Tiles = ()
    notes: tuple[str, ...] = ()
    withdrawn: bool = False

    @property
    def laid(self) -> Squares:
        return self.entry.tiles if isinstance(self.entry, Play) else {}


class Finding(Struct, frozen=True):
    """Something for the director to look at. It is only `probable` if it rests on an uncertain play."""

    kind: FindingKind
    message: str
    turn: int | None = None
    line: int | None = None
    announced: int | None = None
    computed: int | None = None
    probable: bool = False


class LastPlay(Struct, frozen=True, gc=False):
    """What a successful challenge has to put back."""

    turn: Turn
    bag: int
    rack_size: int
    idle: int
    stall: int
    swaps: tuple[int, ...]


class GameState(Struct):
    """A game at one moment. Only the replay changes it."""

    rules: RuleSet
    players: tuple[str, ...]
    totals: list[int]
    rack_sizes: list[int]
    bag: int
    off_board: dict[str, int]
    """Tiles in the bag and on the racks, for the letters whose counts are known."""
    board: Squares = field(default_factory=dict)
    turns: list[Turn] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    index: int = 0
    """The place in the log of the entry being replayed."""
    to_move: int = 0
    rack: Tiles | None = None
    swaps: tuple[int, ...] = ()
    last_play: LastPlay | None = None
    must_miss: tuple[int, ...] = ()
    idle: int = 0
    """Turns since a tile was last laid."""
    stall: int = 0
    """Those of them that count towards a stalled game."""
    stopped: Stop | None = None
    stopped_by: int | None = None
    leftovers: dict[int, Tiles] = field(default_factory=dict)
    allowed: frozenset[str] = frozenset()
    ended: Reason | None = None
    signed: tuple[int, ...] | None = None
    counts: bool = True
    """False for the version of a game that the director has not chosen."""

    @property
    def finished(self) -> bool:
        return self.ended is not None

    @property
    def official(self) -> Sequence[int]:
        return self.signed or self.totals

    @property
    def announced(self) -> Sequence[int | None]:
        """The totals as the players have them. A line without a written score is taken as computed."""
        totals, written = [0] * len(self.players), False
        for turn in self.turns:
            total = turn.entry.total if isinstance(turn.entry, OnSheet) else None
            score = turn.computed if turn.announced is None else turn.announced
            totals[turn.player] = totals[turn.player] + score if total is None else total
            written = written or turn.announced is not None
        return totals if written else [None] * len(totals)

    @property
    def unseen(self) -> Counter[str]:
        """Tiles that are neither on the board nor on the rack that was entered."""
        return +Counter(self.off_board) - Counter(self.rack or ())

    @property
    def blanks_left(self) -> int:
        return self.off_board[BLANK]

    def write(self, player: int, kind: TurnKind, points: int, entry: Move) -> Turn:
        self.totals[player] += points
        turn = Turn(len(self.turns) + 1, player, kind, points, self.totals[player], entry, self.index)
        if isinstance(entry, OnSheet):
            turn.announced, turn.line, turn.rack = entry.announced, entry.line, entry.rack
        self.turns.append(turn)
        return turn

    def find(self, kind: FindingKind, message: str, turn: Turn) -> None:
        self.findings.append(Finding(kind, message, turn.number, turn.line))


def leaders(scores: Sequence[int]) -> list[int]:
    """The winner's seat, or all those who tie for first."""
    return [seat for seat, score in enumerate(scores) if score == max(scores)]
