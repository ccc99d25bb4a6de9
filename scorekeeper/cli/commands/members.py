"""The command `members`."""

import click

from scorekeeper.cli.options import examples, json_option
from scorekeeper.cli.terminal import say, say_columns, say_json, tell
from scorekeeper.club.club import Club
from scorekeeper.errors import ScorekeeperError
from scorekeeper.language import _
from scorekeeper.reports.columns import columns_of
from scorekeeper.reports.result_reports import without_empty_columns


@click.group(help=_("List the people of the whole file, and merge two who are one."), epilog=examples("members list"))
def members() -> None:
    pass


@members.command(
    "list", help=_("List everybody, with what they bring to their next tournament."), epilog=examples("members list")
)
@json_option
@click.pass_obj
def list_(club: Club, as_json: bool) -> None:
    listed = club.members.listed()
    if as_json:
        say_json(listed)
    elif not listed:
        say(_("There are no members yet."))
    else:
        columns = columns_of("name", "rating", "club", "member_id", "career_games", "tournaments", "other_names")
        rows = []
        for each in listed:
            other_names = "; ".join(each.other_names) or None
            rows.append(
                [each.name, each.rating, each.club, each.member_id, each.career_games, each.tournaments, other_names]
            )
        report = without_empty_columns("", columns, rows)
        say_columns(report.headings, report.rows)
    tell(club.members.doubts(listed))


@members.command(
    "import",
    help=_(
        "Store a federation's rating list in place of the last one: a spreadsheet with Name, and Rating or ID. "
        "`players add` then fills in ratings and numbers from it."
    ),
    epilog=examples("members import ratings.xlsx", "members import --undo"),
)
@click.argument("file", required=False)
@click.option("--undo", is_flag=True, help=_("Go back to the list before the last one."))
@click.pass_obj
def import_(club: Club, file: str | None, undo: bool) -> None:
    if undo == (file is not None):
        raise ScorekeeperError(_("Give a file or --undo."))
    tell(club.members.undo_import() if file is None else club.members.import_(file))


@members.command(
    help=_("Count two members as one, who goes by the second name."),
    epilog=examples('members merge "Bjoern Weiss" "Björn Weiß"'),
)
@click.argument("name")
@click.argument("other")
@click.pass_obj
def merge(club: Club, name: str, other: str) -> None:
    tell(club.members.merge(name, other))


@members.command(help=_("Take a merge back."), epilog=examples('members separate "Bjoern Weiss" "Björn Weiß"'))
@click.argument("name")
@click.argument("other")
@click.pass_obj
def separate(club: Club, name: str, other: str) -> None:
    tell(club.members.separate(name, other))
