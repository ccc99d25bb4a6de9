"""Choosing the order of the ladder, and remembering the club's choice."""

from typing import TypedDict, get_args

from msgspec.structs import replace

from scorekeeper.club.notices import Notice
from scorekeeper.club.rule_files import named_rules
from scorekeeper.errors import Illegal
from scorekeeper.language import _
from scorekeeper.names import find_name, folded
from scorekeeper.store import club_log, logs
from scorekeeper.store.database import Database
from scorekeeper.tournament.club_entries import LadderOrder, OrderLadder, RankedBy
from scorekeeper.tournament.season import order_in_words


class LadderOptions(TypedDict, total=False):
    """What a caller may say about the ladder's order. With no `by`, what is None stays as the club has chosen it."""

    by: str | None
    """The figure to rank by: "wins", "share", "average", "rating" or "events"."""
    least_games: int | None
    best: int | None
    """The number of each player's best events that count. With 0, all count."""
    rules: str | None
    """The only rule set whose games count, or "all"."""


def are_given(options: LadderOptions) -> bool:
    """Return whether the options say anything, and so ask for the ladder."""
    return any(value is not None for value in options.values())


def order_from(db: Database, options: LadderOptions) -> LadderOrder:
    """Return the order that the options ask for.

    Raises Unreadable for an unknown figure or rule set, and Illegal for a number of events in another order.
    """
    if unknown := options.keys() - LadderOptions.__annotations__.keys():
        raise TypeError(f"unknown options: {sorted(unknown)}")
    if (by := options.get("by")) is None:
        order = club_log.ladder_order(db)
    else:
        order = LadderOrder(get_args(RankedBy)[find_name(by, get_args(RankedBy))])
    if (least_games := options.get("least_games")) is not None:
        order = replace(order, least_games=least_games)
    if (best := options.get("best")) is not None:
        order = replace(order, best=best or None)
    if (rules := options.get("rules")) is not None:
        order = replace(order, rules=None if folded(rules) == "all" else _rule_set_name(db, rules))
    if order.best and order.by != "events":
        raise Illegal(_("A number of best events fits only the ladder by events."))
    checked: LadderOrder = logs.storable(order, LadderOrder)
    return checked


def _rule_set_name(db: Database, typed: str) -> str:
    """Find a rule set among the stored ones first, so that a club's own rules need no file at hand."""
    stored = {folded(name): name for name in logs.rule_set_names(db)}
    return stored.get(folded(typed)) or named_rules(typed).name


def remember(db: Database, order: LadderOrder) -> list[Notice]:
    """Make an order the club's own. Return a notice unless it was that already."""
    if order == club_log.ladder_order(db):
        return []
    club_log.append(db, OrderLadder(order))
    return [order_in_force(order)]


def order_in_force(order: LadderOrder) -> Notice:
    """Return the notice that says how the ladder is ranked from now on."""
    return Notice("stored", _("From now on the club's ladder is ranked {order}.", order=order_in_words(order)))
