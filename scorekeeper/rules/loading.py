"""Rule sets from TOML: the presets, and clubs' own files that extend them."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from scorekeeper import limits
from scorekeeper.errors import Remedy, ScorekeeperError, Unreadable
from scorekeeper.language import _
from scorekeeper.rules.board import DOWN, MULTIPLIERS, Board
from scorekeeper.rules.ruleset import RuleSet, Tile

PRESETS = Path(__file__).with_name("presets")

Toml = dict[str, Any]


@cache
def preset_names() -> list[str]:
    """Return the names of the rule sets that ship with the program, sorted."""
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


@cache
def preset(name: str) -> RuleSet:
    """Return a rule set that ships with the program. Raises Unreadable for an unknown name."""
    return _rule_set(_preset_toml(name), name.lower())


def read_rules(text: str, name: str) -> RuleSet:
    """Return a club's own rule file. Raises Unreadable, naming the key or the line at fault."""
    depth = 0
    for bracket in re.findall(r"[][{}]", text):
        depth = max(0, depth + (1 if bracket in "[{" else -1))
        if depth > limits.NESTING:
            raise Unreadable(_("Brackets are nested more than {most} deep.", most=limits.NESTING))
    if re.search(rf"^[^#=\n]*?(\.[^#=\n.]*){{{limits.NESTING}}}=", text, re.M):
        raise Unreadable(_("Brackets are nested more than {most} deep.", most=limits.NESTING))
    # TOML needs quotes around a key such as Ä or Ж, which no user expects for a letter.
    text = re.sub(r"(?m)^([ \t]*(?:tiles\.)?)(\w*[^\x00-\x7f\W]\w*)(?=[ \t]*[=.])", r'\1"\2"', text)
    try:
        toml = tomllib.loads(unicodedata.normalize("NFC", text))
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        message = _("This is not valid TOML ({reason}).", reason=error)
        raise Unreadable(message).on_line(int(line[1]) if line else None) from error
    return _rule_set(_extended(toml), name)


def _preset_toml(name: str) -> Toml:
    if name.lower() not in preset_names():
        known = ", ".join(preset_names())
        raise Unreadable(_("There are no rules called '{name}'. Choose from {known}.", name=name, known=known))
    return _extended(tomllib.loads((PRESETS / f"{name.lower()}.toml").read_text(encoding="utf-8")))


def _extended(toml: Toml) -> Toml:
    if "extends" not in toml:
        return toml
    try:
        base = _preset_toml(str(toml.pop("extends")))
    except Unreadable as error:
        raise Unreadable(f"extends: {error}") from error
    base.pop("title", None)
    if "tile_set" in toml:
        # Another tile set keeps none of the preset's tiles.
        base = {key: value for key, value in base.items() if key not in ("tiles", "total_tiles", "spellings")}
    # A letter that gets a tile of its own is no longer read as another.
    own = toml["tiles"] if isinstance(toml.get("tiles"), dict) else {}
    base["spellings"] = {letter: other for letter, other in base.get("spellings", {}).items() if letter not in own}
    return _merged(base, toml)


def _merged(base: Toml, changes: Toml) -> Toml:
    return base | {
        key: _merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }


def _rule_set(toml: Toml, name: str) -> RuleSet:
    squares = _checked(toml.pop("squares", {}), dict[str, str], "squares")
    # msgspec's own message would not say which tile is wrong.
    for letter, tile in _checked(toml.get("tiles", {}), dict[str, Any], "tiles").items():
        _checked(tile, Tile, f"tiles.{letter}")
    rules: RuleSet = _checked({"name": name, "tile_set": name} | toml, RuleSet, "")
    for square, kind in squares.items():
        try:
            rules = msgspec.structs.replace(rules, board=_with_square(rules.board, square, kind))
        except ScorekeeperError as error:
            raise Unreadable(f"squares.{square}: {error}") from error
    return rules


def _with_square(board: Board, name: str, kind: str) -> Board:
    if kind not in (".", *MULTIPLIERS):
        raise Unreadable(_("Give one of the signs .dtqDTQ"))
    row, column = divmod(board.read(name)[0], DOWN)
    rows = list(board.rows)
    rows[row - 1] = rows[row - 1][: column - 1] + kind + rows[row - 1][column:]
    return Board(tuple(rows), board.letters, board.lettered_rows, board.colours)


def _checked(value: object, kind: Any, key: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        reason, _at, path = str(error).partition(" - at ")
        field = re.match(r"Object (contains unknown|missing required) field `(.*)`", reason)
        path = path.rpartition("$")[2].strip("`.")
        key = ".".join(filter(None, [key, path, field and field[2]]))
        if not field:
            raise Unreadable(
                _("{key}: this value cannot be used ({reason}). See docs/reference/rules.md.", key=key, reason=reason)
            ) from error
        if field[1] == "missing required":
            raise Unreadable(_('{key}: missing. Give it, or start with extends = "PRESET".', key=key)) from error
        raise Unreadable(_("{key}: no such setting.", key=key), Remedy("list-settings")) from error
