import pytest

from scorekeeper.audit.findings import examine, winner_changes
from scorekeeper.words.lexicon import bundled
from tests.playing import played


@pytest.mark.parametrize(
    ("rules", "lines", "cause"),
    [
        # HE under CAT: HE 4+2, AH 1+4, TE 1+2, which makes 14.
        ("english", ["8G CAT", "9H HE 9"], "cross-word AH (5)"),
        ("english", ["8G CAT", "9H HE 6"], "All the cross-words"),
        ("english", ["8G CAT", "9H HE 12"], "premium on I9 was probably missed."),
        ("english", ["8G CAT", "9H HE 13"], "premium on I9 was probably missed in HE"),
        ("english", ["8G CAT", "8G CATS 12"], "H8 was probably counted, but it is spent"),
        ("english", ["8H RETAINS 16"], "bonus of 50 was probably forgotten"),
        ("german-8", ["H8 REISEND 66"], "needs all 8 tiles"),
        ("english", ["8H Q?I 22"], "counted as a real Q"),
        ("english", ["8H QI 2"], "Q on H8 is probably a blank"),
        ("wespa", ["8H QI 27"], "challenge bonus of 5"),
        ("english", ["8D QUILT 84"], "digits"),
        ("slovodel", ["З6 ДОМ", "6З ДАР, К6 РОК 18"], "in both words"),
        ("slovodel", ["З4 ЛАМПА", "4Г СОКОЛ, Г4 СУ 18"], "in СУ, where it gives less"),
    ],
)
def test_the_likely_miscount_is_named(rules, lines, cause):
    [finding] = examine(played(rules, *lines))
    assert cause in finding.message


def test_no_cause_is_offered_unless_it_gives_the_announced_number():
    [finding] = examine(played("english", "8G CAT 17"))
    assert finding.message.endswith("which scores 10.")


def test_the_three_scores_stay_apart_and_a_changed_winner_is_seen():
    state = played("english", "8G CAT 5", "8G CATS 6")
    assert (state.announced, state.totals, state.official) == ([5, 6], [10, 6], [10, 6])
    assert winner_changes(state) and not winner_changes(played("english", "8G CAT 12", "8G CATS 6"))


def test_every_word_of_a_play_is_checked_until_it_is_allowed():
    lines = ["8G CAT", "9G AH"]
    assert [finding.message[:2] for finding in examine(played("english", *lines), bundled("en"))] == ["CA"]
    assert examine(played("english", *lines, "allow ca"), bundled("en")) == []


def test_a_tournament_reveals_nothing_until_the_game_is_over():
    assert examine(played("naspa", "8G CTA"), bundled("en")) == []
    assert "word" in [finding.kind for finding in examine(played("naspa", "8G CTA", "end anyway x"), bundled("en"))]
