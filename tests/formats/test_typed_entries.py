import pytest

from scorekeeper.formats.typed.entries import Position, read_line
from scorekeeper.formats.typed.keywords import ENTRIES, MODIFIERS, meaning
from scorekeeper.formats.typed.questions import Ambiguous
from scorekeeper.game.entries import Adjust, End, Fix, Note, Pass
from scorekeeper.game.replay import replay
from tests.playing import played, refusal, scores, typed


@pytest.mark.parametrize(
    ("line", "tiles"),
    [
        ("8g cat", "C A T"),
        ("8G CAt", "C A T?"),
        ("8g cat?", "C A T?"),
        ("8G C*AT", "C? A T"),
        ("8G Cats", "C A T S"),
        ("8G Cats?", "C A T S?"),
        ("CAT 8G", "C A T"),
        ("8G САТ", "C A T"),
        ("  8G   CAT  # remark", "C A T"),
        ("G8 across CAT", "C A T"),
    ],
)
def test_spellings_of_a_play(line, tiles):
    assert played("english", line).board == dict(enumerate(tiles.split(), 807))


def test_latin_look_alikes_are_read_as_cyrillic():
    assert played("slovodel", "З6 KOT", "8E COT").turns[1].words[0].text == "СОТ"


def test_a_capitalised_word_whose_small_letters_could_be_blanks_is_asked_about():
    with pytest.raises(Ambiguous) as asked:
        typed("english", "8H Qi 22")
    assert [choice.line for choice in asked.value.choices] == ["8H QI 22", "8H QI? 22"]
    # Once both blanks are on the board, it cannot be.
    assert scores("english", "8H A?A?", "H7 Ta")[1] == 1
    assert scores("english", "8H A?A?", "J7 Qi")[1] == 11 + 1


def test_a_dot_stands_for_a_tile_on_the_board():
    assert scores("english", "8G CAT", "8G ...S", "H7 B.D") == [10, 6, 6]


@pytest.mark.parametrize(
    ("line", "announced"), [("6З ДАР, К6 РОК 14", 14), ("6З ДАР 9, К6 РОК 5", 14), ("6З ДАР, К6 РОК", None)]
)
def test_scores_after_several_words(line, announced):
    assert played("slovodel", "З6 ДОМ", line).turns[1].announced == announced


def test_a_score_after_only_some_words_is_refused():
    assert "one after each" in refusal("slovodel", "З6 ДОМ", "6З ДАР 9, К6 РОК")


def test_keywords_are_words_too():
    for line in ("NOTE 12", "NOTE I6 4", "end 12", "exchange 24", "delete 30"):
        assert "play " in refusal("english", "8G CAT", line)
    assert "КОНЕЦ 14" in refusal("slovodel", "конец 14")
    assert played("english", "8G CAT", "note: 12").turns[0].notes == ("12",)
    assert scores("english", "8H QUI", "H7 AQUA", "play QUIT 13")[2] == 13
    assert scores("english", "8G CAT", "exchange 2", "delete 2") == [10]


def test_every_keyword_is_understood_in_three_languages():
    for keyword, (russian, german, *_more) in (ENTRIES | MODIFIERS).items():
        assert meaning(russian.upper()) == meaning(german.title()) == keyword


def test_a_word_without_a_square_is_placed_only_if_one_placement_fits():
    assert played("english", "8G QAT", "QATS 13").board[810] == "S"
    with pytest.raises(Ambiguous) as asked:
        typed("english", "8G QAT", "QATS")
    assert {"8G QATS", "G8 QATS"} <= {choice.line for choice in asked.value.choices}
    assert "nowhere" in refusal("english", "8G QAT", "ABCDEFGHIJ")


def test_several_words_without_squares_are_placed_together():
    assert played("slovodel", "З6 ДОМ", "РЫ.АК, 6З ДАР, 8К БЫ").board[1010] == "К"


def test_names_match_in_any_case_and_by_an_unambiguous_part(club):
    players = ("Anna Berg", "Anna Roth")
    club.record("english", "adjust ROTH -5 late", "adjust anna berg +3", players=players)
    assert club.totals() == [3, -5]
    assert "Anna Berg; Anna Roth" in club.record("english", "adjust anna -5", players=players, code=2).err


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("note see slip #3", Note("see slip #3")),
        ("заметка: #3", Note("#3")),
        ("adjust P1 −10 slip #3 # twice", Adjust(-10, "slip #3 # twice", player=0)),
        ("adjust P1 10 slip #3 said -5", Adjust(10, "slip #3 said -5", player=0)),
        ("fix 1 adjust P2 +1 slip #3", Fix(0, Adjust(1, "slip #3", player=1))),
        ("end anyway hall #2 closes", End("hall #2 closes")),
        ("fix 1 pass # it was none", Fix(0, Pass())),
        ("pass # note this", Pass()),
        ("end # anyway", End()),
    ],
)
def test_free_text_has_no_comment_and_all_else_may(line, entry):
    game = typed("english", "8G CAT")
    assert read_line(line, Position(game, replay(game))) == entry


def test_a_comment_does_not_make_a_played_word_a_note():
    with pytest.raises(Ambiguous):
        typed("english", "note 8H # good")
