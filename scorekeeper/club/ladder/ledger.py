"""The stored games and tournaments put together: which games count, under which names, with which scores."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from scorekeeper.audit.findings import Audited, audited
from scorekeeper.club.duplicates.count_once import CountedGames
from scorekeeper.club.duplicates.facts import FactFinder, GameFacts
from scorekeeper.club.ladder.events import last_day, typed_twice
from scorekeeper.club.ladder.seasons import Period, can_be_summed, under_members_names
from scorekeeper.errors import Illegal
from scorekeeper.game.record import Game
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.reports.result_reports import ReportData
from scorekeeper.store import club_log, duplicate_answers, games, members, tournament_cache, tournaments
from scorekeeper.store.database import Database
from scorekeeper.store.summaries import STAND_IN_RULES, Summary, feats_in
from scorekeeper.store.tournament_cache import EventGames, games_of
from scorekeeper.store.word_lists import find_lexicon
from scorekeeper.tournament.attendances import attended
from scorekeeper.tournament.club_entries import LadderOrder
from scorekeeper.tournament.ladder import LazyList, ladder, totals_of
from scorekeeper.tournament.meetings import EventResults, Meeting, meetings_of
from scorekeeper.tournament.members import Identities, members_of
from scorekeeper.tournament.prizes import Feats
from scorekeeper.tournament.ratings import new_ratings
from scorekeeper.tournament.season import best_sums, in_order, played_figures
from scorekeeper.tournament.standings import Standing, standings
from scorekeeper.tournament.state import Event, Table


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
        """Return a tournament as it stands. Raises ScorekeeperError if there is none of that number."""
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
        """Return a game as `games` has it, once its tournament has been read."""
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
        """Return the tournament and the table whose record a stored game is."""
        return self._tables.get(number) if self.event_of(game) else None

    def table_with(self, number: int) -> Table | None:
        """Return the table whose record a game is, once its tournament has been read."""
        return self._tables[number][1] if number in self._tables else None

    def event_of(self, game: Game) -> Event | None:
        """Return the tournament in which a game was recorded, or to which it was attached."""
        number = tournaments.number_of(self.db, game.seating.tournament) if game.seating else None
        return self.event(number) if number else None

    def game(self, number: int) -> Summary:
        """Return the game of this number, as `games` has it."""
        return next(game for game in self.games if game.number == number)

    def audited_games(self, numbers: Iterable[int]) -> Iterator[Audited]:
        """Yield games with their findings. A game at a table has its slip and its players' present names."""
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
        """The decisions on which names are one member's."""
        return members.identities(self.db)

    @cached_property
    def facts(self) -> FactFinder:
        """The maker of the facts by which games are compared."""
        return FactFinder(self.identities)

    @cached_property
    def _tournament_games(self) -> dict[int, EventGames]:
        if not self.from_logs:
            return tournament_cache.all_games(self.db)
        return {number: games_of(event, self._games_of[event.tournament.id]) for number, event in self.events.items()}

    @cached_property
    def tournament_results(self) -> dict[int, EventResults]:
        """The games of every tournament, by its number."""
        return {number: own.results for number, own in self._tournament_games.items()}

    @cached_property
    def counting_results(self) -> dict[int, EventResults]:
        """The part of `tournament_results` that counts: one version of each tournament."""
        results = self.tournament_results
        counting = {results[number].family: number for number in sorted(results, key=lambda each: results[each].claim)}
        return {number: results[number] for number in sorted(counting.values())}

    @cached_property
    def casual_games(self) -> list[Summary]:
        """The games that are at no tournament's table, those that are set aside among them."""
        without_table = [number for own in self._tournament_games.values() for number in own.without_table]
        if not self.from_logs:
            return games.casual_summaries(self.db, without_table)
        return [game for game in self._summaries if game.tournament is None or game.number in without_table]

    @cached_property
    def names(self) -> list[str]:
        """Everybody on the ladder, in each spelling."""
        in_tournaments = (name for each in self.tournament_results.values() for name in each.names.values())
        casual = (score.name for game in self.casual_games if game.counts for score in game.scores)
        return list(dict.fromkeys([*in_tournaments, *casual]))

    def counted_games(self, arriving: Sequence[GameFacts] = ()) -> CountedGames:
        """Sort the stored games into those that were played, ready to be compared with the `arriving` ones."""
        casual = [game for game in self.casual_games if game.counts]
        return CountedGames(self.counting_results, casual, duplicate_answers.answers(self.db), self.facts, arriving)

    @cached_property
    def counted(self) -> CountedGames:
        """The stored games, sorted into those that were played."""
        return self.counted_games()

    @cached_property
    def meetings(self) -> list[Meeting]:
        """The games that were played, each once: the tournaments' games first, and then the casual ones."""
        return self.counted.meetings()

    def season(self, tournament: int | None, after_round: int | None = None) -> ReportData:
        """Return one tournament's results, or with None the ladder. Raises Illegal for a round that is not paired."""
        event = None if tournament is None else self.event(tournament)
        if after_round is not None and not (event and 0 <= after_round <= event.last_paired):
            raise Illegal(_("There is no round {round}.", round=after_round))
        if event is None:
            return self.ladder(Period())
        meetings = [each for each in meetings_of(event) if after_round is None or (each.round or 0) <= after_round]
        feats = games_of(event, self._games_of[event.tournament.id]).feats
        rows, ratings = standings(event, after_round), new_ratings(event, after_round)
        return ReportData(event.settings.name, event, rows, ratings, meetings, _feats(feats, meetings))

    def ladder(self, period: Period, order: LadderOrder | None = None) -> ReportData:
        """Return the ladder over the games of a period, in the `order` given or else in the club's own."""
        order = order or club_log.ladder_order(self.db)
        rules = self._rules_that_count(order)

        def counting(meetings: Iterable[Meeting]) -> list[Meeting]:
            own = (each for each in meetings if period.holds(each.day) and (rules is None or each.rules in rules))
            return under_members_names(own, self.identities)

        tournaments = {
            number: self._tournament_games[number]
            for number, results in self.counting_results.items()
            if order.rules in (None, results.rules)
        }
        repeated = {copy.at_table.number for copies in self.counted.repeated for copy in copies if copy.at_table}
        summed = [
            number
            for number, tournament in tournaments.items()
            if number not in repeated and can_be_summed(tournament.results, period, self.identities)
        ]
        cached = (totals for number in summed for totals in tournaments[number].totals)
        renamed = (replace(totals, name=self.identities.name(totals.name)) for totals in cached)
        not_needed = self.counting_results.keys() - tournaments.keys() - repeated
        others = self.counted.meetings(without={*summed, *not_needed})
        meetings = LazyList(lambda: counting(self.meetings))
        whole = [tournaments[number].results for number in summed]
        notable = LazyList(lambda: counting([*_notable_tables(whole), *others]))
        rows, attendance = ladder([*renamed, *totals_of(counting(others))], meetings)
        ratings = self._ratings(rows, period, order)
        remarks = [] if rules is None else _on_results_without_rules(others, period, are_counted=None in rules)
        figures: Mapping[int, float] = ratings if order.by == "rating" else played_figures(rows, order.by)
        if order.by == "events":
            figures, on_events = self._season_points(rows, tournaments, period, order.best)
            remarks += on_events
        undated = (each for each in others if each.scores and not each.day and (rules is None or each.rules in rules))
        return ReportData(
            period.title,
            None,
            in_order(rows, figures, order),
            {},
            meetings,
            LazyList(lambda: self._feats_on_the_ladder(notable)),
            ratings,
            attendance,
            undated=len(list(undated)) if period.is_limited else 0,
            doubts=sum(period.holds(str(day) if (day := each.other.day) else None) for each in self.counted.doubts),
            order=order,
            figures=figures,
            remarks=remarks,
            feat_standings=LazyList(lambda: ladder(totals_of(notable), notable)[0]),
        )

    def _rules_that_count(self, order: LadderOrder) -> set[str | None] | None:
        """Return the rule sets whose games count, or None for all. None in the set stands for results without rules.

        Those count under the rules that they are stored with, and under the only rules that the club is known to play.
        """
        if order.rules is None:
            return None
        known: set[str | None] = {results.rules for results in self.counting_results.values()}
        known.update(game.known_rules for game in self.casual_games if game.counts)
        takes_unknown = order.rules == STAND_IN_RULES or known <= {order.rules, None}
        return {order.rules, None} if takes_unknown else {order.rules}

    def _season_points(
        self, rows: Sequence[Standing], tournaments: Mapping[int, EventGames], period: Period, best: int | None
    ) -> tuple[dict[int, float], list[str]]:
        """Return the season points by player number, and a remark if some events are not over."""
        repeats, key = typed_twice(tournaments, self.counted.repeated), cache(self.identities.key)
        events = [
            each for number, each in tournaments.items() if number not in repeats and period.holds(last_day(each))
        ]
        by_member = ({key(name): points for name, points in reversed(each.season_points or [])} for each in events)
        sums = best_sums(by_member, best)
        figures = {row.player: sums[key(row.name)] for row in rows if key(row.name) in sums}
        names = "; ".join(each.results.name for each in events if each.season_points is None and each.totals)
        remark = _("No season points yet for tournaments that are neither over nor closed: {names}.", names=names)
        return figures, [remark] if names else []

    def _feats_on_the_ladder(self, meetings: Sequence[Meeting]) -> list[Feats]:
        by_game = {game.number: feats_in(game) for game in self.casual_games}
        for own in self._tournament_games.values():
            by_game |= own.feats
        by_table = {
            key: plays
            for number in self.counting_results
            for key, plays in self._tournament_games[number].high_words.items()
        }
        found = [*_feats(by_game, meetings), *(play for each in meetings for play in by_table.get(each.key, ()))]
        return [replace(feats, name=self.identities.name(feats.name)) for feats in found]

    def _ratings(self, rows: Sequence[Standing], period: Period, order: LadderOrder) -> dict[int, int]:
        """Return the ratings that the members had reached by the end of the period, under the rules that count."""
        rosters = map(attended, self.events.values()) if self.from_logs else tournament_cache.attendances(self.db)
        families = {each.family for each in self.counting_results.values() if order.rules in (None, each.rules)}
        known = members_of(
            (each for each in rosters if each.moment.family in families), (), self.identities, period.end
        )
        return {row.player: member.rating for row in rows if (member := known.get(folded(row.name))) and member.rating}


def _notable_tables(tournaments: Sequence[EventResults]) -> Iterator[Meeting]:
    """Yield the games of these tournaments that were recorded, or that have the highest score of them all."""
    top = max((max(table.scores) for each in tournaments for table in each.tables if table.scores), default=0)
    for each in tournaments:
        yield from (each.meeting_at(table) for table in each.tables if table.game or top in (table.scores or ()))


def _on_results_without_rules(meetings: Iterable[Meeting], period: Period, *, are_counted: bool) -> list[str]:
    if not (count := sum(each.rules is None and period.holds(each.day) for each in meetings if each.scores)):
        return []
    if are_counted:
        return [_("Results that count here although they were entered without their rules: {count}.", count=count)]
    return [_("Results that are left out because they were entered without their rules: {count}.", count=count)]


def _feats(by_game: Mapping[int, Sequence[Feats]], meetings: Sequence[Meeting]) -> list[Feats]:
    """Return the feats of finished games. An open game's best word would tell its players that it is good."""
    counted = sorted(meeting.game for meeting in meetings if meeting.game and meeting.scores)
    return [feats for game in counted for feats in by_game.get(game, ())]
