"""Compile the .po files into the .mo files that gettext reads. This runs before the package is installed."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

CATALOGUES = Path(__file__).parents[1] / "scorekeeper" / "locale"


def compile_catalogues() -> None:
    """Write a .mo file beside each .po file, unless the one that is there is current."""
    for source in CATALOGUES.glob("*/LC_MESSAGES/*.po"):
        target = source.with_suffix(".mo")
        if target.exists() and target.stat().st_mtime > source.stat().st_mtime:
            continue
        with source.open("rb") as messages, target.open("wb") as compiled:
            write_mo(compiled, read_po(messages))
