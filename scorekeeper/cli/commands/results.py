"""The commands `result`, `bye`, `forfeit` and `penalty`."""

from collections.abc import Sequence
from datetime import date

import click

from scorekeeper import limits
from scorekeeper.cli.dates import date_option
from scorekeeper.cli.options import examples, tournament_option
from scorekeeper.cli.questions import answered
from scorekeeper.cli.results_desk import Desk
from scorekeeper.cli.terminal import (
    at_keyboard,
    tell,
)
from scorekeeper.club.club import Club
from scorekeeper.errors import Remedy, ScorekeeperError
from scorekeeper.language import _
from scorekeeper.tournament.entries import ByeKind

NEGATIVE_NUMBERS = {"ignore_unknown_options": True}
SPREAD = click.IntRange(-limits.SCORE, limits.SCORE)
round_option = click.option(
    "--round",
    "round_",
    type=click.IntRange(1, limits.ROUNDS),
    metavar="R",
    help=_("The round, if not the current one."),
)


@click.command(
    context_settings=NEGATIVE_NUMBERS,
    help=_(
        "Enter a signed result, or correct a table's by entering it again. A table's number may stand for the names, "
        "with the scores in turn order. With no arguments, a prompt takes a stack of slips and forfeits."
    ),
    epilog=examples(
        "result Anna 412 Ben 377",
        "result 3 412 377",
        "result 3 412 377 high Anna QUIZ 98",
        "result",
        "result --clear 3",
        "result --casual Anna 398 Ben 405",
    ),
)
@click.argument("words", nargs=-1, metavar="[NAME SCORE NAME SCORE]...")
@round_option
@click.option("--division", metavar="D", help=_("The division, where several have a table of that number."))
@click.option("--casual", is_flag=True, help=_("A game for the ladder, outside any tournament."))
@date_option(_("The day of a casual game, if not today."))
@click.option("--rules", metavar="NAME|FILE", help=_("The rules of a casual game."))
@click.option(
    "--force", is_flag=True, help=_("Accept an unlikely score, or a casual game that looks like a known one.")
)
@click.option(
    "--replace",
    is_flag=True,
    help=_("Correct the result of a table that is named by its number, or a casual game of that day."),
)
@click.option("--clear", is_flag=True, help=_("Take back the result of this table, or of this player's table."))
@tournament_option
@click.pass_obj
def result(
    club: Club,
    words: Sequence[str],
    round_: int | None,
    division: str | None,
    casual: bool,
    date: date | None,
    rules: str | None,
    force: bool,
    replace: bool,
    clear: bool,
) -> None:
    if clear and (casual or replace or not words):
        raise ScorekeeperError(_("With --clear, give a table's number or a player's name, and perhaps the round."))
    if casual and (round_ or division or club.named_tournament):
        raise ScorekeeperError(_("A casual game has no round and no tournament."))
    if date and not casual:
        raise ScorekeeperError(_("Only a casual game has a date of its own. For one, add --casual."))
    if rules and not casual:
        raise ScorekeeperError(_("Only a casual game has rules of its own. For one, add --casual."))
    if not casual and club.tournament is None:
        message = _("There is no current tournament. For a game on the ladder, add --casual.")
        raise ScorekeeperError(message, Remedy("start-tournament"))
    desk = Desk(club, round_, force, casual, date, replace, division, rules)
    if clear:
        tell(answered(club.results.clear, table=" ".join(words), round_=round_, division=division))
        desk.say_tables_out()
    elif words:
        desk.enter(" ".join(words))
        desk.say_tables_out()
    elif at_keyboard():
        desk.take_typed()
    else:
        desk.take_piped()


@click.command(
    help=_("Give a player a bye in the next round that is paired, or in the round named."),
    epilog=examples(
        "bye Anna", "bye Anna Ben --round 4 --half", "bye Anna --absent --round 2 --until-round 4", "bye Anna --cancel"
    ),
)
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@round_option
@click.option(
    "--until-round", type=click.IntRange(1, limits.ROUNDS), metavar="R", help=_("Also in each round up to this one.")
)
@click.option("--half", is_flag=True, help=_("Half a win, and no spread."))
@click.option("--absent", is_flag=True, help=_("Neither a win nor a loss."))
@click.option("--spread", type=SPREAD, help=_("The spread, if not the usual one."))
@click.option("--cancel", is_flag=True, help=_("Take the bye back."))
@tournament_option
@click.pass_obj
def bye(
    club: Club,
    names: Sequence[str],
    round_: int | None,
    until_round: int | None,
    half: bool,
    absent: bool,
    spread: int | None,
    cancel: bool,
) -> None:
    if cancel:
        if half or absent or spread is not None:
            raise ScorekeeperError(_("With --cancel, give only the name and the round."))
        tell(answered(club.results.cancel_bye, name=names, round_=round_, until_round=until_round))
        return
    if half and absent:
        raise ScorekeeperError(_("Give --half or --absent, and not both."))
    kind: ByeKind = "half" if half else "absent" if absent else "bye"
    tell(answered(club.results.bye, name=names, round_=round_, kind=kind, spread=spread, until_round=until_round))


@click.command(
    help=_("Record that a player did not play: a loss by the bye's spread. An opponent who is left alone wins."),
    epilog=examples("forfeit Dirk", "forfeit Dirk --round 1"),
)
@click.argument("name")
@round_option
@click.option("--waiting", type=click.Choice(["ignore"]), help=_("Go on although the table has sent in a result."))
@tournament_option
@click.pass_obj
def forfeit(club: Club, name: str, round_: int | None, waiting: str | None) -> None:
    tell(answered(club.results.forfeit, name=name, round_=round_, waiting=waiting))


@click.command(
    context_settings=NEGATIVE_NUMBERS,
    help=_("Take spread from a player with -, or give some with +. The scores of the games stay as they are."),
    epilog=examples("penalty Dirk -50 late for the round", "penalty Anna +20 wrong table"),
)
@click.argument("name")
@click.argument("spread")
@click.argument("reason", nargs=-1)
@click.option("--force", is_flag=True, help=_("Give the same penalty a second time in one round."))
@round_option
@tournament_option
@click.pass_obj
def penalty(club: Club, name: str, spread: str, reason: Sequence[str], force: bool, round_: int | None) -> None:
    tell(
        answered(
            club.results.penalty, name=name, spread=spread, reason=" ".join(reason), round_=round_, confirmed=force
        )
    )
