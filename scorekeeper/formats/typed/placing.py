"""A typed play without its squares: the one place that is meant, or the choice between several."""

from collections.abc import Container, Sequence
from itertools import islice
from typing import TypeVar

from msgspec import Struct

from scorekeeper.audit.offers import Offer, Offers, with_blanks
from scorekeeper.errors import Illegal
from scorekeeper.formats.typed.keywords import local
from scorekeeper.formats.typed.questions import LineChoice, WhichPlace
from scorekeeper.game.entries import Play
from scorekeeper.game.locating import Word
from scorekeeper.game.scoring import bonus_for
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import word_written
from scorekeeper.language import _
from scorekeeper.rules.alphabet import BLANK, THROUGH, Alphabet, word_of
from scorekeeper.rules.ruleset import RuleSet

Listed = TypeVar("Listed", bound=Container[str])

MOST_OFFERED = 30
"""The most places that are offered. Any other place is quicker to type than to find."""


class Pointing(Struct, frozen=True):
    """The places that a recorder who sees the board has picked, one word at a time."""

    settled: Sequence[Word] = ()
    """The words of the turn on the squares that were picked. Only those before `word` stay, unless retyped."""
    word: int | None = None
    """The index of the word whose places are wanted. None stands for the last without a square."""


def guide_for(rules: RuleSet, lexicon: Listed | None) -> Listed | None:
    """Return the list that helps to place words.

    In a tournament, even their order must not tell which words are good.
    """
    return None if rules.words.tournament else lexicon


def place(
    state: GameState,
    words: Sequence[Word],
    announced: int | None,
    lexicon: Container[str] | None,
    pointing: Pointing | None = None,
) -> Play:
    """Return the play on the only place that gives the score and makes only listed cross-words.

    Raises Illegal if the words fit nowhere, and otherwise WhichPlace. With `pointing` it always asks.
    """
    guide = guide_for(state.rules, lexicon)
    called = ", ".join(word_of(word.tiles) for word in words)
    free = [index for index, word in enumerate(words) if word.start is None]
    if pointing is None:
        offers = Offers(state, words, announced, guide)
        if only := _only(offers):
            return only.play
        likeliest = list(islice(offers, MOST_OFFERED))
    else:
        index = pointing.word if pointing.word is not None and pointing.word in free else free[-1]
        offers = Offers(state, _settled(words, pointing.settled[:index]), announced, guide)
        likeliest = list(islice(offers.differing_in(index), MOST_OFFERED))
    if not likeliest:
        raise Illegal(_("{word} fits nowhere on the board. Type it with its square to see why.", word=called))
    choices = [choice_of(state.rules, offer, announced) for offer in likeliest]
    question = _("Where does {word} lie?", word=called)
    raise WhichPlace(f"{question} {choices[0].warning}".rstrip(), choices, state.board, free)


def _settled(words: Sequence[Word], picks: Sequence[Word]) -> list[Word]:
    settled = list(words)
    for index, (word, picked) in enumerate(zip(words, picks)):
        if word.start is None and list(word.tiles) == list(picked.tiles):
            settled[index] = picked
    return settled


def _only(offers: Offers) -> Offer | None:
    """Return the offer if the words have just one place.

    It is taken even with a wrong score, which is then a finding.
    """
    if not offers.exhaustive:
        return None
    found = list(islice(offers.scoring_as_announced(), 2)) or list(islice(offers, 2))
    return found[0] if len(found) == 1 and not found[0].unlisted else None


def choice_of(rules: RuleSet, offer: Offer, announced: int | None) -> LineChoice:
    """Return a place as a recorder sees it: its line, what each word scores, and what speaks against it."""
    terms = [f"{word_written(word)} {word.points}" for word in offer.made]
    if bonus := bonus_for(rules, len(offer.play.tiles)):
        terms.append(_("bonus {points}", points=bonus))
    hint = terms[0] if len(terms) == 1 else f"{' + '.join(terms)} = {offer.points}"
    blanks = [_with_blanks(rules, offer, squares, announced) for squares in offer.blanks]
    line = play_line(rules, offer.words, announced)
    warning = _warning(rules, offer, announced)
    return LineChoice(line, hint, offer.play.tiles, words=offer.words, warning=warning, with_blanks=blanks)


def _with_blanks(rules: RuleSet, offer: Offer, squares: Sequence[int], announced: int | None) -> LineChoice:
    tiles = offer.play.tiles | {square: offer.play.tiles[square] + BLANK for square in squares}
    named = ", ".join(f"{offer.play.tiles[square]} {rules.board.name(square)}" for square in squares)
    line = play_line(rules, with_blanks(offer.words, squares), announced)
    return LineChoice(line, _("blank: {tiles}", tiles=named), tiles)


def _warning(rules: RuleSet, offer: Offer, announced: int | None) -> str:
    square = rules.board.name(offer.words[0].squares.start, offer.words[0].step)
    said = []
    if offer.unlisted:
        said.append(_("At {square} it makes {words}: not in the list.", square=square, words=", ".join(offer.unlisted)))
    if offer.blanks and not offer.miscount:
        said.append(_("At {square} it scores {announced} only with a blank.", square=square, announced=announced))
    elif announced not in (None, offer.points):
        message = _("At {square} it scores {points}, not {announced}.")
        said.append(message.format(square=square, points=offer.points, announced=announced))
    if offer.miscount:
        said.append(offer.miscount.sentence(rules))
    return " ".join(said)


def play_line(rules: RuleSet, words: Sequence[Word], announced: int | None) -> str:
    """Return a line that reads as exactly this play."""
    parts = []
    for word in words:
        spelling = _spelling(rules.alphabet, word.tiles)
        parts.append(f"{rules.board.name(word.start, word.step)} {spelling}" if word.start else spelling)
    line = ", ".join(parts)
    if not words[0].start:
        # The first word could be taken for a keyword.
        line = f"{local('play')} {line}"
    return line if announced is None else f"{line} {announced}"


def _spelling(alphabet: Alphabet, tiles: Sequence[str]) -> str:
    """Spell a word. A tile gets brackets where two tiles could be read as one, like C and H in Spanish."""
    letters = [tile.rstrip(BLANK) for tile in tiles]
    if alphabet.pieces("".join(letters)) == letters:
        return "".join(tiles)
    bracketed = [tile if tile == THROUGH else tile.replace(bare, f"[{bare}]") for tile, bare in zip(tiles, letters)]
    return "".join(bracketed)
