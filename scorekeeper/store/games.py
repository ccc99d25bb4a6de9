"""Games in the file: storing their entries, and loading them."""

from collections.abc import Sequence
from uuid import uuid4

import msgspec
from msgspec.structs import asdict, replace

from scorekeeper.errors import Remedy, ScorekeeperError
from scorekeeper.game.entries import Entry
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.store import logs, tile_values
from scorekeeper.store.database import Database, now
from scorekeeper.store.summaries import Summary, cache_summaries, cached_summaries, summarise, uncached_games

_LOG = msgspec.json.Decoder(tuple[Entry, ...])
_LARGEST_NUMBER = 2**62


def add_game(db: Database, game: Game) -> tuple[int, Game]:
    """Store a game that begins now. Gives its number, and the game as stored."""
    game = replace(game, id=game.id or str(uuid4()), started=game.started or now(), log=logs.stamped(game.log))
    [number] = add_games(db, [(game, summarise(game, replay(game)))])
    return number, game


def add_games(db: Database, games: Sequence[tuple[Game, Summary]]) -> list[int]:
    """Store games that have their ids, and give their numbers. Summaries made beforehand keep the transaction short."""
    with db.writing() as writer:
        first = (db.value("SELECT max(number) FROM games") or 0) + 1
        numbered = {number: game for number, (game, _summary) in enumerate(games, first)}
        rule_sets = {id(game.rules): game.rules for game in numbered.values()}
        rule_set_ids = {key: logs.rule_set_id(db, rules) for key, rules in rule_sets.items()}
        writer.table("games").insert_all(
            {"number": number, "id": game.id, "rule_set": rule_set_ids[id(game.rules)], "json": _header(game)}
            for number, game in numbered.items()
        )
        logs.append(db, "game", {number: logs.stamped(game.log) for number, game in numbered.items()})
        cache_summaries(db, [replace(summary, number=number) for number, (_game, summary) in zip(numbered, games)])
        for number, game in numbered.items():
            tile_values.cache_values(db, number, game, game.log)
    return list(numbered)


def _header(game: Game) -> str:
    """All but the rule set and the log, which have tables of their own."""
    fields = {key: value for key, value in asdict(game).items() if key not in ("rules", "log")}
    return logs.as_json({key: value for key, value in fields.items() if value not in (None, ())})


def extend_game(db: Database, number: int, game: Game, *entries: Entry, state: GameState | None = None) -> Game:
    """Add to a game as the writer has seen it. `state` is the replay with the new entries, if that is at hand.

    Raises Illegal if the entries do not fit, and Behind if the stored game has moved on.
    """
    added = logs.stamped(entries)
    after = game.plus(*added)
    summary = summarise(after, state or replay(after), number)
    with db.writing():
        logs.check_up_to_date(db, "game", number, len(game.log))
        logs.append(db, "game", {number: added}, len(game.log))
        cache_summaries(db, [summary])
        tile_values.cache_values(db, number, after, added)
    return after


def load_game(db: Database, number: int) -> Game:
    """The game with its whole log. Raises ScorekeeperError if there is none of that number."""
    rows = db.rows(
        "SELECT games.json AS header, rule_sets.json AS rules "
        "FROM games JOIN rule_sets ON rule_sets.id = rule_set WHERE number = :number",
        {"number": number if abs(number) < _LARGEST_NUMBER else 0},
    )
    if not rows:
        raise ScorekeeperError(_("There is no game {number}.", number=number), Remedy("list-games"))
    try:
        game = msgspec.convert(
            msgspec.json.decode(rows[0]["header"]) | {"rules": logs.rule_set(rows[0]["rules"])}, Game
        )
    except (msgspec.DecodeError, TypeError) as error:
        raise db.damaged() from error
    return replace(game, log=logs.read_log(db, "game", number, _LOG))


def game_numbers(db: Database) -> list[int]:
    """Of every stored game."""
    return db.values("SELECT number FROM games ORDER BY number")


def number_of(db: Database, game_id: str) -> int | None:
    """None if no game has this id."""
    number: int | None = db.value("SELECT number FROM games WHERE id = :id", {"id": game_id})
    return number


def replayed_summary(db: Database, number: int) -> Summary:
    """From the log, whatever is cached."""
    game = load_game(db, number)
    return summarise(game, replay(game), number)


def summaries(db: Database, tournament: str | None = None, *, from_logs: bool = False) -> list[Summary]:
    """Of one tournament's games or all, in order. Those not in the cache are replayed, and with `from_logs` all."""
    if from_logs:
        sql = "SELECT number FROM games WHERE :id IS NULL OR json_extract(json, '$.seating.tournament') = :id"
        cached, missing = [], db.values(sql, {"id": tournament})
    else:
        with db.reading():
            cached, missing = cached_summaries(db, tournament), uncached_games(db)
    replayed = [replayed_summary(db, number) for number in missing]
    wanted = [summary for summary in replayed if tournament in (None, summary.tournament)]
    return sorted([*cached, *wanted], key=lambda summary: summary.number)


def last_open_game(db: Database) -> int | None:
    """The latest game that was being recorded here and is not finished."""
    number: int | None = db.value("SELECT max(game) FROM game_summaries WHERE NOT (finished OR imported) AND counts")
    return number


def versions(db: Database, game: Game) -> list[int]:
    """The stored records of this game, itself among them if it is stored."""
    return db.values(
        "SELECT number FROM games WHERE id IN (:id, :first) "
        "UNION SELECT game FROM game_summaries WHERE version_of = :first ORDER BY 1",
        {"id": game.id, "first": game.version_of or game.id},
    )


def at_same_table(db: Database, game: Game) -> list[int]:
    """The stored games between the same players in the same round of its tournament."""
    if not (seating := game.seating):
        return []
    return db.values(
        "SELECT game FROM game_summaries JOIN game_scores USING (game) WHERE tournament = :id AND round = :round "
        "GROUP BY game HAVING count(*) = :seats AND sum(player IN (SELECT value FROM json_each(:players))) = :seats",
        {
            "id": seating.tournament,
            "round": seating.round,
            "seats": len(seating.players),
            "players": logs.as_json(seating.players),
        },
    )
