"""Every file is read first, and then all are stored in one transaction."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from scorekeeper import limits
from scorekeeper.cli import stored
from scorekeeper.cli.app import App
from scorekeeper.cli.hints import explained
from scorekeeper.cli.imports.games import store_game, unseated, written_game
from scorekeeper.cli.imports.tables import store_results, store_roster
from scorekeeper.cli.imports.tournaments import store_foreign, store_tournament
from scorekeeper.cli.sources import GAME_ENDINGS, GameReader
from scorekeeper.cli.terminal import progress, say, warn
from scorekeeper.errors import ScorekeeperError, StoreError
from scorekeeper.formats import tou, tsh
from scorekeeper.formats.archive import read_archive
from scorekeeper.formats.files import read_text
from scorekeeper.formats.spreadsheets.reading import ENDINGS, read_spreadsheet
from scorekeeper.formats.spreadsheets.results import read_results
from scorekeeper.formats.spreadsheets.rosters import read_roster
from scorekeeper.game.replay import replay
from scorekeeper.language import _
from scorekeeper.names import tidy
from scorekeeper.rules.loading import preset
from scorekeeper.store import games

IMPORT_ENDINGS = (*GAME_ENDINGS, ".json", ".tou", ".t", ".tsh")

Step = Callable[[App], Iterator[str]]
"""Stores one thing that was read, and says what it did."""


def read_file(app: App, path: Path, reader: GameReader) -> list[Step]:
    ending, name = path.suffix.lower(), tidy(path.name)
    if ending == ".json":
        archive = read_archive(read_text(path, most=limits.ARCHIVE_BYTES))
        steps: list[Step] = [partial(store_tournament, tournament) for tournament in archive.tournaments]
        for game in progress(archive.games, len(archive.games), _("Reading")):
            steps.append(partial(store_game, game, games.digest(game, replay(game))))
        return [*steps, partial(unseated, [game.id for game in archive.games if game.seating])]
    if ending in (".tou", ".t", ".tsh"):
        rules = reader.rules or preset("wespa" if ending == ".tou" else "naspa")
        read = tou.read_tou if ending == ".tou" else tsh.read_t
        event = (
            tsh.read_config(path, rules)
            if ending == ".tsh"
            else read(read_text(path, rules.code_page), tidy(path.stem), rules)
        )
        return [partial(store_foreign, event)]
    if ending in ENDINGS:
        rules = reader.rules or (stored.current_event(app).tournament.rules if app.tournament else preset("english"))
        spreadsheet = read_spreadsheet(path, rules.code_page if reader.rules or app.tournament else reader.code_page)
        if spreadsheet.kind == "results":
            return [partial(store_results, read_results(spreadsheet), rules)]
        if spreadsheet.kind == "roster":
            return [partial(store_roster, read_roster(spreadsheet), spreadsheet.ignored)]
        return [written_game(reader.score_sheet(spreadsheet), name)]
    return [written_game(reader.read(path), name)]


def store(app: App, files: Sequence[tuple[str, Sequence[Step]]], *, dry_run: bool) -> int:
    """How many of the files were stored. Nothing is reported as stored until it is."""
    real, done, lines = app.db, 0, list[str]()
    if not files:
        return 0
    app.db = real.in_memory() if dry_run else real
    try:
        with app.db.writing():
            for name, steps in progress(files, len(files), _("Storing")):
                try:
                    with app.db.writing():
                        shown = steps if files[1:] else progress(steps, len(steps), _("Storing"))
                        lines += [line for step in shown for line in step(app)]
                    done += 1
                except StoreError:
                    raise
                except ScorekeeperError as error:
                    warn(explained(error.in_file(name)))
    finally:
        if dry_run:
            app.db.close()
        app.db = real
    if lines:
        say("\n".join(lines))
    if dry_run:
        warn(_("This was a dry run. Nothing was stored."))
    return done
