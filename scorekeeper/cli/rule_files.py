"""The rule set that a name on the command line stands for."""

from pathlib import Path

from scorekeeper import limits
from scorekeeper.errors import in_file
from scorekeeper.formats.files import read_text
from scorekeeper.names import tidy
from scorekeeper.rules.loading import preset, preset_names, read_rules
from scorekeeper.rules.ruleset import RuleSet

_ALSO_KNOWN_AS = {"словодел": "slovodel", "эрудит": "erudit"}
_FIRST = ("slovodel", "german-8", "german-8-modern")


def presets_in_order() -> list[RuleSet]:
    return [preset(name) for name in dict.fromkeys([*_FIRST, *preset_names()])]


def named_rules(name: str, folder: Path = Path()) -> RuleSet:
    name = _ALSO_KNOWN_AS.get(name.lower(), name)
    if name.lower() in preset_names() or not ("." in name or "/" in name or "\\" in name):
        return preset(name.lower())
    path = folder / name
    with in_file(name):
        return read_rules(read_text(path, most=limits.RULES_BYTES), tidy(path.stem))
