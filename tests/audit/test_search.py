"""The search and the ranking, against the reference scorer and the engine's own rules of placement."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from scorekeeper.audit.offers import Offers
from scorekeeper.audit.rebuilding import Called, FinalBoard, rebuild
from scorekeeper.audit.recount.align_sheets import join
from scorekeeper.audit.recount.sheets import Sheet, Written
from scorekeeper.errors import Illegal
from scorekeeper.game.locating import Word, lay_words
from scorekeeper.game.placement import check_placement, runs_made
from scorekeeper.rules.loading import preset
from tests.dealer import deal
from tests.playing import played
from tests.real_words import final_board, real_game, reference_score, word_list

ENGLISH = preset("english")


@pytest.mark.parametrize("name", ["english", "slovodel", "erudit", "spanish", "english-super"])
@pytest.mark.parametrize("seed", range(3))
def test_every_offer_scores_as_the_reference_does(name, seed):
    rules, chance = preset(name), Random(seed)
    state = played(rules, *deal(rules, seed).lines[:6])
    letters = sorted(tile.rstrip("?") for tile in state.board.values())
    words, checked = [], 0
    for _word in range(3 if rules.plays.several_words else 1):
        words.append(Word(chance.choices(letters, k=2)))
        for offer in islice(Offers(state, words, chance.randint(3, 15), None), 100):
            assert offer.points == reference_score(rules, state.board, offer.play.tiles)
            checked += 1
    assert checked > 10


@pytest.mark.parametrize("seed", range(4))
def test_the_offers_are_exactly_the_legal_placements(seed):
    state = played(ENGLISH, *deal(ENGLISH, seed).lines[:5])
    letters, legal = Random(seed).sample("AEIONRT", 2 + seed), set()
    for line in ENGLISH.board.lines:
        for start in line:
            with suppress(Illegal):
                tiles = lay_words(ENGLISH.board, state.board, [Word(letters, start, line.step)]).tiles
                check_placement(ENGLISH, state.board | tiles, tiles, runs_made(state.board | tiles, tiles))
                legal.add(frozenset(tiles.items()))
    offers = Offers(state, [Word(letters)], None, word_list("english"))
    assert legal and {frozenset(offer.play.tiles.items()) for offer in offers} == legal


def test_nonsense_ranks_below_a_good_place_with_a_miscount():
    state = played("german-8", "8D ZEHRST", "E7 VERWALTEN")
    # 15A DOLINE scores 27.
    for announced in (25, 26, 28, 29):
        first, *others = Offers(state, [Word(list("DOLINE"))], announced, word_list("german-8"))
        assert first.unlisted == [] and any("IVERWALTEN" in offer.unlisted for offer in others)


@pytest.mark.parametrize("name", ["english", "german-8"])
@pytest.mark.parametrize("seed", range(2))
def test_scores_and_the_board_give_the_order_of_play(name, seed):
    turns = [turn for turn in real_game(name, seed, 12) if turn.words]
    called = [Called([], turn.score) for turn in turns]
    plays = rebuild(preset(name), called, word_list(name), FinalBoard(final_board(turns)))
    certain = [(play.tiles, turn.tiles) for play, turn in zip(plays, turns) if play.certain]
    assert len(certain) >= 8 and all(found == laid for found, laid in certain)


@pytest.mark.parametrize("words", [True, False])
@pytest.mark.parametrize("seen", ["B", None])
def test_a_doubtful_square_may_hold_another_tile(words, seen):
    tiles = {804: "Q", 805: "U", 806: "I", 807: "L", 808: "T", 809: "S"}
    misread = {square: tile for square, tile in (tiles | {809: seen}).items() if tile}
    called = [Called([Word(list(word))] * words, score) for word, score in [("QUILT", 48), ("QUILTS", 15)]]
    plays = rebuild(ENGLISH, called, word_list("english"), FinalBoard(misread, frozenset({809})))
    assert plays[0].tiles | plays[1].tiles == tiles


def test_progress_only_goes_forward():
    steps = []
    called = [Called([Word(list("QUILT"))], 47), Called([Word(list("QUILTS"))], 15)]
    rebuild(ENGLISH, called, None, watcher=lambda done, total: steps.append(done / total))
    assert steps and steps == sorted(steps) and steps[-1] <= 1


@pytest.mark.parametrize("seed", range(20))
def test_two_sheets_line_up_whatever_each_skips(seed):
    chance, names = Random(seed), ["Anna", "Ben"]
    scores = chance.sample(range(5, 90), 16)
    skipped = chance.sample(range(16), 2)
    sheets = [
        Sheet(names, [Written(names[turn % 2], "play", score) for turn, score in enumerate(scores) if turn != skip])
        for skip in skipped
    ]
    joined = join(names, sheets, 0)
    if abs(skipped[0] - skipped[1]) != 2:
        assert [turn.written[0].score for turn in joined] == scores
    # Where each sheet has just one of a player's two turns in a row, those look like one turn with two scores.
    assert {row.score for turn in joined for row in turn.written} == set(scores)
