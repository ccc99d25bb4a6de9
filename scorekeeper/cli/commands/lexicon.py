"""The command `lexicon`."""

from collections.abc import Sequence
from pathlib import Path

import click

from scorekeeper.cli.options import examples, json_option, lexicon_option, rules_option
from scorekeeper.cli.terminal import (
    clock_time,
    progress_bar,
    say_columns,
    say_json,
    tell,
)
from scorekeeper.club.club import Club
from scorekeeper.club.words import typed_words
from scorekeeper.language import _


@click.group(help=_("List, add and amend word lists."), epilog=examples("lexicon list"))
def lexicon() -> None:
    pass


@lexicon.command(
    "list", help=_("List the bundled word lists, and those that you added."), epilog=examples("lexicon list")
)
@json_option
@click.pass_obj
def list_(club: Club, as_json: bool) -> None:
    known = club.words.listed()
    if as_json:
        say_json([each._asdict() for each in known])
    else:
        sources = {True: _("bundled, unofficial"), False: _("added")}
        rows = [(each.name, each.language, each.words, sources[each.bundled]) for each in known]
        say_columns([_("Word list"), _("Language"), _("Words"), _("Source")], rows)


@lexicon.command(
    help=_(
        "Add a list that you own: text with a word a line, a .kwg or a .dawg. It is kept in the database. "
        "--rules names the tiles that it is for. A well-known name such as CSW24 does so too. "
        "With neither, a .kwg is refused, and any other list is for the current tournament's tiles, or else English."
    ),
    epilog=examples("lexicon add CSW24.kwg", "lexicon add liste.txt --name Turnier --rules german"),
)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help=_("The list's name, if not the file's."))
@rules_option
@click.pass_obj
def add(club: Club, file: Path, name: str | None, rules: str | None) -> None:
    with progress_bar() as progress:
        notices = club.words.add_list(file, name, rules, progress)
    tell(notices)


@lexicon.command(
    help=_("Accept words that a list lacks, in all games."), epilog=examples("lexicon allow --lexicon ru ВЕБИНАР")
)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@lexicon_option
@click.pass_obj
def allow(club: Club, words: Sequence[str], lexicon: str | None) -> None:
    tell(club.words.overrule(typed_words(" ".join(words)), lexicon, valid=True))


@lexicon.command(help=_("Refuse words that a list has, in all games."), epilog=examples("lexicon deny --lexicon de QI"))
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@lexicon_option
@click.pass_obj
def deny(club: Club, words: Sequence[str], lexicon: str | None) -> None:
    tell(club.words.overrule(typed_words(" ".join(words)), lexicon, valid=False))


@lexicon.command(help=_("List the word judge's rulings."), epilog=examples("lexicon rulings"))
@json_option
@click.pass_obj
def rulings(club: Club, as_json: bool) -> None:
    logged = club.words.rulings()
    if as_json:
        say_json([ruling._asdict() for ruling in logged])
    else:
        rows = [
            (clock_time(r.at), r.lexicon, " ".join(r.words), _("VALID") if r.valid else _("NOT VALID")) for r in logged
        ]
        say_columns([_("Time"), _("Word list"), _("Words"), _("Verdict")], rows)
