"""What all requests to one server share."""

from collections.abc import Sequence
from threading import Lock
from typing import cast

from flask import abort, current_app

from scorekeeper import limits
from scorekeeper.club.club import Club
from scorekeeper.club.hall.access_keys import ClubDoor, DirectorDoor, Door, GameDoor, JudgeDoor, TableDoor
from scorekeeper.club.hall.live_file import LiveFile
from scorekeeper.web.addresses import Addresses
from scorekeeper.web.rate_limits import Rate

_PATHS = {DirectorDoor: "director", JudgeDoor: "judge", ClubDoor: "club", TableDoor: "table", GameDoor: "table"}


class Hall:
    """`lexicon` is the judge's word list if not the usual one, and `language` is for a visitor who has none of ours."""

    def __init__(self, club: Club, addresses: Addresses, lexicon: str | None, language: str) -> None:
        self.club, self.live_file = club, LiveFile(club)
        self.addresses, self.lexicon, self.language = addresses, lexicon, language
        self.requests = Rate(limits.REQUESTS_A_SECOND)
        self.own_requests = Rate(limits.OWN_REQUESTS_A_SECOND)
        self.posts = Rate(limits.POSTS_A_SECOND)
        self.long_work = Lock()
        """Held for a workbook, a pairing or a photo, so that such work never takes up all the threads."""

    def paths_to(self, doors: Sequence[Door]) -> list[str]:
        """The address of each door's page, without the server's. Its key is the end."""
        return [f"/{_PATHS[type(door)]}/{key}" for door, key in zip(doors, self.club.keys.to_each(doors))]

    def path_to(self, door: Door) -> str:
        """As `paths_to`, for one."""
        return self.paths_to([door])[0]

    def door(self, key: str, *kinds: type[Door]) -> Door:
        """The door that a key opens. The request ends with 404 unless it is of one of these kinds."""
        door = self.club.keys.opened_by(key)
        if not isinstance(door, kinds):
            abort(404)
        return door


def hall() -> Hall:
    """That of the request being answered."""
    return cast("Hall", current_app.extensions["hall"])
