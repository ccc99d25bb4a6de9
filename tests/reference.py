"""A slow scorer written straight from the rules. It shares no code with the engine, only the rule set's data."""

from itertools import groupby, product

LETTER = {"d": 2, "t": 3, "q": 4}
WORD = {"D": 2, "T": 3, "Q": 4}


def runs(grid, size):
    """Every run of two or more tiles, as lists of (row, column) from 0."""
    rows = [[(r, c) for c in range(size)] for r in range(size)]
    for line in rows + [list(column) for column in zip(*rows)]:
        for filled, group in groupby(line, key=grid.__contains__):
            if filled and len(run := list(group)) > 1:
                yield run


def score(rules, grid, new):
    """`grid` maps (row, column) to a tile such as "A" or "A?", and already holds the `new` squares."""
    signs = rules.board.rows
    words = [run for run in runs(grid, len(signs)) if set(run) & set(new)]

    def total(counts_in):
        points = 0
        for number, word in enumerate(words):
            letters, times = 0, 1
            for r, c in word:
                sign = signs[r][c] if (r, c) in new and number in counts_in[r, c] else "."
                letters += (0 if grid[r, c].endswith("?") else rules.tiles[grid[r, c]].value) * LETTER.get(sign, 1)
                times *= WORD.get(sign, 1)
            points += letters * times
        return points

    holders = {square: [n for n, word in enumerate(words) if square in word] for square in new}
    if rules.plays.premium_once:
        best = max(total({s: [n] for s, n in zip(holders, choice)}) for choice in product(*holders.values()))
    else:
        best = total(holders)
    return best + (rules.bonus if len(new) == rules.rack else 0)
