import pytest

from scorekeeper.club.recording.new_game import new_game
from scorekeeper.club.recording.recording import Recording
from scorekeeper.errors import Illegal
from scorekeeper.formats.gcg.reading import read_gcg
from scorekeeper.game.entries import Challenge
from scorekeeper.rules.loading import preset
from scorekeeper.store.database import NoDatabase
from tests.playing import typed

# CAT scores 10, and TO below it makes TO, AT and TO for 8. Each challenged word that is good gives 5.
UPHELD = ("8G CAT", "9H TO", "challenge AT valid")


def recorded(*lines):
    game = new_game("wespa", "Anna", "Ben")
    for line in lines:
        game.enter(line)
    return game


@pytest.mark.parametrize(
    "entry",
    [
        "challenge at valid",
        "challenge valid",
        "challenge TO AT invalid",
        "insert 3 challenge AT valid",
        Challenge(("AT",), True),
        Challenge(("TO", "TO"), True),
        Challenge((), True),
    ],
)
def test_an_upheld_word_cannot_be_challenged_again(entry):
    game = recorded(*UPHELD)
    with pytest.raises(Illegal, match="challenged again"):
        game.enter(entry)
    assert (game.totals, len(game.game.log)) == ([10, 13], 3)


def test_a_fix_cannot_make_a_second_challenge():
    game = recorded(*UPHELD, "challenge TO valid")
    for line in ("fix 4 challenge AT valid", "fix 3 challenge TO valid"):
        with pytest.raises(Illegal, match="challenged again"):
            game.enter(line)
    assert game.totals == [10, 18]


def test_a_challenge_may_be_corrected_and_a_later_play_of_the_word_challenged():
    assert recorded(*UPHELD, "fix 3 challenge AT TO valid").totals == [10, 18]
    assert recorded(*UPHELD, "undo", "challenge AT valid").totals == [10, 13]
    assert recorded("8G AT", "challenge valid", "G8 AT", "challenge valid").totals == [4 + 5, 3 + 5]


def test_a_challenge_that_a_log_has_paid_is_not_paid_again():
    log = read_gcg(">a: 8G CAT +10 10\n>a: (challenge) +5 15\n#player2 b B", preset("wespa"))
    with pytest.raises(Illegal, match="challenged again"):
        Recording(NoDatabase(), log).enter("challenge valid")


def test_a_stored_game_with_a_second_challenge_keeps_its_totals_and_goes_on():
    game = Recording(NoDatabase(), typed("wespa", *UPHELD, "challenge AT valid"))
    for line in ("pass", "undo"):
        game.enter(line)
    assert game.totals == [10, 18]
    game.enter("delete 4")
    assert game.totals == [10, 13]
