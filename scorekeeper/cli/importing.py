"""Taking files into the database. Everything is read first, and then stored in one transaction."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.audit.findings import WRONG_NUMBERS, Audited
from scorekeeper.cli import stored
from scorekeeper.cli.app import App
from scorekeeper.cli.importing_tables import store_results, store_roster
from scorekeeper.cli.reporting import finding_line
from scorekeeper.cli.sources import GAME_ENDINGS, GameReader
from scorekeeper.cli.terminal import progress, say, warn
from scorekeeper.errors import ScorekeeperError, from_file
from scorekeeper.formats import tou, tsh
from scorekeeper.formats.archive import read_archive
from scorekeeper.formats.files import read_text
from scorekeeper.formats.gcg.writing import OWN_ID
from scorekeeper.formats.tables.reading import ENDINGS, read_table
from scorekeeper.formats.tables.results import read_results
from scorekeeper.formats.tables.rosters import read_roster
from scorekeeper.game.entries import Line
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.sheet import Sheet
from scorekeeper.language import _
from scorekeeper.names import tidy
from scorekeeper.rules.loading import preset
from scorekeeper.store import games, index, logs, tournaments
from scorekeeper.store.database import StoreError
from scorekeeper.store.merging import merge_game, merge_tournament
from scorekeeper.tournament.entries import Tournament
from scorekeeper.tournament.event import play_through

IMPORT_ENDINGS = (*GAME_ENDINGS, ".json", ".tou", ".t", ".tsh")

Step = Callable[[App], Iterator[str]]
"""Stores one thing that was read, and says what it did."""


def read_file(app: App, path: Path, reader: GameReader) -> list[Step]:
    ending, name = path.suffix.lower(), tidy(path.name)
    if ending == ".json":
        archive = read_archive(read_text(path, "cp1252", limits.ARCHIVE_BYTES))
        steps: list[Step] = [partial(_store_tournament, tournament) for tournament in archive.tournaments]
        for game in progress(archive.games, len(archive.games), _("Reading")):
            steps.append(partial(_store_game, game, games.digest(game, replay(game))))
        return steps
    if ending in (".tou", ".t", ".tsh"):
        rules = reader.rules or preset("wespa" if ending == ".tou" else "naspa")
        read = tou.read_tou if ending == ".tou" else tsh.read_t
        event = (
            tsh.read_config(path, rules)
            if ending == ".tsh"
            else read(read_text(path, rules.code_page), tidy(path.stem), rules)
        )
        return [partial(_store_tournament, replace(event, id=logs.id_from(event.log[1:])))]
    if ending in ENDINGS:
        rules = reader.rules or (stored.current_event(app).tournament.rules if app.tournament else preset("english"))
        table = read_table(path, rules.code_page)
        if table.kind == "results":
            return [partial(store_results, read_results(table), rules)]
        if table.kind == "roster":
            return [partial(store_roster, read_roster(table))]
        return _written_game(reader.score_sheet(table), name)
    return _written_game(reader.read(path), name)


def _written_game(read: Audited, source: str) -> list[Step]:
    """Its id comes from its content, so that the same game under another file name is still the same."""
    moves = [replace(entry, line=None) if isinstance(entry, Line) else entry for entry in read.game.log]
    game = replace(read.game, source=source, id=logs.id_from(read.game.rules.name, read.game.players, moves))
    wrong = [finding_line(f, source, by_line=True) for f in read.findings if f.kind in WRONG_NUMBERS]
    return [partial(_store_written, game, games.digest(game, read.sheet), wrong)]


def _store_written(game: Game, digest: games.Digest, wrong: Sequence[str], app: App) -> Iterator[str]:
    owner, _space, own_id = dict(game.pragmas).get("id", "").partition(" ")
    number = games.number_of(app.db, own_id) if owner == OWN_ID else None
    if number and _plays(replay(games.load_game(app.db, number))) == _plays(replay(game)):
        yield _("Game {number} is here already.", number=number)
        return
    yield from _store_game(game, digest, app)
    yield from wrong


def _plays(sheet: Sheet) -> list[object]:
    return [turn.laid for turn in sheet.turns if turn.laid]


def _store_game(game: Game, digest: games.Digest, app: App) -> Iterator[str]:
    merged = merge_game(app.db, game, digest)
    if merged.how == "known":
        yield _("Game {number} is here already.", number=merged.number)
    elif merged.how == "extended":
        yield _("Game {number} has grown, and is extended.", number=merged.number)
    else:
        yield _("Game {number} is added: {players}.", number=merged.number, players=", ".join(game.players))
    if merged.rival:
        yield _(
            "CONFLICT: games {rival} and {number} are two records of one game. Both are kept, and {rival} counts. "
            "To change that, run: scorekeeper prefer {number}",
            rival=merged.rival,
            number=merged.number,
        )


def _store_tournament(tournament: Tournament, app: App) -> Iterator[str]:
    event, merged = play_through(tournament), merge_tournament(app.db, tournament)
    name = event.settings.name
    if merged.how == "known":
        yield _("The tournament {name} is here already.", name=name)
    elif merged.rival:
        yield _(
            "CONFLICT: the tournament {name} was changed on both laptops. The other version is kept as "
            "number {number}. To see it, run: scorekeeper tournament history --tournament {number}",
            name=name,
            number=merged.number,
        )
    elif merged.how == "extended":
        yield _("The tournament {name} has grown, and is extended.", name=name)
    else:
        yield _(
            "The tournament {name} is added (players: {players}, rounds: {rounds}).",
            name=name,
            players=len(event.players),
            rounds=event.last_paired,
        )
        current = index.current_tournament(app.db)
        if current and (other := tournaments.load_event(app.db, current)).under_way:
            yield _(
                "{other} is under way and stays current. To switch, run: scorekeeper tournament use {number}",
                other=other.settings.name,
                number=merged.number,
            )
        elif not tournament.version_of:
            tournaments.make_current(app.db, merged.number)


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
                        lines += [line for step in steps for line in step(app)]
                    done += 1
                except StoreError:
                    raise
                except ScorekeeperError as error:
                    warn(from_file(name, error))
    finally:
        if dry_run:
            app.db.close()
        app.db = real
    if lines:
        say("\n".join(lines))
    if dry_run:
        warn(_("This was a dry run. Nothing was stored."))
    return done
