"""A table's page in Chromium, without a connection or beside another phone."""

import pytest

from scorekeeper.rules.loading import preset
from tests.camera import position
from tests.web.phone import Phone, at_a_table
from tests.web.serving import Served


def stored(club):
    return [(turn["player"], *turn["words"]) for turn in club.json("show", 1)["turns"]]


def confirm_offline(phone, square, word, **options):
    phone.lay(square, word, **options)
    phone.confirm("")


def test_a_new_play_waits_behind_the_entries_that_are_held(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "english")
    phone.set_offline()
    confirm_offline(phone, 101, "CAT")
    confirm_offline(phone, 809, "TOE", down=True)
    phone.set_offline(False)
    phone.shows("centre", "#held")
    confirm_offline(phone, 807, "CATS")
    phone.shows("Waiting behind it: I8 TOE | 8G CATS")
    assert stored(club) == []
    phone.decide("edit")
    phone.tap_square(807)
    phone.confirm(10)
    for count, name in enumerate(["Ben", "Anna"], 1):
        phone.has_turns(count)
        phone.decide("send")
        phone.shows(f"It is the turn of {name}", "#question")
        phone.tap("#question .main")
    phone.has_turns(3)
    assert stored(club) == [("Anna", "CAT"), ("Ben", "TOE"), ("Anna", "CATS")]


def test_an_undo_of_a_refused_play_takes_back_no_other_turn(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "english")
    phone.lay(807, "CAT")
    phone.confirm(10)
    phone.has_turns(1)
    phone.open("undo")
    phone.shows("1. Anna: 8G CAT", "#undo")
    phone.tap("#undo [data-close]")
    phone.set_offline()
    confirm_offline(phone, 101, "DOG")
    phone.submit("undo")
    phone.shows("Undo (1A DOG)", "#outbox")
    phone.set_offline(False)
    phone.has_turns(1)
    phone.expect("#held").to_be_hidden()
    assert stored(club) == [("Anna", "CAT")]


@pytest.mark.parametrize(("square", "is_confirmed"), [(808, False), (808, True), (None, True)])
def test_a_play_that_another_phone_has_entered_is_not_stored_again(club, serve, visit, square, is_confirmed):
    server, phone = at_a_table(club, serve, visit, "english")
    phone.set_offline()
    if square:
        phone.tap_square(square)
    phone.type("CAT")
    if is_confirmed:
        phone.confirm("")
    other = visit(server.links["tables"]["1"])
    other.lay(808, "CAT")
    other.confirm(10)
    other.has_turns(1)
    phone.set_offline(False)
    phone.shows("Somebody else has entered this word already")
    phone.page.reload()
    phone.shows("Somebody else has entered this word already")
    phone.expect("#confirm").to_be_disabled()
    assert stored(club) == [("Anna", "CAT")]


def test_a_word_without_a_square_comes_back_as_not_stored(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "english")
    phone.set_offline()
    phone.type("QAT")
    phone.confirm("")
    phone.set_offline(False)
    phone.shows("1/6", "#other-place")
    phone.shows("This is not stored yet")
    phone.confirm(24)
    phone.has_turns(1)
    assert "not stored yet" not in phone.page.inner_text("#notices")


def test_a_photo_waits_for_the_connection_and_keeps_a_typed_score(club, serve, visit):
    pytest.importorskip("cv2")
    from tests.vision.pictures import photo_of

    _server, phone = at_a_table(club, serve, visit, "english")
    photo = photo_of(preset("english"), position("english", "8H QUILT"))
    phone.set_offline()
    phone.page.set_input_files("#photo", {"name": "board.jpg", "mimeType": "image/jpeg", "buffer": photo})
    phone.shows("The photo is not read yet")
    phone.tap("#announced")
    phone.type("28")
    phone.set_offline(False)
    phone.shows("QUILT (10+1+1+1+1×2)×2 = 30")
    phone.confirm(30)
    phone.has_turns(1)
    assert club.totals() == [30, 0] and club.totals(which="announced") == [28, 0]


def test_unsent_turns_follow_the_laptop_to_its_new_address(club, serve, visit):
    server, phone = at_a_table(club, serve, visit, "english")
    with Served(club.command()) as moved:
        server.kill()
        confirm_offline(phone, 807, "CAT")
        phone.lay(807, "CATS")
        for _attempt in range(2):
            phone.open("address")
            phone.page.fill("#address input", f"127.0.0.1:{moved.port}")
            with phone.page.context.expect_page() as opened:
                phone.tap("#address .main")
            there = Phone(opened.value)
            there.has_turns(1)
            there.expect("#held").to_be_hidden()
        there.confirm(6)
        there.has_turns(2)
    assert stored(club) == [("Anna", "CAT"), ("Ben", "CATS")] and "#" not in there.page.url


def test_a_correction_starts_from_its_words_and_any_letter_can_be_a_blank(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "english")
    phone.lay(708, "CAT", down=True)
    phone.confirm(10)
    phone.tap('[data-turn="1"]')
    phone.tap('[data-correct="fix"]')
    phone.shows("H7 ↓", "#square")
    phone.tap("#to-blanks")
    phone.tap("#blanks .keys button:text('C')")
    phone.tap("#blanks .main")
    phone.confirm((0 + 1 + 1) * 2)
    phone.shows("Changed: 1.")
    phone.tap('[data-turn="1"]')
    phone.tap('[data-correct="fix"]')
    phone.expect("#word").to_have_value("C?AT")


def test_a_result_keeps_its_players_when_the_starter_changes(club, serve, visit):
    club.open_event("Anna", "Ben")
    club("pair", "--table", "Anna,Ben")
    address = serve().links["tables"]["1"]
    phone, other = visit(address), visit(address)
    phone.set_offline()
    for name, score in (("Anna", "400"), ("Ben", "300")):
        phone.page.locator("#result").get_by_label(name).fill(score)
    phone.tap("#result .main")
    other.tap("#beginning button:text('Ben')")
    other.expect("#result label").to_have_text(["Ben", "Anna"])
    other.expect("#scores p:not(.bag) span").to_have_text(["Ben", "Anna"])
    phone.set_offline(False)
    phone.shows("waiting for the director: Ben 300, Anna 400")
    phone.expect("#result input >> nth=0").to_have_value("300")


def test_an_overdraw_and_the_usage_of_a_typed_entry(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "naspa")
    phone.submit("pass")
    phone.open("more")
    phone.submit("overdraw", count="2")
    phone.shows("Anna drew 2 tiles too many")
    phone.open("more")
    phone.submit("typed", text="overtime Anna")
    phone.shows("Write it like this: overtime NAME 1:01", "#typed .refusal")


def test_an_old_browser_is_told_and_the_form_for_casual_games_is_found_again(club, serve, visit):
    server = serve()
    phone = visit(server.links["public"])
    phone.expect(".to-club").to_be_hidden()
    phone.page.goto(server.links["club"])
    phone.expect("#too-old").to_be_hidden()
    phone.page.goto(server.links["public"])
    phone.page.add_init_script("delete window.HTMLDialogElement")
    phone.tap(".to-club")
    phone.shows("Player 1", "#start")
    phone.expect("#too-old").to_be_visible()
