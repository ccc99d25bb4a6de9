"""Writing the pages that a director prints."""

from pathlib import Path

from scorekeeper.club.exporting.content import Content
from scorekeeper.club.finalists import notices_on_finals
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Remedy, ScorekeeperError
from scorekeeper.language import _
from scorekeeper.reports import handouts
from scorekeeper.reports.brackets import bracket_views
from scorekeeper.reports.diplomas import certificates, diplomas, season_diplomas
from scorekeeper.reports.divisions import divisions_of, rounds_to_hand_out
from scorekeeper.reports.handouts import (
    write_brackets,
    write_certificates,
    write_diplomas,
    write_envelopes,
    write_prizes,
)
from scorekeeper.reports.prize_giving import prize_giving
from scorekeeper.reports.result_reports import ReportData
from scorekeeper.tournament.standings import standings


def write_paper(content: Content, path: Path) -> None:
    """Write the one kind of paper that the export's options ask for."""
    options = content.options
    if options.is_for_a_round:
        _paper_for_a_round(content, path)
    elif options.diplomas and content.is_of_the_ladder:
        _season_diplomas(content, path)
    elif options.bracket:
        _bracket(content, path)
    elif options.diplomas:
        _diplomas(content, path)
    elif options.certificates:
        _certificates(content, path)
    elif options.prizes or options.envelopes:
        _prize_giving(content, path)
    else:
        _paper_with_results(content, path)
    if not (options.diplomas and content.is_of_the_ladder):
        content.notices += notices_on_finals(content.whole_event)


def _paper_for_a_round(content: Content, path: Path) -> None:
    if not (rounds := rounds_to_hand_out(content.event, content.options.round)):
        raise ScorekeeperError(_("There is no round {round}.", round=content.options.round))
    if content.options.match_cards and not content.event.settings.team_matches:
        raise ScorekeeperError(_("There are no team matches."), Remedy("start-team-matches"))
    if content.options.match_cards:
        handouts.write_match_cards(path, rounds)
    elif content.options.by_name:
        handouts.write_pairings(path, rounds)
    else:
        handouts.write_forms(path, rounds, score_sheets=content.options.score_sheets)


def _bracket(content: Content, path: Path) -> None:
    if not (views := bracket_views(content.event)):
        raise ScorekeeperError(_("There is no play-off."), Remedy("start-play-off"))
    write_brackets(path, content.whole_event, views)


def _paper_with_results(content: Content, path: Path) -> None:
    event = content.whole_event
    # New ratings and feats take long to work out, and only a protocol with a prize list needs them.
    season = ReportData(event.settings.name, event, standings(event, content.after_round), {}, [], [])
    if content.options.protocol and event.settings.prize_list:
        season = content.ledger.season(content.club.tournament, content.after_round)
    if not (divisions := divisions_of(content.in_division(season))):
        raise ScorekeeperError(_("There is nothing to export yet."))
    if content.options.protocol:
        handouts.write_protocols(path, divisions)
    elif content.options.scorecards:
        handouts.write_scorecards(path, divisions)
    else:
        handouts.write_wall_charts(path, divisions)


def _prize_giving(content: Content, path: Path) -> None:
    season = content.in_division(content.ledger.season(content.club.tournament or 0, content.after_round))
    giving = prize_giving(season)
    if content.options.envelopes and content.whole_event.settings.prize_list is None:
        raise ScorekeeperError(_("The tournament has no prize list."))
    if not giving.groups:
        raise ScorekeeperError(_("There are no finished games yet."))
    if not giving.is_over:
        message = _("{event} is not over, so its prizes may yet go to others.", event=season.title)
        content.notices.append(Notice("provisional", message))
    content.notices += [Notice("not-carried", remark) for remark in giving.remarks]
    (write_envelopes if content.options.envelopes else write_prizes)(path, giving)


def _diplomas(content: Content, path: Path) -> None:
    season = content.ledger.season(content.club.tournament or 0, content.after_round)
    if not (won := diplomas(season, content.division)):
        raise ScorekeeperError(_("There are no finished games yet."))
    for event in dict.fromkeys(diploma.event for diploma in won if not diploma.is_over):
        message = _("{event} is not over, so its prizes may yet go to others.", event=event)
        content.notices.append(Notice("provisional", message))
    write_diplomas(path, won)


def _season_diplomas(content: Content, path: Path) -> None:
    if not (won := season_diplomas(content.season)):
        raise ScorekeeperError(_("There are no finished games yet."))
    write_diplomas(path, won)


def _certificates(content: Content, path: Path) -> None:
    if not (
        found := certificates(
            content.ledger.season(content.club.tournament or 0, content.after_round), content.division
        )
    ):
        raise ScorekeeperError(_("There are no finished games yet."))
    write_certificates(path, found)
