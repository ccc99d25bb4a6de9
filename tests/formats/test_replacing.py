"""An export loses no file, and leaves none of its own behind."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from scorekeeper.formats.files import replacing

ROUND_1 = "Ann 1710 2; 400\nBob 1580 1; 350\n"
ROUND_2 = "Ann 1710 2 2; 400 411; password KEY\nBob 1580 1 1; 350 422\n"
SLOW_WRITER = """
import sys
from pathlib import Path
from scorekeeper.formats.files import replacing
with replacing(Path("out/event.csv")) as scratch:
    scratch.write_bytes(b"slow")
    print(flush=True)
    sys.stdin.read()
"""


def files_in(folder):
    return {path.name: path.read_bytes().decode("latin-1") for path in Path(folder).iterdir()}


@pytest.fixture
def hall(club):
    Path("out").mkdir()
    Path("out/open.t").write_bytes(ROUND_1.encode())
    Path("out/config.tsh").write_bytes(b"division a open.t\nconfig max_rounds = 3\n")
    club("import", "out")
    return club


@contextmanager
def slow_writer():
    command = [sys.executable, "-c", SLOW_WRITER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline()
        yield writer


def test_whatever_is_replaced_is_kept_once(hall):
    Path("out/open.t").write_bytes(ROUND_2.encode())
    answer = hall("export", "out/config.tsh")
    assert "open.t.1.bak" in answer.out + answer.err
    first = files_in("out")
    assert set(first) == {"config.tsh", "config.tsh.1.bak", "open.t", "open.t.1.bak"}
    assert first["open.t.1.bak"] == ROUND_2 and "division a open.t" in first["config.tsh"]
    hall("export", "out/config.tsh")
    assert files_in("out") == first
    for text in (ROUND_2, ROUND_1, ROUND_2):
        Path("out/open.t").write_bytes(text.encode())
        hall("export", "out/config.tsh")
    assert files_in("out") == first | {"open.t.2.bak": ROUND_1}
    hall("import", "out")
    assert len(hall.json("tournament", "list")) == 1


def test_a_new_division_takes_no_file_of_another(hall):
    Path("out/config.tsh").write_bytes(b"division z a.t\n")
    Path("out/a.t").write_bytes(ROUND_2.encode())
    assert "out of the config: z" in hall("export", "out/config.tsh").err
    assert files_in("out")["a.t"] == ROUND_2


@pytest.mark.parametrize("file", ["../a.t", "config.tsh"])
def test_a_config_cannot_send_a_division_elsewhere(hall, file):
    Path("out/config.tsh").write_text(f"division a {file}\n", encoding="utf-8")
    before = files_in("out")
    hall("export", "out/config.tsh", code=2)
    assert files_in("out") == before and not Path("a.t").exists()


def test_a_writer_that_is_killed_leaves_the_old_file_whole(hall):
    Path("out/event.csv").write_bytes(b"old")
    with slow_writer() as writer:
        writer.kill()
    assert Path("out/event.csv").read_bytes() == b"old"


def test_a_writer_that_fails_leaves_nothing():
    with pytest.raises(ZeroDivisionError), replacing(Path("event.csv")) as temporary:
        temporary.write_bytes(b"half")
        raise ZeroDivisionError
    assert files_in(".") == {}


@pytest.mark.parametrize("command", ["export", "backup"])
def test_no_file_of_the_users_is_removed(hall, command):
    for name in ".2025-club.json", ".notes", ".scorekeeper-0123456789abcdef.lock":
        Path("out", name).write_bytes(b"mine")
    before = set(files_in("out"))
    hall(command, "out/club.json")
    assert set(files_in("out")) == before | {"club.json"}


def test_an_export_has_the_permissions_of_any_new_file(hall):
    Path("out/ordinary").touch()
    hall("export", "out/event.csv")
    assert Path("out/event.csv").stat().st_mode == Path("out/ordinary").stat().st_mode


def test_a_writer_that_is_still_at_work_is_left_alone(hall):
    with slow_writer() as writer:
        hall("export", "out/event.csv")
        assert b"Ann" in Path("out/event.csv").read_bytes()
    assert writer.returncode == 0 and files_in("out")["event.csv"] == "slow" and len(files_in("out")) == 3


def test_writers_at_once_never_mix():
    def write(letter):
        with replacing(Path(f"{letter}.txt")) as scratch:
            for _part in range(5):
                with scratch.open("a", encoding="utf-8") as file:
                    file.write(letter)

    letters = [one + other for one in "abcdefgh" for other in "abcdefgh"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, letters))
    assert files_in(".") == {f"{letter}.txt": letter * 5 for letter in letters}
