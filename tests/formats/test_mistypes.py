import random
from contextlib import suppress
from functools import cache

import pytest

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.typed import placing
from scorekeeper.formats.typed.entries import Position, read_line
from scorekeeper.formats.typed.keywords import ENTRIES, NEAR_SYNONYMS, meaning
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.formats.typed.typos import read_as_meant
from scorekeeper.game.entries import Exchange, Undo
from scorekeeper.game.replay import replay
from scorekeeper.words.lexicon import Lexicon, bundled, packed
from tests.playing import typed

word_list = cache(bundled)


def position(rules, *lines, lexicon=None):
    game = typed(rules, *lines)
    return Position(game, replay(game), lexicon or word_list(game.rules.words.language))


def outcome(read, line, at):
    """The entry, the choices of a question, or the words of a refusal."""
    try:
        return read(line, at)
    except Ambiguous as question:
        return [choice.line for choice in question.choices]
    except ScorekeeperError as error:
        return str(error)


@pytest.mark.parametrize(
    ("rules", "line", "choices"),
    [
        ("slovodel", "З6 rybuf", ["З6 КНИГА"]),
        ("slovodel", "p6 rybuf 12 # late", ["З6 КНИГА 12"]),
        ("slovodel", "p6 rzbuf", ["З6 КНИГА"]),
        ("slovodel", "p6 ДОМ", ["З6 ДОМ"]),
        ("slovodel", "p6 [kt,", ["З6 ХЛЕБ"]),
        ("slovodel", "p6 [KT,", ["З6 ХЛЕБ"]),
        ("slovodel", "p7 ,tc", ["З7 БЕС"]),
        ("slovodel", "p7 yj;", ["З7 НОЖ"]),
        ("slovodel", "p6 rybu&f", ["З6 КНИГ?А"]),
        ("slovodel", "З7 ktc 5", ["З7 ЛЕС 5", "play З7 KTC 5"]),
        ("slovodel", "ktc", ["play ЛЕС", "play KTC"]),
        ("slovodel", "gfc", ["pass", "play ПАС"]),
        ("slovodel", "gfc 14", ["play ПАС 14"]),
        ("slovodel", "ПAC", ["pass", "play ПAC"]),
        ("slovodel", "j,vty f,d", ["exchange абв"]),
        ("slovodel", "обмен f,d", ["exchange абв"]),
        ("slovodel", "jcnfnjr P1 f,", ["left P1 аб"]),
        ("slovodel", "36 ДОМ 5", ["З6 ДОМ 5"]),
        ("slovodel", "36 ДОМ", ["З6 ДОМ", "play ДОМ 36"]),
        ("slovodel", "З6 Д0М", ["З6 ДОМ"]),
        ("slovodel", "счёт", ["sheet", "play СЧЁТ"]),
        ("slovodel", "отмна", ["undo", "play ОТМНА"]),
        ("slovodel", "обмн 3", ["exchange 3", "play ОБМН 3"]),
        ("slovodel", "обмен а и б", ["exchange А, Б", "exchange А, И, Б"]),
        ("german-8", "saeue 37", ["play SÄUE 37", "play SAEUE 37"]),
        ("german-8", "8H geuebt", ["8H GEÜBT", "play 8H GEUEBT"]),
        ("german-8", "8р яуше", ["8H ZEIT"]),
        ("german-8", "8H нуше", ["8H ZEIT"]),
        ("german-8", "8H ыэгу", ["8H SÄUE"]),
        ("german-8", "pasen", ["pass", "play PASEN"]),
        ("german-8", "passt", ["pass", "play PASST"]),
        ("german-8", "rückgängig", ["undo", "play RÜCKGÄNGIG"]),
        ("german-8", "tauschn DQ", ["exchange DQ"]),
        ("german-tournament", "pasen", ["pass", "play PASEN"]),
        ("english", "8р сфеы,", ["8H CATS?"]),
        ("english", "зфыы", ["pass", "play PASS"]),
        ("english", "chal", ["challenge", "play CHAL"]),
        ("english", "rack BLANK", ["rack ?", "rack B, L, A, N, K"]),
    ],
)
def test_what_was_meant_is_offered_and_no_choice_is_doubted_again(rules, line, choices):
    at = position(rules)
    assert outcome(read_as_meant, line, at) == choices
    for choice in choices:
        assert outcome(read_as_meant, choice, at) == outcome(read_line, choice, at)


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("6p lfh, r6 hjr 14", ["6З ДАР, К6 РОК 14"]),
        ("6p lfh? r6 hjr 14", ["6З ДАР, К6 РОК 14"]),
        ("63 ДАР 4", ["6З ДАР 4"]),
        ("P2: 6p lfh", ["P2: 6З ДАР"]),
        ("fix 1 p6 ktc", ["fix 1 З6 ЛЕС"]),
        ("fix 1 gfc", ["fix 1 pass", "fix 1 play ПАС"]),
        ("испрвить 1 З6 ЛЕС", ["fix 1 З6 ЛЕС"]),
    ],
)
def test_slips_in_a_game_under_way(line, choices):
    at = position("slovodel", "З6 ДОМ")
    assert outcome(read_as_meant, line, at) == choices


@pytest.mark.parametrize("line", ["З7 KOT", "з7 kot", "счёт 14", "З6 СЧЕТ", "отмна 24", "24", "play ktc", "", "# gfc"])
def test_these_stand_as_typed(line):
    at = position("slovodel")
    assert outcome(read_as_meant, line, at) == outcome(read_line, line, at)


def test_at_a_tournament_table_umlauts_are_offered_for_a_word_that_does_not_fit():
    at = position("german-tournament", "H8 BÄR")
    assert outcome(read_as_meant, "9G SAEUE", at) == ["9G SÄUE"]


@pytest.mark.parametrize("line", ["exch 3", "обменять 3", "поменять 3"])
def test_synonyms_of_exchange(line):
    assert read_as_meant(line, position("english")) == Exchange(3)


@pytest.mark.parametrize("line", ["отменить", "назад"])
def test_synonyms_of_undo(line):
    assert read_as_meant(line, position("slovodel", "З6 ДОМ")) == Undo(0)


def test_a_near_synonym_is_no_keyword():
    assert NEAR_SYNONYMS.keys() <= ENTRIES.keys()
    assert [word for words in NEAR_SYNONYMS.values() for word in words if meaning(word)] == []


@pytest.mark.parametrize(
    ("rules", "line", "tiles"),
    [
        ("german-8", "tauschen D, Q und Blanko", "DQ?"),
        ("german-8", "rest P1 E und ein Joker", "E?"),
        ("german-8", "tauschen UND", "UND"),
        ("english", "exchange Q and blank", "Q?"),
        ("english", "exchange Q, V, and a blank", "QV?"),
        ("english", "left P2 blank", "?"),
        ("english", "rack AEINRS + blank", "AEINRS?"),
        ("slovodel", "обмен А и пустая", "А?"),
        ("slovodel", "остаток P1 А и Б", "АБ"),
        ("slovodel", "обмен а, б и в", "АБВ"),
        ("slovodel", "обмен А И Б", "АИБ"),
        ("slovodel", "обмен а, и, б", "АИБ"),
        ("slovodel", "обмен И и пустая фишка", "И?"),
        ("slovodel", "рука а и б в г д е", "АИБВГДЕ"),
    ],
)
def test_tiles_as_people_list_them(rules, line, tiles):
    assert read_as_meant(line, position(rules)).tiles == tuple(tiles)


@pytest.mark.parametrize("rules", ["slovodel", "german-8", "english"])
def test_a_listed_word_with_a_square_or_a_score_is_never_doubted(rules):
    at = position(rules)
    near = [word.upper() for words in NEAR_SYNONYMS.values() for word in words if word in at.lexicon]
    for word in near + random.Random(1).sample(list(at.lexicon), 100):
        for line in (f"{at.state.rules.board.name(808)} {word}", f"{word.lower()} 24"):
            assert outcome(read_as_meant, line, at) == outcome(read_line, line, at)


def test_the_usual_line_is_searched_for_once(monkeypatch):
    at = position("german-8", "8D ZEHRST")
    searches = []
    search = placing.Offers
    monkeypatch.setattr(placing, "Offers", lambda *given: searches.append(given) or search(*given))
    for line in ("feuer 12", "poet", "verwalte"):
        outcome(read_as_meant, line, at)
    assert len(searches) == 3


PIECES = """
8H H8 p6 36 80 0 3 24 fix 1 P1: play gfc pasen passt saeue SÄUE poet кен ktc рфгы und и blank exchange left
j,vty , ; [ ] ? * . : # ß ( ) İ ² ٣ a 1O
"""


def random_lines(count):
    chance, pieces = random.Random(2), PIECES.split()
    for _ in range(count):
        yield "".join(chance.choice(pieces) + chance.choice(["", " ", " "]) for _ in range(chance.randint(1, 4)))


def test_at_a_tournament_table_no_question_depends_on_the_list():
    full = position("german-tournament", "H8 BÄR")
    nearly_empty = position("german-tournament", "H8 BÄR", lexicon=Lexicon("de", packed(["SAEUE", "PASEN"]), {}))
    for line in [*PIECES.split(), *random_lines(600)]:
        assert outcome(read_as_meant, line, full) == outcome(read_as_meant, line, nearly_empty)


@pytest.mark.parametrize(("rules", "opening"), [("slovodel", "З6 ДОМ"), ("german-8", "H8 BÄR")])
def test_any_line_is_read_as_typed_or_asked_about_or_refused(rules, opening):
    at = position(rules, opening)
    for line in random_lines(600):
        with suppress(ScorekeeperError):
            entry = read_as_meant(line, at)
            assert entry == outcome(read_line, line, at)
