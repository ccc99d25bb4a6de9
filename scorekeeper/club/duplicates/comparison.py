"""The one answer to "Are these the same game?"

Two records are the same game if they have the same players, plays and result.
Where one of the two has no plays, they are the same game if they have the same players, scores and day.
If they nearly agree, or if a rematch would look the same, only the user can tell.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from difflib import SequenceMatcher
from enum import Enum
from functools import lru_cache
from itertools import permutations
from typing import Literal

from scorekeeper.club.duplicates.facts import AtTable, GameFacts
from scorekeeper.club.ladder.tournament_days import is_scheduled, may_be_day_of, was_typed_up_later
from scorekeeper.language import N_, _
from scorekeeper.store.marks import FEW_PLAYS
from scorekeeper.tournament.members import is_part_of, name_words

DAYS_OFF = 3
"""How far a wrong date is commonly off. It is less than a week, so that the next club night is another day."""
_POINTS_MISTYPED = 10
_POINTS_MISCOUNTED = 20
_SIMILAR_NAMES = 0.65

Verdict = Literal["same", "perhaps", "different"]


class Comparison(Enum):
    """A verdict with its reason. The closest likeness comes first."""

    SAME_PLAYS = "same", N_("They have the same players, plays and result.")
    SAME_RESULT = "same", N_("They have the same players, scores and day.")
    REPEATED_RESULT = "perhaps", N_("They have the same players and scores, but a rematch can end the same way.")
    OTHER_RESULT = "perhaps", N_("They have the same plays, but not the same result.")
    OTHER_DAY = "perhaps", N_("They have the same players and scores, but not the same day.")
    OTHER_NAME = "perhaps", N_("They agree, except for the names.")
    SIMILAR_PLAYS = "perhaps", N_("At least half of their plays are the same.")
    SIMILAR_SCORES = "perhaps", N_("They have the same players, and nearly the same scores.")
    SIMILAR_NAMES = "perhaps", N_("They have nearly the same names, and nearly the same scores.")
    SAME_TABLE = "perhaps", N_("They are the same round of a tournament that is in the database twice.")
    EXPECTED = "perhaps", N_("The new one stands where the stored one was expected.")
    DIFFERENT = "different", N_("They differ in more than a mistake would explain.")

    def __init__(self, verdict: Verdict, reason: str) -> None:
        self.verdict, self._reason = verdict, reason
        self.distance = len(type(self).__members__)

    @property
    def reason(self) -> str:
        """The reason for the verdict, as a sentence."""
        return _(self._reason)

    @property
    def is_exact(self) -> bool:
        """Whether the two have the same players and scores, and no day speaks against their being one game."""
        return self.verdict == "same" or self is Comparison.REPEATED_RESULT


def compare(one: GameFacts, other: GameFacts, *, expected: bool = False) -> Comparison:
    """Say whether two games are the same, and why. The order of the two makes no difference.

    `expected` says that a file should have held the stored one of the two, and lacks it. Then less likeness is enough
    for a question.
    """
    if len(one.names) != len(other.names) or _are_in_two_places(one, other):
        return Comparison.DIFFERENT
    if (one.plays and other.plays) or not (one.scores and other.scores):
        return _by_plays(one, other)
    comparison = _by_result(one, other)
    if comparison is Comparison.DIFFERENT and _are_one_table(one, other):
        return Comparison.SAME_TABLE
    if expected and comparison is Comparison.DIFFERENT:
        same_scores = sorted(one.scores) == sorted(other.scores)
        if same_scores or one.players == other.players:
            return Comparison.EXPECTED
    return comparison


def _are_in_two_places(one: GameFacts, other: GameFacts) -> bool:
    """Whether the two are of different rounds, or at two tables of one tournament."""
    if one.origin == other.origin and one.round and other.round and one.round != other.round:
        return True
    if not (one.at_table and other.at_table):
        return False
    # Tournaments without a date come from other programs' files, which are compared as a whole when they arrive.
    return one.at_table.tournament.family == other.at_table.tournament.family or not (one.day and other.day)


def _are_one_table(one: GameFacts, other: GameFacts) -> bool:
    """Whether the same players meet in two tournaments that look like one, whatever their scores."""
    if not (one.at_table and other.at_table and one.players == other.players):
        return False
    return not one.at_table.tournament.copy_keys.isdisjoint(other.at_table.tournament.copy_keys)


def _by_plays(one: GameFacts, other: GameFacts) -> Comparison:
    same_plays, are_short = one.plays == other.plays, max(len(one.plays), len(other.plays)) <= FEW_PLAYS
    same_file = not set(one.files).isdisjoint(other.files)
    if one.players != other.players:
        shares_a_player = not one.players.isdisjoint(other.players)
        are_related = shares_a_player or _can_be_paired(one, other)
        is_telling = same_file and are_related if are_short else same_file or are_related
        if same_plays and is_telling:
            return Comparison.OTHER_NAME
        if are_short or not _can_be_paired(one, other):
            return Comparison.DIFFERENT
    elif same_plays and one.plays:
        if are_short and _days_apart(one, other):
            return Comparison.DIFFERENT
        if one.result != other.result:
            return Comparison.OTHER_RESULT
        # Somebody who records a very short game a second time may well have played it twice.
        may_be_a_rematch = are_short and not (one.is_imported or other.is_imported)
        return Comparison.REPEATED_RESULT if may_be_a_rematch else Comparison.SAME_PLAYS
    in_common = (Counter(one.plays) & Counter(other.plays)).total()
    if (in_common and 2 * in_common >= min(len(one.plays), len(other.plays))) or (same_file and are_short):
        return Comparison.SIMILAR_PLAYS
    return Comparison.DIFFERENT


def _by_result(one: GameFacts, other: GameFacts) -> Comparison:
    apart, has_a_record = _days_apart(one, other), "record" in (one.origin, other.origin)
    is_near_in_time = apart is None or apart <= DAYS_OFF
    if one.result == other.result:
        if not apart:
            return Comparison.REPEATED_RESULT if _may_be_a_rematch(one, other) else Comparison.SAME_RESULT
        # A record has the day on which it was typed, and a file's row may have had its date corrected.
        is_day_doubtful = has_a_record or _is_new_row(one) or _is_new_row(other)
        return Comparison.OTHER_DAY if is_near_in_time or is_day_doubtful else Comparison.DIFFERENT
    if not is_near_in_time:
        return Comparison.DIFFERENT
    scores_swapped = sorted(one.scores or ()) == sorted(other.scores or ())
    shares_a_score = not set(one.result).isdisjoint(other.result)
    same_players = one.players == other.players
    if same_players and not apart and (shares_a_score or scores_swapped):
        return Comparison.SIMILAR_SCORES
    if scores_swapped and shares_a_score and apart == 0:
        return Comparison.OTHER_NAME
    # A slip and a record often differ in every score, but a typing mistake leaves some score as it was.
    if has_a_record or not set(one.scores or ()).isdisjoint(other.scores or ()):
        points = _POINTS_MISCOUNTED if has_a_record else _POINTS_MISTYPED
        if _can_be_paired(one, other, points):
            similar_names = Comparison.OTHER_NAME if scores_swapped else Comparison.SIMILAR_NAMES
            return Comparison.SIMILAR_SCORES if same_players else similar_names
    return Comparison.DIFFERENT


def _is_new_row(facts: GameFacts) -> bool:
    return facts.origin == "row" and facts.game is None


def _may_be_a_rematch(one: GameFacts, other: GameFacts) -> bool:
    """A record or a file's new row repeats a result. A result that was typed or stored on purpose may be another."""
    if "record" in (one.origin, other.origin) or _is_new_row(one) or _is_new_row(other):
        return False
    return "typed" in (one.origin, other.origin) or one.origin == other.origin == "row"


def _days_apart(one: GameFacts, other: GameFacts) -> int | None:
    """The days between two games, or None if a day is not known. A tournament's game may be of any of its days."""
    if one.day is None or other.day is None:
        return None
    for table, casual in ((one, other), (other, one)):
        at, day = table.at_table, casual.day
        if (
            at
            and day
            and not casual.at_table
            and (casual.round == table.round or _is_day_of(at, casual, day, table.result))
        ):
            return 0
    return abs((one.day - other.day).days)


def _is_day_of(at: AtTable, casual: GameFacts, day: date, result: object) -> bool:
    """A tournament's records, or its very results, may have been typed up on the same late day as its pairings."""
    if casual.origin != "record" and casual.result != result and was_typed_up_later(at.tournament, at.table.round):
        return is_scheduled(at.tournament, day)
    return may_be_day_of(at.tournament, at.table.round, day)


def _can_be_paired(one: GameFacts, other: GameFacts, points: int | None = None) -> bool:
    """Whether the players can be paired so that their names are similar and, with `points`, their scores are near."""
    for seats in permutations(range(len(other.members))):
        scores = [other.scores[seat] for seat in seats] if other.scores else []
        scores_fit = points is None or _are_near(one.scores or (), scores, points)
        if scores_fit and all(_are_similar_names(name, other.members[seat]) for name, seat in zip(one.members, seats)):
            return True
    return False


def _are_near(scores: Sequence[int], others: Sequence[int], points: int) -> bool:
    """Whether each score is off by at most these points. One wrong digit also counts, if the rest is right."""
    wrong = [(str(score), str(other)) for score, other in zip(scores, others) if score != other]
    if len(wrong) == 1 and len(wrong[0][0]) == len(wrong[0][1]) and sum(map(str.__ne__, *wrong[0])) == 1:
        return True
    return all(abs(score - other) <= points for score, other in zip(scores, others))


@lru_cache(maxsize=16_384)
def _are_similar_names(one: str, other: str) -> bool:
    """Whether one name may be another spelling of the other, or a shorter form of it."""
    if one == other or is_part_of(one, other) or is_part_of(other, one):
        return True
    if [each for each in one if each.isdecimal()] != [each for each in other if each.isdecimal()]:
        return False
    words, other_words = name_words(one), name_words(other)
    # Without the words that they share, Anna Berg and Ben Berg are not alike.
    rest, other_rest = sorted([" ".join(sorted(words - other_words)), " ".join(sorted(other_words - words))])
    return other_rest.startswith(rest) or SequenceMatcher(None, rest, other_rest).ratio() >= _SIMILAR_NAMES
