"""Small questions about the file, answered without loading a log. The word judge has no time for one."""

import json
from typing import NamedTuple

from scorekeeper.store.sqlite_file import SqliteFile


class WordsInUse(NamedTuple):
    """The list that was named, if any, and what the rule set says about words."""

    lexicon: str | None
    language: str
    tournament: bool


def current_tournament(db: SqliteFile) -> int | None:
    """The number of the tournament that was last made current."""
    number: int | None = db.value("SELECT tournament FROM tournament_choices ORDER BY id DESC LIMIT 1")
    return number


def words_in_use(db: SqliteFile, tournament: int | None) -> WordsInUse | None:
    """Return the word settings of a tournament, or else those of the latest typed game."""
    rows = db.rows(
        "SELECT lexicon, rule_sets.json AS rules FROM tournaments JOIN rule_sets ON rule_sets.id = rule_set "
        "LEFT JOIN tournament_summaries ON number = tournament WHERE number = :number",
        {"number": tournament},
    ) or db.rows(
        "SELECT json_extract(games.json, '$.word_list.name') AS lexicon, rule_sets.json AS rules "
        "FROM games JOIN rule_sets ON rule_sets.id = rule_set "
        "WHERE number = (SELECT max(game) FROM game_summaries WHERE NOT imported)"
    )
    if not rows:
        return None
    words = json.loads(rows[0]["rules"])["words"]
    return WordsInUse(rows[0]["lexicon"], words["language"], words["tournament"])
