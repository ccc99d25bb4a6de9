"""Storing and correcting casual games that have a result and no turns."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.club.duplicates.count_once import Copies
from scorekeeper.club.duplicates.facts import GameFacts
from scorekeeper.game.entries import Signed
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.names import folded
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import duplicate_answers, games, logs
from scorekeeper.store.database import Database
from scorekeeper.store.summaries import summarise


def add_results(db: Database, results: Sequence[GameFacts], rules: RuleSet) -> None:
    """Store results as new casual games. Each of the facts gets its stored `game`."""
    seen: Counter[object] = Counter()
    new = []
    for result in results:
        day, source = result.day.isoformat() if result.day else None, "" if result.origin == "row" else None
        log = (Signed(tuple(result.scores or ())),)
        game = Game(rules, tuple(result.names), log, _free_id(db, result, seen), day, source=source)
        new.append((game, summarise(game, replay(game))))
    for result, (_game, summary), number in zip(results, new, games.add_games(db, new) if new else ()):
        result.game = replace(summary, number=number)


def _free_id(db: Database, result: GameFacts, seen: Counter[object]) -> str:
    """Return an id that comes from the content, so that the same results are the same games on two laptops."""
    day = result.day.isoformat() if result.day else None
    content = (day, result.round, *sorted(zip(map(folded, result.names), result.scores or ())))
    while True:
        seen[content] += 1
        game_id = logs.id_from(content, seen[content])
        if games.number_of(db, game_id) is None:
            return game_id


def correct_game(db: Database, copies: Copies, result: GameFacts) -> None:
    """Give the scores of a result to the copy of a casual game that counts."""
    game, *others = copies
    assert game.game
    number = game.game.number
    games.extend_game(db, number, games.load_game(db, number), Signed(result.scores_in_order_of(game)))
    # With their old scores, the other copies would now count as games of their own.
    duplicate_answers.answer(db, [(game.key, other.key) for other in others], same=True)
