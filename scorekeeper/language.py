"""The display language. Stored data and JSON keys never pass through here."""

import gettext
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

LANGUAGES = ("en", "de", "ru")
DOMAIN = "scorekeeper"
CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")  # noqa: PTH118, PTH120 - pathlib would slow --help

_current = ContextVar("language", default="en")


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGUES, [language], fallback=True)


def system_language() -> str:
    """The language of the user's desktop if it is one of ours, and otherwise English."""
    names = [os.environ.get(variable, "") for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import ctypes

        names.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    name = next(filter(None, names), "")[:2].lower()
    return name if name in LANGUAGES else "en"


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Make the calls inside the block answer in this language: "en", "de" or "ru".

    Other threads and tasks keep their own language. Raises ValueError for any other language.
    """
    if language not in LANGUAGES:
        raise ValueError(f"{language!r} is not one of {LANGUAGES}")
    before = _current.set(language)
    try:
        yield
    finally:
        _current.reset(before)


def current_language() -> str:
    """The display language. It is English outside any `speaking` block."""
    return _current.get()


def as_text(value: object) -> str:
    """A value as it is shown: a fraction has the language's decimal mark."""
    if isinstance(value, float) and _current.get() != "en":
        return str(value).replace(".", ",")
    return str(value)


def _(message: str, /, **fields: object) -> str:
    text = _catalogue(_current.get()).gettext(message) if message else ""
    return text.format(**fields) if fields else text


def ngettext(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """The message in the form that fits `count`, which is also one of its fields."""
    return _catalogue(_current.get()).ngettext(singular, plural, count).format(count=count, **fields)


def N_(message: str) -> str:
    """Mark a message that is translated later, when the language is known."""
    return message
