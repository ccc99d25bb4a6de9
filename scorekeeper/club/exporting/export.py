"""Writing an export, in the format that the file's ending names."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import date
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.audit.findings import Audited
from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.exporting.replay_cache import Replays
from scorekeeper.club.finalists import notices_on_finals
from scorekeeper.club.hall.sent_results import WaitingAnswer, deal_with_waiting
from scorekeeper.club.ladder.ledger import Ledger
from scorekeeper.club.ladder.orders import LadderOptions, are_given, order_from
from scorekeeper.club.ladder.seasons import Period, ladder_notices
from scorekeeper.club.notices import Notice, Progress, counted, unwatched
from scorekeeper.errors import Remedy, ScorekeeperError
from scorekeeper.formats import tou, tsh
from scorekeeper.formats.archive import write_archive
from scorekeeper.formats.files import holds, keep_copy, replacing
from scorekeeper.formats.gcg.writing import write_gcg
from scorekeeper.language import _
from scorekeeper.names import find_name
from scorekeeper.reports import moves, result_reports
from scorekeeper.reports.brackets import bracket_views
from scorekeeper.reports.csv_report import write_csv
from scorekeeper.reports.divisions import divisions_of, rounds_to_hand_out, title_of
from scorekeeper.reports.prize_reports import prizes_report
from scorekeeper.reports.result_reports import Report, ReportData
from scorekeeper.reports.results_table import results_report
from scorekeeper.store import club_log, duplicate_answers, games, members, tournaments
from scorekeeper.store.sqlite_file import is_database
from scorekeeper.tournament.results import paired_round
from scorekeeper.tournament.standings import standings
from scorekeeper.tournament.state import Event

REPORTS = ("standings", "teams", "crosstable", "pairings", "results", "moves", "findings", "statistics", "prizes")
HANDOUTS = (
    "slips",
    "score_sheets",
    "wall_chart",
    "bracket",
    "match_cards",
    "by_name",
    "scorecards",
    "protocol",
    "diplomas",
    "certificates",
    "prizes",
    "envelopes",
)

Writer = Callable[[Path], object]


class ExportOptions(Struct, frozen=True, kw_only=True):
    """What goes into an export. With no options it is the current tournament, or every game if there is none."""

    game: int | None = None
    whole_file: bool = False
    report: str | None = None
    """Which of REPORTS a CSV file holds. By default it is the one that the file is named after."""
    reloads: bool = False
    """Whether a web page reloads itself."""
    slips: bool = False
    score_sheets: bool = False
    wall_chart: bool = False
    bracket: bool = False
    match_cards: bool = False
    by_name: bool = False
    """Whether a web page lists a round's pairings by surname."""
    scorecards: bool = False
    protocol: bool = False
    diplomas: bool = False
    certificates: bool = False
    prizes: bool = False
    """Whether a web page lists the prizes in the order in which they are read out."""
    envelopes: bool = False
    round: int | None = None
    division: str | None = None
    naspa: bool = False
    since: date | None = None
    until: date | None = None
    """The last day of the ladder. If `since` or `until` is given, the export is the ladder over those days."""
    by: str | None = None
    least_games: int | None = None
    best: int | None = None
    rules: str | None = None
    """The ladder's only rule set. This and the three fields before it ask for the ladder, as in `Club.season`."""
    waiting: WaitingAnswer | None = None
    """The answer to `ResultsWaiting`."""

    @property
    def is_for_a_round(self) -> bool:
        """Whether these options ask for paper that is handed out before a round is played."""
        return self.slips or self.score_sheets or self.by_name or self.match_cards

    @property
    def handouts(self) -> list[str]:
        """The kinds of paper in HANDOUTS that these options ask for."""
        return [name for name in HANDOUTS if getattr(self, name)]


class Exported(Struct, frozen=True):
    """The files that were written. `notices` say what their format could not hold, and where old files are kept."""

    files: list[Path]
    notices: list[Notice]


class Export:
    """Writes one export. It works from the logs, and never from cached totals."""

    def __init__(
        self, club: ClubFile, options: ExportOptions, progress: Progress, replays: Replays | None = None
    ) -> None:
        self.club, self.db, self.options, self.progress = club, club.db, options, progress
        self.replays = replays or Replays(club.db, is_public=options.game is None)
        self.ledger = Ledger(club.db, from_logs=partial(games.replayed_summary, club.db))
        self.period = Period(options.since, options.until)
        self.order = LadderOptions(
            by=options.by, least_games=options.least_games, best=options.best, rules=options.rules
        )
        self.is_of_the_ladder = options.whole_file or self.period.is_limited or are_given(self.order)
        self.notices: list[Notice] = []

    def write(self, target: Path) -> Exported:
        """Write the export. No file is replaced until all the new ones are complete."""
        ending = target.suffix.lower()
        by_ending: dict[str, Writer] = {
            ".xlsx": self._workbook,
            ".csv": lambda path: write_csv(path, self._report(target)),
            ".html": self._page,
            ".htm": self._page,
            ".json": self._archive,
            ".gcg": self._log,
            ".t": partial(self._t, target),
        }
        if ending not in (*by_ending, ".tsh", ".tou"):
            raise ScorekeeperError(_("The file's name must end in .xlsx, .csv, .html, .gcg, .json, .t, .tsh or .tou."))
        if not self.db.exists:
            raise ScorekeeperError(_("There is nothing to export yet."))
        self._check_options(ending)
        self._deal_with_waiting(ending)
        folder = self._several_files(target, ending)
        writers: dict[Path, Writer] = {path: partial(Path.write_bytes, data=data) for path, data in folder.items()}
        writers = writers or {target: by_ending[ending]}
        with ExitStack() as files:
            for path, writer in writers.items():
                if is_database(path):
                    message = _("{file} is a database, and is not overwritten. Choose another name.", file=path)
                    raise ScorekeeperError(message)
                writer(files.enter_context(replacing(path)))
            for path, content in folder.items():
                if path != target or ending == ".tsh":
                    self._keep_if_replaced(path, content)
        return Exported(list(writers), self.notices)

    def _deal_with_waiting(self, ending: str) -> None:
        """Paper for the next round needs no results. The hall's screen and a merge go on while results come in."""
        options = self.options
        if options.game is not None or options.is_for_a_round or ending == ".gcg":
            return
        is_kept_current = options.reloads or ending == ".json" or (ending in (".html", ".htm") and not options.handouts)
        self.notices += deal_with_waiting(self.club, options.waiting or ("ignore" if is_kept_current else None))

    def _several_files(self, target: Path, ending: str) -> dict[Path, bytes]:
        """Give the content of each file, for the formats that may need more than one."""
        if ending == ".tsh":
            return tsh.write_folder(self._event, target, self._not_carried)
        return self._tou(target) if ending == ".tou" else {}

    def _check_options(self, ending: str) -> None:
        """Refuse an option that this kind of file cannot follow, so that nobody prints the wrong thing."""
        options = self.options
        if len(options.handouts) > 1:
            raise ScorekeeperError(_("A page holds one kind of paper. Export each to a file of its own."))
        if options.handouts and ending not in (".html", ".htm"):
            raise ScorekeeperError(_("That is printed from a web page. The file's name must end in .html."))
        is_other_paper = options.handouts and not options.diplomas
        holds_a_ladder = ending in (".xlsx", ".csv", ".html", ".htm") and options.game is None and not is_other_paper
        if are_given(self.order) and not holds_a_ladder:
            raise ScorekeeperError(_("This export holds no ladder."))
        if self.period.is_limited and not holds_a_ladder:
            raise ScorekeeperError(_("This export cannot be limited to a range of dates."))
        is_of_the_tournament = options.game is None and not self.is_of_the_ladder
        if options.division and (ending in (".json", ".gcg", ".tsh") or not is_of_the_tournament):
            raise ScorekeeperError(_("This export cannot be limited to a division."))

    @cached_property
    def _whole_event(self) -> Event:
        return self.ledger.event(self.club.tournament or 0)

    @cached_property
    def _division(self) -> str | None:
        """The full name of the division that was asked for, or None."""
        if not self.options.division:
            return None
        divisions = self._whole_event.divisions
        return divisions[find_name(self.options.division, divisions)]

    @cached_property
    def _event(self) -> Event:
        return self._whole_event.of_divisions([self._division]) if self._division else self._whole_event

    @cached_property
    def _season(self) -> ReportData:
        if self.is_of_the_ladder:
            season = self.ledger.ladder(self.period, order_from(self.db, self.order))
        else:
            season = self._in_division(self.ledger.season(self.club.tournament))
        self.notices += ladder_notices(season)
        return season

    def _in_division(self, season: ReportData) -> ReportData:
        if self._division is None:
            return season
        return replace(season.of_division(self._division), title=title_of(self._whole_event, self._division))

    def _games(self) -> Iterator[Audited]:
        """Give the game that was asked for, or else all the games of the season."""
        if self.options.game is not None:
            return self.ledger.audited_games([self.options.game])
        numbers = [meeting.game for meeting in self._season.meetings if meeting.game]
        return self.ledger.audited_games(counted(numbers, len(numbers), _("Writing"), self.progress))

    def _workbook(self, path: Path) -> None:
        from scorekeeper.reports.game_workbook import write_game_workbook
        from scorekeeper.reports.workbook import write_workbook

        if self.options.game is None:
            self._tell_of_departures()
            write_workbook(path, self._season, self._games())
        else:
            write_game_workbook(path, *self._games())

    def _tell_of_departures(self) -> None:
        """Name those who left a game without being last. Their scores do not show that they lost."""
        names = [
            meeting.names[seat]
            for meeting in self._season.meetings
            for seat in meeting.departed
            if meeting.scores and sum(score <= meeting.scores[seat] for score in meeting.scores) > 1
        ]
        if names:
            message = _(
                "The results table does not show that these players left a game. Imported again, their scores "
                "decide: {names}"
            )
            self._not_carried(message.format(names="; ".join(dict.fromkeys(names))))

    def _report(self, target: Path) -> Report:
        one_game = self.options.game is not None
        name = self.options.report or next((name for name in REPORTS if name in target.stem.lower()), None)
        match name or ("moves" if one_game else "standings"):
            case "moves":
                return moves.moves_report(self._games())
            case "findings":
                rows = (row for game in self._games() for row in moves.game_findings(game))
                return moves.findings_report(
                    chain(rows, moves.event_findings(None if one_game else self._season.event))
                )
            case "pairings" if self.period.is_limited:
                raise ScorekeeperError(_("This export cannot be limited to a range of dates."))
            case "pairings" if self.options.round:
                return result_reports.pairings_report(self._event, [paired_round(self._event, self.options.round)])
            case "pairings":
                return result_reports.pairings_report(self._event, range(1, self._event.last_paired + 1))
            case "teams" if not self._season.teams:
                raise ScorekeeperError(_("There are no teams."))
            case "teams":
                return result_reports.teams_report(self._season)
            case "crosstable":
                return result_reports.crosstable_report(self._season)
            case "results":
                self._tell_of_departures()
                return results_report(self._season)
            case "prizes":
                return prizes_report(self._season.payout)
            case "statistics":
                return result_reports.statistics_report(self._season)
        return result_reports.standings_report(self._season)

    def _page(self, path: Path) -> None:
        from scorekeeper.reports.page import write_game_page, write_page

        options = self.options
        if options.is_for_a_round:
            self._paper_for_a_round(path)
        elif options.diplomas and self.is_of_the_ladder:
            self._season_diplomas(path)
        elif options.bracket:
            self._bracket(path)
        elif options.diplomas:
            self._diplomas(path)
        elif options.certificates:
            self._certificates(path)
        elif options.prizes or options.envelopes:
            self._prize_giving(path)
        elif options.handouts:
            self._paper_with_results(path)
        elif options.game is not None:
            write_game_page(path, self.replays.one(self.ledger, options.game), reloads=options.reloads)
        else:
            # The page needs each game's sheet too, which the same replay gives.
            self.ledger = Ledger(self.db, from_logs=self.replays.summary)
            numbers = [meeting.game for meeting in self._season.meetings if meeting.game]
            shown = [game for game in self.replays.shown(self.ledger, numbers) if not game.sheet.is_secret]
            write_page(path, self._season, shown, reloads=options.reloads)

    def _paper_for_a_round(self, path: Path) -> None:
        from scorekeeper.reports import handouts

        if not (rounds := rounds_to_hand_out(self._event, self.options.round)):
            raise ScorekeeperError(_("There is no round {round}.", round=self.options.round))
        if self.options.match_cards and not self._event.settings.team_matches:
            raise ScorekeeperError(_("There are no team matches."), Remedy("start-team-matches"))
        if self.options.match_cards:
            handouts.write_match_cards(path, rounds)
        elif self.options.by_name:
            handouts.write_pairings(path, rounds)
        else:
            handouts.write_forms(path, rounds, score_sheets=self.options.score_sheets)

    def _bracket(self, path: Path) -> None:
        from scorekeeper.reports.handouts import write_brackets

        if not (views := bracket_views(self._event)):
            raise ScorekeeperError(_("There is no play-off."), Remedy("start-play-off"))
        self.notices += notices_on_finals(self._whole_event)
        write_brackets(path, self._whole_event, views)

    def _paper_with_results(self, path: Path) -> None:
        from scorekeeper.reports import handouts

        event = self._whole_event
        # New ratings and feats take long to work out, and only a protocol with a prize list needs them.
        season = ReportData(event.settings.name, event, standings(event, self._after_round), {}, [], [])
        if self.options.protocol and event.settings.prize_list:
            season = self.ledger.season(self.club.tournament, self._after_round)
        if not (divisions := divisions_of(self._in_division(season))):
            raise ScorekeeperError(_("There is nothing to export yet."))
        if self.options.protocol:
            handouts.write_protocols(path, divisions)
        elif self.options.scorecards:
            handouts.write_scorecards(path, divisions)
        else:
            handouts.write_wall_charts(path, divisions)

    @property
    def _after_round(self) -> int | None:
        round_ = self.options.round
        return None if round_ is None else paired_round(self._whole_event, round_)

    def _prize_giving(self, path: Path) -> None:
        from scorekeeper.reports.handouts import write_envelopes, write_prizes
        from scorekeeper.reports.prize_giving import prize_giving

        season = self._in_division(self.ledger.season(self.club.tournament or 0, self._after_round))
        giving = prize_giving(season)
        if self.options.envelopes and self._whole_event.settings.prize_list is None:
            raise ScorekeeperError(_("The tournament has no prize list."))
        if not giving.groups:
            raise ScorekeeperError(_("There are no finished games yet."))
        if not giving.is_over:
            message = _("{event} is not over, so its prizes may yet go to others.", event=season.title)
            self.notices.append(Notice("provisional", message))
        self.notices += [Notice("not-carried", remark) for remark in giving.remarks]
        (write_envelopes if self.options.envelopes else write_prizes)(path, giving)

    def _diplomas(self, path: Path) -> None:
        from scorekeeper.reports.diplomas import diplomas
        from scorekeeper.reports.handouts import write_diplomas

        season = self.ledger.season(self.club.tournament or 0, self._after_round)
        if not (won := diplomas(season, self._division)):
            raise ScorekeeperError(_("There are no finished games yet."))
        for event in dict.fromkeys(diploma.event for diploma in won if not diploma.is_over):
            message = _("{event} is not over, so its prizes may yet go to others.", event=event)
            self.notices.append(Notice("provisional", message))
        self.notices += notices_on_finals(self._whole_event)
        write_diplomas(path, won)

    def _season_diplomas(self, path: Path) -> None:
        from scorekeeper.reports.diplomas import season_diplomas
        from scorekeeper.reports.handouts import write_diplomas

        if not (won := season_diplomas(self._season)):
            raise ScorekeeperError(_("There are no finished games yet."))
        write_diplomas(path, won)

    def _certificates(self, path: Path) -> None:
        from scorekeeper.reports.diplomas import certificates
        from scorekeeper.reports.handouts import write_certificates

        if not (
            found := certificates(self.ledger.season(self.club.tournament or 0, self._after_round), self._division)
        ):
            raise ScorekeeperError(_("There are no finished games yet."))
        write_certificates(path, found)

    def _archive(self, path: Path) -> None:
        """Write every game and tournament, for merging laptops. A single game is written with its tournament."""
        events = [tournaments.load_tournament(self.db, number) for number in tournaments.tournament_ids(self.db)]
        if self.options.game is not None:
            seating = games.load_game(self.db, self.options.game).seating
            events = [event for event in events if seating and event.id == seating.tournament]
        numbers = self._game_numbers()
        watched = counted(numbers, len(numbers), _("Writing"), self.progress)
        current = tournaments.tournament_ids(self.db).get(self.club.tournament or 0)
        decisions, answers = members.identities(self.db).decisions, duplicate_answers.answers(self.db)
        records = (games.load_game(self.db, number) for number in watched)
        with path.open("wb") as out:
            write_archive(out, records, events, current, decisions, answers, club_log.entries(self.db))

    def _game_numbers(self) -> list[int]:
        return games.game_numbers(self.db) if self.options.game is None else [self.options.game]

    def _log(self, path: Path) -> None:
        if len(numbers := self._game_numbers()) != 1:
            raise ScorekeeperError(_("A GCG file holds one game."), Remedy("name-game"))
        [game] = self.ledger.audited_games(numbers)
        _write_text(write_gcg(game.game, game.state, self._not_carried), path)

    def _not_carried(self, message: str) -> None:
        self.notices.append(Notice("not-carried", message))

    def _tou(self, target: Path) -> dict[Path, bytes]:
        event = self._event
        if self._division:
            own = {number: player for number, player in event.players.items() if player.division == self._division}
            active = {number: since for number, since in event.active.items() if number in own}
            event = replace(event, players=own, active=active)
        files = {target: tou.write_tou(event, date.today(), self._not_carried).encode()}
        for number, text in enumerate(tou.write_finals(event, date.today()), 1):
            path = target.with_stem(f"{target.stem}-final" + (f"-{number}" if number > 1 else ""))
            files[path] = text.encode()
            self._not_carried(_("WESPA rates a final as a file of its own. Send {file} too.", file=path.name))
        return files

    def _t(self, target: Path, path: Path) -> None:
        event = self._whole_event
        divisions = [self._division] if self._division else event.divisions
        if self.options.naspa:
            text = tsh.write_naspa(event, self._not_carried, divisions)
        else:
            text = tsh.write_t(event, *divisions, tell=self._not_carried)
        path.write_bytes(tsh.encoded_t(text, event, target.parent, self._not_carried))

    def _keep_if_replaced(self, path: Path, content: bytes) -> None:
        """Copy a file before replacing it. The user did not name it, or it may hold tsh's newer results."""
        if path.is_file() and not holds(path, content):
            message = _("{file} is replaced. The old one is kept as {copy}.", file=path, copy=keep_copy(path).name)
            self.notices.append(Notice("replaced", message))


class Watch:
    """An export that is kept current. A web page replays only the games that have changed."""

    def __init__(self, club: ClubFile, path: Path, options: ExportOptions) -> None:
        # The projector stays with this tournament, whichever becomes current.
        self._club, self._path, self._options = club.at(club.tournament), path, options
        self._replays = Replays(club.db, is_public=options.game is None)
        self._seen: object = object()

    def refresh(self, progress: Progress = unwatched) -> Exported | None:
        """Write the file, unless nothing has changed since the last time. Raises as `Files.export` does."""
        latest = self._club.db.changes()
        if latest == self._seen:
            return None
        self._replays.forget_changed()
        exported = Export(self._club, self._options, progress, self._replays).write(self._path)
        self._seen = latest
        # Whoever watches a file is not there to be asked again.
        self._options = replace(self._options, waiting="ignore")
        return exported


def _write_text(text: str, path: Path) -> None:
    path.write_text(text, encoding="utf-8", newline="")
