"""Reading `.t` files, alone or as the divisions of a `config.tsh`."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from scorekeeper.errors import Damaged, Unreadable, in_file
from scorekeeper.formats.files import lines_of, read_text, whole_number
from scorekeeper.formats.scorecards import Fixture, Scorecard, assemble, check_rounds, check_scorecards, short_divisions
from scorekeeper.formats.tsh.config import load_config
from scorekeeper.formats.tsh.settings import ConfigReader, Reservation, reservation
from scorekeeper.language import _
from scorekeeper.names import read_name, tidy
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament.entries import ByeKind, Join, Player, Settings, Tournament
from scorekeeper.tournament.outcomes import kind_of_bye

RATING = re.compile(r"([0-9]+)(?:[.+][0-9]+)*")
"""The rating, and what some systems add to it: a fraction, or a deviation."""

NAME_ID = "name_id"
"""The key in `Player.extra` for the id that tsh keeps after a name, as in `Able, Ada:XT000111`."""

_WITH_ID = re.compile(r"(.*?\S) ?:([A-Za-z]{0,4}[0-9]+\S*)")
_DIVISION = re.compile(r"#division\s+(.+)", re.I)
# A backslash hides a semicolon.
_FIELD = re.compile(r"((?:\\.?|[^\\;])*);?")
# Worked out again, written from the log, or secret.
_NOT_KEPT = {"newr", "rrank", "rcrank", "excwins", "password", "p12", "board", "off", "lifeg", "penalty"}
_OUR_DETAILS = {"team", "class", "memberid"}
# These change a player's place in tsh, and are only handed back.
_NOT_FOLLOWED = {"initrec", "cume", "handicap"}


def read_t(text: str, name: str, rules: RuleSet) -> Tournament:
    """The tournament in a `.t` file: one division, or several under NASPA's headers. Raises Damaged or Unreadable."""
    divisions = _divisions(text, name.upper() if len(name) == 1 else "A", None)
    return assemble(rules, Settings(name, 1, division_rounds=short_divisions(divisions)), divisions)


def read_config(path: Path, rules: RuleSet) -> Tournament:
    """The tournament of a `config.tsh` and the `.t` files that it names. Raises Damaged or Unreadable.

    Values are Perl. Only plain numbers, strings and lists are read, and nothing is run.
    """
    config = load_config(path, rules)
    settings = ConfigReader(config, rules).settings
    divisions: dict[str, list[Scorecard]] = {}
    for division in config.divisions:
        file = config.file_of(division)
        with in_file(division.file):
            text = read_text(file, rules, declared=config.code_page)
            divisions |= _divisions(text, division.label.upper(), settings.zero_byes)
    for line in config.lines:
        if reserved := reservation(line):
            _fix_table(divisions.get(reserved.division, []), reserved)
    if not divisions:
        raise Unreadable(_("It names no division. A line such as 'division a a.t' is needed."))
    return assemble(rules, settings, divisions)


def _fix_table(cards: list[Scorecard], reserved: Reservation) -> None:
    if reserved.player <= len(cards):
        card = cards[reserved.player - 1]
        cards[reserved.player - 1] = replace(card, player=replace(card.player, fixed_table=reserved.table))


def settings_not_followed(path: Path, rules: RuleSet) -> list[str]:
    """The names of a config's settings and commands that have no effect here. Raises Unreadable."""
    return ConfigReader(load_config(path, rules), rules).not_followed


def fields_not_followed(tournament: Tournament) -> list[str]:
    """The keys on the players' lines that move tsh's standings and not ours."""
    keys = {key for entry in tournament.log if isinstance(entry, Join) for key, _value in entry.player.extra}
    return sorted(keys & _NOT_FOLLOWED)


def _divisions(text: str, division: str, at_zero: ByeKind | None) -> dict[str, list[Scorecard]]:
    divisions: dict[str, list[Scorecard]] = {}
    faults = []
    for number, line in enumerate(lines_of(text), 1):
        if header := _DIVISION.fullmatch(line.strip()):
            division = tidy(header[1])
        elif line.strip() and not line.lstrip().startswith("#"):
            try:
                card = _scorecard(line, number, division, at_zero)
            except Unreadable as error:
                faults.append(error.on_line(number))
                continue
            check_rounds(card)
            divisions.setdefault(division, []).append(card)
    if faults := faults or [fault for cards in divisions.values() for fault in check_scorecards(cards)]:
        raise Damaged(faults)
    if not divisions:
        raise Unreadable(_("There are no players in it."))
    return divisions


def _numbers(text: str) -> list[int | None]:
    """Read a list of numbers. `00` stands for a number that is not set."""
    numbers = [None if item == "00" else whole_number(item) for item in text.split()]
    for item, number in zip(text.split(), numbers):
        if number is None and item != "00":
            raise Unreadable(_("'{text}' is not a number.", text=item[:20]))
    return numbers


def _scorecard(line: str, number: int, division: str, at_zero: ByeKind | None) -> Scorecard:
    head, scores, *keyed = [*_FIELD.findall(line), ""]
    name, rating, opponents = _head(head)
    details = {key: value for key, _space, value in (tidy(part).partition(" ") for part in keyed) if key}
    if with_id := _WITH_ID.fullmatch(name):
        name, details[NAME_ID] = with_id.groups()
    own, starts, boards = _numbers(scores), _numbers(details.get("p12", "")), _numbers(details.get("board", ""))
    if any(score is not None for score in own[len(opponents) :]):
        raise Unreadable(_("There are more scores than opponents."))
    off = (_at(_numbers(details["off"]), 0) or 0) if "off" in details else None

    fixtures: list[Fixture | None] = []
    for index, opponent in enumerate(opponents):
        score = _at(own, index)
        if opponent:
            fixtures.append(Fixture(opponent, score, started=_at(starts, index) == 1, table=_at(boards, index)))
        elif opponent is None:
            fixtures.append(None)
        else:
            spread = off if score is None else score
            fixtures.append(Fixture(None, spread, bye="bye" if spread is None else kind_of_bye(spread, at_zero)))

    career = _at(_numbers(details.get("lifeg", "")), 0)
    player = Player(
        read_name(name),
        division,
        _whole_rating(rating) or None,
        career_games=career and abs(career),
        extra=tuple(item for item in details.items() if _is_handed_back(item[0])),
        written_rating=None if rating.isdigit() else rating,
        team=_unescaped(details.get("team", "")),
        prize_class=_unescaped(details.get("class", "")),
        member_id=_unescaped(details.get("memberid", "")),
    )
    penalties = [spread or 0 for spread in _numbers(details.get("penalty", ""))]
    later_rounds_count = bool(off) or at_zero == "half"
    return Scorecard(number, player, fixtures, off is not None, penalties, off if later_rounds_count else None)


def _is_handed_back(key: str) -> bool:
    return key.lower() not in _NOT_KEPT and key not in _OUR_DETAILS


def _unescaped(value: str) -> str | None:
    return re.sub(r"\\(.)", r"\1", value) or None


def _head(text: str) -> tuple[str, str, list[int | None]]:
    """Read a line's name, rating and opponents. As in tsh, a number with words after it is part of the name."""
    tokens = text.split()
    start = len(tokens)
    while start > 1 and re.fullmatch(r"[-+.0-9]*[0-9]", tokens[start - 1]):
        start -= 1
    if start == len(tokens):
        raise Unreadable(_("A player's line looks like: Doe, Jane 1650 2 0 3; 412 50 377"))
    return " ".join(tokens[:start]), tokens[start], _numbers(" ".join(tokens[start + 1 :]))


def _whole_rating(text: str) -> int:
    found = RATING.fullmatch(text)
    rating = whole_number(found[1]) if found else None
    if rating is None or rating > 9999:
        raise Unreadable(_("'{text}' is not a rating.", text=text[:20]))
    return rating


def _at(numbers: Sequence[int | None], index: int) -> int | None:
    return numbers[index] if index < len(numbers) else None
