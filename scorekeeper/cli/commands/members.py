"""The command `members`."""

import click

from scorekeeper.cli.options import examples, json_option
from scorekeeper.cli.terminal import say, say_columns, say_json, tell
from scorekeeper.club.club import Club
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
