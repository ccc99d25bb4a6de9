"""`audit` and our exports beside MAGPIE, a C program that recomputes every score of a GCG log that it loads.

MAGPIE names its built program, `bin/magpie`. Its `data` folder, with the lexicon TWL06, stands beside `bin`.
"""

import os
import resource
import statistics
import subprocess
import time
from itertools import product
from pathlib import Path

from scorekeeper.formats.gcg.writing import write_gcg
from scorekeeper.game.replay import replay
from scorekeeper.rules.loading import preset
from tests.benchmarks.measuring import ENVIRONMENT, scorekeeper
from tests.dealer import deal
from tests.eventful import eventful
from tests.playing import typed

LOGS = 2_500
GAMES = 250
ROUNDS = 7
# Its quickest way: no word map to load, no thread for each command, and no settings saved after each.
SETTINGS = ["set", "-lex", "TWL06", "-wmp", "false", "-mode", "sync", "-savesettings", "false"]


def audit_beside_magpie(folder):
    """Print both rates and processor times on dealt games, whose logs are written under the folder."""
    if not os.environ.get("MAGPIE"):
        print("audit beside MAGPIE: skipped, because the variable MAGPIE does not name a built bin/magpie")
        return
    logs = folder / "beside-magpie"
    logs.mkdir()
    games = [deal(preset("naspa"), seed) for seed in range(GAMES)]
    for number in range(LOGS):
        lines = ["#player1 p1 Anna", "#player2 p2 Ben", *games[number % GAMES].gcg]
        (logs / f"{number}.gcg").write_text("\n".join(lines) + "\n", encoding="utf-8")
    compare(Path(os.environ["MAGPIE"]).resolve(), logs.resolve())


def exports_in_magpie(folder):
    """Print how many exports MAGPIE loads, of dealt games that were typed without racks."""
    if not os.environ.get("MAGPIE"):
        print("exports in MAGPIE: skipped, because the variable MAGPIE does not name a built bin/magpie")
        return
    magpie = Path(os.environ["MAGPIE"]).resolve()
    for name, counted in product(("wespa", "naspa"), (False, True)):
        logs = [(folder / f"export-{name}-{seed}.gcg").resolve() for seed in range(GAMES)]
        for seed, log in enumerate(logs):
            lines, _racks = eventful(preset(name), seed, counted=counted)
            game = typed(name, *lines)
            log.write_text(write_gcg(game, replay(game)), encoding="utf-8")
        answers = _answers(magpie, logs)
        loaded, exchanges = sum("(error" not in answer for answer in answers), "counted" if counted else "named"
        print(f"MAGPIE loads {loaded} of {GAMES} exports under {name}, with the exchanged tiles {exchanges}")


def _answers(magpie, logs):
    """What MAGPIE prints for each log. The paths are absolute, because it tries to download anything else."""
    done = subprocess.run(
        [magpie, *SETTINGS, "-printonfinish", "true"],
        input="".join(f"load {log}\n" for log in logs),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=magpie.parents[1],
        encoding="utf-8",
        errors="replace",
    )
    answers = done.stdout.split("finished load")[1:]
    assert len(answers) == len(logs), done.stdout[-500:]
    return answers


def compare(magpie, logs):
    """Both programs on a folder of logs in turns, after a round that warms the caches."""
    # MAGPIE tries to download whatever is not a path.
    loads = [f"load {log.resolve()}\n" for log in sorted(logs.glob("*.gcg"))]
    ours, theirs = [], []
    for _round in range(ROUNDS + 1):
        ours.append(_timed(scorekeeper(logs / "none.db", "audit", logs)))
        theirs.append(_timed([magpie, *SETTINGS], cwd=magpie.parents[1], input="".join(loads)))
    our_wall, our_processor = map(statistics.median, zip(*ours[1:]))
    their_wall, their_processor = map(statistics.median, zip(*theirs[1:]))
    print(f"audit: {len(loads) / our_wall:.0f} games a second, {our_processor:.2f} s of processor time")
    print(f"MAGPIE: {len(loads) / their_wall:.0f} games a second, {their_processor:.2f} s of processor time")
    print(f"{their_wall / our_wall:.2f} times its rate, {our_processor / their_processor:.2f} times its processor time")


def _timed(command, **options):
    """Seconds on the clock, and on all processors. Either program names a log that it refuses on standard error."""
    start, used = time.perf_counter(), _processor_time()
    done = subprocess.run(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, env=ENVIRONMENT, **options
    )
    seconds = time.perf_counter() - start, _processor_time() - used
    assert done.returncode == 0 and not done.stderr, (command, done.returncode, done.stderr[:500])
    return seconds


def _processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
