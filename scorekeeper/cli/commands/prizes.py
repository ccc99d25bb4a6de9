"""The command `prizes`."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, get_args

import click

from scorekeeper.cli.commands.standings import choice_options, chosen_season
from scorekeeper.cli.options import examples, waiting_option
from scorekeeper.cli.questions import answered
from scorekeeper.cli.terminal import say, say_columns, say_json, tell, warn
from scorekeeper.club.club import Club
from scorekeeper.club.hall.sent_results import WaitingAnswer
from scorekeeper.club.notices import NoticeKind
from scorekeeper.errors import ScorekeeperError
from scorekeeper.language import _
from scorekeeper.reports.divisions import divisions_of
from scorekeeper.reports.json_prizes import prize_views
from scorekeeper.reports.prize_reports import amount_text, prizes_report, remarks_on, sums_in_words
from scorekeeper.reports.result_reports import ReportData, redundant_columns, without_a_prize
from scorekeeper.tournament.payout import Payout
from scorekeeper.tournament.prizes import passed_over


@click.command(
    help=_(
        "Show the winners of the places, of the teams and of each class, "
        "and the high game, the high play, the most full-rack plays and the biggest upset by rating. "
        "With a prize list, show what each is paid."
    ),
    epilog=examples("prizes", "prizes --division B", 'prizes --award "Fair play" Anna', "prizes --ladder"),
)
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--award", metavar="PRIZE", help=_("Give a prize that no figure decides. Several names share it."))
@click.option("--take-back", metavar="PRIZE", help=_("Take back a prize that was given by hand."))
@click.option(
    "--import", "file", metavar="FILE", help=_("Store the prize list of a workbook that has other tables too.")
)
@click.option("--remove-list", is_flag=True, help=_("Remove the prize list."))
@waiting_option
@choice_options
@click.pass_obj
def prizes(
    club: Club,
    /,
    names: Sequence[str],
    award: str | None,
    take_back: str | None,
    file: str | None,
    remove_list: bool,
    waiting: WaitingAnswer | None,
    as_json: bool,
    **choices: Any,
) -> None:
    changes = sum([award is not None, take_back is not None, file is not None, remove_list])
    views = [as_json, *(value for key, value in choices.items() if key != "division")]
    if changes + any(views) > 1:
        raise ScorekeeperError(_("Change one thing at a time, and show the prizes afterwards."))
    if names and award is None:
        raise ScorekeeperError(_("A name goes with --award and the name of a prize."))
    if award is not None:
        tell(club.prizes.award(award, *names))
    elif take_back is not None:
        tell(club.prizes.take_back(take_back, division=choices["division"]))
    elif file is not None:
        from scorekeeper.cli.commands.importing import run_import
        from scorekeeper.club.importing.options import ImportOptions

        run_import(club, [file], ImportOptions(prizes_only=True))
    elif remove_list:
        tell(club.prizes.remove_list())
    else:
        tell(answered(club.inbox.before_reading, waiting=waiting), warnings=get_args(NoticeKind))
        _show(chosen_season(club, **choices), as_json=as_json)


def _show(season: ReportData, *, as_json: bool) -> None:
    payout, redundant = season.payout, redundant_columns(season.event)
    if as_json:
        say_json(prize_views(payout))
    else:
        report = prizes_report(Payout(payout.won, currency=payout.currency), with_total=False).without(*redundant)
        say_columns(report.headings, _with_amounts_as_text(list(report.rows)))
        if payout.cents_paid or payout.cents_unawarded:
            say(sums_in_words(payout))
    for remark in remarks_on(payout, names_divisions=not redundant):
        warn(remark)
    if season.event and (rows := passed_over(season.event, season.standings)):
        warn(without_a_prize([row.name for row in rows]))
    for division in divisions_of(season):
        if not division.is_over:
            warn(_("{event} is not over, so its prizes may yet go to others.", event=division.title))


def _with_amounts_as_text(rows: Sequence[Sequence[object]]) -> list[list[object]]:
    return [[_Amount(cell) if isinstance(cell, Decimal) else cell for cell in row] for row in rows]


class _Amount(Decimal):
    """An amount that is still a number, so that its column is set to the right, and prints as money."""

    def __str__(self) -> str:
        return amount_text(self)
