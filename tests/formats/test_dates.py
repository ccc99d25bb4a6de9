from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import Unreadable
from scorekeeper.formats.dates import DateColumn, read_day
from scorekeeper.language import LANGUAGES, speaking

DAYS = st.dates(date(1990, 1, 1), date(2060, 1, 1))


@pytest.mark.parametrize(
    "text",
    [
        "2026-02-15",
        "2026/2/15",
        "20260215",
        "2026-02-15T23:30:00+01:00",
        "2/15/2026",
        "02/15/26 08:16 AM",
        "15/2/26",
        "15.02.2026",
        "15. 2. 2026",
        "15.02.2026 г.",
        "So, 15.02.26 um 18.30 Uhr",
        "15-Feb-26",
        "15 February 2026",
        "Sunday, February 15th, 2026 at 7:30 pm",
        "15. Februar 2026",
        "15 февраля 2026 г. в 19:00",
        "15.фев.26",
        "46068",
        "46068.99",
        "46068,5",
    ],
)
def test_a_day_in_any_spelling(text):
    assert read_day(text) == date(2026, 2, 15)


@pytest.mark.parametrize(
    "text", ["", "yesterday", "15 Feb", "February 2026", "31.02.2026", "13/13/2026", "7", "2026", "10:30", "1.2.3 Tage"]
)
def test_what_is_no_whole_date_is_refused(text):
    with pytest.raises(Unreadable, match="not a date"):
        read_day(text)


@pytest.mark.parametrize(
    ("others", "language", "expected"),
    [
        (["15/02/2026"], "en", date(2026, 3, 4)),
        (["2/15/2026"], "en", date(2026, 4, 3)),
        (["2/15/2026"], "de", date(2026, 4, 3)),
        ([], "de", date(2026, 3, 4)),
        ([], "ru", date(2026, 3, 4)),
        ([], "en", None),
        (["2026-02-15", "15 Feb 2026", "5/5/2026"], "en", None),
        (["15/02/2026", "2/15/2026"], "de", None),
    ],
)
def test_day_and_month_are_settled_by_the_column_or_the_language(others, language, expected):
    found = None
    with speaking(language), suppress(Unreadable):
        found = DateColumn(["04/03/2026", *others]).day("04/03/2026")
    assert found == expected


@given(DAYS, st.sampled_from(LANGUAGES), st.sampled_from(["%Y-%m-%d", "%Y.%m.%d", "%d.%m.%y", "%d %b %Y", "%B %d, %Y"]))
def test_a_plain_spelling_is_the_same_day_in_every_language(day, language, spelling):
    with speaking(language):
        assert read_day(day.strftime(spelling)) == day


@given(st.lists(st.sampled_from([*"./-: ,T", "1", "15", "2026", "99999", "Feb", "мая", "pm", "²", "+"])).map("".join))
def test_any_text_is_a_likely_day_or_is_refused(text):
    with suppress(Unreadable):
        assert 1950 <= read_day(text).year < 2100


def test_a_tournament_takes_its_date_in_the_same_way(club):
    club("tournament", "new", "Open", "--rules", "english", "--rounds", 1, "--date", "1. März 2026")
    assert "2026-03-01" in club("tournament", "set").out
    assert "could be" in club("tournament", "set", "--date", "04/03/2026", code=2).err
