"""What lists and standings need of a game. It is cached in plain tables, and can always be rebuilt from the log."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from scorekeeper.game import versions
from scorekeeper.game.entries import Play
from scorekeeper.game.record import Game
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import word_written
from scorekeeper.store.logs import as_json
from scorekeeper.store.marks import marks_of
from scorekeeper.store.sqlite_file import SqliteFile
from scorekeeper.tournament.prizes import Feats
from scorekeeper.tournament.state import Event

STAND_IN_RULES = "english"
"""The preset under which a casual result is stored if nobody names its rules."""


class Score(Struct, frozen=True, gc=False):
    """One player's part in a game. `player` is their number in the tournament."""

    name: str
    player: int | None
    computed: int
    official: int
    best_word: str | None
    best_points: int | None
    full_racks: int
    departed: bool = False


class Summary(Struct, frozen=True, gc=False):
    """A game without its turns. `scores` are in turn order."""

    number: int
    rules: str
    started: str | None
    imported: bool
    turns: int
    finished: bool
    family: str
    claim: str
    """The record's claim to count. Among the records of one game, the greatest claim wins."""
    void: bool
    tournament: str | None
    round: int | None
    scores: list[Score]
    plays: str = ""
    """The sorted letters of each play that was made, with spaces between the plays."""
    marks: Sequence[str] = ()
    """Hashes by which similar records are found. They are cached to be searched, and are not read back."""
    counts: bool = True
    """This depends on the other records too, so it is not cached: see `mark_superseded`."""

    @property
    def known_rules(self) -> str | None:
        """The name of the game's rule set. It is None for a bare result under the rules that stand in for none."""
        return None if self.rules == STAND_IN_RULES and not self.turns else self.rules

    @property
    def preferred(self) -> bool:
        """Whether a director has chosen this record."""
        return self.claim > versions.UNDECIDED


def summarise(game: Game, state: GameState, number: int = 0) -> Summary:
    """`state` is the game's replay."""
    laid = [turn for turn in state.turns if turn.words]
    plays = [turn for turn in laid if not turn.withdrawn]
    tiles = [versions.letters_laid(turn.entry) for turn in laid if isinstance(turn.entry, Play)]
    scores = []
    for seat, name in enumerate(game.players):
        own = [turn for turn in plays if turn.player == seat]
        best = max(own, key=lambda turn: turn.computed, default=None)
        score = Score(
            name=name,
            player=game.seating.players[seat] if game.seating else None,
            computed=state.totals[seat],
            official=state.official[seat],
            best_word=word_written(best.words[0]) if best else None,
            best_points=best.computed if best else None,
            full_racks=sum(len(turn.laid) == game.rules.rack for turn in own),
            departed=seat in state.departed,
        )
        scores.append(score)
    return Summary(
        number=number,
        rules=game.rules.name,
        started=game.started,
        imported=game.source is not None,
        turns=len(state.turns),
        finished=state.finished,
        family=game.family,
        claim=versions.claim(game),
        void=versions.is_void(game),
        tournament=game.seating.tournament if game.seating else None,
        round=game.seating.round if game.seating else None,
        scores=scores,
        plays=" ".join(tiles),
        marks=marks_of(game, tiles),
    )


def feats_in(game: Summary, event: Event | None = None) -> list[Feats]:
    """Return each player's best in a game. At a table of an `event`, the players have their present names."""
    feats = []
    for score in game.scores:
        name = event.players[score.player].name if event and score.player is not None else score.name
        feats.append(Feats(name, score.best_word, score.best_points, score.full_racks))
    return feats


def mark_superseded(summaries: Sequence[Summary]) -> list[Summary]:
    """Mark the records that do not count. Just one counts of each game and each table, the same on every laptop.

    It is the one that the director preferred, or else a finished one, or else the one with more turns.
    """
    records = Counter(key for summary in summaries for key in _games_claimed(summary))
    contested = [summary for summary in summaries if any(records[key] > 1 for key in _games_claimed(summary))]
    set_aside = {summary.number for summary in summaries if summary.void}
    taken: set[object] = set()
    for summary in sorted(contested, key=_merit, reverse=True):
        if summary.void or not taken.isdisjoint(_games_claimed(summary)):
            set_aside.add(summary.number)
        else:
            taken.update(_games_claimed(summary))
    return [replace(summary, counts=False) if summary.number in set_aside else summary for summary in summaries]


def are_rivals(one: Summary, other: Summary) -> bool:
    """Whether two records are of one game, or were made at one table."""
    return one.number != other.number and not set(_games_claimed(one)).isdisjoint(_games_claimed(other))


def rivals_among(summaries: Sequence[Summary]) -> list[tuple[Summary, Summary]]:
    """Return pairs of a record that counts and a record that is set aside because of it."""
    counting = {key: summary for summary in summaries if summary.counts for key in _games_claimed(summary)}
    pairs = []
    for summary in summaries:
        rivals = [counting[key] for key in _games_claimed(summary) if key in counting]
        if rivals and not (summary.counts or summary.void):
            pairs.append((rivals[0], summary))
    return pairs


def _games_claimed(summary: Summary) -> tuple[object, ...]:
    if summary.tournament is None:
        return (summary.family,)
    return summary.family, (summary.tournament, summary.round, frozenset([score.player for score in summary.scores]))


def _merit(summary: Summary) -> tuple[str, bool, int, list[tuple[int, str]], str]:
    scores = [(score.official, score.name) for score in summary.scores]
    return summary.claim, summary.finished, summary.turns, scores, summary.family


def cache_summaries(db: SqliteFile, summaries: Sequence[Summary]) -> None:
    """Cache summaries, in place of any that were cached for the same games."""
    game_rows, score_rows, mark_rows = [], [], []
    for summary in summaries:
        row = asdict(summary)
        row["game"] = row.pop("number")
        for seat, score in enumerate(row.pop("scores")):
            score_rows.append({"game": summary.number, "seat": seat, **asdict(score)})
        mark_rows += [{"mark": mark, "game": summary.number} for mark in row.pop("marks")]
        del row["counts"]
        game_rows.append(row)
    with db.writing() as writer:
        # A game that is attached to another table changes both its old tournament and its new one.
        writer.table("tournament_results").delete_where(
            "tournament IN (SELECT number FROM tournaments WHERE id IN (SELECT value FROM json_each(:ids) UNION "
            "SELECT tournament FROM game_summaries WHERE game IN (SELECT value FROM json_each(:games))))",
            {
                "ids": as_json(list({summary.tournament for summary in summaries})),
                "games": as_json([summary.number for summary in summaries]),
            },
        )
        writer.table("game_summaries").insert_all(game_rows, replace=True)
        writer.table("game_scores").insert_all(score_rows, replace=True)
        # Marks from before a correction may stay: whatever they find is compared in full.
        writer.table("game_marks").insert_all(mark_rows, ignore=True)


def cached_summaries(db: SqliteFile, tournament: str | None = None) -> list[Summary]:
    """Return the cached summaries of one tournament's games, or of all games."""
    return _select(db, "tournament = :id" if tournament else "TRUE", {"id": tournament})


def cached_families(db: SqliteFile, numbers: Sequence[int]) -> list[Summary]:
    """Return the cached summaries of these games, and of all other records of the same games."""
    families = "SELECT family FROM game_summaries WHERE game IN (SELECT value FROM json_each(:numbers))"
    return _select(db, f"family IN ({families})", {"numbers": as_json(numbers)})


def _select(db: SqliteFile, condition: str, parameters: Mapping[str, object]) -> list[Summary]:
    with db.reading():
        game_rows = db.rows(f"SELECT * FROM game_summaries WHERE {condition} ORDER BY game", parameters)
        score_rows = db.rows(
            f"SELECT game_scores.* FROM game_summaries JOIN game_scores USING (game) WHERE {condition} "
            "ORDER BY game, seat",
            parameters,
        )
    scores = defaultdict(list)
    for row in score_rows:
        score = Score(
            name=row["name"],
            player=row["player"],
            computed=row["computed"],
            official=row["official"],
            best_word=row["best_word"],
            best_points=row["best_points"],
            full_racks=row["full_racks"],
            departed=bool(row["departed"]),
        )
        scores[row["game"]].append(score)
    return [
        Summary(
            number=row["game"],
            rules=row["rules"],
            started=row["started"],
            imported=bool(row["imported"]),
            turns=row["turns"],
            finished=bool(row["finished"]),
            family=row["family"],
            claim=row["claim"],
            void=bool(row["void"]),
            tournament=row["tournament"],
            round=row["round"],
            scores=scores[row["game"]],
            plays=row["plays"],
        )
        for row in game_rows
        if row["game"] in scores
    ]


def games_marked(db: SqliteFile, marks: Sequence[str]) -> list[int]:
    """The games that have any of these marks."""
    sql = "SELECT DISTINCT game FROM game_marks WHERE mark IN (SELECT value FROM json_each(:marks)) ORDER BY game"
    return db.values(sql, {"marks": as_json(marks)})


def known_marks(db: SqliteFile, marks: Sequence[str]) -> set[str]:
    """Return the marks among these that a stored game has."""
    sql = "SELECT value FROM json_each(:marks) WHERE EXISTS (SELECT 1 FROM game_marks WHERE mark = value)"
    return set(db.values(sql, {"marks": as_json(marks)}))


def uncached_games(db: SqliteFile) -> list[int]:
    """Return the games that somebody has deleted from the cache. Counting is quick, so it comes first."""
    complete = db.value(
        "SELECT (SELECT count(*) FROM games) * 2 = "
        "(SELECT count(*) FROM game_summaries) + (SELECT count(*) FROM game_scores WHERE seat = 0)"
    )
    if complete:
        return []
    return db.values("SELECT number FROM games EXCEPT SELECT game FROM game_summaries JOIN game_scores USING (game)")
