"""What `tournament new` asks when it was not told. Each question can be left with Ctrl-C."""

from collections.abc import Mapping
from typing import Any

from scorekeeper import limits
from scorekeeper.cli.keyboard import agrees, ask_until
from scorekeeper.cli.recorder.game_setup import ask_rules
from scorekeeper.club.club import Club
from scorekeeper.errors import Unreadable
from scorekeeper.formats.files import whole_number
from scorekeeper.language import _
from scorekeeper.store.tournaments import tournament_names
from scorekeeper.tournament.entries import is_cup


def with_answers(club: Club, given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the arguments of `Tournaments.new`, with the user's answers for those that it needs and lacks."""
    arguments = dict(given)
    if given["name"] is None:
        arguments["name"] = ask_until(_("Name of the tournament:"), club.tournaments.free_name)
    else:
        club.tournaments.free_name(given["name"])
    if given["like"] is None and (given["rules"] is None or given["with_players"]):
        arguments |= _like_the_last(club, with_players=given["with_players"])
    if arguments["like"] is None:
        arguments["rules"] = given["rules"] or ask_rules()
        if given["rounds"] is None and not is_cup(given["system"]):
            arguments["rounds"] = ask_until(_("Number of rounds:"), _read_rounds)
    return arguments


def _like_the_last(club: Club, *, with_players: bool) -> dict[str, Any]:
    """Offer the settings and the players of the newest tournament, since a club plays the same way each week."""
    if not (names := tournament_names(club.db)):
        return {}
    last = max(names)
    if not agrees(_("Take the rules and settings of {name}?", name=names[last]), default=True):
        return {}
    return {"like": last, "with_players": with_players or agrees(_("Take its players too?"), default=True)}


def _read_rounds(reply: str) -> int:
    rounds = whole_number(reply)
    if rounds is None or not 1 <= rounds <= limits.ROUNDS:
        raise Unreadable(_("Type a number from 1 to {most}.", most=limits.ROUNDS))
    return rounds
