"""TOU, the results file that WESPA rates."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from scorekeeper import limits
from scorekeeper.errors import Damaged, ScorekeeperError, Unreadable
from scorekeeper.formats.divisions import Fixture, Scorecard, assemble, check_scorecards, fixtures_of, games_of
from scorekeeper.formats.files import lines_of
from scorekeeper.language import _
from scorekeeper.names import folded, printable, read_name, tidy
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament.entries import ByeKind, Player, Settings, Tournament
from scorekeeper.tournament.hall import Event
from scorekeeper.tournament.outcomes import won

_NAME_COLUMNS = 20
_TITLE = re.compile(r"\*M\s*(?:([0-9]{1,2})[./-]([0-9]{1,2})[./-]([0-9]{2,4}))(.*)", re.I)
_ON_GRID = re.compile(r" ([ 012])( {0,2}[0-9]{1,3})(?<=[0-9])( {0,3}\+?[0-9]{1,4})")
_BYES: dict[int, ByeKind] = {0: "forfeit", 1: "half", 2: "bye"}
_BYE_CODES = {"bye": 2001, "half": 1350}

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
            settings = Settings(tidy(title[4])[: limits.NAME_LENGTH] or name, 1, _day(*map(int, title.groups()[:3])))
        elif line.lstrip().startswith("***"):
            break
        elif line.lstrip().startswith("*"):
            section = tidy(line.lstrip(" *")) or "A"
            section += f" ({len(divisions) + 1})" * (section in divisions)
        elif line:
            try:
                cards = divisions.get(section, [])
                if card := _scorecard(line, number, section, len(cards) + 1, results):
                    divisions.setdefault(section, cards).append(card)
            except Unreadable as error:
                faults.append(error.on_line(number))
    faults = faults or [
        f for cards in divisions.values() for f in (*check_scorecards(cards), *_contradictions(cards, results))
    ]
    if faults:
        raise Damaged(faults)
    if not divisions:
        raise Unreadable(_("There are no players in it."))
    return assemble(rules, settings, divisions)


def _day(day: int, month: int, year: int) -> str | None:
    try:
        return date(year + (2000 if year < 70 else 1900 if year < 100 else 0), month, day).isoformat()
    except ValueError:
        return None


def _scorecard(line: str, number: int, section: str, own: int, results: Results) -> Scorecard | None:
    """None for the section's high word, which comes before its first player."""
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
    """Only the columns tell a win with 95 points, `2 95`, from two numbers."""
    games = [_ON_GRID.fullmatch(line[start : start + 9]) for start in range(_NAME_COLUMNS, len(line), 9)]
    found = [game.groups() for game in games if game and len(game[0]) == 9 and len(game[2]) == 3]
    return (line[:_NAME_COLUMNS].strip(), found) if games and len(found) == len(games) else None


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


def write_tou(event: Event, today: date) -> str:
    """The text of a TOU file, dated `today` if the tournament has no date.

    Raises ScorekeeperError for what TOU cannot hold: a table that is out or has more than two players, a score
    outside 0 to 999, and names that differ only after 20 characters.
    """
    if out := [table for table in event.tables if table.is_out]:
        raise ScorekeeperError(
            _("TOU holds only finished rounds, and round {round} has tables out.", round=out[0].round)
        )
    day = date.fromisoformat(event.settings.date) if event.settings.date else today
    lines, names = [f"*M{day:%d.%m.%Y} {event.settings.name}"], _short_names(event)
    for division in event.divisions:
        lines += [f"*{division}", f"{0:>39}"]
        cards = list(fixtures_of(event, division).items())
        for own, (player, fixtures) in enumerate(cards, 1):
            line = names[player].ljust(_NAME_COLUMNS)
            for round_, fixture in enumerate(fixtures):
                if fixture.opponent:
                    theirs = cards[fixture.opponent - 1][1][round_]
                    line += _game(fixture, theirs.score, event.players[player].name)
                else:
                    line += f" {_BYE_CODES.get(str(fixture.bye), 0):>4}{own:>4}"
            lines.append(line)
    return "".join(f"{printable(line)}\r\n" for line in [*lines, "*** END OF FILE ***"])


def _game(fixture: Fixture, other: int | None, name: str) -> str:
    if not 0 <= (score := fixture.score or 0) <= 999:
        raise ScorekeeperError(_("TOU cannot hold the score {score} of {name}.", score=score, name=name))
    result, opponent = round(2 * won(score, other or 0)), f"{'+' if fixture.started else ''}{fixture.opponent}"
    return f" {result * 1000 + score:>4}{opponent:>4}"


def _short_names(event: Event) -> dict[int, str]:
    """WESPA knows a player by the first 20 characters of "First Last", and by nothing else."""
    names: dict[str, tuple[str, str]] = {}
    for player in event.players.values():
        last, comma, first = player.name.partition(", ")
        short = (f"{first} {last}" if comma else last).lstrip("*")[:_NAME_COLUMNS].strip()
        if (other := names.setdefault(folded(short), (short, player.name))[1]) != player.name:
            raise ScorekeeperError(
                _("{one} and {other} are the same in TOU's 20 characters. Rename one.", one=other, other=player.name)
            )
    return dict(zip(event.players, (short for short, _name in names.values())))
