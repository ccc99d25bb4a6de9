"""The command `standings`."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import click
from msgspec.structs import astuple

from scorekeeper.cli.dates import period_options
from scorekeeper.cli.ladder_options import ladder_options, remember_order
from scorekeeper.cli.options import examples, json_option, tournament_option
from scorekeeper.cli.terminal import (
    say,
    say_columns,
    say_json,
    tell,
)
from scorekeeper.club.club import Club
from scorekeeper.club.finalists import notices_on_finals
from scorekeeper.club.ladder.seasons import ladder_notices
from scorekeeper.errors import ScorekeeperError
from scorekeeper.language import _
from scorekeeper.names import find_name
from scorekeeper.reports.result_reports import (
    ReportData,
    redundant_columns,
    result_mark,
    standings_report,
    teams_report,
)
from scorekeeper.tournament.outcomes import UNPLAYED
from scorekeeper.tournament.scorecards import records_against, running_totals
from scorekeeper.tournament.standings import (
    Standing,
    counts_place_points,
    exact,
)
from scorekeeper.tournament.state import Event


def choice_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that choose what is ranked. They are passed on to `Club.season`."""
    options: list[Callable[[Callable[..., None]], Callable[..., None]]] = [
        click.option("--division", help=_("Only this division.")),
        click.option("--ladder", is_flag=True, help=_("Everything in the database, not only the tournament.")),
        period_options,
        ladder_options,
    ]
    for option in reversed(options):
        command = option(command)
    return tournament_option(json_option(command))


def chosen_season(club: Club, **choices: Any) -> ReportData:
    """Return the season that the options choose, and print the notices about it."""
    season = club.season(**choices)
    remember_order(club, choices)
    tell(list(ladder_notices(season)), warnings=("not-carried", "finding"))
    if season.event:
        tell(notices_on_finals(season.event))
    return season


@click.command(
    help=_(
        "Show the tournament's standings, or with no tournament a ladder over all finished games. "
        "With a name, show that player's scorecard, or on the ladder their record against each opponent."
    ),
    epilog=examples(
        "standings",
        "standings --after-round 3",
        "standings --teams",
        "standings Anna",
        "standings --ladder --from 2026-09-01 --to 2027-06-30",
        "standings --ladder --by events --best 8 --least-games 20",
        "standings --ladder Anna",
    ),
)
@click.argument("name", required=False)
@click.option("--after-round", type=click.IntRange(0), metavar="R", help=_("Use the standings after this round."))
@click.option("--teams", is_flag=True, help=_("Rank the teams."))
@choice_options
@click.pass_obj
def standings(club: Club, /, name: str | None, teams: bool, as_json: bool, **choices: Any) -> None:
    tell(club.inbox.before_reading("ignore"), warnings=["provisional"])
    season = chosen_season(club, **choices)
    if teams and name:
        raise ScorekeeperError(_("Give a name or --teams, and not both."))
    if name:
        row = season.standings[find_name(name, [row.name for row in season.standings])]
        (_scorecard if season.event else _records)(season, row, as_json=as_json)
    elif as_json:
        say_json(season.team_views if teams else season.views)
    elif teams and not season.teams:
        say(_("There are no teams."))
    elif not season.standings:
        say(_("There are no finished games yet."))
    elif season.event:
        _by_division(season, season.event, choices["after_round"], teams=teams)
    else:
        say(" · ".join(filter(None, [season.title, season.subtitle])))
        say_columns((report := standings_report(season)).headings, report.rows)


def _by_division(season: ReportData, event: Event, after_round: int | None, *, teams: bool) -> None:
    report = teams_report(season) if teams else standings_report(season)
    report = report.without("division", "club", "games", "average")
    ranked = zip(season.teams if teams else season.standings, report.rows)
    for division, group in groupby(ranked, key=lambda pair: pair[0].division):
        begun = event.rounds_begun if division is None else event.rounds_begun_in(division)
        round_ = begun if after_round is None else after_round
        part = "" if redundant_columns(event) or division is None else f", {_('Division')} {division}"
        say(f"{season.title}: {_('Round {round}', round=round_)}{part}")
        say_columns(report.headings, [row for _standing, row in group])


def _scorecard(season: ReportData, row: Standing, *, as_json: bool) -> None:
    names = {other.player: other.name for other in season.standings}
    by_places = season.event is not None and counts_place_points(season.event)
    lines, rows = [], []
    for total in running_totals(row):
        outcome = total.outcome
        against, played = {names[player]: score for player, score in outcome.against}, outcome.kind == "game"
        lines.append(
            {"round": outcome.round, "kind": outcome.kind, "score": outcome.points if played else None}
            | {"against": against, "wins": exact(outcome.wins, 4), "spread": exact(outcome.spread, 4)}
        )
        scores = "–".join(map(str, [outcome.points, *against.values()])) if played else ""
        result = result_mark(outcome) if played else _(UNPLAYED[outcome.kind])
        record = total.place_points if by_places else total.wins
        rows.append([outcome.round, "; ".join(against), result, scores, exact(record, 2), exact(total.spread, 1)])
    if as_json:
        say_json(lines)
    else:
        say(row.name)
        measure = _("Place points") if by_places else _("Wins")
        say_columns([_("Round"), _("Opponent"), _("Result"), _("Score"), measure, _("Spread")], rows)


def _records(season: ReportData, row: Standing, *, as_json: bool) -> None:
    records = records_against(row, season.standings)
    if as_json:
        say_json(records)
    else:
        say(row.name)
        say_columns([_("Opponent"), _("Wins"), _("Losses"), _("Spread")], list(map(astuple, records)))
