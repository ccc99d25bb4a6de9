"""The official protocol of a division: what was played, when and where, with which results, and who vouches for it."""

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.language import _
from scorekeeper.reports.divisions import Division, printed_day
from scorekeeper.reports.prize_reports import prizes_report
from scorekeeper.reports.result_reports import Report, standings_report, teams_report, without_a_prize
from scorekeeper.tournament.prizes import passed_over
from scorekeeper.tournament.stages import finalists, finals


class Protocol(Struct, frozen=True):
    """`facts` are labels with their values. One that is not known is None, and gets a line to fill in."""

    division: Division
    facts: list[tuple[str, str | None]]
    results: Report
    teams: Report
    prizes: Report
    signers: list[str]

    @property
    def tables(self) -> list[Report]:
        """The players' results, and the teams' if there are any."""
        return [self.results, self.teams] if self.teams.rows else [self.results]


def protocol(division: Division) -> Protocol:
    """The division's protocol. Until its last result is in, the title says that it is provisional."""
    event = division.event
    rules = event.tournament.rules
    facts = [
        (_("Date"), days_played(division)),
        (_("Venue"), event.settings.location),
        (_("Rules"), _(rules.title) or rules.name),
        (_("Players"), str(len(division.season.standings))),
    ]
    if places := _places_from_finals(division):
        facts.append((_("The final"), _("It decided places 1–{last}.", last=places)))
    if (bracket := event.bracket(division.name, division.round)) and not bracket.open_matches:
        facts.append((_("Play-off"), _("It decided places 1–{last}.", last=len(bracket.levels))))
    if rows := passed_over(event, division.season.standings):
        facts.append((_("Note"), without_a_prize([row.name for row in rows])))
    signers = [_("Tournament director"), _("Secretary")]
    return Protocol(division, facts, _results(division), _teams(division), _prizes(division), signers)


def _prizes(division: Division) -> Report:
    """Return the listed prizes. Those of the whole tournament stand in the first division's protocol alone."""
    if division.event.settings.prize_list is None:
        return Report(_("Prizes"), {}, [])
    payout = division.season.payout
    shown = (division.name, None) if division.name == division.season.whole_field[0].division else (division.name,)
    won = [(own, prize) for own, prize in payout.won if own in shown and (prize.cents is not None or prize.item)]
    unawarded = [each for each in payout.unawarded if each.division in shown]
    report = prizes_report(replace(payout, won=won, unawarded=unawarded))
    needs_details = unawarded or any(prize.passed_down for _division, prize in won)
    return report.without("division", "figure", *([] if needs_details else ["details"]))


def _places_from_finals(division: Division) -> int:
    """The number of places that finals have decided. It is 0 while a final is out."""
    tables = [table for table in division.event.tables if table.round <= division.round]
    return 0 if any(final.is_out for final in finals(tables)) else len(finalists(tables))


def days_played(division: Division) -> str | None:
    """The day, or the first and the last. None if no round has a date."""
    days = [day for round_ in range(1, max(division.round, 1) + 1) if (day := printed_day(division.event, round_))]
    if not days:
        return None
    return days[0] if days[0] == days[-1] else f"{days[0]} – {days[-1]}"


def _teams(division: Division) -> Report:
    report = teams_report(division.season).without("division", "games", "average")
    if (best := division.event.settings.team_best) and not division.event.settings.team_matches:
        return replace(report, title=_("Teams (players who count for each: {count})", count=best))
    return report


def _results(division: Division) -> Report:
    report = standings_report(division.season)
    report = report.without("division", "games", "average", "new_rating", "note")
    name_column = report.index_of("name")
    rows = [list(row) for row in report.rows]
    for row, standing in zip(rows, division.season.standings):
        row[name_column] = division.marked_name(standing.player)
    title = _("Official protocol") if division.is_over else _("Provisional protocol")
    return Report(title, report.columns, rows)
