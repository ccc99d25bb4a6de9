"""A recorder's slips on a table's page: a wrong square in an earlier turn, the board's edge, and a double tap."""

import pytest

from tests.web.phone import at_a_table
from tests.web.test_browser_offline import confirm_offline, stored


def send_again(phone, question):
    phone.decide("send")
    phone.shows(question, "#question")
    phone.tap("#question .main")


def correct(phone, turn, kind):
    phone.tap(f'[data-turn="{turn}"]')
    phone.tap(f'[data-correct="{kind}"]')


@pytest.mark.parametrize("is_corrected_offline", [False, True])
def test_a_correction_goes_ahead_of_the_plays_that_it_lets_fit(club, serve, visit, is_corrected_offline):
    _server, phone = at_a_table(club, serve, visit, "english")
    phone.lay(808, "CAT")
    phone.confirm(10)
    phone.has_turns(1)
    phone.set_offline()
    confirm_offline(phone, 809, "TOE", down=True)
    confirm_offline(phone, 807, "CATS")
    if not is_corrected_offline:
        phone.set_offline(False)
        phone.shows("holds A, not T", "#held")
    correct(phone, 1, "fix")
    phone.expect("#held").to_be_hidden()
    phone.tap_square(807)
    phone.confirm("" if is_corrected_offline else 10)
    if is_corrected_offline:
        phone.shows("Correction of turn 1: 8G CAT", "#outbox")
        phone.set_offline(False)
    phone.shows("this may fit now", "#held")
    send_again(phone, "The last turn is 1. Anna: 8G CAT +10. It is the turn of Ben. Enter this now: I8 TOE?")
    phone.has_turns(2)
    send_again(phone, "It is the turn of Anna")
    phone.has_turns(3)
    assert stored(club) == [("Anna", "CAT"), ("Ben", "TOE"), ("Anna", "CATS")]


def test_a_deletion_and_an_insertion_go_ahead_in_the_phones_own_words(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "english")
    phone.lay(807, "CAT")
    phone.confirm(10)
    phone.submit("pass")
    phone.has_turns(2)
    phone.set_offline()
    confirm_offline(phone, 1009, "EGG")
    confirm_offline(phone, 807, "CATS")
    phone.set_offline(False)
    phone.shows("10I EGG", "#held")
    phone.expect("#outbox").to_be_hidden()
    correct(phone, 2, "insert")
    phone.lay(809, "TOE", down=True)
    phone.confirm(4)
    phone.has_turns(3)
    phone.set_offline()
    phone.tap('[data-turn="3"]')
    phone.submit("delete")
    phone.shows("Delete turn 3", "#outbox")
    phone.set_offline(False)
    phone.has_turns(2)
    send_again(phone, "It is the turn of Anna")
    phone.has_turns(3)
    assert stored(club) == [("Anna", "CAT"), ("Ben", "TOE"), ("Anna", "EGG")]


def test_offline_a_word_that_runs_off_the_board_is_turned_or_refused(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "german-8")
    phone.set_offline()
    phone.lay(1308, "FEINE", down=True)
    phone.shows("FEINE at 8M runs off the board.", "#notices")
    phone.expect("#confirm").to_be_disabled()
    phone.tap_square(1313)
    phone.shows("FEINE at M13 runs off the board.", "#notices")
    phone.expect("#confirm").to_be_disabled()
    phone.tap_square(1113)
    phone.shows("13K ↓", "#square")
    phone.confirm("")
    confirm_offline(phone, 811, "FEINE")
    phone.shows("13K FEINE | H11 FEINE", "#outbox")


def test_a_double_tap_neither_opens_nor_answers_a_question(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "english")
    phone.lay(807, "CAT")
    phone.confirm(10)
    phone.submit("pass")
    phone.has_turns(2)
    phone.page.wait_for_timeout(400)
    phone.double_tap('#composer [data-open="undo"]')
    assert phone.page.is_visible("#undo") and len(stored(club)) == 2
    phone.double_tap("#undo .main")
    phone.has_turns(1)
    assert phone.page.locator("dialog[open]").count() == 0 and phone.page.input_value("#word") == ""
