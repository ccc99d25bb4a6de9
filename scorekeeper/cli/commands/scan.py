"""The command `scan`."""

import click

from scorekeeper.cli.options import examples, json_option, lexicon_option, rules_option, tournament_option
from scorekeeper.cli.terminal import say_json, tell, working
from scorekeeper.club.checking.scan import refuse_as_board_file
from scorekeeper.club.club import Club
from scorekeeper.language import _
from scorekeeper.reports.json_views import scan_view


@click.command(
    help=_(
        "Read the position on a photo of the board, and mark the squares that are doubtful. "
        "Nothing is stored, and the photo is not kept."
    ),
    epilog=examples("scan board.jpg --rules german-8", "scan board.jpg --rules slovodel --save board.txt"),
)
@click.argument("photo")
@rules_option
@lexicon_option
@click.option("--save", metavar="FILE.txt", help=_("Write the position as a new board file, to correct."))
@tournament_option
@json_option
@click.pass_obj
def scan(club: Club, photo: str, rules: str | None, lexicon: str | None, save: str | None, as_json: bool) -> None:
    if save is not None:
        refuse_as_board_file(save)
    with working(_("Reading the photo")):
        scanned = club.games.scan(photo, rules, lexicon)
    notices = [] if save is None else scanned.save(save)
    if as_json:
        say_json(scan_view(scanned.rules, scanned.tiles, scanned.doubtful))
    else:
        from scorekeeper.cli import drawing

        drawing.console().print(*drawing.scan_lines(scanned.rules, scanned.tiles, scanned.doubtful), sep="\n")
    tell(notices, warnings=["stored"] if as_json else [])
