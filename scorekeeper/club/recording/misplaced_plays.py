"""A play that fits only if an earlier one lay elsewhere."""

from collections.abc import Container, Iterator, Sequence
from itertools import islice
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.offers import Offer, Offers
from scorekeeper.audit.search import costs
from scorekeeper.club.recording.recording import Recording
from scorekeeper.errors import Illegal, ScorekeeperError
from scorekeeper.formats.typed.entries import play_in
from scorekeeper.formats.typed.keywords import local
from scorekeeper.formats.typed.placing import guide_for, play_line
from scorekeeper.formats.typed.plays import read_words
from scorekeeper.game.entries import Fix, Play
from scorekeeper.game.later_plays import keeping_later_words
from scorekeeper.game.locating import Word, lay_words, words_called
from scorekeeper.game.placement import Squares
from scorekeeper.game.replay import advance, replay
from scorekeeper.game.state import GameState, Turn
from scorekeeper.rules.alphabet import word_of

_TURNS_BACK = 12
_PLACES_TRIED = 4


class Relocation(Struct, frozen=True):
    """Another place for an earlier play. `fix` is the line that moves it, after which `board` is the board."""

    turn: Turn
    word: str
    square: str
    old_square: str
    fix: str
    board: Squares
    tiles: Squares
    """What the new play would then lay."""
    cost: float


def relocations(recording: Recording, line: str) -> list[Relocation]:
    """Return the ways to move one earlier play so that a typed play fits better, with the best first.

    None is found for a line that is no play, for a play that fits well, or while a missing word may be the cause.
    """
    state, guide = recording.state, guide_for(recording.state.rules, recording.lexicon)
    if state.missing:
        return []
    try:
        words, announced = read_words(play_in(line, state.players)[1], state)
        fitting = _fitting(state, words, announced, guide)
        ceiling = inf if fitting is None else fitting.cost - costs.MISPLACED
        if fitting is not None and _is_flawless(fitting, announced):
            return []
        # With its squares and its score, an unlisted cross-word is for the players to challenge.
        if fitting is not None and all(word.start for word in words) and announced in (None, fitting.points):
            return []
        found: list[Relocation] = []
        for turn in [turn for turn in state.turns if turn.words and not turn.withdrawn][-_TURNS_BACK:]:
            found += _moves_of(recording, turn, words, announced, guide)
    except ScorekeeperError:
        return []
    return sorted((each for each in found if each.cost < ceiling), key=lambda each: each.cost)


def _moves_of(
    recording: Recording, turn: Turn, words: Sequence[Word], announced: int | None, guide: Container[str] | None
) -> Iterator[Relocation]:
    rules = recording.state.rules
    for index, elsewhere, dearer in _other_places(replay(recording.game, before=turn.index), turn, guide):
        word, old = elsewhere.words[index], words_called(turn)[index]
        moved = replace(elsewhere.play, announced=turn.announced)
        try:
            change = keeping_later_words(Fix(turn.index, moved), recording.game, recording.state)
            after = advance(recording.state, recording.game.plus(change))
        except Illegal:
            continue
        offer = _fitting(after, words, announced, guide)
        if offer and _is_flawless(offer, announced) and _others_stand(recording.state, after, turn):
            fix = f"{local('fix')} {turn.number} {play_line(rules, elsewhere.words, turn.announced)}"
            square, old_square = (rules.board.name(each.squares.start, each.step) for each in (word, old))
            yield Relocation(
                turn, word_of(word.tiles), square, old_square, fix, after.board, offer.play.tiles, offer.cost + dearer
            )


def _other_places(before: GameState, turn: Turn, guide: Container[str] | None) -> Iterator[tuple[int, Offer, float]]:
    """Find the other faultless places for each word of a turn.

    Each comes as the word's index, the whole turn, and how much less likely it is.
    """
    words = words_called(turn)
    for index, word in enumerate(words):
        offers = Offers(before, [*words[:index], Word(word.tiles), *words[index + 1 :]], turn.announced, guide)
        as_laid = next((offer.cost for offer in offers if offer.play.tiles == turn.laid), inf)
        others = (offer for offer in offers.scoring_as_announced() if offer.play.tiles != turn.laid)
        for offer in islice(others, _PLACES_TRIED):
            yield index, offer, max(0.0, offer.cost - as_laid)


def _fitting(
    state: GameState, words: Sequence[Word], announced: int | None, guide: Container[str] | None
) -> Offer | None:
    """Return the likeliest place of a play. Words with squares have only one."""
    free = [Word(word.tiles) for word in words] if all(word.start for word in words) else words
    try:
        wanted = lay_words(state.rules.board, state.board, words).tiles if free is not words else None
        offers = Offers(state, free, announced, guide)
    except Illegal:
        return None
    return next((offer for offer in offers if wanted in (None, offer.play.tiles)), None)


def _is_flawless(offer: Offer, announced: int | None) -> bool:
    return not offer.unlisted and announced in (None, offer.points)


def _others_stand(state: GameState, after: GameState, moved: Turn) -> bool:
    """Return whether every other play makes the same words as before, for the same score."""

    def plays(state: GameState) -> list[tuple[list[str], int]]:
        others = [turn for turn in state.turns if isinstance(turn.entry, Play) and turn.index != moved.index]
        return [([word.text for word in turn.words], turn.computed) for turn in others]

    return plays(state) == plays(after)
