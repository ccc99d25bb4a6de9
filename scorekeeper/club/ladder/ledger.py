"""The stored games and tournaments put together: which games count, under which names, with which scores."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from scorekeeper.audit.findings import Audited, audited
from scorekeeper.club.duplicates.count_once import CountedOnce
from scorekeeper.club.ladder.seasons import Period, ladder_season, under_members_names
from scorekeeper.errors import Illegal
from scorekeeper.game.record import Game
from scorekeeper.language import _
from scorekeeper.reports.result_reports import ReportData
from scorekeeper.store import games, members, tournaments
from scorekeeper.store.database import Database
from scorekeeper.store.summaries import Summary
from scorekeeper.store.word_lists import find_lexicon
from scorekeeper.tournament.attendances import attended
from scorekeeper.tournament.meetings import Meeting, meetings_of
from scorekeeper.tournament.members import Identities, members_of
from scorekeeper.tournament.prizes import Feats
from scorekeeper.tournament.ratings import new_ratings
from scorekeeper.tournament.standings import standings
from scorekeeper.tournament.state import Event, Table
from scorekeeper.tournament.versions import versions_that_count


class Ledger:
    """The file as one call sees it. Each part is read once, when it is needed.

    With `from_logs`, which gives a game's summary from its log, nothing depends on the cached totals.
    """

    def __init__(self, db: Database, *, from_logs: Callable[[int], Summary] | None = None) -> None:
        self.db, self.from_logs = db, from_logs
        self._events: dict[int, Event] = {}
        self._games_of: dict[str, list[Summary]] = {}
        self._tables: dict[int, tuple[Event, Table]] = {}

    def event(self, number: int) -> Event:
        """A tournament as it stands. Raises ScorekeeperError if there is none of that number."""
        if number not in self._events:
            tournament = tournaments.load_tournament(self.db, number)
            if tournament.id not in self._games_of:
                self._games_of[tournament.id] = games.summaries(self.db, tournament.id, from_logs=self.from_logs)
            event = self._events[number] = tournaments.with_games(tournament, self._games_of[tournament.id])
            self._tables |= {table.recorded.game: (event, table) for table in event.tables if table.recorded}
        return self._events[number]

    @cached_property
    def _summaries(self) -> list[Summary]:
        return games.summaries(self.db, from_logs=self.from_logs)

    @cached_property
    def events(self) -> dict[int, Event]:
        """Every tournament, by number."""
        by_tournament = defaultdict(list)
        for game in self._summaries:
            by_tournament[game.tournament].append(game)
        self._games_of |= {key: by_tournament[key] for key in tournaments.tournament_ids(self.db).values()}
        return {number: self.event(number) for number in tournaments.tournament_ids(self.db)}

    @cached_property
    def games(self) -> list[Summary]:
        """Every game. One at a tournament's table has its players' present names and its official scores."""
        return [self.as_it_counts(game) for game in self._summaries] if self.events else self._summaries

    def as_it_counts(self, game: Summary) -> Summary:
        """A game as `games` has it, once its tournament has been read."""
        if game.number not in self._tables:
            return game
        event, table = self._tables[game.number]
        scores = [
            replace(score, name=event.players[score.player].name, official=table.official[score.player])
            for score in game.scores
            if score.player is not None
        ]
        return replace(game, scores=scores)

    def table_of(self, game: Game, number: int) -> tuple[Event, Table] | None:
        """The tournament and the table whose record a stored game is."""
        return self._tables.get(number) if self.event_of(game) else None

    def table_with(self, number: int) -> Table | None:
        """The table whose record a game is, once its tournament has been read."""
        return self._tables[number][1] if number in self._tables else None

    def event_of(self, game: Game) -> Event | None:
        """The tournament in which a game was recorded, or to which it was attached."""
        number = tournaments.number_of(self.db, game.seating.tournament) if game.seating else None
        return self.event(number) if number else None

    def game(self, number: int) -> Summary:
        """One of `games`."""
        return next(game for game in self.games if game.number == number)

    def audited_games(self, numbers: Iterable[int]) -> Iterator[Audited]:
        """Each with its word list, and at a tournament's table with its slip and its players' present names."""
        lexicon = cache(lambda used: find_lexicon(self.db, used.name, used.hash))
        for number in numbers:
            game, slip = games.load_game(self.db, number), None
            if game.seating and (found := self.table_of(game, number)):
                event, table = found
                slip = [table.official[player] for player in game.seating.players] if table.slip else None
                game = replace(game, players=tuple(event.names(game.seating.players)))
            yield audited(game, lexicon(game.word_list) if game.word_list else None, slip, number)

    @cached_property
    def identities(self) -> Identities:
        """Which names are one member's."""
        return members.identities(self.db)

    @cached_property
    def meetings(self) -> list[Meeting]:
        """Each game that was played, once: the tournaments' first, and then the casual ones."""
        once = CountedOnce(self.identities)
        for event in versions_that_count(self.events.values()):
            for meeting in meetings_of(event):
                once.add_table(meeting, event)
        for game in self.games:
            if game.counts and game.number not in self._tables:
                once.add_casual(game)
        return once.meetings

    def season(self, tournament: int | None, after_round: int | None = None) -> ReportData:
        """One tournament, or with None the ladder. Raises Illegal for a round that has not been paired."""
        event = None if tournament is None else self.event(tournament)
        if after_round is not None and not (event and 0 <= after_round <= event.last_paired):
            raise Illegal(_("There is no round {round}.", round=after_round))
        if event is None:
            return self.ladder(Period())
        meetings = [each for each in meetings_of(event) if after_round is None or (each.round or 0) <= after_round]
        recorded = [self.as_it_counts(game) for game in self._games_of[event.tournament.id]]
        rows, ratings = standings(event, after_round), new_ratings(event, after_round)
        return ReportData(event.settings.name, event, rows, ratings, meetings, _feats(recorded, meetings))

    def ladder(self, period: Period) -> ReportData:
        """Every game of a period, with the ratings that the members had reached by its end."""
        meetings = under_members_names((each for each in self.meetings if period.holds(each.day)), self.identities)
        undated = sum(each.day is None for each in self.meetings if each.scores) if period.is_limited else 0
        feats = [replace(feat, name=self.identities.name(feat.name)) for feat in _feats(self.games, meetings)]
        rosters = map(attended, self.events.values()) if self.from_logs else members.attendances(self.db)
        return ladder_season(meetings, feats, members_of(rosters, (), self.identities, period.end), period, undated)


def _feats(recorded: Sequence[Summary], meetings: Sequence[Meeting]) -> list[Feats]:
    counted = {meeting.game for meeting in meetings}
    return [
        Feats(score.name, score.best_word, score.best_points, score.full_racks)
        for game in recorded
        if game.number in counted
        for score in game.scores
    ]
