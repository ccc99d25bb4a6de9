"""The tournament's players."""

from typing import TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.club.amending import amend, amending, current_event, enter
from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice
from scorekeeper.language import _
from scorekeeper.names import read_name, tidy
from scorekeeper.tournament import roster
from scorekeeper.tournament.entries import Player, Remove


class Details(TypedDict, total=False):
    """What is known of a player. None leaves a detail as it is; a rating of 0 or an empty club clears it."""

    division: str | None
    rating: int | None
    club: str | None
    career_games: int | None


class ListedPlayer(Struct, frozen=True):
    """A line of the roster."""

    division: str
    name: str
    rating: int | None
    club: str | None
    withdrawn: bool


class Roster:
    """A player is named by any part of the name that fits nobody else. Any other name raises Unreadable.

    `details` are division, rating, club and career_games, as `Details` has them.
    """

    def __init__(self, club: Club) -> None:
        self._club = club

    def add(self, *names: str, **details: Unpack[Details]) -> list[Notice]:
        """Add players, who are paired from the next round.

        Raises Illegal if one is on the roster already, and WhichDivision if there are several and none is named.
        """
        with amending(self._club) as event:
            added = [_with_details(Player(read_name(name)), details) for name in names]
            if details.get("division") is None:
                added = [replace(each, division=roster.only_division(each.name, event.divisions)) for each in added]
            enter(self._club, event, roster.join(event, added))
        total = len(event.players) + len(names)
        return [Notice("stored", _("Added: {count}. On the roster: {total}.", count=len(names), total=total))]

    def listed(self) -> list[ListedPlayer]:
        """Division by division, in the order in which they joined."""
        event = current_event(self._club)
        found = [
            ListedPlayer(player.division, player.name, player.rating, player.club, number not in event.active)
            for number, player in event.players.items()
        ]
        return sorted(found, key=lambda player: player.division)

    def rename(self, name: str, new_name: str) -> list[Notice]:
        """Change a name everywhere in the tournament. Raises Illegal if another player has the new one."""
        with amending(self._club) as event:
            number = event.find(name)
            old = event.players[number]
            new = replace(old, name=read_name(new_name))
            enter(self._club, event, roster.amend(event, number, new))
        return [Notice("stored", _("Changed: {old} → {new}", old=old.name, new=new.name))]

    def change(self, name: str, **details: Unpack[Details]) -> list[Notice]:
        """Change a player's details. Raises Illegal for a change of division once they have been paired."""
        with amending(self._club) as event:
            number = event.find(name)
            player = _with_details(event.players[number], details)
            enter(self._club, event, roster.amend(event, number, player))
        return [Notice("stored", roster.player_line(player))]

    def remove(self, name: str) -> list[Notice]:
        """Take a player off the roster. Raises Illegal once they have been paired."""
        return amend(self._club, lambda event: [Remove(event.find(name))])

    def withdraw(self, name: str) -> list[Notice]:
        """Pair a player no more, and forfeit their open games. Raises Illegal if they have withdrawn already."""
        return amend(self._club, lambda event: roster.withdraw(event, event.find(name)))

    def rejoin(self, name: str) -> list[Notice]:
        """Pair a player again, from the next round. Raises Illegal unless they have withdrawn."""
        return amend(self._club, lambda event: roster.rejoin(event, event.find(name)))


def _with_details(player: Player, details: Details) -> Player:
    if unknown := details.keys() - Details.__annotations__.keys():
        raise TypeError(f"unknown details: {sorted(unknown)}")
    if (division := details.get("division")) is not None:
        player = replace(player, division=read_name(division))
    if (rating := details.get("rating")) is not None:
        player = replace(player, rating=rating or None)
    if (club := details.get("club")) is not None:
        player = replace(player, club=tidy(club) or None)
    if (career_games := details.get("career_games")) is not None:
        player = replace(player, career_games=career_games)
    return player
