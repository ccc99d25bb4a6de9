"""The tournament's players."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypedDict, Unpack

from msgspec import Struct, field
from msgspec.structs import replace

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.hall.sent_results import WaitingAnswer, deal_with_waiting
from scorekeeper.club.members import Members, Newcomers, SamePeople, with_names_settled
from scorekeeper.club.notices import Notice
from scorekeeper.club.questions import OneOrSeveral
from scorekeeper.club.tournament_log import amend, amending, current_event, enter
from scorekeeper.language import _
from scorekeeper.names import name_key, read_name, tidy
from scorekeeper.tournament import roster
from scorekeeper.tournament.classes import class_of
from scorekeeper.tournament.entries import Player, Remove
from scorekeeper.tournament.state import Event

_MOST_WORDS_IN_A_NAME = 3


class Details(TypedDict, total=False):
    """The details of a player.

    None leaves a detail as it is. Empty text or 0 clears it, but 0 career games are stored as 0.
    """

    division: str | None
    rating: int | None
    club: str | None
    career_games: int | None
    team: str | None
    prize_class: str | None
    fixed_table: int | None
    member_id: str | None


class ListedPlayer(Struct, frozen=True):
    """A line of the roster."""

    division: str
    name: str
    rating: int | None
    club: str | None
    withdrawn: bool
    career_games: int | None
    team: str | None
    prize_class: str | None = field(name="class")
    fixed_table: int | None = field(name="table")
    member_id: str | None = field(name="id")


class Roster:
    """The calls that keep the roster.

    A player is named by any part of the name that fits nobody else. Any other name raises Unreadable.
    `details` are division, rating, club, career_games, team, prize_class, fixed_table and member_id, as in `Details`.
    """

    def __init__(self, club: ClubFile) -> None:
        self._club = club

    def add(
        self,
        *names: str,
        same: bool | None = None,
        same_people: SamePeople | None = None,
        as_one: bool | None = None,
        **details: Unpack[Details],
    ) -> list[Notice]:
        """Add players, who are paired from the next round. A member brings the details that are not given.

        Raises Illegal if one is on the roster already, and WhichDivision if there are several and none is named.
        Raises SamePerson for a name that may be a known person's. `same_people` answers for single names, and `same`
        for all of them. Raises OneOrSeveral if single words may be one name, unless `as_one` or `same` answers.
        """
        with amending(self._club) as event:
            if self._may_be_one_name(names, details):
                if (as_one := same if as_one is None else as_one) is None:
                    raise OneOrSeveral(names)
                names = (" ".join(names),) if as_one else names
            store = partial(self._add, event, names, details)
            return with_names_settled(self._club, store, same=same, same_people=same_people or {})

    def _may_be_one_name(self, names: Sequence[str], details: Details) -> bool:
        """A shell splits a name that lacks quotes. Two people hardly share a rating, and never a number."""
        if not 2 <= len(names) <= _MOST_WORDS_IN_A_NAME or any(len(name.split()) > 1 for name in names):
            return False
        is_of_one_person = any(details.get(key) for key in ("rating", "member_id", "career_games"))
        whole = name_key(" ".join(names))
        return is_of_one_person or any(name_key(member.name) == whole for member in Members(self._club).listed())

    def _add(self, event: Event, names: Sequence[str], details: Details) -> list[Notice]:
        typed = [_with_details(Player(read_name(name)), details) for name in names]
        newcomers = Newcomers(self._club.db, event, self._club.tournament)
        for _index, fault in newcomers.faults(typed):
            raise fault
        # The details are put in again, since a rating of 0 clears a member's.
        added = [_with_details(newcomers.with_details(player), details) for player in typed]
        known = {player.name for player, given in zip(added, typed) if player != given}
        if details.get("division") is None:
            added = [replace(each, division=roster.only_division(each.name, event.divisions)) for each in added]
        enter(self._club, event, roster.join(event, added))
        notices = [Notice("known", _("A member: {player}", player=described(p))) for p in added if p.name in known]
        notices += left_behind(newcomers, added)
        total = len(event.players) + len(names)
        return [*notices, Notice("stored", _("Added: {count}. On the roster: {total}.", count=len(names), total=total))]

    def listed(self) -> list[ListedPlayer]:
        """Return the players, division by division, in the order in which they joined.

        The class may be that of a rating band.
        """
        event = current_event(self._club)
        found = [
            ListedPlayer(
                division=player.division,
                name=player.name,
                rating=player.rating,
                club=player.club,
                withdrawn=number not in event.active,
                career_games=player.career_games,
                team=player.team,
                prize_class=class_of(event, number),
                fixed_table=player.fixed_table,
                member_id=player.member_id,
            )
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
        return [Notice("stored", described(player))]

    def remove(self, name: str) -> list[Notice]:
        """Take a player off the roster. Raises Illegal once they have been paired."""
        return amend(self._club, lambda event: [Remove(event.find(name))])

    def withdraw(self, name: str, *, waiting: WaitingAnswer | None = None) -> list[Notice]:
        """Pair a player no more, and forfeit their open games. Raises Illegal if they have withdrawn already.

        Raises ResultsWaiting if their table has sent in a result, unless `waiting` says what to do with it.
        """
        with amending(self._club):
            notices = deal_with_waiting(self._club, waiting, players=lambda event: [event.find(name)])
            return notices + amend(self._club, lambda event: roster.withdraw(event, event.find(name)))

    def rejoin(self, name: str) -> list[Notice]:
        """Pair a player again, from the next round. Raises Illegal unless they have withdrawn."""
        return amend(self._club, lambda event: roster.rejoin(event, event.find(name)))


def _with_details(player: Player, details: Details) -> Player:
    if unknown := details.keys() - Details.__annotations__.keys():
        raise TypeError(f"unknown details: {sorted(unknown)}")
    if (division := details.get("division")) is not None:
        player = replace(player, division=read_name(division))
    if (rating := details.get("rating")) is not None:
        player = replace(player, rating=rating or None, estimated_rating=None)
    if (club := details.get("club")) is not None:
        player = replace(player, club=tidy(club) or None)
    if (career_games := details.get("career_games")) is not None:
        player = replace(player, career_games=career_games)
    if (team := details.get("team")) is not None:
        player = replace(player, team=_label(team))
    if (prize_class := details.get("prize_class")) is not None:
        player = replace(player, prize_class=_label(prize_class))
    if (fixed_table := details.get("fixed_table")) is not None:
        player = replace(player, fixed_table=fixed_table or None)
    if (member_id := details.get("member_id")) is not None:
        player = replace(player, member_id=_label(member_id))
    return player


def _label(text: str) -> str | None:
    return read_name(text) if tidy(text) else None


def left_behind(newcomers: Newcomers, added: Sequence[Player]) -> Iterator[Notice]:
    """Yield a notice for each new player who lacks a team, class or fixed table that they had last time."""
    last_entries = newcomers.last_entries([player.name for player in added])
    for player in added:
        if player.name not in last_entries:
            continue
        event, last = last_entries[player.name]
        then_and_now = [
            (_("Team"), last.team, player.team),
            (_("Class"), last.prize_class, player.prize_class),
            (_("Table"), last.fixed_table, player.fixed_table),
        ]
        if lost := ", ".join(f"{label}: {then}" for label, then, now in then_and_now if then and not now):
            message = _("Not carried over for {name} from {event}: {details}.")
            yield Notice("not-carried", message.format(name=player.name, event=event, details=lost))


def described(player: Player) -> str:
    """Return the name with every detail that a roster has."""
    labelled = {
        _("Team"): player.team,
        _("Class"): player.prize_class,
        _("Table"): player.fixed_table,
        _("Member number"): player.member_id,
    }
    return ", ".join([roster.player_line(player), *(f"{label}: {value}" for label, value in labelled.items() if value)])
