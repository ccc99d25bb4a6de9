"""The pages that need no key, and change nothing: the hall's screen, a player's page, and finished games."""

from flask import Blueprint, Response, abort

from scorekeeper.club.showing import finished_game
from scorekeeper.formats.reports.players import PlayerCards
from scorekeeper.formats.reports.screen import screen_of
from scorekeeper.language import current_language
from scorekeeper.web.hall import hall
from scorekeeper.web.pages import drawn, following, live

routes = Blueprint("public", __name__)


def _link(page: str, number: int) -> str:
    return f"/{page}/{number}"


@routes.get("/")
def screen() -> Response:
    """Pairings and standings, for the projector and for finding one's name."""
    follower = hall().follower

    def values() -> dict[str, object]:
        return {"screen": screen_of(follower.season()), "link": _link}

    changing = live(None, follower.stamps.results, "screen_parts.html", values)
    return following("hall.html", changing, lambda: {"title": follower.season().title})


@routes.get("/player/<int:number>")
def player(number: int) -> Response:
    """A player's table and scorecard."""
    follower = hall().follower

    def values() -> dict[str, object]:
        stamp = follower.stamps.results
        cards = follower.memo.get(("cards", current_language()), stamp, lambda: PlayerCards(follower.season()))
        return {"player": cards.of(number) or abort(404), "link": _link}

    changing = live(number, follower.stamps.results, "player_parts.html", values)
    return following("player.html", changing, lambda: {"title": follower.season().title})


@routes.get("/game/<int:number>")
def game(number: int) -> str:
    """A finished game, to be stepped through."""
    shown = finished_game(hall().follower, number) or abort(404)
    return drawn("finished_game.html", title=shown.scoreline, game=shown)
