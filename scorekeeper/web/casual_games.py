"""The club's page, where casual games are started and found again."""

from functools import partial
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from scorekeeper.club.hall import casual_games
from scorekeeper.club.hall.access_keys import ClubScope, GameScope
from scorekeeper.club.rule_files import presets_in_order
from scorekeeper.language import _
from scorekeeper.web.context import hall
from scorekeeper.web.pages import RequestName, as_json, posted, render
from scorekeeper.web.questions import answered

routes = Blueprint("casual_games", __name__, url_prefix="/club/<key>")

_MOST_OPEN_GAMES = 30


class _Start(Struct):
    request: RequestName
    rules: Annotated[str, Meta(max_length=100)]
    players: Annotated[list[str], Meta(max_length=4)]


@routes.get("")
def page(key: str) -> str:
    """Show the form for a new game, and the open games. The latest game's rules are offered first."""
    here = hall()
    here.scope(key, ClubScope)
    games = casual_games.casual_games(here.live_file)
    still_open = [game for game in games if not game.finished][:_MOST_OPEN_GAMES]
    return render(
        "casual_games.html",
        title=_("Casual games"),
        presets=presets_in_order(),
        usual=games[0].rules if games else None,
        names=sorted({score.name for game in games for score in game.scores}),
        games=list(zip(still_open, here.paths_to([GameScope(game.number) for game in still_open]))),
    )


@routes.post("/start")
def start(key: str) -> Response:
    """Start a casual game, and reply with the address of its page."""
    here, wish = hall(), posted(_Start)
    here.scope(key, ClubScope)
    players = [name for name in wish.players if name.strip()]
    number = answered(partial(casual_games.start_casual, here.live_file, wish.rules, players, wish.request))
    return as_json({"open": here.path_to(GameScope(number))})
