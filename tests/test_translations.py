import json
import re
from pathlib import Path
from string import Formatter

import pytest

from scorekeeper.entry_usage import USAGE
from scorekeeper.formats.spreadsheets.headings import heading
from scorekeeper.formats.typed.keywords import meaning
from scorekeeper.language import _, ngettext, speaking
from tools import catalogues

each_language = pytest.mark.parametrize("language", catalogues.TRANSLATED)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@each_language
def test_no_translation_is_missing_or_stale(language):
    written = catalogues.read(language)
    assert {m.id for m in written if m.id} == {m.id for m in catalogues.in_source() if m.id}
    assert catalogues.untranslated(written) == []


@each_language
def test_translations_keep_fields_and_what_has_to_be_typed(language):
    def fixed(text):
        fields = {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}
        return fields, set(re.findall(r"--[a-z-]+|scorekeeper (?:record|pair|export|import|accept|prefer|games)", text))

    for message in catalogues.read(language):
        if message.id and ("click", None) not in message.locations:
            assert all(fixed(text) == fixed(forms(message.id)[-1]) for text in forms(message.string)), message.id


@each_language
def test_the_entries_that_help_shows_can_be_typed(language):
    with speaking(language):
        assert [meaning(_(usage).split()[0].strip(",")) for usage in USAGE.values()] == list(USAGE)


@each_language
def test_translated_headings_can_be_read_back(language):
    english = ["Tournament", "Round", "Game", "Date", "Player {number}", "Score {seat}", "Name", "Rating", "Club"]
    english += ["Division", "Word", "Score", "Total", "Square", "Player", "Winner", "Table"]
    meant = [heading(text.format(number=1, seat=1)) for text in english]
    with speaking(language):
        assert [heading(_(text, number=1, seat=1)) for text in english] == meant


@pytest.mark.parametrize("language", ["en", *catalogues.TRANSLATED])
def test_an_exported_score_sheet_is_read_back(club, language):
    club.record("english", "8G CAT", "exchange 2", "8G CATS", "9H TO")
    club("--lang", language, "export", "game.xlsx", "--game", 1)
    [game] = club.json("audit", "game.xlsx")
    assert [(player["name"], player["computed"]) for player in game["players"]] == [("Anna", 16), ("Ben", 8)]


def test_russian_has_three_plural_forms():
    with speaking("ru"):
        said = [
            ngettext("This lays {count} tile.", "This lays {count} tiles.", n).replace(str(n), "")
            for n in (1, 2, 5, 21)
        ]
    assert len(set(said)) == 3 and said[0] == said[3]


@pytest.mark.parametrize(
    ("arguments", "env"),
    [
        (["--lang", "ru"], {}),
        ([], {"SCOREKEEPER_LANG": "ru"}),
        ([], {"SCOREKEEPER_LANG": "", "LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "ru_RU.UTF-8"}),
    ],
)
def test_help_is_translated_however_the_language_is_chosen(club, arguments, env):
    text = club.process(*arguments, "show", "--help", env=env).stdout.decode()
    assert re.search("[а-я]", text) and not re.search("Usage|Options|Show|Examples|Print", text)


@each_language
def test_json_keys_and_stored_data_do_not_change_with_the_language(club, language):
    for each in ("en", language):
        club("--lang", each, "record", "--rules", "wespa", "A", "B", typed="8G CAT 12\nchallenge valid\nend anyway x\n")
    club("--lang", language, "export", "all.json")
    stored = json.loads(Path("all.json").read_text(encoding="utf-8"))["games"]
    one, other = ([entry | {"at": None} for entry in game["log"]] for game in stored)
    english, translated = club.json("show", 1), club.json("--lang", language, "show", 1)
    assert one == other and english | {"findings": 0} == translated | {"findings": 0}
    assert english["findings"][0]["message"] != translated["findings"][0]["message"]


@each_language
@pytest.mark.parametrize("file", ["event.xlsx", "results.csv"])
def test_a_translated_export_is_read_back(club, language, file):
    club.open_event("Anna", "Ben", "Clara", "Dirk", "Eva")
    club("pair")
    club("record", "--table", 1, typed="8G CAT 12\nend anyway x\n")
    club("result", 2, 400, 300)
    club("--lang", language, "export", file)
    assert "Rows read: 3. New or changed: 0." in club("import", file).out
