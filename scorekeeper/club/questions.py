"""The decisions that a club's calls leave to the user."""

from collections.abc import Sequence

from scorekeeper.club.notices import Notice
from scorekeeper.errors import Question, Remedy
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament import results


class UnlikelyScore(Question):
    """A score that looks like a typing mistake. If it is right, enter it again as `confirmed`."""

    def __init__(self, score: int, *, impossible: bool) -> None:
        self.score, self.impossible = score, impossible
        far, odd = _("{score} is too far from any real score."), _("{score} is an unlikely score.")
        super().__init__((far if impossible else odd).format(score=score), Remedy("confirm"))

    @property
    def notice(self) -> Notice:
        """What to say when the score has been stored without asking."""
        message = _("{score} is an unlikely score. If it is wrong, enter the result again.", score=self.score)
        return Notice("unlikely-score", message)


class OldResult(Question):
    """A slip for players whose table got its result days ago. Name the `round`, or enter a casual game."""

    def __init__(self, message: str, round_: int) -> None:
        self.round = round_
        super().__init__(message, Remedy("round-or-casual", round_))


def question_scores(rules: RuleSet, scores: Sequence[int]) -> None:
    """Raises UnlikelyScore for the first score that looks wrong."""
    if impossible := results.impossible(rules, scores):
        raise UnlikelyScore(impossible[0], impossible=True)
    if implausible := results.implausible(rules, scores):
        raise UnlikelyScore(implausible[0], impossible=False)


class PerhapsKnown(Question):
    """A result that is stored for that day already, or a name that is part of a known one. Enter it again as `new`."""

    def __init__(self, message: str) -> None:
        super().__init__(message, Remedy("confirm"))


class PerhapsCorrected(PerhapsKnown):
    """A result much like one of that day. Enter it again as one that `corrects` it, or as `new`."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.remedy = Remedy("replace-or-force")


class SamePerson(Question):
    """A new `name` may be another spelling of `other`. Say which with `Members.answer`, and make the call again."""

    def __init__(self, name: str, other: str, message: str) -> None:
        self.name, self.other = name, other
        super().__init__(message, Remedy("same-or-other"))


class Resembles(Question):
    """A row, a game or a tournament that is much like a stored one: its correction, or another one.

    Import the file again with `resembling` as "replace" or "add", or for a row with an answer for its `line` in `rows`.
    It `can_replace` unless the stored game has to be corrected in its own tournament.
    """

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message, remedy or Remedy("replace-or-add"))
        self.can_replace = remedy is None
