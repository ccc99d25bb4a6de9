"""`odds`."""

from typing import TYPE_CHECKING

import click

from scorekeeper.cli.options import examples, json_option, tournament_option
from scorekeeper.cli.terminal import say, say_columns, say_json, working
from scorekeeper.club.club import Club
from scorekeeper.language import _
from scorekeeper.tournament.roster import with_status
from scorekeeper.tournament.standings import counts_place_points, exact

if TYPE_CHECKING:
    from scorekeeper.club.odds import DivisionOdds

_WIDTH = 79
_SMALLEST_SHOWN = 0.001


@click.command(
    help=_(
        "Show each player's chance of each prize place and of the class prize, from simulated finishes. "
        "What is certain is listed apart. Before the last round, say what each contender needs."
    ),
    epilog=examples("odds", "odds --division B", "odds --json"),
)
@click.option("--division", metavar="D", help=_("Only this division."))
@click.option("--seed", type=int, default=0, help=_("Another number gives other simulated finishes."))
@tournament_option
@json_option
@click.pass_obj
def odds(club: Club, division: str | None, seed: int, as_json: bool) -> None:
    with working(_("Simulating")):
        divisions = club.odds(division=division, seed=seed)
    if as_json:
        say_json([player for each in divisions for player in each.players])
        return
    for index, each in enumerate(divisions):
        if index:
            say()
        _print(each)


def _print(odds: "DivisionOdds") -> None:
    event = odds.event
    part = f", {_('Division')} {odds.division}" if len(event.divisions) > 1 else ""
    say(f"{event.settings.name}{part}: " + _("rounds left: {count}", count=odds.rounds_left))
    say_columns(*_table(odds))
    legend = [_("A dash is proved to be out of reach.")] if odds.rounds_left else []
    say(click.wrap_text(" ".join([*odds.basis, *legend]), _WIDTH))
    needs = [need for player in odds.players for need in player.needs]
    if odds.untold:
        needs.append(_("These depend on more than a sentence can tell: {names}.", names=", ".join(odds.untold)))
    for heading, sentences in ((_("Proved, unless a final is added:"), odds.proved), (_("In the last round:"), needs)):
        if sentences:
            say(f"\n{heading}")
        for sentence in sentences:
            say(click.wrap_text(sentence, _WIDTH, "  ", "    "))


def _table(odds: "DivisionOdds") -> tuple[list[str], list[list[object]]]:
    by_places = counts_place_points(odds.event)
    has_classes = any(player.prize_class for player in odds.players)
    places = [_("Place {place}", place=place) for place in range(1, len(odds.players[0].places) + 1)]
    headings = [_("Name"), _("Place points") if by_places else _("Wins"), _("Spread"), *places]
    rows = []
    for row, player in zip(odds.standings, odds.players):
        name = with_status(odds.event, row.player, row.name)
        cells: list[object] = [name, exact(row.place_points if by_places else row.wins, 2), exact(row.spread, 1)]
        cells += map(_Chance, player.places)
        if has_classes:
            in_class = None if player.class_chance is None else _Chance(player.class_chance)
            cells += [player.prize_class, in_class]
        rows.append(cells)
    return headings + [_("Class"), _("Class prize")] * has_classes, rows


class _Chance(float):
    """A number, so that its column is set to the right and it gets the language's decimal mark."""

    def __str__(self) -> str:
        """The chance as text. An estimate is never 0% or 100%, which would look like a proof."""
        if self.is_integer():
            return _("certain") if self else "–"
        if self < _SMALLEST_SHOWN:
            return f"<{_SMALLEST_SHOWN:.1%}"
        if self > 1 - _SMALLEST_SHOWN:
            return f">{1 - _SMALLEST_SHOWN:.1%}"
        return f"{self:.1%}"
