"""Reading a TOU file, whether or not its columns line up."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Damaged, ScorekeeperError, Unreadable
from scorekeeper.formats.files import lines_of
from scorekeeper.formats.scorecards import (
    Fixture,
    Scorecard,
    assemble,
    check_rounds,
    check_scorecards,
    games_of,
    short_divisions,
)
from scorekeeper.language import _
from scorekeeper.names import read_name, tidy
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament.entries import ByeKind, Player, Settings, Tournament
from scorekeeper.tournament.outcomes import won

NAME_COLUMNS = 20
MARK = "tou_mark"
"""The key in `Settings.extra` for a first line that begins `*N` and not `*M`."""

_TITLE = re.compile(r"\*([MN])\s*([0-9]{1,2})[./-]([0-9]{1,2})[./-]([0-9]{2,4})(.*)", re.I)
# The result, the score in three columns, and the opponent in four, or in five from 100 up.
_ON_GRID = re.compile(
    r" ([ 012])([0-9]{3}| [0-9]{2}|  [0-9])( \+[0-9]{3}| [0-9]{4}|[ +0-9]{3}[0-9])(?= |$)",
)
_BYES: dict[int, ByeKind] = {0: "forfeit", 1: "half", 2: "bye"}

Results = dict[tuple[int, int], int]
"""The result digit, by line and round."""


def read_tou(text: str, name: str, rules: RuleSet) -> Tournament:
    """The tournament in a TOU file, called `name` unless the file has a title. Raises Damaged or Unreadable."""
    settings, section = Settings(name, 1), "A"
    divisions: dict[str, list[Scorecard]] = {}
    results: Results = {}
    faults: list[ScorekeeperError] = []
    for number, line in enumerate(lines_of(text), 1):
        line = line.rstrip("\x1a \t")
        if title := _TITLE.fullmatch(line.strip()):
            settings = _titled(title, name)
        elif line.lstrip().startswith("***"):
            break
        elif line.lstrip().startswith("*"):
            section = tidy(line.lstrip(" *")) or "A"
            section += f" ({len(divisions) + 1})" * (section in divisions)
        elif line:
            try:
                card = _scorecard(line, number, section, len(divisions.get(section, [])) + 1, results)
            except Unreadable as error:
                faults.append(error.on_line(number))
                continue
            if card:
                check_rounds(card)
                divisions.setdefault(section, []).append(card)
    faults = faults or [
        f for cards in divisions.values() for f in (*check_scorecards(cards), *_contradictions(cards, results))
    ]
    if faults:
        raise Damaged(faults)
    if not divisions:
        raise Unreadable(_("There are no players in it."))
    return assemble(rules, replace(settings, division_rounds=short_divisions(divisions)), divisions)


def _titled(title: re.Match[str], name: str) -> Settings:
    mark, day, month, year, words = title.groups()
    extra = {MARK: "N"} if mark.upper() == "N" else {}
    return Settings(tidy(words)[: limits.NAME_LENGTH] or name, 1, _day(int(day), int(month), int(year)), extra=extra)


def _day(day: int, month: int, year: int) -> str | None:
    try:
        return date(year + (2000 if year < 70 else 1900 if year < 100 else 0), month, day).isoformat()
    except ValueError:
        return None


def _scorecard(line: str, number: int, section: str, own: int, results: Results) -> Scorecard | None:
    """Read a player's line. Gives None for the section's high word, which comes before the first player."""
    line = re.sub(r"@[0-9]+", lambda mark: " " * len(mark[0]), line)
    name, games = _on_grid(line) or _off_grid(line)
    if own == 1 and not (name and games and games[0]):
        return None
    if not name or not games or len(games[-1]) < 3:
        raise Unreadable(_("A player's line is a name, then a score and an opponent for each round."))
    fixtures = []
    for round_, (result, score, opponent) in enumerate(games, 1):
        results[number, round_] = digit = int(result.strip() or 0)
        if digit > 2:
            raise Unreadable(_("'{text}' is no result and score.", text=result + score))
        if int(opponent) in (own, 0):
            fixtures.append(Fixture(None, 0, bye="bye" if (digit, int(score)) == (0, 2) else _BYES[digit]))
        else:
            fixtures.append(Fixture(int(opponent), int(score), "+" in opponent))
    return Scorecard(number, Player(read_name(name), section), fixtures)


def _on_grid(line: str) -> tuple[str, list[tuple[str, ...]]] | None:
    """Read a line by its columns, if they line up. Only they tell a win with 95 points, `2 95`, from two numbers."""
    games, column = [], NAME_COLUMNS
    while column < len(line):
        game = _ON_GRID.match(line, column)
        if not game or not re.fullmatch(r" *\+?[0-9]+", game[3]):
            return None
        games.append(game.groups())
        column = game.end()
    return (line[:NAME_COLUMNS].strip(), games) if games else None


def _off_grid(line: str) -> tuple[str, list[tuple[str, ...]]]:
    name = line.rstrip("0123456789+ \t")
    numbers = re.findall(r"\+?[0-9]{1,9}", line[len(name) :])
    pairs = [(score[:-3].lstrip("+"), score[-3:], opponent) for score, opponent in zip(numbers[::2], numbers[1::2])]
    return name.strip(), [*pairs, *([()] * (len(numbers) % 2))]


def _contradictions(cards: Sequence[Scorecard], results: Results) -> Iterator[Unreadable]:
    for round_, number, card, fixture, opponent in games_of(cards):
        theirs = cards[opponent - 1].fixture(round_) if opponent <= len(cards) else None
        if (
            theirs
            and theirs.opponent == number
            and results[card.line, round_] != 2 * won(fixture.score or 0, theirs.score or 0)
        ):
            message = _(
                "In round {round}, the result of {name} contradicts the scores, {own} to {other}.",
                round=round_,
                name=card.player.name,
                own=fixture.score,
                other=theirs.score,
            )
            yield card.fault(message)
