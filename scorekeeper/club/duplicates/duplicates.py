"""The games that the file may hold twice, and the user's answers on them."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Literal

from scorekeeper.club.club_file import ClubFile
from scorekeeper.club.duplicates.comparison import compare
from scorekeeper.club.duplicates.count_once import Doubt
from scorekeeper.club.duplicates.facts import AtTable, GameFacts
from scorekeeper.club.ladder.ledger import Ledger
from scorekeeper.club.notices import Notice
from scorekeeper.errors import Choice, Illegal, Question, Remedy, Unreadable
from scorekeeper.game.wording import scoreline
from scorekeeper.language import _, ngettext
from scorekeeper.reports.json_duplicates import Duplicate, ListedGame
from scorekeeper.store import duplicate_answers

_MOST_POINTED_OUT = 5


class SameGame(Question):
    """Two stored games that may be one. Call `Duplicates.answer` again with `same`, and the one that counts first."""

    def __init__(self, one: GameFacts, other: GameFacts, reason: str) -> None:
        message = f"{_may_be_one(one, other)} {reason}"
        # A tournament's standings have its table's result, so a casual game cannot count in its place.
        orders = [(one, other), (other, one)] if bool(one.at_table) == bool(other.at_table) else [(one, other)]
        choices = [
            Choice(
                _("One game. This counts: {game}", game=_in_words(first, second)["one"]),
                {"one": first.reference, "other": second.reference, "same": True},
            )
            for first, second in orders
        ]
        two_games = Choice(_("Two games. Both count"), {"same": False})
        super().__init__(message, Remedy("answer-duplicates"), choices=[*choices, two_games])


class Duplicates:
    """The ladder counts each game once. Where the comparison cannot tell, both count until the user answers."""

    def __init__(self, club: ClubFile) -> None:
        self._db = club.db

    def listed(self, *, counted_once: bool = False) -> list[Duplicate]:
        """Return the pairs that wait for an answer, or with `counted_once` those of which only one counts."""
        counted = Ledger(self._db).counted
        if not counted_once:
            return [_listed("perhaps", one, other, comparison.reason) for one, other, comparison in counted.doubts]
        listed = []
        for one, *others in counted.repeated:
            for other in others:
                comparison = compare(one, other)
                reason = comparison.reason if comparison.verdict == "same" else _("You said that they are one game.")
                listed.append(_listed("same", one, other, reason))
        return listed

    def answer(self, one: str | int, other: str | int, *, same: bool | None = None) -> list[Notice]:
        """Store that two games are the `same` game, of which the first counts, or that they are two games.

        A game is named by its `reference`. A later answer replaces an earlier one. Raises SameGame if `same` is None,
        Unreadable for a reference that no finished game has, and Illegal for two tables of one tournament.
        """
        ledger = Ledger(self._db)
        first, second = _find(ledger, str(one)), _find(ledger, str(other))
        if first.key == second.key:
            raise Illegal(_("Name two different games."))
        if first.at_table and second.at_table and first.at_table.number == second.at_table.number:
            raise Illegal(_("Two tables of one tournament are always two games."))
        if second.at_table and not first.at_table:
            first, second = second, first
        if same is None:
            raise SameGame(first, second, compare(first, second).reason)
        return self._store(ledger, [(first, second)], same=same)

    def answer_all(self, *, same: bool) -> list[Notice]:
        """Give one answer for every pair that waits. A game that may be either of two others is not joined to both."""
        ledger, pairs, used = Ledger(self._db), [], set[GameFacts]()
        for one, other, _comparison in sorted(ledger.counted.doubts, key=lambda doubt: doubt.comparison.distance):
            if not same or used.isdisjoint((one, other)):
                pairs.append((one, other))
                used |= {one, other}
        return self._store(ledger, pairs, same=same)

    def _store(self, ledger: Ledger, pairs: Sequence[tuple[GameFacts, GameFacts]], *, same: bool) -> list[Notice]:
        keys = [(one.key, other.key) for one, other in pairs]
        if not same:
            # The second leaves all the copies that it has been counted with.
            copies = {game.key: copies for copies in ledger.counted.repeated for game in copies}
            for one, other in pairs:
                keys += [(copy.key, other.key) for copy in copies.get(one.key, ()) if copy.key != other.key]
        duplicate_answers.answer(self._db, list(dict.fromkeys(keys)), same=same)
        message = (
            _("One game, which counts as {one}. Not counted: {other}.") if same else _("Two games. {one}. {other}.")
        )
        notices = [Notice("stored", message.format(**_in_words(one, other))) for one, other in pairs]
        return notices + (list(_tables_that_differ(pairs)) if same else [])

    def about(self, *numbers: int) -> list[Notice]:
        """Return a notice for each of these finished games that is, or may be, another stored game."""
        counted, references = Ledger(self._db).counted, set(map(str, numbers))

        def is_meant(game: GameFacts) -> bool:
            return game.reference in references or bool(game.at_table and game.at_table.table.game in numbers)

        doubts = [doubt for doubt in counted.doubts if is_meant(doubt.one) or is_meant(doubt.other)]
        repeated = [copies for copies in counted.repeated if any(map(is_meant, copies))]
        return [*notices_on_repeated((copies[0], copies[1]) for copies in repeated), *notices_on_doubts(doubts)]


def _tables_that_differ(pairs: Iterable[tuple[GameFacts, GameFacts]]) -> Iterator[Notice]:
    """An answer changes only the ladder, so a tournament's standings keep the result that was given up."""
    for one, other in pairs:
        if other.at_table and one.result != other.result:
            message = _(
                "The standings of tournament {number} still have the other result. Correct it there too: {game}."
            )
            game = scoreline(one.names, one.scores or ())
            number = other.at_table.number
            yield Notice("finding", message.format(number=number, game=game), Remedy("view-tournament", number))


def pair_key(one: GameFacts, other: GameFacts) -> Hashable:
    """Return a key that stays equal for as long as two stored games and their results do."""
    return frozenset([(one.key, one.result), (other.key, other.result)])


def notices_on_doubts(doubts: Sequence[Doubt]) -> list[Notice]:
    """Return a notice for each of the first few doubts, and one that counts the rest."""
    remedy = Remedy("answer-duplicates")
    notices = [Notice("finding", _may_be_one(one, other), remedy) for one, other, _why in doubts[:_MOST_POINTED_OUT]]
    if more := len(doubts[_MOST_POINTED_OUT:]):
        message = ngettext("{count} more game may count twice.", "{count} more games may count twice.", more)
        notices.append(Notice("finding", message, remedy))
    return notices


def notices_on_repeated(pairs: Iterable[tuple[GameFacts, GameFacts]]) -> list[Notice]:
    """Return a notice for each of the first few games that are stored twice, and one that counts the rest."""
    message, listed = _("These are one game, which counts once. {one}. {other}."), list(pairs)
    notices = [Notice("known", message.format(**_in_words(one, other))) for one, other in listed[:_MOST_POINTED_OUT]]
    if more := len(listed[_MOST_POINTED_OUT:]):
        message = ngettext(
            "{count} more game is stored twice, and counts once.",
            "{count} more games are stored twice, and count once.",
            more,
        )
        notices.append(Notice("known", message))
    return notices


def _in_words(one: GameFacts, other: GameFacts) -> dict[str, str]:
    """Two tables may be of tournaments with one name, so each is given with its reference."""
    games = {"one": one, "other": other}
    are_tables = bool(one.at_table and other.at_table)
    return {key: f"{game.in_words} [{game.reference}]" if are_tables else game.in_words for key, game in games.items()}


def _may_be_one(one: GameFacts, other: GameFacts) -> str:
    return _("These may be one game, but both count. {one}. {other}.", **_in_words(one, other))


def _listed(verdict: Literal["same", "perhaps"], one: GameFacts, other: GameFacts, reason: str) -> Duplicate:
    return Duplicate(
        verdict, ListedGame(one.reference, one.in_words), ListedGame(other.reference, other.in_words), reason
    )


def _find(ledger: Ledger, reference: str) -> GameFacts:
    """A recorded game's number also names the table that it was recorded at."""
    numbers = list(map(int, reference.split("/"))) if re.fullmatch(r"[0-9]{1,9}(/[0-9]{1,9}){0,2}", reference) else []
    for game in ledger.casual_games:
        if [game.number] == numbers and game.finished and game.counts:
            return ledger.facts.of_game(game)
    for number, tournament in ledger.counting_results.items():
        for table in tournament.tables:
            if table.scores and numbers in ([number, table.round, table.number], [table.game]):
                return ledger.facts.of_table(AtTable(number, tournament, table))
    message = _("No finished game that counts is called '{reference}'.", reference=reference)
    raise Unreadable(message, Remedy("answer-duplicates"))
