"""The shape of the package, and the files that are generated from it."""

import ast
import json
import tomllib
from pathlib import Path

import jsonschema
import pytest

from scorekeeper import __version__
from scorekeeper.cli.main import command_line
from tools.reference import every_command, reference
from tools.schemas import schemas

ROOT = Path(__file__).parent.parent
SOURCES = sorted((ROOT / "scorekeeper").rglob("*.py"))
LAYERS = [
    {"errors", "language", "limits", "names", "__init__", "__version__"},
    {"rules"},
    {"game", "words"},
    {"audit", "tournament"},
    {"formats", "store"},
    {"cli"},
    {"__main__"},
]
OUTSIDE_WORLD = {"os", "sys", "io", "pathlib", "time", "datetime", "sqlite3", "click", "rich", "prompt_toolkit", "uuid"}
POSIX_ONLY = {"fcntl", "termios", "tty", "pwd", "grp", "resource", "readline", "curses", "pty", "signal"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def part(path):
    return path.relative_to(ROOT / "scorekeeper").parts[0].removesuffix(".py")


def test_imports_point_one_way():
    level = {name: number for number, names in enumerate(LAYERS) for name in names}
    used = [(path, name[1]) for path in SOURCES for name in imports(path) if name[0] == "scorekeeper"]
    assert len(used) > 100
    assert [(p, other) for p, other in used if other != part(p) and 0 < level[other] >= level[part(p)]] == []


def test_the_engine_touches_no_file_clock_or_terminal():
    engine = [path for path in SOURCES if part(path) in ("game", "audit", "tournament")]
    assert engine and [(path, name) for path in engine for name in imports(path) if name[0] in OUTSIDE_WORLD] == []


def test_nothing_needs_posix():
    assert [(path, name) for path in SOURCES for name in imports(path) if name[0] in POSIX_ONLY] == []


def test_the_schemas_are_current():
    assert {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "schemas").iterdir()} == schemas()


def test_the_example_rule_file_fits_its_schema():
    table = tomllib.loads((ROOT / "examples" / "house-rules.toml").read_text(encoding="utf-8"))
    jsonschema.validate(table, schema := json.loads(schemas()["rule-file.json"]))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(table | {"bonsu": 1}, schema)


def test_the_command_reference_is_current():
    assert (ROOT / "docs" / "commands.md").read_text(encoding="utf-8") == reference()


def test_every_command_has_help_and_an_example():
    for context in every_command(command_line()):
        assert context.command.help and "scorekeeper " in context.command.epilog, context.command_path


def test_version_and_shell_completion(club):
    assert club("--version").out == f"scorekeeper {__version__}\n"
    assert "_SCOREKEEPER_COMPLETE" in club("completion", "zsh").out
    asked = {"_SCOREKEEPER_COMPLETE": "bash_complete", "COMP_WORDS": "scorekeeper pair --system r", "COMP_CWORD": "3"}
    assert club.process(env=asked).stdout.split() == [b"plain,round-robin", b"plain,random"]
