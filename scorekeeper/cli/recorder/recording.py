"""A game being recorded. An entry is checked by the replay and stored, and only then answered."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.cli.lookups import usual_list
from scorekeeper.cli.rule_files import named_rules
from scorekeeper.errors import Illegal, Unreadable
from scorekeeper.formats.typed.entries import Position, Request, read_line, split_line
from scorekeeper.game.entries import Entry, OnSheet
from scorekeeper.game.record import Game, WordList, seat_players
from scorekeeper.game.replay import replay
from scorekeeper.game.state import GameState
from scorekeeper.language import _
from scorekeeper.names import folded
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store import games
from scorekeeper.store.database import Database
from scorekeeper.store.word_lists import find_lexicon, open_lexicon
from scorekeeper.words.lexicon import Lexicon


def lexicon_for(db: Database, rules: RuleSet, name: str | None) -> Lexicon | None:
    name = name or usual_list(db, rules.words.language, tournament=rules.words.tournament)
    return open_lexicon(db, name) if name else None


def with_list(game: Game, lexicon: Lexicon | None) -> Game:
    return game if lexicon is None else replace(game, word_list=WordList(lexicon.name, lexicon.hash))


class Recording:
    """With no `number`, the game stays in memory, as for a file that is being imported."""

    def __init__(self, db: Database, game: Game, number: int | None = None) -> None:
        self.db, self.number, self.game, self.state = db, number, game, replay(game)
        self.lexicon = find_lexicon(db, game.word_list.name, game.word_list.hash) if game.word_list else None
        self.remembered: dict[str, int] = {}
        """The tile values that a new game took from earlier ones."""

    def store(self) -> "Recording":
        self.number, self.game = games.add_game(self.db, self.game)
        return self

    def reload(self) -> None:
        self.game = games.load_game(self.db, self.number or 0)
        self.state = replay(self.game)

    def read(self, line: str) -> Entry | Request | None:
        return read_line(line, Position(self.game, self.state, self.lexicon))

    def trial(self, entry: Entry) -> GameState:
        return replay(self.game.plus(entry))

    def enter(self, line: str, line_number: int | None = None) -> Entry | Request | None:
        entry = self.read(line)
        if isinstance(entry, Request) and entry.keyword in ("rules", "players"):
            self._confirm(entry)
            return None
        if entry is None or isinstance(entry, Request):
            return entry
        state = self.trial(entry)
        if line_number and isinstance(entry, OnSheet):
            entry = replace(entry, line=line_number)
            state = self.trial(entry)
        if self.number is None:
            self.game = self.game.plus(entry)
        else:
            self.game = games.extend_game(self.db, self.number, self.game, entry, state=state)
        self.state = state
        return entry

    def _confirm(self, request: Request) -> None:
        """A file may repeat the rules and players that the command line has given."""
        if request.keyword == "rules":
            same = folded(Path(request.argument).stem) == folded(self.game.rules.name)
            same = same or named_rules(request.argument).name == self.game.rules.name
        else:
            same = list(map(folded, players_in(request.argument))) == list(map(folded, self.game.players))
        if not same:
            rules, players = self.game.rules.name, ", ".join(self.game.players)
            raise Illegal(
                _(
                    "This game is {rules}, between {players}. For another, start a new game.",
                    rules=rules,
                    players=players,
                )
            )


def players_in(text: str) -> tuple[str, ...]:
    separator = ";" if ";" in text else "," if "," in text else None
    return seat_players([name for name in text.split(separator) if name.strip()])


class Opening(Struct):
    """What a game needs before its first turn."""

    rules: RuleSet | None = None
    players: tuple[str, ...] = ()
    lexicon: str | None = None
    folder: Path = Path()

    def read(self, line: str) -> None:
        keyword, rest = split_line(line)
        if keyword == "rules" and rest:
            rules = named_rules(rest, self.folder)
            if self.rules and self.rules.name != rules.name:
                raise Illegal(
                    _(
                        "This line names the rules {named}, but {given} were given.",
                        named=rules.name,
                        given=self.rules.name,
                    )
                )
            self.rules = rules
        elif keyword == "players":
            self.players = players_in(rest)
        elif keyword or rest:
            raise self.incomplete()

    def incomplete(self) -> Unreadable:
        if self.rules is None:
            return Unreadable(_("The rules are missing. Give --rules, or begin with a line such as: rules slovodel"))
        return Unreadable(
            _("The players are missing. Name them in the command, or in a line such as: players Anna, Ben")
        )

    def begin(self, db: Database) -> Recording | None:
        """None while something is missing."""
        if self.rules is None or not self.players:
            return None
        game = Game(games.with_remembered_values(db, self.rules), self.players)
        recording = Recording(db, with_list(game, lexicon_for(db, self.rules, self.lexicon)))
        recording.remembered = dict(sorted(game.rules.values.items() - self.rules.values.items()))
        return recording
