import json
from collections.abc import Sequence

import click

from scorekeeper.cli.app import App, examples, json_option, lexicon_option, tournament_option
from scorekeeper.cli.lookups import list_for_judging, typed_words
from scorekeeper.cli.terminal import at_keyboard, piped_lines, say, warn
from scorekeeper.errors import StoreError
from scorekeeper.language import _
from scorekeeper.names import tidy
from scorekeeper.store.word_lists import log_ruling


@click.command(
    help=_(
        "Give one verdict for all the words, without saying which of them failed. With no words, run a station "
        "that players use by themselves. Exits with 1 if the play is not valid."
    ),
    epilog=examples("judge --lexicon de QUIZ IN", "judge"),
)
@click.argument("words", nargs=-1, metavar="[WORD]...")
@lexicon_option
@tournament_option
@json_option
@click.pass_obj
def judge(app: App, words: Sequence[str], lexicon: str | None, as_json: bool) -> None:
    named = typed_words(" ".join(words))
    found = list_for_judging(app, lexicon, named, ruling=True)

    def rule(challenged: Sequence[str]) -> bool:
        valid = all(word in found for word in challenged)
        try:
            # A single verdict is no reason to create a database.
            if not named or app.db.exists:
                log_ruling(app.db, found, [found.spelt(word) for word in challenged], valid=valid)
        except StoreError as error:
            warn(str(error))
        return valid

    if not named and at_keyboard():
        from scorekeeper.cli.station import run_station

        run_station(found, typed_words, rule)
        return
    valid = True
    for challenged in [named] if named else filter(None, (typed_words(line) for _number, line in piped_lines())):
        verdict = rule(challenged)
        valid = valid and verdict
        if as_json:
            click.echo(json.dumps({"valid": verdict, "lexicon": found.name}))
        else:
            text = _("The play is valid ({lexicon}).") if verdict else _("The play is not valid ({lexicon}).")
            say(text.format(lexicon=found.label))
    click.get_current_context().exit(0 if valid else 1)


@click.command(
    help=_("Give a verdict on each word, for use outside play. Exits with 1 if any is not in the list."),
    epilog=examples("lookup --lexicon ru КОТ ЩИ", "lookup --lexicon de STRASSE"),
)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@lexicon_option
@tournament_option
@json_option
@click.pass_obj
def lookup(app: App, words: Sequence[str], lexicon: str | None, as_json: bool) -> None:
    found = list_for_judging(app, lexicon, words, ruling=False)
    verdicts = {word: tidy(word).strip(",") in found for word in words}
    if as_json:
        click.echo(json.dumps(verdicts, ensure_ascii=False))
    else:
        for word, valid in verdicts.items():
            text = (
                _("{word} is in the word list {lexicon}.") if valid else _("{word} is not in the word list {lexicon}.")
            )
            say(text.format(word=found.spelt(word), lexicon=found.label))
    click.get_current_context().exit(0 if all(verdicts.values()) else 1)
