"""tsh's files: a `.t` for each division and a `config.tsh`. NASPA's submission file is `.t` lines under headers."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Damaged, ScorekeeperError, Unreadable, in_file
from scorekeeper.formats.divisions import Cell, Row, assemble, cells_of, check_rows
from scorekeeper.formats.files import lines_of, read_text, whole_number
from scorekeeper.language import _
from scorekeeper.names import printable, read_name, tidy
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament.entries import Player, Settings, Tournament
from scorekeeper.tournament.event import Event

_DIVISION = re.compile(r"#division\s+(.+)", re.I)
_CONFIG = re.compile(r"""config\s+(\w+)\s*(?:\{\s*['"]?(\w+)['"]?\s*\})?\s*=\s*(.*)""", re.I)
_OURS = re.compile(r"\s*(division\s|config\s+(event_name|max_rounds|bye_spread|(standings_)?spread_cap)\b)", re.I)
# Worked out again, written from the log, or secret.
_NOT_KEPT = {"newr", "rrank", "rcrank", "excwins", "password", "p12", "board", "off", "lifeg", "penalty"}


def read_t(text: str, name: str, rules: RuleSet) -> Tournament:
    """One division, or several under NASPA's headers."""
    divisions = _divisions(text, name.upper() if len(name) == 1 else "A")
    return assemble(rules, Settings(name, 1), divisions)


def read_config(path: Path, rules: RuleSet) -> Tournament:
    """Values are Perl. Only plain numbers, strings and lists are read, and nothing is run."""
    settings = Settings(path.resolve().parent.name or "tsh", 1)
    divisions: dict[str, list[Row]] = {}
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


def _divisions(text: str, division: str) -> dict[str, list[Row]]:
    divisions: dict[str, list[Row]] = {}
    faults = []
    for number, line in enumerate(lines_of(text), 1):
        if header := _DIVISION.fullmatch(line.strip()):
            division = tidy(header[1])
        elif line.strip() and not line.lstrip().startswith("#"):
            try:
                divisions.setdefault(division, []).append(_row(line, number, division))
            except Unreadable as error:
                faults.append(error.on_line(number))
    if faults := faults or [fault for rows in divisions.values() for fault in check_rows(rows)]:
        raise Damaged(faults)
    if not divisions:
        raise Unreadable(_("There are no players in it."))
    return divisions


def _numbers(text: str) -> list[int | None]:
    """`00` is a place that is not set."""
    numbers = [None if item == "00" else whole_number(item) for item in text.split()]
    for item, number in zip(text.split(), numbers):
        if number is None and item != "00":
            raise Unreadable(_("'{text}' is not a number.", text=item[:20]))
    return numbers


def _row(line: str, number: int, division: str) -> Row:
    head, scores, *keyed = [*line.split(";"), ""]
    tokens = head.split()
    start = next((index for index, token in enumerate(tokens) if re.fullmatch("[0-9]+", token)), 0)
    if not start:
        raise Unreadable(_("A player's line looks like: Doe, Jane 1650 2 0 3; 412 50 377"))
    rating, *opponents = _numbers(" ".join(tokens[start:]))
    fields = {key: value for key, _space, value in (tidy(field).partition(" ") for field in keyed) if key}
    own, starts, boards = _numbers(scores), _numbers(fields.get("p12", "")), _numbers(fields.get("board", ""))
    if any(score is not None for score in own[len(opponents) :]):
        raise Unreadable(_("There are more scores than opponents."))
    if not 0 <= (rating or 0) <= 9999:
        raise Unreadable(_("'{text}' is not a rating.", text=rating))

    def at(numbers: Sequence[int | None], index: int) -> int | None:
        return numbers[index] if index < len(numbers) else None

    cells: list[Cell | None] = []
    for index, opponent in enumerate(opponents):
        score = at(own, index)
        if opponent:
            cells.append(Cell(opponent, score, started=at(starts, index) == 1, table=at(boards, index)))
        elif opponent is None:
            cells.append(None)
        elif score is None:
            cells.append(Cell(None, None, bye="absent" if "off" in fields else "bye"))
        else:
            cells.append(Cell(None, score, bye="bye" if score > 0 else "forfeit" if score < 0 else "absent"))
    career = next(iter(_numbers(fields.get("lifeg", ""))), None)
    extra = tuple(item for item in fields.items() if item[0].lower() not in _NOT_KEPT)
    player = Player(read_name(" ".join(tokens[:start])), division, rating or None, None, career and abs(career), extra)
    return Row(number, player, cells, "off" in fields, [spread or 0 for spread in _numbers(fields.get("penalty", ""))])


def write_t(event: Event, division: str) -> str:
    return "".join(_lines(event, division))


def write_naspa(event: Event) -> str:
    return "".join(f"#division {printable(name)}\n{write_t(event, name)}" for name in event.divisions)


def write_config(event: Event, old: str = "") -> str:
    """Of the `old` file, whatever is not written here is kept: prizes, pairing rules and the like."""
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
    files = {f"{_label(division).lower()}.t": division for division in event.divisions}
    if len(files) < len(event.divisions):
        raise ScorekeeperError(_("Two divisions would get the same file name. Rename one."))
    return files


def _lines(event: Event, division: str) -> Iterator[str]:
    def listed(numbers: Sequence[int | None]) -> str:
        return re.sub("( 00)+$", "", "".join(f" {'00' if number is None else number}" for number in numbers))

    for number, cells in cells_of(event, division).items():
        player = event.players[number]
        # A number or a semicolon would end the name, and a # would hide the line.
        name = re.sub(r"(?<!\S)([0-9]+)(?!\S)", r"(\1)", printable(player.name).replace(";", ",")).lstrip("#")
        opponents = [cell.opponent or 0 for cell in cells]
        scores = [0 if cell.bye == "half" else cell.score for cell in cells]
        starts = [0 if cell.bye else {True: 1, False: 2, None: 4}[cell.started] for cell in cells]
        fields = [f"{name:<24} {player.rating or 0:>4}{listed(opponents)}", listed(scores)]
        fields += [f" board{listed([cell.table or 0 for cell in cells])}", f" p12{listed(starts)}"]
        if player.career_games is not None:
            fields.append(f" lifeg {player.career_games}")
        if penalties := [penalty for penalty in event.penalties if penalty.number == number]:
            rounds = range(1, max(penalty.round for penalty in penalties) + 1)
            fields.append(f" penalty{listed([sum(p.spread for p in penalties if p.round == r) for r in rounds])}")
        if number not in event.active:
            fields.append(" off 0")
        yield ";".join(fields + [f" {printable(tidy(f'{key} {value}'))}" for key, value in player.extra]) + "\n"
