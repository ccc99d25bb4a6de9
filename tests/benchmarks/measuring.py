"""Timing whole processes. Peak memory comes from wait4, so this runs on Linux only."""

import os
import resource
import statistics
import subprocess
import sys
import time

# Installed programs have their bytecode.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
# A process inherits its parent's peak, so a small one starts it.
_MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_pid, status, usage = os.wait4(process.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


def python(*arguments):
    return [sys.executable, *map(str, arguments)]


def scorekeeper(db, *arguments):
    return python("-m", "scorekeeper", "--db", db, *arguments)


def once(command, code=0, typed=None):
    """Seconds and megabytes."""
    done = subprocess.run(
        python("-c", _MEASURE, *command), input=typed, capture_output=True, env=ENVIRONMENT, check=True
    )
    seconds, megabytes, exit_code = map(float, done.stdout.split())
    assert exit_code == code, command
    return seconds, megabytes


def in_turns(commands, times, code=0):
    """For each, the median time and the peak memory. Taking turns spreads the machine's moods evenly."""
    rounds = [[once(command, code) for command in commands] for _round in range(times + 1)][1:]
    return [(statistics.median(s for s, _mb in own), max(mb for _s, mb in own)) for own in zip(*rounds)]


def processor_seconds(command):
    """Other work on the machine changes this much less than it changes the time on the clock."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=ENVIRONMENT, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
