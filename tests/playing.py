"""Games for tests, written as a recorder would type them."""

import pytest

from scorekeeper.cli.hints import explained
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.typed.entries import Position, read_line
from scorekeeper.game.record import Game
from scorekeeper.game.replay import advance, replay
from scorekeeper.rules.loading import preset, read_rules

NAMES = ("P1", "P2", "P3", "P4")


def typed(rules, *lines, players=2, lexicon=None):
    game = Game(preset(rules) if isinstance(rules, str) else rules, NAMES[:players])
    state = replay(game)
    for line in lines:
        game = game.plus(read_line(line, Position(game, state, lexicon)))
        state = advance(state, game)
    return game


def played(rules, *lines, **options):
    return replay(typed(rules, *lines, **options))


def scores(rules, *lines, **options):
    return [turn.computed for turn in played(rules, *lines, **options).turns]


def refusal(rules, *lines, **options):
    """The message for the last line, with the prompt's advice. All before it must be accepted."""
    typed(rules, *lines[:-1], **options)
    with pytest.raises(ScorekeeperError) as refused:
        typed(rules, *lines, **options)
    return explained(refused.value)


def random_line(chance, state, plays):
    """The next of the dealt plays, right or misscored, or any other entry. Some are refused."""
    on_the_board = sum(turn.kind == "play" and not turn.withdrawn for turn in state.turns)
    play = plays[min(on_the_board, len(plays) - 1)]
    if (state.stopped or state.finished) and chance.random() < 0.4:
        return "undo"
    if chance.random() < 0.45:
        return chance.choice([play, f"{play} {chance.randint(2, 40)}"])
    name, letter = chance.choice(state.players), chance.choice(list(state.rules.tiles))
    turn = chance.randint(1, len(state.turns) + 1)
    blanks = [square for square, tile in state.board.items() if tile.endswith("?")]
    return chance.choice(
        [
            "pass",
            f"exchange {letter}",
            "challenge valid",
            f"challenge valid by {name}",
            "challenge invalid",
            f"rack {letter * state.rules.rack}",
            f"left {name} {letter}",
            f"overtime {name} {chance.choice([1, 2, 3, 11])}:30",
            f"adjust {name} {chance.randint(-90, 90):+} ruling",
            f"value {letter} {chance.randint(1, 9)}",
            f"swap {state.rules.board.name(chance.choice(blanks or [808]))}",
            f"allow {letter * 2}",
            "note so it went",
            "undo",
            "undo",
            f"fix {turn} pass",
            f"insert {turn} pass",
            f"delete {turn}",
            chance.choice(["end", "end", "end", "end anyway late"]),
        ]
    )


def small_box(name, tiles):
    """A preset with just these tiles, at their usual values, so that an ending is a few turns away."""
    values = preset(name).values
    table = "".join(
        f'"{t}" = {{ count = {tiles.count(t)}, value = {values[t]} }}\n' for t in sorted(set(tiles) - {"?"})
    )
    return read_rules(f'extends = "{name}"\ntile_set = "small"\nblanks = {tiles.count("?")}\n[tiles]\n{table}', "small")
