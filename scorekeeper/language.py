"""The display language. Stored data and JSON keys never pass through here."""

import gettext
import locale
import os
import sys
from functools import cache

LANGUAGES = ("en", "de", "ru")
DOMAIN = "scorekeeper"
CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")  # noqa: PTH118, PTH120 - pathlib would slow --help

_current = "en"


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGUES, [language], fallback=True)


def system_language() -> str:
    names = [os.environ.get(variable, "") for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        import ctypes

        names.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    name = next(filter(None, names), "")[:2].lower()
    return name if name in LANGUAGES else "en"


def use_language(language: str) -> None:
    global _current
    _current = language
    # click translates its own messages through gettext's process-wide settings.
    os.environ["LANGUAGE"] = language
    gettext.bindtextdomain(DOMAIN, CATALOGUES)
    gettext.textdomain(DOMAIN)


def current_language() -> str:
    return _current


def _(message: str, /, **fields: object) -> str:
    text = _catalogue(_current).gettext(message) if message else ""
    return text.format(**fields) if fields else text


def ngettext(singular: str, plural: str, count: int, /, **fields: object) -> str:
    return _catalogue(_current).ngettext(singular, plural, count).format(count=count, **fields)


def N_(message: str) -> str:
    """Mark a message that is translated later, when the language is known."""
    return message
