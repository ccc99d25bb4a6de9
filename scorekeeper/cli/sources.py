"""The files that `audit` and `import` are given, and the games in them."""

import glob
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from scorekeeper.audit.findings import Audited, audited
from scorekeeper.cli.recorder.recording import lexicon_for, with_list
from scorekeeper.errors import Unreadable
from scorekeeper.formats.files import read_text
from scorekeeper.formats.gcg.reading import declared_rules, read_gcg
from scorekeeper.formats.spreadsheets.reading import ENDINGS, read_spreadsheet
from scorekeeper.formats.spreadsheets.spreadsheet import Spreadsheet
from scorekeeper.game.scoring import UnknownValue
from scorekeeper.language import _
from scorekeeper.rules.loading import preset
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store.database import Database
from scorekeeper.store.games import with_remembered_values
from scorekeeper.store.word_lists import find_lexicon, open_lexicon

GAME_ENDINGS = (".gcg", ".txt", *ENDINGS)


def expand(paths: Sequence[str], endings: Collection[str]) -> Iterator[Path]:
    """Folders are searched, and wildcards matched here, because the Windows shell does not."""
    for text in paths:
        wild = ("*" in text or "?" in text) and not Path(text).exists()
        for path in map(Path, sorted(glob.glob(text.replace("[", "[[]"))) or [text] if wild else [text]):  # noqa: PTH207
            if not path.is_dir():
                yield path
                continue
            inside = [file for file in path.rglob("*") if file.suffix.lower() in endings and file.name[0] not in ".~"]
            inside.sort(key=str)
            configs = {file.parent for file in inside if file.suffix.lower() == ".tsh"}
            yield from [file for file in inside if not (file.suffix.lower() == ".t" and file.parent in configs)] or [
                path
            ]


class GameReader:
    def __init__(self, db: Database, rules: RuleSet | None, lexicon: str | None) -> None:
        self.db, self.rules = db, rules
        self.lexicon = open_lexicon(db, lexicon) if lexicon else None
        self._named_list = cache(lambda name: find_lexicon(db, name))
        self._texts: dict[Path, str] = {}

    @property
    def code_page(self) -> str:
        return self.rules.code_page if self.rules else "cp1252"

    def read_ahead(self, paths: Sequence[Path]) -> None:
        """Decoding and replaying in turns push each other out of the processor's cache, which costs a tenth."""
        for path in paths:
            if path.suffix.lower() == ".gcg":
                # `read` meets the fault again, and reports it.
                with suppress(Unreadable):
                    self._texts[path] = read_text(path, self.code_page)

    def read(self, path: Path) -> Audited:
        ending = path.suffix.lower()
        if ending == ".gcg":
            return self._log(path)
        if ending in ENDINGS:
            return self.score_sheet(read_spreadsheet(path, self.code_page, ["score sheet"]))
        if path.is_dir():
            raise Unreadable(_("There is nothing in this folder that can be read."))
        if ending != ".txt":
            raise Unreadable(_("This kind of file cannot be read. A game is a .gcg, .txt, .csv or .xlsx file."))
        from scorekeeper.cli.recorder.piped import read_typed_file

        game = read_typed_file(self.db, path, self.rules, self.lexicon.name if self.lexicon else None)
        return audited(game, self._named_list(game.word_list.name) if game.word_list else None)

    def _log(self, path: Path) -> Audited:
        """Its words are checked only against a list that is named, by the user or by the log. Any other is a guess."""
        text = self._texts.pop(path, None) or read_text(path, self.code_page)
        rules = self.rules or declared_rules(text)
        game = read_gcg(text, self._with_unknown_values(rules))
        named = next((value for key, value in game.pragmas if key == "lexicon"), None)
        lexicon = self.lexicon or (self._named_list(named) if named else None)
        return audited(with_list(game, lexicon), lexicon)

    def score_sheet(self, spreadsheet: Spreadsheet) -> Audited:
        from scorekeeper.formats.spreadsheets.score_sheets import read_score_sheet

        rules = self._with_unknown_values(self.rules or preset("english"))
        # Any list of the language helps to find the squares, though it may not judge the words.
        guide = self.lexicon or lexicon_for(self.db, rules, None) or self._named_list(rules.words.language)
        try:
            return audited(with_list(read_score_sheet(spreadsheet, rules, guide), self.lexicon), self.lexicon)
        except UnknownValue as unknown:
            raise Unreadable(
                _(
                    "The value of {letter} is not known. Give it in a rule file, or once while recording a game.",
                    letter=unknown.letter,
                )
            ) from None

    def _with_unknown_values(self, rules: RuleSet) -> RuleSet:
        return rules if rules.values_known else with_remembered_values(self.db, rules)
