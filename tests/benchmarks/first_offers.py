"""How often the first offer is the true place, when the announced score has each miscount that the audit knows."""

from collections import Counter, defaultdict
from itertools import islice
from random import Random

from msgspec.structs import replace

from scorekeeper.audit.miscounts import SENTENCES, miscounts
from scorekeeper.audit.offers import Offers
from scorekeeper.game.entries import Play
from scorekeeper.game.locating import Word
from scorekeeper.game.record import Game
from scorekeeper.game.replay import advance, replay
from scorekeeper.rules.loading import preset
from tests.real_words import NAMES, real_game, word_list

SEEDS = range(3000, 3006)
"""The costs were chosen on other seeds."""
RIGHT, SMALL = "right score", "off by one or two"


def first_offers(_folder):
    """Print a row for each cause. Every second game is dealt to players who look for bonuses."""
    counts = defaultdict(Counter)
    for name in ("slovodel", "german-8", "english"):
        rules = preset(name)
        if name == "english":
            # No home preset has a bonus for a failed challenge.
            rules = replace(rules, failed_challenge=preset("wespa").failed_challenge)
        for seed in SEEDS:
            plays = _plays(rules, real_game(name, seed, long_words=seed % 2))
            count_offers(counts, plays, word_list(name), Random(seed))
    print_rows(counts)


def count_offers(counts, plays, lexicon, chance):
    """Count by cause. Each of the `plays` is the state before it, its turn, and the words that were called."""
    for before, turn, words in plays:
        letters = {square: tile.rstrip("?") for square, tile in turn.laid.items()}
        for cause, announced in _announced(before.rules, turn, words, chance).items():
            offers = Offers(before, [Word(list(word)) for word in words], announced, lexicon)
            is_true = [offer.play.tiles == letters for offer in islice(offers, 3)]
            has_rival = any(offer.play.tiles != letters for offer in offers.scoring_as_announced())
            counts[cause].update(plays=1, first=any(is_true[:1]), three=any(is_true))
            if not has_rival:
                counts[cause].update(alone=1, first_alone=any(is_true[:1]))


def print_rows(counts):
    print("cause: plays, first offer right, among the first three, first where no other place has the number")
    for cause in (RIGHT, *SENTENCES, SMALL):
        if own := counts.get(cause):
            shares = (own["first"] / own["plays"], own["three"] / own["plays"], own["first_alone"] / own["alone"])
            print(f"{cause}: {own['plays']}, " + ", ".join(f"{share:.1%}" for share in shares))


def _plays(rules, turns):
    game = Game(rules, NAMES)
    state = replay(game)
    for dealt in turns:
        if dealt.words and state.takes_turns:
            game = game.plus(Play(dealt.tiles))
            before, state = state, advance(state, game)
            # An opening play and its mirror image cannot be told apart.
            if before.board:
                yield before, state.turns[-1], dealt.words


def _announced(rules, turn, words, chance):
    """One number for each cause that can happen to this play. Blanks are never marked."""
    numbers = defaultdict(list)
    made = sorted(turn.words, key=lambda word: word.text != words[0])
    for miscount in miscounts(rules, made, turn.laid):
        if miscount.off_by and turn.computed + miscount.off_by > 0 and miscount.cause != "blank-unmarked":
            numbers[miscount.cause].append(turn.computed + miscount.off_by)
    numbers[RIGHT] = [turn.computed]
    numbers[SMALL] = [turn.computed + off_by for off_by in (-2, -1, 1, 2)]
    if any("?" in tile for tile in turn.laid.values()):
        numbers["blank-unmarked"] = [turn.computed]
    return {cause: chance.choice(own) for cause, own in numbers.items()}
