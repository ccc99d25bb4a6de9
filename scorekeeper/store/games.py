"""Games in the file: storing entries, loading them, and the totals that are cached for lists and standings."""

from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection
from uuid import uuid4

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from scorekeeper.errors import Remedy, ScorekeeperError, StoreError
from scorekeeper.game.entries import Entry, Value
from scorekeeper.game.record import Game, moves_in_force
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState
from scorekeeper.game.wording import word_written
from scorekeeper.language import _
from scorekeeper.rules.loading import preset, preset_names
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import logs
from scorekeeper.store.database import Database, now

_LOG = msgspec.json.Decoder(tuple[Entry, ...])


class Score(Struct, frozen=True, gc=False):
    """One player's line in a summary. `player` is their number in the tournament."""

    name: str
    player: int | None
    computed: int
    official: int
    best_word: str | None
    best_points: int | None
    full_racks: int


class Summary(Struct, frozen=True, gc=False):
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


class Digest(Struct, frozen=True):
    """All that is cached of a replay. Working it out beforehand keeps a transaction short."""

    turns: int
    finished: bool
    counts: bool
    scores: list[Score]


def digest(game: Game, state: GameState) -> Digest:
    scores = []
    for seat, name in enumerate(game.players):
        plays = [turn for turn in state.turns if turn.player == seat and turn.words and not turn.withdrawn]
        best = max(plays, key=lambda turn: turn.computed, default=None)
        word, points = (word_written(best.words[0]), best.computed) if best else (None, None)
        player = game.seating.players[seat] if game.seating else None
        full_racks = sum(len(turn.laid) == game.rules.rack for turn in plays)
        scores.append(Score(name, player, state.totals[seat], state.official[seat], word, points, full_racks))
    return Digest(len(state.turns), state.finished, state.counts, scores)


def add_game(db: Database, game: Game, known: Digest | None = None) -> tuple[int, Game]:
    """Its number, and the game as stored."""
    known = known or digest(game, replay(game))
    game = replace(game, id=game.id or str(uuid4()), started=game.started or now(), log=logs.stamped(game.log))
    header = logs.as_json(
        {key: value for key, value in asdict(game).items() if value not in (None, ()) and key not in ("rules", "log")}
    )
    with db.writing() as connection:
        row = game.id, logs.rule_set_id(db, game.rules), header
        number = connection.execute("INSERT INTO games (id, rule_set, json) VALUES (?, ?, ?)", row).lastrowid or 0
        logs.append(db, "game", number, 0, game.log)
        _cache(connection, number, game, known)
    return number, game


def extend_game(db: Database, number: int, game: Game, *entries: Entry, state: GameState | None = None) -> Game:
    """`game` is what the writer has seen. `sheet` is the replay with the new entries, if that is at hand."""
    after = game.plus(*logs.stamped(entries))
    known = digest(after, state or replay(after))
    with db.writing() as connection:
        logs.append(db, "game", number, len(game.log), after.log[len(game.log) :])
        _cache(connection, number, after, known)
    return after


def load_game(db: Database, number: int) -> Game:
    sql = "SELECT games.json, rule_sets.json FROM games JOIN rule_sets ON rule_sets.id = rule_set WHERE number = ?"
    for header, rules in db.rows(sql, [number if abs(number) < 2**62 else 0]):
        try:
            game = msgspec.convert(msgspec.json.decode(header) | {"rules": logs.rule_set(rules)}, Game)
            return replace(game, log=_LOG.decode(logs.log_json(db, "game", number)))
        except msgspec.DecodeError as error:
            raise StoreError(_("{file} is damaged. Go back to your latest backup.", file=db.path)) from error
    raise ScorekeeperError(_("There is no game {number}.", number=number), Remedy("list-games"))


def exists(db: Database, number: int) -> bool:
    return bool(db.rows("SELECT 1 FROM games WHERE number = ?", [number]))


def number_of(db: Database, game_id: str) -> int | None:
    number: int | None = db.value("SELECT number FROM games WHERE id = ?", [game_id])
    return number


def last_open_game(db: Database) -> int | None:
    number: int | None = db.value("SELECT max(game) FROM game_summaries WHERE NOT (finished OR imported) AND counts")
    return number


def summaries(db: Database, tournament: str | None = None) -> list[Summary]:
    rows = db.rows(
        "SELECT game_summaries.*, name, player, computed, official, best_word, best_points, full_racks "
        f"FROM game_summaries JOIN game_scores USING (game) {'WHERE tournament = ?' if tournament else ''} "
        "ORDER BY game, seat",
        [tournament] if tournament else [],
    )
    return [
        Summary(*head, scores=[Score(*row[10:]) for row in seats])  # type: ignore[misc]
        for head, seats in groupby(rows, key=itemgetter(slice(10)))
    ]


def versions(db: Database, game: Game) -> list[int]:
    """The stored records of this game, itself among them if it is stored."""
    sql = "SELECT number FROM games WHERE id IN (?1, ?2) UNION SELECT game FROM game_summaries WHERE version_of = ?2"
    return sorted(row[0] for row in db.rows(sql, [game.id, game.version_of or game.id]))


def at_same_table(db: Database, game: Game) -> list[int]:
    if not (seating := game.seating):
        return []
    sql = (
        "SELECT game FROM game_summaries JOIN game_scores USING (game) WHERE tournament = ?1 AND round = ?2 "
        "GROUP BY game HAVING sum(player IN (SELECT value FROM json_each(?3))) = ?4 AND count(*) = ?4 ORDER BY game"
    )
    return [
        row[0]
        for row in db.rows(
            sql, [seating.tournament, seating.round, logs.as_json(seating.players), len(seating.players)]
        )
    ]


def with_remembered_values(db: Database, rules: RuleSet) -> RuleSet:
    """Values typed under these rules, and for tiles still unknown, those typed for the same box under other rules.

    A value that a club's rule file states itself is never replaced.
    """
    printed = next((preset(name).values for name in (rules.name, rules.tile_set) if name in preset_names()), {})
    stated = {letter for letter, value in rules.values.items() if printed.get(letter) != value}
    rows = db.rows(
        "SELECT letter, value, rules FROM tile_values WHERE rules = ?1 OR tile_set = ?2 "
        "ORDER BY rules = ?1, julianday(at), at",
        [rules.name, rules.tile_set],
    )
    own = {letter: value for letter, value, name in rows if name == rules.name or letter not in rules.values}
    return rules.with_values({letter: value for letter, value in own.items() if letter not in stated})


def _cache(connection: Connection, number: int, game: Game, known: Digest) -> None:
    rules, seating = game.rules, game.seating
    summary = [number, rules.name, game.started, game.source is not None, known.turns, known.finished, known.counts]
    summary += [game.version_of, seating and seating.tournament, seating and seating.round]
    connection.execute("REPLACE INTO game_summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", summary)
    scores = [(number, seat, *astuple(score)) for seat, score in enumerate(known.scores)]
    connection.executemany("REPLACE INTO game_scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", scores)
    connection.execute("DELETE FROM tile_values WHERE game = ?", [number])
    for _place, move in moves_in_force(game.log):
        if isinstance(move, Value):
            row = number, move.letter, move.value, rules.name, rules.tile_set, move.at
            connection.execute("REPLACE INTO tile_values VALUES (?, ?, ?, ?, ?, ?)", row)
