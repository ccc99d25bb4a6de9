"""Print pyproject.toml's requirements for pip, one a line. Run: python tools/requirements.py [--lowest] [EXTRA...]"""

import argparse
import re
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"


def declared(extras: list[str]) -> list[str]:
    """The runtime requirements, and those of the extras. Raises KeyError for an unknown extra."""
    project = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]
    requirements = list(project["dependencies"])
    for extra in extras:
        requirements += project["optional-dependencies"][extra]
    return requirements


def lowest(requirement: str) -> str:
    """Pin a requirement to its lower bound: `click==8.3.1` for `click>=8.3.1`. Raises ValueError if it has none."""
    pinned, bounds = re.subn(r"^([^;]*?)>=", r"\1==", requirement)
    if not bounds:
        raise ValueError(f"{requirement} has no lower bound")
    return pinned


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lowest", action="store_true", help="pin each requirement to its lower bound")
    parser.add_argument("extras", nargs="*", metavar="EXTRA")
    arguments = parser.parse_args()
    for requirement in declared(arguments.extras):
        print(lowest(requirement) if arguments.lowest else requirement)
