"""The rule set that a name or a file stands for."""

import os
from pathlib import Path

from scorekeeper import limits
from scorekeeper.errors import in_file
from scorekeeper.formats.files import read_text
from scorekeeper.language import current_language
from scorekeeper.names import tidy
from scorekeeper.rules.loading import preset, preset_names, read_rules
from scorekeeper.rules.ruleset import RuleSet

Rules = str | os.PathLike[str] | RuleSet
"""A preset's name, the path of a rule file, or a rule set itself."""

_ALSO_KNOWN_AS = {"словодел": "slovodel", "эрудит": "erudit"}
_FIRST = ("slovodel", "german-8", "german-8-modern")


def presets_in_order() -> list[RuleSet]:
    """Return the presets as they are offered to a user: the games of the display language first."""
    presets = [preset(name) for name in dict.fromkeys([*_FIRST, *preset_names()])]
    return sorted(presets, key=lambda rules: rules.words.language != current_language())


def named_rules(rules: Rules, folder: Path = Path()) -> RuleSet:
    """A file is looked for in `folder`. Raises Unreadable if there are no such rules, or the file is at fault."""
    if isinstance(rules, RuleSet):
        return rules
    name = os.fspath(rules)
    looks_like_a_file = any(sign in name for sign in "./\\")
    if not looks_like_a_file:
        return preset(_ALSO_KNOWN_AS.get(name.lower(), name.lower()))
    path = folder / name
    with in_file(name):
        return read_rules(read_text(path, most=limits.RULES_BYTES), tidy(path.stem))
