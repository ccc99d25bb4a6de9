"""What the same keys write in another keyboard layout."""

import re
from collections.abc import Collection

_RUSSIAN = ("ёйцукенгшщзхъфывапролджэячсмитьбю.", "ЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ,?")
_ENGLISH = ("`qwertyuiop[]asdfghjkl;'zxcvbnm,./", '~QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>?&')
_GERMAN = ("^qwertzuiopü+asdfghjklöäyxcvbnm,.-", "°QWERTZUIOPÜ*ASDFGHJKLÖÄYXCVBNM;:_/")
_ROWS = (slice(1, 13), slice(13, 24), slice(24, 34))
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


def _keys(typed: tuple[str, str], meant: tuple[str, str]) -> dict[str, str]:
    keys = dict(zip("".join(typed), "".join(meant), strict=True))
    # These mark a blank in any layout, and whoever looks at the screen finds them.
    return keys | {"?": "?", "*": "*"}


_TO_RUSSIAN = [_keys(_ENGLISH, _RUSSIAN), _keys(_GERMAN, _RUSSIAN)]
_FROM_RUSSIAN = [_keys(_RUSSIAN, _ENGLISH), _keys(_RUSSIAN, _GERMAN)]


def is_cyrillic(text: str) -> bool:
    """Return whether any letter is Russian."""
    return _CYRILLIC.search(text) is not None


def in_other_layouts(text: str, *, german_first: bool = False) -> list[str]:
    """Return russian text as the English and German layouts write it, and any other text as the Russian one does."""
    layouts = _FROM_RUSSIAN if is_cyrillic(text) else _TO_RUSSIAN
    if german_first:
        layouts = layouts[::-1]
    readings = (_retyped(text, keys) for keys in layouts)
    return [reading for reading in dict.fromkeys(readings) if reading != text]


def _retyped(text: str, keys: dict[str, str]) -> str:
    retyped = "".join(keys.get(key, key) for key in text)
    # Caps Lock does not shift the punctuation keys, and their small letters would be taken for blanks.
    return retyped.upper() if text.isupper() else retyped


def key_rows(letters: Collection[str], language: str) -> list[list[str]]:
    """Return a set's tiles as they lie on the language's keyboard.

    Those that it has no key for get a row of their own.
    """
    capitals = {"ru": _RUSSIAN, "de": _GERMAN}.get(language, _ENGLISH)[1]
    rows = [[key for key in capitals[row] if key in letters] for row in _ROWS]
    others = [letter for letter in letters if not any(letter in row for row in rows)]
    longest = _ROWS[0].stop - _ROWS[0].start
    own_rows = [others[start : start + longest] for start in range(0, len(others), longest)]
    return [row for row in (*own_rows, *rows) if row]
