import click
from msgspec.structs import replace

from scorekeeper.cli import stored
from scorekeeper.cli.app import App, examples, lexicon_option, rules_option, tournament_option
from scorekeeper.cli.recorder.piped import read_opening, record_piped
from scorekeeper.cli.recorder.recording import Opening, Recording, players_in
from scorekeeper.cli.rule_files import named_rules
from scorekeeper.cli.terminal import at_keyboard, piped_lines
from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.record import Seating, seat_players
from scorekeeper.language import _
from scorekeeper.store import games
from scorekeeper.tournament.results import numbered_table


@click.command(
    help=_(
        "Record a game as it is played, with the players in turn order. Whatever is missing is asked for. "
        "Every entry is stored before it is answered. Entries can also come through a pipe, one a line."
    ),
    epilog=examples("record", "record --rules german-8 Anna Björn", "record --game 3", "record --table 2"),
)
@rules_option
@lexicon_option
@click.option("--game", "number", type=int, metavar="N", help=_("Go on with this game."))
@click.option("--table", type=int, metavar="T", help=_("Record this table of the current round."))
@click.option("--round", "round_", type=int, metavar="R", help=_("The round, if not the current one."))
@tournament_option
@click.argument("players", nargs=-1)
@click.pass_obj
def record(
    app: App,
    rules: str | None,
    lexicon: str | None,
    number: int | None,
    table: int | None,
    round_: int | None,
    players: tuple[str, ...],
) -> None:
    if (number is not None or table is not None) and (rules or players or (number is not None and (lexicon or table))):
        raise ScorekeeperError(_("That game has its rules and players already. Give --game or --table alone."))
    lines = piped_lines()
    if number is not None:
        recording = _resumed(app, number)
    elif table is not None:
        recording = _at_table(app, table, round_, lexicon)
    else:
        seated = (
            players_in(players[0]) if len(players) == 1 and "," in players[0] else players and seat_players(players)
        )
        opening = Opening(named_rules(rules) if rules else None, seated, lexicon)
        recording = _asked_for(app, opening) if at_keyboard() else read_opening(app.db, opening, lines).store()
    if at_keyboard():
        from scorekeeper.cli.recorder.prompt import Prompt

        Prompt(recording).run()
    else:
        record_piped(recording, lines)


def _resumed(app: App, number: int) -> Recording:
    return Recording(app.db, games.load_game(app.db, number), number)


def _asked_for(app: App, opening: Opening) -> Recording:
    from scorekeeper.cli.recorder import asking

    if not (opening.rules or opening.players) and (number := games.last_open_game(app.db)):
        recording = _resumed(app, number)
        players = ", ".join(recording.game.players)
        if asking.agrees(
            _("Game {number} ({players}) is not finished. Go on with it?", number=number, players=players), default=True
        ):
            return recording
    return asking.ask_opening(app.db, opening).store()


def _at_table(app: App, number: int, round_: int | None, lexicon: str | None) -> Recording:
    with stored.amending(app) as event:
        table = numbered_table(event, number, round_)
        if table.recorded:
            return _resumed(app, table.recorded.game)
        opening = Opening(event.tournament.rules, tuple(event.names(table.playing)), lexicon or event.settings.lexicon)
        recording = read_opening(app.db, opening, ())
        recording.game = replace(recording.game, seating=Seating(event.tournament.id, table.round, table.playing))
        return recording.store()
