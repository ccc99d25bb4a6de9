"""Finding the known people whom a new name may mean."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from scorekeeper.club.questions import SamePerson
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.tournament.members import Identities, is_part_of, likenesses, name_words


class Spellings:
    """An index of the known people, to find those who have nearly a given name or the same number."""

    def __init__(self, identities: Identities) -> None:
        self._identities = identities
        self._by_likeness: dict[str, list[str]] = defaultdict(list)
        self._by_number: dict[str, list[str]] = defaultdict(list)

    def add(self, name: str, member_id: str | None) -> None:
        """Index one more person."""
        for likeness in likenesses(name):
            self._by_likeness[likeness].append(name)
        if member_id:
            self._by_number[folded(member_id)].append(name)

    def question(self, name: str, member_id: str | None) -> SamePerson | None:
        """Return the question on the first known person whom a name or a number may mean, if there is one."""
        spelt_alike = [other for likeness in sorted(likenesses(name)) for other in self._by_likeness[likeness]]
        if other := self._unsettled(name, spelt_alike):
            return SamePerson(name, other, _("{name} looks like another spelling of {other}.", name=name, other=other))
        if member_id and (other := self._unsettled(name, self._by_number[folded(member_id)])):
            message = _("{name} has the number {number}, as {other} has.", name=name, number=member_id, other=other)
            return SamePerson(name, other, message)
        return None

    def _unsettled(self, name: str, others: Sequence[str]) -> str | None:
        return next((other for other in others if not self._identities.are_settled(name, other)), None)


class NameParts:
    """An index of the known people, to find those whose name is a longer or a shorter form of a given one."""

    def __init__(self, identities: Identities, names: Iterable[str]) -> None:
        self._identities = identities
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for name in dict.fromkeys(map(identities.name, names)):
            for word in name_words(name):
                self._by_word[word].append(name)

    def question(self, name: str) -> SamePerson | None:
        """Return the question on the first known person whom a name may mean, if there is one."""
        sharing = sorted({other for word in name_words(name) for other in self._by_word.get(word, ())})
        # A club in brackets is how namesakes are told apart.
        unsettled = [other for other in sharing if "(" not in name and not self._identities.are_settled(name, other)]
        if longer := [other for other in unsettled if is_part_of(name, other)]:
            message = _("{name} may be short for {other}.", name=name, other=longer[0])
            if longer[1:]:
                message = f"{_('Several members fit: {names}.', names='; '.join(longer))} {message}"
            return SamePerson(name, longer[0], message, rivals=longer[1:])
        if shorter := [other for other in unsettled if is_part_of(other, name)]:
            # The member goes by the full name from now on.
            return SamePerson(shorter[0], name, _("{name} may be short for {other}.", name=shorter[0], other=name))
        return None
