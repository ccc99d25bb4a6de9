"""Keeping the cheapest few of very many candidates."""

from math import inf
from operator import itemgetter
from typing import Generic, TypeVar

T = TypeVar("T")


class Beam(Generic[T]):
    """The cheapest candidates: at most `width`, and none that costs `margin` more than the best.

    A candidate that costs more than `limit` is dropped, so callers need not offer it.
    """

    def __init__(self, width: int, margin: float, limit: float = inf) -> None:
        self.width, self.margin, self.limit = width, margin, limit
        self.best = inf
        self.truncated_at = inf
        """The cost of the cheapest candidate that was dropped because the beam was full."""
        self._offered: list[tuple[float, T]] = []

    def offer(self, cost: float, candidate: T) -> None:
        """Keep a candidate, if it is cheap enough."""
        if cost > self.limit:
            return
        self._offered.append((cost, candidate))
        if cost < self.best:
            self.best = cost
            self.limit = min(self.limit, cost + self.margin)
        if len(self._offered) > 2 * self.width:
            self._trim()

    def kept(self) -> list[tuple[float, T]]:
        """Return the candidates with their costs, the cheapest first.

        Of two that cost the same, the earlier is first.
        """
        self._trim()
        return self._offered

    def _trim(self) -> None:
        offered = sorted((pair for pair in self._offered if pair[0] <= self.limit), key=itemgetter(0))
        if len(offered) > self.width:
            self.truncated_at = offered[self.width][0]
            # The limit is just below that cost, so that no time is spent on candidates that would only tie with the
            # last.
            self.limit = max(self.truncated_at - 1e-6, self.best)
        self._offered = offered[: self.width]
