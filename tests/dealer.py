"""Seeded whole games of nonsense words, dealt from a real bag and scored by the reference scorer."""

import random
from dataclasses import dataclass, field

from tests import reference


@dataclass
class Dealt:
    lines: list = field(default_factory=list)
    """As a recorder would type them, without scores."""
    scores: list = field(default_factory=list)
    """Of the plays, in order."""
    totals: list = field(default_factory=list)
    gcg: list = field(default_factory=list)


def deal(rules, seed, players=2):
    chance, size, game = random.Random(seed), len(rules.board.rows), Dealt(totals=[0] * players)
    if all(tile.count is not None for tile in rules.tiles.values()):
        bag = [letter for letter, tile in rules.tiles.items() for _ in range(tile.count)] + ["?"] * rules.blanks
    else:
        bag = chance.choices(list(rules.tiles), k=rules.total_tiles)
    chance.shuffle(bag)
    racks = [[bag.pop() for _ in range(rules.rack)] for _ in range(players)]
    grid, played, seat = {}, set(), 0
    while True:
        rack, held = racks[seat], "".join(racks[seat])
        new, words = _turn(rules, chance, grid, rack, played)
        grid |= new
        game.scores.append(points := reference.score(rules, grid, new))
        game.totals[seat] += points
        game.lines.append(", ".join(f"{_name(rules, run)} {_spelt(grid, run)}" for run in words))
        (r, c), across = words[0][0], words[0][0][0] == words[0][1][0]
        square = f"{r + 1}{chr(65 + c)}" if across else f"{chr(65 + c)}{r + 1}"
        word = "".join("." if s not in new else new[s][:-1].lower() if "?" in new[s] else new[s] for s in words[0])
        game.gcg.append(f">p{seat + 1}: {held} {square} {word} +{points} {game.totals[seat]}")
        for tile in new.values():
            rack.remove("?" if "?" in tile else tile)
        while bag and len(rack) < rules.rack:
            rack.append(bag.pop())
        if not rack:
            break
        seat = (seat + 1) % players
    assert len(grid) <= size * size
    _finish(rules, game, racks, seat)
    return game


def _finish(rules, game, racks, out):
    worth = [sum(0 if tile == "?" else rules.tiles[tile].value for tile in rack) for rack in racks]
    if rules.ending.leftovers == "twice":
        game.totals[out] += 2 * sum(worth)
        game.gcg.append(f">p{out + 1}: ({''.join(map(''.join, racks))}) +{2 * sum(worth)} {game.totals[out]}")
    elif rules.ending.leftovers == "subtract-and-add":
        game.totals = [total - own for total, own in zip(game.totals, worth)]
        game.totals[out] += sum(worth)
    if rules.ending.leftovers != "none":
        others = [seat for seat in range(len(racks)) if seat != out]
        # The last player's are left to be worked out.
        game.lines += [f"left P{seat + 1} {''.join(f'[{tile}]' for tile in racks[seat])}" for seat in others[:-1]]
    game.lines.append("end")


def _turn(rules, chance, grid, rack, played):
    size = len(rules.board.rows)
    while True:
        tiles = [chance.choice(list(rules.tiles)) + "?" if tile == "?" else tile for tile in rack]
        tiles = chance.sample(tiles, min(len(tiles), chance.choice([2, 2, 3, 3, 4, 4, 5, 6, rules.rack])))
        cut = chance.randint(2, len(tiles)) if rules.plays.several_words and len(tiles) > 2 else len(tiles)
        new, lines = {}, []
        for part in filter(None, [tiles[:cut], tiles[cut:]]):
            laid, step = _in_a_line(chance, size, grid | new, part)
            new |= laid
            lines.append((next(iter(laid), None), step))
        if len(new) < len(tiles):
            continue
        every = [run for run in reference.runs(grid | new, size) if set(run) & set(new)]
        words = [run for square, step in lines for run in every if square in run and _step(run) == step]
        texts = ["".join((grid | new)[square] for square in run).replace("?", "") for run in every]
        repeats = len(set(texts)) < len(texts) or played & set(texts)
        if len(words) == len(lines) and (rules.plays.repeat_words or not repeats):
            played.update(texts)
            return new, words


def _in_a_line(chance, size, grid, tiles):
    """Empty if they do not fit from the square that was drawn."""
    dr, dc = step = chance.choice([(0, 1), (1, 0)])
    r, c = chance.choice(sorted(grid)) if grid else (size // 2, size // 2)
    back, aside = chance.randrange(len(tiles)), chance.choice([0, 0, 0, -1, 1]) if grid else 0
    r, c, laid = r - back * dr + aside * dc, c - back * dc + aside * dr, {}
    while len(laid) < len(tiles):
        if not (0 <= r < size and 0 <= c < size):
            return {}, step
        if (r, c) not in grid:
            laid[r, c] = tiles[len(laid)]
        r, c = r + dr, c + dc
    joined = not grid or any((r + a, c + b) in grid for r, c in laid for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)])
    return laid if joined else {}, step


def _step(run):
    return run[1][0] - run[0][0], run[1][1] - run[0][1]


def _name(rules, run):
    (r, c), letters = run[0], rules.board.letters
    row, column = (letters[r], str(c + 1)) if rules.board.lettered_rows else (str(r + 1), letters[c])
    return row + column if _step(run) == (0, 1) else column + row


def _spelt(grid, run):
    tiles = [grid[square] for square in run]
    return "".join(f"[{tile.rstrip('?')}]" + "?" * ("?" in tile) for tile in tiles)
