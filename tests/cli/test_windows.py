"""What differs on Windows, as far as it can be tried anywhere."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from scorekeeper import language
from tests.conftest import Club


def test_cyrillic_paths_and_pipes_under_a_legacy_code_page():
    Path("Мой клуб").mkdir()
    club, legacy = Club("Мой клуб/база.db"), {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
    done = club.process("record", "--rules", "slovodel", "Аня", "Jörg", typed="З8 ДОМ\r\n", env=legacy)
    assert done.returncode == 0 and "Аня 5, Jörg 0" in done.stdout.decode()
    assert "×3" in club.process("show", 1, env=legacy).stdout.decode()
    club("export", "Мой клуб/итоги.xlsx")


def test_wildcards_and_spawned_workers(club):
    for number in range(400):
        Path(f"{number:03}.gcg").write_text(
            f"#player1 a А\n#player2 b B\n>a: 8G CAT +{10 + number % 2}", encoding="utf-8"
        )
    program = "import multiprocessing, os; multiprocessing.set_start_method('spawn'); os.cpu_count = lambda: 2\n"
    program += "from scorekeeper.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "--lang", "de", "audit", "*.gcg", "--json"], capture_output=True
    )
    games = json.loads(done.stdout)
    assert done.returncode == 1 and [game["source"] for game in games] == [f"{number:03}.gcg" for number in range(400)]
    assert [len(game["findings"]) for game in games] == [0, 1] * 200 and "announced" not in games[-1]["findings"][0][
        "message"
    ]


def test_the_language_follows_windows(monkeypatch):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    windows = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x419))
    monkeypatch.setattr("ctypes.windll", windows, raising=False)
    monkeypatch.setattr(language, "sys", SimpleNamespace(platform="win32"))
    assert language.system_language() == "ru"
