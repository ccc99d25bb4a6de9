"""Score sheets and recounts of dealt games of listed words. Times are processor time within one process."""

import gc
import statistics
import time
from random import Random

from scorekeeper import Club
from scorekeeper.club.checking.recount import RecountOptions
from tests.real_words import NAMES, real_game, rows_of, save_board, save_sheet

RULES = ("english", "german-8", "slovodel", "erudit", "english-super")
GAMES = 8


def _a_play(chance, rows, letters=0):
    return chance.choice([row for row in rows[2:] if row[2] and len(row[1].split()[0]) >= letters])


def clean(chance, turns):
    return [rows_of(turns)]


def slip(chance, turns):
    _a_play(chance, rows := rows_of(turns))[2] += chance.choice([-2, -1, 1, 2, 3, 10])
    return [rows]


def misspelt(chance, turns):
    row = _a_play(chance, rows := rows_of(turns), letters=4)
    row[1] = row[1][:2] + row[1][3:]
    return [rows]


def missing(chance, turns):
    _a_play(chance, rows := rows_of(turns))[1] = ""
    return [rows]


def all_wrong(chance, turns):
    return [[[name, words, score and score + chance.randint(1, 9)] for name, words, score in rows_of(turns)]]


def two_sheets(chance, turns):
    first, second = (rows_of(turns, [name]) for name in NAMES)
    chance.choice([row for row in second if row[2]])[2] += 3
    return [first, second]


def with_board(chance, turns):
    """Scores alone, where the rules allow that."""
    [rows] = slip(chance, turns)
    if all(len(turn.words) < 2 for turn in turns):
        rows = [[name, "", score] for name, _words, score in rows]
    return [rows]


def sheets(folder):
    for rules in RULES:
        games = [real_game(rules, seed) for seed in range(GAMES)]
        # The dealer's tables are no part of a director's process, and collecting them would be timed.
        gc.freeze()
        print(f"{rules}, {statistics.mean(map(len, games)):.0f} turns:")
        for flaw in (clean, slip, misspelt, missing, two_sheets, with_board, all_wrong):
            runs = [_recounted(folder, rules, turns, flaw, Random(seed)) for seed, turns in enumerate(games)]
            seconds, settled, unfair = zip(*runs)
            print(
                f"  {flaw.__name__}: mean {statistics.mean(seconds):.2f} s, slowest {max(seconds):.2f} s; "
                f"every score right in {sum(settled)} of {GAMES}; certain and wrong in {sum(unfair)}"
            )


def _recounted(folder, rules, turns, flaw, chance):
    paths = [save_sheet(folder / f"{number}.csv", rows) for number, rows in enumerate(flaw(chance, turns))]
    board = save_board(folder / "board.txt", rules, turns) if flaw is with_board else None
    with Club(folder / "none.db") as club:
        start = time.process_time()
        game = club.games.recount(*paths, options=RecountOptions(rules=rules, board=board)).game
        seconds = time.process_time() - start
    scores = [turn.score for turn in turns]
    accused = [finding for finding in game.findings if finding.kind == "score" and finding.certain]
    unfair = any(finding.computed != scores[finding.turn - 1] for finding in accused)
    return seconds, [turn.computed for turn in game.state.turns[: len(turns)]] == scores, unfair
