"""Finding people in a federation's rating list."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from scorekeeper.names import folded, name_key, team_key
from scorekeeper.tournament.club_entries import RatedPerson
from scorekeeper.tournament.entries import Player
from scorekeeper.tournament.members import Identities, Member, is_part_of, name_words


class OfficialRatings:
    """An index of a rating list. The order of a name's words does not matter, because lists put the surname first."""

    def __init__(self, people: Sequence[RatedPerson], identities: Identities) -> None:
        self.people, self._identities = people, identities
        self._by_name: dict[str, list[RatedPerson]] = defaultdict(list)
        for person in people:
            self._by_name[self._key(person.name)].append(person)
        self._by_number = {folded(person.member_id): person for person in people if person.member_id}

    def _key(self, name: str) -> str:
        return name_key(self._identities.name(name))

    def with_number(self, number: str) -> RatedPerson | None:
        """Return the person who has this number, if anybody does."""
        return self._by_number.get(folded(number))

    def namesakes(self, name: str) -> list[RatedPerson]:
        """Return everybody in the list who has this name."""
        return self._by_name.get(self._key(name), [])

    def find(self, name: str, member_id: str | None = None, club: str | None = None) -> RatedPerson | None:
        """Return the one person of this name. Namesakes are told apart by number, or else by club.

        The club may stand in brackets after the name, as it does on a roster that has both namesakes.
        """
        found = self.namesakes(name)
        if not found and (with_club := re.fullmatch(r"(.+?) ?\((.+)\)", name)):
            found = self.namesakes(with_club[1])
            found = _with_number(found, member_id) or _with_number(found, with_club[2]) or _in_club(found, with_club[2])
        if len(found) > 1:
            found = _with_number(found, member_id) or _in_club(found, club)
        return found[0] if len(found) == 1 else None

    def near(self, name: str) -> list[RatedPerson]:
        """Return the people whose name is this one in another spelling, or in a longer form."""
        sharing = dict.fromkeys(person for word in sorted(name_words(name)) for person in self._by_word.get(word, ()))
        return [person for person in sharing if is_part_of(name, person.name)]

    @cached_property
    def _by_word(self) -> dict[str, list[RatedPerson]]:
        by_word = defaultdict(list)
        for person in self.people:
            for word in name_words(person.name):
                by_word[word].append(person)
        return by_word

    def joined_with(self, members: Sequence[Member]) -> list[Member]:
        """Return the members with their official details, followed by the people who are only in the list."""
        found = [self.find(member.name, member.member_id, member.club) for member in members]
        taken = set(found)
        others = [(Member(person.name), person) for person in self.people if person not in taken]
        return [_updated(member, person) if person else member for member, person in [*zip(members, found), *others]]


def _with_number(people: Sequence[RatedPerson], number: str | None) -> list[RatedPerson]:
    return [person for person in people if number and folded(person.member_id or "") == folded(number)]


def _in_club(people: Sequence[RatedPerson], club: str | None) -> list[RatedPerson]:
    return [person for person in people if club and team_key(person.club or "") == team_key(club)]


def _updated(member: Member, person: RatedPerson) -> Member:
    return replace(
        member,
        rating=person.rating or member.rating,
        rating_is_estimate=member.rating_is_estimate and not person.rating,
        member_id=person.member_id or member.member_id,
        club=person.club or member.club,
        career_games=member.career_games if person.career_games is None else person.career_games,
    )


def entering(person: RatedPerson, player: Player) -> Player:
    """Return the player with the list's details for those that are not given. Its rating replaces an estimate."""
    if person.rating and player.rating_is_estimate:
        player = replace(player, rating=None, estimated_rating=None)
    return _updated(Member(person.name), person).entering(player)
