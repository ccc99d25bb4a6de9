"""A table of results: a volunteer's, a web form's, or our own Results sheet after somebody has filled it in."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from scorekeeper.errors import Unreadable
from scorekeeper.formats.dates import DateColumn, read_day
from scorekeeper.formats.spreadsheets.headings import is_bye, puts_winner_first
from scorekeeper.formats.spreadsheets.high_words import HighWordColumns
from scorekeeper.formats.spreadsheets.rounds import Stage, read_round, round_in_title
from scorekeeper.formats.spreadsheets.rulings import Ruling, RulingColumns
from scorekeeper.formats.spreadsheets.spreadsheet import Row, Spreadsheet, read_each
from scorekeeper.formats.typed.results import TypedPlay
from scorekeeper.language import LANGUAGES, _, speaking

Origin = Literal["export", "like an export", "numbered", "form", "other"]
"""Where a table comes from. A ladder's CSV is only "like an export", because a volunteer may use the same headings.
A table with those headings but no Winner is "numbered". If we wrote it, none of its games was finished."""


class Slip(Struct, frozen=True):
    """A row of results. A bye has one name and no scores, and may have a `spread`.

    `game` is a stored game's number. `date` is in ISO form, and `date_fault` says why a cell gave none.
    """

    line: int
    names: list[str]
    scores: list[int] | None
    round: int | Stage | None = None
    game: int | None = None
    tournament: str = ""
    division: str = ""
    date: str | None = None
    date_fault: str | None = None
    spread: int | None = None
    origin: Origin = "other"
    winner_first: bool = False
    final: bool = False
    ruling: Ruling | None = None
    """What the row says about its first player, if it is a row of our own table that is no game."""
    high_words: Sequence[TypedPlay] = ()


def read_results(tables: Sequence[Spreadsheet]) -> list[Slip]:
    """Make a slip of each row that has players. Raises Damaged, with every row at fault."""
    return read_each(tables, lambda table: table.each(_SlipReader(table).slip))


class _SlipReader:
    def __init__(self, spreadsheet: Spreadsheet) -> None:
        columns, column = spreadsheet.columns, spreadsheet.column
        self.winner_first = puts_winner_first(spreadsheet.headings.values())
        if self.winner_first:
            names = [columns("winner")[0], columns("opponent")[0]]
            scores = columns("winning")[:1] + columns("score") + columns("against")
            scores = [scores[0], *columns("against")] if columns("against") else scores
        else:
            names, scores = columns("name") + columns("opponent"), columns("score") + columns("against")
        _refuse_repeated_seats(spreadsheet, names)
        self.seats = list(zip(names, scores))
        self.origin, self.rulings = _origin(spreadsheet), RulingColumns(spreadsheet)
        self.high_words = HighWordColumns(spreadsheet, names)
        self.round, self.tournament, self.division = map(column, ("round", "tournament", "division"))
        # In anybody else's table, "Game" counts the rows and names no stored game.
        self.game = column("game") if self.origin in ("export", "like an export", "numbered") else None
        self.has_days = bool(columns("date"))
        self.date = column("date") if self.has_days else column("submitted")
        self.dates = DateColumn(row.written(self.date) for row in spreadsheet.rows)
        titles = [*(row.lone_text for row in reversed(spreadsheet.above)), spreadsheet.worksheet]
        self.titled_round = next(filter(None, map(round_in_title, titles)), None)
        """The round that the latest title names. It holds for the rows of a table without a Round column."""
        self.titled_day = _day_in_title(spreadsheet.worksheet)

    def slip(self, row: Row) -> Slip | None:
        if self.round is None and (named := round_in_title(row.lone_text)):
            self.titled_round = named
            return None
        filled = [(name, score) for name, score in self.seats if row.text(name) or row.text(score)]
        # Scores in the row of a forfeit say that the game was played after all.
        if (ruling := self.rulings.ruling(row)) and not any(row.text(score) for _name, score in filled):
            return self._ruling_slip(row, ruling, [name for name, _score in filled])
        people = [(name, score) for name, score in filled if not self._is_nobody(row, name, score)]
        if not people and (filled or self._is_spare(row)):
            return None
        nobody = [seat for seat in filled if seat not in people]
        if not (len(people) == 1 if nobody else 2 <= len(people) <= 4):
            raise Unreadable(_("A game needs two to four players."))
        scores = [score for _name, column in people if (score := row.number(column)) is not None]
        if 0 < len(scores) < len(people):
            raise Unreadable(_("A result needs one score for each player."))
        round_ = self.titled_round if self.round is None else read_round(row, self.round)
        date, date_fault = self._date(row)
        # Beside a round, the time of submission decides nothing.
        date_matters = self.has_days or round_ is None
        return Slip(
            line=row.line,
            names=[row.name(name) for name, _score in people],
            scores=None if nobody else scores or None,
            round=round_,
            game=row.number(self.game),
            tournament=row.text(self.tournament),
            division=row.text(self.division),
            date=date,
            date_fault=date_fault if date_matters else None,
            spread=_spread(row.number(people[0][1]), row.number(nobody[0][1])) if nobody else None,
            origin=self.origin,
            winner_first=self.winner_first,
            final=self.rulings.is_final(row),
            high_words=self.high_words.plays(row) if scores and not nobody else (),
        )

    def _ruling_slip(self, row: Row, ruling: Ruling, names: Sequence[int]) -> Slip:
        round_ = read_round(row, self.round)
        if not isinstance(round_, int) or not ruling.fits(len(names)):
            raise Unreadable(_("A row that is no game needs the number of its round, and one player."))
        return Slip(
            line=row.line,
            names=[row.name(name) for name in names],
            scores=None,
            round=round_,
            tournament=row.text(self.tournament),
            division=row.text(self.division),
            spread=ruling.spread,
            origin=self.origin,
            final=self.rulings.is_final(row),
            ruling=ruling,
        )

    def _is_nobody(self, row: Row, name: int, score: int) -> bool:
        """Whether a seat holds a bye. In our own export, a "Bye" with a score is somebody's name."""
        return is_bye(row.text(name)) and not (self.origin == "export" and row.number(score))

    def _is_spare(self, row: Row) -> bool:
        """Whether a row without players is one that waits for a game, or holds only notes beside the table."""
        last_seat = max(max(seat) for seat in self.seats)
        with suppress(Unreadable):
            read_round(row, self.round)
            before = [cell for column, cell in enumerate(row.cells[:last_seat]) if column != self.round]
            return all(not cell or cell[0].isdigit() for cell in before)
        return False

    def _date(self, row: Row) -> tuple[str | None, str | None]:
        try:
            text = row.text(self.date)
            return self.dates.day(text).isoformat() if text.strip("-–—") else self.titled_day, None
        except Unreadable as error:
            return None, error.message


def _refuse_repeated_seats(spreadsheet: Spreadsheet, names: Sequence[int]) -> None:
    """Raise Unreadable for two columns "Player 1". They are tables side by side, of which one lacks a heading."""
    for one, other in pairwise(names):
        if spreadsheet.headings[one].seat is not None and spreadsheet.headings[one] == spreadsheet.headings[other]:
            message = _("There are two columns '{heading}'.", heading=spreadsheet.header.written(other))
            needed = _("Results need Player 1, Score 1, Player 2 and Score 2.")
            raise Unreadable(f"{message} {needed}").on_line(spreadsheet.header.line)


def _day_in_title(title: str) -> str | None:
    """Give the day of a worksheet that is named after its evening, such as 24.03.2026."""
    with suppress(Unreadable):
        return None if title.isdecimal() or not any(map(str.isdecimal, title)) else read_day(title).isoformat()
    return None


def _spread(own: int | None, other: int | None) -> int | None:
    return None if own is None and not other else (own or 0) - (other or 0)


def _origin(spreadsheet: Spreadsheet) -> Origin:
    header = [cell for cell in spreadsheet.header.cells if cell]
    for language in LANGUAGES:
        with speaking(language):
            if not _has_our_headings(header):
                continue
            has_tables = {_("Tournament"), _("Round"), _("Table")} <= set(header)
            if has_tables or {_("Standings"), _("Results")} <= set(spreadsheet.worksheets):
                return "export"
            if _("Game") in header:
                return "like an export" if _("Winner") in header else "numbered"
    return "form" if spreadsheet.columns("submitted") else "other"


def _has_our_headings(header: list[str]) -> bool:
    """Whether a header is that of our own Results table, which leaves out its empty columns."""
    ours = [_("Tournament"), _("Round"), _("Table"), _("Division"), _("Game"), _("Date")]
    for seat in range(1, 5):
        ours += [_("Player {number}", number=seat), _("Score {seat}", seat=seat)]
    added = [_("Stage"), _("Kind"), _("Spread"), _("Note"), _("Seed"), _("Match length"), _("Third place")]
    added += [_("High word {seat}", seat=seat) for seat in range(1, 5)]
    return header == [text for text in [*ours, _("Winner"), *added] if text in header]
