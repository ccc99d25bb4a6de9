import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click
import msgspec
from msgspec import Struct

from scorekeeper.audit.findings import WRONG_NUMBERS, Audited
from scorekeeper.cli.app import App, examples, json_option, lexicon_option, rules_option
from scorekeeper.cli.hints import explained
from scorekeeper.cli.reporting import audit_lines
from scorekeeper.cli.rule_files import named_rules
from scorekeeper.cli.sources import GAME_ENDINGS, GameReader, expand
from scorekeeper.cli.terminal import progress, say, warn
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.views import UnreadView, game_view
from scorekeeper.language import _, current_language, speaking
from scorekeeper.names import printable
from scorekeeper.store.database import Database

CLEAN, WRONG, UNREAD = range(3)
_LOGS_WORTH_A_WORKER = 150
_LOGS_IN_A_BATCH = 50
_LOGS_IN_A_SHEET = 100


class Job(Struct, frozen=True):
    """All that a worker needs, in a form that survives being sent to a newly spawned process."""

    database: Path
    language: str
    rules: str | None
    lexicon: str | None
    as_json: bool


Report = tuple[int, str, str]
"""The exit code for one game, what goes to standard output, and what to standard error."""


@click.command(
    help=_(
        "Recompute GCG logs, score sheets (CSV or xlsx), typed games or folders of them, and store nothing. "
        "With no path, the stored games. Exits with 1 if a score or a total is wrong."
    ),
    epilog=examples("audit round3.gcg", "audit --rules german-8 sheets/", "audit"),
)
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@rules_option
@lexicon_option
@json_option
@click.pass_obj
def audit(app: App, paths: Sequence[str], rules: str | None, lexicon: str | None, as_json: bool) -> None:
    if paths:
        files = list(expand(paths, GAME_ENDINGS))
        total, reports = len(files), _files(Job(app.db.path, current_language(), rules, lexicon, as_json), files)
    else:
        total, reports = _stored(app, as_json)
    counts = [0, 0, 0]
    for code, result, message in progress(reports, total, _("Auditing")):
        if as_json:
            result = ("," if any(counts) else "[") + result
        counts[code] += 1
        if result:
            print(result)
        if message:
            warn(message)
    if as_json:
        print("]" if total else "[]")
    elif total != 1:
        say(
            _(
                "Games: {total}. With a wrong number: {wrong}. Unreadable: {unread}.",
                total=total,
                wrong=counts[WRONG],
                unread=counts[UNREAD],
            )
        )
    click.get_current_context().exit(UNREAD if counts[UNREAD] else WRONG if counts[WRONG] else CLEAN)


def _report(game: Audited, source: str, *, as_json: bool) -> Report:
    code = WRONG if any(finding.kind in WRONG_NUMBERS for finding in game.findings) else CLEAN
    if as_json:
        return code, msgspec.json.encode(game_view(game, None if game.number else source)).decode(), ""
    return code, printable("\n".join(audit_lines(game, source, by_line=game.number is None))), ""


def _stored(app: App, as_json: bool) -> tuple[int, Iterator[Report]]:
    from scorekeeper.cli.stored import audited_games
    from scorekeeper.store.games import summaries

    numbers = [game.number for game in summaries(app.db)]
    games = audited_games(app.db, numbers)
    return len(numbers), (_report(game, _("Game {number}", number=game.number), as_json=as_json) for game in games)


def _files(job: Job, files: Sequence[Path]) -> Iterator[Report]:
    # Wrong rules or a wrong list are refused once, here, and not for every file.
    list(_audited(job, []))
    work = sum(1 if file.suffix.lower() == ".gcg" else _LOGS_IN_A_SHEET for file in files)
    workers = min(os.cpu_count() or 1, 8, len(files), work // _LOGS_WORTH_A_WORKER)
    if workers < 2:
        yield from _audited(job, files)
        return
    from concurrent.futures import ProcessPoolExecutor

    size = max(1, _LOGS_IN_A_BATCH * len(files) // work)
    # A replay makes many small objects and no cycles, so the collector can run far less often.
    pool = ProcessPoolExecutor(workers, initializer=gc.set_threshold, initargs=(100_000,))
    try:
        for batch in [pool.submit(_batch, job, files[start : start + size]) for start in range(0, len(files), size)]:
            yield from batch.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _batch(job: Job, files: Sequence[Path]) -> list[Report]:
    with speaking(job.language):
        return list(_audited(job, files))


def _audited(job: Job, files: Sequence[Path]) -> Iterator[Report]:
    with closing(Database(job.database)) as db:
        reader = GameReader(db, named_rules(job.rules) if job.rules else None, job.lexicon)
        reader.read_ahead(files[:_LOGS_IN_A_BATCH])
        for file in files:
            source = str(file).encode(errors="replace").decode()
            try:
                yield _report(reader.read(file), source, as_json=job.as_json)
            except ScorekeeperError as error:
                view = msgspec.json.encode(UnreadView(source, str(error))).decode() if job.as_json else ""
                yield UNREAD, view, explained(error.in_file(source))
