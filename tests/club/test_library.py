"""The club as another front end uses it: no terminal, typed answers, and several threads."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import scorekeeper
from scorekeeper import limits
from scorekeeper.club.questions import UnlikelyScore
from scorekeeper.errors import Remedy
from scorekeeper.game.entries import Adjust, Pass, Play


@pytest.fixture
def hall():
    with scorekeeper.Club("club.db") as club:
        club.tournaments.new("Open", "english", 3)
        club.roster.add("Ann", "Bob", "Cy", "Di")
        club.rounds.pair("manual", tables=[("Ann", "Bob"), ("Cy", "Di")])
        yield club


def test_the_root_loads_nothing_until_it_is_used():
    program = "import sys, scorekeeper; print([name for name in sys.modules if 'scorekeeper.' in name])"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.strip() == "[]"
    assert all(getattr(scorekeeper, name).__name__ == name for name in scorekeeper.__all__)


def test_a_game_takes_values_as_well_as_lines_and_touches_no_file():
    game = scorekeeper.new_game("english", "Anna", "Ben")
    game.enter(Play({807: "C", 808: "A", 809: "T"}, announced=12))
    assert (game.totals, game.to_move, game.board[808]) == ([(3 + 1 + 1) * 2, 0], "Ben", "A")
    answer = game.enter("8G CATZ")
    assert [turn.computed for turn in answer.turns] == [3 + 1 + 1 + 10]
    assert [notice.kind for notice in answer.notices] == ["word"]
    assert [(finding.kind, finding.turn) for finding in game.findings] == [("score", 1), ("word", 2)]
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "entry",
    [
        Play({101: "A", 102: "T"}, player=0),
        Play({808: "Ж", 809: "T"}),
        Play({9999: "A"}),
        Play({}),
        Pass(player=1),
        Adjust(10**9, player=0),
        Adjust(1, player=3),
        None,
    ],
)
def test_a_value_is_held_to_the_rules_as_a_line_is(hall, entry):
    game = hall.games.record("english", "Anna", "Ben")
    with pytest.raises(scorekeeper.ScorekeeperError):
        game.enter(entry)
    assert hall.games.resume(game.number).game.log == ()


def test_a_question_is_a_value_that_is_answered_by_calling_again(hall):
    with pytest.raises(UnlikelyScore) as asked:
        hall.results.enter({"Ann": 41, "Bob": 380})
    assert (asked.value.score, hall.results.tables_out().tables) == (41, [1, 2])
    assert [notice.kind for notice in hall.results.enter("Ann 41 Bob 380", confirmed=True)] == ["stored"]
    assert (hall.standings()[0].name, hall.standings()[0].spread) == ("Bob", 380 - 41)


def test_an_error_names_its_remedy_and_no_flag(hall):
    with pytest.raises(scorekeeper.Illegal) as refused:
        hall.rounds.pair("swiss")
    assert refused.value.remedy == Remedy("pair-after-round", 0) and "--" not in str(refused.value)


def test_a_setting_out_of_range_never_reaches_the_log(hall):
    with pytest.raises(scorekeeper.Unreadable):
        hall.tournaments.change(table_size=9)
    assert hall.tournaments.event().settings.table_size == 2


def test_audit_file_names_the_file_and_the_line():
    Path("a.gcg").write_text("#player1 a A\n#player2 b B\n>a: 8G CAT +12 12\n", encoding="utf-8")
    assert [(each.line, each.computed) for each in scorekeeper.audit_file("a.gcg").findings] == [(3, 10)]
    Path("b.gcg").write_text("#player1 a A\n#player2 b B\n>a: 8G ÖL +20 20\n", encoding="utf-8")
    with pytest.raises(scorekeeper.Unreadable, match=r"b\.gcg, line 3"):
        scorekeeper.audit_file(Path("b.gcg"))
    assert scorekeeper.audit_file("b.gcg", "german").findings == []


def test_threads_share_one_club_and_each_has_its_own_language(hall):
    def record(language):
        with scorekeeper.speaking(language):
            game = hall.games.record("slovodel", "A", "B")
            for _turn in range(20):
                game.enter("pass")
            return hall.season(ladder=True).title

    with ThreadPoolExecutor(6) as pool:
        titles = list(pool.map(record, ["en", "ru", "de"] * 2))
    assert titles == ["Club ladder", "Таблица клуба", "Vereinsrangliste"] * 2
    assert [game.turns for game in hall.games.listed()] == [20] * 6


def test_both_ways_of_importing_a_roster_agree(club):
    Path("roster.csv").write_text("Name\nCy\n", encoding="utf-8")
    club("tournament", "new", "Open", "--rules", "english", "--rounds", 1)
    club("players", "add", "Ann", "--division", "Open")
    assert club("import", "roster.csv", "--dry-run").out == club("players", "import", "roster.csv").out
    assert {player["division"] for player in club.json("players", "list")} == {"Open"}


def test_an_archive_past_the_limit_of_other_files_comes_back(hall, monkeypatch):
    for _game in range(30):
        hall.games.record("english", "Anna", "Ben").enter("8G CAT")
    hall.files.export("all.json")
    monkeypatch.setattr(limits, "FILE_BYTES", Path("all.json").stat().st_size // 5)
    with scorekeeper.Club("laptop.db") as laptop:
        assert [imported.error for imported in laptop.files.import_("all.json")] == [None]
        assert laptop.games.listed() == hall.games.listed()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("roster.csv", "Name;Rating\nИванов Иван;1500\nОльга Смирнова;1400\n"),
        ("a.t", "Иванов Иван 1500 2; 400\nОльга Смирнова 1400 1; 300\n"),
        ("a.tou", "*M01.02.2026 Кубок\n*A\nИванов Иван 2400 2\nОльга Смирнова 300 1\n"),
        ("a.gcg", "#player1 a Иванов Иван\n#player2 b Ольга Смирнова\n>a: 8G CAT +10 10\n>a: (Q) +20 30\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16"])
def test_russian_names_are_read_under_english_rules(club, name, text, encoding):
    if name == "roster.csv":
        club("tournament", "new", "Open", "--rules", "english", "--rounds", 1)
    Path(name).write_bytes(text.encode(encoding))
    club("import", name)
    assert list(club.records()) == ["Иванов Иван", "Ольга Смирнова"]


@pytest.mark.parametrize("name", ["Андрeй", "Bo 🙂🙂"])
def test_utf_8_is_read_however_odd_its_text(club, name):
    Path("roster.csv").write_text(f"Name\n{name}\n", encoding="utf-8")
    club.open_event("Ann")
    club("import", "roster.csv")
    assert list(club.records()) == ["Ann", name]


def test_a_beginners_arguments_store_nothing_wrong(hall):
    assert hall.words.judge("CAT", "en").valid and list(hall.words.lookup("CAT", "en")) == ["CAT"]
    with pytest.raises(scorekeeper.Unreadable):
        hall.rounds.pair("koth")
    with pytest.raises(TypeError):
        hall.roster.add("Gus", ratng=1500)
    hall.games.record("english", "Anna", "Ben").enter(Pass(at="19:30"))
    hall.files.export("all.json")
    assert hall.files.import_("all.json")[0].error is None and len(hall.roster.listed()) == 4
