"""The tables of each format version. A released migration never changes what it makes: add another."""

from typing import Any

from sqlite_utils import Database, Migrations

migrations = Migrations("scorekeeper")


def _create(db: Database, name: str, columns: dict[str, type], *, optional: tuple[str, ...] = (), **more: Any) -> None:
    """A column needs a value unless it is `optional`. One that is named after a log or a rule set points at it."""
    owners = {"game": ("games", "number"), "tournament": ("tournaments", "number"), "rule_set": ("rule_sets", "id")}
    foreign_keys = [(column, *owners[column]) for column in columns if column in owners and columns[column] is int]
    db.table(name).create(columns, not_null=set(columns) - set(optional), foreign_keys=foreign_keys, **more)


def _make_append_only(db: Database, log: str) -> None:
    for change in ("UPDATE", "DELETE"):
        db.execute(
            f"CREATE TRIGGER {log}_no_{change.lower()} BEFORE {change} ON {log} "
            "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        )


@migrations()
def first_format(db: Database) -> None:
    """Logs, word lists, and the totals that are cached from the logs."""
    _create_logs(db)
    _create_word_lists(db)
    _create_caches(db)


def _create_logs(db: Database) -> None:
    _create(db, "rule_sets", {"id": int, "json": str}, pk="id")
    _create(db, "games", {"number": int, "id": str, "rule_set": int, "json": str}, pk="number")
    tournament = {"number": int, "id": str, "rule_set": int, "version_of": str}
    _create(db, "tournaments", tournament, pk="number", optional=("version_of",))
    for table, column in (("rule_sets", "json"), ("games", "id"), ("tournaments", "id")):
        db.table(table).create_index([column], unique=True)
    for owner in ("game", "tournament"):
        _create(db, f"{owner}_entries", {owner: int, "place": int, "json": str}, pk=(owner, "place"))
        _make_append_only(db, f"{owner}_entries")
    _create(db, "tournament_choices", {"id": int, "tournament": int}, pk="id")


def _create_word_lists(db: Database) -> None:
    word_list = {"id": int, "name": str, "language": str, "words": int, "hash": str, "spellings": str, "at": str}
    _create(db, "word_lists", word_list | {"trie": bytes}, pk="id")
    _create(db, "club_words", {"id": int, "word_list": str, "word": str, "valid": int, "at": str}, pk="id")
    _create(db, "rulings", {"id": int, "at": str, "word_list": str, "words": str, "valid": int}, pk="id")


def _create_caches(db: Database) -> None:
    summary = {"game": int, "rules": str, "started": str, "imported": int, "turns": int, "finished": int}
    summary |= {"counts": int, "version_of": str, "tournament": str, "round": int}
    _create(db, "game_summaries", summary, pk="game", optional=("started", "version_of", "tournament", "round"))
    db.table("game_summaries").create_index(["tournament", "round"], "games_of_a_tournament")
    db.table("game_summaries").create_index(["version_of"], "versions_of_a_game")

    score = {"game": int, "seat": int, "name": str, "player": int, "computed": int, "official": int}
    score |= {"best_word": str, "best_points": int, "full_racks": int}
    _create(db, "game_scores", score, pk=("game", "seat"), optional=("player", "best_word", "best_points"))

    value = {"game": int, "letter": str, "value": int, "rules": str, "tile_set": str, "at": str}
    _create(db, "tile_values", value, pk=("game", "letter"))
    heading = {"tournament": int, "name": str, "lexicon": str}
    _create(db, "tournament_summaries", heading, pk="tournament", optional=("lexicon",))
