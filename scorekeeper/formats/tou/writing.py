"""Writing a TOU file for readers that split its lines on spaces."""

from collections.abc import Mapping
from datetime import date

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.scorecard_export import (
    Cards,
    Tell,
    cards_to_rate,
    tell_lost_byes,
    tell_lost_ranking,
    tell_of,
    tell_renamed,
    untold,
    with_byes_ahead,
    with_fixture,
)
from scorekeeper.formats.scorecards import Fixture
from scorekeeper.formats.tou.finals import final_files, main_rounds
from scorekeeper.formats.tou.latin import in_latin_letters
from scorekeeper.formats.tou.names import tou_names
from scorekeeper.formats.tou.reading import MARK, NAME_COLUMNS
from scorekeeper.language import _
from scorekeeper.names import printable
from scorekeeper.tournament.outcomes import won
from scorekeeper.tournament.state import Event

_BYE_CODES = {"bye": 2001, "half": 1350}


def write_tou(event: Event, today: date, tell: Tell = untold) -> str:
    """Write the TOU file of a tournament without its finals. It is dated `today` if the tournament has no date.

    Raises ScorekeeperError for what TOU cannot hold: no round at all, a table that is out or has more than two
    players, a score outside 0 to 999, and names that it cannot tell apart. `tell` hears of every smaller loss.
    """
    if out := [table for table in event.tables if table.is_out]:
        raise ScorekeeperError(
            _("TOU holds only finished rounds, and round {round} has tables out.", round=out[0].round)
        )
    divisions = cards_to_rate(event, {name: main_rounds(event, name) for name in event.divisions})
    names = _names(event)
    renamed = [(event.settings.name, in_latin_letters(event.settings.name))]
    renamed += [(division, _section(division)) for division in divisions]
    tell_renamed(tell, [*renamed, *((event.players[player].name, name) for player, name in names.items())])
    _tell_losses(tell, event, {player: fixtures for cards in divisions.values() for player, fixtures in cards.items()})
    return _text(event, event.settings.name, event.settings.date or today.isoformat(), divisions, names)


def write_finals(event: Event, today: date) -> list[str]:
    """Write the further TOU files that hold a tournament's finals. Raises ScorekeeperError as `write_tou` does."""
    return [
        _text(event, file.title, file.day or today.isoformat(), cards_to_rate(event, file.rounds), _names(event))
        for file in final_files(event)
    ]


def _names(event: Event) -> dict[int, str]:
    """Give the names of all who are rated, so that a player has the same name in each of the tournament's files."""
    divisions = cards_to_rate(event, dict.fromkeys(event.divisions))
    return tou_names({player: event.players[player].name for cards in divisions.values() for player in cards})


def _section(division: str) -> str:
    # Three stars end the file.
    return in_latin_letters(division).lstrip("* ") or "A"


def _text(event: Event, title: str, day: str, divisions: Mapping[str, Cards], names: Mapping[int, str]) -> str:
    mark = "N" if event.settings.extra.get(MARK) == "N" else "M"
    lines = [f"*{mark}{date.fromisoformat(day):%d.%m.%Y} {in_latin_letters(title)}"]
    for division, cards in divisions.items():
        lines += [f"*{_section(division)}", f"{0:>39}"]
        rows = list(cards.values())
        for row, player in enumerate(cards, 1):
            lines.append(names[player].ljust(NAME_COLUMNS) + _results(rows, row, event.players[player].name))
    return "".join(f"{printable(line)}\r\n" for line in [*lines, "*** END OF FILE ***"])


def _results(rows: list[list[Fixture]], row: int, name: str) -> str:
    """Write a player's rounds. Each number has a space before it, so `+100` makes the line one column longer."""
    text = ""
    for index, fixture in enumerate(rows[row - 1]):
        if fixture.opponent:
            result = _result(fixture.score or 0, rows[fixture.opponent - 1][index].score or 0, name)
            opponent = f"{'+' if fixture.started else ''}{fixture.opponent}"
        else:
            result, opponent = _BYE_CODES.get(str(fixture.bye), 0), str(row)
        text += f" {result:>4} {opponent:>3}"
    return text


def _result(score: int, other: int, name: str) -> int:
    if not 0 <= score <= 999:
        raise ScorekeeperError(_("TOU cannot hold the score {score} of {name}.", score=score, name=name))
    return round(2 * won(score, other)) * 1000 + score


def _tell_losses(tell: Tell, event: Event, cards: Cards) -> None:
    absent = with_fixture(cards, lambda fixture: fixture.bye == "absent")
    tell_lost_byes(tell, event, absent + with_byes_ahead(event, cards))
    with_spread = with_fixture(cards, lambda fixture: fixture.score)
    tell_of(tell, _("TOU gives no spread for the byes and forfeits of: {names}"), event, with_spread)
    penalised = [penalty.number for penalty in event.penalties]
    tell_of(tell, _("TOU cannot hold the penalties of: {names}"), event, penalised)
    tell_lost_ranking(tell, event, has_caps=False, orders=[("wins", "spread")])
