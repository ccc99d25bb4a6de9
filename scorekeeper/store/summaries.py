"""What lists and standings need of a game. It is cached in plain tables, and can always be rebuilt from the log."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from scorekeeper.game.record import Game
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import word_written
from scorekeeper.store.database import Database


class Score(Struct, frozen=True, gc=False):
    """One player's part in a game. `player` is their number in the tournament."""

    name: str
    player: int | None
    computed: int
    official: int
    best_word: str | None
    best_points: int | None
    full_racks: int


class Summary(Struct, frozen=True, gc=False):
    """A game without its turns. `scores` are in turn order."""

    number: int
    rules: str
    started: str | None
    imported: bool
    turns: int
    finished: bool
    counts: bool
    version_of: str | None
    tournament: str | None
    round: int | None
    scores: list[Score]


def summarise(game: Game, state: GameState, number: int = 0) -> Summary:
    """`state` is the game's replay."""
    plays = [turn for turn in state.turns if turn.words and not turn.withdrawn]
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
        )
        scores.append(score)
    return Summary(
        number=number,
        rules=game.rules.name,
        started=game.started,
        imported=game.source is not None,
        turns=len(state.turns),
        finished=state.finished,
        counts=state.counts,
        version_of=game.version_of,
        tournament=game.seating.tournament if game.seating else None,
        round=game.seating.round if game.seating else None,
        scores=scores,
    )


def cache_summaries(db: Database, summaries: Sequence[Summary]) -> None:
    """In place of any that were cached for the same games."""
    game_rows, score_rows = [], []
    for summary in summaries:
        row = asdict(summary)
        row["game"] = row.pop("number")
        for seat, score in enumerate(row.pop("scores")):
            score_rows.append({"game": summary.number, "seat": seat, **asdict(score)})
        game_rows.append(row)
    with db.writing() as writer:
        writer.table("game_summaries").insert_all(game_rows, replace=True)
        writer.table("game_scores").insert_all(score_rows, replace=True)


def cached_summaries(db: Database, tournament: str | None = None) -> list[Summary]:
    """Of one tournament's games, or of all."""
    chosen = "WHERE tournament = :id" if tournament else ""
    with db.reading():
        game_rows = db.rows(f"SELECT * FROM game_summaries {chosen}", {"id": tournament})
        score_rows = db.rows(
            f"SELECT game_scores.* FROM game_summaries JOIN game_scores USING (game) {chosen} ORDER BY game, seat",
            {"id": tournament},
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
            counts=bool(row["counts"]),
            version_of=row["version_of"],
            tournament=row["tournament"],
            round=row["round"],
            scores=scores[row["game"]],
        )
        for row in game_rows
        if row["game"] in scores
    ]


def uncached_games(db: Database) -> list[int]:
    """None, unless somebody has deleted from the cache. Counting is quicker than searching, so it comes first."""
    complete = db.value(
        "SELECT (SELECT count(*) FROM games) * 2 = "
        "(SELECT count(*) FROM game_summaries) + (SELECT count(*) FROM game_scores WHERE seat = 0)"
    )
    if complete:
        return []
    return db.values("SELECT number FROM games EXCEPT SELECT game FROM game_summaries JOIN game_scores USING (game)")
