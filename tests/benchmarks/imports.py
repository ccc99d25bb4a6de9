"""Long games, and many of them: in from files, and from laptop to laptop."""

from random import Random

from scorekeeper.rules.loading import preset
from tests.benchmarks.measuring import once, scorekeeper
from tests.dealer import deal


def logs(folder):
    """100 dealt games, each time between other players, so that no two files are the same game."""
    dealt, seconds = [deal(preset("naspa"), seed) for seed in range(100)], {}
    for count in (2_500, 25_000):
        (files := folder / f"import-{count}").mkdir()
        for number in range(count):
            players = [f"#player1 p1 Anna {number // 100}", f"#player2 p2 Ben {number % 7}"]
            (files / f"{number}.gcg").write_text("\n".join([*players, *dealt[number % 100].gcg]), encoding="utf-8")
        seconds[count], megabytes = once(scorekeeper(folder / f"import-{count}.db", "import", files))
        print(f"import of {count} logs: {seconds[count]:.1f} s, {megabytes:.0f} MB")
    print(f"ten times the logs take {seconds[25_000] / seconds[2_500]:.1f} times as long")
    archive = folder / "all.json"
    for name, command in {
        "export of their JSON": scorekeeper(folder / "import-25000.db", "export", archive),
        "merging it": scorekeeper(folder / "merged.db", "import", archive),
        "merging it again": scorekeeper(folder / "merged.db", "import", archive),
        "verify": scorekeeper(folder / "merged.db", "verify"),
    }.items():
        print("{}: {:.1f} s, {:.0f} MB".format(name, *once(command)))


def long_game(folder):
    chance, plays = Random(0), deal(preset("slovodel"), 0).lines[:15]
    others = ["pass", "pass", "exchange 2", "note a remark", "adjust P1 -1 late"]
    for count, code in ((200, 0), (2_000, 0), (5_100, 2)):
        lines = ["rules slovodel", "players P1, P2", *plays, *chance.choices(others, k=count - len(plays))]
        (file := folder / "long.txt").write_text("\n".join(lines), encoding="utf-8")
        imported, _mb = once(scorekeeper(folder / f"long-{count}.db", "import", file), code)
        piped, _mb = once(scorekeeper(folder / f"piped-{count}.db", "record"), code, file.read_bytes())
        print(f"a typed game of {count} entries: import {imported:.2f} s; through a pipe, each on disk: {piped:.2f} s")
