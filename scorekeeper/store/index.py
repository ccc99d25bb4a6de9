"""Small questions about the file, answered without loading a log. The word judge has no time for one."""

import json
from typing import Any

from scorekeeper.store.database import Database


def tournament_names(db: Database) -> dict[int, str]:
    return dict(db.rows("SELECT tournament, name FROM tournament_summaries ORDER BY tournament"))


def current_tournament(db: Database) -> int | None:
    number: int | None = db.value("SELECT tournament FROM tournament_choices ORDER BY id DESC LIMIT 1")
    return number


def words_in_use(db: Database, tournament: int | None) -> tuple[str | None, dict[str, Any]] | None:
    """The list named by a tournament, or else by the latest typed game, with its rule set's `words` table."""
    rows = db.rows(
        "SELECT lexicon, json FROM tournament_summaries JOIN tournaments ON number = tournament "
        "JOIN rule_sets ON rule_sets.id = rule_set WHERE number = ?",
        [tournament],
    )
    for name, rules in rows:
        return name, json.loads(rules)["words"]
    rows = db.rows(
        "SELECT games.json, rule_sets.json FROM games JOIN rule_sets ON rule_sets.id = rule_set "
        "WHERE number = (SELECT max(game) FROM game_summaries WHERE NOT imported)"
    )
    for game, rules in rows:
        return json.loads(game).get("word_list", {}).get("name"), json.loads(rules)["words"]
    return None
