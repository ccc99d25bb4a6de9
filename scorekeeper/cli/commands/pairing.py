"""`pair`, `pairings` and `unpair`."""

from collections.abc import Sequence
from typing import get_args

import click

from scorekeeper.cli.options import examples, json_option, tournament_option
from scorekeeper.cli.terminal import (
    say,
    say_columns,
    say_json,
    tell,
    working,
)
from scorekeeper.club.club import Club
from scorekeeper.club.rounds import PairedRound
from scorekeeper.formats.reports.lists import needless, pairings_report
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.tournament.pairing.rounds import System

by_name_option = click.option("--by-name", is_flag=True, help=_("List the players in alphabetical order."))


@click.command(
    help=_(
        "Pair the next round. Nobody meets twice while that can be avoided, except in king of the hill. A second bye "
        "is avoided unless a prize depends on it. With no system, one is chosen from the number of players and rounds."
    ),
    epilog=examples("pair", "pair --system swiss --table Anna,Ben --bye Clara", "pair --after-round 3"),
)
@click.option("--system", type=click.Choice(get_args(System), case_sensitive=False), help=_("The pairing system."))
@click.option(
    "--table", "tables", multiple=True, metavar="A,B", help=_("Seat these players together. May be repeated.")
)
@click.option("--bye", "byes", multiple=True, metavar="NAME", help=_("Give this player the bye."))
@click.option("--after-round", type=click.IntRange(0), metavar="R", help=_("Use the standings after this round."))
@click.option("--seed", type=int, default=0, help=_("Another number gives another random pairing."))
@click.option("--no-repeats", is_flag=True, help=_("Avoid repeats in king of the hill too."))
@by_name_option
@tournament_option
@json_option
@click.pass_obj
def pair(
    club: Club,
    system: System | None,
    tables: Sequence[str],
    byes: Sequence[str],
    after_round: int | None,
    seed: int,
    no_repeats: bool,
    by_name: bool,
    as_json: bool,
) -> None:
    fixed = [names.split(";" if ";" in names else ",") for names in tables]
    with working(_("Pairing")):
        paired = club.rounds.pair(
            system, tables=fixed, byes=byes, after_round=after_round, seed=seed, no_repeats=no_repeats
        )
    tell(paired.notices)
    _print(paired, by_name=by_name, as_json=as_json)


@click.command(
    help=_("Print a round's pairings, by table or by name."),
    epilog=examples("pairings", "pairings --round 2 --by-name"),
)
@click.option("--round", "round_", type=int, metavar="R", help=_("The round, if not the latest."))
@by_name_option
@tournament_option
@json_option
@click.pass_obj
def pairings(club: Club, round_: int | None, by_name: bool, as_json: bool) -> None:
    _print(club.rounds.paired(round_), by_name=by_name, as_json=as_json)


def _print(paired: PairedRound, *, by_name: bool, as_json: bool) -> None:
    event, round_, view = paired.event, paired.round, paired.pairing
    if as_json:
        say_json(view)
        return
    say(f"{event.settings.name}: {_('Round {round}', round=round_)}")
    if by_name:
        rows: list[tuple[str, int | None, str, str]] = [(name, None, "", _("bye")) for name in view.byes]
        for table in view.tables:
            for name in table.players:
                others = "; ".join(other for other in table.players if other != name)
                rows.append((name, table.table, "*" * (name == table.players[0]), others))
        say_columns([_("Name"), _("Table"), _("Starts"), _("Opponent")], sorted(rows, key=lambda row: folded(row[0])))
    else:
        report = pairings_report(event, [round_]).without(_("Round"), *needless(event))
        say_columns(report.columns, report.rows)


@click.command(help=_("Take back the last round's pairings, while it has no results."), epilog=examples("unpair"))
@tournament_option
@click.pass_obj
def unpair(club: Club) -> None:
    tell(club.rounds.unpair())
