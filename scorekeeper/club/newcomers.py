"""What the file knows about people who are about to join a tournament: earlier rosters and the rating list."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from scorekeeper.club.notices import Notice
from scorekeeper.club.questions import (
    SamePerson,
)
from scorekeeper.club.similar_names import NameParts, Spellings
from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.names import folded, name_key
from scorekeeper.store import club_log, members, tournament_cache, tournaments
from scorekeeper.store.database import Database
from scorekeeper.tournament.attendances import moment_of
from scorekeeper.tournament.club_entries import RatedPerson, RatingList
from scorekeeper.tournament.entries import Player
from scorekeeper.tournament.members import Identities, Member, members_of, name_words
from scorekeeper.tournament.official_ratings import OfficialRatings, entering
from scorekeeper.tournament.state import Event


def official_ratings(db: Database, identities: Identities) -> OfficialRatings:
    """Return the index of the rating list that holds. It is empty if the club has none."""
    stored = club_log.latest(db, RatingList)
    return OfficialRatings(stored.people if stored else (), identities)


def list_in_force(stored: RatingList | None) -> Notice:
    """Return the notice that says which rating list holds."""
    if stored is None:
        return Notice("stored", _("There is no rating list."))
    return Notice(
        "stored", _("The rating list is {file}. People: {count}.", file=stored.source, count=len(stored.people))
    )


class Newcomers:
    """What the file knows about people who are about to join a tournament. It is for use while writing."""

    def __init__(self, db: Database, event: Event, number: int | None) -> None:
        tournament_cache.fill(db, without=number)
        moment, self._identities = moment_of(event), members.identities(db)
        numbers = sorted(tournaments.tournament_ids(db).keys() - {number})
        attended = zip(numbers, tournament_cache.attendances(db, without=number), strict=True)
        self._others = {other: each for other, each in attended if each.moment.family != moment.family}
        others = list(self._others.values())
        # One without a date is being played now, for all that anybody knows.
        before = moment if moment.day else None
        self._members = members_of(others, members.casual_names(db), self._identities, before)
        self._db, self._event, self._before = db, event, before
        self._official = official_ratings(db, self._identities)
        self._on_the_roster = {self._identities.key(player.name): seat for seat, player in event.players.items()}

    def on_the_roster(self, name: str) -> int | None:
        """Return the number of the player who is this person, under whichever of their names."""
        return self._on_the_roster.get(self._identities.key(name))

    def faults(self, players: Sequence[Player]) -> Iterator[tuple[int, Illegal | SamePerson]]:
        """Yield a fault for each player who has joined under another name, or who may be somebody known.

        Each comes with the player's index.
        """
        alike = Spellings(self._identities)
        for player in self._event.players.values():
            alike.add(player.name, player.member_id)
        for member in self._members.values():
            for name in (member.name, *member.other_names):
                alike.add(name, member.member_id)
        joined = {key: self._event.players[number].name for key, number in self._on_the_roster.items()}
        known_names = NameParts(self._identities, self._known_names(players))
        for index, player in enumerate(players):
            key = self._identities.key(player.name)
            if key in joined and folded(joined[key]) != folded(player.name):
                yield index, Illegal(_("{name} is on the roster as {other}.", name=player.name, other=joined[key]))
            is_known = key in joined or key in self._members
            if (
                (not is_known and (question := alike.question(player.name, player.member_id)))
                or (not is_known and (question := known_names.question(player.name)))
                or (question := self._question_on_the_list(player))
            ):
                yield index, question
            joined.setdefault(key, player.name)
            alike.add(player.name, player.member_id)

    def _question_on_the_list(self, player: Player) -> SamePerson | None:
        """Return the question on the one person in the rating list whom a name or a number may mean, if any."""
        name = player.name
        if not self._official.people or self._official.namesakes(name) or self.in_the_list(player):
            return None
        if player.member_id and (person := self._official.with_number(player.member_id)):
            message = _("{name} has the number {number}, as {other} has.")
        elif len(near := self._official.near(name)) == 1 and not self._official.namesakes(near[0].name)[1:]:
            person, message = near[0], _("{name} is not in the rating list, but {other} is.")
        else:
            return None
        if self._identities.are_settled(name, person.name):
            return None
        return SamePerson(name, person.name, message.format(name=name, number=player.member_id, other=person.name))

    def in_the_list(self, player: Player) -> RatedPerson | None:
        """Return the player's row in the rating list, unless that has another number than the one they were given."""
        member = self._members.get(self._identities.key(player.name)) or Member(player.name)
        person = self._official.find(player.name, player.member_id or member.member_id, player.club or member.club)
        numbers = {folded(number) for number in (player.member_id, person and person.member_id) if number}
        return person if len(numbers) < 2 else None

    def in_full(self, player: Player) -> Player:
        """Return the player under the rating list's name, if they were given by their number or a part of that name."""
        if person := self._official.with_number(player.name):
            player = replace(player, member_id=person.member_id)
        elif not (person := self.in_the_list(player)) or not name_words(player.name) < name_words(person.name):
            return player
        known = (member.name for member in self._members.values() if name_key(member.name) == name_key(person.name))
        name = next(known, person.name)
        if self._official.namesakes(name)[1:]:
            name = f"{name} ({person.member_id or person.club})"
        return replace(player, name=name)

    def not_in_the_list(self, players: Sequence[Player]) -> Iterator[Notice]:
        """Yield notices on the players who cannot be found in the rating list, if the club has one."""
        unknown = []
        for player in players if self._official.people else ():
            if self.in_the_list(player):
                continue
            if namesakes := self._official.namesakes(player.name):
                message = _("It is not clear who {name} is in the rating list, so nothing is taken from it: {choices}.")
                choices = "; ".join(map(_row_in_words, namesakes))
                yield Notice("finding", message.format(name=player.name, choices=choices))
            else:
                unknown.append(player.name)
        if unknown:
            yield Notice("finding", _("Not in the rating list: {names}.", names="; ".join(unknown)))

    def _known_names(self, players: Sequence[Player]) -> list[str]:
        """Return the known names without those of `players`. Ann and Ann Lee who join together are two people."""
        joining = {self._identities.key(player.name) for player in players}
        known = [*(member.name for member in self._members.values()), *self._event.names(self._event.players)]
        return [name for name in known if self._identities.key(name) not in joining]

    def rating_of(self, name: str) -> int | None:
        """Return the rating that a person had before this tournament, if any."""
        return self.with_details(Player(name)).rating

    def last_entries(self, names: Sequence[str]) -> dict[str, tuple[str, Player]]:
        """Return the name of the last tournament, and the entry in it, for each person who has been to one."""
        wanted, found = {self._identities.key(name): name for name in names}, {}
        latest_first = sorted(self._others.items(), key=lambda item: (item[1].moment, item[1].claim), reverse=True)
        for number, other in latest_first:
            if not wanted:
                break
            came = (self._identities.key(person.name) for person in other.people if person.came)
            is_earlier = self._before is None or other.moment < self._before
            if is_earlier and any(key in wanted for key in came):
                event = tournaments.load_event(self._db, number)
                no_shows = event.no_shows
                for seat, player in event.players.items():
                    if seat not in no_shows and (name := wanted.pop(self._identities.key(player.name), None)):
                        found[name] = event.settings.name, player
        return found

    def with_details(self, player: Player) -> Player:
        """Return the player with their earlier rating, club, number and career games, unless those are given.

        The rating list goes before earlier tournaments.
        """
        if person := self.in_the_list(player):
            player = entering(person, player)
        member = self._members.get(self._identities.key(player.name))
        return member.entering(player) if member else player

    def carried_over(self, players: Iterable[Player]) -> list[Player]:
        """Return an earlier roster's players as they enter now: each person once, with their present rating."""
        found: dict[str, Player] = {}
        for old in players:
            keys = ("division", "club", "team", "board", "prize_class", "fixed_table")
            kept = {key: getattr(old, key) for key in keys}
            new = self.with_details(Player(self._identities.name(old.name), **kept))
            if new.rating is None:
                new = replace(new, rating=old.rating, estimated_rating=old.estimated_rating)
            found.setdefault(self._identities.key(old.name), replace(new, member_id=new.member_id or old.member_id))
        return list(found.values())


def _row_in_words(person: RatedPerson) -> str:
    details = [person.member_id and f"{_('Member number')}: {person.member_id}", person.club, person.rating]
    return f"{person.name} ({', '.join(str(detail) for detail in details if detail)})"
