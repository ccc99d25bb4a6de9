"""Classes: players of one division who also compete among themselves for a prize."""

from collections.abc import Iterable
from math import inf
from string import ascii_uppercase

from scorekeeper.names import folded
from scorekeeper.tournament.entries import ListedPrize, Player
from scorekeeper.tournament.prize_list import listed_in
from scorekeeper.tournament.state import Event


def class_of(event: Event, number: int) -> str | None:
    """Return the class that is shown beside a player's name, or None if they are in none.

    It is their own class, or else the lowest class of the prize list that their rating fits, or else their rating band.
    """
    player = event.players[number]
    if player.prize_class:
        return player.prize_class
    if fitting := [prize for prize in _classes_with_limits(event, player.division) if _fits(prize, player)]:
        return min(fitting, key=lambda prize: prize.rating_below or inf).prize_class
    return _band(event, player)


def members_of_class(event: Event, prize: ListedPrize, players: Iterable[int]) -> list[int]:
    """Return those of the players who compete for a prize. All of them do if the prize has no class.

    Classes with rating limits may overlap. A player whose own class is one of them is in that one alone.
    """
    if prize.prize_class is None:
        return list(players)
    name, members = folded(prize.prize_class), []
    with_limits = {
        division: {folded(each.prize_class or "") for each in _classes_with_limits(event, division)}
        for division in event.divisions
    }
    for number in players:
        player = event.players[number]
        own = folded(player.prize_class or "")
        if not _has_limits(prize):
            is_member = name == (own or folded(_band(event, player) or ""))
        elif own == name or own in with_limits[player.division]:
            is_member = own == name
        else:
            is_member = _fits(prize, player)
        if is_member:
            members.append(number)
    return members


def _classes_with_limits(event: Event, division: str) -> list[ListedPrize]:
    return list(filter(_has_limits, listed_in(event.settings.prize_list, division, "class")))


def _has_limits(prize: ListedPrize) -> bool:
    return prize.rating_from is not None or prize.rating_below is not None


def _fits(prize: ListedPrize, player: Player) -> bool:
    """Whether a player's rating is within a class's limits. An unrated player fits a class with no lower limit."""
    return (prize.rating_from or 0) <= (player.rating or 0) < (prize.rating_below or inf)


def _band(event: Event, player: Player) -> str | None:
    """Return the letter of a player's rating band, from A for the highest. An unrated player is in the last band."""
    if not (limits := event.settings.class_limits):
        return None
    band = sum((player.rating or 0) < limit for limit in limits)
    return ascii_uppercase[band] if band < len(ascii_uppercase) else str(band + 1)
