"""`standings` and `prizes`."""

from itertools import groupby

import click

from scorekeeper.cli.options import examples, json_option, tournament_option
from scorekeeper.cli.terminal import (
    say,
    say_columns,
    say_json,
)
from scorekeeper.club.club import Club
from scorekeeper.formats.reports.lists import (
    Season,
    needless,
    result_mark,
    season_prizes,
    standings_report,
    statistics_report,
)
from scorekeeper.formats.views import standing_views
from scorekeeper.language import _
from scorekeeper.names import find_name
from scorekeeper.tournament.outcomes import UNPLAYED
from scorekeeper.tournament.standings import Standing, exact, head_to_head, wins_against

ladder_option = click.option("--ladder", is_flag=True, help=_("Everything in the database, not only the tournament."))


@click.command(
    help=_(
        "Show the tournament's standings, or with no tournament a ladder over all finished games. "
        "With a name, show that player's scorecard, or on the ladder their record against each opponent."
    ),
    epilog=examples("standings", "standings --after-round 3", "standings Anna", "standings --ladder Anna"),
)
@click.argument("name", required=False)
@click.option("--after-round", type=click.IntRange(0), metavar="R", help=_("Use the standings after this round."))
@ladder_option
@tournament_option
@json_option
@click.pass_obj
def standings(club: Club, name: str | None, after_round: int | None, ladder: bool, as_json: bool) -> None:
    season = club.season(ladder=ladder, after_round=after_round)
    if name:
        row = season.standings[find_name(name, [row.name for row in season.standings])]
        (_scorecard if season.event else _records)(season, row, as_json=as_json)
    elif as_json:
        say_json(standing_views(season.standings, season.event, season.new_ratings))
    elif not season.standings:
        say(_("There are no finished games yet."))
    elif event := season.event:
        round_ = event.rounds_begun if after_round is None else after_round
        report = standings_report(season).without(_("Club"), _("Games"), _("Average"))
        for division, rows in groupby(report.rows, key=lambda row: row[0]):
            part = "" if needless(event) else f", {_('Division')} {division}"
            say(f"{season.title}: {_('Round {round}', round=round_)}{part}")
            say_columns(report.columns[1:], [row[1:] for row in rows])
    else:
        say(season.title)
        say_columns((report := standings_report(season)).columns, report.rows)


def _scorecard(season: Season, row: Standing, *, as_json: bool) -> None:
    names = {other.player: other.name for other in season.standings}
    lines, rows, wins, spread = [], [], 0.0, 0.0
    for outcome in row.outcomes:
        wins, spread = wins + outcome.wins, spread + outcome.spread
        against, played = {names[player]: score for player, score in outcome.against}, outcome.kind == "game"
        lines.append(
            {"round": outcome.round, "kind": outcome.kind, "score": outcome.points if played else None}
            | {"against": against, "wins": exact(outcome.wins, 4), "spread": exact(outcome.spread, 4)}
        )
        scores = "–".join(map(str, [outcome.points, *against.values()])) if played else ""
        result = result_mark(outcome) if played else _(UNPLAYED[outcome.kind])
        rows.append([outcome.round, "; ".join(against), result, scores, exact(wins, 2), exact(spread, 1)])
    if as_json:
        say_json(lines)
    else:
        say(row.name)
        say_columns([_("Round"), _("Opponent"), _("Result"), _("Score"), _("Wins"), _("Spread")], rows)


def _records(season: Season, row: Standing, *, as_json: bool) -> None:
    met, rows = head_to_head(row), []
    for other in season.standings:
        if games := met.get(other.player):
            wins = exact(sum(wins_against(row, other.player)))
            rows.append((other.name, wins, exact(len(games) - wins), sum(own - theirs for own, theirs in games)))
    if as_json:
        say_json([dict(zip(("opponent", "wins", "losses", "spread"), record)) for record in rows])
    else:
        say(row.name)
        say_columns([_("Opponent"), _("Wins"), _("Losses"), _("Spread")], rows)


@click.command(
    help=_("Show the high game, the high play, the most full-rack plays and the biggest upset by rating."),
    epilog=examples("prizes", "prizes --ladder"),
)
@ladder_option
@tournament_option
@json_option
@click.pass_obj
def prizes(club: Club, ladder: bool, as_json: bool) -> None:
    season = club.season(ladder=ladder)
    if as_json:
        found = season_prizes(season)
        say_json(
            [{"division": d, "prize": p.key, "name": p.name, "figure": p.figure, "detail": p.detail} for d, p in found]
        )
    else:
        say_columns((report := statistics_report(season).without(*needless(season.event))).columns, report.rows)
