"""The command `waiting`."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

import click

from scorekeeper.cli.options import examples, json_option, tournament_option
from scorekeeper.cli.questions import answered
from scorekeeper.cli.terminal import say, say_json, tell
from scorekeeper.club.club import Club
from scorekeeper.club.notices import NoticeKind
from scorekeeper.language import _


@click.command(
    help=_(
        "List the results that tables have sent in from their phones, and accept or reject them. "
        "N is the number that the list gives a result."
    ),
    epilog=examples("waiting", "waiting --accept-all", "waiting --accept 4 --reject 7"),
)
@click.option("--accept", "accepted", type=int, multiple=True, metavar="N", help=_("Enter this result."))
@click.option("--reject", "rejected", type=int, multiple=True, metavar="N", help=_("Turn this result down."))
@click.option("--accept-all", is_flag=True, help=_("Enter every result that raises no doubt."))
@tournament_option
@json_option
@click.pass_obj
def waiting(club: Club, accepted: Sequence[int], rejected: Sequence[int], accept_all: bool, as_json: bool) -> None:
    # Standard output holds nothing but the JSON, if that is asked for.
    warnings: tuple[NoticeKind, ...] = get_args(NoticeKind) if as_json else ("finding",)
    for number in rejected:
        tell(club.inbox.reject(number), warnings)
    for number in accepted:
        tell(answered(partial(club.inbox.accept, number)), warnings)
    if accept_all:
        tell(answered(club.inbox.accept_all), warnings)
    results = club.inbox.waiting()
    if as_json:
        say_json(results)
        return
    for result in results:
        say(_("No. {number}. {result}", number=result.number, result=result.text))
        for doubt in result.doubts:
            say(f"  ! {doubt}")
    if not results:
        say(_("No results are waiting."))
