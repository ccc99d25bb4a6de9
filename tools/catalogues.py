"""Bring the .po files up to date with the source, and compile them. Run: python -m tools.catalogues"""

import ast
import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from scorekeeper.language import CATALOGUES, DOMAIN, LANGUAGES
from scorekeeper.rules.loading import preset, preset_names
from tools.compiling import compile_catalogues

TRANSLATED = [language for language in LANGUAGES if language != "en"]

# click looks its own messages up in this catalogue. These are the ones that users of these commands can meet.
_CLICK_MESSAGES: list[str | tuple[str, str]] = [
    "Usage:",
    "Options",
    "Commands",
    "Positional arguments",
    "Show this message and exit.",
    "Error: {message}",
    "Try '{command} {option}' for help.",
    "Missing command.",
    "Missing argument",
    "Missing option",
    "required",
    "No such option {name!r}.",
    "No such command {name!r}.",
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    "Option {name!r} does not take a value.",
    "Invalid value for {param_hint}: {message}",
    "Choose from:\n\t{choices}",
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    ("{value!r} does not match the format {format}.", "{value!r} does not match the formats {formats}."),
    "{value!r} is not a valid {number_type}.",
    "{value} is not in the range {range}.",
]
_HEADER = "# scorekeeper's messages. The translations are model-written."
# The date is fixed, so that writing again changes nothing.
_DATE = datetime(2026, 12, 31, tzinfo=UTC)


def path_of(language: str) -> Path:
    """A language's .po file."""
    return Path(CATALOGUES, language, "LC_MESSAGES", f"{DOMAIN}.po")


def _marked(path: Path) -> Iterator[str | tuple[str, str]]:
    """The messages of a source file or a template.

    Python files are read by their syntax tree, because Babel's own extractor misses calls inside f-strings.
    """
    if path.suffix == ".html":
        yield from re.findall(r'\b_\("([^"]+)"', path.read_text(encoding="utf-8"))
        return
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("_", "N_", "ngettext"):
            texts = [str(argument.value) for argument in node.args[:2] if isinstance(argument, ast.Constant)]
            yield from [(texts[0], texts[1])] if texts[1:] else texts


def in_source() -> Catalog:
    """Every message of the package, its presets and click, without translations."""
    found, package = Catalog(), Path(CATALOGUES).parent
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.html")]):
        for message in _marked(path):
            found.add(message, locations=[(path.relative_to(package).as_posix(), 0)])
    for rules in map(preset, preset_names()):
        found.add(rules.title, locations=[("rules/presets", 0)])
        found.add(rules.source, locations=[("rules/presets", 0)])
    for message in _CLICK_MESSAGES:
        found.add(message, locations=[("click", 0)])
    return found


def read(language: str) -> Catalog:
    """A language's catalogue as it is on disk, or an empty one."""
    path = path_of(language)
    return read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), language)


def updated(language: str) -> Catalog:
    """The source's messages, each with the translation that the language's catalogue has for it."""
    catalogue = Catalog(language, DOMAIN, _HEADER, "scorekeeper", fuzzy=False, creation_date=_DATE, revision_date=_DATE)
    old = read(language)
    for message in filter(_is_message, in_source()):
        known = old.get(message.id if isinstance(message.id, str) else message.id[0])
        string = known.string if known and known.id == message.id else None
        catalogue.add(message.id, string, message.locations)
    return catalogue


def _is_message(message: Message) -> bool:
    return bool(message.id)


def untranslated(catalogue: Catalog) -> list[Message]:
    """The messages whose translation is missing, incomplete or marked as doubtful."""

    def lacks(string: object) -> bool:
        return not string or (isinstance(string, list | tuple) and not all(string))

    return [message for message in filter(_is_message, catalogue) if lacks(message.string) or message.fuzzy]


if __name__ == "__main__":
    for language in TRANSLATED:
        catalogue, path = updated(language), path_of(language)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, include_lineno=False)
        for message in untranslated(catalogue):
            print(f"{language}: {message.id}")
    compile_catalogues()
