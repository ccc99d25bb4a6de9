"""Whole events at tables of three or four in which no two seats meet twice. Seats are numbered from 0.

With m tables, the seats are split into rows of m, and each table takes one from each row. In round r, table t takes
seat t + g × r of row g, reckoned in finite fields, so that two seats of different rows meet in just one of m rounds
(a resolvable transversal design). If a row fills whole tables, the rows then play among themselves in the same way.
For 9, 27 and 81 in threes, and 16 and 64 in fours, that has everybody meet everybody.
"""

from collections.abc import Iterator
from math import prod

Design = list[list[list[int]]]
"""The tables of each round."""

# By prime and exponent: x to that power, as the digits of lower powers, in a field of that order.
_REDUCTIONS = {
    (2, 2): (1, 1),
    (2, 3): (1, 1, 0),
    (2, 4): (1, 1, 0, 0),
    (2, 5): (1, 0, 1, 0, 0),
    (2, 6): (1, 1, 0, 0, 0, 0),
    (3, 2): (1, 1),
    (3, 3): (2, 1, 0),
    (3, 4): (1, 1, 0, 0),
}
# Kirkman's fifteen: seats 0 to 6 and 7 to 13 each move round a ring of their own, and 14 stays.
_FIFTEEN = ((0, 7, 14), (3, 5, 6), (2, 8, 10), (4, 9, 13), (1, 11, 12))


def design(tables: int, size: int) -> Design:
    """All the rounds that are known for this number of tables of `size`. There is at least one round."""
    if (tables, size) == (5, 3):
        return [[[_moved_on(seat, round_) for seat in table] for table in _FIFTEEN] for round_ in range(7)]
    fields = list(_prime_powers(tables))
    has_fields = all(prime**power >= size and (power == 1 or (prime, power) in _REDUCTIONS) for prime, power in fields)
    rounds = [
        [[row * tables + _shifted(table, row, round_, fields) for row in range(size)] for table in range(tables)]
        for round_ in range(tables if has_fields else 1)
    ]
    if tables % size == 0:
        for inner in design(tables // size, size):
            rounds.append([[row * tables + seat for seat in table] for row in range(size) for table in inner])
    return rounds


def _moved_on(seat: int, steps: int) -> int:
    ring, position = divmod(seat, 7)
    return seat if seat == 14 else 7 * ring + (position + steps) % 7


def _prime_powers(number: int) -> Iterator[tuple[int, int]]:
    for prime in range(2, number + 1):
        power = 0
        while number % prime == 0:
            number, power = number // prime, power + 1
        if power:
            yield prime, power


def _shifted(table: int, row: int, round_: int, fields: list[tuple[int, int]]) -> int:
    """The value of table + row × round, worked out in each of the finite fields by itself."""
    if round_ == 0:
        return table
    total = 0
    for index, (prime, power) in enumerate(fields):
        unit = prod(base**exponent for base, exponent in fields[:index])
        start, step = _digits(table // unit, prime, power), _digits(round_ // unit, prime, power)
        # A row is below 4, so as a polynomial it is at most x + 1.
        times_x, times_one = divmod(row, prime)
        raised = _times_x(step, prime) if times_x else step
        digits = [(own + times_one * low + times_x * high) % prime for own, low, high in zip(start, step, raised)]
        total += unit * sum(digit * prime**exponent for exponent, digit in enumerate(digits))
    return total


def _digits(number: int, prime: int, count: int) -> list[int]:
    return [number // prime**exponent % prime for exponent in range(count)]


def _times_x(digits: list[int], prime: int) -> list[int]:
    *lower, top = digits
    return [(digit + top * reduced) % prime for digit, reduced in zip([0, *lower], _REDUCTIONS[prime, len(digits)])]
