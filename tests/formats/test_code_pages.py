"""Text files that Windows saved in a code page."""

from pathlib import Path

import pytest

from scorekeeper.formats.files import read_text
from scorekeeper.language import speaking
from scorekeeper.rules.loading import preset


@pytest.mark.parametrize(
    ("rules", "language", "names", "code_page"),
    [
        ("slovodel", "en", "Пётр", "cp1251"),
        ("slovodel", "ru", "Ян", "cp1251"),
        ("english", "ru", "Пётр\nЮля", "cp1251"),
        ("german-8", "en", "Jörg Roth", "cp1252"),
        ("naspa", "de", "Jörg", "cp1252"),
        ("polish", "en", "Michał Żak", "cp1250"),
        ("german-8", "ru", "Иванов Иван\nОльга Смирнова", "cp1251"),
        ("english", "en", "Иванов Иван\nОльга Смирнова", "cp1251"),
        ("english", "en", "Jürgen Weiß\nJosé Núñez", "cp1252"),
        ("german-8", "de", "Пётр", "utf-8"),
        ("slovodel", "ru", "Jörg", "utf-16"),
    ],
)
def test_the_languages_choose_the_code_page(rules, language, names, code_page):
    Path("roster.csv").write_bytes(f"Name\n{names}\n".encode(code_page))
    with speaking(language):
        assert read_text(Path("roster.csv"), preset(rules)) == f"Name\n{names}\n"


@pytest.mark.parametrize(
    ("file", "text", "language"),
    [
        ("a.txt", "rules german-8\nplayers Jörg, Ann\nH8 DA\nend anyway late\n", "en"),
        ("a.gcg", "#player1 a Jörg\n#player2 b Ann\n#tile-distribution german\n>a: 8H DA +4 4\n", "en"),
        ("a.gcg", "#character-encoding ISO-8859-1\n#player1 a Jörg\n#player2 b Ann\n>a: 8H DO +6 6\n", "ru"),
    ],
)
def test_a_game_that_names_its_rules_or_its_code_page_is_read_by_them(club, file, text, language):
    Path(file).write_bytes(text.encode("cp1252"))
    club("--lang", language, "import", file)
    assert [player["name"] for player in club.json("show", 1)["players"]] == ["Jörg", "Ann"]


def test_a_tsh_config_that_names_latin_1_is_read_by_it(club):
    Path("config.tsh").write_bytes(b"division a a.t\nconfig tfile_encoding = 'latin1'\n")
    Path("a.t").write_bytes("Jörg 1500 2; 400\nAnn 1400 1; 300\n".encode("latin-1"))
    club("--lang", "ru", "import", "config.tsh")
    assert list(club.records()) == ["Jörg", "Ann"]
