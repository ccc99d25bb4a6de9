"""Seeded games of listed words, dealt from a real bag and scored by the reference scorer, and their score sheets."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

from scorekeeper.game.locating import Word
from scorekeeper.rules.loading import preset
from scorekeeper.words.lexicon import bundled
from tests import reference
from tests.ranker import Ranker

NAMES = ("Anna", "Ben")
_WORDS_TRIED = 12


@dataclass
class Played:
    """`words` are in the order in which they were laid, and are none for a pass."""

    words: list
    tiles: dict
    score: int


@cache
def word_list(rules_name):
    return bundled(preset(rules_name).words.language)


@cache
def _by_letters(rules_name, longest):
    found = defaultdict(list)
    for word in word_list(rules_name):
        if len(word) <= longest:
            found["".join(sorted(word))].append(word)
    return found


def _bag(rules):
    """Where the counts are not known, another Russian set's stand in."""
    counts = rules.counts if rules.counts_known else preset("erudit").counts | {"?": 0}
    return list(Counter(counts).elements())


def reference_score(rules, board, tiles):
    def cell(square):
        return square // 100 - 1, square % 100 - 1

    grid = {cell(square): tile for square, tile in (board | tiles).items()}
    return reference.score(rules, grid, set(map(cell, tiles)))


@cache
def real_game(rules_name, seed, most_turns=60, long_words=False):
    """With `long_words` the players try their longest words first, so that they get bonuses."""
    rules, chance = preset(rules_name), Random(seed)
    bag = _bag(rules)
    chance.shuffle(bag)
    del bag[rules.bag_size :]
    racks = [[bag.pop() for _tile in range(rules.rack)] for _name in NAMES]
    board, turns = {}, []
    while all(racks) and len(turns) < most_turns and (len(turns) < 2 or turns[-1].words or turns[-2].words):
        rack = racks[len(turns) % 2]
        ranker, words, tiles = Ranker(rules, board, word_list(rules_name)), [], {}
        for _word in range(chance.choice([1, 1, 2, 2, 3]) if rules.plays.several_words else 1):
            if found := _good_word(rules, chance, ranker, board, rack, tiles, words, long_words):
                words.append(found[0])
                for square in found[1].keys() - tiles.keys():
                    rack.remove("?" if "?" in found[1][square] else found[1][square])
                tiles = found[1]
        turns.append(Played(words, tiles, reference_score(rules, board, tiles) if tiles else 0))
        board |= tiles
        while bag and len(rack) < rules.rack:
            rack.append(bag.pop())
    return turns


def _good_word(rules, chance, ranker, board, rack, earlier, words, long_words):
    """The best place among those of a few words that the rack can make, with the turn's tiles."""
    stand_in = chance.choice([tile for tile in _bag(rules) if tile != "?"])
    letters = sorted(stand_in if tile == "?" else tile for tile in rack)
    through = ["", *sorted({tile[0] for tile in (board | earlier).values()})]
    parts = {"".join(part) for size in range(1, len(letters) + 1) for part in combinations(letters, size)}
    keys = {"".join(sorted(part + letter)) for part in parts for letter in through}
    by_letters = _by_letters(rules.name, rules.rack + 1 if long_words else 8)
    possible = sorted(word for key in keys for word in by_letters.get(key, ()))
    chance.shuffle(possible)
    if long_words:
        possible.sort(key=lambda word: len(word) < rules.rack)
    best, placed = None, 0
    for word in possible[: 10 * _WORDS_TRIED]:
        offers = [offer for offer in ranker.offers(Word(list(word)), None, earlier) if _is_clean(offer, words)]
        for offer in offers:
            tiles = _from_rack(rack, {at: tile for at, tile in offer.tiles.items() if at not in earlier}, stand_in)
            if tiles and (best is None or offer.points > best[0]):
                best = offer.points, word, earlier | tiles
        placed += bool(best and offers)
        if placed == _WORDS_TRIED:
            break
    return best and best[1:]


def _is_clean(offer, earlier_words):
    keeps_earlier_words = set(earlier_words) <= {word.text for word in offer.made}
    return keeps_earlier_words and not offer.unlisted and not offer.blanks and offer.cost < 6.8


def _from_rack(rack, tiles, stand_in):
    rest, laid = list(rack), {}
    for square, tile in tiles.items():
        held = "?" if tile not in rest and tile == stand_in else tile
        if held not in rest:
            return None
        rest.remove(held)
        laid[square] = tile + "?" * (held == "?")
    return laid


def rows_of(turns, words_of=NAMES):
    """As [name, words, score], with the words of only these players."""
    rows = []
    for index, turn in enumerate(turns):
        name = NAMES[index % 2]
        rows.append([name, " ".join(turn.words) * (name in words_of) if turn.words else "-", turn.score])
    return rows


def save_sheet(path, rows, header=("Player", "Word", "Score")):
    Path(path).write_text("\n".join(";".join(map(str, row)) for row in [header, *rows]), encoding="utf-8")
    return path


def board_text(rules, board):
    def written(tile):
        return tile[:-1].lower() if tile.endswith("?") else tile

    rows = rules.board.lines[: rules.board.size]
    return "".join("".join(written(board.get(square, ".")) for square in row) + "\n" for row in rows)


def final_board(turns):
    return {square: tile for turn in turns for square, tile in turn.tiles.items()}


def save_board(path, rules_name, turns):
    Path(path).write_text(board_text(preset(rules_name), final_board(turns)), encoding="utf-8")
    return path
