"""The racks for a log of two players: those that were recorded, and the tiles that follow from the game.

No tile is guessed here. Tiles that are played or left over were on the rack ever since the player last drew, so once
the bag is empty the racks are whole. A recorded rack that the game contradicts gives way to those tiles.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from scorekeeper.game.entries import Tiles
from scorekeeper.game.state import GameState, Turn
from scorekeeper.rules.alphabet import on_rack


class Racks(Struct, frozen=True):
    """The tiles known to be held `before` and `after` each turn, by turn number, and at the `last`, by seat.

    `spare` has, for each pass and exchange, a rack's worth of the tiles that are on neither rack for all we know.
    """

    before: dict[int, Tiles]
    after: dict[int, Tiles]
    last: list[Tiles]
    spare: dict[int, Tiles]


class _Hand(Struct):
    """A player's rack at a turn, or with no turn at the end of the record."""

    player: int
    turn: Turn | None
    size: int
    off_board: Counter[str]
    bag_is_empty: bool
    known: Counter[str]
    """The tiles that are sure to be on it."""

    @property
    def spent(self) -> Counter[str]:
        """The tiles that leave the rack in this turn."""
        return _used(self.turn) if self.turn and not self.turn.withdrawn else Counter()

    @property
    def is_exchange(self) -> bool:
        return self.turn is not None and self.turn.kind == "exchange"

    def add(self, tiles: Counter[str]) -> bool:
        """Add tiles to those known to be on the rack, if they can be there. Returns whether they were added."""
        together = self.known | tiles
        available = all(count <= self.off_board.get(tile, count) for tile, count in together.items())
        if together.total() > self.size or not available:
            return False
        self.known = together
        return True


def racks_held(state: GameState) -> Racks:
    """All that is known of the racks in a game of two."""
    hands = _hands(state)
    by_player = [[hand for hand in hands if hand.player == seat] for seat in (0, 1)]
    # What the board and the leftovers show comes first, because recorded racks are often wrong.
    _add_leftovers(state, hands[-2:])
    _spread(state, hands, by_player)
    for index in reversed(range(len(hands))):
        _add_recorded(hands[index], _opposite(hands, index))
    _spread(state, hands, by_player)

    racks = Racks({}, {}, [_in_order(hand) for hand in hands[-2:]], {})
    for index, hand in enumerate(hands):
        if hand.turn and hand.turn.kind != "play":
            racks.spare[hand.turn.number] = _spare(hand, _opposite(hands, index))
    for own in by_player:
        for hand, following in pairwise(own):
            if hand.turn:
                racks.before[hand.turn.number] = _in_order(hand)
                racks.after[hand.turn.number] = _in_order(following)
    played_from: Tiles = ()
    for turn in state.turns:
        if turn.kind == "play":
            played_from = racks.before[turn.number]
        elif turn.kind == "withdrawn":
            racks.before[turn.number] = played_from
    return racks


def _used(turn: Turn) -> Counter[str]:
    return Counter(map(on_rack, turn.laid.values())) or Counter(turn.tiles)


def _hands(state: GameState) -> list[_Hand]:
    """Make a hand for each turn that a player took or lost, and a last hand for each player."""
    rules = state.rules
    off_board, bag, sizes = Counter(rules.counts), rules.bag_size - 2 * rules.rack, [rules.rack] * 2
    hands = []
    for turn in state.turns:
        if turn.kind not in ("play", "pass", "exchange", "lost-turn"):
            continue
        hand = _Hand(turn.player, turn, sizes[turn.player], off_board.copy(), not bag, _used(turn))
        hands.append(hand)
        if turn.kind == "play":
            spent = hand.spent
            off_board.subtract({tile: count for tile, count in spent.items() if tile in off_board})
            drawn = min(bag, spent.total())
            bag -= drawn
            sizes[turn.player] += drawn - spent.total()
    return hands + [_Hand(seat, None, sizes[seat], off_board, not bag, Counter()) for seat in (0, 1)]


def _add_leftovers(state: GameState, last: Sequence[_Hand]) -> None:
    for turn in state.turns:
        if turn.kind == "leftovers":
            last[turn.player].add(Counter(turn.tiles))
        elif turn.kind == "went-out":
            last[1 - turn.player].add(Counter(turn.tiles))


def _opposite(hands: Sequence[_Hand], index: int) -> _Hand:
    """The opponent's rack at the same moment. It stays as it is until the opponent's next turn."""
    later = (hands[other] for other in range(min(index, len(hands) - 2), len(hands)))
    return next(hand for hand in later if hand.player != hands[index].player)


def _add_recorded(hand: _Hand, opposite: _Hand) -> None:
    if hand.turn is None or not hand.turn.rack:
        return
    recorded = Counter(hand.turn.rack)
    on_both_racks = recorded + opposite.known
    if all(on_both_racks[tile] <= hand.off_board.get(tile, on_both_racks[tile]) for tile in recorded):
        hand.add(recorded)


def _spread(state: GameState, hands: Sequence[_Hand], by_player: Sequence[Sequence[_Hand]]) -> None:
    """Carry what is known from rack to rack, until nothing more follows."""
    while True:
        before = [hand.known for hand in hands]
        for own in by_player:
            _carry_back(own)
            _carry_on(own)
        if state.rules.counts_known:
            _add_the_rest(hands)
        if before == [hand.known for hand in hands]:
            return


def _carry_back(own: Sequence[_Hand]) -> None:
    for hand, following in reversed(list(pairwise(own))):
        draws = hand.is_exchange or (hand.spent and not hand.bag_is_empty)
        if not draws:
            hand.add(hand.spent + following.known)


def _carry_on(own: Sequence[_Hand]) -> None:
    for hand, following in pairwise(own):
        put_back_unseen = hand.is_exchange and not hand.spent
        is_recorded = following.turn is not None and following.turn.rack
        if not put_back_unseen and not is_recorded:
            following.add(hand.known - hand.spent)


def _add_the_rest(hands: Sequence[_Hand]) -> None:
    """Complete racks once the bag is empty. If one rack is whole, the other holds all remaining tiles."""
    for index, hand in enumerate(hands):
        if hand.bag_is_empty:
            opposite = _opposite(hands, index)
            if opposite.known.total() == opposite.size:
                hand.add(hand.off_board - opposite.known)
            if hand.known.total() == hand.size:
                opposite.add(hand.off_board - hand.known)


def _spare(hand: _Hand, opposite: _Hand) -> Tiles:
    """Give the commonest of the tiles that are neither on the board nor known to be on a rack."""
    unseen = hand.off_board - hand.known - opposite.known
    return tuple(tile for tile, count in unseen.most_common() for _each in range(count))[: hand.size]


def _in_order(hand: _Hand) -> Tiles:
    """Give a rack in its recorded order, or else sorted, so that it cannot spell UNKNOWN."""
    recorded = hand.turn.rack if hand.turn else None
    return recorded if recorded and Counter(recorded) == hand.known else tuple(sorted(hand.known.elements()))
