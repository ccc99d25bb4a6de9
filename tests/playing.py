"""Games for tests, written as a recorder would type them."""

import pytest

from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.typed.entries import Position, read_line
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.rules.loading import preset, read_rules

NAMES = ("P1", "P2", "P3", "P4")


def typed(rules, *lines, players=2, lexicon=None):
    game = Game(preset(rules) if isinstance(rules, str) else rules, NAMES[:players])
    state = replay(game)
    for line in lines:
        game = game.plus(read_line(line, Position(game, state, lexicon)))
        state = replay(game)
    return game


def played(rules, *lines, **options):
    return replay(typed(rules, *lines, **options))


def scores(rules, *lines, **options):
    return [turn.computed for turn in played(rules, *lines, **options).turns]


def refusal(rules, *lines, **options):
    """The message for the last line. All before it must be accepted."""
    typed(rules, *lines[:-1], **options)
    with pytest.raises(ScorekeeperError) as refused:
        typed(rules, *lines, **options)
    return str(refused.value)


def small_box(name, tiles):
    """A preset with just these tiles, at their usual values, so that an ending is a few turns away."""
    values = preset(name).values
    table = "".join(
        f'"{t}" = {{ count = {tiles.count(t)}, value = {values[t]} }}\n' for t in sorted(set(tiles) - {"?"})
    )
    return read_rules(f'extends = "{name}"\ntile_set = "small"\nblanks = {tiles.count("?")}\n[tiles]\n{table}', "small")
