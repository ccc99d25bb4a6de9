"""The rows of results that go on the ladder."""

from collections.abc import Sequence

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.corrected_rows import resembling_games
from scorekeeper.club.duplicates.stored_games import Played, StoredGames
from scorekeeper.club.importing.name_matching import alike_names
from scorekeeper.club.importing.options import ImportOptions, resembles_a_table
from scorekeeper.club.importing.row_report import RowReport, twice
from scorekeeper.club.questions import Resembles
from scorekeeper.club.tournament_log import refuse_if_closed
from scorekeeper.errors import Illegal, Remedy, Unreadable
from scorekeeper.formats.spreadsheets.results import Slip
from scorekeeper.game.decisions import Void
from scorekeeper.game.entries import Signed
from scorekeeper.game.record import Game, seat_players
from scorekeeper.game.replay import replay
from scorekeeper.language import _
from scorekeeper.names import folded, name_key
from scorekeeper.store import games
from scorekeeper.store.summaries import Summary


def as_played(slip: Slip) -> Played:
    """The game that a row with scores tells of. Raises ScorekeeperError if its names cannot be a game's."""
    round_ = slip.round if isinstance(slip.round, int) else None
    return Played(seat_players(slip.names), slip.scores or (), slip.date, round_)


class CasualRows:
    """Each row is a stored game, a correction of one, or a new game."""

    def __init__(self, club: ClubFile, stored: StoredGames, options: ImportOptions, report: RowReport) -> None:
        self.club, self.stored, self.options, self.report = club, stored, options, report
        self._summaries = {game.number: game for game in stored.ledger.games}
        self._in_round: dict[object, Slip] = {}
        self._by_number: dict[Played, Played] = {}
        """Rows that have a stored game's number, day and players, but none of its scores."""

    def store(self, slips: Sequence[Slip]) -> None:
        """Raises Damaged, with the faults of these rows and of earlier ones."""
        unknown: dict[Played, Slip] = {}
        # A row that names its game or its day must get that game, so it chooses first.
        for slip in sorted(slips, key=lambda slip: (slip.game is None, slip.date is None)):
            with self.report.on(slip):
                if row := self._unless_stored(slip):
                    unknown[row] = slip
        rows = sorted(unknown, key=lambda row: unknown[row].line)
        # A row that is said to be new leaves the game that it resembles to the next row that may correct it.
        doubtful = [row for row in rows if self.options.rows.get(unknown[row].line) != "add"]
        alike, new = resembling_games(doubtful, self.stored), []
        for row in doubtful:
            game = self._by_number.get(row)
            if game and not (row in alike or game in self.stored.taken or game in alike.values()):
                alike[row] = game
        for row in rows:
            with self.report.on(unknown[row]):
                if row not in alike or self._is_new_after_all(unknown[row], row, alike[row]):
                    new.append(row)
        self.report.refuse_if_faulty()
        for row, number in zip(new, self.stored.add(new, self.report.rules, imported=True)):
            self.report.stored(unknown[row], _("Game {number}", number=number), row.names)
        known = {folded(name): name for name in self.stored.names}
        newcomers = dict.fromkeys(name for row in new for name in row.names if folded(name) not in known)
        self.report.notices += alike_names(newcomers, known.values())

    def _unless_stored(self, slip: Slip) -> Played | None:
        self._refuse_twice(slip)
        if len(slip.names) == 1:
            self.report.remark(slip, "not-counted", _("A bye does not count on the ladder."))
        if not slip.scores:
            return None
        if slip.date_fault:
            raise Unreadable(slip.date_fault)
        row = as_played(slip)
        if exported := self._exported_game(slip):
            if self._is_written_from(row, exported):
                self._take_exported(slip, row, exported)
                return None
            if counted := self.stored.by_number.get(exported.number):
                self._by_number[row] = counted
        same = self.stored.take_same(row)
        if same and same.game and same.is_void:
            message = _("Game {number} is here already, but it is set aside.", number=same.game.number)
            self.report.remark(slip, "known", message, Remedy("prefer-game", same.game.number))
        return None if same else row

    def _refuse_twice(self, slip: Slip) -> None:
        """A form is easily sent twice. In other tables of casual games, a round may be a whole evening."""
        for name in slip.names if slip.origin == "form" and slip.round else ():
            first = self._in_round.setdefault((slip.tournament, slip.date, slip.round, folded(name)), slip)
            if first is not slip:
                raise twice(name, first)

    def _exported_game(self, slip: Slip) -> Summary | None:
        """The game that a row of our own sheet names: its number, its day and its players all agree."""
        game = self._summaries.get(slip.game or 0)
        if game is None or game.tournament or self.stored.by_number.get(game.number) in self.stored.taken:
            return None
        # A result that came from a table may have come from this one, whose numbers are then the volunteer's own.
        if slip.origin == "numbered" and game.imported and not game.turns:
            return None
        same_players = {folded(score.name) for score in game.scores} == set(map(folded, slip.names))
        counted = self.stored.by_number.get(game.number)
        days = [(each.started or "")[:10] or None for each in (game, counted and counted.twin) if each]
        return game if same_players and slip.date in days else None

    def _is_written_from(self, row: Played, summary: Summary) -> bool:
        """Another laptop or a volunteer may have given the number to a rematch, so a score has to agree too."""
        counted = self.stored.by_number.get(summary.number)
        if counted and counted.by_name == row.by_name:
            return True
        if self.stored.has_casual(row):
            return False
        if not summary.finished or (counted and counted.shares_a_score(row)):
            return True
        return _was_corrected_from(games.load_game(self.club.db, summary.number), row)

    def _take_exported(self, slip: Slip, row: Played, summary: Summary) -> None:
        counted = self.stored.by_number.get(summary.number)
        if counted:
            self.stored.taken.add(counted)
        if counted and counted.by_name == row.by_name:
            return
        game = games.load_game(self.club.db, summary.number)
        if _was_corrected_from(game, row):
            self.report.out_of_date(slip)
        else:
            self._sign(slip, row, summary, counted.twin if counted else None)

    def _is_new_after_all(self, slip: Slip, row: Played, stored: Played) -> bool:
        """Deal with a row that resembles a stored game. Raises Resembles unless it is known what to do."""
        same_players = sorted(map(name_key, row.names)) == sorted(map(name_key, stored.names))
        other_scores = same_players and row.by_name != stored.by_name
        answer = self.options.answer_for(slip.line)
        if answer != "replace":
            if other_scores and self._was_corrected(stored, row):
                self.report.out_of_date(slip)
                return False
            if answer == "add":
                return True
            message = _("This is much like a stored result. {game}.", game=stored.in_words)
            if stored.seat and row.by_name != stored.by_name:
                raise resembles_a_table(message, self.club, stored.seat[0])
            raise Resembles(message)
        if stored.game is None:
            self._leave_at_its_table(slip, row, stored)
            return False
        other_day = None not in (row.day, stored.day) and row.day != stored.day
        if other_scores and (stored.game.turns or not other_day):
            self._sign(slip, row, stored.game, stored.twin)
            return False
        for game in filter(None, (stored.game, stored.twin)):
            games.decide(self.club.db, game.number, Void())
        self.report.remark(slip, "replaced", _("This replaces {scores}.", scores=stored.in_words))
        return True

    def _was_corrected(self, stored: Played, row: Played) -> bool:
        if stored.game:
            return _was_corrected_from(games.load_game(self.club.db, stored.game.number), row)
        return self.stored.was_on_a_slip(stored, row)

    def _leave_at_its_table(self, slip: Slip, row: Played, stored: Played) -> None:
        """A tournament's game has no date of its own to correct, and its result is corrected in the tournament."""
        message = _("This is a tournament's game. {game}.", game=stored.in_words)
        if stored.seat and row.by_name != stored.by_name:
            refuse_if_closed(self.club, stored.seat[0])
            raise Illegal(message, Remedy("name-tournament"))
        self.report.remark(slip, "known", message)

    def _sign(self, slip: Slip, row: Played, summary: Summary, twin: Summary | None) -> None:
        old = self.stored.correct(summary, row, twin)
        self.report.stored(slip, _("Game {number}", number=summary.number), row.names, old)


def _was_corrected_from(game: Game, row: Played) -> bool:
    """Whether the row has scores that the game had before its last signed result."""
    signed, state = [entry.scores for entry in game.log if isinstance(entry, Signed)], replay(game)
    return bool(signed) and row.in_turn_order(game) in [*signed, tuple(state.totals), tuple(state.announced)]
