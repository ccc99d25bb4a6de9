"""The command `prizes`."""

from typing import Any, get_args

import click

from scorekeeper.cli.commands.standings import choice_options, chosen_season
from scorekeeper.cli.options import examples, waiting_option
from scorekeeper.cli.questions import answered
from scorekeeper.cli.terminal import (
    say_columns,
    say_json,
    tell,
    warn,
)
from scorekeeper.club.club import Club
from scorekeeper.club.hall.sent_results import WaitingAnswer
from scorekeeper.club.notices import NoticeKind
from scorekeeper.language import _
from scorekeeper.reports.divisions import divisions_of
from scorekeeper.reports.result_reports import (
    redundant_columns,
    statistics_report,
    without_a_prize,
)
from scorekeeper.tournament.prizes import Prize, passed_over


@click.command(
    help=_(
        "Show the winners of the places, of the teams and of each class, "
        "and the high game, the high play, the most full-rack plays and the biggest upset by rating."
    ),
    epilog=examples("prizes", "prizes --division B", "prizes --ladder"),
)
@waiting_option
@choice_options
@click.pass_obj
def prizes(club: Club, /, waiting: WaitingAnswer | None, as_json: bool, **choices: Any) -> None:
    tell(answered(club.inbox.before_reading, waiting=waiting), warnings=get_args(NoticeKind))
    season = chosen_season(club, **choices)
    if as_json:
        say_json([_prize_view(division, prize) for division, prize in season.prizes])
    else:
        say_columns(
            (report := statistics_report(season).without(*redundant_columns(season.event))).headings, report.rows
        )
    if season.event and (rows := passed_over(season.event, season.standings)):
        warn(without_a_prize([row.name for row in rows]))
    for division in divisions_of(season):
        if not division.is_over:
            warn(_("{event} is not over, so its prizes may yet go to others.", event=division.title))


def _prize_view(division: str | None, prize: Prize) -> dict[str, object]:
    view: dict[str, object] = {"division": division, "prize": prize.key, "name": prize.name}
    view |= {"figure": prize.figure, "detail": prize.detail, "place": prize.place}
    return view | {"class": prize.prize_class} if prize.prize_class else view
