"""`duplicates`."""

from collections.abc import Sequence
from contextlib import suppress

import click

from scorekeeper.cli.options import examples, json_option
from scorekeeper.cli.questions import Cancelled, answered
from scorekeeper.cli.terminal import at_keyboard, say, say_json, tell
from scorekeeper.club.club import Club
from scorekeeper.errors import ScorekeeperError
from scorekeeper.language import _
from scorekeeper.reports.json_duplicates import Duplicate


@click.command(
    help=_(
        "List the games that may count twice on the ladder, and say whether two of them are one game. "
        "At the keyboard you are asked about each. A tournament's table is named TOURNAMENT/ROUND/TABLE, in numbers."
    ),
    epilog=examples("duplicates", "duplicates 12 14 --same", "duplicates 2/1/7 14 --different"),
)
@click.argument("references", nargs=-1, metavar="[GAME GAME]")
@click.option("--same/--different", default=None, help=_("They are one game and the first counts, or they are two."))
@click.option("--all", "for_all", is_flag=True, help=_("Give that answer for every pair in the list."))
@click.option("--counted-once", is_flag=True, help=_("List the games that are stored twice and count once."))
@json_option
@click.pass_obj
def duplicates(
    club: Club, references: Sequence[str], same: bool | None, for_all: bool, counted_once: bool, as_json: bool
) -> None:
    if references or for_all or same is not None:
        _answer(club, references, same, for_all=for_all)
        return
    listed = club.duplicates.listed(counted_once=counted_once)
    if as_json:
        say_json(listed)
    elif not listed:
        say(_("No game is stored twice.") if counted_once else _("No game seems to count twice."))
    elif at_keyboard() and not counted_once:
        _ask_about_each(club, listed)
    else:
        _print(listed)


def _answer(club: Club, references: Sequence[str], same: bool | None, *, for_all: bool) -> None:
    if for_all and not references and same is not None:
        tell(club.duplicates.answer_all(same=same))
    elif len(references) == 2 and not for_all:
        tell(answered(club.duplicates.answer, one=references[0], other=references[1], same=same))
    else:
        raise ScorekeeperError(_("Name two games, or give --all with --same or --different."))


def _ask_about_each(club: Club, listed: list[Duplicate]) -> None:
    """An answer can settle later pairs too, so the list is read again after each."""
    asked = set()
    while pair := next((pair for pair in listed if pair not in asked), None):
        asked.add(pair)
        with suppress(Cancelled):
            tell(answered(club.duplicates.answer, one=pair.one.reference, other=pair.other.reference))
            listed = club.duplicates.listed()


def _print(listed: Sequence[Duplicate]) -> None:
    for pair in listed:
        say(pair.reason)
        width = max(len(pair.one.reference), len(pair.other.reference))
        for game in (pair.one, pair.other):
            say(f"  {game.reference:>{width}}  {game.text}")
    references = f"{listed[0].one.reference} {listed[0].other.reference}"
    if listed[0].verdict == "same":
        say(
            _(
                "If two are separate games, run for example: scorekeeper duplicates {games} --different",
                games=references,
            )
        )
    else:
        say(_("To answer, run for example: scorekeeper duplicates {games} --same (or --different)", games=references))
