"""The decisions that a club's calls leave to the user, each with its choices."""

from collections.abc import Sequence

from scorekeeper.club.notices import Notice
from scorekeeper.errors import Choice, Question, Remedy, Unreadable
from scorekeeper.language import _
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.tournament import results


class UnlikelyScore(Question):
    """A `score` looks like a typing mistake. If it is right, enter it again as `confirmed`.

    A script is only warned, unless the score is `impossible`.
    """

    def __init__(self, score: int, *, impossible: bool) -> None:
        self.score, self.impossible = score, impossible
        far, odd = _("{score} is too far from any real score."), _("{score} is an unlikely score.")
        message = (far if impossible else odd).format(score=score)
        is_right = Choice(_("It is right"), {"confirmed": True}, key="yes")
        super().__init__(message, Remedy("confirm"), choices=[is_right], question=f"{message} {_('Is it right?')}")
        if not impossible:
            self.assumed, self.warning = is_right, self.notice.message

    @property
    def notice(self) -> Notice:
        """The warning for a score that was stored without asking."""
        message = _("{score} is an unlikely score. If it is wrong, enter the result again.", score=self.score)
        return Notice("unlikely-score", message)


class OldResult(Question):
    """The table of a slip got its result days ago. The slip corrects that `round`, or it is a casual game."""

    def __init__(self, message: str, round_: int) -> None:
        self.round = round_
        choices = [
            Choice(_("It corrects what is stored"), {"round_": round_, "corrects": True}),
            Choice(_("It is a casual game"), {"casual": True}),
        ]
        super().__init__(message, Remedy("round-or-casual", round_), choices=choices)


class NoScores(UnlikelyScore):
    """Every score of a slip is 0, which mostly means that nobody played. If it is right, enter it as `confirmed`."""

    def __init__(self) -> None:
        self.score, self.impossible = 0, True
        message = _("A game hardly ever ends with no points at all.")
        is_right = Choice(_("It is right"), {"confirmed": True}, key="yes")
        question = f"{message} {_('Is it right?')}"
        Question.__init__(self, message, Remedy("clear-or-forfeit"), choices=[is_right], question=question)


class HasResult(Question):
    """A slip names its table by number, and the table has another result. If it `corrects` that, enter it again."""

    def __init__(self, table: int, result: str) -> None:
        message = _("Table {table} has a result already: {result}.", table=table, result=result)
        choices = [Choice(_("It corrects what is stored"), {"corrects": True}, key="yes")]
        question = f"{message} {_('Replace it?')}"
        super().__init__(message, Remedy("replace-result"), choices=choices, question=question)


class WhichSign(Question):
    """A penalty was typed without a sign. Enter it again with a `spread` that is negative, or positive for a bonus."""

    def __init__(self, name: str, spread: int) -> None:
        choices = [
            Choice(_("{name} loses {spread}", name=name, spread=spread), {"spread": -spread}, key="-"),
            Choice(_("{name} gets {spread}", name=name, spread=spread), {"spread": spread}, key="+"),
        ]
        message = _("Does {name} lose {spread}, or get them?", name=name, spread=spread)
        super().__init__(message, Remedy("give-sign", spread), choices=choices)


class RepeatedPenalty(Question):
    """A player has the same penalty in the round already. If it is a second one, enter it again as `confirmed`."""

    def __init__(self, name: str, spread: int, round_: int) -> None:
        message = _("{name} has a penalty of {spread} in round {round} already.")
        message = message.format(name=name, spread=f"{spread:+}", round=round_)
        choices = [Choice(_("It is a second one"), {"confirmed": True}, key="yes")]
        super().__init__(message, Remedy("confirm"), choices=choices, question=f"{message} {_('Is it a second one?')}")


class OneOrSeveral(Question):
    """Several words were given as names, but may be one person's name. Make the call again with `as_one`."""

    def __init__(self, words: Sequence[str]) -> None:
        name, names = " ".join(words), "; ".join(words)
        choices = [
            Choice(_("One player: {name}", name=name), {"as_one": True}),
            Choice(_("Several players: {names}", names=names), {"as_one": False}),
        ]
        message = _("Is {name} one player, or several?", name=name)
        super().__init__(message, Remedy("quote-name", None, (name,)), choices=choices)


def question_scores(rules: RuleSet, scores: Sequence[int]) -> None:
    """Check the scores of one game, and raise UnlikelyScore for the first that looks wrong."""
    if not any(scores):
        raise NoScores
    if impossible := results.impossible(rules, scores):
        raise UnlikelyScore(impossible[0], impossible=True)
    if implausible := results.implausible(rules, scores):
        raise UnlikelyScore(implausible[0], impossible=False)


class PerhapsKnown(Question):
    """A result is stored for that day already, or a name is part of a known one. To store it, enter it as `new`."""

    def __init__(self, message: str) -> None:
        choices = [Choice(_("Store it as typed"), {"new": True}, key="yes")]
        super().__init__(message, Remedy("confirm"), choices=choices, question=f"{message} {_('Store it as typed?')}")


class PerhapsCorrected(PerhapsKnown):
    """A result is much like another of that day. Enter it again as one that `corrects` the other, or as `new`."""

    def __init__(self, message: str) -> None:
        choices = [Choice(_("It corrects what is stored"), {"corrects": True}), Choice(_("It is new"), {"new": True})]
        Question.__init__(self, message, Remedy("replace-or-force"), choices=choices)


class SamePerson(Question):
    """A new `name` may be another spelling of `other`. Make the call again with the answer in `same_people`."""

    def __init__(self, name: str, other: str, message: str, *, rivals: Sequence[str] = ()) -> None:
        self.name, self.other, self.rivals = name, other, rivals
        choices = [
            Choice(_("It is the same person"), {"same_people": {(name, other): True}}, key="yes"),
            Choice(_("They are two people"), {"same_people": {(name, other): False}}, key="no", is_default=True),
        ]
        question = f"{message} {_('Is it the same person?')}"
        super().__init__(message, Remedy("same-or-other"), choices=choices, question=question)

    def which_one(self) -> Unreadable:
        """Return the error for one answer to all questions, when the name fits the `rivals` as well."""
        choices = "; ".join([self.other, *self.rivals])
        message = _("'{name}' could be {choices}. Type more of the name.", name=self.name, choices=choices)
        return Unreadable(message).on_line(self.line)


class Resembles(Question):
    """A row, a game or a tournament is much like a stored one. It is either a correction or another one.

    Import the file again with `resembling` as "replace" or "add". For a row, give the answer for its `line` in `rows`.
    `can_replace` is false if the stored game has to be corrected in its own tournament.
    """

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message, remedy or Remedy("replace-or-add"))
        self.can_replace = remedy is None
        # The line is known only later, and the language may have changed by then.
        self._labels = {"replace": _("It corrects what is stored"), "add": _("It is new"), "skip": _("Leave it out")}

    @property
    def choices(self) -> Sequence[Choice]:
        """The answers for the whole file, or for one row if the question has a line. Only a row can be left out."""
        choices = []
        for key, (answer, label) in enumerate(self._labels.items(), 1):
            if (answer == "replace" and not self.can_replace) or (answer == "skip" and self.line is None):
                continue
            arguments = {"resembling": answer} if self.line is None else {"rows": {self.line: answer}}
            choices.append(Choice(label, arguments, key=str(key), is_default=answer == "skip"))
        return choices


class RepeatedRow(Resembles):
    """A row says the same as another row of its file. The answer "replace" counts them once, and "add" twice."""

    def __init__(self, first_line: int) -> None:
        super().__init__(_("This result is on line {line} too. Both players may have sent it.", line=first_line))
        self.remedy = Remedy("once-or-twice")
        self._labels |= {"replace": _("It is one game"), "add": _("They played twice")}
