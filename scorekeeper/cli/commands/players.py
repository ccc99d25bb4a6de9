from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from scorekeeper.cli import stored
from scorekeeper.cli.app import App, dry_run_option, examples, json_option, tournament_option
from scorekeeper.cli.terminal import say, say_columns, say_json
from scorekeeper.errors import in_file
from scorekeeper.language import _
from scorekeeper.names import read_name, tidy
from scorekeeper.tournament import roster
from scorekeeper.tournament.entries import Player


@click.group(help=_("Keep the roster."), epilog=examples("players list"))
def players() -> None:
    pass


def detail_options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--career-games", type=click.IntRange(0, 99_999), help=_("Rated games so far."))(command)
    command = click.option("--club", help=_("The player's club."))(command)
    command = click.option("--rating", type=click.IntRange(0, 9999), help=_("The rating. 0 is unrated."))(command)
    return tournament_option(click.option("--division", help=_("The division. A unless given."))(command))


def _with_details(player: Player, given: dict[str, Any]) -> Player:
    readers: dict[str, Callable[[Any], object]] = {
        "division": read_name,
        "rating": lambda rating: rating or None,
        "club": lambda club: tidy(club) or None,
        "career_games": int,
    }
    return replace(player, **{key: readers[key](value) for key, value in given.items() if value is not None})


@players.command(
    help=_("Add players. Once play has begun, they are paired from the next round."),
    epilog=examples('players add Anna "Björn Weiß" Clara', "players add Dirk --rating 1650 --division B"),
)
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@detail_options
@click.pass_obj
def add(app: App, /, names: Sequence[str], **given: Any) -> None:
    with stored.amending(app) as event:
        added = [_with_details(Player(read_name(name), roster.usual_division(event)), given) for name in names]
        stored.enter(app, event, roster.join(event, added))
    say(_("Added: {count}. On the roster: {total}.", count=len(names), total=len(event.players) + len(names)))


@players.command(
    "import",
    help=_("Add players from xlsx or CSV, with a column Name, and perhaps Rating, Club and Division."),
    epilog=examples("players import roster.xlsx"),
)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--division", help=_("The division of rows that name none."))
@dry_run_option
@tournament_option
@click.pass_obj
def import_(app: App, file: Path, division: str | None, dry_run: bool) -> None:
    from scorekeeper.cli.imports.files import store
    from scorekeeper.cli.imports.tables import store_roster
    from scorekeeper.formats.spreadsheets.reading import read_spreadsheet
    from scorekeeper.formats.spreadsheets.rosters import read_roster

    event = stored.current_event(app)
    with in_file(file):
        spreadsheet = read_spreadsheet(file, event.tournament.rules.code_page, ["roster"])
        rows = read_roster(spreadsheet, read_name(division or roster.usual_division(event)))
    if not store(app, [(str(file), [partial(store_roster, rows, spreadsheet.ignored)])], dry_run=dry_run):
        click.get_current_context().exit(2)


@players.command("list", help=_("List the roster."), epilog=examples("players list"))
@tournament_option
@json_option
@click.pass_obj
def list_(app: App, as_json: bool) -> None:
    event = stored.current_event(app)
    rows = [
        (p.division, p.name, p.rating, p.club, number not in event.active) for number, p in enumerate(event.players)
    ]
    rows.sort(key=lambda row: row[0])
    if as_json:
        say_json([dict(zip(("division", "name", "rating", "club", "withdrawn"), row)) for row in rows])
    else:
        say_columns(
            [_("Division"), _("Name"), _("Rating"), _("Club"), ""],
            [(*row[:4], _("withdrawn") * row[4]) for row in rows],
        )


@players.command(
    help=_("Change a player's name everywhere in the tournament."), epilog=examples('players rename Anna "Anna Berg"')
)
@click.argument("name")
@click.argument("new_name")
@tournament_option
@click.pass_obj
def rename(app: App, name: str, new_name: str) -> None:
    with stored.amending(app) as event:
        old = event.players[number := event.find(name)]
        stored.enter(app, event, roster.amend(event, number, replace(old, name=read_name(new_name))))
    say(_("Changed: {old} → {new}", old=old.name, new=tidy(new_name)))


@players.command(
    "set", help=_("Change a player's rating, club or division."), epilog=examples("players set Anna --rating 1710")
)
@click.argument("name")
@detail_options
@click.pass_obj
def set_(app: App, /, name: str, **given: Any) -> None:
    with stored.amending(app) as event:
        player = _with_details(event.players[number := event.find(name)], given)
        stored.enter(app, event, roster.amend(event, number, player))
    say(roster.player_line(player))


@players.command(
    help=_("Pair a player no more. A game that is still open is forfeited."), epilog=examples("players withdraw Dirk")
)
@click.argument("name")
@tournament_option
@click.pass_obj
def withdraw(app: App, name: str) -> None:
    say(stored.amend(app, lambda event: roster.withdraw(event, event.find(name))))


@players.command(help=_("Pair a withdrawn player again, from the next round."), epilog=examples("players rejoin Dirk"))
@click.argument("name")
@tournament_option
@click.pass_obj
def rejoin(app: App, name: str) -> None:
    say(stored.amend(app, lambda event: roster.rejoin(event, event.find(name))))
