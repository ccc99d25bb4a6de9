"""The finished games in a file, to find the one that a result is, so that no game is stored twice."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property, lru_cache

from msgspec import Struct

from scorekeeper.club.duplicates.count_once import day_played
from scorekeeper.club.ladder.ledger import Ledger
from scorekeeper.club.ladder.tournament_days import is_during
from scorekeeper.game.decisions import Void
from scorekeeper.game.entries import Signed
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _
from scorekeeper.names import folded, name_key
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import games, logs
from scorekeeper.store.database import Database
from scorekeeper.store.summaries import Summary, summarise
from scorekeeper.tournament.entries import Result
from scorekeeper.tournament.results import slips_by_player
from scorekeeper.tournament.state import Event, Table
from scorekeeper.tournament.versions import versions_that_count

ByName = tuple[tuple[str, int], ...]
"""Each player's `name_key` and score, in an order that does not depend on who started."""

_name_key = lru_cache(maxsize=4096)(name_key)


class Played(Struct, eq=False):
    """A finished game: one that is stored, or one that a row or a slip tells of. `day` is in ISO form."""

    names: Sequence[str]
    scores: Sequence[int]
    day: str | None
    round: int | None = None
    game: Summary | None = None
    """The stored game, if it is a casual one."""
    twin: Summary | None = None
    """A bare result that the ladder takes for the same game."""
    seat: tuple[Event, Table] | None = None
    by_name: ByName = ()

    def __post_init__(self) -> None:
        self.by_name = tuple(sorted(zip(map(_name_key, self.names), self.scores)))

    @property
    def players(self) -> tuple[str, ...]:
        """The names in `by_name`."""
        return tuple([name for name, _score in self.by_name])

    def shares_a_score(self, other: "Played") -> bool:
        """Whether one player's score is the same in both, or the scores have changed places."""
        return sorted(self.scores) == sorted(other.scores) or not set(self.by_name).isdisjoint(other.by_name)

    def in_turn_order(self, game: Game) -> tuple[int, ...]:
        """The scores, for a game of the same players."""
        as_spelt, in_any_order = dict(zip(map(folded, self.names), self.scores)), dict(self.by_name)
        return tuple(as_spelt.get(folded(name), in_any_order[name_key(name)]) for name in game.players)

    @property
    def is_void(self) -> bool:
        """Whether it was set aside."""
        return self.game is not None and self.game.void

    @property
    def in_words(self) -> str:
        """Where a stored game is, with its result and its day."""
        if self.seat:
            where = f"{self.seat[0].settings.name}, {_('Round {round}', round=self.round)}"
        else:
            where = _("Game {number}", number=self.game and self.game.number)
        return f"{where}: {scoreline(self.names, self.scores)}" + (f" ({self.day})" if self.day else "")


class StoredGames:
    """Each game that counts or was set aside, once. A game is `taken` by the first result that turns out to be it."""

    def __init__(self, db: Database) -> None:
        self.db, self.ledger = db, Ledger(db)
        self.taken: set[Played] = set()
        self._casual = list(self._casual_games())
        self._tables = {
            (event.tournament.id, table.round, table.number): Played(
                event.names(scores),
                list(scores.values()),
                event.round_date(table.round),
                table.round,
                seat=(event, table),
            )
            for event in versions_that_count(self.ledger.events.values())
            for table in event.tables
            if (scores := table.scores)
        }
        self.by_number = {each.game.number: each for each in self._casual if each.game}
        self._same: dict[Hashable, deque[Played]] = defaultdict(deque)
        for each in self._casual:
            self._same[each.by_name, each.day].append(each)
            self._same[each.by_name, "any day"].append(each)
        self._at_tables: dict[ByName, list[Played]] = defaultdict(list)
        for each in self._tables.values():
            self._at_tables[each.by_name].append(each)
        self._slips: dict[str, dict[tuple[int, int], list[Result]]] = {}
        self._during: dict[tuple[str, str], bool] = {}
        self._found: dict[ByName, list[tuple[Played, Played]]] = defaultdict(list)
        """The results that took a game, each with that game."""

    def _casual_games(self) -> Iterator[Played]:
        """Those that count come first, so that a result is taken for one that was set aside only as a last resort."""
        at_tables = {
            table.recorded.game for event in self.ledger.events.values() for table in event.tables if table.recorded
        }
        counted = {meeting.game for meeting in self.ledger.meetings if meeting.round is None}
        finished = [_played(game) for game in self.ledger.games if game.finished and game.number not in at_tables]
        twins = defaultdict(list)
        for each in finished:
            if each.game and each.game.counts and not (each.game.turns or each.game.number in counted):
                twins[each.by_name].append(each)
        for each in finished:
            if each.game and each.game.number in counted:
                alike = twins[each.by_name] if each.game.turns else []
                if twin := next((bare for bare in alike if each.day in (None, bare.day) or not bare.day), None):
                    alike.remove(twin)
                    each.twin, each.day = twin.game, each.day or twin.day
                yield each
        yield from {each.game.family: each for each in finished if each.game and each.is_void}.values()

    @property
    def names(self) -> list[str]:
        """Everybody on the ladder, in each spelling."""
        return list(dict.fromkeys(name for meeting in self.ledger.meetings for name in meeting.names))

    @property
    def left_over(self) -> list[Played]:
        """The games that count and that no result has taken, oldest first."""
        return [each for each in [*self._tables.values(), *self._casual] if not (each in self.taken or each.is_void)]

    @cached_property
    def _with_records(self) -> set[Hashable]:
        return {meeting.key for meeting in self.ledger.meetings if meeting.round and meeting.game}

    def has_record(self, event: Event, table: Table) -> bool:
        """Whether a game was recorded at this table, or the ladder takes one with its scores for it."""
        return (event.tournament.family, table.round, frozenset(table.players)) in self._with_records

    def take_table(self, event: Event, table: Table) -> None:
        """Note that a row has been put at this table."""
        if stored := self._tables.get((event.tournament.id, table.round, table.number)):
            self.taken.add(stored)

    def take_same(self, result: Played, *, casual_only: bool = False) -> Played | None:
        """The game with these players and scores on this day, or where a day is not known on any."""
        stored = self._first_free((result.by_name, result.day)) if result.day else None
        if stored is None and not casual_only:
            free = (each for each in self._at_tables.get(result.by_name, ()) if each not in self.taken)
            stored = next((each for each in free if self._fits_table(result, each)), None)
        stored = stored or self._first_free((result.by_name, None))
        if stored is None and result.day is None:
            stored = self._first_free((result.by_name, "any day"))
        if stored:
            self.taken.add(stored)
            self._found[result.by_name].append((result, stored))
        return stored

    def has_casual(self, result: Played) -> bool:
        """Whether a casual game that counts and is not taken has these players and scores, on this day."""
        same = self._same.get((result.by_name, result.day), ())
        return any(not (each in self.taken or each.is_void) for each in same)

    def _first_free(self, key: Hashable) -> Played | None:
        queue = self._same.get(key)
        while queue and queue[0] in self.taken:
            queue.popleft()
        return queue[0] if queue else None

    def _fits_table(self, result: Played, stored: Played) -> bool:
        if stored.seat is None or result.day is None or result.round == stored.round:
            return True
        event, table = stored.seat
        entered = table.slip_entry and table.slip_entry.at
        was_out_then = table.paired_at and entered and table.paired_at[:10] <= result.day <= entered[:10]
        return bool(was_out_then) or self.may_be_of(event, result.day)

    def was_on_a_slip(self, stored: Played, result: Played) -> bool:
        """Whether a tournament's game had this result before it was corrected."""
        if stored.seat is None:
            return False
        event, table = stored.seat
        if event.tournament.id not in self._slips:
            self._slips[event.tournament.id] = slips_by_player(event)
        slips = self._slips[event.tournament.id].get((table.round, table.players[0]), [])
        own = [slip for slip in slips if set(slip.players) <= set(table.players)]
        return any(Played(event.names(slip.players), slip.scores, None).by_name == result.by_name for slip in own)

    def may_be_of(self, event: Event, day: str | None) -> bool:
        """Whether the ladder takes a bare result of this day for the tournament's game with the same scores."""
        return day is None or event.settings.date is None or self.is_during(event, day)

    def is_during(self, event: Event, day: str) -> bool:
        """Whether a day is one of the tournament's, as it was stored."""
        key = event.tournament.id, day
        if key not in self._during:
            [stored] = [each for each in self.ledger.events.values() if each.tournament.id == key[0]]
            self._during[key] = is_during(stored, date.fromisoformat(day))
        return self._during[key]

    def add(self, results: Sequence[Played], rules: RuleSet, *, imported: bool) -> list[int]:
        """Store results as new casual games, and give their numbers."""
        seen: Counter[object] = Counter()
        new = []
        for result in [*results, *self._stand_ins(results, imported=imported)]:
            log = (Signed(tuple(result.scores)),)
            game_id, source = self._free_id(result, seen), "" if imported else None
            game = Game(rules, tuple(result.names), log, game_id, result.day, source=source)
            new.append((game, summarise(game, replay(game))))
        return games.add_games(self.db, new)[: len(results)] if new else []

    def correct(self, summary: Summary, result: Played, twin: Summary | None) -> str | None:
        """Give a casual game the scores of a result, and say which it had, if it was finished."""
        game = games.load_game(self.db, summary.number)
        games.extend_game(self.db, summary.number, game, Signed(result.in_turn_order(game)))
        if twin:
            # With its old scores, it would now count as a game of its own.
            games.decide(self.db, twin.number, Void())
        return scoreline(game.players, [score.official for score in summary.scores]) if summary.finished else None

    def _stand_ins(self, results: Iterable[Played], *, imported: bool) -> Iterator[Played]:
        """The ladder would take a rematch with equal scores for the first game, unless that has its own bare result."""
        for by_name in dict.fromkeys(result.by_name for result in results):
            for result, stored in self._found.get(by_name, ()):
                is_lone_record = stored.game and stored.game.turns and not (stored.twin or stored.is_void)
                is_lone_table = stored.seat and imported and self._lacks_twin(stored.seat[0], result)
                if is_lone_record or is_lone_table:
                    yield result

    def _lacks_twin(self, event: Event, result: Played) -> bool:
        hidden = (
            game for game in self.ledger.games if game.counts and not game.turns and game.number not in self.by_number
        )
        return self.may_be_of(event, result.day) and all(_played(game).by_name != result.by_name for game in hidden)

    def _free_id(self, result: Played, seen: Counter[object]) -> str:
        """It comes from the content, so that two laptops that are given the same results have the same games."""
        content = (result.day, result.round, *sorted(zip(map(folded, result.names), result.scores)))
        while True:
            seen[content] += 1
            game_id = logs.id_from(content, seen[content])
            if games.number_of(self.db, game_id) is None:
                return game_id


def _played(game: Summary) -> Played:
    names, scores = [score.name for score in game.scores], [score.official for score in game.scores]
    return Played(names, scores, day_played(game), game=game)
