"""A docstring stands by itself, and does not begin in the middle of a sentence."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
COVERED = ["scorekeeper", "tools"]

# A complete sentence can begin with some of these words too. Reword it so that its subject comes first.
_OPENERS = """
    Also And But Else Nor Or So Then Otherwise Likewise
    About After As At Before By For From In Into Of On To Until With Within Without
    Because If Unless
    Each It Its None Only That Their These They Those
    Does Gives Is Makes Raises Returns See Takes Yields
"""
FRAGMENT_OPENERS = frozenset(_OPENERS.split())


def docstrings(source):
    """The line and the text of each docstring, also of those that follow a constant or a field."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            yield node.lineno, node.value.value.strip()


def fragments(source):
    """The line number and the first line of each docstring that begins with a forbidden word."""
    return sorted(
        (line, text.splitlines()[0])
        for line, text in docstrings(source)
        if re.match(r"[\w-]*", text)[0] in FRAGMENT_OPENERS
    )


@pytest.mark.parametrize("covered", COVERED)
def test_no_docstring_begins_with_a_fragment(covered):
    path = ROOT / covered
    files = [path] if path.is_file() else sorted(path.rglob("*.py"))
    assert files
    offenders = [
        f"{file.relative_to(ROOT).as_posix()}:{line}: {text}"
        for file in files
        for line, text in fragments(file.read_bytes())
    ]
    if offenders:
        pytest.fail("\n".join(["Reword these docstrings so that they name their subject:", *offenders]), pytrace=False)


def test_fragments_are_found_in_every_kind_of_docstring():
    source = [
        '"""Of the whole file."""',
        "class Table:",
        '    """Offers for one table."""',
        "    number: int",
        '    """None, until it is paired."""',
        "    def close(self):",
        '        """Raises Illegal."""',
        "    def open(self):",
        '        """In-memory tables stay open. Raises Illegal."""',
        '        return "Or this, which is no docstring."',
    ]
    assert [line for line, _text in fragments("\n".join(source))] == [1, 5, 7]
