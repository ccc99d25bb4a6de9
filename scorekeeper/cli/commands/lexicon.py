from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from scorekeeper import limits
from scorekeeper.cli import stored
from scorekeeper.cli.app import App, examples, json_option, lexicon_option, rules_option
from scorekeeper.cli.lookups import list_for_judging, typed_words
from scorekeeper.cli.reporting import clock_time
from scorekeeper.cli.rule_files import named_rules
from scorekeeper.cli.terminal import progress, say, say_columns, say_json, working
from scorekeeper.errors import Unreadable, in_file
from scorekeeper.formats.files import read_bytes, read_text
from scorekeeper.language import _
from scorekeeper.names import read_name
from scorekeeper.rules.loading import preset
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import word_lists
from scorekeeper.words import graphs
from scorekeeper.words.lexicon import BUNDLED, bundled, packed
from scorekeeper.words.sifting import Sieve, words_in_text


@click.group(help=_("List, add and amend word lists."), epilog=examples("lexicon list"))
def lexicon() -> None:
    pass


@lexicon.command(
    "list", help=_("List the bundled word lists, and those that you added."), epilog=examples("lexicon list")
)
@json_option
@click.pass_obj
def list_(app: App, as_json: bool) -> None:
    rows = [(name, name, len(bundled(name)), True) for name in BUNDLED]
    rows += [(*added, False) for added in word_lists.added_lists(app.db)]
    if as_json:
        say_json([dict(zip(("name", "language", "words", "bundled"), row)) for row in rows])
    else:
        described = [(*row[:3], _("bundled, unofficial") if row[3] else _("added")) for row in rows]
        say_columns([_("Word list"), _("Language"), _("Words"), _("Source")], described)


@lexicon.command(
    help=_(
        "Add a list that you own: text with a word a line, a .kwg or a .dawg. It is kept in the database. "
        "--rules names the tiles that it is for: those of the current tournament, or else English."
    ),
    epilog=examples("lexicon add CSW24.kwg", "lexicon add liste.txt --name Turnier --rules german"),
)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help=_("The list's name, if not the file's."))
@rules_option
@click.pass_obj
def add(app: App, file: Path, name: str | None, rules: str | None) -> None:
    usual = stored.current_event(app).tournament.rules if app.tournament else preset("english")
    tiles = named_rules(rules) if rules else usual
    sieve = Sieve(tiles.alphabet)
    with in_file(file):
        words, count = _words_in(file, tiles)
        playable = list(sieve.playable(progress(words, count, _("Reading"))))
        with working(_("Storing")):
            trie = packed(playable)
        # Dropping every word with an umlaut would make a list that looks fine and judges wrongly.
        if not sieve.kept or (not rules and sieve.foreign > min(10 + sieve.kept // 50, max(1, sieve.kept // 3))):
            raise Unreadable(
                _(
                    "Words such as {words} cannot be played in {rules}. Name the right game with --rules.",
                    words=", ".join(sieve.examples),
                    rules=tiles.name,
                )
                if sieve.skipped
                else _("There are no words in it.")
            )
    added = word_lists.add_list(
        app.db, read_name(name or file.stem), tiles.words.language, trie, tiles.alphabet.spellings
    )
    say(_("The list {name} is added. Words: {count}.", name=added.name, count=len(added)))
    if sieve.skipped:
        say(
            _(
                "Skipped, because the tiles cannot spell them: {count}, such as {words}.",
                count=sieve.skipped,
                words=", ".join(sieve.examples),
            )
        )


def _words_in(file: Path, rules: RuleSet) -> tuple[Iterable[str], int]:
    if (ending := file.suffix.lower()) in (".kwg", ".dawg"):
        data = read_bytes(file, limits.WORD_LIST_BYTES)
        graph = graphs.read_dawg(data) if ending == ".dawg" else graphs.read_kwg(data, rules.alphabet.letters)
        return graph, graph.count
    text = read_text(file, rules.code_page, limits.WORD_LIST_BYTES)
    return words_in_text(text), text.count("\n") + 1


def _amend(app: App, name: str | None, words: Sequence[str], *, valid: bool) -> None:
    found, named = list_for_judging(app, name, words, ruling=True), typed_words(" ".join(words))
    word_lists.set_club_words(app.db, found, named, valid=valid)
    text = _("The club now allows in {lexicon}: {words}") if valid else _("The club now denies in {lexicon}: {words}")
    say(text.format(lexicon=found.name, words=", ".join(map(found.spelt, named))))


@lexicon.command(
    help=_("Accept words that a list lacks, in all games."), epilog=examples("lexicon allow --lexicon ru ВЕБИНАР")
)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@lexicon_option
@click.pass_obj
def allow(app: App, words: Sequence[str], lexicon: str | None) -> None:
    _amend(app, lexicon, words, valid=True)


@lexicon.command(help=_("Refuse words that a list has, in all games."), epilog=examples("lexicon deny --lexicon de QI"))
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@lexicon_option
@click.pass_obj
def deny(app: App, words: Sequence[str], lexicon: str | None) -> None:
    _amend(app, lexicon, words, valid=False)


@lexicon.command(help=_("List the word judge's rulings."), epilog=examples("lexicon rulings"))
@json_option
@click.pass_obj
def rulings(app: App, as_json: bool) -> None:
    logged = word_lists.rulings(app.db)
    if as_json:
        say_json([ruling._asdict() | {"words": ruling.words.split()} for ruling in logged])
    else:
        rows = [(clock_time(r.at), r.lexicon, r.words, _("VALID") if r.valid else _("NOT VALID")) for r in logged]
        say_columns([_("Time"), _("Word list"), _("Words"), _("Verdict")], rows)
