"""From the database to a file, in the format that its ending names."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path

from msgspec import Struct

from scorekeeper.audit.findings import Audited
from scorekeeper.cli import stored
from scorekeeper.cli.app import App
from scorekeeper.cli.terminal import progress, warn
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats import tou, tsh
from scorekeeper.formats.archive import write_archive
from scorekeeper.formats.divisions import not_carried
from scorekeeper.formats.files import read_text, replacing
from scorekeeper.formats.gcg.writing import write_gcg
from scorekeeper.formats.reports import lists, moves
from scorekeeper.formats.reports.delimited import write_csv
from scorekeeper.formats.reports.lists import Report, Season
from scorekeeper.language import _
from scorekeeper.names import find_name
from scorekeeper.store import games, index, tournaments
from scorekeeper.store.database import is_database
from scorekeeper.tournament.entries import ByeKind
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.results import paired_round

REPORTS = ("standings", "crosstable", "pairings", "results", "moves", "findings", "statistics")

Writer = Callable[[Path], object]


class Export(Struct, frozen=True):
    app: App
    game: int | None = None
    whole_file: bool = False
    sheet: str | None = None
    watch: bool = False
    slips: bool = False
    score_sheets: bool = False
    round_: int | None = None
    division: str | None = None
    naspa: bool = False

    def write(self, target: Path) -> list[Path]:
        ending = target.suffix.lower()
        single: dict[str, Writer] = {
            ".xlsx": self._workbook,
            ".csv": lambda path: write_csv(path, self._table(target)),
            ".html": self._page,
            ".htm": self._page,
            ".json": self._archive,
            ".gcg": self._log,
            ".t": self._t,
            ".tou": lambda path: _text(tou.write_tou(self._for_another_program("absent"), date.today()), path),
        }
        if ending not in (*single, ".tsh"):
            raise ScorekeeperError(_("The file's name must end in .xlsx, .csv, .html, .gcg, .json, .t, .tsh or .tou."))
        if not self.app.db.exists:
            raise ScorekeeperError(_("There is nothing to export yet."))
        writers = self._tsh_folder(target) if ending == ".tsh" else {target: single[ending]}
        with ExitStack() as files:
            for path, writer in writers.items():
                if is_database(path):
                    raise ScorekeeperError(
                        _("{file} is a database, and is not overwritten. Choose another name.", file=path)
                    )
                writer(files.enter_context(replacing(path)))
        return list(writers)

    def _season(self) -> Season:
        return stored.season(self.app, whole_file=self.whole_file)

    def _games(self, season: Season | None) -> Iterator[Audited]:
        numbers = [m.game for m in season.meetings if m.game] if season and self.game is None else [self.game or 0]
        return stored.audited_games(self.app.db, progress(numbers, len(numbers), _("Writing")))

    def _workbook(self, path: Path) -> None:
        from scorekeeper.formats.reports.game_workbook import write_game_workbook
        from scorekeeper.formats.reports.workbook import write_workbook

        if self.game is None:
            write_workbook(path, season := self._season(), self._games(season))
        else:
            write_game_workbook(path, *self._games(None))

    def _table(self, target: Path) -> Report:
        """The one asked for, or the one that the file is named after."""
        name = self.sheet or next((name for name in REPORTS if name in target.stem.lower()), None)
        name = name or ("standings" if self.game is None else "moves")
        season = self._season()
        if name == "moves":
            return moves.moves_report(self._games(season))
        if name == "findings":
            rows = (row for game in self._games(season) for row in moves.game_findings(game))
            return moves.findings_report(chain(rows, moves.event_findings(season.event if self.game is None else None)))
        if name == "pairings":
            event = stored.current_event(self.app)
            return lists.pairings_report(
                event, [paired_round(event, self.round_)] if self.round_ else range(1, event.last_paired + 1)
            )
        others = {
            "standings": lists.standings_report,
            "crosstable": lists.crosstable_report,
            "results": lists.results_report,
        }
        return others.get(name, lists.statistics_report)(season)

    def _page(self, path: Path) -> None:
        from scorekeeper.formats.reports.page import write_forms, write_page

        if self.slips or self.score_sheets:
            event = stored.current_event(self.app)
            write_forms(path, event, paired_round(event, self.round_), score_sheets=self.score_sheets)
        else:
            season = self._season() if self.game is None else None
            write_page(path, season, self._games(season), reloads=self.watch)

    def _archive(self, path: Path) -> None:
        """Everything, since it is for merging laptops. One game comes with its tournament."""
        db = self.app.db
        numbers = [game.number for game in games.summaries(db)] if self.game is None else [self.game]
        events = [tournaments.load_tournament(db, number) for number in index.tournament_names(db)]
        if self.game is not None:
            seating = games.load_game(db, self.game).seating
            events = [event for event in events if seating and event.id == seating.tournament]
        with path.open("wb") as out:
            write_archive(out, (games.load_game(db, n) for n in progress(numbers, len(numbers), _("Writing"))), events)

    def _log(self, path: Path) -> None:
        numbers = [game.number for game in games.summaries(self.app.db)] if self.game is None else [self.game]
        if len(numbers) != 1:
            raise ScorekeeperError(_("A GCG file holds one game. Say which with --game."))
        [game] = stored.audited_games(self.app.db, numbers)
        _text(write_gcg(game.game, game.state), path)

    def _for_another_program(self, lacks: ByeKind) -> Event:
        event = stored.current_event(self.app)
        if names := event.names(not_carried(event, lacks)):
            warn(_("This format cannot hold a bye or a missed round of: {names}", names=", ".join(names)))
        return event

    def _t(self, path: Path) -> None:
        event = self._for_another_program("half")
        divisions = [event.divisions[find_name(self.division, event.divisions)]] if self.division else event.divisions
        _text(tsh.write_naspa(event) if self.naspa or len(divisions) != 1 else tsh.write_t(event, divisions[0]), path)

    def _tsh_folder(self, config: Path) -> dict[Path, Writer]:
        event = self._for_another_program("half")
        old = read_text(config, event.tournament.rules.code_page) if config.is_file() else ""
        texts = {
            config.with_name(file): tsh.write_t(event, division) for file, division in tsh.division_files(event).items()
        }
        return {path: partial(_text, text) for path, text in {config: tsh.write_config(event, old), **texts}.items()}


def _text(text: str, path: Path) -> None:
    path.write_text(text, encoding="utf-8", newline="")
