"""Storing a spreadsheet of results: each row in a tournament or on the ladder. Any row at fault stops them all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.stored_games import StoredGames
from scorekeeper.club.importing.casual_rows import CasualRows, facts_of_row
from scorekeeper.club.importing.options import ImportOptions
from scorekeeper.club.importing.row_destination import RowDestinations
from scorekeeper.club.importing.row_report import RowReport
from scorekeeper.club.importing.tournament_rows import TournamentRows
from scorekeeper.club.ladder.ledger import Ledger
from scorekeeper.club.notices import Notice
from scorekeeper.club.questions import Resembles
from scorekeeper.errors import Illegal, Remedy, located
from scorekeeper.formats.spreadsheets.results import Slip
from scorekeeper.formats.spreadsheets.tournament_workbooks import TournamentWorkbook
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import tournaments
from scorekeeper.tournament import results
from scorekeeper.tournament.state import Event


def store_results(
    slips: Sequence[Slip], workbook: TournamentWorkbook | None, rules: RuleSet, options: ImportOptions, club: ClubFile
) -> Iterator[Notice]:
    """Store the rows. Raises Damaged, with every row at fault, and the caller's transaction then stores nothing."""
    ledger, report = Ledger(club.db), RowReport(rules)
    stored = StoredGames(ledger, [facts_of_row(ledger, slip) for slip in slips])
    destinations = RowDestinations(club, stored, slips)
    exported = _exported_tournament(slips, workbook, destinations)
    by_tournament: dict[int | None, list[Slip]] = defaultdict(list)
    for slip in slips:
        if options.answer_for(slip.line) == "skip":
            report.remark(slip, "not-used", _("This row is left out."))
            continue
        if slip.scores and not any(slip.scores) and slip.origin != "export":
            # A spreadsheet's formulas give 0 for a game that has not been played.
            report.remark(slip, "not-used", _("This row has no points at all, so it is no result."))
            slip = replace(slip, scores=None)
        with report.on(slip):
            if not slip.ruling and (wrong := results.impossible(rules, slip.scores or [slip.spread or 0])):
                raise Illegal(_("{score} is too far from any real score.", score=wrong[0]))
            number = destinations.tournament_of(slip)
            if slip.ruling and not number:
                raise Illegal(_("Only a tournament can hold this row. Start one, and import the file again."))
            if not (number and _is_stored_elsewhere(slip, number, destinations, options, report)):
                by_tournament[number].append(slip)
    casual = by_tournament[None]
    for number in filter(None, by_tournament):
        event, own = tournaments.load_event(club.db, number), by_tournament[number]
        if number != destinations.current and (by_date := sum(not slip.tournament for slip in own)):
            message = _("Rows that belong to {name} by their date: {count}.", name=event.settings.name, count=by_date)
            report.notices.append(Notice("known", message))
        rows = TournamentRows(club, event, stored, options, report)
        its_workbook = workbook if number == exported else None
        not_brought = list(_not_brought(its_workbook, event)) if its_workbook else []
        rows.store(own, its_workbook)
        report.notices += not_brought
        casual += rows.casual
    if any(slip.high_words for slip in casual):
        report.notices.append(Notice("not-used", _("A high word counts only in a tournament.")))
    CasualRows(club, stored, options, report).store(casual)
    yield from report.notices
    yield Notice("stored", _("Rows read: {rows}. New or changed: {changed}.", rows=len(slips), changed=report.changed))


def _exported_tournament(
    slips: Sequence[Slip], workbook: TournamentWorkbook | None, destinations: RowDestinations
) -> int | None:
    """Return the tournament that takes the file, if the file is a tournament's own export.

    Raises Illegal if there is none. As casual games, the rows would lose their rounds, byes and forfeits.
    """
    slip = next((slip for slip in slips if slip.tournament and slip.round and (workbook or slip.ruling)), None)
    if slip is None:
        return None
    if number := destinations.tournament_of(slip):
        return number
    message = _(
        "This file holds the tournament {name}, and nothing of it is stored. "
        "First start a tournament with that name and the same settings, and then import the file again."
    )
    has_team_matches = workbook is not None and workbook.has_team_matches
    remedy = Remedy("start-team-tournament") if has_team_matches else Remedy("start-tournament")
    raise Illegal(message.format(name=slip.tournament), remedy)


def _not_brought(workbook: TournamentWorkbook, event: Event) -> Iterator[Notice]:
    """Yield notices on what a workbook does not bring to a tournament. Call it before the rows are stored."""
    for fault in workbook.faults:
        yield Notice("not-used", located(f"{fault.message} {_('This row is left out.')}", line=fault.line))
    if workbook.has_team_matches and not event.settings.team_matches:
        message = _("The workbook has team matches, but this tournament has none.")
        yield Notice("finding", message, Remedy("start-team-matches"))
    if not event.tables or (workbook.has_prize_list and not event.settings.prize_list):
        message = _(
            "A workbook does not bring the tournament's settings, its prize list, prizes given by hand, "
            "members' numbers, who started, or the moves of recorded games. The JSON export holds everything."
        )
        yield Notice("not-carried", message)


def _is_stored_elsewhere(
    slip: Slip, number: int, destinations: RowDestinations, options: ImportOptions, report: RowReport
) -> bool:
    """Whether the row is another tournament's game. Raises Resembles if only the user can tell."""
    answer, same = options.answer_for(slip.line), destinations.same_elsewhere(slip, number)
    if same is None or answer == "add":
        return False
    message = _("This result is stored already. {game}.", game=same.in_words)
    if answer is None:
        raise Resembles(message)
    report.remark(slip, "known", message)
    return True
