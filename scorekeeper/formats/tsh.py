"""tsh's files: a `.t` for each division and a `config.tsh`. NASPA's submission file is `.t` lines under headers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Damaged, ScorekeeperError, Unreadable, in_file
from scorekeeper.formats.divisions import Fixture, Scorecard, assemble, check_scorecards, fixtures_of
from scorekeeper.formats.files import lines_of, read_text, whole_number
from scorekeeper.language import _
from scorekeeper.names import printable, read_name, tidy
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament.entries import Player, Settings, Tournament
from scorekeeper.tournament.hall import Event

_DIVISION = re.compile(r"#division\s+(.+)", re.I)
_CONFIG = re.compile(r"""config\s+(\w+)\s*(?:\{\s*['"]?(\w+)['"]?\s*\})?\s*=\s*(.*)""", re.I)
_OURS = re.compile(r"\s*(division\s|config\s+(event_name|max_rounds|bye_spread|(standings_)?spread_cap)\b)", re.I)
# Worked out again, written from the log, or secret.
_NOT_KEPT = {"newr", "rrank", "rcrank", "excwins", "password", "p12", "board", "off", "lifeg", "penalty"}
_START_CODES = {True: 1, False: 2, None: 4}


def read_t(text: str, name: str, rules: RuleSet) -> Tournament:
    """The tournament in a `.t` file: one division, or several under NASPA's headers. Raises Damaged or Unreadable."""
    divisions = _divisions(text, name.upper() if len(name) == 1 else "A")
    return assemble(rules, Settings(name, 1), divisions)


def read_config(path: Path, rules: RuleSet) -> Tournament:
    """The tournament of a `config.tsh` and the `.t` files that it names. Raises Damaged or Unreadable.

    Values are Perl. Only plain numbers, strings and lists are read, and nothing is run.
    """
    settings = Settings(path.resolve().parent.name or "tsh", 1)
    divisions: dict[str, list[Scorecard]] = {}
    for number, line in enumerate(lines_of(read_text(path, rules.code_page)), 1):
        if found := re.fullmatch(r"\s*division\s+(\S+)\s+(.+?)\s*", line, re.I):
            file = path.parent / found[2]
            if "\0" in found[2] or not file.resolve().is_relative_to(path.resolve().parent):
                raise Unreadable(_("{file} is outside the tournament's folder.", file=found[2])).on_line(number)
            with in_file(found[2]):
                divisions |= _divisions(read_text(file, rules.code_page), found[1].upper())
        elif found := _CONFIG.fullmatch(line.strip()):
            settings = _configured(settings, found[1].lower(), found[2], found[3])
    if not divisions:
        raise Unreadable(_("It names no division. A line such as 'division a a.t' is needed."))
    return assemble(rules, settings, divisions)


def _configured(settings: Settings, key: str, division: str | None, value: str) -> Settings:
    text = re.match(r"""(["'])((?:\\.|(?!\1)[^\\])*)\1\s*(?:[;#]|$)""", value)
    if key == "event_name" and text and tidy(text[2]):
        return replace(settings, name=tidy(re.sub(r"\\(.)", r"\1", text[2]))[: limits.NAME_LENGTH])
    items = [whole_number(item.strip(" \t'\"")) for item in value.partition("#")[0].strip("[]; \t,").split(",")]
    numbers = tuple(item for item in items if item is not None and item >= 0)
    if len(numbers) < len(items):
        return settings
    if key == "max_rounds" and 0 < numbers[0] <= limits.ROUNDS:
        return replace(settings, rounds=max(numbers[0], settings.rounds))
    if key == "bye_spread":
        return replace(settings, bye_spread=numbers[0])
    if key in ("spread_cap", "standings_spread_cap") and division:
        return replace(settings, division_caps=settings.division_caps | {division.upper(): numbers})
    return replace(settings, spread_caps=numbers) if key in ("spread_cap", "standings_spread_cap") else settings


def _divisions(text: str, division: str) -> dict[str, list[Scorecard]]:
    divisions: dict[str, list[Scorecard]] = {}
    faults = []
    for number, line in enumerate(lines_of(text), 1):
        if header := _DIVISION.fullmatch(line.strip()):
            division = tidy(header[1])
        elif line.strip() and not line.lstrip().startswith("#"):
            try:
                divisions.setdefault(division, []).append(_scorecard(line, number, division))
            except Unreadable as error:
                faults.append(error.on_line(number))
    if faults := faults or [fault for cards in divisions.values() for fault in check_scorecards(cards)]:
        raise Damaged(faults)
    if not divisions:
        raise Unreadable(_("There are no players in it."))
    return divisions


def _numbers(text: str) -> list[int | None]:
    """`00` stands for a number that is not set."""
    numbers = [None if item == "00" else whole_number(item) for item in text.split()]
    for item, number in zip(text.split(), numbers):
        if number is None and item != "00":
            raise Unreadable(_("'{text}' is not a number.", text=item[:20]))
    return numbers


def _scorecard(line: str, number: int, division: str) -> Scorecard:
    head, scores, *keyed = [*line.split(";"), ""]
    tokens = head.split()
    start = next((index for index, token in enumerate(tokens) if re.fullmatch("[0-9]+", token)), 0)
    if not start:
        raise Unreadable(_("A player's line looks like: Doe, Jane 1650 2 0 3; 412 50 377"))
    rating, *opponents = _numbers(" ".join(tokens[start:]))
    details = {key: value for key, _space, value in (tidy(part).partition(" ") for part in keyed) if key}
    own, starts, boards = _numbers(scores), _numbers(details.get("p12", "")), _numbers(details.get("board", ""))
    if any(score is not None for score in own[len(opponents) :]):
        raise Unreadable(_("There are more scores than opponents."))
    if not 0 <= (rating or 0) <= 9999:
        raise Unreadable(_("'{text}' is not a rating.", text=rating))

    def at(numbers: Sequence[int | None], index: int) -> int | None:
        return numbers[index] if index < len(numbers) else None

    fixtures: list[Fixture | None] = []
    for index, opponent in enumerate(opponents):
        score = at(own, index)
        if opponent:
            fixtures.append(Fixture(opponent, score, started=at(starts, index) == 1, table=at(boards, index)))
        elif opponent is None:
            fixtures.append(None)
        elif score is None:
            fixtures.append(Fixture(None, None, bye="absent" if "off" in details else "bye"))
        else:
            fixtures.append(Fixture(None, score, bye="bye" if score > 0 else "forfeit" if score < 0 else "absent"))
    career = next(iter(_numbers(details.get("lifeg", ""))), None)
    extra = tuple(item for item in details.items() if item[0].lower() not in _NOT_KEPT)
    player = Player(read_name(" ".join(tokens[:start])), division, rating or None, None, career and abs(career), extra)
    return Scorecard(
        number, player, fixtures, "off" in details, [spread or 0 for spread in _numbers(details.get("penalty", ""))]
    )


def write_t(event: Event, division: str) -> str:
    """One division's `.t` file. Raises ScorekeeperError for a table of more than two."""
    return "".join(_lines(event, division))


def write_naspa(event: Event) -> str:
    """Every division under its header. Raises ScorekeeperError for a table of more than two."""
    return "".join(f"#division {printable(name)}\n{write_t(event, name)}" for name in event.divisions)


def write_config(event: Event, old: str = "") -> str:
    """The text of `config.tsh`. Raises ScorekeeperError as `division_files` does.

    Of the `old` file, whatever is not written here is kept: prizes, pairing rules and the like.
    """
    settings = event.settings
    name = re.sub(r"(['\\])", r"\\\1", printable(settings.name))
    lines = [f"division {_label(division)} {file}" for file, division in division_files(event).items()]
    lines += [
        f"config event_name = '{name}'",
        f"config max_rounds = {settings.rounds}",
        f"config bye_spread = {event.bye_spread}",
    ]
    if settings.spread_caps:
        lines.append(f"config standings_spread_cap = {list(settings.spread_caps)}")
    lines += [
        f"config standings_spread_cap{{'{_label(d)}'}} = {list(caps)}" for d, caps in settings.division_caps.items()
    ]
    return "\n".join([*lines, *(line for line in old.splitlines() if not _OURS.match(line))]) + "\n"


def _label(division: str) -> str:
    return re.sub(r"\W", "", division) or "A"


def division_files(event: Event) -> dict[str, str]:
    """The divisions by the names of their `.t` files. Raises ScorekeeperError if two would share a name."""
    files = {f"{_label(division).lower()}.t": division for division in event.divisions}
    if len(files) < len(event.divisions):
        raise ScorekeeperError(_("Two divisions would get the same file name. Rename one."))
    return files


def _lines(event: Event, division: str) -> Iterator[str]:
    penalties: dict[int, Counter[int]] = defaultdict(Counter)
    for penalty in event.penalties:
        penalties[penalty.number][penalty.round] += penalty.spread
    for number, fixtures in fixtures_of(event, division).items():
        player = event.players[number]
        # A number or a semicolon would end the name, and a # would hide the line.
        name = re.sub(r"(?<!\S)([0-9]+)(?!\S)", r"(\1)", printable(player.name).replace(";", ",")).lstrip("#")
        opponents = [fixture.opponent or 0 for fixture in fixtures]
        scores = [0 if fixture.bye == "half" else fixture.score for fixture in fixtures]
        tables = [fixture.table or 0 for fixture in fixtures]
        starts = [0 if fixture.bye else _START_CODES[fixture.started] for fixture in fixtures]
        parts = [f"{name:<24} {player.rating or 0:>4}{_listed(opponents)}", _listed(scores)]
        parts += [f" board{_listed(tables)}", f" p12{_listed(starts)}"]
        if player.career_games is not None:
            parts.append(f" lifeg {player.career_games}")
        if by_round := penalties.get(number):
            spreads = [by_round[round_] for round_ in range(1, max(by_round) + 1)]
            parts.append(f" penalty{_listed(spreads)}")
        if number not in event.active:
            parts.append(" off 0")
        for key, value in player.extra:
            parts.append(" " + printable(tidy(f"{key} {value}")))
        yield ";".join(parts) + "\n"


def _listed(numbers: Sequence[int | None]) -> str:
    """Each number after a space. Those that are not set are `00`, or left off at the end."""
    text = "".join(" 00" if number is None else f" {number}" for number in numbers)
    return re.sub("( 00)+$", "", text)
