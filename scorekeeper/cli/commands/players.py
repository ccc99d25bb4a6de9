"""The command `players`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import click

from scorekeeper import limits
from scorekeeper.cli.hints import explained
from scorekeeper.cli.options import dry_run_option, examples, json_option, tournament_option, waiting_option
from scorekeeper.cli.questions import answered
from scorekeeper.cli.terminal import (
    at_keyboard,
    say,
    say_columns,
    say_json,
    tell,
    warn,
)
from scorekeeper.club.club import Club
from scorekeeper.club.hall.sent_results import WaitingAnswer
from scorekeeper.club.roster import ListedPlayer
from scorekeeper.errors import Illegal, ScorekeeperError, Unreadable
from scorekeeper.language import _
from scorekeeper.reports.columns import columns_of


@click.group(help=_("Keep the roster."), epilog=examples("players list"))
def players() -> None:
    pass


def _detail_options(command: Callable[..., None]) -> Callable[..., None]:
    table_help = _("The table at which the player always sits. 0 is none.")
    command = click.option("--table", "fixed_table", type=click.IntRange(0, 9999), help=table_help)(command)
    command = click.option("--id", "member_id", help=_("The player's number in a club or an association."))(command)
    command = click.option("--class", "prize_class", help=_("The class in which the player can win a prize."))(command)
    board_help = _("The player's board in team matches. 0 lets the rating decide.")
    command = click.option("--board", type=click.IntRange(0, limits.BOARDS), help=board_help)(command)
    command = click.option("--team", help=_("The player's team."))(command)
    command = click.option("--career-games", type=click.IntRange(0, 99_999), help=_("Rated games so far."))(command)
    command = click.option("--club", help=_("The player's club."))(command)
    command = click.option("--rating", type=click.IntRange(0, 9999), help=_("The rating. 0 is unrated."))(command)
    return tournament_option(
        click.option("--division", help=_("The division. It is needed where there are several."))(command)
    )


def _same_option(command: Callable[..., None]) -> Callable[..., None]:
    text = _("A name that looks like a known one is that person's, or with --force somebody else's.")
    return click.option("--same/--force", default=None, help=text)(command)


@players.command(
    help=_("Add players. Once play has begun, they are paired from the next round."),
    epilog=examples('players add Anna "Björn Weiß" Clara', "players add Dirk --rating 1650 --division B"),
)
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@_detail_options
@_same_option
@click.pass_obj
def add(club: Club, /, names: Sequence[str], **given: Any) -> None:
    tell(answered(partial(club.roster.add, *names), **given))


@players.command(
    "import",
    help=_(
        "Add players from xlsx or CSV, with a column Name, and perhaps Rating, Club, Division, Team, Class, Table, ID."
    ),
    epilog=examples("players import roster.xlsx"),
)
@click.argument("file")
@click.option("--division", help=_("The division of rows that name none."))
@_same_option
@dry_run_option
@tournament_option
@click.pass_obj
def import_(club: Club, file: str, division: str | None, same: bool | None, dry_run: bool) -> None:
    from scorekeeper.cli.commands.importing import run_import
    from scorekeeper.club.importing.options import ImportOptions

    run_import(club, [file], ImportOptions(roster_only=True, division=division, same=same, dry_run=dry_run))


@players.command("list", help=_("List the roster."), epilog=examples("players list"))
@tournament_option
@json_option
@click.pass_obj
def list_(club: Club, as_json: bool) -> None:
    listed = club.roster.listed()
    if as_json:
        say_json(listed)
    else:
        from scorekeeper.reports.result_reports import Cells, without_empty_columns

        columns = columns_of("division", "name", "rating", "club", "team", "board", "class", "table", "member_id")
        rows: list[Cells] = []
        for each in listed:
            row: Cells = [each.division, each.name, each.rating, each.club, each.team, each.board, each.prize_class]
            rows.append([*row, each.fixed_table, each.member_id, _status(each)])
        report = without_empty_columns("", columns | {"note": ""}, rows)
        say_columns(report.headings, report.rows)


def _status(player: ListedPlayer) -> str | None:
    if player.disqualified:
        return _("disqualified")
    if player.withdrawn:
        return _("withdrawn")
    if player.left_out:
        return _("not here")
    return _("checked in") if player.checked_in else None


@players.command(
    "check-in",
    help=_(
        "Mark who has come. Those who have not are left out of the first round, and can check in later. "
        "With no name, show who is still expected, and take names at a prompt."
    ),
    epilog=examples('players check-in Anna "Björn Weiß"', "players check-in", "players check-in --close"),
)
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--close", is_flag=True, help=_("Leave out everybody who is not checked in."))
@click.option("--all", "everybody", is_flag=True, help=_("Check in everybody who is still expected."))
@click.option("--cancel", is_flag=True, help=_("Take the check-in back."))
@click.option("--division", metavar="D", help=_("Only this division."))
@tournament_option
@click.pass_obj
def check_in(
    club: Club, names: Sequence[str], close: bool, everybody: bool, cancel: bool, division: str | None
) -> None:
    if cancel and (close or everybody or not names):
        raise ScorekeeperError(_("With --cancel, give only the names."))
    if everybody and names:
        raise ScorekeeperError(_("Give names or --all, and not both."))
    if cancel:
        tell(club.roster.cancel_check_in(*names))
    elif names or everybody:
        tell(club.roster.check_in(*names, everybody=everybody, division=division))
    elif not close:
        _say_expected(club, division)
        if at_keyboard():
            _take_arrivals(club, division)
    if close:
        tell(club.roster.close_check_in(division=division))


def _say_expected(club: Club, division: str | None) -> None:
    if names := club.roster.expected(division=division):
        say(_("Not checked in ({count}): {names}.", count=len(names), names="; ".join(names)))
    else:
        say(_("Nobody is still expected."))


def _take_arrivals(club: Club, division: str | None) -> None:
    """Check in one typed name after another, until an empty line."""
    from scorekeeper.cli.keyboard import ask

    with suppress(EOFError):
        while name := ask(_("Who has come? (Enter alone ends)")):
            try:
                tell(club.roster.check_in(name))
            except (Illegal, Unreadable) as error:
                warn(explained(error))
    _say_expected(club, division)


@players.command(
    help=_("Change a player's name everywhere in the tournament."), epilog=examples('players rename Anna "Anna Berg"')
)
@click.argument("name")
@click.argument("new_name")
@tournament_option
@click.pass_obj
def rename(club: Club, name: str, new_name: str) -> None:
    tell(club.roster.rename(name, new_name))


@players.command(
    "set",
    help=_("Change a player's details. Empty text clears one."),
    epilog=examples("players set Anna --rating 1710", "players set Dirk --table 1 --team Kiel --class B"),
)
@click.argument("name")
@_detail_options
@click.pass_obj
def set_(club: Club, /, name: str, **given: Any) -> None:
    tell(club.roster.change(name, **given))


@players.command(
    help=_("Pair a player no more. A game that is still open is forfeited."),
    epilog=examples("players withdraw Dirk", "players withdraw Anna Ben"),
)
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@waiting_option
@tournament_option
@click.pass_obj
def withdraw(club: Club, names: Sequence[str], waiting: WaitingAnswer | None) -> None:
    tell(answered(partial(club.roster.withdraw, *names), waiting=waiting))


@players.command(
    help=_("Withdraw a player, and take away their rank and prizes. The opponents keep their results."),
    epilog=examples('players disqualify Dirk --reason "used a word list"', "players disqualify Dirk --cancel"),
)
@click.argument("name")
@click.option("--reason", default="", help=_("The reason, for the record."))
@click.option("--cancel", is_flag=True, help=_("Give rank and prizes back. The player stays withdrawn."))
@waiting_option
@tournament_option
@click.pass_obj
def disqualify(club: Club, /, **given: Any) -> None:
    tell(answered(club.roster.disqualify, **given))


@players.command(help=_("Pair a withdrawn player again, from the next round."), epilog=examples("players rejoin Dirk"))
@click.argument("name")
@tournament_option
@click.pass_obj
def rejoin(club: Club, name: str) -> None:
    tell(club.roster.rejoin(name))


@players.command(
    help=_("Take somebody who has not been paired off the roster."), epilog=examples("players remove Dirk")
)
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@tournament_option
@click.pass_obj
def remove(club: Club, names: Sequence[str]) -> None:
    tell(club.roster.remove(*names))


@players.command(
    help=_("Keep two players from meeting, for as long as the pairing allows."),
    epilog=examples("players apart Anna Ben", "players apart Anna Ben --until-round 4"),
)
@click.argument("names", nargs=2, metavar="NAME NAME")
@click.option("--until-round", type=click.IntRange(1), metavar="R", help=_("The last round in which they are apart."))
@click.option("--cancel", is_flag=True, help=_("Let them meet again."))
@tournament_option
@click.pass_obj
def apart(club: Club, names: tuple[str, str], until_round: int | None, cancel: bool) -> None:
    tell(club.rounds.keep_apart(*names, until_round, cancel=cancel))
