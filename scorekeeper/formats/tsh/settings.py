"""What a `config.tsh` means for the tournament, and which of its settings mean nothing here."""

import re
from contextlib import suppress
from typing import Literal, NamedTuple

from scorekeeper import limits
from scorekeeper.errors import Unreadable
from scorekeeper.formats.dates import read_day
from scorekeeper.formats.files import whole_number
from scorekeeper.formats.tsh.config import Config, Line, Value, codec_of, known_realm
from scorekeeper.language import speaking
from scorekeeper.names import printable, tidy
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament.entries import Settings

CAPS = ("spread_cap", "standings_spread_cap")
"""tsh's two caps. The first caps a game and wins if both are set. The second caps a round with its penalties."""
SWITCHES = ("all_byes_tie", "zero_byes_tie", "sum_before_spread")

_USUAL_BYE_SPREAD = 50
_RESERVED = re.compile(r"""config\s+reserved\s*\{\s*['"]?(\w+)['"]?\s*\}\s*\[\s*([1-9][0-9]{0,4})\s*\]\s*=""", re.I)


class Reservation(NamedTuple):
    """A fixed table. `player` is the number of a line in the division's file."""

    division: str
    player: int
    table: int


def reservation(line: Line) -> Reservation | None:
    """Read a line such as `config reserved{'A'}[13] = 4`. Gives None for any other line."""
    found = _RESERVED.match(line.text.strip())
    table = _number(line.value) or 0
    return Reservation(found[1].upper(), int(found[2]), table) if found and 0 < table <= 9999 else None


class ConfigReader:
    """Turns a config into a tournament's `settings`, and lists what has no effect here."""

    def __init__(self, config: Config, rules: RuleSet) -> None:
        self._config = config
        cap = next((key for key in CAPS if _caps(config.value(key)) or self._division_caps(key)), CAPS[0])
        bye_spread = _number(config.value("bye_spread"))
        if bye_spread is None and rules.bye_spread != _USUAL_BYE_SPREAD:
            bye_spread = _USUAL_BYE_SPREAD
        by_points = self._is_on("sum_before_spread")
        self.settings = Settings(
            _name(config.value("event_name")) or config.path.resolve().parent.name or "tsh",
            _rounds(config.value("max_rounds")) or 1,
            day_of(config.value("event_date")),
            tie_breaks=("wins", "points", "spread") if by_points else ("wins", "spread"),
            spread_caps=_caps(config.value(cap)) or (),
            division_caps=self._division_caps(cap),
            bye_spread=bye_spread,
            cap_includes_penalties=cap == CAPS[1],
            byes_tie=self._is_on("all_byes_tie"),
            zero_byes=self._zero_byes(bye_spread),
            byes_score=by_points,
            division_rounds={
                line.of: rounds for line in self._of_divisions("max_div_rounds") if (rounds := _rounds(line.value))
            },
            rating_method="german" if config.realm == "deu" else None,
            extra=self._to_hand_back(),
        )

    @property
    def not_followed(self) -> list[str]:
        """The keys and commands that have no effect here, each once. Values are left out: some are passwords."""
        keys = [line.key for line in self._config.lines if line.key and not _is_followed(line)]
        return [printable(key) for key in dict.fromkeys(keys)]

    def _is_on(self, key: str) -> bool:
        return self._config.value(key) not in (None, "", "0")

    def _zero_byes(self, bye_spread: int | None) -> Literal["half", "absent"] | None:
        if self._is_on("zero_byes_tie"):
            return "half"
        return "absent" if bye_spread == 0 else None

    def _of_divisions(self, key: str) -> list[Line]:
        return [line for line in self._config.lines if line.key == key and line.of]

    def _division_caps(self, key: str) -> dict[str, tuple[int, ...]]:
        return {line.of: caps for line in self._of_divisions(key) if (caps := _caps(line.value))}

    def _to_hand_back(self) -> dict[str, str]:
        config = self._config
        extra = {"realm": config.realm} if config.realm else {}
        if codec_of(encoding := config.value("tfile_encoding")):
            extra["tfile_encoding"] = str(encoding)
        return extra


def _is_followed(line: Line) -> bool:
    key, value = line.key, line.value
    if key in CAPS:
        # To tsh a 0 in a list is a cap of nothing, and here it is no cap.
        caps = _caps(value)
        return caps is not None and 0 not in caps
    if key == "reserved":
        return reservation(line) is not None
    if line.of or value is None:
        return key == "encoding"
    match key:
        case "event_name":
            return bool(_name(value))
        case "event_date":
            return day_of(value) is not None
        case "max_rounds":
            return _rounds(value) is not None
        case "bye_spread":
            return _number(value) is not None
        case "realm":
            return known_realm(str(value)) is not None
        case "tfile_encoding":
            return codec_of(value) is not None
    return key in SWITCHES


def day_of(value: Value | None) -> str | None:
    """Read the first day of an `event_date`, which is free text. Gives None unless the day is certain."""
    if not isinstance(value, str) or not value:
        return None
    # A config does not change its meaning with the display language.
    with suppress(Unreadable), speaking("en"):
        return read_day(_first_day(value[: limits.NAME_LENGTH])).isoformat()
    return None


def _first_day(text: str) -> str:
    """Cut a range of days, such as `March 3-5, 2026` or `March 30 - April 2, 2026`, down to its first day."""
    day, until = r"\b[0-9]{1,2}(?:st|nd|rd|th|\.)?", r"\s*(?:-|–|&ndash;|to|and|&)\s*"
    month = r"[^\W\d]{3,}\.?"
    if not re.search(month, text):
        return text
    for first, last in ((day, day), (rf"{month} {day}", rf"{month} {day}"), (rf"{day} {month}", rf"{day} {month}")):
        text = re.sub(rf"({first}){until}{last}(?![0-9])", r"\1", text)
    return text


def _name(value: Value | None) -> str:
    return tidy(value)[: limits.NAME_LENGTH] if isinstance(value, str) else ""


def _number(value: Value | None) -> int | None:
    return whole_number(value) if isinstance(value, str) else None


def _rounds(value: Value | None) -> int | None:
    rounds = _number(value)
    return rounds if rounds and 0 < rounds <= limits.ROUNDS else None


def _caps(value: Value | None) -> tuple[int, ...] | None:
    """Read a spread cap. Gives () for a cap that is switched off, and None for a value that is no cap."""
    if value in ("", "0"):
        return ()
    number = _number(value)
    caps = value if isinstance(value, tuple) else None if number is None else (number,)
    return caps if caps and min(caps) >= 0 else None
