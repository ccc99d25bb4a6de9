"""The tile values that recorders have typed, remembered for later games with the same box."""

from collections.abc import Sequence

from scorekeeper.game.entries import Entry, Undo, Value
from scorekeeper.game.record import Game, moves_in_force
from scorekeeper.rules.loading import preset, preset_names
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store.sqlite_file import SqliteFile, now


def cache_values(db: SqliteFile, number: int, game: Game, added: Sequence[Entry]) -> None:
    """Bring a game's values up to date, if the entries that were just added to it bear on them."""
    if {Value, Undo}.isdisjoint(map(type, added)) or Value not in map(type, game.log):
        return
    box = {"game": number, "rules": game.rules.name, "tile_set": game.rules.tile_set}
    rows = [
        box | {"letter": move.letter, "value": move.value, "at": move.at or now()}
        for _index, move in moves_in_force(game.log)
        if isinstance(move, Value)
    ]
    with db.writing() as writer:
        writer.table("tile_values").delete_where("game = :game", {"game": number}).insert_all(rows, replace=True)


def with_remembered_values(db: SqliteFile, rules: RuleSet) -> RuleSet:
    """Return the values typed under these rules, and for unknown tiles those typed for the box under other rules.

    A value that a club's rule file states itself is never replaced.
    """
    rows = db.rows(
        "SELECT letter, value, rules FROM tile_values WHERE rules = :rules OR tile_set = :box "
        "ORDER BY rules = :rules, julianday(at), at",
        {"rules": rules.name, "box": rules.tile_set},
    )
    printed = preset_values(rules) if rows else {}
    remembered = {}
    for row in rows:
        letter = row["letter"]
        as_in_preset = row["rules"] == rules.name and rules.values.get(letter) == printed.get(letter)
        if as_in_preset or letter not in rules.values:
            remembered[letter] = row["value"]
    return rules.with_values(remembered)


def with_unknown_values(db: SqliteFile, rules: RuleSet) -> RuleSet:
    """The rules with their own values, and remembered ones only for the tiles that have none."""
    if rules.values_known:
        return rules
    return rules.with_values(with_remembered_values(db, rules).values | rules.values)


def preset_values(rules: RuleSet) -> dict[str, int]:
    """The values in the preset that these rules are, or whose box they use. A club's own box has none."""
    presets = [name for name in (rules.name, rules.tile_set) if name in preset_names()]
    return preset(presets[0]).values if presets else {}
