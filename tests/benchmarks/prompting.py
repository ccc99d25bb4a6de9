"""The prompt, on games of listed words that are typed without squares."""

import gc
import io
import statistics
import time
from collections import Counter

from msgspec.structs import replace
from rich.console import Console

from scorekeeper import new_game
from scorekeeper.cli.recorder.preview import Preview
from scorekeeper.cli.recorder.prompt import Prompt
from scorekeeper.game.entries import Pass, Play
from tests.picking_places import called, presses
from tests.real_words import NAMES, real_game

GAMES = 10


def keys(_folder):
    """Print how often the first offer is right, how many keys the others take, and the time for a key."""
    for rules in ("slovodel", "german-8", "english"):
        games = [real_game(rules, seed) for seed in range(GAMES)]
        gc.freeze()
        counts, times = Counter(), []
        for turns in games:
            prompt = Prompt(new_game(rules, *NAMES))
            prompt.screen.console = Console(file=io.StringIO(), force_terminal=True, width=80)
            for turn in turns:
                if prompt.recording.to_move is None:
                    break
                if turn.words:
                    times += _times_of_keys(prompt, called(turn))
                    pressed = presses(Preview(prompt.recording), called(turn), turn)
                    # An opening play and its mirror image cannot be told apart.
                    counts[None if pressed is None else len(pressed)] += bool(prompt.recording.board)
                prompt.recording.enter(replace(Play(turn.tiles), announced=turn.score) if turn.words else Pass())
                prompt.preview = Preview(prompt.recording)
        plays, times = counts.total(), sorted(times)
        extra = sum(pressed * count for pressed, count in counts.items() if pressed)
        print(
            f"{rules}: first offer right in {counts[0] / plays:.0%} of {plays} plays,"
            f" {extra / plays:.2f} more keys a play, {counts[None]} need a square;"
            f" a key: median {statistics.median(times) * 1000:.0f} ms,"
            f" 99 in 100 under {times[len(times) * 99 // 100] * 1000:.0f} ms, slowest {times[-1] * 1000:.0f} ms"
        )


def _times_of_keys(prompt, line):
    times = []
    for length in range(1, len(line) + 1):
        start = time.process_time()
        prompt.above(line[:length], 24), prompt.below(line[:length])
        times.append(time.process_time() - start)
    return times
