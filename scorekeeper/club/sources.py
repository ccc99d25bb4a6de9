"""The files that are given to be audited or imported, and the games in them."""

import glob
import os
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.audit.findings import Audited, audited
from scorekeeper.club.opening import Opening, lexicon_for, unplayed_game, with_list
from scorekeeper.club.recording import Recording
from scorekeeper.errors import Unreadable
from scorekeeper.formats.files import lines_of, read_text
from scorekeeper.formats.gcg.reading import declared_rules, read_gcg
from scorekeeper.formats.typed.entries import Request
from scorekeeper.game.scoring import UnknownValue
from scorekeeper.language import _
from scorekeeper.rules.loading import preset
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store.database import Database
from scorekeeper.store.tile_values import with_remembered_values
from scorekeeper.store.word_lists import find_lexicon, open_lexicon

if TYPE_CHECKING:
    from scorekeeper.formats.spreadsheets.spreadsheet import Spreadsheet

SPREADSHEET_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm")
GAME_ENDINGS = (".gcg", ".txt", *SPREADSHEET_ENDINGS)

FilePath = str | os.PathLike[str]


def expand(paths: Iterable[FilePath], endings: Collection[str]) -> list[Path]:
    """Folders are searched for files with these endings. Wildcards are matched, because the Windows shell does not."""
    found: list[Path] = []
    for path in _matches(paths):
        inside = _files_in(path, endings) if path.is_dir() else []
        # An empty folder stays, to be reported when it is read.
        found += inside or [path]
    return found


def _matches(paths: Iterable[FilePath]) -> Iterator[Path]:
    for path in paths:
        text = os.fspath(path)
        has_wildcards = ("*" in text or "?" in text) and not Path(text).exists()
        matches = sorted(glob.glob(text.replace("[", "[[]"))) if has_wildcards else []  # noqa: PTH207
        yield from map(Path, matches or [text])


def _files_in(folder: Path, endings: Collection[str]) -> list[Path]:
    """Without hidden files, Excel's lock files, and the divisions that a config.tsh brings in by itself."""
    files = [file for file in folder.rglob("*") if file.suffix.lower() in endings and file.name[0] not in ".~"]
    tsh_folders = {file.parent for file in files if file.suffix.lower() == ".tsh"}
    return sorted((file for file in files if not (file.suffix.lower() == ".t" and file.parent in tsh_folders)), key=str)


class GameReader:
    """Reads logs, score sheets and typed games. `rules` and `lexicon` are those that the user named."""

    def __init__(self, db: Database, rules: RuleSet | None, lexicon: str | None) -> None:
        self.db, self.rules = db, rules
        self.lexicon = open_lexicon(db, lexicon) if lexicon else None
        self.code_page = rules.code_page if rules else "cp1252"
        self._named_list = cache(lambda name: find_lexicon(db, name))

    def read(self, path: Path) -> Audited:
        """The game in a file, with its findings. Raises Unreadable or Illegal."""
        ending = path.suffix.lower()
        if ending == ".gcg":
            return self._log(path)
        if ending == ".txt":
            return self._typed_game(path)
        if ending in SPREADSHEET_ENDINGS:
            from scorekeeper.formats.spreadsheets.reading import read_spreadsheet

            return self.score_sheet(read_spreadsheet(path, self.code_page, ["score sheet"]))
        if path.is_dir():
            raise Unreadable(_("There is nothing in this folder that can be read."))
        raise Unreadable(_("This kind of file cannot be read. A game is a .gcg, .txt, .csv or .xlsx file."))

    def _log(self, path: Path) -> Audited:
        """Its words are checked only against a list that is named, by the user or by the log. Any other is a guess."""
        text = read_text(path, self.code_page)
        game = read_gcg(text, self._with_unknown_values(self.rules or declared_rules(text)))
        named = next((value for key, value in game.pragmas if key == "lexicon"), None)
        lexicon = self.lexicon or (self._named_list(named) if named else None)
        return audited(with_list(game, lexicon), lexicon)

    def _typed_game(self, path: Path) -> Audited:
        lines = enumerate(lines_of(read_text(path, self.code_page)), 1)
        rules, players = Opening(self.rules, folder=path.parent).completed(lines)
        lexicon = self.lexicon.name if self.lexicon else None
        recording = Recording(self.db, unplayed_game(self.db, with_remembered_values(self.db, rules), players, lexicon))
        for number, line in lines:
            if recording.enter(line, number) == Request("quit"):
                break
        return audited(recording.game, recording.lexicon)

    def score_sheet(self, spreadsheet: "Spreadsheet") -> Audited:
        """The game on a score sheet, with its board rebuilt. Raises Unreadable."""
        from scorekeeper.formats.spreadsheets.score_sheets import read_score_sheet

        rules = self._with_unknown_values(self.rules or preset("english"))
        # Any list of the language helps to find the squares, though it may not judge the words.
        guide = self.lexicon or lexicon_for(self.db, rules, None) or self._named_list(rules.words.language)
        try:
            return audited(with_list(read_score_sheet(spreadsheet, rules, guide), self.lexicon), self.lexicon)
        except UnknownValue as unknown:
            message = _("The value of {letter} is not known. Give it in a rule file, or once while recording a game.")
            raise Unreadable(message.format(letter=unknown.letter)) from None

    def _with_unknown_values(self, rules: RuleSet) -> RuleSet:
        return rules if rules.values_known else with_remembered_values(self.db, rules)
