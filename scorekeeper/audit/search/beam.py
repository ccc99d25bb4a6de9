"""Keeping the cheapest few of very many candidates."""

from math import inf
from operator import itemgetter
from typing import Generic, TypeVar

T = TypeVar("T")


class Beam(Generic[T]):
    """At most `width` candidates, none more than `margin` dearer than the best. Above `limit`, none need be offered."""

    def __init__(self, width: int, margin: float, limit: float = inf) -> None:
        self.width, self.margin, self.limit = width, margin, limit
        self.best = inf
        self.crowded_at = inf
        """The cost from which candidates were dropped for want of room."""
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
        """The candidates with their costs, the cheapest first. Of two that cost the same, the earlier is first."""
        self._trim()
        return self._offered

    def _trim(self) -> None:
        offered = sorted((pair for pair in self._offered if pair[0] <= self.limit), key=itemgetter(0))
        if len(offered) > self.width:
            self.crowded_at = offered[self.width][0]
            # Just below, so that no more time is spent on candidates that would only tie with the last.
            self.limit = max(self.crowded_at - 1e-6, self.best)
        self._offered = offered[: self.width]
