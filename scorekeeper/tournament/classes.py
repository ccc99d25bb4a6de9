"""Classes: players of one division who also compete among themselves for a prize."""

from string import ascii_uppercase

from scorekeeper.tournament.state import Event


def class_of(event: Event, number: int) -> str | None:
    """A player's own class, or else the letter of their rating band, from A for the highest.

    Somebody unrated is in the last band. None if the player has no class and the tournament no bands.
    """
    player, limits = event.players[number], event.settings.class_limits
    if player.prize_class or not limits:
        return player.prize_class
    band = sum((player.rating or 0) < limit for limit in limits)
    return ascii_uppercase[band] if band < len(ascii_uppercase) else str(band + 1)
