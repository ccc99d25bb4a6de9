from collections.abc import Callable
from datetime import date, datetime
from typing import Any, get_args

import click
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.cli import stored
from scorekeeper.cli.app import App, examples, json_option, lexicon_option, tournament_option
from scorekeeper.cli.reporting import clock_time
from scorekeeper.cli.rule_files import named_rules
from scorekeeper.cli.terminal import say, say_columns, say_json
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.files import whole_number
from scorekeeper.language import _
from scorekeeper.names import find_name, folded, read_name
from scorekeeper.store import index, tournaments
from scorekeeper.store.word_lists import open_lexicon
from scorekeeper.tournament import history as log
from scorekeeper.tournament.entries import Configure, Settings, TieBreak, Tournament

ROUNDS = click.IntRange(1, limits.ROUNDS)


@click.group(help=_("Start a tournament, or change its settings."), epilog=examples("tournament list"))
def tournament() -> None:
    pass


def settings_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.option("--table-size", type=click.IntRange(2, 4), help=_("Players at a table. Two unless given.")),
        click.option(
            "--tie-breaks",
            metavar="LIST",
            help=_("The order of the standings, with commas, from: {choices}.", choices=", ".join(get_args(TieBreak))),
        ),
        click.option(
            "--spread-cap",
            "spread_caps",
            metavar="LIST",
            help=_("The most spread from one game, or a list by round whose last holds on. 0 is none."),
        ),
        click.option(
            "--bye-spread", type=click.IntRange(0, 1000), help=_("The spread of a bye, if not the rule set's.")
        ),
        click.option(
            "--prizes", type=click.IntRange(1, 1000), help=_("How many places win a prize. Three unless given.")
        ),
        click.option(
            "--date", type=click.DateTime(["%Y-%m-%d", "%d.%m.%Y"]), metavar="YYYY-MM-DD", help=_("The first day.")
        ),
        lexicon_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _changed(app: App, settings: Settings, given: dict[str, Any]) -> Settings:
    readers: dict[str, Callable[[Any], object]] = {
        "name": read_name,
        "tie_breaks": _tie_breaks,
        "spread_caps": _caps,
        "date": lambda day: datetime.date(day).isoformat(),
        "lexicon": lambda name: open_lexicon(app.db, name).name,
    }
    changes = {
        key: readers[key](value) if key in readers else value for key, value in given.items() if value is not None
    }
    return replace(settings, **changes, **({"division_caps": {}} if "spread_caps" in changes else {}))


def _tie_breaks(text: str) -> tuple[str, ...]:
    known = get_args(TieBreak)
    return tuple(dict.fromkeys(known[find_name(name, known)] for name in text.replace(",", " ").split() or ["wins"]))


def _caps(text: str) -> tuple[int, ...]:
    caps = [whole_number(item) for item in text.replace(",", " ").split()]
    if any(cap is None or cap < 0 for cap in caps):
        raise ScorekeeperError(_("A spread cap is a number, or several with commas: 100,150,200"))
    return tuple(cap or 0 for cap in caps)


@tournament.command(
    help=_("Start a tournament, and make it the current one."),
    epilog=examples('tournament new "Spring Open" --rules german-8 --rounds 5 --table-size 3'),
)
@click.argument("name")
@click.option("--rules", required=True, metavar="NAME|FILE", help=_("A preset, or a rule file of your own."))
@click.option("--rounds", required=True, type=ROUNDS, help=_("How many rounds are played."))
@settings_options
@click.pass_obj
def new(app: App, /, rules: str, **given: Any) -> None:
    settings = _changed(app, Settings("", 1, date.today().isoformat()), given)
    started = Tournament(named_rules(rules), (Configure(settings),))
    with app.db.writing():
        if folded(settings.name) in map(folded, index.tournament_names(app.db).values()):
            raise ScorekeeperError(
                _("There is a tournament called {name} already. Add the year to the name.", name=settings.name)
            )
        tournaments.make_current(app.db, tournaments.add_tournament(app.db, started))
    say(_("{name} is the current tournament.", name=settings.name))
    say(_("Next, run: scorekeeper players add NAME NAME ..."))


@tournament.command(
    "set",
    help=_("Change the settings, also once play has begun. With no option, show them."),
    epilog=examples("tournament set --rounds 8", "tournament set --tie-breaks wins,head-to-head,spread"),
)
@click.option("--name", help=_("A new name."))
@click.option("--rounds", type=ROUNDS, help=_("How many rounds are played."))
@settings_options
@tournament_option
@click.pass_obj
def set_(app: App, /, **given: Any) -> None:
    with stored.amending(app) as event:
        settings = _changed(app, event.settings, given)
        if settings.rounds < event.last_paired:
            raise ScorekeeperError(_("Round {round} is paired already.", round=event.last_paired))
        if settings != event.settings:
            stored.enter(app, event, [Configure(settings)])
    say(log.settings_text(settings))


@tournament.command(
    "list", help=_("List the tournaments. The current one has a star."), epilog=examples("tournament list")
)
@json_option
@click.pass_obj
def list_(app: App, as_json: bool) -> None:
    events = {number: tournaments.load_event(app.db, number) for number in index.tournament_names(app.db)}
    rows = [
        (
            number == app.tournament,
            number,
            e.settings.name,
            e.tournament.rules.name,
            len(e.players),
            e.last_paired,
            e.settings.rounds,
        )
        for number, e in events.items()
    ]
    if as_json:
        say_json(
            [dict(zip(("current", "number", "name", "rules", "players", "paired", "rounds"), row)) for row in rows]
        )
    else:
        columns = ["", _("No."), _("Tournament"), _("Rules"), _("Players"), _("Paired"), _("Rounds")]
        say_columns(columns, [("*" * current, *rest) for current, *rest in rows])


@tournament.command(
    help=_("Make a tournament the current one, by name or number."), epilog=examples("tournament use Spring")
)
@click.argument("name")
@click.pass_obj
def use(app: App, name: str) -> None:
    tournaments.make_current(app.db, number := app.named(name))
    say(_("{name} is the current tournament.", name=index.tournament_names(app.db)[number]))


@tournament.command(help=_("List everything that was entered, with its time."), epilog=examples("tournament history"))
@tournament_option
@json_option
@click.pass_obj
def history(app: App, as_json: bool) -> None:
    event = stored.current_event(app)
    lines = [(clock_time(entry.at), text) for entry, text in zip(event.tournament.log, log.in_words(event.tournament))]
    if as_json:
        say_json([{"at": at, "message": text} for at, text in lines])
    else:
        say("\n".join(f"{at}  {text}" for at, text in lines))


@tournament.command(
    help=_("Take back the last command that changed the tournament."), epilog=examples("tournament undo")
)
@tournament_option
@click.pass_obj
def undo(app: App) -> None:
    say(stored.amend(app, log.undo_last))
