"""Amounts of money as people write them: with a currency on either side, and with either decimal mark."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from scorekeeper.errors import Unreadable
from scorekeeper.language import _

# The spellings of one currency, in lower case and without full stops.
_CURRENCIES = (
    "€ eur euro euros евро",
    "₽ rub rur р руб рубль рубля рублей rubel rouble roubles ruble rubles",
    "$ usd us$ dollar dollars доллар доллара долларов",
    "£ gbp pound pounds pfund",
    "chf fr sfr franken francs",
    "zł zl pln",
    "kč czk",
    "₴ uah грн",
    "₸ kzt тг тенге",
    "kr sek nok dkk",
    "ft huf",
    "rs inr ₹",
    "rm myr",
    "r zar",
)
_SPELLINGS = {spelling: names.split()[0] for names in _CURRENCIES for spelling in names.split()}
# A dash after the decimal mark stands for no cents, as in 50,-.
_AMOUNT = re.compile(r"([^\d\s+\-−–(]{0,9}) ?([0-9](?:[0-9.,'’ ]{0,30}[0-9])?)(?:[.,] ?[-–—]{1,2}|[.,])? ?(\D{0,10})")
_MOST_CENTS = 10**12
_ROUNDING_ERROR = Decimal("0.0001")
"""The part of a cent by which the result of a spreadsheet's formula may be off."""


class WrittenAmount(NamedTuple):
    """An amount whose decimal mark has not been decided. The `currency` is empty if the text names none."""

    number: str
    currency: str


def written_amount(text: str) -> WrittenAmount | None:
    """Split text such as `1.250,50 €` into its number and its currency. Return None if it is no amount."""
    if re.fullmatch(r"[0-9](\.[0-9]{1,15})?[eE]\+0?[0-9]", text):
        return WrittenAmount(f"{Decimal(text).normalize():f}", "")
    if not (found := _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).lstrip("'"))):
        return None
    before, number, after = found.groups()
    signs = [sign.strip() for sign in (before, after) if sign]
    return WrittenAmount(number, signs[0] if signs else "") if all(map(is_currency, signs)) else None


def is_currency(text: str) -> bool:
    """Whether a text is a currency's sign such as € or A$, its code such as NGN, or a usual word for one."""
    has_sign = len(text) <= 4 and any(unicodedata.category(character) == "Sc" for character in text)
    return has_sign or text.lower().rstrip(".") in _SPELLINGS or re.fullmatch("[A-Z]{3}", text) is not None


def currency_key(currency: str) -> str:
    """Return a key that is equal for the spellings of one currency, such as € and EUR."""
    plain = currency.lower().rstrip(".")
    return _SPELLINGS.get(plain, plain)


class AmountColumn:
    """Reads the numbers of one column. A number such as 1.250 is read only if another one shows the decimal mark."""

    def __init__(self, numbers: Iterable[str]) -> None:
        self._marks: set[str] = set()
        """The decimal marks that the column is known to use."""
        for number in numbers:
            if len(readings := _readings(number)) == 1:
                self._marks |= readings.keys()

    def cents(self, number: str) -> int:
        """Return a number in whole cents. Raises Unreadable if it is ambiguous, malformed or has a part of a cent."""
        readings = _readings(number)
        if len(set(readings.values())) > 1:
            if len(self._marks) != 1:
                raise Unreadable(_("'{text}' could be two numbers. Write it without the separator.", text=number))
            readings = {mark: readings[mark] for mark in self._marks}
        if not readings or (cents := 100 * next(iter(readings.values()))) >= _MOST_CENTS:
            raise Unreadable(_("'{text}' is not an amount.", text=number))
        if abs(cents - round(cents)) > _ROUNDING_ERROR:
            raise Unreadable(_("'{text}' has more than two decimal places. Round it.", text=number))
        return round(cents)


def _readings(number: str) -> dict[str, Decimal]:
    """Return the value of a number under each decimal mark that it can have."""
    readings = {}
    for mark, other in (".,", ",."):
        # In India, the groups before the last have two digits.
        grouped = rf"[1-9][0-9]{{0,2}}(?:[{other}'’ ][0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
        found = re.fullmatch(rf"([0-9]+|{grouped})(?:[{mark}]([0-9]+))?", number)
        if found and mark not in found[1]:
            readings[mark] = Decimal(f"{re.sub('[^0-9]', '', found[1])}.{found[2] or 0}")
    return readings
