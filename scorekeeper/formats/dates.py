"""Reading dates as people and spreadsheets write them. A date that could mean two days is refused."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from scorekeeper.errors import Unreadable
from scorekeeper.language import LANGUAGES, _, current_language
from scorekeeper.names import tidy

if TYPE_CHECKING:
    from dateparser.date import DateDataParser  # type: ignore[import-untyped]

_Order = Literal["day first", "month first"]

_YEARS = range(1950, 2100)
_LONGEST = 80
_EXCEL_DAY_ZERO = date(1899, 12, 30)

_TIME = re.compile(r"(?:T|,? (?:at |um |в |- )?)[0-9]{1,2}(?::[0-9]{2}.*|(?:\.[0-9]{2})? ?(?:Uhr|[ap]m))$", re.I)
_WEEKDAY = r"(?:[^\W\d]{2,11}\.?,? )?"
_YEAR_MARK = r"\.?(?: ?(?:г\.?|года))?"
_SERIAL = re.compile(r"([0-9]{5})(?:[.,][0-9]*)?")
_COMPACT = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
_YEAR_FIRST = re.compile(rf"{_WEEKDAY}([0-9]{{4}})[-./ ] ?([0-9]{{1,2}})[-./ ] ?([0-9]{{1,2}}){_YEAR_MARK}")
_YEAR_LAST = re.compile(rf"{_WEEKDAY}([0-9]{{1,2}})([-./ ]) ?([0-9]{{1,2}})\2 ?([0-9]{{4}}|[0-9]{{2}}){_YEAR_MARK}")
_NO_YEAR = re.compile(r"[0-9]{1,2}([-./])[0-9]{1,2}\.?|[0-9]{1,2}\.? ?[^\W\d]{3,}\.?|[^\W\d]{3,}\.? [0-9]{1,2}")


class _Readings(NamedTuple):
    """The days that a text can mean. The order of day and month is in doubt only if there is a `separator`."""

    days: dict[_Order, date]
    separator: str = ""


class DateColumn:
    """The dates of one column, where 15/02/2026 shows how 04/03/2026 is meant."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._shown: dict[str, set[_Order]] = defaultdict(set)
        """The orders of day and month that some date in the column must have, by separator."""
        for days, separator in map(_readings, texts):
            if len(days) == 1:
                self._shown[separator].update(days)

    def day(self, text: str) -> date:
        """The day that a cell means. Raises Unreadable if it is no date, or if day and month stay open."""
        days, separator = _readings(text)
        if not days:
            raise Unreadable(_("'{text}' is not a date. Write it like this: 2026-02-15", text=text[:_LONGEST]))
        if len(set(days.values())) == 1:
            return next(iter(days.values()))
        orders = self._shown[separator]
        if len(orders) == 1:
            return days[next(iter(orders))]
        # Where the month comes first, dates are not written with dots.
        is_day_first = separator == "." or current_language() != "en"
        if is_day_first and not orders:
            return days["day first"]
        message = _("'{text}' could be {one} or {other}. Write it in one of these two ways.")
        raise Unreadable(message.format(text=text, one=days["day first"], other=days["month first"]))


def read_day(text: str) -> date:
    """Read a date that stands in no column. Raises Unreadable if it is no date, or could mean two days."""
    return DateColumn([]).day(tidy(text))


def read_typed_day(text: str, today: date) -> date:
    """Read a typed date. A date without a year is the nearest such day. Raises Unreadable for a bad date."""
    text = tidy(text)
    if not (found := _NO_YEAR.fullmatch(text)):
        return read_day(text)
    years = (today.year, today.year - 1, today.year + 1)
    with_years = [f"{text.rstrip('.')}{found[1] or ' '}{year}" for year in years]
    days = [read_day(each) for each in with_years if _readings(each).days]
    return min(days, key=lambda day: abs(day - today)) if days else read_day(text)


def _readings(text: str) -> _Readings:
    return _readings_of_day(_TIME.sub("", text.lstrip("'"))) if len(text) <= _LONGEST else _Readings({})


@lru_cache(maxsize=4096)
def _readings_of_day(text: str) -> _Readings:
    if found := _YEAR_LAST.fullmatch(text):
        one, other, year = int(found[1]), int(found[3]), int(found[4])
        if len(found[4]) == 2:
            year = next(full for full in _YEARS[20:] if full % 100 == year)
        both: dict[_Order, date | None] = {"day first": _day(year, other, one), "month first": _day(year, one, other)}
        return _Readings({order: day for order, day in both.items() if day}, found[2])
    day = _plain_day(text)
    return _Readings({"day first": day} if day and day.year in _YEARS else {})


def _plain_day(text: str) -> date | None:
    """Read a date whose form leaves no doubt about day and month."""
    if found := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return _day(*map(int, found.groups()))
    if found := _SERIAL.fullmatch(text):
        return _EXCEL_DAY_ZERO + timedelta(days=int(found[1]))
    # With a third number, dateparser would choose the month itself.
    may_name_its_month = len(re.findall("[0-9]+", text)) == 2 and re.search(r"[^\W\d]{3}", text)
    moment = _parser().get_date_data(text).date_obj if may_name_its_month else None
    return moment.date() if moment else None


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in _YEARS else None
    except ValueError:
        return None


@cache
def _parser() -> "DateDataParser":
    from dateparser.date import DateDataParser

    # Neither "yesterday" nor a date without its year is taken, since both would depend on the day of the import.
    return DateDataParser(
        languages=list(LANGUAGES),
        settings={"DATE_ORDER": "DMY", "STRICT_PARSING": True, "PARSERS": ["absolute-time"]},
    )
