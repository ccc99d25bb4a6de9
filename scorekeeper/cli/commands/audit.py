"""The command `audit`."""

import gc
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import click
import msgspec

from scorekeeper.audit.findings import WRONG_NUMBERS, Audited
from scorekeeper.cli.hints import explained
from scorekeeper.cli.options import examples, json_option, lexicon_option, rules_option, tournament_option
from scorekeeper.cli.reporting import audit_lines
from scorekeeper.cli.terminal import progress_bar, say, warn
from scorekeeper.club.checking.audit_files import Audit
from scorekeeper.club.checking.game_files import GAME_ENDINGS, expand
from scorekeeper.club.club import Club
from scorekeeper.club.notices import counted
from scorekeeper.errors import ScorekeeperError
from scorekeeper.language import _, current_language
from scorekeeper.names import printable

CLEAN, WRONG, UNREAD = range(3)


class Output(NamedTuple):
    """The exit code for one game, what goes to standard output, and what to standard error."""

    code: int
    result: str
    message: str = ""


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
@tournament_option
@json_option
@click.pass_obj
def audit(club: Club, paths: Sequence[str], rules: str | None, lexicon: str | None, as_json: bool) -> None:
    report = partial(_output, as_json=as_json)
    outputs: Iterator[Output]
    with progress_bar() as progress:
        if paths:
            # What is loaded by now stays to the end, so the collector need not look at it, here or in a worker.
            gc.freeze()
            files = expand(paths, GAME_ENDINGS)
            total = len(files)
            outputs = Audit(club.db.path, current_language(), rules, lexicon, club.tournament, report).run(
                files, progress
            )
        else:
            total, games = club.games.audit_all()
            outputs = (report(_("Game {number}", number=game.number), game) for game in games)
        counts = _print(counted(outputs, total, _("Auditing"), progress), total, as_json=as_json)
    if not as_json and total != 1:
        summary = _("Games: {total}. With a wrong number: {wrong}. Unreadable: {unread}.")
        say(summary.format(total=total, wrong=counts[WRONG], unread=counts[UNREAD]))
    click.get_current_context().exit(UNREAD if counts[UNREAD] else WRONG if counts[WRONG] else CLEAN)


def _print(outputs: Iterator[Output], total: int, *, as_json: bool) -> list[int]:
    """Print each output as soon as it is ready. Return how many games there were with each exit code."""
    counts = [0, 0, 0]
    for code, result, message in outputs:
        if as_json:
            result = ("," if any(counts) else "[") + result
        counts[code] += 1
        if result:
            print(result)
        if message:
            warn(message)
    if as_json:
        print("]" if total else "[]")
    return counts


def _output(source: str, game: Audited | ScorekeeperError, *, as_json: bool) -> Output:
    if isinstance(game, ScorekeeperError):
        unread = msgspec.json.encode({"source": source, "error": explained(game)}).decode()
        return Output(UNREAD, unread if as_json else "", explained(game.in_file(source)))
    code = WRONG if any(finding.kind in WRONG_NUMBERS for finding in game.findings) else CLEAN
    if as_json:
        from scorekeeper.reports.json_views import game_view

        return Output(code, msgspec.json.encode(game_view(game, None if game.number else source)).decode())
    return Output(code, printable("\n".join(audit_lines(game, source, by_line=game.number is None))))
