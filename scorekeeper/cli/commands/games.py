import click
from msgspec.structs import replace

from scorekeeper.audit.findings import Audited
from scorekeeper.cli import reporting, stored
from scorekeeper.cli.app import App, examples, json_option
from scorekeeper.cli.terminal import say, say_columns, say_json, warn
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.views import game_view
from scorekeeper.game.entries import Prefer, Signed
from scorekeeper.game.replay import replay
from scorekeeper.game.wording import outcome, scoreline
from scorekeeper.language import _
from scorekeeper.store.games import Summary, extend_game, load_game, summaries, versions
from scorekeeper.tournament.results import recount


@click.command(help=_("List the stored games, and say where the database is."), epilog=examples("games"))
@json_option
@click.pass_obj
def games(app: App, as_json: bool) -> None:
    at_tables = stored.games_at_tables(stored.every_event(app.db))
    listed = [(game, stored.names_and_scores(game, at_tables)) for game in summaries(app.db)]
    (warn if as_json else say)(_("Database: {file}", file=app.db.path))
    if as_json:
        say_json([_listed(game, players) for game, players in listed])
    elif listed:
        rows = [
            [g.number, (g.started or "")[:10], g.rules, _state(g), scoreline(*zip(*players))] for g, players in listed
        ]
        say_columns([_("Game"), _("Date"), _("Rules"), _("State"), _("Players")], rows)
    else:
        say(_("There are no games yet. To begin, run: scorekeeper record"))


def _state(game: Summary) -> str:
    return _("set aside") if not game.counts else _("finished") if game.finished else _("open")


def _listed(game: Summary, players: list[tuple[str, int]]) -> dict[str, object]:
    return {
        "number": game.number,
        "rules": game.rules,
        "started": game.started,
        "finished": bool(game.finished),
        "counts": bool(game.counts),
        "round": game.round,
        "turns": game.turns,
        "players": [
            {"name": name, "computed": score.computed, "official": official}
            for (name, official), score in zip(players, game.scores)
        ],
    }


@click.command(
    help=_("Show a game's board, its score sheet and its findings."),
    epilog=examples("show 3", "show 3 --turn 12", "show 3 --history"),
)
@click.argument("number", type=int, metavar="N")
@click.option("--turn", type=click.IntRange(0), metavar="K", help=_("The position after this turn."))
@click.option("--history", is_flag=True, help=_("Every correction, with its time."))
@json_option
@click.pass_obj
def show(app: App, number: int, turn: int | None, history: bool, as_json: bool) -> None:
    [game] = stored.audited_games(app.db, [number])
    if history:
        corrections = list(reporting.history(game.game))
        if as_json:
            say_json([{"at": at, "message": message} for at, message in corrections])
        else:
            say("\n".join(f"{at}  {message}" for at, message in corrections) or _("Nothing was corrected."))
        return
    game = game if turn is None else _after_turn(game, turn)
    if as_json:
        say_json(game_view(game))
    else:
        _draw(game)


def _after_turn(game: Audited, turn: int) -> Audited:
    turns = game.state.turns
    if turn > len(turns):
        raise ScorekeeperError(_("There is no turn {turn}: the game has {count}.", turn=turn, count=len(turns)))
    following = next((later.index for later in turns[turn:] if not turn or later.index != turns[turn - 1].index), None)
    if following is None:
        return game
    state = replay(game.game, before=following)
    findings = [finding for finding in game.findings if finding.turn and finding.turn <= len(state.turns)]
    return replace(game, state=state, findings=findings)


def _draw(game: Audited) -> None:
    from scorekeeper.cli import drawing

    state, console, title = game.state, drawing.console(), _("Game {number}", number=game.number)
    console.print(drawing.position(state, title, console.width), no_wrap=True)
    say()
    say_columns(*drawing.sheet_rows(state))
    say()
    for number, notes in [(0, state.notes), *((turn.number, turn.notes) for turn in state.turns)]:
        for note in notes:
            say(f"{number}. " * bool(number) + _("Note: {text}", text=note))
    say("\n".join([*reporting.audit_lines(game, title, by_line=False), outcome(state)]))


@click.command(
    help=_("Make the computed totals of a game its official result, in place of the signed one."),
    epilog=examples("accept 3"),
)
@click.argument("number", type=int, metavar="N")
@click.pass_obj
def accept(app: App, number: int) -> None:
    load_game(app.db, number)  # A wrong number is refused before writing would create the file.
    with app.db.writing():
        game = load_game(app.db, number)
        state, event = replay(game), stored.event_of(app.db, game)
        if not (state.turns and state.finished):
            raise ScorekeeperError(_("The game is not finished, so there is no recount to accept."))
        if not state.counts:
            raise ScorekeeperError(_("This record is set aside. First run: scorekeeper prefer {number}", number=number))
        if event and (table := stored.table_of_game(event, game, number)) and table.slip:
            stored.enter(app, event, [recount(table)])
        extend_game(app.db, number, game, Signed(None))
    say(_("The official result is now {scores}.", scores=scoreline(state.players, state.totals)))


@click.command(
    help=_("Of two conflicting records of one game, let this one count. The other is kept, and set aside."),
    epilog=examples("prefer 12"),
)
@click.argument("number", type=int, metavar="N")
@click.pass_obj
def prefer(app: App, number: int) -> None:
    others = [other for other in versions(app.db, load_game(app.db, number)) if other != number]
    if not others:
        raise ScorekeeperError(_("There is no other record of game {number}.", number=number))
    with app.db.writing():
        for each in (number, *others):
            extend_game(app.db, each, load_game(app.db, each), Prefer(each == number))
    say(_("Game {number} counts. Set aside: {others}.", number=number, others=", ".join(map(str, others))))
