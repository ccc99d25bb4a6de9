"""Writing Cyrillic in Latin letters. WESPA's reader drops every word that has no Latin letter."""

import re

# The usual spellings of the English press, with Ukrainian and Belarusian letters too.
_LETTERS = (
    "а:a б:b в:v г:g д:d е:e ё:e ж:zh з:z и:i й:y к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:kh ц:ts ч:ch ш:sh "
    "щ:shch ъ: ы:y ь: э:e ю:yu я:ya ґ:g є:ye і:i ї:yi ў:u"
)
_LATIN = dict(pair.split(":") for pair in _LETTERS.split())


def in_latin_letters(text: str) -> str:
    """Replace each Cyrillic letter, and keep the capitals: Юля becomes Yulya, and ЮЛЯ becomes YULYA."""
    return re.sub(r"\w+", lambda word: _word(word[0]), text)


def _word(word: str) -> str:
    as_capital = str.upper if word.isupper() and len(word) > 1 else str.capitalize
    spellings = ((letter, _LATIN.get(letter.lower())) for letter in word)
    return "".join(
        letter if latin is None else as_capital(latin) if letter.isupper() else latin for letter, latin in spellings
    )
